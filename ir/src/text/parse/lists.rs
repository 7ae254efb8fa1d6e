//! Lists whose elements are separated by commas.

use super::Parser;
use crate::Result;
use crate::text::lexer::TokenKind;

/// The brackets around a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// No brackets, and at least one element.
    None,
    /// `( )`.
    Paren,
    /// `[ ]`.
    Square,
    /// `< >`.
    Angle,
    /// `{ }`.
    Brace,
    /// `( )`, or no list at all.
    OptionalParen,
    /// `[ ]`, or no list at all.
    OptionalSquare,
    /// `< >`, or no list at all.
    OptionalAngle,
    /// `{ }`, or no list at all.
    OptionalBrace,
}

impl Delimiter {
    /// The opening bracket, the closing one, and whether the list may be left out.
    #[inline(always)]
    fn brackets(self) -> Option<(&'static str, &'static str, bool)> {
        Some(match self {
            Self::None => return None,
            Self::Paren => ("(", ")", false),
            Self::Square => ("[", "]", false),
            Self::Angle => ("<", ">", false),
            Self::Brace => ("{", "}", false),
            Self::OptionalParen => ("(", ")", true),
            Self::OptionalSquare => ("[", "]", true),
            Self::OptionalAngle => ("<", ">", true),
            Self::OptionalBrace => ("{", "}", true),
        })
    }
}

impl Parser<'_> {
    /// A list whose elements are separated by commas, each read by `element`.
    #[inline(always)]
    pub fn comma_list(
        &mut self,
        delimiter: Delimiter,
        element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        self.comma_list_in(delimiter, "", element)
    }

    /// [`Self::comma_list`], with a `place` such as " in operand list" at the end of its messages.
    #[inline(always)]
    pub(crate) fn comma_list_in(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        Self::comma_list_through(self, |parser| parser, delimiter, place, element)
    }

    /// [`Self::comma_list_in`], for elements that are read by an `outer` parser that holds this one.
    #[inline(always)]
    pub(crate) fn comma_list_through<P>(
        outer: &mut P,
        inner: impl Fn(&mut P) -> &mut Self,
        delimiter: Delimiter,
        place: &str,
        mut element: impl FnMut(&mut P) -> Result,
    ) -> Result {
        if !inner(outer).open_list(delimiter, place)? {
            return Ok(());
        }
        loop {
            element(outer)?;
            if !inner(outer).eat_token(TokenKind::Comma) {
                return inner(outer).close_list(delimiter, place);
            }
        }
    }

    /// Consumes the start of a list, and says whether an element follows. If not, the list is over.
    #[inline(always)]
    pub(crate) fn open_list(&mut self, delimiter: Delimiter, place: &str) -> Result<bool> {
        match delimiter.brackets() {
            None => Ok(true),
            Some((open, close, _)) if self.eat(open) => Ok(!self.eat(close)),
            Some((_, _, true)) => Ok(false),
            Some((open, ..)) => Err(self.missing(open, place)),
        }
    }

    /// Consumes the end of a list that has elements.
    #[inline(always)]
    pub(crate) fn close_list(&mut self, delimiter: Delimiter, place: &str) -> Result {
        match delimiter.brackets() {
            Some((_, close, _)) if !self.eat(close) => Err(self.missing(close, place)),
            _ => Ok(()),
        }
    }

    /// Elements separated by commas, perhaps none, and then the punctuation `close`.
    pub(crate) fn comma_list_until(
        &mut self,
        close: &str,
        element: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        if self.eat(close) {
            return Ok(());
        }
        self.comma_list(Delimiter::None, element)?;
        if self.eat(close) {
            return Ok(());
        }
        Err(self.error_expected(format_args!("expected ',' or '{close}'")))
    }
}
