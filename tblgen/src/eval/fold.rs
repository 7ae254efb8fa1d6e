//! Computes bang operators.
//!
//! Every function here gives `None` while an operand is not known well enough.

use std::cmp::Ordering;

use super::Evaluator;
use super::substitute::Substitution;
use crate::Result;
use crate::operator::{Operator, arithmetic};
use crate::source::Loc;
use crate::store::{Kind, Operation, RecordId, Term, Type};

/// Unwraps an operand, or leaves the operation for later.
macro_rules! known {
    ($operand:expr) => {
        match $operand {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

pub(super) type Folded = Result<Option<Term>>;

impl Evaluator {
    pub(super) fn fold_or_defer(
        &mut self,
        operation: Operation,
        context: &Substitution,
    ) -> Result<Term> {
        let loc = operation.site.0;
        match self.fold(&operation, context)? {
            Some(term) => Ok(term),
            None => self.make(Kind::Operation(operation), loc),
        }
    }

    fn fold(&mut self, operation: &Operation, context: &Substitution) -> Folded {
        use Operator as O;

        let operands = operation.operands.as_slice();
        match operation.operator {
            arithmetic!() => self.fold_arithmetic(operation),
            O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => {
                let ordering = known!(compare(&operands[0], &operands[1]));
                Ok(Some(Term::bit(match operation.operator {
                    O::Eq => ordering.is_eq(),
                    O::Ne => ordering.is_ne(),
                    O::Lt => ordering.is_lt(),
                    O::Le => ordering.is_le(),
                    O::Gt => ordering.is_gt(),
                    _ => ordering.is_ge(),
                })))
            }
            O::If => Ok(Some(
                operands[if known!(operands[0].as_int()) != 0 {
                    1
                } else {
                    2
                }]
                .clone(),
            )),
            O::Cond => {
                for case in operands.chunks(2) {
                    if known!(case[0].as_int()) != 0 {
                        return Ok(Some(
                            self.convert(&case[1], &operation.ty)
                                .unwrap_or_else(|| case[1].clone()),
                        ));
                    }
                }
                Err(self.error(operation.site.0, "no condition of this !cond is true"))
            }
            O::Initialized => Ok(operands[0]
                .is_concrete()
                .then(|| Term::int((!operands[0].is_unset()).into()))),
            O::Size | O::Empty => {
                let size = match operands[0].kind() {
                    Kind::List(elements, _) => elements.len(),
                    Kind::Dag(dag) => dag.arguments.len(),
                    Kind::Text(text) => text.text.len(),
                    _ => return Ok(None),
                };
                Ok(Some(Term::int(if operation.operator == O::Size {
                    size as i64
                } else {
                    (size == 0).into()
                })))
            }
            O::Cast | O::IsA | O::Exists | O::Instances => self.fold_typed(operation, context),
            O::Foreach | O::Filter | O::Foldl => self.fold_loop(operation, context),
            O::Find
            | O::Interleave
            | O::Match
            | O::Repr
            | O::StrConcat
            | O::Subst
            | O::Substr
            | O::ToLower
            | O::ToUpper => self.fold_string(operation),
            O::Element
            | O::Head
            | O::ListConcat
            | O::ListFlatten
            | O::ListRemove
            | O::ListSplat
            | O::Range
            | O::Slice
            | O::Span
            | O::Tail => self.fold_list(operation),
            O::Con
            | O::Dag
            | O::GetDagArg
            | O::GetDagName
            | O::GetDagOp
            | O::GetDagOpName
            | O::SetDagArg
            | O::SetDagName
            | O::SetDagOp
            | O::SetDagOpName => self.fold_dag(operation),
        }
    }

    fn fold_arithmetic(&self, operation: &Operation) -> Folded {
        let fail = |message: String| Err(self.error(operation.site.0, message));
        let a = known!(operation.operands[0].as_int());
        let b = known!(operation.operands.get(1).map_or(Some(0), Term::as_int));
        Ok(Some(Term::int(match operation.operator {
            Operator::Not => (a == 0).into(),
            Operator::LogTwo if a <= 0 => {
                return fail(format!("!logtwo needs a positive number, found {a}"));
            }
            Operator::LogTwo => a.ilog2().into(),
            Operator::Add => a.wrapping_add(b),
            Operator::Sub => a.wrapping_sub(b),
            Operator::Mul => a.wrapping_mul(b),
            Operator::Div if b == 0 => return fail("division by zero".to_owned()),
            Operator::Div if (a, b) == (i64::MIN, -1) => {
                return fail("the quotient does not fit in 64 bits".to_owned());
            }
            Operator::Div => a / b,
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            _ if !(0..64).contains(&b) => {
                return fail(format!(
                    "cannot shift by {b}; the count must be from 0 to 63"
                ));
            }
            Operator::Shl => a << b,
            Operator::Sra => a >> b,
            _ => (a.cast_unsigned() >> b).cast_signed(),
        })))
    }

    /// The operators that take a type.
    fn fold_typed(&mut self, operation: &Operation, context: &Substitution) -> Folded {
        let (operand, loc) = (&operation.operands[0], operation.site.0);
        let ty = known!(&operation.type_operand);
        match (operation.operator, ty, operand.kind()) {
            (Operator::Cast, Type::String, Kind::Def(def)) => {
                Ok(Some(Term::string(self.store.record_name(*def))))
            }
            (Operator::Cast, Type::String, _) if let Some(value) = operand.as_int() => {
                Ok(Some(Term::string(value.to_string())))
            }
            (Operator::Cast, Type::Record(_), Kind::Text(name)) => {
                match self.def_named(&name.text, loc, context) {
                    Some(def) if self.has_type(def, ty) => Ok(Some(Term::new(Kind::Def(def)))),
                    Some(_) => Err(self.error(
                        loc,
                        format!(
                            "the def '{}' is not of type '{}'",
                            name.text,
                            self.store.show_type(ty)
                        ),
                    )),
                    None if context.is_final => {
                        let known = self.store.defs.names().map(|name| self.text(name));
                        Err(self
                            .error(loc, format!("unknown def '{}'", name.text))
                            .with_suggestion(&name.text, known))
                    }
                    None => Ok(None),
                }
            }
            (Operator::Cast, ..) => {
                if let Type::Bits(width) = ty.innermost() {
                    self.spend(
                        operand
                            .as_list()
                            .map_or(1, |_| operand.size())
                            .saturating_mul(*width as usize),
                        loc,
                    )?;
                }
                Ok(self.convert(operand, ty))
            }
            (Operator::IsA, ..) => {
                let own = known!(Some(self.store.type_of(operand)).filter(|own| *own != Type::Any));
                let holds = self.store.is_subtype(&own, ty);
                let may_narrow = !holds && matches!(ty, Type::Record(_)) && !operand.is_concrete();
                Ok((!may_narrow).then(|| Term::int(holds.into())))
            }
            (Operator::Exists, _, Kind::Text(name)) => {
                Ok(match self.def_named(&name.text, loc, context) {
                    Some(def) => Some(Term::int(self.has_type(def, ty).into())),
                    None => context.is_final.then(|| Term::int(0)),
                })
            }
            (Operator::Instances, _, Kind::Text(pattern)) if context.is_final => {
                let pattern = self.regex(&pattern.text, loc)?;
                self.spend(self.store.defs.len(), loc)?;
                let defs = self.store.defs.values().copied();
                let mut defs: Vec<_> = defs
                    .filter(|&def| {
                        self.has_type(def, ty) && pattern.is_match(self.store.record_name(def))
                    })
                    .collect();
                defs.sort_by_key(|&def| self.store.record_name(def));
                let defs = defs
                    .into_iter()
                    .map(|def| Term::new(Kind::Def(def)))
                    .collect();
                self.make(Kind::List(defs, ty.clone()), loc).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn def_named(&self, name: &str, loc: Loc, context: &Substitution) -> Option<RecordId> {
        let name = self.store.names.find(name)?;
        let own = context
            .def
            .filter(|&def| self.store.record(def).name == name);
        own.or_else(|| self.store.defs.get(name, self.store.layer(loc)).copied())
    }

    fn has_type(&self, def: RecordId, ty: &Type) -> bool {
        matches!(ty, Type::Record(classes) if classes.iter().all(|&class| self.store.inherits(def, class)))
    }
}

pub(super) fn compare(a: &Term, b: &Term) -> Option<Ordering> {
    match (a.kind(), b.kind()) {
        (Kind::Text(a), Kind::Text(b)) => Some(a.text.cmp(&b.text)),
        (Kind::Def(a), Kind::Def(b)) => Some(a.cmp(b)),
        _ => Some(a.as_int()?.cmp(&b.as_int()?)),
    }
}
