//! A dialect of fixed-point numbers, and its passes.

pub mod fixed;
pub mod passes;
