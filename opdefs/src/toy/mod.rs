//! The `toy` dialect: the Toy language of MLIR's tutorial, on tensors of 64-bit floats.

mod body;
mod functions;
mod loops;
mod nest;
mod shapes;
mod values;

pub use body::{ELEMENTWISE_SET, LoopBody, fold_elements};
pub use loops::fill;
pub use nest::{LoopNest, Subscripts};
use shapes::reshaped;
#[doc(hidden)]
pub use shapes::verify_shape;
use values::{CONSTANT_TYPE, verify_constant};

toy_ir::include_td!("src/toy/Dialect.td");
