//! A TableGen evaluator with MLIR's ODS vocabulary.
//!
//! [`Records::load`] reads a file and evaluates it as `llvm-tblgen` does. [`Record`] and [`Value`]
//! are cheap views of the result.

mod error;
mod eval;
mod library;
mod limits;
pub mod ods;
mod operator;
mod options;
mod output;
mod records;
mod source;
mod store;
mod syntax;
mod value;

pub use error::{Error, Note, Result, did_you_mean};
pub use library::LIBRARY;
pub use options::Options;
pub use records::{Field, Record, Records};
pub use source::{Origin, Position, SourceFile};
pub use value::{Dag, DagArg, Value, ValueKind};
