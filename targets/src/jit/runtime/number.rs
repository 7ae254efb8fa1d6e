//! Arithmetic that Cranelift has no instruction for.
//!
//! A float crosses as its bits, with its format's index in [`FORMATS`]. An integer crosses extended
//! to 128 bits.

use toy_ir::{Float, FloatKind, Int, Rounding};

pub(in crate::jit) const FORMATS: [FloatKind; 4] = [
    FloatKind::F16,
    FloatKind::BF16,
    FloatKind::F32,
    FloatKind::F64,
];

pub(in crate::jit) const ROUNDINGS: [Rounding; 5] = [
    Rounding::NearestEven,
    Rounding::NearestAway,
    Rounding::TowardZero,
    Rounding::Up,
    Rounding::Down,
];

/// The divisor is not zero: compiled code has checked.
pub(in crate::jit) extern "C" fn divide_unsigned(lhs: u128, rhs: u128) -> u128 {
    lhs / rhs
}

pub(in crate::jit) extern "C" fn remainder_unsigned(lhs: u128, rhs: u128) -> u128 {
    lhs % rhs
}

pub(in crate::jit) extern "C" fn divide_signed(lhs: i128, rhs: i128) -> i128 {
    lhs.wrapping_div(rhs)
}

pub(in crate::jit) extern "C" fn remainder_signed(lhs: i128, rhs: i128) -> i128 {
    lhs.wrapping_rem(rhs)
}

pub(in crate::jit) extern "C" fn product_overflows_unsigned(lhs: u128, rhs: u128) -> bool {
    lhs.checked_mul(rhs).is_none()
}

pub(in crate::jit) extern "C" fn product_overflows_signed(lhs: i128, rhs: i128) -> bool {
    lhs.checked_mul(rhs).is_none()
}

pub(in crate::jit) extern "C" fn convert(
    bits: u64,
    from: usize,
    to: usize,
    rounding: usize,
) -> u64 {
    let value = Float::from_bits(FORMATS[from], bits.into());
    value.convert(FORMATS[to], ROUNDINGS[rounding]).0.to_bits() as u64
}

pub(in crate::jit) extern "C" fn from_signed(value: i128, to: usize) -> u64 {
    let value = Int::from_le_bytes(128, &value.to_le_bytes());
    Float::from_signed(FORMATS[to], &value).to_bits() as u64
}

pub(in crate::jit) extern "C" fn from_unsigned(value: u128, to: usize) -> u64 {
    let value = Int::from_le_bytes(128, &value.to_le_bytes());
    Float::from_unsigned(FORMATS[to], &value).to_bits() as u64
}

pub(in crate::jit) extern "C" fn to_signed(value: f64) -> i128 {
    value as i128
}

pub(in crate::jit) extern "C" fn to_unsigned(value: f64) -> u128 {
    value as u128
}

pub(in crate::jit) extern "C" fn power_f32(base: f32, exponent: i32) -> f32 {
    base.powi(exponent)
}

pub(in crate::jit) extern "C" fn power_f64(base: f64, exponent: i32) -> f64 {
    base.powi(exponent)
}

/// Rounds in the processor's present mode, and raises its flags.
pub(in crate::jit) extern "C" fn narrow(value: f64) -> f32 {
    value as f32
}
