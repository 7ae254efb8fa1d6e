//! The parser's state, and the reading of punctuation and keywords.
//!
//! The parser looks one token ahead. Its messages and their positions are MLIR's, because users'
//! tests match them.

mod affine;
mod aliases;
mod attrs;
mod dialect;
mod elements;
mod kept;
mod lists;
mod literals;
mod locations;
mod numbers;
mod resources;
mod types;

use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::lexer::{Lexer, LineStart, Token, TokenKind, explain_character};
use crate::{Attr, Context, Diagnostic, Location, Result, Source, Type};
pub(crate) use affine::AffineRole;
pub use lists::Delimiter;
pub(crate) use locations::{DeferredLocation, TrailingLocation};
pub(crate) use resources::{ExternalResources, ResourceValue};

/// How deeply regions, types, attributes, locations and affine expressions may nest, in all.
pub const MAX_NESTING: usize = 1024;

/// Reads types, attributes and their parts from MLIR text.
///
/// A method named `eat...` or `optional_...` consumes nothing if what it reads is not there. After
/// an error the parser's position is unspecified.
pub struct Parser<'a> {
    pub(crate) context: &'a Context,
    pub(crate) lexer: Lexer<'a>,
    /// The next token to be consumed.
    pub(crate) token: Token,
    /// Where the last consumed token ends.
    pub(crate) previous_end: usize,
    file: Attr,
    pub(crate) depth: usize,
    /// How many uses of values have been read.
    pub(crate) value_uses: usize,
    identities: resources::Identities,
    aliases: aliases::Aliases<'a>,
    /// Types by their spelling, which is much quicker to look up than to parse.
    known_types: FxHashMap<&'a [u8], Type>,
    /// String attributes by their text, so that a repeated name takes no lock.
    known_names: FxHashMap<&'a [u8], Attr>,
    /// What has been read, if an editor wants to know.
    pub(crate) mentions: Option<Vec<super::Mention>>,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`.
    pub fn new(context: &'a Context, source: &'a Source) -> Self {
        let line = LineStart {
            offset: 0,
            number: source.first_line(),
        };
        let file = Attr::string(context, source.name());
        Self::of(context, Lexer::new(source.bytes(), line), file)
    }

    fn of(context: &'a Context, mut lexer: Lexer<'a>, file: Attr) -> Self {
        Self {
            context,
            token: lexer.next_token(),
            lexer,
            previous_end: 0,
            file,
            depth: 0,
            value_uses: 0,
            identities: Default::default(),
            aliases: Default::default(),
            known_types: Default::default(),
            known_names: Default::default(),
            mentions: None,
        }
    }

    /// A parser for the text from `line` up to the offset `end`, at this depth, with these aliases.
    pub(crate) fn fork(&self, line: LineStart, end: usize) -> Self {
        let bytes = self.lexer.bytes.get(..end).unwrap_or(self.lexer.bytes);
        Self {
            depth: self.depth,
            aliases: self.aliases.fork(),
            ..Self::of(self.context, Lexer::new(bytes, line), self.file)
        }
    }

    /// Consumes the text up to `end`, which a fork has read with this many expanded aliases.
    pub(crate) fn skip_piece(&mut self, end: usize, expanded: usize) {
        self.count_expanded(expanded);
        self.lexer.skip_to(end);
        self.bump();
    }

    /// The context that holds what is parsed.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The position of the next token.
    #[inline]
    pub fn location(&self) -> Location {
        Location::file(self.file, self.token.line, self.token.column)
    }

    /// The position of an offset that is in the line of the next token, and not before that.
    #[inline]
    pub(crate) fn location_in_line(&self, offset: usize) -> Location {
        let column = self.token.column + (offset - self.token.start) as u32;
        Location::file(self.file, self.token.line, column)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.location_at(self.error_offset()), message)
    }

    /// An error at `location`; or, if the next token is malformed, the error that says so.
    #[cold]
    pub fn error_at(&self, location: Location, message: impl Display) -> Diagnostic {
        let Some(fault) = self.lexer.fault.filter(|_| self.is(TokenKind::Invalid)) else {
            return Diagnostic::error(location, message);
        };
        let location = self.location_at(fault.offset);
        let error = Diagnostic::error(location, fault.message);
        match explain_character(&self.lexer.bytes[fault.offset..]) {
            Some(cause) => error.with_hint(location, cause),
            None => error,
        }
    }

    /// An error about something missing, placed just after the last token that was consumed.
    #[cold]
    pub fn error_expected(&self, message: impl Display) -> Diagnostic {
        let offset = match self.previous_end {
            0 => self.error_offset(),
            end => end.min(self.error_offset()),
        };
        self.error_at(self.location_at(offset), message)
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline(always)]
    pub fn at(&self, spelling: &str) -> bool {
        match TokenKind::punctuation(spelling) {
            Some(kind) => self.is(kind),
            None => self.is(TokenKind::Identifier) && self.spelling() == spelling.as_bytes(),
        }
    }

    /// Whether all of the text has been consumed.
    pub fn at_end(&self) -> bool {
        self.is(TokenKind::End)
    }

    /// Consumes this punctuation or keyword if it is next.
    #[inline(always)]
    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.at(spelling);
        if found {
            self.bump();
        }
        found
    }

    /// Consumes this punctuation or keyword.
    #[inline(always)]
    pub fn expect(&mut self, spelling: &str) -> Result {
        if self.eat(spelling) {
            Ok(())
        } else {
            Err(self.missing(spelling, ""))
        }
    }

    /// The next token if it is an identifier, which is not consumed.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        self.is(TokenKind::Identifier).then(|| self.text())
    }

    /// An identifier, if one is next.
    pub fn optional_keyword(&mut self) -> Option<&'a str> {
        let keyword = self.peek_keyword()?;
        self.bump();
        Some(keyword)
    }

    /// An identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.optional_keyword()
            .ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Consumes this punctuation or keyword, or fails with `message`.
    #[inline(always)]
    pub(crate) fn expect_or(&mut self, spelling: &str, message: &str) -> Result {
        if self.eat(spelling) {
            Ok(())
        } else {
            Err(self.error_expected(message))
        }
    }

    #[inline(always)]
    pub(crate) fn is(&self, kind: TokenKind) -> bool {
        self.token.kind as u8 == kind as u8
    }

    #[inline(always)]
    pub(crate) fn eat_token(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Consumes the next token.
    #[inline(never)]
    pub(crate) fn bump(&mut self) {
        self.previous_end = self.lexer.offset;
        self.token = self.lexer.next_token();
    }

    /// Consumes the text up to `offset`, which is in the next token or later on its line.
    #[inline]
    pub(crate) fn resume_at(&mut self, offset: usize) {
        self.lexer.offset = offset;
        self.bump();
    }

    /// The bytes of the next token.
    #[inline(always)]
    pub(crate) fn spelling(&self) -> &'a [u8] {
        &self.lexer.bytes[self.token.start..self.token.end]
    }

    /// The text of the next token. Only a quoted one can fail to be UTF-8, and is then empty.
    #[inline]
    pub(crate) fn text(&self) -> &'a str {
        std::str::from_utf8(self.spelling()).unwrap_or_default()
    }

    /// The position of an offset in the source. This is slow: it is for errors.
    pub(crate) fn location_at(&self, offset: usize) -> Location {
        let (line, column) = self.lexer.position(offset);
        Location::file(self.file, line, column)
    }

    /// Goes one level deeper, until [`Self::leave`].
    #[inline]
    pub(crate) fn enter(&mut self) -> Result {
        self.depth += 1;
        self.reach(self.depth)
    }

    #[inline]
    pub(crate) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Runs `parse` one level deeper.
    #[inline(always)]
    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = parse(self);
        self.leave();
        result
    }

    /// Checks that something may lie `depth` levels down.
    #[inline]
    fn reach(&self, depth: usize) -> Result {
        if depth > MAX_NESTING {
            return Err(self.error(format_args!(
                "nesting is deeper than the limit of {MAX_NESTING} levels"
            )));
        }

        Ok(())
    }

    fn error_offset(&self) -> usize {
        self.token.start.saturating_sub(usize::from(self.at_end()))
    }

    #[cold]
    fn missing(&self, spelling: &str, place: &str) -> Diagnostic {
        let message = format!("expected '{spelling}'{place}");
        match TokenKind::punctuation(spelling) {
            Some(_) => self.error_expected(message),
            None => self.error(message),
        }
    }
}

/// Reads all of `text` with `parse`.
pub(crate) fn parse_all<T>(
    context: &Context,
    text: &str,
    parse: impl FnOnce(&mut Parser) -> Result<T>,
) -> Result<T> {
    let source = Source::new("<string>", text);
    let mut parser = Parser::new(context, &source);
    let parsed = parse(&mut parser)?;
    if !parser.at_end() {
        let rest = String::from_utf8_lossy(&source.bytes()[parser.token.start..]);
        return Err(parser.error(format_args!("found trailing characters: '{rest}'")));
    }
    Ok(parsed)
}

impl Type {
    /// The type that `text` spells.
    pub fn parse(context: &Context, text: &str) -> Result<Self> {
        parse_all(context, text, |parser| parser.ty())
    }
}

impl Attr {
    /// The attribute that `text` spells.
    pub fn parse(context: &Context, text: &str) -> Result<Self> {
        parse_all(context, text, |parser| parser.attribute())
    }
}
