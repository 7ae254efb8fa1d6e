//! The `linalg` dialect: nests of loops over whole tensors and buffers.
//!
//! Passes see a structured op through [`LinalgOp`]: its [`LoopNest`], its operands and its body.

mod body;
mod canonicalize;
mod implied;
mod loops;
mod nest;
mod others;
mod relayout;
mod structured;
mod syntax;
mod verify;

#[doc(hidden)]
pub use canonicalize::simplify_structured;
pub use nest::LoopNest;
pub use structured::Structured;
pub use syntax::NAMED_SYNTAX;
use syntax::SHORT_SYNTAX;
#[doc(hidden)]
pub use verify::verify_structured;

toy_ir::include_td!("src/linalg/Dialect.td");
