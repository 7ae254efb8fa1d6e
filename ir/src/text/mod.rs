//! MLIR's text format: [`Parser`] reads it and [`Printer`] writes it.

#![allow(dead_code, unused_imports)]

pub(crate) mod lexer;
pub(crate) mod parametric;
pub(crate) mod parse;
pub(crate) mod print;

pub use parse::{AffineRole, Delimiter, MAX_NESTING, Parser};
pub use print::{PrintOptions, Printer};
