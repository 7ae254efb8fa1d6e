//! Parses expressions by precedence climbing, and checks that tensor literals are rectangular.

use toy_ir::Result;

use super::Parser;
use crate::ast::{Expression, ExpressionKind, Link, Operator};
use crate::habits;
use crate::lexer::Token;

/// How deeply parentheses, calls, prefix operators and struct literals may nest.
const MAX_DEPTH: usize = 1000;
/// How many dimensions a tensor may have.
pub(super) const MAX_RANK: usize = 64;

impl<'a> Parser<'a, '_> {
    pub(super) fn expression(&mut self) -> Result<Expression<'a>> {
        self.nested(i64::MIN)
    }

    fn nested(&mut self, floor: i64) -> Result<Expression<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(format_args!("expressions nest at most {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let expression = self.chain(floor);
        self.depth -= 1;
        expression
    }

    /// An operand, and the operators after it that bind more tightly than `floor`.
    fn chain(&mut self, floor: i64) -> Result<Expression<'a>> {
        let (first, mut links) = (self.primary(floor)?, Vec::new());
        self.follows_field = false;
        loop {
            let operator_position = self.position;
            self.after_operand = Some(self.mark());
            let infix = self.lexer.operator(false);
            self.token = infix.map_or(self.token, Token::Operator);
            let (operator, precedence) = match self.token {
                _ if let Some(infix) = infix.filter(|it| it.precedence > floor) => {
                    (Operator::Infix(infix.symbol, infix.kind), infix.precedence)
                }
                Token::Punctuation(b'.') => (Operator::Field, i64::MAX),
                _ => break,
            };
            self.advance();
            let position = self.position;
            let operand = match operator {
                Operator::Field => {
                    self.follows_field = true;
                    let kind = ExpressionKind::Variable(self.name("the name of a field")?.text);
                    Expression { position, kind }
                }
                Operator::Infix(..) => self.chain(precedence)?,
            };
            links.push(Link {
                position,
                operator_position,
                operator,
                operand,
            });
        }
        Ok(match links.last() {
            None => first,
            Some(last) => Expression {
                position: last.position,
                kind: ExpressionKind::Chain(Box::new(first), links),
            },
        })
    }

    fn primary(&mut self, floor: i64) -> Result<Expression<'a>> {
        let position = self.position;
        let kind = match self.token {
            _ if let Some(prefix) = self.lexer.prefix() => {
                self.advance();
                let operand = self.nested(prefix.precedence.max(floor))?;
                ExpressionKind::Prefix(prefix.symbol, prefix.kind, Box::new(operand))
            }
            Token::Name(name) => {
                self.advance();
                if self.token.is(b'(') && self.lexer.clone().operator(true).is_none() {
                    let open = self.open(b'(', "")?;
                    ExpressionKind::Call(name, self.list(open, b')', Self::expression)?)
                } else {
                    ExpressionKind::Variable(name)
                }
            }
            Token::Punctuation(b'(') => {
                let open = self.open(b'(', "")?;
                let inner = self.expression()?;
                self.close(open, b')')?;
                return Ok(inner);
            }
            Token::Punctuation(b'{') => {
                let open = self.open(b'{', "")?;
                ExpressionKind::Struct(self.list(open, b'}', Self::expression)?)
            }
            token if matches!(token, Token::Number(..)) || token.is(b'[') || token.is(b'-') => {
                let mut literal = Literal::default();
                self.element(&mut literal, 0)?;
                ExpressionKind::Tensor {
                    shape: literal.shape,
                    numbers: literal.numbers,
                }
            }
            _ => return Err(self.expected("an expression")),
        };
        Ok(Expression { position, kind })
    }

    /// A number or a row, within `depth` brackets.
    fn element(&mut self, literal: &mut Literal, depth: usize) -> Result {
        // The first number settles the rank, and the first row at each depth its length.
        let (position, is_settled) = (self.position, !literal.numbers.is_empty());
        if !self.token.is(b'[') {
            let number = self.number(depth)?;
            if depth < literal.shape.len() {
                return Err(self.lexer.error(
                    position,
                    "expected a row in brackets, like the one before, but found a number",
                ));
            }
            literal.numbers.push(number);
            return Ok(());
        }
        if depth == literal.shape.len() {
            if is_settled {
                return Err(
                    self.error("expected a number, like the element before, but found a row")
                );
            }
            if depth == MAX_RANK {
                return Err(self.error(format_args!("a tensor has at most {MAX_RANK} dimensions")));
            }
            literal.shape.push(0);
        }
        let open = self.open(b'[', "")?;
        let length = self
            .list(open, b']', |parser| {
                parser.element(literal, depth + 1)?;
                parser.end_element()
            })?
            .len() as i64;
        let expected = literal.shape[depth];
        if length == 0 {
            return Err(self
                .lexer
                .error(position, "a tensor literal cannot be empty"));
        }
        if is_settled && length != expected {
            let plural = if length == 1 { "" } else { "s" };
            return Err(self.lexer.error(
                position,
                format_args!(
                    "this row has {length} element{plural}, but the one before has {expected}"
                ),
            ));
        }
        literal.shape[depth] = length;
        Ok(())
    }

    /// Names the two usual reasons why neither a `,` nor a `]` follows an element.
    fn end_element(&self) -> Result {
        match self.token {
            Token::Number(..) | Token::Punctuation(b'[') => {
                Err(self.missing("',' between the elements"))
            }
            Token::Operator(_) => Err(self.error(habits::LITERAL)),
            _ => Ok(()),
        }
    }

    fn number(&mut self, depth: usize) -> Result<f64> {
        let is_negative = self.eat(b'-');
        let Token::Number(value, _) = self.token else {
            if depth > 0 && matches!(self.token, Token::Name(_) | Token::Punctuation(b'(')) {
                return Err(self.error(habits::LITERAL));
            }
            let what = if is_negative {
                "a number after '-'"
            } else if depth > 0 {
                "a number or '[' in the tensor literal"
            } else {
                "a number"
            };
            return Err(self.expected(what));
        };
        self.advance();
        Ok(if is_negative { -value } else { value })
    }
}

#[derive(Default)]
struct Literal {
    shape: Vec<i64>,
    numbers: Vec<f64>,
}
