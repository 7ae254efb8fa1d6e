//! Runs the grammar, and builds statements from its pairs.

use std::iter::Peekable;

use pest::Parser;

use super::ast::{
    Assignment, BodyItem, CheckSyntax, Declaration, Domain, Header, Identifier, Parent, Range,
    Statement, TypeSyntax,
};
use super::failure::{OTHER_KEYWORDS, STATEMENT_KEYWORDS, syntax_error};
use crate::source::{Loc, SourceMap};
use crate::store::Names;
use crate::{Error, Result, limits};
pub(super) use grammar::Rule;

mod grammar {
    #![allow(unreachable_pub, reason = "pest declares `Rule` as `pub`")]

    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/tablegen.pest"]
    pub(super) struct Grammar;
}

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Parses preprocessed text.
pub(crate) fn parse(text: &str, sources: &SourceMap, names: &mut Names) -> Result<Vec<Statement>> {
    let mut pairs = grammar::Grammar::parse(Rule::file, text)
        .map_err(|error| syntax_error(&error, text, sources))?;
    let file = pairs.next().expect("the start rule matched");
    Builder {
        sources,
        names,
        depth: 0,
    }
    .block(file)
}

/// The children of a pair, taken in order.
pub(super) struct Children<'a>(Peekable<pest::iterators::Pairs<'a, Rule>>);

impl<'a> Children<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().peekable())
    }

    pub(super) fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this child")
    }

    pub(super) fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    pub(super) fn unless(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() != rule)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}

pub(super) fn loc(pair: &Pair<'_>) -> Loc {
    Loc(pair.as_span().start() as u32)
}

/// Builds the syntax tree from pairs.
pub(super) struct Builder<'a> {
    sources: &'a SourceMap,
    pub names: &'a mut Names,
    depth: usize,
}

impl Builder<'_> {
    pub(super) fn error(&self, loc: Loc, message: impl Into<String>) -> Error {
        Error::new(self.sources.position(loc), message)
    }

    pub(super) fn identifier(&mut self, pair: Pair<'_>) -> Identifier {
        Identifier {
            name: self.names.intern(pair.as_str()),
            loc: loc(&pair),
        }
    }

    /// An identifier that a declaration introduces.
    fn new_name(&mut self, pair: Pair<'_>) -> Result<Identifier> {
        let text = pair.as_str();
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number || STATEMENT_KEYWORDS.contains(&text) || OTHER_KEYWORDS.contains(&text) {
            let what = if is_number { "number" } else { "keyword" };
            return Err(self.error(
                loc(&pair),
                format!("expected a name, found the {what} '{text}'"),
            ));
        }
        Ok(self.identifier(pair))
    }

    fn block(&mut self, block: Pair<'_>) -> Result<Vec<Statement>> {
        let mut items = Children::of(block);
        let mut statements = Vec::new();
        while let Some(item) = items.next() {
            if !matches!(item.as_rule(), Rule::stray_semicolon | Rule::EOI) {
                statements.push(self.statement(item, &mut items)?);
            }
        }
        Ok(statements)
    }

    /// The block or the single statement that follows the header at `header`.
    fn governed(&mut self, header: Loc, following: &mut Children<'_>) -> Result<Vec<Statement>> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self.error(
                header,
                format!(
                    "statements nest deeper than the limit of {}",
                    limits::NESTING
                ),
            ));
        }
        let body = match following
            .next()
            .filter(|item| !matches!(item.as_rule(), Rule::stray_semicolon | Rule::EOI))
        {
            Some(item) if item.as_rule() == Rule::block => self.block(item)?,
            Some(item) => vec![self.statement(item, following)?],
            None => return Err(self.error(header, "expected a statement or '{' after this")),
        };
        self.depth -= 1;
        Ok(body)
    }

    fn statement(&mut self, pair: Pair<'_>, following: &mut Children<'_>) -> Result<Statement> {
        let (rule, start) = (pair.as_rule(), loc(&pair));
        let mut children = Children::of(pair);
        Ok(match rule {
            Rule::class => Statement::Class {
                header: self.header(&mut children)?,
                body: self.body(children)?,
            },
            Rule::multiclass => Statement::Multiclass {
                header: self.header(&mut children)?,
                body: children
                    .next()
                    .map_or(Ok(Vec::new()), |block| self.block(block))?,
            },
            Rule::def | Rule::defm => {
                let name = children
                    .optional(Rule::record_name)
                    .map(|name| self.value(name))
                    .transpose()?;
                let loc = name.as_ref().map_or(start, |name| name.loc);
                let parents = self.parents(&mut children)?;
                match rule {
                    Rule::def => Statement::Def {
                        loc,
                        name,
                        parents,
                        body: self.body(children)?,
                    },
                    _ => Statement::Defm { loc, name, parents },
                }
            }
            Rule::defset => Statement::Defset {
                ty: self.ty(children.required())?,
                name: self.new_name(children.required())?,
                body: self.block(children.required())?,
            },
            Rule::deftype => Statement::Deftype {
                name: self.new_name(children.required())?,
                ty: self.ty(children.required())?,
            },
            Rule::defvar => Statement::Defvar(
                self.new_name(children.required())?,
                self.value(children.required())?,
            ),
            Rule::assert | Rule::dump => Statement::Check(self.check(start, children)?),
            Rule::let_header => Statement::Let {
                assignments: children
                    .map(|pair| self.assignment(pair))
                    .collect::<Result<_>>()?,
                body: self.governed(start, following)?,
            },
            Rule::foreach_header => Statement::Foreach {
                variable: self.new_name(children.required())?,
                domain: self.domain(children.required())?,
                body: self.governed(start, following)?,
            },
            Rule::if_header => Statement::If {
                condition: self.value(children.required())?,
                then: self.governed(start, following)?,
                otherwise: match following.optional(Rule::else_header) {
                    Some(header) => self.governed(loc(&header), following)?,
                    None => Vec::new(),
                },
            },
            Rule::else_header => return Err(self.error(start, "'else' without 'if'")),
            _ => {
                return Err(self.error(
                    start,
                    "expected a statement such as 'def', 'class' or 'let', found '{'",
                ));
            }
        })
    }

    fn domain(&mut self, pair: Pair<'_>) -> Result<Domain> {
        if pair.as_rule() == Rule::ranges {
            return Ok(Domain::Ranges(self.ranges(pair)?));
        }
        Ok(match self.range(pair)? {
            Range { first, last: None } => Domain::List(first),
            range => Domain::Ranges(vec![range]),
        })
    }

    fn header(&mut self, children: &mut Children<'_>) -> Result<Header> {
        let name = self.new_name(children.required())?;
        let parameters = children
            .optional(Rule::parameters)
            .into_iter()
            .flat_map(Pair::into_inner);
        let parameters = parameters
            .map(|pair| self.declaration(pair))
            .collect::<Result<_>>()?;
        Ok(Header {
            name,
            parameters,
            parents: self.parents(children)?,
        })
    }

    fn parents(&mut self, children: &mut Children<'_>) -> Result<Vec<Parent>> {
        let mut parents = Vec::new();
        for pair in children
            .optional(Rule::parents)
            .into_iter()
            .flat_map(Pair::into_inner)
        {
            let mut parts = Children::of(pair);
            let name = self.identifier(parts.required());
            let arguments = parts
                .next()
                .map_or(Ok(Vec::new()), |pair| self.arguments(pair))?;
            parents.push(Parent { name, arguments });
        }
        Ok(parents)
    }

    fn body(&mut self, items: Children<'_>) -> Result<Vec<BodyItem>> {
        items
            .map(|pair| {
                Ok(match pair.as_rule() {
                    Rule::assignment => BodyItem::Let(self.assignment(pair)?),
                    Rule::declaration => BodyItem::Declaration(self.declaration(pair)?),
                    Rule::defvar => {
                        let mut parts = Children::of(pair);
                        BodyItem::Defvar(
                            self.new_name(parts.required())?,
                            self.value(parts.required())?,
                        )
                    }
                    _ => BodyItem::Check(self.check(loc(&pair), Children::of(pair))?),
                })
            })
            .collect()
    }

    fn check(&mut self, start: Loc, mut parts: Children<'_>) -> Result<CheckSyntax> {
        let first = self.value(parts.required())?;
        Ok(match parts.next() {
            Some(message) => CheckSyntax {
                loc: first.loc,
                condition: Some(first),
                message: self.value(message)?,
            },
            None => CheckSyntax {
                loc: start,
                condition: None,
                message: first,
            },
        })
    }

    fn assignment(&mut self, pair: Pair<'_>) -> Result<Assignment> {
        let mut parts = Children::of(pair);
        Ok(Assignment {
            name: self.identifier(parts.required()),
            bits: parts
                .optional(Rule::ranges)
                .map_or(Ok(Vec::new()), |pair| self.ranges(pair))?,
            value: self.value(parts.required())?,
        })
    }

    fn declaration(&mut self, pair: Pair<'_>) -> Result<Declaration> {
        let mut parts = Children::of(pair);
        Ok(Declaration {
            lenient: parts.optional(Rule::field_keyword).is_some(),
            ty: self.ty(parts.required())?,
            name: self.new_name(parts.required())?,
            value: parts.next().map(|pair| self.value(pair)).transpose()?,
        })
    }

    pub(super) fn ty(&mut self, pair: Pair<'_>) -> Result<TypeSyntax> {
        let start = loc(&pair);
        let mut parts = Children::of(pair);
        let name = parts.required();
        Ok(match (name.as_str(), parts.next()) {
            ("bit", None) => TypeSyntax::Bit,
            ("int", None) => TypeSyntax::Int,
            ("string" | "code", None) => TypeSyntax::String,
            ("dag", None) => TypeSyntax::Dag,
            ("list", Some(element)) if element.as_rule() == Rule::ty => {
                TypeSyntax::List(Box::new(self.ty(element)?))
            }
            ("list", _) => {
                return Err(self.error(start, "expected an element type, as in 'list<int>'"));
            }
            ("bits", Some(width)) if width.as_rule() == Rule::integer => {
                match self.integer(&width)?.as_int() {
                    Some(width) if (0..=limits::BITS_WIDTH as i64).contains(&width) => {
                        TypeSyntax::Bits(width as u32)
                    }
                    _ => {
                        return Err(self.error(
                            loc(&width),
                            format!(
                                "the width must be between 0 and the limit of {}",
                                limits::BITS_WIDTH
                            ),
                        ));
                    }
                }
            }
            ("bits", _) => return Err(self.error(start, "expected a width, as in 'bits<8>'")),
            (_, None) => TypeSyntax::Named(self.identifier(name)),
            (name, Some(_)) => {
                let error = self.error(start, format!("the type '{name}' takes no arguments"));
                return Err(error.with_suggestion(name, ["list", "bits"]));
            }
        })
    }
}
