//! The `toy` dialect: the Toy language of MLIR's tutorial, on tensors of 64-bit floats.

mod functions;
mod loops;
mod shapes;
mod values;

pub use loops::fill;
use shapes::reshaped;
#[doc(hidden)]
pub use shapes::verify_shape;
use values::{CONSTANT_TYPE, verify_constant};

toy_ir::include_td!("src/toy/Dialect.td");
