//! A recursive-descent parser for Toy's items and statements.

mod expression;
mod mistakes;

use std::fmt::Display;

use toy_ir::{Attr, Diagnostic, Result};

use crate::Mistakes;
use crate::ast::{Annotation, Declaration, Function, Item, Name, Position, Statement, Struct};
use crate::lexer::{KEYWORDS, Lexer, Token};
use crate::names::{Inferred, Names};
use mistakes::Place;

pub(crate) fn parse<'a>(lexer: Lexer<'a, '_>, mistakes: Mistakes) -> Result<Vec<Item<'a>>> {
    let position = lexer.position();
    let start = Mark {
        offset: 0,
        position,
    };
    let mut parser = Parser {
        lexer: lexer.clone(),
        file: lexer.file,
        mistakes,
        token: Token::End,
        position,
        previous_end: position,
        depth: 0,
        place: Place::Outside,
        first: start,
        previous: start,
        after_operand: None,
        follows_field: false,
    };
    parser.advance();
    parser.items().map_err(|error| {
        let spellings = lexer.spellings;
        parser.explain(
            error,
            &Names::bind(lexer, spellings, &Inferred::default(), None),
        )
    })
}

struct Parser<'a, 's> {
    lexer: Lexer<'a, 's>,
    file: Attr,
    mistakes: Mistakes,
    token: Token<'a>,
    position: Position,
    /// Where the token before this one ended.
    previous_end: Position,
    /// How many expressions are open.
    depth: usize,
    // The rest serves to explain an error.
    place: Place,
    /// The first token of the innermost item, field or statement.
    first: Mark,
    previous: Mark,
    /// The token after the last operand.
    after_operand: Option<Mark>,
    /// Whether that operand was a field.
    follows_field: bool,
}

/// Where a token starts.
#[derive(Clone, Copy)]
struct Mark {
    offset: usize,
    position: Position,
}

impl<'a> Parser<'a, '_> {
    fn items(&mut self) -> Result<Vec<Item<'a>>> {
        let mut items = Vec::new();
        loop {
            while self.eat(b';') {}
            if self.token == Token::End {
                return Ok(items);
            }
            items.extend(self.attempt(Place::Outside, Self::item)?);
        }
    }

    fn item(&mut self) -> Result<Item<'a>> {
        match self.token {
            Token::Keyword("def") => self.function().map(Item::Function),
            Token::Keyword("struct") => self.structure().map(Item::Struct),
            Token::Name(name) => Err(self
                .expected("'def' or 'struct'")
                .with_suggestion(name, KEYWORDS)),
            _ => Err(self.expected("'def' or 'struct'")),
        }
    }

    fn function(&mut self) -> Result<Function<'a>> {
        let position = self.position;
        self.place = Place::Header;
        self.advance();
        let name = self.name("the name of the function")?;
        let open = self.open(b'(', "before the parameters")?;
        let parameters = self.list(open, b')', Self::parameter)?;
        let body = self.block("before the body of the function", Self::statement)?;
        Ok(Function {
            position,
            name,
            parameters,
            body,
        })
    }

    fn parameter(&mut self) -> Result<Declaration<'a>> {
        let first = self.name("the name of a parameter")?;
        let (name, annotation) = match self.token {
            Token::Name(_) => (
                self.name("the name of a parameter")?,
                Annotation::Struct(first),
            ),
            _ => (first, Annotation::None),
        };
        Ok(Declaration {
            position: first.position,
            name,
            annotation,
        })
    }

    fn structure(&mut self) -> Result<Struct<'a>> {
        let position = self.position;
        self.place = Place::Header;
        self.advance();
        let name = self.name("the name of the struct")?;
        let fields = self.block("before the fields", |parser| {
            let field = parser.declaration()?;
            match field.annotation {
                Annotation::Shape(_) => Err(parser
                    .lexer
                    .error(field.position, "a field cannot declare a shape")),
                _ if parser.token.is(b'=') => {
                    Err(parser.error("a field cannot have an initial value"))
                }
                _ => Ok(field),
            }
        })?;
        Ok(Struct {
            position,
            name,
            fields,
        })
    }

    /// `{ item; item; }`, with any number of spare semicolons.
    fn block<T>(&mut self, place: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let open = self.open(b'{', place)?;
        let mut items = Vec::new();
        loop {
            while self.eat(b';') {}
            if matches!(
                self.token,
                Token::Punctuation(b'}') | Token::Keyword("def" | "struct") | Token::End
            ) {
                (self.place, self.first) = (Place::Header, self.mark());
                if self.token.is(b'}') || self.mistakes == Mistakes::Report {
                    self.close(open, b'}')?;
                }
                return Ok(items);
            }
            items.extend(self.attempt(Place::Statement, |parser| {
                let item = item(parser)?;
                parser.semicolon().map(|()| item)
            })?);
        }
    }

    fn semicolon(&mut self) -> Result {
        if self.eat(b';') {
            return Ok(());
        }
        let error = self.missing("';' after the statement");
        let ends_line = self.position.line > self.previous_end.line;
        match self.mistakes {
            Mistakes::Skip if ends_line || self.token.is(b'}') || self.token == Token::End => {
                Ok(())
            }
            Mistakes::Report if ends_line => {
                let location = error.location();
                Err(error.with_hint(
                    location,
                    "a line break does not end a statement; write ';' here",
                ))
            }
            _ => Err(error),
        }
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        let position = self.position;
        let following = if matches!(self.token, Token::Name(_)) {
            let mut ahead = self.lexer.clone();
            let (token, _) = ahead.next_token();
            let is_comparison = ahead.text_at(ahead.start).starts_with(b"==");
            match ahead.operator(true) {
                None if !is_comparison => token,
                _ => Token::End,
            }
        } else {
            Token::End
        };
        match (self.token, following) {
            (Token::Keyword("return"), _) => {
                self.advance();
                let value = if self.token.is(b';') || self.token.is(b'}') {
                    None
                } else {
                    Some(self.expression()?)
                };
                Ok(Statement::Return(position, value))
            }
            (Token::Keyword("var"), _) | (Token::Name(_), Token::Name(_)) => self.variable(),
            (Token::Name(name), Token::Punctuation(b'=')) => {
                let error = self.error(format_args!(
                    "cannot assign to '{name}': variables cannot be reassigned"
                ));
                Err(error.with_note(
                    position.in_file(self.file),
                    format_args!("declare a new variable: 'var {name}2 = ...;'"),
                ))
            }
            _ => Ok(Statement::Expression(self.expression()?)),
        }
    }

    fn variable(&mut self) -> Result<Statement<'a>> {
        let declaration = self.declaration()?;
        if !self.eat(b'=') {
            let error = self.missing(format_args!(
                "'=' and the value of '{}'",
                declaration.name.text
            ));
            return Err(match declaration.annotation {
                Annotation::Struct(name) => error.with_suggestion(name.text, KEYWORDS),
                _ => error,
            });
        }
        self.place = Place::Statement;
        Ok(Statement::Variable(declaration, self.expression()?))
    }

    /// `var name`, `var name<2, 3>` or `Struct name`.
    fn declaration(&mut self) -> Result<Declaration<'a>> {
        let position = self.position;
        self.place = Place::Declaration;
        if self.token != Token::Keyword("var") {
            let annotation = Annotation::Struct(self.name("'var' or the name of a struct")?);
            return Ok(Declaration {
                position,
                name: self.name("a name")?,
                annotation,
            });
        }
        self.advance();
        let name = self.name("a name after 'var'")?;
        let mut shape = Vec::new();
        if self.token.is(b'<') {
            let open = self.open(b'<', "")?;
            shape = self.list(open, b'>', Self::dimension)?;
        }
        if shape.len() > expression::MAX_RANK {
            return Err(self.lexer.error(
                position,
                format_args!("a tensor has at most {} dimensions", expression::MAX_RANK),
            ));
        }
        let annotation = if shape.is_empty() {
            Annotation::None
        } else {
            Annotation::Shape(shape)
        };
        Ok(Declaration {
            position,
            name,
            annotation,
        })
    }

    fn dimension(&mut self) -> Result<i64> {
        let Token::Number(size, text) = self.token else {
            return Err(self.expected("a dimension, which is a positive whole number"));
        };
        if size.fract() != 0.0 || size < 1.0 {
            return Err(self.error(format_args!(
                "a dimension must be a positive whole number, not {text:.40}"
            )));
        }
        self.advance();
        Ok(size as i64)
    }

    /// Items between commas, up to the bracket that closes the one at `open`.
    fn list<T>(
        &mut self,
        open: (u8, Position),
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if !self.token.is(close) {
            items.push(item(self)?);
            while self.eat(b',') {
                items.push(item(self)?);
            }
        }
        self.close(open, close)?;
        Ok(items)
    }

    fn open(&mut self, bracket: u8, place: &str) -> Result<(u8, Position)> {
        let position = self.position;
        if !self.eat(bracket) {
            return Err(self.missing(format_args!("'{}' {place}", char::from(bracket))));
        }
        Ok((bracket, position))
    }

    fn close(&mut self, (opening, position): (u8, Position), bracket: u8) -> Result {
        if self.eat(bracket) {
            return Ok(());
        }
        let error = self.missing(format_args!("'{}'", char::from(bracket)));
        Err(error.with_note(
            position.in_file(self.file),
            format_args!("to match this '{}'", char::from(opening)),
        ))
    }

    fn name(&mut self, what: &str) -> Result<Name<'a>> {
        let Token::Name(text) = self.token else {
            return Err(self.expected(what));
        };
        let position = self.position;
        self.advance();
        Ok(Name { text, position })
    }

    fn mark(&self) -> Mark {
        Mark {
            offset: self.lexer.start,
            position: self.position,
        }
    }

    fn advance(&mut self) {
        (self.previous, self.previous_end) = (self.mark(), self.lexer.position());
        (self.token, self.position) = self.lexer.next_token();
    }

    fn eat(&mut self, character: u8) -> bool {
        let found = self.token.is(character);
        if found {
            self.advance();
        }
        found
    }

    fn error(&self, message: impl Display) -> Diagnostic {
        self.lexer.error(
            if self.token == Token::End {
                self.previous_end
            } else {
                self.position
            },
            message,
        )
    }

    /// For a token that is wrong.
    fn expected(&self, what: impl Display) -> Diagnostic {
        self.error(format_args!("expected {what}, but found {}", self.token))
    }

    /// For a token that was left out: it belongs after the previous one, not on a later line.
    fn missing(&self, what: impl Display) -> Diagnostic {
        self.lexer.error(
            self.previous_end,
            format_args!("expected {what}, but found {}", self.token),
        )
    }
}
