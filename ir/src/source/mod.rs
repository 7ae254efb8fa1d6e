//! Input files, and the rendering of diagnostics against them.

mod render;

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use render::Sources;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The name and the bytes of an input file, or of a part of one. Clones share the bytes.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    file: Arc<Vec<u8>>,
    part: Range<usize>,
    first_line: u32,
}

impl Source {
    /// A source that diagnostics call `name`. A UTF-8 byte order mark is dropped.
    pub fn new(name: impl AsRef<str>, bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        Self {
            name: name.as_ref().into(),
            part: 0..bytes.len(),
            file: Arc::new(bytes),
            first_line: 1,
        }
    }

    /// Reads the file at `path`, or standard input if `path` is `-`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is in UTF-16. The message names the file.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let (name, bytes) = if path == Path::new("-") {
            let mut bytes = Vec::new();
            let read = io::stdin().lock().read_to_end(&mut bytes);
            ("<stdin>".into(), read.map(|_| bytes))
        } else {
            (path.to_string_lossy(), std::fs::read(path))
        };
        let bytes = bytes.map_err(|error| {
            let message = format!("cannot open input file '{name}': {error}");
            io::Error::new(error.kind(), message)
        })?;
        if is_utf16(&bytes) {
            let message = format!("'{name}' is encoded as UTF-16; save it as UTF-8");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(Self::new(name, bytes))
    }

    /// What diagnostics call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, which need not be UTF-8.
    pub fn bytes(&self) -> &[u8] {
        &self.file[self.part.clone()]
    }

    /// Whether it is MLIR's bytecode, which its first bytes tell.
    pub fn is_bytecode(&self) -> bool {
        self.file.starts_with(crate::bytecode::MAGIC)
    }

    /// The number, in the whole file, of the line on which the text starts.
    pub fn first_line(&self) -> u32 {
        self.first_line
    }

    /// The parts between occurrences of `marker`, which keep their line numbers. Bytecode is one part.
    pub fn split(&self, marker: &str) -> Vec<Self> {
        if marker.is_empty() || self.is_bytecode() {
            return vec![self.clone()];
        }
        let markers = memchr::memmem::find_iter(self.bytes(), marker);
        self.split_at(markers.map(|start| start..start + marker.len()))
    }

    /// The parts between these ranges of [`Self::bytes`], which are in order.
    pub(crate) fn split_at(&self, gaps: impl Iterator<Item = Range<usize>>) -> Vec<Self> {
        let bytes = self.bytes();
        let (mut start, mut first_line) = (0, self.first_line);
        let part_before = |gap: Range<usize>| {
            let part = Self {
                part: self.part.start + start..self.part.start + gap.start,
                first_line,
                ..self.clone()
            };
            first_line += memchr::memchr_iter(b'\n', &bytes[start..gap.end]).count() as u32;
            start = gap.end;
            part
        };
        gaps.chain(std::iter::once(bytes.len()..bytes.len()))
            .map(part_before)
            .collect()
    }

    /// The same text under another name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self.clone()
        }
    }
}

/// Whether the bytes start with a UTF-16 byte order mark, or with two ASCII characters in UTF-16.
pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0xFF, 0xFE, ..]
            | [0xFE, 0xFF, ..]
            | [1..128, 0, 1..128, 0, ..]
            | [0, 1..128, 0, 1..128, ..]
    )
}
