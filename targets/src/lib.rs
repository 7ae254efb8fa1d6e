//! Back ends: LLVM IR text, C, and a Cranelift JIT.

#[cfg(feature = "jit")]
pub mod jit;
