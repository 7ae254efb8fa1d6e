//! MLIR's IR in Rust: ops, types, attributes, text, verifier and rewriter.

extern crate self as toy_ir;

pub mod affine;
mod attrs;
mod context;
mod diagnostic;
mod location;
mod number;
mod parametric;
mod source;
pub mod text;
mod types;

pub use attrs::*;
pub use context::Context;
pub use diagnostic::{Diagnostic, Result, Severity, closest_name};
pub use location::{Location, LocationKind};
pub use number::*;
pub use parametric::{Parameter, Parametric};
pub use source::{Source, Sources};
pub use types::*;

#[doc(hidden)]
pub use toy_decl as decl;
