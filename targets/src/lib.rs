//! Back ends: LLVM IR text, C, and a Cranelift JIT.

mod c;
#[cfg(feature = "jit")]
pub mod jit;
mod llvm_ir;

pub use c::{COptions, to_c};
pub use llvm_ir::to_llvm_ir;
