//! The `arith` dialect: constants, arithmetic, comparisons and casts.

mod cast;
mod compare;
mod constant;
mod division;
pub(crate) mod fold;
mod rewrite;
mod select;

pub use constant::{constant, constant_i64, index, integer, materialize};

toy_ir::include_td!("src/arith/Dialect.td");
