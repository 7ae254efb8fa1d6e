//! The Toy dialect and MLIR's core dialects, declared in TableGen.

extern crate self as toy_opdefs;

pub mod arith;
pub mod cf;
pub mod math;
pub mod ub;
