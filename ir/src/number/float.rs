//! [`Float`]: its representation, and conversions between formats and to and from integers.
//!
//! Every conversion takes a value apart into exact [`Parts`] and rounds those once.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::float_kind::Specials;
use super::{FloatKind, Int};

/// A float of some format. Two are equal if their bits are; [`Float::compare`] compares values.
///
/// Operations on two floats panic if the formats differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    kind: FloatKind,
    /// Two words rather than a `u128`, whose alignment would enlarge every attribute.
    bits: [u64; 2],
}

/// Which neighbour stands for a value that a format cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// The nearer; of two as near, the even one.
    #[default]
    NearestEven,
    /// The nearer; of two as near, the one further from zero.
    NearestAway,
    /// The lesser.
    Down,
    /// The greater.
    Up,
    /// The one nearer to zero.
    TowardZero,
}

/// A float's magnitude, whatever its format.
#[derive(Clone, Copy)]
pub(super) enum Parts {
    /// `significand * 2^exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload starts at the top bit, which says whether the NaN is quiet.
    Nan {
        payload: u128,
    },
}

const QUIET: u128 = 1 << 127;

impl Float {
    /// The float whose encoding is the low bits of `bits`.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - kind.width()));
        let bits = [bits as u64, (bits >> 64) as u64];
        Self { kind, bits }
    }

    /// The float whose encoding is these little-endian bytes.
    #[inline]
    pub fn from_le_bytes(kind: FloatKind, bytes: &[u8]) -> Self {
        let mut all = [0; 16];
        let length = bytes.len().min(16);
        all[..length].copy_from_slice(&bytes[..length]);
        Self::from_bits(kind, u128::from_le_bytes(all))
    }

    /// The float whose encoding is the bits of `int`.
    pub fn from_int_bits(kind: FloatKind, int: &Int) -> Self {
        let mut bytes = Vec::new();
        int.write_le_bytes(&mut bytes);
        Self::from_le_bytes(kind, &bytes)
    }

    /// The float nearest to `value`.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        let double = Self::from_bits(FloatKind::F64, value.to_bits().into());
        match kind {
            FloatKind::F64 => double,
            FloatKind::F32 if !value.is_nan() => {
                Self::from_bits(kind, (value as f32).to_bits().into())
            }
            _ => double.convert(kind, Rounding::NearestEven).0,
        }
    }

    /// The float nearest to `int` read as signed.
    pub fn from_signed(kind: FloatKind, int: &Int) -> Self {
        Self::from_magnitude(kind, int.is_negative(), &int.abs())
    }

    /// The float nearest to `int` read as unsigned.
    pub fn from_unsigned(kind: FloatKind, int: &Int) -> Self {
        Self::from_magnitude(kind, false, int)
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The encoding, as an integer of the format's width.
    pub fn to_int_bits(self) -> Int {
        Int::from_le_bytes(self.kind.width(), &self.to_bits().to_le_bytes())
    }

    /// Appends the fewest little-endian bytes that hold the encoding.
    #[inline]
    pub(crate) fn write_le_bytes(self, out: &mut Vec<u8>) {
        let length = self.kind.width().div_ceil(8) as usize;
        out.extend_from_slice(&self.to_bits().to_le_bytes()[..length]);
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.kind {
            FloatKind::F64 => f64::from_bits(self.bits[0]),
            FloatKind::F32 if !self.is_nan() => f32::from_bits(self.bits[0] as u32).into(),
            _ => f64::from_bits(self.convert(FloatKind::F64, Rounding::NearestEven).0.bits[0]),
        }
    }

    /// The value rounded toward zero, if it fits a signed integer of this width.
    pub fn to_signed(self, width: u32) -> Option<Int> {
        let magnitude = self.abs().to_unsigned(width)?;
        let negative = self.is_negative() && !magnitude.is_zero();
        let value = if negative { -&magnitude } else { magnitude };
        (value.is_negative() == negative).then_some(value)
    }

    /// The value rounded toward zero, if it fits an unsigned integer of this width.
    pub fn to_unsigned(self, width: u32) -> Option<Int> {
        let Parts::Finite {
            significand,
            exponent,
        } = self.parts()
        else {
            return None;
        };
        let whole = BigUint::from(significand) << exponent.max(0) >> (-exponent).max(0);
        let room = if self.is_negative() { 0 } else { width };
        (whole.bits() <= room.into()).then(|| Int::from_unsigned(width, whole))
    }

    /// The value in another format, and whether nothing was lost. A signaling NaN becomes quiet.
    pub fn convert(self, kind: FloatKind, rounding: Rounding) -> (Self, bool) {
        let (negative, parts) = (self.is_negative(), self.parts());
        let (result, exact) = Self::from_parts(kind, negative, parts, rounding);
        // Formats with a single NaN encode it with a sign that means nothing.
        match (parts, self.kind.layout().specials) {
            (Parts::Nan { .. }, Specials::NanIsNegativeZero) => {
                Self::from_parts(kind, false, parts, rounding)
            }
            _ => (result, exact),
        }
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.to_bits() & self.kind.layout().sign_bit() != 0
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.parts(), Parts::Finite { significand: 0, .. })
    }

    /// Whether this is exactly one.
    pub fn is_one(self) -> bool {
        self == Self::from_f64(self.kind, 1.0)
    }

    /// Whether this is a NaN.
    #[inline]
    pub fn is_nan(self) -> bool {
        matches!(self.parts(), Parts::Nan { .. })
    }

    /// Whether this is a NaN that arithmetic would make quiet.
    pub fn is_signaling(self) -> bool {
        matches!(self.parts(), Parts::Nan { payload } if payload & QUIET == 0)
    }

    /// Whether this is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        matches!(self.parts(), Parts::Infinite)
    }

    /// Whether this is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.parts(), Parts::Finite { .. })
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let leading_bit = self.kind.layout().leading_bit();
        matches!(self.parts(), Parts::Finite { significand, .. } if significand >= leading_bit)
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    #[inline]
    pub(super) fn parts(self) -> Parts {
        let layout = self.kind.layout();
        let magnitude = self.to_bits() & layout.magnitude_mask();
        let field = (magnitude >> layout.exponent_shift()) as i32;
        let stored = magnitude & ((1 << layout.exponent_shift()) - 1);
        let unnormal = layout.stores_leading_bit() && field != 0 && stored < layout.leading_bit();
        if magnitude > layout.largest() || unnormal {
            return match layout.specials {
                Specials::Ieee if magnitude == layout.infinity() => Parts::Infinite,
                Specials::Ieee => Parts::Nan {
                    payload: stored << (129 - layout.precision),
                },
                _ => Parts::Nan { payload: QUIET },
            };
        }
        let (significand, steps) = match layout.specials {
            Specials::NanIsNegativeZero if self.to_bits() == layout.sign_bit() => {
                return Parts::Nan { payload: QUIET };
            }
            Specials::PowerOfTwo => (1, field),
            _ if field == 0 => (stored, 0),
            _ => (stored | layout.leading_bit(), field - 1),
        };
        let exponent = layout.min_exponent + steps - (layout.precision as i32 - 1);
        Parts::Finite {
            significand,
            exponent,
        }
    }

    /// The float that stands for `parts`, and whether it is exact.
    pub(super) fn from_parts(
        kind: FloatKind,
        negative: bool,
        parts: Parts,
        rounding: Rounding,
    ) -> (Self, bool) {
        let layout = kind.layout();
        let sign = if negative { layout.sign_bit() } else { 0 };
        let (bits, exact) = match (parts, layout.specials) {
            (Parts::Finite { .. }, Specials::PowerOfTwo) if negative => {
                (layout.magnitude_mask(), false)
            }
            (
                Parts::Finite {
                    significand,
                    exponent,
                },
                _,
            ) => {
                return Self::round(kind, negative, significand, exponent, rounding);
            }
            (Parts::Infinite, Specials::Ieee) => (sign | layout.infinity(), true),
            (Parts::Nan { payload }, Specials::Ieee) => {
                let kept = (payload | QUIET) >> (129 - layout.precision);
                (
                    sign | layout.infinity() | kept,
                    payload << (layout.precision - 1) == 0,
                )
            }
            (_, Specials::Finite) => (sign | layout.largest(), false),
            (_, specials) => {
                let nan = match specials {
                    Specials::NanIsNegativeZero => layout.sign_bit(),
                    _ => sign | layout.magnitude_mask(),
                };
                (nan, matches!(parts, Parts::Nan { payload: QUIET }))
            }
        };
        (Self::from_bits(kind, bits), exact)
    }

    fn round(
        kind: FloatKind,
        negative: bool,
        significand: u128,
        exponent: i32,
        rounding: Rounding,
    ) -> (Self, bool) {
        let layout = kind.layout();
        let precision = layout.precision as i32;
        let top = match significand.checked_ilog2() {
            Some(log) => (exponent + log as i32).max(layout.min_exponent),
            None => layout.min_exponent,
        };
        let (mut kept, mut exact) = match top - (precision - 1) - exponent {
            _ if significand == 0 => (0, true),
            dropped @ ..=0 => (significand << -dropped, true),
            dropped => rounding.shift_right(negative, significand, dropped as u32),
        };
        let mut field = i64::from(top - layout.min_exponent);
        if kept >> precision != 0 {
            kept >>= 1;
            field += 1;
        }
        if layout.specials == Specials::PowerOfTwo {
            exact &= kept != 0;
        } else if kept >= layout.leading_bit() {
            field += 1;
        }
        let shift = layout.exponent_shift();
        let mut magnitude = (field as u128) << shift | kept & ((1 << shift) - 1);
        if field as u128 > layout.largest() >> shift || magnitude > layout.largest() {
            if rounding.shift_right(negative, 3, 2).0 == 1 {
                return (
                    Self::from_parts(kind, negative, Parts::Infinite, rounding).0,
                    false,
                );
            }
            (magnitude, exact) = (layout.largest(), false);
        }
        let unsigned_zero = magnitude == 0 && layout.specials == Specials::NanIsNegativeZero;
        let sign = if negative && !unsigned_zero {
            layout.sign_bit()
        } else {
            0
        };
        (
            Self::from_bits(kind, sign | magnitude),
            exact && !(negative && unsigned_zero),
        )
    }

    fn from_magnitude(kind: FloatKind, negative: bool, magnitude: &Int) -> Self {
        // The bits that do not fit only matter as "some were set", which the lowest bit records.
        let dropped = (magnitude.width() - magnitude.leading_zeros()).saturating_sub(128);
        let top = (&*magnitude.unsigned() >> dropped)
            .to_u128()
            .unwrap_or_default();
        let parts = Parts::Finite {
            significand: top | u128::from(magnitude.trailing_zeros() < dropped),
            exponent: dropped as i32,
        };
        Self::from_parts(kind, negative, parts, Rounding::NearestEven).0
    }
}

impl Rounding {
    /// The magnitude `value / 2^amount` as an integer, and whether that is exact. `amount` is not 0.
    pub(super) fn shift_right(self, negative: bool, value: u128, amount: u32) -> (u128, bool) {
        let kept = value.checked_shr(amount).unwrap_or(0);
        let half = value.checked_shr(amount - 1).unwrap_or(0) & 1 == 1;
        let rest = value != 0 && value.trailing_zeros() < amount - 1;
        let away = match self {
            Self::NearestEven => half && (rest || kept & 1 == 1),
            Self::NearestAway => half,
            Self::Down => negative && (half || rest),
            Self::Up => !negative && (half || rest),
            Self::TowardZero => false,
        };
        (kept + u128::from(away), !half && !rest)
    }
}

/// Flips the sign. A value that has no opposite in its format stays as it is.
impl std::ops::Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        let layout = self.kind.layout();
        let magnitude = self.to_bits() & layout.magnitude_mask();
        if layout.specials == Specials::NanIsNegativeZero && magnitude == 0 {
            return self;
        }
        Self::from_bits(self.kind, self.to_bits() ^ layout.sign_bit())
    }
}
