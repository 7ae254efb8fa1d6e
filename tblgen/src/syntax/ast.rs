//! The syntax tree. Names are interned and literals are already terms.

use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{Name, Term};

#[derive(Clone, Copy)]
pub(crate) struct Identifier {
    pub name: Name,
    pub loc: Loc,
}

pub(crate) enum Statement {
    Class {
        header: Header,
        body: Vec<BodyItem>,
    },
    Def {
        loc: Loc,
        name: Option<Expression>,
        parents: Vec<Parent>,
        body: Vec<BodyItem>,
    },
    Multiclass {
        header: Header,
        body: Vec<Statement>,
    },
    Defm {
        loc: Loc,
        name: Option<Expression>,
        parents: Vec<Parent>,
    },
    Defset {
        ty: TypeSyntax,
        name: Identifier,
        body: Vec<Statement>,
    },
    Deftype {
        name: Identifier,
        ty: TypeSyntax,
    },
    Defvar(Identifier, Expression),
    Check(CheckSyntax),
    Let {
        assignments: Vec<Assignment>,
        body: Vec<Statement>,
    },
    Foreach {
        variable: Identifier,
        domain: Domain,
        body: Vec<Statement>,
    },
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
}

/// What a class and a multiclass both start with.
pub(crate) struct Header {
    pub name: Identifier,
    pub parameters: Vec<Declaration>,
    pub parents: Vec<Parent>,
}

pub(crate) struct Parent {
    pub name: Identifier,
    pub arguments: Vec<ArgumentSyntax>,
}

pub(crate) struct ArgumentSyntax {
    pub name: Option<Identifier>,
    pub value: Expression,
}

/// What a `foreach` statement runs over.
pub(crate) enum Domain {
    List(Expression),
    Ranges(Vec<Range>),
}

pub(crate) enum BodyItem {
    Declaration(Declaration),
    Let(Assignment),
    Defvar(Identifier, Expression),
    Check(CheckSyntax),
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct CheckSyntax {
    pub loc: Loc,
    pub condition: Option<Expression>,
    pub message: Expression,
}

pub(crate) struct Declaration {
    /// Whether it starts with the keyword `field`.
    pub lenient: bool,
    pub ty: TypeSyntax,
    pub name: Identifier,
    pub value: Option<Expression>,
}

pub(crate) struct Assignment {
    pub name: Identifier,
    /// The bits to set; empty for the whole field.
    pub bits: Vec<Range>,
    pub value: Expression,
}

pub(crate) enum TypeSyntax {
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(Box<TypeSyntax>),
    /// A class, or the name of a `deftype`.
    Named(Identifier),
}

pub(crate) struct Range {
    pub first: Expression,
    pub last: Option<Expression>,
}

pub(crate) struct Expression {
    pub loc: Loc,
    pub kind: ExpressionKind,
}

pub(crate) enum ExpressionKind {
    Literal(Term),
    Identifier(Name),
    Instance(Parent),
    Bits(Vec<Expression>),
    List(Vec<Expression>, Option<TypeSyntax>),
    /// The operator, then the arguments.
    Dag(Vec<DagArgumentSyntax>),
    /// The operands of `!cond` alternate between conditions and values.
    Operation(Operator, Option<TypeSyntax>, Vec<Expression>),
    Suffixed(Box<Expression>, Vec<Suffix>),
    /// The operands of `a # b # c`. A `#` at the end adds none.
    Paste(Vec<Expression>),
}

pub(crate) struct DagArgumentSyntax {
    pub value: Expression,
    pub name: Option<Name>,
}

pub(crate) enum Suffix {
    Field(Identifier),
    Bits(Vec<Range>),
    /// `[index]`, which gives an element, or a list if the index is one.
    Element(Expression),
    /// `[a, b...c]` or `[a,]`, which give a list.
    Slice(Vec<Range>),
}
