//! The folders of the math ops.
//!
//! The last bit of an elementary function depends on the C library that runs the program, and on
//! the compiler that may see its constant first. So one folds only where all of them agree, or where
//! the op's `afn` flag allows an approximation.

use toy_ir::{Attr, Float, FloatKind, Folded, Int, Ir, Op};

use crate::arith::FastMathFlags;
pub(super) use crate::arith::fold::{binary, number, unary};

/// A square root, which every target rounds correctly. For `f32`, rounding twice does no harm.
pub(super) fn square_root(x: Float) -> Option<Float> {
    in_f64([x], |[x]| x.sqrt())
}

/// Folds a function of one float.
pub(super) fn elementary(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    flags: FastMathFlags,
    function: fn(f64) -> f64,
) -> Option<Folded> {
    unary(ir, op, constants, |&x: &Float| {
        evaluate([x], flags, |[x]| function(x))
    })
}

/// Folds a function of two floats.
pub(super) fn elementary_binary(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    flags: FastMathFlags,
    function: fn(f64, f64) -> f64,
) -> Option<Folded> {
    binary(ir, op, constants, |&x: &Float, &y| {
        evaluate([x, y], flags, |[x, y]| function(x, y))
    })
}

/// Where a function takes zeros, ones and infinities to one of those, as in `exp(0)`, it is exact.
fn evaluate<const N: usize>(
    operands: [Float; N],
    flags: FastMathFlags,
    function: impl Fn([f64; N]) -> f64,
) -> Option<Float> {
    let is_landmark = |x: &Float| x.is_zero() || x.abs().is_one() || x.is_infinite();
    let result = in_f64(operands, function)?;
    let is_exact = operands.iter().chain([&result]).all(is_landmark);
    (is_exact || flags.contains(FastMathFlags::AFN)).then_some(result)
}

/// The function's value for `f32` or `f64`, unless that is a NaN.
fn in_f64<const N: usize>(
    operands: [Float; N],
    function: impl Fn([f64; N]) -> f64,
) -> Option<Float> {
    let kind = operands[0].kind();
    matches!(kind, FloatKind::F32 | FloatKind::F64).then_some(())?;
    number(Float::from_f64(kind, function(operands.map(Float::to_f64))))
}

/// The widest integer whose powers are folded. The cost grows with the cube of the width.
const MAX_POWER_WIDTH: u32 = 4096;

/// `base` to the power of `exponent`, unless that divides by zero.
pub(super) fn power(base: &Int, exponent: &Int) -> Option<Int> {
    let width = base.width();
    let one = Int::from_u64(width, 1);
    if exponent.is_negative() {
        let is_odd = exponent.trailing_zeros() == 0;
        return match (base.is_zero(), base.abs().is_one()) {
            (true, _) => None,
            (_, true) => Some(if is_odd { base.clone() } else { one }),
            _ => Some(Int::zero(width)),
        };
    }
    if width > MAX_POWER_WIDTH {
        return None;
    }
    let (mut result, mut square, mut rest) = (one, base.clone(), exponent.clone());
    while !rest.is_zero() {
        if rest.trailing_zeros() == 0 {
            result = &result * &square;
        }
        square = &square * &square;
        rest = rest.shift_right_unsigned(1);
    }
    Some(result)
}
