//! Integers of any width and floats of every format.

mod float;
mod float_arithmetic;
mod float_kind;
mod float_text;
mod int;
mod int_arithmetic;

pub use float::{Float, Rounding};
pub use float_kind::FloatKind;
pub use int::Int;
