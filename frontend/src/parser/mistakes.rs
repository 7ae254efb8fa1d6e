//! What follows a syntax error: a better message for the user, or for an editor, the next statement.

use toy_ir::{Diagnostic, Result};

use super::{Mark, Parser};
use crate::ast::Position;
use crate::lexer::Token;
use crate::names::{EntityKind, Names};
use crate::{Mistakes, habits};

/// The kind of text that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Outside,
    /// Of a function or a struct, up to its `{`.
    Header,
    /// A field, or a variable up to its `=`.
    Declaration,
    Statement,
}

impl Parser<'_, '_> {
    /// Runs `parse` on an item, a field or a statement. If mistakes are skipped, so is one that fails.
    pub(super) fn attempt<T>(
        &mut self,
        place: Place,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        (self.place, self.first) = (place, self.mark());
        let first = self.first;
        match parse(self) {
            Ok(parsed) => Ok(Some(parsed)),
            Err(error) if self.mistakes == Mistakes::Report => Err(error),
            Err(_) => {
                self.skip(first, place == Place::Outside);
                Ok(None)
            }
        }
    }

    /// Moves past the item or the statement that starts at `first`.
    fn skip(&mut self, first: Mark, is_item: bool) {
        self.lexer.rewind(first.offset, first.position);
        self.advance();
        let mut braces = 0;
        loop {
            braces += usize::from(self.token.is(b'{'));
            self.advance();
            let is_outdented = self.position.line > self.previous_end.line
                && self.position.column <= first.position.column;
            match self.token {
                Token::End | Token::Keyword("def" | "struct") => return,
                _ if is_item => {}
                Token::Punctuation(b'}') if braces > 0 => braces -= 1,
                Token::Punctuation(b'}' | b';') | Token::Keyword(_) if braces == 0 => return,
                _ if is_outdented => return,
                _ => {}
            }
        }
    }

    /// Replaces `error` if its cause is a habit from another language, or text that is no token.
    pub(super) fn explain(&self, error: Diagnostic, names: &Names) -> Diagnostic {
        if let Some(error) = self.undeclared_assignment(names) {
            return error;
        }
        let is_declared = |word: &str| names.entities.iter().any(|it| it.name == word);
        let habit = (self.comment())
            .or_else(|| self.foreign_word(is_declared))
            .or_else(|| self.foreign_symbol());
        match habit {
            Some((position, advice)) => self.lexer.error(position, advice),
            None if self.token == Token::Invalid => self.lexer.fault(self.position),
            None => error,
        }
    }

    fn undeclared_assignment(&self, names: &Names) -> Option<Diagnostic> {
        let position = self.position;
        let Token::Name(name) = self.token else {
            return None;
        };
        let is_variable = |&(used, entity): &(Position, usize)| {
            used == position && names.entities[entity].kind == EntityKind::Variable
        };
        if self.place != Place::Statement
            || self.first.position != position
            || names.uses.iter().any(is_variable)
        {
            return None;
        }
        let error = self.error(format_args!(
            "cannot assign to '{name}', which is not declared"
        ));
        let advice = format_args!("declare it: 'var {name} = ...;'");
        Some(error.with_note(position.in_file(self.file), advice))
    }

    /// The `/` of a comment may have been read as a division.
    fn comment(&self) -> Option<(Position, &'static str)> {
        let here = self.mark();
        let is_adjacent = self.previous.offset + 1 == here.offset;
        let mut marks = is_adjacent
            .then_some(self.previous)
            .into_iter()
            .chain([here]);
        let start =
            marks.find(|it| matches!(self.lexer.text_at(it.offset), [b'/', b'/' | b'*', ..]))?;
        Some((start.position, habits::COMMENT))
    }

    /// A habit that shows in the first tokens of the statement, or in the word that is in the way.
    fn foreign_word(&self, is_declared: impl Fn(&str) -> bool) -> Option<(Position, &'static str)> {
        let mut lexer = self.lexer.clone();
        lexer.rewind(self.first.offset, self.first.position);
        let [first, second, third] = std::array::from_fn(|_| lexer.next_token().0);
        let is_outside = self.place == Place::Outside;
        let advice = match (first, second) {
            (Token::Name("if"), Token::Name("__name__")) if is_outside => habits::START,
            (Token::Name("main"), Token::Punctuation(b'('))
                if is_outside && is_declared("main") =>
            {
                habits::START
            }
            (Token::Name(word), _)
                if !is_declared(word)
                    && let Some(advice) = habits::of_statement(word) =>
            {
                advice
            }
            (Token::Name(word), Token::Name(_))
                if habits::declares_elsewhere(word) && !is_declared(word) =>
            {
                if third.is(b'(') {
                    habits::FUNCTION
                } else {
                    habits::VARIABLE
                }
            }
            (Token::Name("print"), Token::Name(_) | Token::Number(..)) if !third.is(b'=') => {
                "'print' is called with parentheses; write 'print(a);'"
            }
            (Token::Name(word), Token::Punctuation(b'(')) if is_outside && !is_declared(word) => {
                habits::FUNCTION
            }
            (Token::Keyword("var"), _) | (Token::Name(_), Token::Punctuation(b'(' | b'='))
                if is_outside =>
            {
                habits::OUTSIDE
            }
            _ => {
                let Token::Name(word) = self.token else {
                    return None;
                };
                let is_in_line = self.position.line == self.previous_end.line;
                let advice =
                    habits::of_statement(word).filter(|_| is_in_line && !is_declared(word));
                return Some((self.position, advice?));
            }
        };
        Some((self.first.position, advice))
    }

    fn foreign_symbol(&self) -> Option<(Position, &'static str)> {
        let here = self.mark();
        let is_in_line = self.position.line == self.previous_end.line;
        let advice = match (self.place, self.lexer.text_at(here.offset)) {
            (_, [b'"' | b'\'', ..]) => habits::STRING,
            (Place::Header, [b':', ..])
                if self.lexer.text_at(self.previous.offset).starts_with(b")") =>
            {
                habits::BRACES
            }
            (Place::Header | Place::Declaration, [b':', ..] | [b'-', b'>', ..]) => habits::TYPES,
            (Place::Declaration, [b'[', ..]) if is_in_line => habits::SHAPE,
            (Place::Declaration, [b'0'..=b'9', ..]) if self.token == Token::Invalid => {
                habits::SHAPE
            }
            (Place::Statement, _) => return self.foreign_operator(),
            _ => return None,
        };
        Some((here.position, advice))
    }

    /// The first part of an operator such as `+=` may have been read as one of Toy's.
    fn foreign_operator(&self) -> Option<(Position, &'static str)> {
        let (start, here) = self.after_operand.map(|start| (start, self.mark()))?;
        let text = self.lexer.text_at(start.offset);
        let is_stuck = here.offset == start.offset;
        if is_stuck && self.position.line > self.previous_end.line {
            return None;
        }
        if is_stuck && self.token.is(b'(') && self.follows_field {
            return Some((start.position, habits::METHOD));
        }
        let (symbol, advice) = match habits::of_operator(text)? {
            ("=", _) if self.follows_field => ("=", habits::REASSIGNMENT),
            habit => habit,
        };
        let declared = self.lexer.spellings.infixes_at(text).next();
        let is_declared = declared.is_some_and(|it| it.symbol.len() >= symbol.len());
        let is_cause =
            start.offset >= self.first.offset && here.offset <= start.offset + symbol.len();
        (is_cause && !is_declared).then_some((start.position, advice))
    }
}
