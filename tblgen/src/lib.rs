//! A TableGen evaluator with MLIR's ODS vocabulary.
//!
//! [`Records::load`] reads a file and evaluates it as `llvm-tblgen` does. [`Record`] and [`Value`]
//! are cheap views of the result.
//!
//! ```
//! use toy_tblgen::{Options, Records};
//!
//! let text = "class Square<int side> { int area = !mul(side, side); }  def Tile : Square<3>;";
//! let records = Records::load_text("tiles.td", text, &Options::new())?;
//! let tile = records.def("Tile").unwrap();
//! assert!(tile.is_a("Square"));
//! assert_eq!(tile.get("area").and_then(|area| area.as_int()), Some(9));
//! # Ok::<(), toy_tblgen::Error>(())
//! ```
//!
//! `docs/tablegen.md` lists the limits on input and the differences from `llvm-tblgen`.

mod error;
mod eval;
#[cfg(feature = "json")]
mod json;
mod library;
mod limits;
#[doc(hidden)]
pub mod ods;
mod operator;
mod options;
mod output;
mod records;
mod source;
mod store;
mod syntax;
mod value;

pub use error::{Error, Note, Result};
pub use library::LIBRARY;
pub use options::Options;
pub use records::{Field, Record, Records};
pub use source::{Origin, Position, SourceFile};
#[doc(hidden)]
pub use syntax::{Token, Tokens};
pub use value::{Dag, DagArgument, Value, ValueKind};
