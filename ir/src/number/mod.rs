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

/// A float as LLVM's streams print it, which for a finite one is C's `%e`.
#[doc(hidden)]
pub fn c_scientific(value: f64) -> String {
    let text = format!("{value:.6e}");
    match text
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None if value.is_nan() => "nan".to_owned(),
        None => text.to_uppercase(),
    }
}
