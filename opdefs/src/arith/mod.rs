//! The `arith` dialect: constants, arithmetic, comparisons and casts.

pub(crate) mod cast;
mod compare;
mod constant;
mod division;
pub(crate) mod fold;
pub(crate) mod ranges;
mod rewrite;
mod select;

pub(crate) use constant::uniform;
pub use constant::{constant, constant_i64, index, index_value, integer, materialize};

toy_ir::include_td!("src/arith/Dialect.td");
