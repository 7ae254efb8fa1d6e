//! The `tensor` dialect: arrays as values.

mod elements;
mod shapes;
mod slices;

use elements::{InBounds, verify_sizes};
pub use shapes::{cast_to, empty, size, sizes};

toy_ir::include_td!("src/tensor/Dialect.td");
