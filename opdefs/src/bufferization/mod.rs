//! The `bufferization` dialect, and the interface through which ops on tensors become ops on buffers.
//!
//! The dialect attaches that interface to the ops of `tensor`, `arith` and `scf`. The analysis and the passes
//! are in `toy-passes`.

mod buffers;
pub(crate) mod declared;
mod models;
mod ops;
mod tensor_use;

pub use buffers::{Buffers, buffer_type};
pub(crate) use models::fill;
pub use tensor_use::{Aliasing, NewBuffer, TensorUse};

toy_ir::include_td!("src/bufferization/Dialect.td");
