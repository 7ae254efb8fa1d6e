//! The text of a file, and the translation between its byte offsets and the editor's positions.

use std::ops::Range;

use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::Position;

/// A range of byte offsets in a [`Text`].
pub(crate) type Span = Range<usize>;

/// What the editor counts along a line: bytes, if `None`.
pub(crate) type Encoding = Option<WideEncoding>;

/// Offsets and positions that lie outside the text, or within a character, are moved to fit.
pub(crate) struct Text {
    string: String,
    lines: LineIndex,
    encoding: Encoding,
}

impl Text {
    pub(crate) fn new(mut string: String, encoding: Encoding) -> Self {
        // To an editor a lone CR ends a line, as it does not to the parsers.
        if string.contains('\r') {
            let pieces: Vec<_> = string
                .split("\r\n")
                .map(|it| it.replace('\r', "\n"))
                .collect();
            string = pieces.join("\r\n");
        }
        Self {
            lines: LineIndex::new(&string),
            string,
            encoding,
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.string
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Where the parsers start: after any byte order mark.
    pub(crate) fn start(&self) -> usize {
        self.string.len() - self.string.trim_start_matches('\u{FEFF}').len()
    }

    /// The line that holds `offset`, without its ending.
    pub(crate) fn line_around(&self, offset: usize) -> Span {
        self.line(self.line_col(offset).line)
    }

    /// The offset that a parser which started at `start` calls `line` and `column`, both from 1.
    pub(crate) fn offset_from(&self, start: usize, line: u32, column: u32) -> usize {
        let first = self.line_col(start).line;
        let line = self.line(first.saturating_add(line.saturating_sub(1)));
        let offset = line.start.max(start) + column.saturating_sub(1) as usize;
        self.string.floor_char_boundary(offset.min(line.end))
    }

    /// The inverse of [`Self::offset_from`].
    pub(crate) fn line_and_column_from(&self, start: usize, offset: usize) -> (u32, u32) {
        let (first, place) = (self.line_col(start), self.line_col(offset));
        let skipped = if place.line == first.line {
            first.col
        } else {
            0
        };
        (place.line - first.line + 1, place.col - skipped + 1)
    }

    /// The name, number or string that starts at `offset`, or else the one character there.
    pub(crate) fn token_at(&self, offset: usize) -> Span {
        let rest = &self.string[offset..self.line_around(offset).end.max(offset)];
        let first = rest.chars().next().map_or(0, char::len_utf8);
        let after = &rest[first..];
        let length = if rest.starts_with('"') {
            after.find('"').map_or(after.len(), |end| end + 1)
        } else if rest.starts_with(|c| is_in_name(c) || "%^@#!".contains(c)) {
            after.find(|c| !is_in_name(c)).unwrap_or(after.len())
        } else {
            0
        };
        offset..offset + first + length
    }

    pub(crate) fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line);
        let col = position.character.min(line.len() as u32);
        let wide = WideLineCol {
            line: position.line,
            col,
        };
        let narrow = self.encoding.and_then(|it| self.lines.to_utf8(it, wide));
        let offset = line.start + narrow.map_or(col, |it| it.col) as usize;
        self.string.floor_char_boundary(offset.min(line.end))
    }

    pub(crate) fn range(&self, span: &Span) -> lsp_types::Range {
        lsp_types::Range::new(self.position(span.start), self.position(span.end))
    }

    fn position(&self, offset: usize) -> Position {
        let place = self.line_col(offset);
        let wide = self.encoding.and_then(|it| self.lines.to_wide(it, place));
        Position::new(place.line, wide.map_or(place.col, |it| it.col))
    }

    fn line_col(&self, offset: usize) -> LineCol {
        let offset = self.string.floor_char_boundary(offset);
        self.lines.line_col(TextSize::new(offset as u32))
    }

    fn line(&self, number: u32) -> Span {
        let end = self.string.len();
        let line = self.lines.line(number).map_or(end..end, Span::from);
        line.start..line.start + self.string[line].trim_end_matches(['\r', '\n']).len()
    }
}

/// The comment in the lines just above `offset`, if nothing but a keyword is before that on its line.
pub(crate) fn comment_above(text: &str, offset: usize, mark: &str) -> String {
    const LONGEST: usize = 2000;
    let start = text.floor_char_boundary(offset.saturating_sub(LONGEST));
    let mut lines = text[start..offset].rsplit('\n');
    if lines
        .next()
        .is_some_and(|it| it.contains(['(', '{', '<', ';']))
    {
        return String::new();
    }
    let comments = lines.map_while(|line| {
        line.trim_start_matches(['\u{FEFF}', ' ', '\t'])
            .strip_prefix(mark)
    });
    // A rule of dashes or the like ends the comment.
    let comments = comments.take_while(|line| !line.starts_with(['=', '-']));
    let mut lines: Vec<_> = comments
        .map(|line| line.trim_start_matches('/').trim())
        .collect();
    lines.reverse();
    lines.join("\n")
}

pub(crate) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_$.".contains(character)
}
