//! Back ends: LLVM IR text, C, and a Cranelift JIT.
