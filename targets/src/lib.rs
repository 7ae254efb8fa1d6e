//! Back ends: LLVM IR text, C, and a Cranelift JIT.

#[cfg(feature = "jit")]
pub mod jit;
mod llvm_ir;

pub use llvm_ir::to_llvm_ir;
