//! Builds expressions from the grammar's pairs.

use super::ast::{
    ArgumentSyntax, DagArgumentSyntax, Expression, ExpressionKind, Identifier, Parent, Range,
    Suffix,
};
use super::parse::{Builder, Children, Pair, Rule, loc};
use crate::operator::{MANY, Operator, TypeOperand};
use crate::source::Loc;
use crate::store::{Kind, Site, Term, Text};
use crate::{Result, limits};

impl Builder<'_> {
    pub(super) fn value(&mut self, pair: Pair<'_>) -> Result<Expression> {
        let mut parts = Children::of(pair);
        let first = self.suffixed(parts.required(), &mut parts)?;
        if parts.next().is_none() {
            return Ok(first);
        }
        let start = first.loc;
        let mut operands = vec![first];
        while let Some(part) = parts.next() {
            if part.as_rule() == Rule::paste {
                return Err(self.error(loc(&part), "expected a value, found '#'"));
            }
            operands.push(self.suffixed(part, &mut parts)?);
            parts.next();
        }
        Ok(Expression {
            loc: start,
            kind: ExpressionKind::Paste(operands),
        })
    }

    /// A simple value and its suffixes, up to the next `#`.
    fn suffixed(&mut self, first: Pair<'_>, parts: &mut Children<'_>) -> Result<Expression> {
        let start = loc(&first);
        let simple = Expression {
            loc: start,
            kind: self.simple(first, start, parts)?,
        };
        let mut suffixes = Vec::new();
        while let Some(part) = parts.unless(Rule::paste) {
            suffixes.push(self.suffix(part)?);
        }
        if suffixes.is_empty() {
            return Ok(simple);
        }
        Ok(Expression {
            loc: start,
            kind: ExpressionKind::Suffixed(Box::new(simple), suffixes),
        })
    }

    fn suffix(&mut self, pair: Pair<'_>) -> Result<Suffix> {
        let rule = pair.as_rule();
        let mut parts = Children::of(pair);
        Ok(match rule {
            Rule::field_access => Suffix::Field(self.identifier(parts.required())),
            Rule::bit_range => Suffix::Bits(self.ranges(parts.required())?),
            _ => {
                let mut ranges = self.ranges(parts.required())?;
                match ranges[..] {
                    [Range { last: None, .. }] if parts.next().is_none() => {
                        Suffix::Element(ranges.remove(0).first)
                    }
                    _ => Suffix::Slice(ranges),
                }
            }
        })
    }

    fn simple(
        &mut self,
        pair: Pair<'_>,
        start: Loc,
        following: &mut Children<'_>,
    ) -> Result<ExpressionKind> {
        let literal = |text: Box<str>, is_code, quote: u32| {
            let site = Site(Loc(start.0 + quote));
            ExpressionKind::Literal(Term::new(Kind::Text(Text {
                text,
                is_code,
                site,
            })))
        };
        Ok(match pair.as_rule() {
            Rule::identifier => match pair.as_str() {
                "true" => ExpressionKind::Literal(Term::int(1)),
                "false" => ExpressionKind::Literal(Term::int(0)),
                text => {
                    let name = self.names.intern(text);
                    match following.optional(Rule::arguments) {
                        Some(arguments) => ExpressionKind::Instance(Parent {
                            name: Identifier { name, loc: start },
                            arguments: self.arguments(arguments)?,
                        }),
                        None => ExpressionKind::Identifier(name),
                    }
                }
            },
            Rule::string => {
                let mut text = unescape(pair.as_str());
                while let Some(adjacent) = following.optional(Rule::string) {
                    text += &unescape(adjacent.as_str());
                }
                literal(text.into(), false, 1)
            }
            Rule::code => {
                let code = pair.as_str();
                literal(code[2..code.len() - 2].into(), true, 2)
            }
            Rule::integer => ExpressionKind::Literal(self.integer(&pair)?),
            Rule::unset => ExpressionKind::Literal(Term::unset()),
            Rule::bits => ExpressionKind::Bits(self.values(&mut Children::of(pair))?),
            Rule::list => {
                let mut parts = Children::of(pair);
                let elements = self.values(&mut parts)?;
                ExpressionKind::List(elements, parts.next().map(|ty| self.ty(ty)).transpose()?)
            }
            Rule::dag => ExpressionKind::Dag(
                pair.into_inner()
                    .map(|part| self.dag_argument(part))
                    .collect::<Result<_>>()?,
            ),
            _ => self.operation(pair, start)?,
        })
    }

    fn values(&mut self, parts: &mut Children<'_>) -> Result<Vec<Expression>> {
        let mut values = Vec::new();
        while let Some(part) = parts.optional(Rule::value) {
            values.push(self.value(part)?);
        }
        Ok(values)
    }

    /// An integer, or for `0b...` as many bits as it has digits.
    pub(super) fn integer(&self, pair: &Pair<'_>) -> Result<Term> {
        let text = pair.as_str();
        if let Some(digits) = text
            .strip_prefix("0b")
            .filter(|d| d.len() <= limits::BITS_WIDTH)
        {
            return Ok(Term::new(Kind::Bits(
                digits
                    .bytes()
                    .rev()
                    .map(|digit| Term::bit(digit == b'1'))
                    .collect(),
            )));
        }
        let value = match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
            None if text.starts_with('-') => text.parse(),
            None => text.parse().map(u64::cast_signed),
        };
        value
            .map(Term::int)
            .map_err(|_| self.error(loc(pair), "the number does not fit in 64 bits"))
    }

    fn dag_argument(&mut self, pair: Pair<'_>) -> Result<DagArgumentSyntax> {
        let start = loc(&pair);
        let mut parts = Children::of(pair);
        let value = match parts.optional(Rule::value) {
            Some(value) => self.value(value)?,
            None => Expression {
                loc: start,
                kind: ExpressionKind::Literal(Term::unset()),
            },
        };
        Ok(DagArgumentSyntax {
            value,
            name: parts
                .next()
                .map(|name| self.names.intern(&name.as_str()[1..])),
        })
    }

    fn operation(&mut self, pair: Pair<'_>, start: Loc) -> Result<ExpressionKind> {
        let mut parts = Children::of(pair);
        let name = parts.required().as_str();
        let Some(operator) = Operator::from_name(name) else {
            let known = Operator::NAMES.iter().map(|name| format!("!{name}"));
            return Err(self
                .error(start, format!("unknown operator '!{name}'"))
                .with_suggestion(&format!("!{name}"), known));
        };
        let ty = parts.optional(Rule::ty).map(|ty| self.ty(ty)).transpose()?;
        match (operator.type_operand(), &ty) {
            (TypeOperand::Required, None) => {
                return Err(self.error(
                    start,
                    format!("!{name} needs a type, as in '!{name}<Type>(...)'"),
                ));
            }
            (TypeOperand::Never, Some(_)) => {
                return Err(self.error(start, format!("!{name} takes no type")));
            }
            _ => {}
        }

        let mut operands = Vec::new();
        while let Some(part) = parts.next() {
            let at = loc(&part);
            operands.push(self.value(part)?);
            match (parts.optional(Rule::case_value), operator == Operator::Cond) {
                (Some(case), true) => operands.push(self.value(Children::of(case).required())?),
                (Some(case), false) => {
                    return Err(self.error(loc(&case), "expected ',' or ')', found ':'"));
                }
                (None, true) => return Err(self.error(at, "expected 'condition : value' in !cond")),
                (None, false) => {}
            }
        }
        let counts = operator.operand_counts();
        if !counts.contains(&operands.len()) {
            let wanted = match counts.into_inner() {
                (1, 1) => "1 operand".to_owned(),
                (least, MANY) => format!("at least {least} operands"),
                (least, most) if least == most => format!("{least} operands"),
                (least, most) => format!("{least} to {most} operands"),
            };
            return Err(self.error(
                start,
                format!("!{name} takes {wanted}, but has {}", operands.len()),
            ));
        }
        Ok(ExpressionKind::Operation(operator, ty, operands))
    }

    pub(super) fn arguments(&mut self, pair: Pair<'_>) -> Result<Vec<ArgumentSyntax>> {
        let mut parts = Children::of(pair);
        let mut arguments = Vec::new();
        while let Some(part) = parts.next() {
            let first = self.value(part)?;
            arguments.push(match (parts.optional(Rule::named_value), &first.kind) {
                (None, _) => ArgumentSyntax {
                    name: None,
                    value: first,
                },
                (Some(value), &ExpressionKind::Identifier(name)) => ArgumentSyntax {
                    name: Some(Identifier {
                        name,
                        loc: first.loc,
                    }),
                    value: self.value(Children::of(value).required())?,
                },
                (Some(_), _) => {
                    return Err(self.error(
                        first.loc,
                        "expected the name of a template parameter before '='",
                    ));
                }
            });
        }
        Ok(arguments)
    }

    pub(super) fn ranges(&mut self, pair: Pair<'_>) -> Result<Vec<Range>> {
        pair.into_inner().map(|range| self.range(range)).collect()
    }

    pub(super) fn range(&mut self, pair: Pair<'_>) -> Result<Range> {
        let mut parts = Children::of(pair);
        Ok(Range {
            first: self.value(parts.required())?,
            last: parts.next().map(|last| self.value(last)).transpose()?,
        })
    }
}

/// The text of a string literal whose escapes the preprocessor has checked.
pub(super) fn unescape(literal: &str) -> String {
    let mut rest = &literal[1..literal.len() - 1];
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        text.push_str(plain);
        text.push_str(match &escaped[..1] {
            "n" => "\n",
            "t" => "\t",
            other => other,
        });
        rest = &escaped[1..];
    }
    text + rest
}
