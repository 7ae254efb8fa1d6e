//! [`Int`]: its representation, conversions and text.
//!
//! Bits above the width are always zero, and the width alone decides the representation, so derived
//! equality and hashing are right.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

/// An integer of a fixed width, with no sign of its own.
///
/// Operations on two integers panic if the widths differ.
///
/// ```
/// use toy_ir::Int;
///
/// let byte = Int::from_i64(8, -1);
/// assert_eq!((byte.to_i64(), byte.to_u64()), (Some(-1), Some(255)));
/// assert_eq!(byte.checked_add_unsigned(&Int::from_i64(8, 1)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    pub(super) bits: Bits,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bits {
    Word(u64),
    Wide(Box<BigUint>),
}

impl Int {
    /// The width of the widest integer type.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// `value`, cut or sign-extended to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        if width <= 64 {
            Self::from_u64(width, value as u64)
        } else {
            Self::from_signed(width, value.into())
        }
    }

    /// `value`, cut or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        let bits = match width {
            0 => Bits::Word(0),
            1..=64 => Bits::Word(value & (u64::MAX >> (64 - width))),
            _ => Bits::Wide(Box::new(value.into())),
        };
        Self { width, bits }
    }

    /// An integer one bit wide.
    pub fn from_bool(value: bool) -> Self {
        Self::from_u64(1, value.into())
    }

    /// Little-endian `bytes`, cut or zero-extended to `width` bits.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width > 64 {
            return Self::from_unsigned(width, BigUint::from_bytes_le(bytes));
        }
        let low = bytes.iter().take(8).rev();
        Self::from_u64(
            width,
            low.fold(0, |word, &byte| word << 8 | u64::from(byte)),
        )
    }

    /// The number that `digits` spell in `radix` (2 to 36), if it fits `width` bits without a sign.
    pub(crate) fn from_digits(width: u32, digits: &[u8], radix: u32) -> Option<Self> {
        if digits.is_empty()
            || !digits
                .iter()
                .all(|&digit| char::from(digit).is_digit(radix))
        {
            return None;
        }
        if width <= 64 {
            let value = u64::from_str_radix(std::str::from_utf8(digits).ok()?, radix).ok()?;
            return (64 - value.leading_zeros() <= width).then(|| Self::from_u64(width, value));
        }
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        if digits.len().saturating_sub(1) as u64 * u64::from(radix.ilog2()) > width.into() {
            return None;
        }
        let value = parse_wide(digits, radix);
        (value.bits() <= width.into()).then(|| Self::from_unsigned(width, value))
    }

    /// Zero.
    pub fn zero(width: u32) -> Self {
        Self::from_u64(width, 0)
    }

    /// Every bit set: -1, or the largest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The smallest signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::from_u64(width, 1).shift_left(width.saturating_sub(1))
    }

    /// The largest signed value.
    pub fn signed_max(width: u32) -> Self {
        Self::all_ones(width).shift_right_unsigned(1)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.bits {
            Bits::Word(word) => {
                let unused = 64 - self.width.max(1);
                Some((word << unused) as i64 >> unused)
            }
            Bits::Wide(_) => self.signed().to_i64(),
        }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Word(word) => Some(*word),
            Bits::Wide(wide) => wide.to_u64(),
        }
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether the lowest bit alone is set.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    /// Whether the highest bit is set.
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.leading_zeros() == 0
    }

    /// Whether this is the smallest signed value.
    pub fn is_signed_min(&self) -> bool {
        self.trailing_zeros() + 1 == self.width
    }

    /// Whether this is the largest signed value.
    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.count_ones() + 1 == self.width
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.count_ones(),
            Bits::Wide(wide) => wide.count_ones() as u32,
        }
    }

    /// The number of clear bits above the highest set one.
    pub fn leading_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.leading_zeros() - (64 - self.width),
            Bits::Wide(wide) => self.width - wide.bits() as u32,
        }
    }

    /// The number of clear bits below the lowest set one.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.trailing_zeros().min(self.width),
            Bits::Wide(wide) => wide
                .trailing_zeros()
                .map_or(self.width, |count| count as u32),
        }
    }

    /// The order of the two, read as signed.
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        let by_sign = other.is_negative().cmp(&self.is_negative());
        by_sign.then(self.cmp_unsigned(other))
    }

    /// The order of the two, read as unsigned.
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        match self.words(other) {
            Some((left, right)) => left.cmp(&right),
            None => self.unsigned().cmp(&other.unsigned()),
        }
    }

    /// The value cut or sign-extended to `width` bits.
    pub fn resize_signed(&self, width: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(width, value),
            None => Self::from_signed(width, self.signed()),
        }
    }

    /// The value cut or zero-extended to `width` bits.
    pub fn resize_unsigned(&self, width: u32) -> Self {
        match self.to_u64() {
            Some(value) => Self::from_u64(width, value),
            None => Self::from_unsigned(width, self.unsigned().into_owned()),
        }
    }

    /// Appends the fewest little-endian bytes that hold the width, and at least one.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width.div_ceil(8).max(1) as usize;
        match &self.bits {
            Bits::Word(word) => out.extend_from_slice(&word.to_le_bytes()),
            Bits::Wide(wide) => out.extend_from_slice(&wide.to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// Appends the value in decimal, read as signed.
    pub(crate) fn write_signed(&self, out: &mut Vec<u8>) {
        match self.to_i64() {
            Some(value) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            None => out.extend_from_slice(self.signed().to_string().as_bytes()),
        }
    }

    /// Appends the value in decimal, read as unsigned.
    pub(crate) fn write_unsigned(&self, out: &mut Vec<u8>) {
        match self.to_u64() {
            Some(value) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            None => out.extend_from_slice(self.unsigned().to_string().as_bytes()),
        }
    }

    /// The bits of both operands, if they are narrow.
    #[inline]
    pub(super) fn words(&self, other: &Self) -> Option<(u64, u64)> {
        assert_eq!(self.width, other.width, "the integers differ in width");
        match (&self.bits, &other.bits) {
            (Bits::Word(left), Bits::Word(right)) => Some((*left, *right)),
            _ => None,
        }
    }

    pub(super) fn unsigned(&self) -> Cow<'_, BigUint> {
        match &self.bits {
            Bits::Word(word) => Cow::Owned((*word).into()),
            Bits::Wide(wide) => Cow::Borrowed(wide),
        }
    }

    pub(super) fn signed(&self) -> BigInt {
        let value = BigInt::from(self.unsigned().into_owned());
        if self.is_negative() {
            value - (BigInt::one() << self.width)
        } else {
            value
        }
    }

    pub(super) fn from_unsigned(width: u32, mut value: BigUint) -> Self {
        if width <= 64 {
            return Self::from_u64(width, value.iter_u64_digits().next().unwrap_or(0));
        }
        if value.bits() > width.into() {
            value &= (BigUint::one() << width) - 1u8;
        }
        let bits = Bits::Wide(Box::new(value));
        Self { width, bits }
    }

    pub(super) fn from_signed(width: u32, mut value: BigInt) -> Self {
        if value < BigInt::zero() {
            value &= (BigInt::one() << width) - 1u8;
        }
        Self::from_unsigned(width, value.into_parts().1)
    }
}

/// Shows the value in decimal, read as signed.
impl std::fmt::Display for Int {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.signed().fmt(f)
    }
}

/// Reads valid digits. Long runs are halved, because reading digit by digit takes quadratic time.
fn parse_wide(digits: &[u8], radix: u32) -> BigUint {
    if digits.len() <= 2048 || radix.is_power_of_two() {
        return BigUint::parse_bytes(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    parse_wide(high, radix) * BigUint::from(radix).pow(low.len() as u32) + parse_wide(low, radix)
}
