//! Checks the operands of bang operators and works out their result types.

use super::Evaluator;
use super::substitute::Substitution;
use crate::Result;
use crate::operator::{MANY, Operator, arithmetic};
use crate::source::Loc;
use crate::store::{Operation, Site, Term, Type};
use crate::syntax::ast::{Expression, ExpressionKind, Identifier, TypeSyntax};

/// A term and where it was written.
type Operand = (Term, Loc);

impl Evaluator {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        ty: Option<&TypeSyntax>,
        operands: &[Expression],
        loc: Loc,
    ) -> Result<Term> {
        match operator {
            Operator::Foreach | Operator::Filter => {
                return self.scoped(|this| this.mapping(operator, operands, loc));
            }
            Operator::Foldl => return self.scoped(|this| this.reduction(operands, loc)),
            _ => {}
        }
        let ty = ty.map(|ty| self.ty(ty)).transpose()?;
        let mut terms = Vec::with_capacity(operands.len());
        for operand in operands {
            terms.push((self.value(operand)?, operand.loc));
        }
        self.add_default_operands(operator, &mut terms, loc)?;
        self.checked(operator, ty, terms, loc)
    }

    fn add_default_operands(
        &mut self,
        operator: Operator,
        operands: &mut Vec<Operand>,
        loc: Loc,
    ) -> Result<()> {
        let default = match (operator, operands.len()) {
            (Operator::Find, 2) => Term::int(0),
            (Operator::Substr, 2) => Term::int(i64::MAX),
            (Operator::Instances, 0) => Term::string(".*"),
            (Operator::Range, 2) => Term::int(1),
            (Operator::Range, 1) => {
                if self.store.type_of(&operands[0].0).element().is_some() {
                    operands[0].0 = self.checked(Operator::Size, None, operands.clone(), loc)?;
                }
                operands.insert(0, (Term::int(0), loc));
                Term::int(1)
            }
            _ => return Ok(()),
        };
        operands.push((default, loc));
        Ok(())
    }

    /// Applies an operator that binds no variable, after checking its operands.
    pub(super) fn checked(
        &mut self,
        operator: Operator,
        type_operand: Option<Type>,
        operands: Vec<Operand>,
        loc: Loc,
    ) -> Result<Term> {
        let ty = self.result_type(operator, type_operand.as_ref(), &operands, loc)?;
        let terms = operands.into_iter().map(|(term, _)| term);
        if operator == Operator::Cond || *operator.operand_counts().end() != MANY {
            return self.apply(operator, terms.collect(), type_operand, ty, loc);
        }
        let mut terms = terms.rev();
        let last = terms.next().expect("an associative operator has operands");
        terms.try_fold(last, |right, left| {
            self.apply(operator, vec![left, right], None, ty.clone(), loc)
        })
    }

    /// Computes an operation whose operands are known to fit, or leaves it for later.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        operands: Vec<Term>,
        type_operand: Option<Type>,
        ty: Type,
        loc: Loc,
    ) -> Result<Term> {
        let mut context = Substitution::new(loc);
        // Outside any record there is no later, so `!instances` sees the defs that exist now.
        context.is_final =
            operator == Operator::Instances && self.current.is_none() && self.gathering.is_empty();
        self.fold_or_defer(
            Operation {
                operator,
                operands,
                type_operand,
                ty,
                site: Site(loc),
            },
            &context,
        )
    }

    fn result_type(
        &self,
        operator: Operator,
        type_operand: Option<&Type>,
        operands: &[Operand],
        loc: Loc,
    ) -> Result<Type> {
        use Operator as O;
        use Type::{Any, Bit, Dag, Int, String};

        let type_of = |index: usize| self.store.type_of(&operands[index].0);
        let mismatch = |index: usize, wanted: &str| {
            let (term, loc) = &operands[index];
            self.error(
                *loc,
                format!(
                    "{} expects {wanted}, found {}",
                    operator.title(),
                    self.describe(term)
                ),
            )
        };
        let check = |index: usize, ty: &Type| {
            if self.store.is_convertible(&type_of(index), ty) {
                Ok(())
            } else {
                Err(mismatch(index, &format!("'{}'", self.store.show_type(ty))))
            }
        };
        // The last of `wanted` stands for all further operands.
        let signature = |wanted: &[Type], result: Type| {
            (0..operands.len())
                .try_for_each(|index| check(index, &wanted[index.min(wanted.len() - 1)]))?;
            Ok(result)
        };
        let element = |index: usize| match type_of(index) {
            Type::List(element) => Ok((*element).clone()),
            Any => Ok(Any),
            _ => Err(mismatch(index, "a list")),
        };
        let common = |indices: &mut dyn Iterator<Item = usize>| {
            let mut common = Any;
            for index in indices {
                let joined = self.store.common_type(&common, &type_of(index));
                common = joined.ok_or_else(|| {
                    mismatch(
                        index,
                        &format!("a match for '{}'", self.store.show_type(&common)),
                    )
                })?;
            }
            Ok(common)
        };
        let key = |index: usize| {
            check(index, &Int)
                .or_else(|_| check(index, &String))
                .map_err(|_| mismatch(index, "an index or a name"))
        };
        let any_record = || Type::Record([].into());
        let given = || type_operand.cloned().unwrap_or_else(any_record);

        match operator {
            arithmetic!() => signature(&[Int], Int),
            O::StrConcat | O::ToLower | O::ToUpper => signature(&[String], String),
            O::Substr => signature(&[String, Int], String),
            O::Find => signature(&[String, String, Int], Int),
            O::Match => signature(&[String], Bit),
            O::Repr => Ok(String),
            O::Initialized | O::IsA => Ok(Int),
            O::Cast => Ok(given()),
            O::Exists | O::Instances if !matches!(given(), Type::Record(_)) => Err(self.error(
                loc,
                format!("{} needs a class as its type", operator.title()),
            )),
            O::Exists => signature(&[String], Int),
            O::Instances => signature(&[String], Type::list_of(given())),
            O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => match common(&mut (0..2))
                .or_else(|error| signature(&[Int], Int).map_err(|_| error))?
            {
                Type::Record(_) if !matches!(operator, O::Eq | O::Ne) => {
                    Err(mismatch(0, "a number or a string"))
                }
                Type::List(_) | Dag => Err(mismatch(0, "a number, a string or a record")),
                _ => Ok(Bit),
            },
            O::If => check(0, &Int).and_then(|()| common(&mut (1..3))),
            O::Cond => {
                (0..operands.len())
                    .step_by(2)
                    .try_for_each(|index| check(index, &Int))?;
                common(&mut (1..operands.len()).step_by(2))
            }
            O::Subst => Ok(type_of(2)),
            O::Size | O::Empty => match type_of(0) {
                Type::List(_) | String | Dag | Any => Ok(Int),
                _ => Err(mismatch(0, "a list, a string or a dag")),
            },
            O::Head => element(0),
            O::Tail => element(0).map(Type::list_of),
            O::ListConcat | O::ListRemove => {
                element(0).and_then(|_| common(&mut (0..operands.len())))
            }
            O::ListFlatten => Ok(match element(0)? {
                inner @ Type::List(_) => inner,
                other => Type::list_of(other),
            }),
            O::ListSplat => signature(&[Any, Int], Type::list_of(type_of(0))),
            O::Interleave => match element(0)? {
                Type::List(_) | Type::Record(_) | Dag => {
                    Err(mismatch(0, "a list of strings or numbers"))
                }
                _ => signature(&[Any, String], String),
            },
            O::Range | O::Span => signature(&[Int], Type::list_of(Int)),
            O::Element => signature(&[Any, Int], element(0)?),
            O::Slice => signature(&[Any, Type::list_of(Int)], Type::list_of(element(0)?)),
            O::Con => signature(&[Dag], Dag),
            O::Dag => element(1).and_then(|_| signature(&[Any, Any, Type::list_of(String)], Dag)),
            O::GetDagOp => signature(&[Dag], given()),
            O::GetDagOpName => signature(&[Dag], String),
            O::GetDagArg => key(1).and_then(|()| signature(&[Dag, Any], given())),
            O::GetDagName => signature(&[Dag, Int], String),
            O::SetDagOp => signature(&[Dag, any_record()], Dag),
            O::SetDagOpName => signature(&[Dag, String], Dag),
            O::SetDagArg => key(1).and_then(|()| signature(&[Dag, Any], Dag)),
            O::SetDagName => key(1).and_then(|()| signature(&[Dag, Any, String], Dag)),
            O::Foreach | O::Filter | O::Foldl => {
                unreachable!("operators that bind are typed as they are evaluated")
            }
        }
    }

    /// `!foreach(variable, sequence, body)` or `!filter(variable, list, predicate)`.
    fn mapping(&mut self, operator: Operator, operands: &[Expression], loc: Loc) -> Result<Term> {
        let sequence = self.value(&operands[1])?;
        let sequence_type = self.store.type_of(&sequence);
        let over_dag = operator == Operator::Foreach && sequence_type == Type::Dag;
        let element = if over_dag {
            Type::Any
        } else {
            self.element_type(operator, &sequence, operands[1].loc)?
        };
        let variable = self.bind_operand(&operands[0], element)?;
        let body = self.value(&operands[2])?;
        let ty = match operator {
            Operator::Filter => self
                .expect(&body, &Type::Int, "the predicate", operands[2].loc)
                .map(|()| sequence_type)?,
            _ if over_dag => Type::Dag,
            _ => Type::list_of(self.store.type_of(&body)),
        };
        self.apply(operator, vec![variable, sequence, body], None, ty, loc)
    }

    /// `!foldl(start, list, accumulator, variable, body)`.
    fn reduction(&mut self, operands: &[Expression], loc: Loc) -> Result<Term> {
        let (start, list) = (self.value(&operands[0])?, self.value(&operands[1])?);
        let start_type = self.store.type_of(&start);
        let element = self.element_type(Operator::Foldl, &list, operands[1].loc)?;
        let accumulator = self.bind_operand(&operands[2], start_type.clone())?;
        let variable = self.bind_operand(&operands[3], element)?;
        let body = self.value(&operands[4])?;
        self.expect(
            &body,
            &start_type,
            "the next value of the accumulator",
            operands[4].loc,
        )?;
        let ty = if *start_type.innermost() == Type::Any {
            self.store.type_of(&body)
        } else {
            start_type
        };
        self.apply(
            Operator::Foldl,
            vec![start, list, accumulator, variable, body],
            None,
            ty,
            loc,
        )
    }

    fn element_type(&self, operator: Operator, list: &Term, loc: Loc) -> Result<Type> {
        let element = self.store.type_of(list).element().cloned();
        element.ok_or_else(|| {
            self.error(
                loc,
                format!(
                    "{} expects a list, found {}",
                    operator.title(),
                    self.describe(list)
                ),
            )
        })
    }

    fn bind_operand(&mut self, operand: &Expression, ty: Type) -> Result<Term> {
        match operand.kind {
            ExpressionKind::Identifier(name) => self.bind(
                Identifier {
                    name,
                    loc: operand.loc,
                },
                ty,
            ),
            _ => Err(self.error(operand.loc, "expected the name of a variable")),
        }
    }
}
