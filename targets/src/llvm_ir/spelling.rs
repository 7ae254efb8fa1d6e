//! How LLVM IR spells strings, names and floats.

use std::fmt::{self, Display, Formatter, Write};

use toy_ir::{Float, FloatKind};

/// Any bytes, as a string literal.
pub(super) struct Quoted<'a>(pub(super) &'a [u8]);

/// A name after its `@` or `%`, in quotes if it needs them.
pub(super) struct Name<'a>(pub(super) &'a [u8]);

/// A float, with every bit kept.
pub(super) struct Exact(pub(super) Float);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

impl Name<'_> {
    /// Whether LLVM allows it, quoted or not.
    pub(super) fn is_valid(&self) -> bool {
        !self.0.is_empty() && !self.0.contains(&0)
    }
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"$._".contains(byte);
        if self.0.first().is_some_and(|first| !first.is_ascii_digit())
            && self.0.iter().all(is_plain)
        {
            f.write_str(&String::from_utf8_lossy(self.0))
        } else {
            Quoted(self.0).fmt(f)
        }
    }
}

impl Display for Exact {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let bits = self.0.to_bits();
        let double = match self.0.kind() {
            FloatKind::F16 => return write!(f, "0xH{bits:04X}"),
            FloatKind::BF16 => return write!(f, "0xR{bits:04X}"),
            FloatKind::F80 => return write!(f, "0xK{bits:020X}"),
            FloatKind::F128 => return write!(f, "0xL{:032X}", bits.rotate_left(64)),
            FloatKind::F32 => widen(bits as u32),
            _ => f64::from_bits(bits as u64),
        };
        if double != 0.0 && double.fract() == 0.0 && double.abs() < 1e15 {
            write!(f, "{}.0", double as i64)
        } else if double.to_bits() == 0 {
            f.write_str("0.0")
        } else {
            write!(f, "0x{:016X}", double.to_bits())
        }
    }
}

/// LLVM writes a `float` as the `double` of the same value. A cast could change a NaN's payload.
fn widen(bits: u32) -> f64 {
    let single = f32::from_bits(bits);
    if !single.is_nan() {
        return single.into();
    }
    let (sign, payload) = (u64::from(bits >> 31), u64::from(bits & 0x7F_FFFF));
    f64::from_bits(sign << 63 | 0x7FF << 52 | payload << 29)
}
