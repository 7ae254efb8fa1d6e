//! Named texts, which need not be UTF-8, and diagnostics that point into them.

use std::ops::Range;

pub(crate) use toy_decl::abridged;

/// How many bytes of a line of the input are shown.
const SHOWN_WIDTH: usize = 400;

#[derive(Debug)]
pub(crate) struct Source {
    name: String,
    pub(crate) text: Vec<u8>,
    line_starts: Vec<usize>,
    /// The text before blanks were squeezed, so that diagnostics show the user's own columns.
    original: Vec<u8>,
    original_line_starts: Vec<usize>,
    squeezed: bool,
}

pub(crate) fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub(crate) fn trim_start(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| is_blank(byte)).count()..]
}

pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|byte| is_blank(byte)).count()]
}

/// Removes `prefix` from the front of `text`, if it is there.
pub(crate) fn eat(text: &mut &[u8], prefix: &str) -> bool {
    text.strip_prefix(prefix.as_bytes())
        .map(|rest| *text = rest)
        .is_some()
}

/// Removes and returns the ASCII bytes at the front of `text` that `accept` takes.
pub(crate) fn eat_while<'a>(text: &mut &'a [u8], accept: impl Fn(u8) -> bool) -> &'a str {
    let length = text
        .iter()
        .take_while(|&&byte| byte.is_ascii() && accept(byte))
        .count();
    let (taken, rest) = text.split_at(length);
    *text = rest;
    str::from_utf8(taken).unwrap_or_default()
}

fn line_starts(text: &[u8]) -> Vec<usize> {
    std::iter::once(0)
        .chain(memchr::memchr_iter(b'\n', text).map(|at| at + 1))
        .collect()
}

impl Source {
    /// Turns CRLF into LF and, if `squeeze` is set, each run of blanks into one space.
    pub(crate) fn new(name: &str, original: &[u8], squeeze: bool) -> Self {
        let mut text = Vec::with_capacity(original.len());
        for (at, &byte) in original.iter().enumerate() {
            if squeeze && is_blank(&byte) {
                if text.last() != Some(&b' ') {
                    text.push(b' ');
                }
            } else if byte != b'\r' || original.get(at + 1) != Some(&b'\n') {
                text.push(byte);
            }
        }
        Self {
            name: name.to_owned(),
            line_starts: line_starts(&text),
            text,
            original_line_starts: line_starts(original),
            original: original.to_vec(),
            squeezed: squeeze,
        }
    }

    /// The zero-based line that holds `offset`.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub(crate) fn line_count(&self) -> usize {
        self.line_of(self.text.len().saturating_sub(1)) + 1
    }

    fn original_line(&self, line: usize) -> &[u8] {
        let rest = &self.original[self.original_line_starts[line]..];
        let text = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        text.strip_suffix(b"\r").unwrap_or(text)
    }

    /// The zero-based line and column of `offset` in the text as it was written.
    fn locate(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        let whole = self.original_line(line);
        let mut rest = whole;
        for _ in self.line_starts[line]..offset {
            rest = match rest {
                [first, ..] if self.squeezed && is_blank(first) => trim_start(rest),
                [_, tail @ ..] => tail,
                [] => break,
            };
        }
        (line, whole.len() - rest.len())
    }

    /// `name:line:column: severity: message`, then the line and a caret.
    pub(crate) fn diagnostic(&self, offset: usize, severity: &str, message: &str) -> String {
        let (line, column) = self.locate(offset);
        let quote = toy_decl::quoted_line(self.original_line(line), column);
        let (name, line, column) = (&self.name, line + 1, column + 1);
        let message = abridged(message);
        format!("{name}:{line}:{column}: {severity}: {message}\n{quote}^\n")
    }

    /// A line with its number, cut short if it is very long.
    pub(crate) fn numbered_line(&self, line: usize) -> String {
        let text = self.original_line(line);
        let shown = &text[..text.len().min(2 * SHOWN_WIDTH)];
        let cut = if shown.len() < text.len() { "..." } else { "" };
        format!("{:>6}: {}{cut}\n", line + 1, String::from_utf8_lossy(shown))
    }

    /// The non-blank lines of `range`, trimmed, each with its offset.
    pub(crate) fn lines(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &[u8])> {
        let mut next = range.start;
        self.text[range]
            .split(|&byte| byte == b'\n')
            .filter_map(move |line| {
                next += line.len() + 1;
                let trimmed = trim_start(line);
                (!trimmed.is_empty()).then(|| (next - 1 - trimmed.len(), trimmed))
            })
    }
}
