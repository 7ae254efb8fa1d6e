//! The syntax tree. Its depth is bounded by the parser's nesting limit.

use toy_ir::{Attr, Location, OpKind};

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column, in bytes.
    pub column: u32,
}

impl Position {
    pub(crate) fn in_file(self, file: Attr) -> Location {
        Location::file(file, self.line, self.column)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) position: Position,
}

pub(crate) enum Item<'a> {
    Struct(Struct<'a>),
    Function(Function<'a>),
}

pub(crate) struct Struct<'a> {
    pub(crate) position: Position,
    pub(crate) name: Name<'a>,
    pub(crate) fields: Vec<Declaration<'a>>,
}

pub(crate) struct Function<'a> {
    pub(crate) position: Position,
    pub(crate) name: Name<'a>,
    pub(crate) parameters: Vec<Declaration<'a>>,
    pub(crate) body: Vec<Statement<'a>>,
}

/// A variable, a parameter or a field.
pub(crate) struct Declaration<'a> {
    pub(crate) position: Position,
    pub(crate) name: Name<'a>,
    pub(crate) annotation: Annotation<'a>,
}

/// What a declaration says about its type.
pub(crate) enum Annotation<'a> {
    None,
    Shape(Vec<i64>),
    Struct(Name<'a>),
}

pub(crate) enum Statement<'a> {
    Variable(Declaration<'a>, Expression<'a>),
    Return(Position, Option<Expression<'a>>),
    Expression(Expression<'a>),
}

pub(crate) struct Expression<'a> {
    pub(crate) position: Position,
    pub(crate) kind: ExpressionKind<'a>,
}

pub(crate) enum ExpressionKind<'a> {
    /// A number, whose shape is empty, or nested lists of numbers.
    Tensor {
        shape: Vec<i64>,
        numbers: Vec<f64>,
    },
    Struct(Vec<Expression<'a>>),
    Variable(&'a str),
    Call(&'a str, Vec<Expression<'a>>),
    /// A prefix operator, its op and its operand.
    Prefix(&'static str, OpKind, Box<Expression<'a>>),
    /// Operations applied from left to right. A list rather than a tree keeps long sums shallow.
    Chain(Box<Expression<'a>>, Vec<Link<'a>>),
}

/// An operator and its right operand.
pub(crate) struct Link<'a> {
    /// Where the right operand starts, which is where MLIR's tutorial puts an operation.
    pub(crate) position: Position,
    /// Where the operator is, which is where its errors point.
    pub(crate) operator_position: Position,
    pub(crate) operator: Operator,
    pub(crate) operand: Expression<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    /// `.`, whose right operand names a field.
    Field,
    Infix(&'static str, OpKind),
}

impl Item<'_> {
    pub(crate) fn position(&self) -> Position {
        match self {
            Self::Struct(it) => it.position,
            Self::Function(it) => it.position,
        }
    }
}

impl<'a> Statement<'a> {
    pub(crate) fn expression(&self) -> Option<&Expression<'a>> {
        match self {
            Self::Variable(_, expression) | Self::Expression(expression) => Some(expression),
            Self::Return(_, expression) => expression.as_ref(),
        }
    }
}

impl Expression<'_> {
    /// Whether it is a tensor literal, or a struct of literals.
    pub(crate) fn is_literal(&self) -> bool {
        match &self.kind {
            ExpressionKind::Struct(fields) => fields.iter().all(Self::is_literal),
            kind => matches!(kind, ExpressionKind::Tensor { .. }),
        }
    }
}

impl Function<'_> {
    /// The statements that can run: those up to the first `return`.
    pub(crate) fn reachable(&self) -> &[Statement<'_>] {
        let end = self
            .body
            .iter()
            .position(|statement| matches!(statement, Statement::Return(..)));
        &self.body[..end.map_or(self.body.len(), |end| end + 1)]
    }
}
