//! Integers, strings, symbol names and dimension lists.

use std::borrow::Cow;

use super::Parser;
use crate::text::Mentioned;
use crate::text::lexer::TokenKind;
use crate::{Attr, DYNAMIC, Result, Shape};

impl<'a> Parser<'a> {
    /// An integer that fits in `T`. `true` and `false` count as 1 and 0.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?
            .ok_or_else(|| self.error("expected integer value"))
    }

    /// An integer that fits in `T`, if an integer is next.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let location = self.location();
        let value = match self.token.kind {
            TokenKind::Integer | TokenKind::Minus => {
                let sign = if self.eat("-") { -1 } else { 1 };
                if !self.is(TokenKind::Integer) {
                    return Err(self.error_expected("expected integer value"));
                }
                self.unsigned_value().map(|value| sign * i128::from(value))
            }
            _ if self.at("true") => Some(1),
            _ if self.at("false") => Some(0),
            _ => return Ok(None),
        };
        self.bump();
        match value.and_then(|value| T::try_from(value).ok()) {
            None => Err(self.error_at(location, "integer value too large")),
            value => Ok(value),
        }
    }

    /// A string in quotes, which must be UTF-8.
    pub fn string(&mut self) -> Result<String> {
        self.optional_string()?
            .ok_or_else(|| self.error("expected string"))
    }

    /// A string in quotes, if one is next.
    pub fn optional_string(&mut self) -> Result<Option<String>> {
        if !self.is(TokenKind::String) {
            return Ok(None);
        }
        let text = String::from_utf8(self.string_value().into_owned())
            .map_err(|_| self.error("expected a string that is valid UTF-8"))?;
        self.bump();
        Ok(Some(text))
    }

    /// An identifier, or a string in quotes.
    pub fn keyword_or_string(&mut self) -> Result<String> {
        match self.optional_keyword() {
            Some(keyword) => Ok(keyword.to_owned()),
            None => self
                .optional_string()?
                .ok_or_else(|| self.error("expected valid keyword or string")),
        }
    }

    /// `@name`, as a string attribute.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        self.optional_symbol_name()
            .ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// `@name` as a string attribute, if one is next.
    pub fn optional_symbol_name(&mut self) -> Option<Attr> {
        self.is(TokenKind::Symbol).then(|| self.take_symbol())
    }

    /// Consumes the next token, which is `@name`.
    pub(super) fn take_symbol(&mut self) -> Attr {
        let (start, name) = (self.token.start, self.take_name());
        self.mention(Mentioned::Symbol(name), start);
        name
    }

    /// Sizes such as `2x?x`, each followed by an `x`. There may be none.
    pub fn dimension_list(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while self.at_dimension() {
            shape.push(self.dimension()?);
            self.dimension_separator()?;
        }
        Ok(shape)
    }

    /// Sizes such as `2x?`, with an `x` between each two. There may be none.
    pub fn shape(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        if self.at_dimension() {
            shape.push(self.dimension()?);
            while self.at_dimension_separator() {
                self.dimension_separator()?;
                shape.push(self.dimension()?);
            }
        }
        Ok(shape)
    }

    fn at_dimension(&self) -> bool {
        self.is(TokenKind::Integer) || self.is(TokenKind::Question)
    }

    pub(super) fn dimension(&mut self) -> Result<i64> {
        let (size, end) = match self.spelling() {
            b"?" => (DYNAMIC, self.token.end),
            // In `0xf32` the lexer saw a hexadecimal number.
            [b'0', b'x', ..] => (0, self.token.start + 1),
            _ => match self.signed_value() {
                Some(size) => (size, self.token.end),
                None => return Err(self.error("invalid dimension")),
            },
        };
        self.resume_before_separator(end);
        Ok(size)
    }

    /// Like [`Self::resume_at`], but an `x` there is a token of its own. Lexing all of `x4x4x...`
    /// after every size would take quadratic time.
    fn resume_before_separator(&mut self, offset: usize) {
        if self.lexer.at(offset) != b'x' {
            return self.resume_at(offset);
        }
        self.previous_end = offset;
        self.lexer.offset = offset + 1;
        self.token.kind = TokenKind::Identifier;
        self.token.column += (offset - self.token.start) as u32;
        (self.token.start, self.token.end) = (offset, offset + 1);
    }

    fn at_dimension_separator(&self) -> bool {
        self.is(TokenKind::Identifier) && self.spelling()[0] == b'x'
    }

    pub(super) fn dimension_separator(&mut self) -> Result {
        if !self.at_dimension_separator() {
            return Err(self.error_expected("expected 'x' in dimension list"));
        }
        self.resume_at(self.token.start + 1);
        Ok(())
    }

    /// The value of the next token, if it is an integer that fits.
    #[inline]
    pub(crate) fn unsigned_value(&self) -> Option<u64> {
        match self.spelling() {
            _ if !self.is(TokenKind::Integer) => None,
            [b'0', b'x', ..] => u64::from_str_radix(&self.text()[2..], 16).ok(),
            digits => digits.iter().try_fold(0u64, |value, digit| {
                value.checked_mul(10)?.checked_add(u64::from(digit - b'0'))
            }),
        }
    }

    /// The value of the next token, if it is an integer that fits.
    pub(super) fn signed_value(&self) -> Option<i64> {
        self.unsigned_value()?.try_into().ok()
    }

    /// What the next token names, which is an identifier, a string or a symbol.
    pub(crate) fn string_value(&self) -> Cow<'a, [u8]> {
        match self.spelling() {
            [b'"', text @ .., _] | [b'@', b'"', text @ .., _] => unescape(text),
            [b'@', name @ ..] | name => Cow::Borrowed(name),
        }
    }

    /// Consumes an identifier, a string or a symbol, and returns it as a string attribute.
    pub(crate) fn take_name(&mut self) -> Attr {
        let context = self.context;
        let name = match self.string_value() {
            Cow::Borrowed(text) => *self
                .known_names
                .entry(text)
                .or_insert_with(|| Attr::string(context, text)),
            Cow::Owned(text) => Attr::string(context, text),
        };
        self.bump();
        name
    }
}

/// The bytes that the text between a string token's quotes stands for.
fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Vec::new();
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        bytes.extend_from_slice(&text[..backslash]);
        let (byte, length) = match text[backslash + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            quoted @ (b'"' | b'\\') => (quoted, 2),
            high => (hex_digit(high) << 4 | hex_digit(text[backslash + 2]), 3),
        };
        bytes.push(byte);
        text = &text[backslash + length..];
    }
    if bytes.is_empty() {
        return Cow::Borrowed(text);
    }
    bytes.extend_from_slice(text);
    Cow::Owned(bytes)
}

/// The value of a byte that is known to be a hexadecimal digit.
#[inline(always)]
pub(super) fn hex_digit(digit: u8) -> u8 {
    (digit & 0xF) + 9 * (digit >> 6)
}

/// The bytes that a string token of the form `"0x..."` spells.
pub(super) fn hex_bytes(token: &[u8]) -> Option<Vec<u8>> {
    let (pairs, odd) = token
        .strip_prefix(b"\"0x")?
        .strip_suffix(b"\"")?
        .as_chunks();
    // A fold has no early exit, so the compiler can check many digits at a time.
    let all_digits = pairs
        .as_flattened()
        .iter()
        .fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    (all_digits && odd.is_empty()).then(|| {
        pairs
            .iter()
            .map(|&[high, low]| hex_digit(high) << 4 | hex_digit(low))
            .collect()
    })
}
