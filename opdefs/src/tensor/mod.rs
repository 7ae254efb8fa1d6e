//! The `tensor` dialect: arrays as values.

pub(crate) mod canonicalize;
mod elements;
mod shapes;
mod slices;

use elements::{InBounds, verify_sizes};
pub use shapes::{cast_to, empty, size, sizes};

toy_ir::include_td!("src/tensor/Dialect.td");
