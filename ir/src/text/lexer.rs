//! Splits MLIR text into tokens, which are ranges of the source's bytes.
//!
//! Keywords are plain identifiers. Lines are counted while white space is skipped, so that every
//! token knows its position. The lexer never moves past an invalid token.

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    End,
    /// Text that is no token; [`Lexer::fault`] says why.
    Invalid,
    /// `name`, including keywords and `i32`.
    Identifier,
    /// `@name` or `@"name"`.
    Symbol,
    /// `#name`.
    Hash,
    /// `%name`.
    Percent,
    /// `^name`.
    Caret,
    /// `!name`.
    Exclamation,
    Integer,
    Float,
    String,
    Arrow,
    Colon,
    Comma,
    Ellipsis,
    Equal,
    Greater,
    Less,
    LeftBrace,
    RightBrace,
    LeftParen,
    RightParen,
    LeftSquare,
    RightSquare,
    Minus,
    Plus,
    Question,
    Slash,
    Star,
    Bar,
    /// `{-#`.
    MetadataBegin,
    /// `#-}`.
    MetadataEnd,
}

impl TokenKind {
    /// The punctuation that is spelled so. For a literal, the compiler folds the call away.
    #[inline(always)]
    pub(crate) const fn punctuation(spelling: &str) -> Option<Self> {
        Some(match spelling.as_bytes() {
            b"->" => Self::Arrow,
            b":" => Self::Colon,
            b"," => Self::Comma,
            b"..." => Self::Ellipsis,
            b"=" => Self::Equal,
            b">" => Self::Greater,
            b"<" => Self::Less,
            b"{" => Self::LeftBrace,
            b"}" => Self::RightBrace,
            b"(" => Self::LeftParen,
            b")" => Self::RightParen,
            b"[" => Self::LeftSquare,
            b"]" => Self::RightSquare,
            b"-" => Self::Minus,
            b"+" => Self::Plus,
            b"?" => Self::Question,
            b"/" => Self::Slash,
            b"*" => Self::Star,
            b"|" => Self::Bar,
            b"{-#" => Self::MetadataBegin,
            b"#-}" => Self::MetadataEnd,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

/// The start of a line.
#[derive(Clone, Copy)]
pub(crate) struct LineStart {
    pub(crate) offset: usize,
    pub(crate) number: u32,
}

/// Why a token is invalid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) message: &'static str,
}

const STARTS_NAME: u8 = 1;
const IN_NAME: u8 = 2;
/// May follow `%`, `^`, `#` or `!`.
const IN_SUFFIX: u8 = 4;
const DIGIT: u8 = 8;
const HEX_DIGIT: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'f' | b'A'..=b'F' => STARTS_NAME | IN_NAME | IN_SUFFIX | HEX_DIGIT,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' => STARTS_NAME | IN_NAME | IN_SUFFIX,
            b'0'..=b'9' => IN_NAME | IN_SUFFIX | DIGIT | HEX_DIGIT,
            b'$' | b'.' => IN_NAME | IN_SUFFIX,
            b'-' => IN_SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
fn is(byte: u8, class: u8) -> bool {
    CLASSES[byte as usize] & class != 0
}

/// Whether `text` can be written without quotes.
pub(crate) fn is_identifier(text: &[u8]) -> bool {
    matches!(text, [first, rest @ ..]
        if is(*first, STARTS_NAME) && rest.iter().all(|&byte| is(byte, IN_NAME)))
}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    pub(crate) bytes: &'a [u8],
    /// Where the next token is looked for. It may be moved within the current line.
    pub(crate) offset: usize,
    line: u32,
    line_start: usize,
    pub(crate) fault: Option<Fault>,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(bytes: &'a [u8], start: LineStart) -> Self {
        Self {
            bytes,
            offset: start.offset,
            line: start.number,
            line_start: start.offset,
            fault: None,
        }
    }

    /// The line of the last token.
    pub(crate) fn line_start(&self) -> LineStart {
        LineStart {
            offset: self.line_start,
            number: self.line,
        }
    }

    /// The commonest tokens come after one space at most, and are told here without a call.
    #[inline(always)]
    pub(crate) fn next_token(&mut self) -> Token {
        let start = self.offset + usize::from(self.at(self.offset) == b' ');
        let (kind, end) = match self.at(start) {
            b':' => (TokenKind::Colon, start + 1),
            b',' => (TokenKind::Comma, start + 1),
            b'=' => (TokenKind::Equal, start + 1),
            b'%' if is(self.at(start + 1), DIGIT) => {
                (TokenKind::Percent, self.skip(start + 2, DIGIT))
            }
            b'%' if is(self.at(start + 1), STARTS_NAME) => {
                (TokenKind::Percent, self.skip(start + 2, IN_SUFFIX))
            }
            b'0'..=b'9' => self.number(start),
            byte if is(byte, STARTS_NAME) => (TokenKind::Identifier, self.skip(start + 1, IN_NAME)),
            _ => return self.any_token(),
        };
        self.token(kind, start, end)
    }

    #[inline(never)]
    fn any_token(&mut self) -> Token {
        let start = self.skip_space();
        let (kind, end) = self.scan(start);
        self.token(kind, start, end)
    }

    #[inline(always)]
    fn token(&mut self, kind: TokenKind, start: usize, end: usize) -> Token {
        self.offset = end;
        Token {
            kind,
            start,
            end,
            line: self.line,
            column: (start - self.line_start + 1) as u32,
        }
    }

    /// Moves forward to `offset`, which may be on a later line.
    pub(crate) fn skip_to(&mut self, offset: usize) {
        for newline in memchr::memchr_iter(b'\n', &self.bytes[self.offset..offset]) {
            self.line += 1;
            self.line_start = self.offset + newline + 1;
        }
        self.offset = offset;
    }

    /// The line and column of any offset, in time that grows with its distance from here.
    pub(crate) fn position(&self, offset: usize) -> (u32, u32) {
        let lines = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u32;
        let line = if offset < self.line_start {
            self.line - lines(&self.bytes[offset..self.line_start])
        } else {
            self.line + lines(&self.bytes[self.line_start..offset])
        };
        let start = memchr::memrchr(b'\n', &self.bytes[..offset]).map_or(0, |end| end + 1);
        (line, (offset - start + 1) as u32)
    }

    /// The byte at `offset`, or 0 past the end.
    #[inline(always)]
    pub(crate) fn at(&self, offset: usize) -> u8 {
        if offset < self.bytes.len() {
            self.bytes[offset]
        } else {
            0
        }
    }

    #[inline(always)]
    fn skip(&self, mut offset: usize, class: u8) -> usize {
        while offset < self.bytes.len() && is(self.bytes[offset], class) {
            offset += 1;
        }
        offset
    }

    #[inline(always)]
    fn skip_space(&mut self) -> usize {
        let bytes = self.bytes;
        let mut offset = self.offset;
        while offset < bytes.len() {
            let byte = bytes[offset];
            if byte == b' ' {
                offset += 1;
            } else if byte > b'/' {
                break;
            } else if byte == b'\n' {
                offset += 1;
                self.line += 1;
                self.line_start = offset;
                while bytes[offset..].starts_with(b"    ") {
                    offset += 4;
                }
            } else if matches!(byte, b'\t' | b'\r' | 0) {
                offset += 1;
            } else if byte == b'/' && self.at(offset + 1) == b'/' {
                let comment = &bytes[offset..];
                offset += memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len());
            } else {
                break;
            }
        }
        offset
    }

    /// The kind and the end of the token at `start`.
    #[inline(always)]
    fn scan(&mut self, start: usize) -> (TokenKind, usize) {
        let next = start + 1;
        let Some(&byte) = self.bytes.get(start) else {
            return (TokenKind::End, start);
        };
        let kind = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                return (TokenKind::Identifier, self.skip(next, IN_NAME));
            }
            b'0'..=b'9' => return self.number(start),
            b'%' => return self.prefixed(start, TokenKind::Percent, "invalid SSA name"),
            b'^' => return self.prefixed(start, TokenKind::Caret, "invalid block name"),
            b'!' => return self.prefixed(start, TokenKind::Exclamation, "invalid type identifier"),
            b'#' if self.bytes[next..].starts_with(b"-}") => {
                return (TokenKind::MetadataEnd, start + 3);
            }
            b'#' => return self.prefixed(start, TokenKind::Hash, "invalid attribute name"),
            b'"' => return self.string(start, next, TokenKind::String),
            b'@' => return self.symbol(start),
            b'{' if self.bytes[next..].starts_with(b"-#") => {
                return (TokenKind::MetadataBegin, start + 3);
            }
            b'-' if self.at(next) == b'>' => return (TokenKind::Arrow, start + 2),
            b'.' if self.bytes[next..].starts_with(b"..") => {
                return (TokenKind::Ellipsis, start + 3);
            }
            b'.' => {
                return self.invalid(
                    start,
                    next,
                    "expected three consecutive dots for an ellipsis",
                );
            }
            b'/' if self.at(next) != b'*' => TokenKind::Slash,
            b':' => TokenKind::Colon,
            b',' => TokenKind::Comma,
            b'=' => TokenKind::Equal,
            b'>' => TokenKind::Greater,
            b'<' => TokenKind::Less,
            b'{' => TokenKind::LeftBrace,
            b'}' => TokenKind::RightBrace,
            b'(' => TokenKind::LeftParen,
            b')' => TokenKind::RightParen,
            b'[' => TokenKind::LeftSquare,
            b']' => TokenKind::RightSquare,
            b'-' => TokenKind::Minus,
            b'+' => TokenKind::Plus,
            b'?' => TokenKind::Question,
            b'*' => TokenKind::Star,
            b'|' => TokenKind::Bar,
            _ => return self.invalid(start, start, "unexpected character"),
        };
        (kind, next)
    }

    #[inline(always)]
    fn prefixed(
        &mut self,
        start: usize,
        kind: TokenKind,
        fault: &'static str,
    ) -> (TokenKind, usize) {
        match self.end_of_name(start) {
            Some(end) => (kind, end),
            None => self.invalid(start, start, fault),
        }
    }

    /// The end of the name after the `%`, `^`, `#` or `!` at `start`, if there is one.
    #[inline(always)]
    pub(crate) fn end_of_name(&self, start: usize) -> Option<usize> {
        match self.at(start + 1) {
            first if is(first, DIGIT) => Some(self.skip(start + 2, DIGIT)),
            first if is(first, IN_SUFFIX) => Some(self.skip(start + 2, IN_SUFFIX)),
            _ => None,
        }
    }

    fn symbol(&mut self, start: usize) -> (TokenKind, usize) {
        match self.at(start + 1) {
            b'"' => self.string(start, start + 2, TokenKind::Symbol),
            first if is(first, STARTS_NAME) => (TokenKind::Symbol, self.skip(start + 2, IN_NAME)),
            _ => self.invalid(
                start,
                start + 1,
                "@ identifier expected to start with letter or '_'",
            ),
        }
    }

    #[inline(always)]
    fn number(&self, start: usize) -> (TokenKind, usize) {
        let mut end = self.skip(start + 1, DIGIT);
        match self.at(end) {
            b'x' if self.bytes[start..end] == *b"0" && is(self.at(end + 1), HEX_DIGIT) => {
                (TokenKind::Integer, self.skip(end + 2, HEX_DIGIT))
            }
            b'.' => {
                end = self.skip(end + 1, DIGIT);
                if matches!(self.at(end), b'e' | b'E') {
                    let digits = end + 1 + usize::from(matches!(self.at(end + 1), b'+' | b'-'));
                    if is(self.at(digits), DIGIT) {
                        end = self.skip(digits, DIGIT);
                    }
                }
                (TokenKind::Float, end)
            }
            _ => (TokenKind::Integer, end),
        }
    }

    fn string(&mut self, start: usize, mut offset: usize, kind: TokenKind) -> (TokenKind, usize) {
        loop {
            let rest = &self.bytes[offset..];
            offset += memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            offset += match self.bytes[offset..] {
                [b'"', ..] => return (kind, offset + 1),
                [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
                [b'\\', high, low, ..] if is(high, HEX_DIGIT) && is(low, HEX_DIGIT) => 3,
                [b'\\', ..] => {
                    return self.invalid(start, offset, "unknown escape in string literal");
                }
                _ => return self.invalid(start, offset, "expected '\"' in string literal"),
            };
        }
    }

    #[cold]
    fn invalid(
        &mut self,
        start: usize,
        offset: usize,
        message: &'static str,
    ) -> (TokenKind, usize) {
        self.fault = Some(Fault { offset, message });
        (TokenKind::Invalid, start)
    }
}

/// What probably put the unexpected character at the start of `text` into the file.
pub(crate) fn explain_character(text: &[u8]) -> Option<String> {
    if text.starts_with(b"/*") {
        return Some("MLIR has no '/* */' comments; start each line of a comment with '//'".into());
    }
    let chunk = text[..text.len().min(4)].utf8_chunks().next()?;
    let (name, remedy) = match chunk.valid().chars().next() {
        None if text[0] != 0xA0 => return Some("this byte is not UTF-8".into()),
        None | Some('\u{A0}' | '\u{202F}') => ("a no-break space", "replace it with a plain space"),
        Some('\u{1B}') => ("a terminal's colour code", "save the text without colours"),
        Some('\u{FEFF}') => ("a byte order mark", "delete it"),
        Some('\u{200B}'..='\u{200D}') => ("an invisible character", "delete it"),
        Some('\u{2018}'..='\u{201F}') => ("a typographic quote", "replace it with '\"'"),
        Some('\u{2010}'..='\u{2015}' | '\u{2212}') => ("a typographic dash", "replace it with '-'"),
        Some(_) => return None,
    };
    Some(format!("this is {name}; {remedy}"))
}
