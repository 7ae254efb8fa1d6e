//! The `emitc` dialect: C and C++ source as ops.

mod control;
mod expression;
mod functions;
mod names;
mod syntax;
mod types;
mod variables;
mod verbatim;

pub use names::is_identifier;
use syntax::{SHAPE_AND_ELEMENT, TYPE_AND_INITIALIZER};
pub use types::{has_payload, is_fundamental, is_size_type, is_supported};

toy_ir::include_td!("src/emitc/Dialect.td");

/// The attribute of an `emitc.variable` or an `emitc.global` that gives its alignment in bytes.
pub const ALIGNMENT: &str = "emitc.alignment";

/// The attribute of a constant `emitc.global` that other files link to. C++ would keep it private.
pub const EXPORTED: &str = "emitc.exported";
