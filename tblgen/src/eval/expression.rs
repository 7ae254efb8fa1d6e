//! Evaluates expressions into terms.

use super::Evaluator;
use super::scope::Mode;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{DagArgument, DagTerm, Kind, Site, Term, Type};
use crate::syntax::ast::{
    DagArgumentSyntax, Expression, ExpressionKind, Identifier, Range, Suffix, TypeSyntax,
};
use crate::{Result, limits};

impl Evaluator {
    pub(super) fn value(&mut self, expression: &Expression) -> Result<Term> {
        self.expression(expression, Mode::Value)
    }

    pub(super) fn expression(&mut self, expression: &Expression, mode: Mode) -> Result<Term> {
        let loc = expression.loc;
        match &expression.kind {
            ExpressionKind::Literal(term) => Ok(term.clone()),
            &ExpressionKind::Identifier(name) => self.look_up(Identifier { name, loc }, mode),
            ExpressionKind::Instance(parent) => {
                let (class, arguments) = self.class_use(parent)?;
                self.instance(class, arguments, loc)
            }
            ExpressionKind::Bits(parts) => self.bits(parts, loc),
            ExpressionKind::List(elements, ty) => self.list(elements, ty.as_ref(), loc),
            ExpressionKind::Dag(parts) => self.dag(parts, loc),
            ExpressionKind::Operation(operator, ty, operands) => {
                self.operation(*operator, ty.as_ref(), operands, loc)
            }
            ExpressionKind::Suffixed(base, suffixes) => {
                // A spelling has no fields, so `"x" # Def.field` can only mean the def.
                let mode = if matches!(suffixes[0], Suffix::Field(_)) {
                    Mode::Value
                } else {
                    mode
                };
                let base = self.expression(base, mode)?;
                suffixes
                    .iter()
                    .try_fold(base, |term, suffix| self.suffix(term, suffix, loc))
            }
            ExpressionKind::Paste(operands) => self.paste(operands, mode),
        }
    }

    fn bits(&mut self, parts: &[Expression], loc: Loc) -> Result<Term> {
        let mut bits = Vec::new();
        for part in parts {
            let term = self.value(part)?;
            if let Type::Bits(width) = self.store.type_of(&term) {
                bits.extend((0..width).rev().map(|index| self.bit_of(&term, index)));
            } else {
                let bit = self.coerce(&term, &Type::Bit, part.loc)?;
                bits.push(bit.ok_or_else(|| {
                    self.error(
                        part.loc,
                        format!("expected a bit, found {}", self.describe(&term)),
                    )
                })?);
            }
            if bits.len() > limits::BITS_WIDTH {
                return Err(self.error(
                    loc,
                    format!("more bits than the limit of {}", limits::BITS_WIDTH),
                ));
            }
        }
        bits.reverse();
        self.make(Kind::Bits(bits), loc)
    }

    fn list(
        &mut self,
        elements: &[Expression],
        given: Option<&TypeSyntax>,
        loc: Loc,
    ) -> Result<Term> {
        let given = given.map(|ty| self.ty(ty)).transpose()?;
        let mut terms = Vec::with_capacity(elements.len());
        let mut common = Type::Any;
        for element in elements {
            let term = self.value(element)?;
            let own = self.store.type_of(&term);
            let joined = match &given {
                Some(given) => self
                    .store
                    .is_convertible(&own, given)
                    .then(|| given.clone()),
                None => self.store.common_type(&common, &own),
            };
            common = joined.ok_or_else(|| {
                let wanted = self.store.show_type(given.as_ref().unwrap_or(&common));
                self.error(
                    element.loc,
                    format!("a list of '{wanted}' cannot hold {}", self.describe(&term)),
                )
            })?;
            terms.push(term);
        }
        self.make(Kind::List(terms, given.unwrap_or(common)), loc)
    }

    fn dag(&mut self, parts: &[DagArgumentSyntax], loc: Loc) -> Result<Term> {
        let mut arguments = Vec::with_capacity(parts.len());
        for DagArgumentSyntax { value, name } in parts {
            arguments.push(DagArgument {
                value: self.value(value)?,
                name: *name,
                site: Site(value.loc),
            });
        }
        let operator = arguments.remove(0);
        self.make(
            Kind::Dag(DagTerm {
                operator,
                arguments,
                site: Site(loc),
            }),
            loc,
        )
    }

    /// `#` groups to the right. It joins lists after a list, and strings after anything else.
    fn paste(&mut self, operands: &[Expression], mut mode: Mode) -> Result<Term> {
        let mut terms = Vec::with_capacity(operands.len());
        for operand in operands {
            let term = self.expression(operand, mode)?;
            mode = if self.is_list(&term) {
                Mode::Value
            } else {
                Mode::Name
            };
            terms.push((term, operand.loc));
        }
        let (mut right, mut right_loc) = terms.pop().expect("a paste has an operand");
        if terms.is_empty() && !self.is_list(&right) {
            return self.stringify(right, right_loc);
        }
        for (left, loc) in terms.into_iter().rev() {
            right = if self.is_list(&left) {
                self.checked(
                    Operator::ListConcat,
                    None,
                    vec![(left, loc), (right, right_loc)],
                    loc,
                )?
            } else {
                let operands = vec![
                    self.stringify(left, loc)?,
                    self.stringify(right, right_loc)?,
                ];
                self.apply(Operator::StrConcat, operands, None, Type::String, loc)?
            };
            right_loc = loc;
        }
        Ok(right)
    }

    fn is_list(&self, term: &Term) -> bool {
        matches!(self.store.type_of(term), Type::List(_))
    }

    fn stringify(&mut self, term: Term, loc: Loc) -> Result<Term> {
        match self.store.type_of(&term) {
            Type::String => Ok(term),
            Type::List(_) | Type::Dag => Err(self.error(
                loc,
                format!("cannot paste {} into a string", self.describe(&term)),
            )),
            _ => self.apply(
                Operator::Cast,
                vec![term],
                Some(Type::String),
                Type::String,
                loc,
            ),
        }
    }

    fn suffix(&mut self, term: Term, suffix: &Suffix, loc: Loc) -> Result<Term> {
        match suffix {
            Suffix::Field(field) => self.field_access(term, *field),
            Suffix::Bits(ranges) => {
                let width = match self.store.type_of(&term) {
                    Type::Bits(width) => width,
                    Type::Int => 64,
                    _ => {
                        return Err(self
                            .error(loc, format!("cannot take bits of {}", self.describe(&term))));
                    }
                };
                let indices = self.bit_indices(ranges, width)?;
                self.make(
                    Kind::Bits(
                        indices
                            .into_iter()
                            .map(|index| self.bit_of(&term, index))
                            .collect(),
                    ),
                    loc,
                )
            }
            Suffix::Element(index) => {
                let index = (self.value(index)?, index.loc);
                let operator = if self.is_list(&index.0) {
                    Operator::Slice
                } else {
                    Operator::Element
                };
                self.checked(operator, None, vec![(term, loc), index], loc)
            }
            Suffix::Slice(ranges) => {
                let indices = self.range_list(ranges)?;
                self.checked(
                    Operator::Slice,
                    None,
                    vec![(term, loc), (indices, loc)],
                    loc,
                )
            }
        }
    }

    fn field_access(&mut self, term: Term, Identifier { name, loc }: Identifier) -> Result<Term> {
        let owners = match (term.as_def(), self.store.type_of(&term)) {
            (Some(def), _) => [def].into(),
            (None, Type::Record(classes)) => classes,
            (None, Type::Int) if self.text(name).starts_with(|c: char| c.is_ascii_digit()) => {
                let number = format!("{}.{}", self.store.show(&term), self.text(name));
                let message = format!(
                    "TableGen has no fractions; write the number as a string, as in \"{number}\""
                );
                return Err(self.error(loc, message));
            }
            _ => return Err(self.error(loc, format!("{} has no fields", self.describe(&term)))),
        };
        let Some(field) = self.store.class_field(&owners, name) else {
            let known = owners
                .iter()
                .flat_map(|&owner| &self.store.record(owner).body.fields)
                .map(|field| self.text(field.name));
            let message = format!(
                "{} has no field '{}'",
                self.describe(&term),
                self.text(name)
            );
            return Err(self
                .error(loc, message)
                .with_suggestion(self.text(name), known));
        };
        self.field_of(term, name, field.ty.clone(), loc)
    }

    /// The list of the integers that `ranges` name.
    pub(super) fn range_list(&mut self, ranges: &[Range]) -> Result<Term> {
        let mut lists = Vec::with_capacity(ranges.len());
        for Range { first, last } in ranges {
            let (term, loc) = (self.value(first)?, first.loc);
            let list = match last {
                Some(last) => {
                    let last = (self.value(last)?, last.loc);
                    self.checked(Operator::Span, None, vec![(term, loc), last], loc)?
                }
                None if self.is_list(&term) => term,
                None => {
                    self.expect(&term, &Type::Int, "an index", loc)?;
                    self.make(Kind::List(vec![term], Type::Int), loc)?
                }
            };
            lists.push((list, loc));
        }
        if lists.iter().all(|(list, _)| list.as_list().is_some()) {
            self.check_size(lists.iter().map(|(list, _)| list.size()).sum(), lists[0].1)?;
            let indices = lists
                .iter()
                .filter_map(|(list, _)| list.as_list())
                .flatten();
            return self.make(
                Kind::List(indices.cloned().collect(), Type::Int),
                lists[0].1,
            );
        }
        self.checked(Operator::ListConcat, None, lists, ranges[0].first.loc)
    }

    /// The bit numbers that `ranges` name, in the order of the bits of a value: last written first.
    pub(super) fn bit_indices(&mut self, ranges: &[Range], width: u32) -> Result<Vec<u32>> {
        let (list, loc) = (self.range_list(ranges)?, ranges[0].first.loc);
        let known = list.as_list().and_then(|indices| {
            indices
                .iter()
                .rev()
                .map(Term::as_int)
                .collect::<Option<Vec<_>>>()
        });
        let indices = known.ok_or_else(|| self.error(loc, "bit numbers must be constants"))?;
        let checked = |index: i64| {
            let in_range = u32::try_from(index).ok().filter(|&index| index < width);
            in_range.ok_or_else(|| {
                self.error(
                    loc,
                    format!("bit {index} is out of range for 'bits<{width}>'"),
                )
            })
        };
        indices.into_iter().map(checked).collect()
    }

    /// Checks that `term` converts to `ty`. `role` says what it is used as.
    pub(super) fn expect(&self, term: &Term, ty: &Type, role: &str, loc: Loc) -> Result<()> {
        if self.store.is_convertible(&self.store.type_of(term), ty) {
            return Ok(());
        }
        Err(self.error(
            loc,
            format!(
                "expected '{}' as {role}, found {}",
                self.store.show_type(ty),
                self.describe(term)
            ),
        ))
    }
}
