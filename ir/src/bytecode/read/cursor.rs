//! Numbers, byte strings and sections. Nothing is read, or reserved, past the end of its section.

use std::fmt::Display;

use crate::bytecode::format::{PADDING, section};
use crate::{Diagnostic, Int, Location};

/// An error that has no location yet.
pub(super) type Read<T = ()> = Result<T, Diagnostic>;

#[cold]
pub(super) fn refusal(message: impl Display) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, message)
}

/// A position in a section.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    /// The file from its start, by which data is aligned, to the end of the section.
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    #[cold]
    pub(super) fn damage(&self, message: impl Display) -> Diagnostic {
        let offset = self.offset;
        refusal(format_args!(
            "the bytecode is damaged before byte {offset}: {message}"
        ))
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    /// Checks that all of `what` has been read.
    #[inline]
    pub(super) fn finish(&self, what: &str) -> Read {
        if self.is_empty() {
            return Ok(());
        }
        Err(self.damage(format_args!("unexpected bytes at the end of {what}")))
    }

    /// Consumes `length` bytes, to be read apart.
    #[inline]
    pub(super) fn part(&mut self, length: u64) -> Read<Self> {
        let (offset, left) = (self.offset, self.rest().len());
        if length > left as u64 {
            return Err(self.damage(format_args!(
                "expected {length} more bytes, and found {left}"
            )));
        }
        self.offset += length as usize;
        let bytes = &self.bytes[..self.offset];
        Ok(Self { bytes, offset })
    }

    /// A length, and that many bytes.
    pub(super) fn sized_part(&mut self) -> Read<Self> {
        let length = self.number()?;
        self.part(length)
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Read<u8> {
        Ok(self.part(1)?.rest()[0])
    }

    /// The trailing zeros of the first byte count the bytes after it.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Read<u64> {
        if let Some(&word) = self.rest().first_chunk()
            && let word = u64::from_le_bytes(word)
            && let length @ ..=8 = word.trailing_zeros() + 1
        {
            self.offset += length as usize;
            return Ok(word << (64 - 8 * length) >> (64 - 7 * length));
        }
        self.number_by_bytes()
    }

    fn number_by_bytes(&mut self) -> Read<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let bytes = self.part(more.into())?.rest().iter().rev();
        let high = bytes.fold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(match first {
            0 => high,
            _ => (high << 8 | u64::from(first)) >> (more + 1),
        })
    }

    /// A number whose lowest bit is its sign.
    pub(super) fn signed(&mut self) -> Read<i64> {
        let (magnitude, is_negative) = self.flagged()?;
        Ok(magnitude as i64 ^ -i64::from(is_negative))
    }

    /// A number, and the flag in the bit below it.
    #[inline]
    pub(super) fn flagged(&mut self) -> Read<(u64, bool)> {
        self.number().map(|both| (both >> 1, both & 1 == 1))
    }

    /// [`Self::flagged`] if `has_flag`, and else a number alone.
    #[inline]
    pub(super) fn flagged_if(&mut self, has_flag: bool, otherwise: bool) -> Read<(u64, bool)> {
        if has_flag {
            return self.flagged();
        }
        Ok((self.number()?, otherwise))
    }

    pub(super) fn small<T: TryFrom<u64>>(&mut self) -> Read<T> {
        let number = self.number()?;
        T::try_from(number).map_err(|_| self.damage(format_args!("{number} is out of range")))
    }

    /// The length of a list whose elements come next.
    #[inline]
    pub(super) fn count(&mut self) -> Read<usize> {
        let count = self.number()?;
        self.room_for(count)
    }

    /// Checks that so many things, of a byte or more each, can follow.
    #[inline]
    pub(super) fn room_for(&self, count: u64) -> Read<usize> {
        if count > self.rest().len() as u64 {
            return Err(self.damage(format_args!("there is no room for {count} elements")));
        }
        Ok(count as usize)
    }

    /// A count, and that many elements.
    pub(super) fn list<T, C: FromIterator<T>>(
        &mut self,
        mut element: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<C> {
        (0..self.count()?).map(|_| element(self)).collect()
    }

    /// Checks that `index` is that of one among `length` things of this kind.
    #[inline]
    pub(super) fn index(&self, index: u64, length: usize, what: &str) -> Read<usize> {
        if index >= length as u64 {
            return Err(self.damage(format_args!("there is no {what} number {index}")));
        }
        Ok(index as usize)
    }

    /// The element of `table` whose number comes next.
    #[inline]
    pub(super) fn one_of<'t, T>(&mut self, table: &'t [T], what: &str) -> Read<&'t T> {
        let index = self.number()?;
        Ok(&table[self.index(index, table.len(), what)?])
    }

    /// An integer whose width is known.
    pub(super) fn int(&mut self, width: u32) -> Read<Int> {
        Ok(match width {
            ..=8 => Int::from_u64(width, self.byte()?.into()),
            9..=64 => Int::from_i64(width, self.signed()?),
            _ => {
                let words: Vec<_> = self.list(|cursor| cursor.signed().map(i64::to_le_bytes))?;
                Int::from_le_bytes(width, words.as_flattened())
            }
        })
    }

    /// Text that ends with a zero byte.
    pub(super) fn terminated(&mut self) -> Read<&'a [u8]> {
        let length = memchr::memchr(0, self.rest()).unwrap_or(self.rest().len());
        Ok(&self.part(length as u64 + 1)?.rest()[..length])
    }

    pub(super) fn align(&mut self, alignment: u32) -> Read {
        if !alignment.is_power_of_two() {
            return Err(self.damage(format_args!("{alignment} is not an alignment")));
        }
        let length = self.offset.wrapping_neg() % alignment as usize;
        if self
            .part(length as u64)?
            .rest()
            .iter()
            .any(|&byte| byte != PADDING)
        {
            return Err(self.damage("expected padding"));
        }
        Ok(())
    }

    /// The number and the contents of a section.
    pub(super) fn section(&mut self) -> Read<(u8, Self)> {
        let (first, length) = (self.byte()?, self.number()?);
        if first & section::IS_ALIGNED != 0 {
            let alignment = self.small()?;
            self.align(alignment)?;
        }
        Ok((first & !section::IS_ALIGNED, self.part(length)?))
    }
}
