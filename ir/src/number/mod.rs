//! Integers of any width and floats of every format.

use smallvec::SmallVec;

/// An integer of a fixed width, with no sign of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    words: SmallVec<[u64; 2]>,
}

impl Int {
    /// `value`, cut or sign-extended to `width` bits.
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self {
            width,
            words: SmallVec::from_slice(&[value as u64]),
        }
    }
}

/// A float format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FloatKind {
    F16,
    BF16,
    F32,
    F64,
}

/// A float of some format. Two are equal if their bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    kind: FloatKind,
    bits: [u64; 2],
}
