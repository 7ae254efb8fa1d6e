//! The `emitc` dialect: C and C++ source as ops.

mod control;
mod expression;
mod functions;
mod syntax;
mod types;
mod variables;
mod verbatim;

use syntax::{SHAPE_AND_ELEMENT, TYPE_AND_INITIALIZER};
pub use types::{is_fundamental, is_size_type, is_supported};

toy_ir::include_td!("src/emitc/Dialect.td");
