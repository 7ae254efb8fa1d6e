//! The text of a type or an attribute that only C++ can read.
//!
//! It is kept with its spacing made regular, so that equal ones compare equal, and with each alias
//! replaced by what it stands for, since the printer chooses aliases of its own.

use std::fmt::Write;
use std::ops::Range;

use super::Parser;
use crate::Result;

/// Whether the byte can be part of a mnemonic or of the name of an alias.
pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte)
}

impl Parser<'_> {
    /// The text in angle brackets that comes next, with those.
    pub(crate) fn kept_body(&mut self) -> Result<String> {
        if !self.at("<") {
            return Err(self
                .error("expected '<'; only C++ knows any other short form, so write it in full"));
        }
        let range = self.token.start..self.end_of_brackets(self.token.start)?;
        let text = self.kept_text(range.clone())?;
        self.lexer.skip_to(range.end);
        self.bump();
        Ok(text)
    }

    pub(super) fn kept_text(&mut self, range: Range<usize>) -> Result<String> {
        let Ok(mut rest) = std::str::from_utf8(&self.lexer.bytes[range.clone()]) else {
            return Err(self.error_at(self.location_at(range.start), "expected text in UTF-8"));
        };
        let (mut text, mut follows_space) = (String::new(), false);
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '"' => string_length(rest),
                '#' | '!' => {
                    1 + rest
                        .bytes()
                        .skip(1)
                        .take_while(|&byte| is_in_name(byte))
                        .count()
                }
                '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            let piece;
            (piece, rest) = rest.split_at(length);
            if first.is_ascii_whitespace() || piece.starts_with("//") {
                follows_space = true;
                continue;
            }
            let is_tight =
                text.ends_with(['<', '[', '(']) || matches!(first, '>' | ']' | ')' | ',');
            if std::mem::take(&mut follows_space) && !is_tight || text.ends_with(',') {
                text.push(' ');
            }
            let is_alias = length > 1 && !piece.contains('.') && !rest.starts_with('<');
            let name = &piece.as_bytes()[1.min(length)..];
            _ = match first {
                '#' if is_alias && self.aliases.attr(name).is_some() => {
                    write!(text, "{}", self.attr_alias(name)?.display(self.context))
                }
                '!' if is_alias && self.aliases.has_type(name) => {
                    write!(text, "{}", self.type_alias(name)?.display(self.context))
                }
                _ => text.write_str(piece),
            };
        }
        Ok(text)
    }
}

/// The length of the string with which `text` starts.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let closes = |&(_, byte): &(usize, u8)| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes()
        .enumerate()
        .skip(1)
        .find(closes)
        .map_or(text.len(), |(at, _)| at + 1)
}
