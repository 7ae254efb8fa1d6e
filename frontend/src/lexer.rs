//! Splits Toy source into tokens. Comments may hold any bytes; everything else is ASCII.
//!
//! The grammar's own punctuation wins over a declared operator, so that declaring one changes no
//! program. Only after an operand does the parser ask for an operator, with [`Lexer::operator`].

use std::fmt;

use toy_ir::{Attr, Diagnostic, Source};

use crate::ast::Position;
use crate::spellings::{Spelling, Spellings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Keyword(&'a str),
    /// The value and the text.
    Number(f64, &'a str),
    Operator(Spelling),
    Punctuation(u8),
    /// Text that is no token; [`Lexer::fault`] says why.
    Invalid,
    End,
}

pub(crate) const KEYWORDS: [&str; 4] = ["def", "return", "struct", "var"];
const PUNCTUATION: &[u8] = b"(){}[]<>,;=.-";

#[derive(Clone)]
pub(crate) struct Lexer<'a, 's> {
    text: &'a [u8],
    pub(crate) file: Attr,
    pub(crate) spellings: &'s Spellings,
    offset: usize,
    /// Where the last token started.
    pub(crate) start: usize,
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
            start: 0,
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

    /// The error for the last token, which is invalid and starts at `position`.
    pub(crate) fn fault(&self, position: Position) -> Diagnostic {
        let text = String::from_utf8_lossy(&self.text[self.start..self.offset]);
        let message = if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            stray(self.text_at(self.start), self.start == 0)
        } else if text.parse::<f64>().is_ok() {
            format!("the number '{text:.40}' is too large for a 64-bit float")
        } else {
            format!("malformed number '{text:.40}'")
        };
        self.error(position, message)
    }

    /// The text from `offset` on.
    pub(crate) fn text_at(&self, offset: usize) -> &'a [u8] {
        &self.text[offset..]
    }

    /// Goes back to a token that has been read.
    pub(crate) fn rewind(&mut self, offset: usize, position: Position) {
        (self.offset, self.line) = (offset, position.line);
        self.line_start = offset + 1 - position.column as usize;
    }

    pub(crate) fn next_token(&mut self) -> (Token<'a>, Position) {
        self.skip_space();
        let position = self.position();
        self.start = self.offset;
        let token = match self.text[self.offset..] {
            [] => Token::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                let word = self.take(|_, byte| byte.is_ascii_alphanumeric() || byte == b'_');
                if KEYWORDS.contains(&word) {
                    Token::Keyword(word)
                } else {
                    Token::Name(word)
                }
            }
            [byte, ..] if PUNCTUATION.contains(&byte) => {
                self.offset += 1;
                Token::Punctuation(byte)
            }
            ref rest => match self
                .spellings
                .infixes_at(rest)
                .next()
                .or(self.spellings.prefix_at(rest))
            {
                Some(operator) => {
                    self.offset += operator.symbol.len();
                    Token::Operator(operator)
                }
                None => {
                    self.offset += 1;
                    Token::Invalid
                }
            },
        };
        (token, position)
    }

    /// Reads the last token, which follows an operand, again as an operator, if one starts there.
    ///
    /// That is the shortest which an operand follows, so `a*-1` stays a product even if `*-` is
    /// declared. It is none if the text can be a field, or a call of the name before it.
    pub(crate) fn operator(&mut self, follows_name: bool) -> Option<Spelling> {
        let rest = &self.text[self.start..];
        let mut operators = self.spellings.infixes_at(rest).peekable();
        let longest = *operators.peek()?;
        let after = |length: usize| Self {
            offset: self.start + length,
            ..self.clone()
        };
        let is_grammar = match rest {
            [b'.', b'0'..=b'9', ..] => true,
            [b'.', ..] => matches!(after(1).token(), Token::Name(_)),
            [b'(', ..] if follows_name => after(1).starts_operand() || after(1).token().is(b')'),
            _ => false,
        };
        if is_grammar {
            return None;
        }
        let shorter = operators.skip(1);
        let shortest = shorter
            .filter(|operator| after(operator.symbol.len()).starts_operand())
            .last();
        let operator = shortest.unwrap_or(longest);
        self.offset = self.start + operator.symbol.len();
        Some(operator)
    }

    /// Reads the last token, where an operand should start, again as a prefix operator. A negative
    /// number stays a literal.
    pub(crate) fn prefix(&mut self) -> Option<Spelling> {
        let operator = self.spellings.prefix_at(&self.text[self.start..])?;
        let here = Self {
            offset: self.start,
            ..self.clone()
        };
        if here.starts_operand() {
            return None;
        }
        self.offset = self.start + operator.symbol.len();
        Some(operator)
    }

    fn starts_operand(mut self) -> bool {
        match self.token() {
            Token::Name(_) | Token::Number(..) => true,
            Token::Punctuation(b'-') => matches!(self.token(), Token::Number(..)),
            Token::Punctuation(byte) => b"([{".contains(&byte),
            _ => false,
        }
    }

    fn token(&mut self) -> Token<'a> {
        self.next_token().0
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
    fn number(&mut self) -> Token<'a> {
        let text = self.take(|previous, byte| {
            byte.is_ascii_alphanumeric()
                || b"._".contains(&byte)
                || b"+-".contains(&byte) && b"eE".contains(&previous)
        });
        match text.parse::<f64>() {
            Ok(value) if value.is_finite() => Token::Number(value, text),
            _ => Token::Invalid,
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
    pub(crate) fn is(self, punctuation: u8) -> bool {
        self == Self::Punctuation(punctuation)
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Number(_, text) => write!(f, "'{text:.40}'"),
            Self::Keyword(text) => write!(f, "the keyword '{text}'"),
            Self::Operator(operator) => write!(f, "'{}'", operator.symbol),
            Self::Punctuation(byte) => write!(f, "'{}'", char::from(*byte)),
            Self::Invalid => f.write_str("text that is no token"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}
