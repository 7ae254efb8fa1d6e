//! The arithmetic of [`support`].

use toy_ir::{Float, Int};

use crate::native::support::{self, FORMATS, ROUNDINGS};

pub(super) fn helper(name: &str) -> Option<*const ()> {
    Some(match name {
        support::DIVIDE_SIGNED => divide_signed as _,
        support::DIVIDE_UNSIGNED => divide_unsigned as _,
        support::REMAINDER_SIGNED => remainder_signed as _,
        support::REMAINDER_UNSIGNED => remainder_unsigned as _,
        support::PRODUCT_OVERFLOWS_SIGNED => product_overflows_signed as _,
        support::PRODUCT_OVERFLOWS_UNSIGNED => product_overflows_unsigned as _,
        support::CONVERT => convert as _,
        support::FROM_SIGNED => from_signed as _,
        support::FROM_UNSIGNED => from_unsigned as _,
        support::TO_SIGNED => to_signed as _,
        support::TO_UNSIGNED => to_unsigned as _,
        support::POWER_F32 => power_f32 as _,
        support::POWER_F64 => power_f64 as _,
        support::NARROW => narrow as _,
        _ => return None,
    })
}

/// The divisor is not zero: compiled code has checked.
extern "C" fn divide_unsigned(lhs: u128, rhs: u128) -> u128 {
    lhs / rhs
}

extern "C" fn remainder_unsigned(lhs: u128, rhs: u128) -> u128 {
    lhs % rhs
}

extern "C" fn divide_signed(lhs: i128, rhs: i128) -> i128 {
    lhs.wrapping_div(rhs)
}

extern "C" fn remainder_signed(lhs: i128, rhs: i128) -> i128 {
    lhs.wrapping_rem(rhs)
}

extern "C" fn product_overflows_unsigned(lhs: u128, rhs: u128) -> bool {
    lhs.checked_mul(rhs).is_none()
}

extern "C" fn product_overflows_signed(lhs: i128, rhs: i128) -> bool {
    lhs.checked_mul(rhs).is_none()
}

extern "C" fn convert(bits: u64, from: usize, to: usize, rounding: usize) -> u64 {
    let value = Float::from_bits(FORMATS[from], bits.into());
    value.convert(FORMATS[to], ROUNDINGS[rounding]).0.to_bits() as u64
}

extern "C" fn from_signed(value: i128, to: usize) -> u64 {
    let value = Int::from_le_bytes(128, &value.to_le_bytes());
    Float::from_signed(FORMATS[to], &value).to_bits() as u64
}

extern "C" fn from_unsigned(value: u128, to: usize) -> u64 {
    let value = Int::from_le_bytes(128, &value.to_le_bytes());
    Float::from_unsigned(FORMATS[to], &value).to_bits() as u64
}

extern "C" fn to_signed(value: f64) -> i128 {
    value as i128
}

extern "C" fn to_unsigned(value: f64) -> u128 {
    value as u128
}

extern "C" fn power_f32(base: f32, exponent: i32) -> f32 {
    base.powi(exponent)
}

extern "C" fn power_f64(base: f64, exponent: i32) -> f64 {
    base.powi(exponent)
}

/// Rounds in the processor's present mode, and raises its flags.
extern "C" fn narrow(value: f64) -> f32 {
    value as f32
}
