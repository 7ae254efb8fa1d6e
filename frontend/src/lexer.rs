//! Splits Toy source into tokens. Comments may hold any bytes; everything else is ASCII.

use std::fmt;

use toy_ir::{Attr, Diagnostic, Result, Source};

use crate::ast::Position;
use crate::spellings::{Infix, Spellings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Keyword(&'a str),
    /// The value and the text.
    Number(f64, &'a str),
    Operator(Infix),
    Punctuation(u8),
    End,
}

pub(crate) const KEYWORDS: [&str; 4] = ["def", "return", "struct", "var"];

#[derive(Clone)]
pub(crate) struct Lexer<'a, 's> {
    text: &'a [u8],
    file: Attr,
    spellings: &'s Spellings,
    offset: usize,
    line: u32,
    line_start: usize,
}

impl<'a, 's> Lexer<'a, 's> {
    pub(crate) fn new(source: &'a Source, file: Attr, spellings: &'s Spellings) -> Self {
        Self {
            text: source.bytes(),
            file,
            spellings,
            offset: 0,
            line: source.first_line(),
            line_start: 0,
        }
    }

    /// Where the last token ended.
    pub(crate) fn position(&self) -> Position {
        Position {
            line: self.line,
            column: (self.offset - self.line_start + 1) as u32,
        }
    }

    pub(crate) fn error(&self, position: Position, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(position.in_file(self.file), message)
    }

    pub(crate) fn next_token(&mut self) -> Result<(Token<'a>, Position)> {
        self.skip_space();
        let position = self.position();
        let token = match self.text[self.offset..] {
            [] => Token::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(position)?,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                let word = self.take(|_, byte| byte.is_ascii_alphanumeric() || byte == b'_');
                if KEYWORDS.contains(&word) {
                    Token::Keyword(word)
                } else {
                    Token::Name(word)
                }
            }
            ref rest @ [byte, ..] => match self.spellings.operator_at(rest) {
                Some(operator) => {
                    self.offset += operator.symbol.len();
                    Token::Operator(operator)
                }
                None if b"(){}[]<>,;=.-".contains(&byte) => {
                    self.offset += 1;
                    Token::Punctuation(byte)
                }
                None => return Err(self.error(position, stray(rest, self.offset == 0))),
            },
        };
        Ok((token, position))
    }

    fn skip_space(&mut self) {
        let mut in_comment = false;
        while let Some(&byte) = self.text.get(self.offset) {
            let ends_line =
                byte == b'\n' || byte == b'\r' && self.text.get(self.offset + 1) != Some(&b'\n');
            in_comment = (in_comment || byte == b'#') && !ends_line;
            if !in_comment && !byte.is_ascii_whitespace() {
                return;
            }
            self.offset += 1;
            if byte == b'\n' {
                (self.line, self.line_start) = (self.line.saturating_add(1), self.offset);
            }
        }
    }

    /// Takes the ASCII bytes that `accept` accepts, given the byte before.
    fn take(&mut self, accept: impl Fn(u8, u8) -> bool) -> &'a str {
        let start = self.offset;
        self.offset += 1;
        while self
            .text
            .get(self.offset)
            .is_some_and(|&byte| accept(self.text[self.offset - 1], byte))
        {
            self.offset += 1;
        }
        std::str::from_utf8(&self.text[start..self.offset]).unwrap_or_default()
    }

    /// Takes all that could be meant as part of the number, so that `1.2.3` is one mistake.
    fn number(&mut self, position: Position) -> Result<Token<'a>> {
        let text = self.take(|previous, byte| {
            byte.is_ascii_alphanumeric()
                || b"._".contains(&byte)
                || b"+-".contains(&byte) && b"eE".contains(&previous)
        });
        match text.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(Token::Number(value, text)),
            Ok(_) => Err(self.error(
                position,
                format_args!("the number '{text:.40}' is too large for a 64-bit float"),
            )),
            Err(_) => Err(self.error(position, format_args!("malformed number '{text:.40}'"))),
        }
    }
}

fn stray(rest: &[u8], at_start: bool) -> String {
    let character = rest[..rest.len().min(4)]
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    match (character, rest) {
        (_, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) if at_start => {
            "the file is in UTF-16; save it as UTF-8".to_owned()
        }
        (Some('\u{a0}'), _) | (None, [0xA0, ..]) => {
            "unexpected no-break space (U+00A0); use an ordinary space".to_owned()
        }
        (Some(character), _) if character.is_ascii_graphic() => {
            format!("unexpected character '{character}'")
        }
        (Some(character), _) => format!(
            "unexpected character '{}' (U+{:04X})",
            character.escape_debug(),
            u32::from(character)
        ),
        (None, _) => format!("unexpected byte 0x{:02X}, which is not UTF-8", rest[0]),
    }
}

impl Token<'_> {
    /// Whether it is this one character, be that punctuation or also an operator.
    pub(crate) fn is(self, character: u8) -> bool {
        match self {
            Self::Punctuation(byte) => byte == character,
            Self::Operator(operator) => operator.symbol.as_bytes() == [character],
            _ => false,
        }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Number(_, text) => write!(f, "'{text:.40}'"),
            Self::Keyword(text) => write!(f, "the keyword '{text}'"),
            Self::Operator(operator) => write!(f, "'{}'", operator.symbol),
            Self::Punctuation(byte) => write!(f, "'{}'", char::from(*byte)),
            Self::End => f.write_str("the end of the file"),
        }
    }
}
