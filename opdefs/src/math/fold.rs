//! The folders of the math ops.
//!
//! Elementary functions fold for `f32` and `f64` only, as other types have no C library to agree
//! with. An operand outside the function's domain is left to run time, since targets differ in the
//! sign of the NaN that it gives.

use toy_ir::{Attr, Float, FloatKind, Folded, Int, Ir, Op};

pub(super) use crate::arith::fold::{binary, unary};

/// Folds a function of one float.
pub(super) fn elementary(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    single: fn(f32) -> f32,
    double: fn(f64) -> f64,
) -> Option<Folded> {
    unary(ir, op, constants, |&x: &Float| {
        natively([x], |[x]| single(x), |[x]| double(x))
    })
}

/// Folds a function of two floats.
pub(super) fn elementary_binary(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    single: fn(f32, f32) -> f32,
    double: fn(f64, f64) -> f64,
) -> Option<Folded> {
    binary(ir, op, constants, |&x: &Float, &y| {
        natively([x, y], |[x, y]| single(x, y), |[x, y]| double(x, y))
    })
}

fn natively<const N: usize>(
    operands: [Float; N],
    single: impl Fn([f32; N]) -> f32,
    double: impl Fn([f64; N]) -> f64,
) -> Option<Float> {
    let (kind, bits) = (operands[0].kind(), operands.map(Float::to_bits));
    let bits = match kind {
        FloatKind::F32 => single(bits.map(|bits| f32::from_bits(bits as u32)))
            .to_bits()
            .into(),
        FloatKind::F64 => double(bits.map(|bits| f64::from_bits(bits as u64)))
            .to_bits()
            .into(),
        _ => return None,
    };
    let result = Float::from_bits(kind, bits);
    (!result.is_nan() || operands.iter().any(|operand| operand.is_nan())).then_some(result)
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
