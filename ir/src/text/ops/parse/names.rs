//! The names of values as numbers, which are quicker to look up than text.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::UnresolvedOperand;

/// Set in the key of a long name. A name is ASCII, so that of a short one never has it.
const LONG: u64 = 1 << 63;

/// The bytes of a name of up to eight, or the position of a longer one in its [`Keys`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u64);

/// The long names so far, each with an offset at which it is written.
#[derive(Default)]
pub(super) struct Keys<'a>(IndexMap<&'a [u8], usize, FxBuildHasher>);

/// The start and the length of each long name of a [`Keys`] that is gone.
pub(super) struct LongNames(Vec<(usize, usize)>);

impl<'a> Keys<'a> {
    /// The key of a name that is written in `source`.
    #[inline(always)]
    pub(super) fn of(&mut self, source: &'a [u8], name: UnresolvedOperand) -> Key {
        let (start, length) = (name.start + 1, name.length as usize - 1);
        match source.get(start..).and_then(<[u8]>::first_chunk) {
            Some(&word) if length <= 8 => {
                Key(u64::from_le_bytes(word) & u64::MAX >> (64 - 8 * length))
            }
            _ => self.of_text(source, start, length),
        }
    }

    /// The key here of the name that had `key` in another table.
    #[inline]
    pub(super) fn translate(&mut self, source: &'a [u8], other: &LongNames, key: Key) -> Key {
        if key.0 & LONG == 0 {
            return key;
        }
        let (start, length) = other.0[(key.0 ^ LONG) as usize];
        self.of_text(source, start, length)
    }

    pub(super) fn into_long_names(self) -> LongNames {
        let places = self.0.into_iter();
        LongNames(places.map(|(text, start)| (start, text.len())).collect())
    }

    fn of_text(&mut self, source: &'a [u8], start: usize, length: usize) -> Key {
        let text = &source[start..][..length];
        if length > 8 {
            return Key(LONG | self.0.insert_full(text, start).0 as u64);
        }
        let last_first = text.iter().rev();
        Key(last_first.fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }
}
