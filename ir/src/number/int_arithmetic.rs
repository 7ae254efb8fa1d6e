//! Arithmetic on [`Int`]s. The operators wrap; the `checked_` methods return `None` on overflow.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use super::Int;
use super::int::Bits;

macro_rules! wrapping_operators {
    ($($operator:ident $method:ident $on_words:ident;)*) => {$(
        impl $operator for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                match self.words(other) {
                    Some((left, right)) => Int::from_u64(self.width(), left.$on_words(right)),
                    None => Int::from_signed(self.width(), self.signed().$method(other.signed())),
                }
            }
        }
    )*};
}

wrapping_operators! {
    Add add wrapping_add;
    Sub sub wrapping_sub;
    Mul mul wrapping_mul;
    BitAnd bitand bitand;
    BitOr bitor bitor;
    BitXor bitxor bitxor;
}

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::zero(self.width()) - self
    }
}

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        &Int::all_ones(self.width()) ^ self
    }
}

impl Int {
    /// The signed sum.
    pub fn checked_add_signed(&self, other: &Self) -> Option<Self> {
        let sum = self + other;
        let sign = self.is_negative();
        (sign != other.is_negative() || sign == sum.is_negative()).then_some(sum)
    }

    /// The unsigned sum.
    pub fn checked_add_unsigned(&self, other: &Self) -> Option<Self> {
        Some(self + other).filter(|sum| sum.cmp_unsigned(self).is_ge())
    }

    /// The signed difference.
    pub fn checked_sub_signed(&self, other: &Self) -> Option<Self> {
        let difference = self - other;
        let sign = self.is_negative();
        (sign == other.is_negative() || sign == difference.is_negative()).then_some(difference)
    }

    /// The unsigned difference.
    pub fn checked_sub_unsigned(&self, other: &Self) -> Option<Self> {
        self.cmp_unsigned(other).is_ge().then(|| self - other)
    }

    /// The signed product.
    pub fn checked_mul_signed(&self, other: &Self) -> Option<Self> {
        let low = self * other;
        (self.mul_high_signed(other) == low.shift_right_signed(low.width())).then_some(low)
    }

    /// The unsigned product.
    pub fn checked_mul_unsigned(&self, other: &Self) -> Option<Self> {
        self.mul_high_unsigned(other)
            .is_zero()
            .then(|| self * other)
    }

    /// The upper half of the signed product at twice the width.
    pub fn mul_high_signed(&self, other: &Self) -> Self {
        let width = self.width();
        match self.signed_words(other) {
            Some((left, right)) => Self::from_u64(width, ((left * right) >> width) as u64),
            None => Self::from_signed(width, (self.signed() * other.signed()) >> width),
        }
    }

    /// The upper half of the unsigned product at twice the width.
    pub fn mul_high_unsigned(&self, other: &Self) -> Self {
        let width = self.width();
        match self.words(other) {
            Some((left, right)) => Self::from_u64(
                width,
                ((u128::from(left) * u128::from(right)) >> width) as u64,
            ),
            None => Self::from_unsigned(width, (&*self.unsigned() * &*other.unsigned()) >> width),
        }
    }

    /// The unsigned quotient, unless `other` is zero.
    pub fn div_unsigned(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| match self.words(other) {
            Some((left, right)) => Self::from_u64(self.width(), left / right),
            None => Self::from_unsigned(self.width(), &*self.unsigned() / &*other.unsigned()),
        })
    }

    /// The unsigned remainder, unless `other` is zero.
    pub fn rem_unsigned(&self, other: &Self) -> Option<Self> {
        Some(self - &(&self.div_unsigned(other)? * other))
    }

    /// The unsigned quotient rounded up, unless `other` is zero.
    pub fn ceil_div_unsigned(&self, other: &Self) -> Option<Self> {
        let quotient = self.div_unsigned(other)?;
        let inexact = &quotient * other != *self;
        Some(quotient.plus(inexact.into()))
    }

    /// The signed quotient rounded toward zero, unless `other` is zero or it overflows.
    pub fn div_signed(&self, other: &Self) -> Option<Self> {
        if self.is_signed_min() && other.is_all_ones() {
            return None;
        }
        let magnitude = self.abs().div_unsigned(&other.abs())?;
        let negative = self.is_negative() != other.is_negative();
        Some(if negative { -&magnitude } else { magnitude })
    }

    /// The remainder with the sign of `self`, unless `other` is zero.
    pub fn rem_signed(&self, other: &Self) -> Option<Self> {
        let magnitude = self.abs().rem_unsigned(&other.abs())?;
        Some(if self.is_negative() {
            -&magnitude
        } else {
            magnitude
        })
    }

    /// The signed quotient rounded down, unless `other` is zero or it overflows.
    pub fn floor_div_signed(&self, other: &Self) -> Option<Self> {
        let quotient = self.div_signed(other)?;
        let above = self.is_negative() != other.is_negative() && &quotient * other != *self;
        Some(quotient.plus(-i64::from(above)))
    }

    /// The signed quotient rounded up, unless `other` is zero or it overflows.
    pub fn ceil_div_signed(&self, other: &Self) -> Option<Self> {
        let quotient = self.div_signed(other)?;
        let below = self.is_negative() == other.is_negative() && &quotient * other != *self;
        Some(quotient.plus(below.into()))
    }

    /// The magnitude. That of the smallest signed value is right only when read as unsigned.
    pub fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// The value as a number of places to shift by, if it is less than the width.
    pub fn to_shift_amount(&self) -> Option<u32> {
        let amount = u32::try_from(self.to_u64()?).ok()?;
        (amount < self.width()).then_some(amount)
    }

    /// The bits moved up by any `amount`, with zeros coming in.
    pub fn shift_left(&self, amount: u32) -> Self {
        let width = self.width();
        match &self.bits {
            _ if amount >= width => Self::zero(width),
            Bits::Word(word) => Self::from_u64(width, word << amount),
            Bits::Wide(wide) => Self::from_unsigned(width, &**wide << amount),
        }
    }

    /// The bits moved down by any `amount`, with zeros coming in.
    pub fn shift_right_unsigned(&self, amount: u32) -> Self {
        let width = self.width();
        match &self.bits {
            _ if amount >= width => Self::zero(width),
            Bits::Word(word) => Self::from_u64(width, word >> amount),
            Bits::Wide(wide) => Self::from_unsigned(width, &**wide >> amount),
        }
    }

    /// The bits moved down by any `amount`, with copies of the sign coming in.
    pub fn shift_right_signed(&self, amount: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(self.width(), value >> amount.min(63)),
            None => Self::from_signed(self.width(), self.signed() >> amount),
        }
    }

    fn plus(&self, step: i64) -> Self {
        self + &Self::from_i64(self.width(), step)
    }

    fn signed_words(&self, other: &Self) -> Option<(i128, i128)> {
        self.words(other)?;
        Some((self.to_i64()?.into(), other.to_i64()?.into()))
    }
}
