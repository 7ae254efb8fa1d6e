//! A recursive-descent parser for Toy's items and statements. It stops at the first mistake.

mod expression;

use std::fmt::Display;

use toy_ir::{Attr, Diagnostic, Result, Source};

use crate::ast::{Annotation, Declaration, Function, Item, Name, Position, Statement, Struct};
use crate::lexer::{KEYWORDS, Lexer, Token};
use crate::spellings::Spellings;

pub(crate) fn parse<'a>(
    source: &'a Source,
    file: Attr,
    spellings: &Spellings,
) -> Result<Vec<Item<'a>>> {
    let mut lexer = Lexer::new(source, file, spellings);
    let previous_end = lexer.position();
    let (token, position) = lexer.next_token()?;
    let mut parser = Parser {
        lexer,
        file,
        token,
        position,
        previous_end,
        depth: 0,
    };
    let mut items = Vec::new();
    loop {
        match parser.token {
            Token::End => return Ok(items),
            Token::Keyword("def") => items.push(Item::Function(parser.function()?)),
            Token::Keyword("struct") => items.push(Item::Struct(parser.structure()?)),
            Token::Punctuation(b';') => parser.advance()?,
            Token::Name(name) => {
                return Err(parser
                    .expected("'def' or 'struct'")
                    .with_suggestion(name, KEYWORDS));
            }
            _ => return Err(parser.expected("'def' or 'struct'")),
        }
    }
}

struct Parser<'a, 's> {
    lexer: Lexer<'a, 's>,
    file: Attr,
    token: Token<'a>,
    position: Position,
    /// Where the token before this one ended.
    previous_end: Position,
    /// How many expressions are open.
    depth: usize,
}

impl<'a> Parser<'a, '_> {
    fn function(&mut self) -> Result<Function<'a>> {
        let position = self.position;
        self.advance()?;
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
        self.advance()?;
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
            while self.eat(b';')? {}
            if matches!(
                self.token,
                Token::Punctuation(b'}') | Token::Keyword("def" | "struct") | Token::End
            ) {
                self.close(open, b'}')?;
                return Ok(items);
            }
            items.push(item(self)?);
            if !self.eat(b';')? {
                return Err(self.missing("';' after the statement"));
            }
        }
    }

    fn statement(&mut self) -> Result<Statement<'a>> {
        let position = self.position;
        let following = if matches!(self.token, Token::Name(_)) {
            let mut ahead = self.lexer.clone();
            let (token, _) = ahead.next_token()?;
            ahead.operator(true).map_or(token, Token::Operator)
        } else {
            Token::End
        };
        match (self.token, following) {
            (Token::Keyword("return"), _) => {
                self.advance()?;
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
        if !self.eat(b'=')? {
            let error = self.missing(format_args!(
                "'=' and the value of '{}'",
                declaration.name.text
            ));
            return Err(match declaration.annotation {
                Annotation::Struct(name) => error.with_suggestion(name.text, KEYWORDS),
                _ => error,
            });
        }
        Ok(Statement::Variable(declaration, self.expression()?))
    }

    /// `var name`, `var name<2, 3>` or `Struct name`.
    fn declaration(&mut self) -> Result<Declaration<'a>> {
        let position = self.position;
        if self.token != Token::Keyword("var") {
            let annotation = Annotation::Struct(self.name("'var' or the name of a struct")?);
            return Ok(Declaration {
                position,
                name: self.name("a name")?,
                annotation,
            });
        }
        self.advance()?;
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
        self.advance()?;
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
            while self.eat(b',')? {
                items.push(item(self)?);
            }
        }
        self.close(open, close)?;
        Ok(items)
    }

    fn open(&mut self, bracket: u8, place: &str) -> Result<(u8, Position)> {
        let position = self.position;
        if !self.eat(bracket)? {
            return Err(self.missing(format_args!("'{}' {place}", char::from(bracket))));
        }
        Ok((bracket, position))
    }

    fn close(&mut self, (opening, position): (u8, Position), bracket: u8) -> Result {
        if self.eat(bracket)? {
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
        self.advance()?;
        Ok(Name { text, position })
    }

    fn advance(&mut self) -> Result {
        self.previous_end = self.lexer.position();
        (self.token, self.position) = self.lexer.next_token()?;
        Ok(())
    }

    fn eat(&mut self, character: u8) -> Result<bool> {
        let found = self.token.is(character);
        if found {
            self.advance()?;
        }
        Ok(found)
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
