//! Generates typed Rust from ODS declarations.
