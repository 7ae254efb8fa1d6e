//! Floats as text, byte for byte as MLIR writes them. What is written reads back as the same bits.
//!
//! MLIR's digits are not the correctly rounded ones: it cuts the exact decimal expansion to about the
//! wanted length, judged by its number of bits, and only then rounds half up. [`Decimal`] does the
//! same, in 128-bit arithmetic for values of ordinary size.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};

use super::float::Parts;
use super::{Float, FloatKind, Rounding};

/// The significant digits in the short form.
const SHORT_DIGITS: usize = 6;

/// The most zeros that the long form writes to avoid an exponent.
const MAX_PADDING: i32 = 3;

/// No `f128`, and no number halfway between two, has more significant digits than this.
const DECISIVE_DIGITS: usize = 11_600;

impl Float {
    /// The value of a decimal literal. As in MLIR, it is rounded to an `f64` and then to `kind`,
    /// except that the formats that hold more than an `f64` take the nearest value of their own.
    #[inline]
    pub fn from_decimal(kind: FloatKind, text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-');
        Self::from_signed_decimal(kind, digits.is_some(), digits.unwrap_or(text))
    }

    /// [`Self::from_decimal`], for a literal whose sign stands apart.
    #[inline(always)]
    pub(crate) fn from_signed_decimal(kind: FloatKind, negative: bool, text: &str) -> Option<Self> {
        let double: f64 = text.parse().ok()?;
        let bits = match kind {
            FloatKind::F80 => wide_bits::<X87DoubleExtended>(text),
            FloatKind::F128 => wide_bits::<Quad>(text),
            _ => {
                return Some(Self::from_f64(
                    kind,
                    if negative { -double } else { double },
                ));
            }
        };
        let value = Self::from_bits(kind, bits?);
        Some(if negative { -value } else { value })
    }

    /// Appends the value as a literal, and returns whether that had to be in hexadecimal.
    pub(crate) fn write(self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let Parts::Finite {
            significand,
            exponent,
        } = self.parts()
            && self.is_canonical()
        {
            if self.is_negative() {
                out.push(b'-');
            }
            if significand == 0 {
                out.extend_from_slice(b"0.000000e+00");
                return false;
            }
            let after_sign = out.len();
            let exact = Exact::new(significand, exponent);
            exact.to_decimal(SHORT_DIGITS).write_short(out);
            if self.is_spelled_by(&out[start..]) {
                return false;
            }
            out.truncate(after_sign);
            let precision = 2 + self.kind().precision() as usize * 59 / 196;
            if exact.to_decimal(precision).write_long(precision, out) {
                return false;
            }
            out.truncate(start);
        }
        write!(out, "0x{:X}", self.to_bits()).expect("writing to memory succeeds");
        true
    }

    /// Appends a finite value with all the digits of its format, as in `2.500000000e+00` or
    /// `0.0e+00`. Returns `false`, and appends nothing, for an infinity or a NaN.
    #[doc(hidden)]
    pub fn write_scientific(self, out: &mut Vec<u8>) -> bool {
        let Parts::Finite {
            significand,
            exponent,
        } = self.parts()
        else {
            return false;
        };
        if self.is_negative() {
            out.push(b'-');
        }
        if significand == 0 {
            out.extend_from_slice(b"0.0e+00");
            return true;
        }
        let precision = 2 + self.kind().precision() as usize * 59 / 196;
        let decimal = Exact::new(significand, exponent).to_decimal(precision);
        out.extend_from_slice(&[decimal.digits[0], b'.']);
        out.extend_from_slice(&decimal.digits[1..decimal.length]);
        out.resize(out.len() + precision + 1 - decimal.length, b'0');
        out.push(b'e');
        decimal.write_exponent(decimal.exponent.abs() < 10, out);
        true
    }

    /// Whether `text`, rounded straight to this format, is this value.
    fn is_spelled_by(self, text: &[u8]) -> bool {
        let bits = std::str::from_utf8(text)
            .ok()
            .and_then(|text| match self.kind() {
                FloatKind::F32 => text.parse().ok().map(|value: f32| value.to_bits().into()),
                kind => Self::from_decimal(kind, text).map(Self::to_bits),
            });
        bits == Some(self.to_bits())
    }

    /// Whether a finite value has the encoding that its digits would give. Only `f80` has others.
    fn is_canonical(self) -> bool {
        self.kind() != FloatKind::F80 || self.convert(self.kind(), Rounding::NearestEven).0 == self
    }
}

/// The encoding of the value nearest to a well-formed literal with no sign.
///
/// The library's time is quadratic in the digits, and it clamps the exponent before it counts them.
/// So it is given a short literal that rounds in the same way.
fn wide_bits<F: rustc_apfloat::Float>(text: &str) -> Option<u128> {
    let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = [whole, fraction].concat();
    let digits = digits.trim_start_matches('0');
    // The cast below saturates, so the power may have any number of digits.
    let power = power.parse::<f64>().ok()? + digits.len() as f64 - fraction.len() as f64;
    let (kept, rest) = digits.split_at(digits.len().min(DECISIVE_DIGITS));
    let sticky = u8::from(rest.bytes().any(|digit| digit != b'0'));
    let short = format!("0.{kept}{sticky}e{}", power as i16);
    short.parse().ok().map(F::to_bits)
}

impl std::fmt::Display for Float {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// A positive value as `significand * 2^twos * 5^fives / 10^fives`. One of the two powers is zero.
struct Exact {
    significand: u128,
    twos: u32,
    fives: u32,
    /// The length in bits of the numerator.
    bits: u32,
}

/// The powers of five that fit.
const FIVES: [u128; 56] = {
    let mut powers = [1; 56];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 5;
        index += 1;
    }
    powers
};

impl Exact {
    fn new(significand: u128, exponent: i32) -> Self {
        let exponent = exponent + significand.trailing_zeros() as i32;
        let significand = significand >> significand.trailing_zeros();
        let (twos, fives) = (exponent.max(0) as u32, (-exponent).max(0) as u32);
        let bits = twos + product_bits(significand, fives);
        Self {
            significand,
            twos,
            fives,
            bits,
        }
    }

    fn to_decimal(&self, precision: usize) -> Decimal {
        let needed = (precision as u32 * 196).div_ceil(59);
        let cut = self.bits.saturating_sub(needed) * 59 / 196;
        let digits = self.cut_narrow(cut).unwrap_or_else(|| self.cut_wide(cut));
        Decimal::new(digits, cut as i32 - self.fives as i32, precision)
    }

    /// The numerator without its last `cut` digits, if 128 bits are enough to find it.
    fn cut_narrow(&self, cut: u32) -> Option<u128> {
        if self.twos == 0 && cut <= self.fives {
            let power = FIVES.get((self.fives - cut) as usize)?;
            return self.significand.checked_mul(*power)?.checked_shr(cut);
        }
        let whole = self
            .significand
            .checked_mul(1u128.checked_shl(self.twos)?)?;
        Some(whole.checked_shr(cut)? / FIVES.get((cut - self.fives) as usize)?)
    }

    fn cut_wide(&self, cut: u32) -> u128 {
        let power = BigUint::from(5u8).pow(self.fives.abs_diff(cut));
        let scaled = BigUint::from(self.significand) << self.twos;
        let scaled = if cut <= self.fives {
            scaled * power
        } else {
            scaled / power
        };
        (scaled >> cut)
            .to_u128()
            .expect("at most 38 digits are left")
    }
}

/// The length in bits of `significand * 5^fives`.
fn product_bits(significand: u128, fives: u32) -> u32 {
    let power = FIVES.get(fives as usize);
    if let Some(product) = power.and_then(|power| power.checked_mul(significand)) {
        return product.ilog2() + 1;
    }
    let log = (significand as f64).log2() + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
    // The estimate's error is far below this margin.
    if (log - 1e-6) as u32 == (log + 1e-6) as u32 {
        return log as u32 + 1;
    }
    (BigUint::from(5u8).pow(fives) * significand).bits() as u32
}

/// Significant digits, without zeros at the end.
struct Decimal {
    digits: [u8; 40],
    length: usize,
    /// The power of ten of the first digit.
    exponent: i32,
}

impl Decimal {
    /// `value * 10^exponent`, rounded half up to `precision` digits.
    fn new(value: u128, exponent: i32, precision: usize) -> Self {
        let mut buffer = itoa::Buffer::new();
        let text = match u64::try_from(value) {
            Ok(narrow) => buffer.format(narrow),
            Err(_) => buffer.format(value),
        };
        let mut digits = [b'0'; 40];
        digits[..text.len()].copy_from_slice(text.as_bytes());
        let mut exponent = exponent + text.len() as i32 - 1;
        let round_up = digits[precision] >= b'5';
        let dropped = if round_up { b'9' } else { b'0' };
        let last = digits[..precision]
            .iter()
            .rposition(|&digit| digit != dropped);
        match last {
            Some(last) => digits[last] += u8::from(round_up),
            None => (digits[0], exponent) = (b'1', exponent + 1),
        }
        let length = last.map_or(1, |last| last + 1);
        Self {
            digits,
            length,
            exponent,
        }
    }

    /// Appends the form `1.500000e+00`.
    fn write_short(&self, out: &mut Vec<u8>) {
        let mut text = *b"0.000000e";
        text[0] = self.digits[0];
        text[2..=self.length].copy_from_slice(&self.digits[1..self.length]);
        out.extend_from_slice(&text);
        self.write_exponent(self.exponent.abs() < 10, out);
    }

    /// Appends the form `1.2345678` or `1.2345678E-9`, unless it would read as an integer.
    fn write_long(&self, precision: usize, out: &mut Vec<u8>) -> bool {
        let digits = &self.digits[..self.length];
        let whole = self.exponent + 1;
        let padding = whole - self.length as i32;
        if padding > MAX_PADDING || whole > precision as i32 || self.exponent < -MAX_PADDING {
            out.extend_from_slice(&[digits[0], b'.']);
            out.extend_from_slice(if self.length == 1 { b"0" } else { &digits[1..] });
            out.push(b'E');
            self.write_exponent(false, out);
        } else if padding >= 0 {
            return false;
        } else if whole > 0 {
            out.extend_from_slice(&digits[..whole as usize]);
            out.push(b'.');
            out.extend_from_slice(&digits[whole as usize..]);
        } else {
            out.extend_from_slice(&b"0.00"[..(2 - whole) as usize]);
            out.extend_from_slice(digits);
        }
        true
    }

    fn write_exponent(&self, pad: bool, out: &mut Vec<u8>) {
        out.push(if self.exponent < 0 { b'-' } else { b'+' });
        if pad {
            out.push(b'0');
        }
        out.extend_from_slice(
            itoa::Buffer::new()
                .format(self.exponent.unsigned_abs())
                .as_bytes(),
        );
    }
}
