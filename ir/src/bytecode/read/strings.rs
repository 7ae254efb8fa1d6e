//! The table of strings.

use std::cell::Cell;

use super::cursor::{Cursor, Read, refusal};

/// Many things can name one long string, and each makes a copy. All of those may be this many bytes,
/// plus [`COPIES_OF_FILE`] times the file.
const MAX_COPIED: usize = 1 << 28;
const COPIES_OF_FILE: usize = 16;

pub(super) struct Strings<'a> {
    strings: Vec<&'a [u8]>,
    /// How many more bytes may be asked for.
    room: Cell<usize>,
}

impl<'a> Strings<'a> {
    /// The lengths come first, from that of the last string. Each counts a final zero byte.
    pub(super) fn new(mut section: Cursor<'a>, file_size: usize) -> Read<Self> {
        let lengths: Vec<u64> = section.list(Cursor::number)?;
        let strings = lengths.iter().rev().map(|&length| {
            let string = section.part(length)?.rest().strip_suffix(&[0]);
            string.ok_or_else(|| section.damage("a string has no end"))
        });
        let strings = strings.collect::<Read<_>>()?;
        section.finish("the strings")?;
        let room = Cell::new(MAX_COPIED + COPIES_OF_FILE * file_size);
        Ok(Self { strings, room })
    }

    /// The string whose number comes next.
    pub(super) fn next(&self, at: &mut Cursor) -> Read<&'a [u8]> {
        let index = at.number()?;
        self.get(at, index)
    }

    /// The string whose number comes next, which must be text.
    pub(super) fn next_name(&self, at: &mut Cursor) -> Read<&'a str> {
        let index = at.number()?;
        self.name(at, index)
    }

    pub(super) fn name(&self, at: &Cursor, index: u64) -> Read<&'a str> {
        std::str::from_utf8(self.get(at, index)?)
            .map_err(|_| at.damage("a name is not valid UTF-8"))
    }

    /// Counts a copy of so many bytes.
    pub(super) fn copy(&self, length: usize) -> Read {
        let room = self.room.get().checked_sub(length).ok_or_else(|| {
            refusal(format_args!(
                "strings are repeated past the limit of {MAX_COPIED} bytes"
            ))
        })?;
        self.room.set(room);
        Ok(())
    }

    fn get(&self, at: &Cursor, index: u64) -> Read<&'a [u8]> {
        let string = self.strings[at.index(index, self.strings.len(), "string")?];
        self.copy(string.len()).map(|()| string)
    }
}
