//! Steps through the text of one file for the preprocessor: tokens, comments and directives.

use std::sync::Arc;

use super::decode::unexpected_character;
use crate::{Error, Position, Result, SourceFile};

/// The state of reading one file.
pub(super) struct Scanner<'a> {
    pub(super) file: &'a Arc<SourceFile>,
    pub(super) text: &'a str,
    pub(super) at: usize,
    /// The open `#ifdef`s: the offset of each, and whether its `#else` has been seen.
    pub(super) conditions: Vec<(usize, bool)>,
}

#[derive(Clone, Copy)]
pub(super) enum Directive {
    Define,
    IfDefined(bool),
    Else,
    EndIf,
}

impl<'a> Scanner<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::new(Position::new(self.file.clone(), offset), message)
    }

    /// Skips white space and comments, and tells whether a line ended among them.
    pub(super) fn skip_trivia(&mut self) -> Result<bool> {
        let bytes = self.text.as_bytes();
        let mut line_ended = false;
        while self.at < bytes.len() {
            match bytes[self.at] {
                b' ' | b'\t' | 0x0C => self.at += 1,
                b'\n' => (self.at, line_ended) = (self.at + 1, true),
                b'/' if self.rest().starts_with("//") => self.skip_line(),
                b'/' if self.rest().starts_with("/*") => self.skip_block_comment()?,
                _ => break,
            }
        }
        Ok(line_ended)
    }

    /// Moves to the end of the line, before its `\n`.
    pub(super) fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn skip_block_comment(&mut self) -> Result<()> {
        let (start, mut depth) = (self.at, 0usize);
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (self.at, depth) = (self.at + 2, depth + 1),
                [b'*', b'/', ..] => (self.at, depth) = (self.at + 2, depth - 1),
                [_, ..] => self.at += 1,
                [] => return Err(self.error(start, "unterminated comment")),
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Reads a word, a literal or one punctuation mark.
    pub(super) fn token(&mut self) -> Result<&'a str> {
        let start = self.at;
        match self.text.as_bytes()[start..] {
            [first, ..] if is_word(first) => return Ok(self.word()),
            [b'"', ..] => self.skip_string()?,
            [b'[', b'{', ..] => self.skip_code()?,
            [
                b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b';' | b':' | b'.'
                | b'=' | b'?' | b'#' | b'$' | b'!' | b'-' | b'+',
                ..,
            ] => self.at += 1,
            _ => return Err(self.unexpected()),
        }
        Ok(&self.text[start..self.at])
    }

    fn unexpected(&self) -> Error {
        self.error(
            self.at,
            unexpected_character(self.rest().chars().next().unwrap_or_default()),
        )
    }

    fn word(&mut self) -> &'a str {
        let (start, bytes) = (self.at, self.text.as_bytes());
        while self.at < bytes.len() && is_word(bytes[self.at]) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn skip_string(&mut self) -> Result<()> {
        let start = self.at;
        let mut rest = &self.text.as_bytes()[start + 1..];
        loop {
            rest = match rest {
                [b'"', tail @ ..] => {
                    self.at = self.text.len() - tail.len();
                    return Ok(());
                }
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', tail @ ..] => tail,
                [b'\\', ..] => {
                    let message = r#"invalid escape in string literal; the escapes are \\, \', \", \t and \n"#;
                    return Err(self.error(self.text.len() - rest.len(), message));
                }
                [] | [b'\n', ..] => return Err(self.error(start, "unterminated string literal")),
                [_, tail @ ..] => tail,
            };
        }
    }

    fn skip_code(&mut self) -> Result<()> {
        let start = self.at;
        while let Some(brace) = self.rest().find('}') {
            self.at += brace + 1;
            if self.rest().starts_with(']') {
                self.at += 1;
                return Ok(());
            }
        }
        Err(self.error(start, "unterminated code block; expected '}]'"))
    }

    /// Reads a directive's keyword. Any other `#` is the paste operator, and is left alone.
    pub(super) fn directive(&mut self) -> Option<Directive> {
        let start = self.at;
        if self.text.as_bytes().get(start) != Some(&b'#') {
            return None;
        }
        self.at += 1;
        match self.word() {
            "define" => Some(Directive::Define),
            "ifdef" => Some(Directive::IfDefined(true)),
            "ifndef" => Some(Directive::IfDefined(false)),
            "else" => Some(Directive::Else),
            "endif" => Some(Directive::EndIf),
            _ => {
                self.at = start;
                None
            }
        }
    }

    fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
    }

    pub(super) fn macro_name(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        match self.word() {
            "" if self.rest().starts_with(|c: char| !c.is_ascii()) => Err(self.unexpected()),
            "" => Err(self.error(self.at, "expected a macro name")),
            name => Ok(name),
        }
    }

    pub(super) fn expect_line_end(&mut self) -> Result<()> {
        let start = self.at;
        if !self.skip_trivia()? && !self.rest().is_empty() {
            return Err(self.error(
                self.at,
                "only a comment may follow a preprocessor directive",
            ));
        }
        self.at = start;
        Ok(())
    }

    pub(super) fn enter_else(&mut self, start: usize) -> Result<()> {
        match self.conditions.last_mut() {
            Some((_, seen @ false)) => *seen = true,
            Some(_) => return Err(self.error(start, "a second #else")),
            None => return Err(self.error(start, "#else without #ifdef")),
        }
        Ok(())
    }

    /// Skips past the `#else` or `#endif` of the innermost open conditional.
    pub(super) fn skip_disabled(&mut self) -> Result<()> {
        let mut nested = 0usize;
        loop {
            self.skip_line();
            self.skip_trivia()?;
            let start = self.at;
            match self.directive() {
                Some(Directive::IfDefined(_)) => nested += 1,
                Some(Directive::EndIf) if nested > 0 => nested -= 1,
                Some(Directive::EndIf) => {
                    self.conditions.pop();
                    return self.expect_line_end();
                }
                Some(Directive::Else) if nested == 0 => {
                    self.enter_else(start)?;
                    return self.expect_line_end();
                }
                None if self.rest().is_empty() => return Ok(()),
                _ => {}
            }
        }
    }
}

pub(super) fn is_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}
