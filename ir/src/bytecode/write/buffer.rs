//! Numbers, byte strings and sections, gathered without copying large data.

use std::borrow::Cow;

use crate::Int;
use crate::bytecode::format::{PADDING, section};

/// Data of fewer bytes than this is copied rather than referred to.
const MIN_BORROWED: usize = 1024;

/// Bytes in pieces, of which the large ones stay where they are.
#[derive(Default)]
pub(super) struct Buffer<'a> {
    earlier: Vec<Cow<'a, [u8]>>,
    earlier_length: usize,
    /// The last piece.
    pub(super) tail: Vec<u8>,
    /// The offset of its start must be a multiple of this, unless it is zero.
    alignment: u32,
}

impl<'a> Buffer<'a> {
    pub(super) fn len(&self) -> usize {
        self.earlier_length + self.tail.len()
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.earlier
            .iter()
            .map(|piece| &**piece)
            .chain([&*self.tail])
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.tail.push(byte);
    }

    /// The trailing zeros of the first byte count the bytes after it.
    #[inline]
    pub(super) fn number(&mut self, number: u64) {
        let length = (u64::BITS - (number | 1).leading_zeros()).div_ceil(7);
        if length > 8 {
            self.byte(0);
            return self.tail.extend(number.to_le_bytes());
        }
        let end = self.tail.len() + length as usize;
        self.tail
            .extend(((number << 1 | 1) << (length - 1)).to_le_bytes());
        self.tail.truncate(end);
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    /// A number whose lowest bit is its sign.
    pub(super) fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63) as u64);
    }

    /// A number, and a flag in the bit below it.
    #[inline]
    pub(super) fn flagged(&mut self, number: usize, flag: bool) {
        self.number((number as u64) << 1 | u64::from(flag));
    }

    /// A count, and each element as a number.
    #[inline]
    pub(super) fn list(&mut self, numbers: impl ExactSizeIterator<Item = usize>) {
        self.count(numbers.len());
        numbers.for_each(|number| self.count(number));
    }

    /// An integer whose width the reader knows.
    pub(super) fn int(&mut self, value: &Int) {
        if value.width() <= 64 {
            let bits = value.to_u64().unwrap_or_default();
            return if value.width() <= 8 {
                self.byte(bits as u8)
            } else {
                self.signed(bits as i64)
            };
        }
        let words = (value.width() - value.leading_zeros()).div_ceil(64).max(1) as usize;
        let mut bytes = Vec::new();
        value.write_le_bytes(&mut bytes);
        bytes.resize(8 * words, 0);
        self.count(words);
        for &word in bytes.as_chunks().0 {
            self.signed(i64::from_le_bytes(word));
        }
    }

    pub(super) fn bytes(&mut self, bytes: impl Into<Cow<'a, [u8]>>) {
        let bytes = bytes.into();
        if bytes.len() < MIN_BORROWED {
            return self.tail.extend_from_slice(&bytes);
        }
        self.earlier_length = self.len() + bytes.len();
        self.earlier
            .extend([std::mem::take(&mut self.tail).into(), bytes]);
    }

    /// A length, and the bytes.
    pub(super) fn sized(&mut self, bytes: impl Into<Cow<'a, [u8]>>) {
        let bytes = bytes.into();
        self.count(bytes.len());
        self.bytes(bytes);
    }

    pub(super) fn append(&mut self, other: Self) {
        other
            .earlier
            .into_iter()
            .for_each(|piece| self.bytes(piece));
        self.bytes(other.tail);
    }

    pub(super) fn align(&mut self, alignment: u32) {
        let length = self.len().wrapping_neg() % alignment as usize;
        self.tail.resize(self.tail.len() + length, PADDING);
        self.alignment = self.alignment.max(alignment);
    }

    pub(super) fn section(&mut self, id: u8, contents: Self) {
        let is_aligned = contents.alignment > 1;
        self.byte(id | if is_aligned { section::IS_ALIGNED } else { 0 });
        self.count(contents.len());
        if is_aligned {
            self.number(contents.alignment.into());
            self.align(contents.alignment);
        }
        self.append(contents);
    }
}
