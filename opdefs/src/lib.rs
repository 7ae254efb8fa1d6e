//! The Toy dialect and MLIR's core dialects, declared in TableGen.
