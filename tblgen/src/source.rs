//! Source files and positions in them.
//!
//! The preprocessor joins all files into one text. A [`Loc`] is an offset into that text, and the
//! [`SourceMap`] turns it back into a [`Position`].

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Where a file's text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The file, or the text, that was asked for.
    Root,
    /// A file on disk that another one included.
    Included,
    /// An entry of [`Options::with_embedded`](crate::Options::with_embedded).
    Embedded,
}

/// A file that was read. Its text has no byte order mark, and its lines end in `\n`.
pub struct SourceFile {
    name: String,
    path: Option<PathBuf>,
    origin: Origin,
    text: String,
    included_at: Option<Position>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn new(
        name: String,
        path: Option<PathBuf>,
        origin: Origin,
        text: String,
        included_at: Option<&Position>,
    ) -> Self {
        Self {
            name,
            path,
            origin,
            text,
            included_at: included_at.cloned(),
            line_starts: OnceLock::new(),
        }
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path that was opened, or `None` for embedded and in-memory text.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// How the file came to be read.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The `include` through which the file was first read.
    #[doc(hidden)]
    pub fn included_at(&self) -> Option<&Position> {
        self.included_at.as_ref()
    }

    /// The file's contents.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number and the first offset of the line that holds `offset`.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.name).finish()
    }
}

/// A place in a source file. It keeps the file alive, and displays as `file:line:column`.
#[derive(Clone)]
pub struct Position {
    file: Arc<SourceFile>,
    offset: usize,
}

impl Position {
    pub(crate) fn new(file: Arc<SourceFile>, offset: usize) -> Self {
        let offset = file.text.floor_char_boundary(offset);
        Self { file, offset }
    }

    /// The file that this position is in.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.file.line_at(self.offset).0
    }

    /// The column in bytes, from 1.
    pub fn column(&self) -> usize {
        self.offset - self.file.line_at(self.offset).1 + 1
    }

    /// The text of the line, without its line ending.
    pub(crate) fn source_line(&self) -> &str {
        let start = self.file.line_at(self.offset).1;
        self.file.text[start..].lines().next().unwrap_or("")
    }

    /// The text of the file from here on.
    pub(crate) fn following(&self) -> &str {
        self.file.text.get(self.offset..).unwrap_or_default()
    }

    /// The position `bytes` further on in the same file, or the end of that file.
    pub(crate) fn advanced(&self, bytes: usize) -> Self {
        Self::new(self.file.clone(), self.offset.saturating_add(bytes))
    }

    /// The text from here to the end of the file.
    pub(crate) fn rest(&self) -> &str {
        &self.file.text[self.offset..]
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset && self.file.name == other.file.name
    }
}

impl Eq for Position {}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.name, self.line(), self.column())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An offset into the preprocessed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Loc(pub u32);

/// A run of preprocessed text that was copied from one file.
pub(crate) struct Segment {
    pub start: Loc,
    pub file: Arc<SourceFile>,
    pub offset: usize,
}

/// The files that were read, and which of them each part of the preprocessed text came from.
#[derive(Default)]
pub(crate) struct SourceMap {
    pub files: Vec<Arc<SourceFile>>,
    /// In order; the first starts at zero.
    pub segments: Vec<Segment>,
}

impl SourceMap {
    pub(crate) fn segment(&self, loc: Loc) -> &Segment {
        &self.segments[self.segments.partition_point(|s| s.start <= loc) - 1]
    }

    pub(crate) fn position(&self, loc: Loc) -> Position {
        let segment = self.segment(loc);
        Position::new(
            segment.file.clone(),
            segment.offset + (loc.0 - segment.start.0) as usize,
        )
    }
}
