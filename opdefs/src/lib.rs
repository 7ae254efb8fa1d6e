//! The Toy dialect and MLIR's core dialects, declared in TableGen.

pub mod cf;
