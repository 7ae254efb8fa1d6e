//! Arithmetic on [`Float`]s, correctly rounded to nearest, with LLVM's choice of NaN.
//!
//! Formats up to `f64` compute in the machine's `f64`. The narrower ones have less than half its
//! precision, so rounding twice gives what rounding once would.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Rem, Sub};

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::float::Parts;
use super::{Float, FloatKind, Rounding};

macro_rules! operators {
    ($($operator:ident $method:ident;)*) => {$(
        impl $operator for Float {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                if let Some(nan) = self.first_nan(other) {
                    return nan;
                }
                let (kind, left, right) = (self.kind(), self.to_bits(), other.to_bits());
                match kind {
                    FloatKind::F80 => {
                        let [left, right] = [left, right].map(X87DoubleExtended::from_bits);
                        Self::from_bits(kind, left.$method(right).value.to_bits())
                    }
                    FloatKind::F128 => {
                        let [left, right] = [left, right].map(Quad::from_bits);
                        Self::from_bits(kind, left.$method(right).value.to_bits())
                    }
                    _ => Self::from_machine(kind, self.to_f64().$method(other.to_f64())),
                }
            }
        }
    )*};
}

operators! { Add add; Sub sub; Mul mul; Div div; Rem rem; }

impl Float {
    /// The order of the values: none if either is a NaN, and equal for zeros of either sign.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        assert_eq!(self.kind(), other.kind(), "the floats differ in format");
        if self.kind().width() <= 64 {
            return self.to_f64().partial_cmp(&other.to_f64());
        }
        let quad = |float: Self| {
            Quad::from_bits(
                float
                    .convert(FloatKind::F128, Rounding::NearestEven)
                    .0
                    .to_bits(),
            )
        };
        quad(self).partial_cmp(&quad(other))
    }

    /// The lesser, or a NaN if either is one. Negative zero is less than positive zero.
    pub fn minimum(self, other: Self) -> Self {
        self.first_nan(other)
            .unwrap_or_else(|| self.min_number(other))
    }

    /// The greater, or a NaN if either is one. Negative zero is less than positive zero.
    pub fn maximum(self, other: Self) -> Self {
        self.first_nan(other)
            .unwrap_or_else(|| self.max_number(other))
    }

    /// The lesser; of a NaN and a number, the number.
    pub fn min_number(self, other: Self) -> Self {
        self.pick(other, Ordering::Less)
    }

    /// The greater; of a NaN and a number, the number.
    pub fn max_number(self, other: Self) -> Self {
        self.pick(other, Ordering::Greater)
    }

    /// The value with the sign of `other`.
    pub fn copy_sign(self, other: Self) -> Self {
        if self.is_negative() == other.is_negative() {
            self
        } else {
            -self
        }
    }

    /// The value rounded to a whole number.
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        let negative = self.is_negative();
        let parts = match self.parts() {
            Parts::Finite {
                significand,
                exponent: exponent @ ..0,
            } => Parts::Finite {
                significand: rounding
                    .shift_right(negative, significand, exponent.unsigned_abs())
                    .0,
                exponent: 0,
            },
            parts => parts,
        };
        Self::from_parts(self.kind(), negative, parts, rounding).0
    }

    fn pick(self, other: Self, wanted: Ordering) -> Self {
        let by_sign = other.is_negative().cmp(&self.is_negative());
        match self.compare(other) {
            Some(order) if order.then(by_sign) == wanted => self,
            None if !self.is_nan() => self,
            _ => other,
        }
    }

    /// The first operand that is a NaN, made quiet.
    fn first_nan(self, other: Self) -> Option<Self> {
        assert_eq!(self.kind(), other.kind(), "the floats differ in format");
        let nan = [self, other].into_iter().find(|float| float.is_nan())?;
        Some(nan.convert(nan.kind(), Rounding::NearestEven).0)
    }

    /// Rounds a result of the machine's, whose NaNs differ from one processor to the next.
    fn from_machine(kind: FloatKind, value: f64) -> Self {
        const DEFAULT_NAN: f64 = f64::from_bits(0x7FF8 << 48);
        Self::from_f64(kind, if value.is_nan() { DEFAULT_NAN } else { value })
    }
}
