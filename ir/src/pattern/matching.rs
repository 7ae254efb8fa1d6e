//! Matching the source of a pattern, and testing its conditions.

use smallvec::SmallVec;

use super::{Bound, Match};
use crate::constraint::{Subject, evaluate};
use crate::decl::{ArgumentMatch, Guard, OpMatch, Predicate, ValueMatch, Variable, same_name};
use crate::signatures::GuardFn;
use crate::{Ir, Op, OpFlag, Value};

/// A quick look at the ops that define the operands, which turns away most candidates before anything is bound.
#[inline]
pub(super) fn may_match(ir: &Ir, pattern: &OpMatch, op: Op) -> bool {
    same_name(op.name(ir), pattern.name) && may_have_operands(ir, pattern, op)
}

fn may_have_operands(ir: &Ir, pattern: &OpMatch, op: Op) -> bool {
    for argument in pattern.arguments {
        let is_possible = match *argument {
            ArgumentMatch::Operand(group, ref value) => may_be(ir, op, group, value),
            ArgumentMatch::Either(group, ref first, ref second) => {
                may_be(ir, op, group, first) && may_be(ir, op, group + 1, second)
                    || may_be(ir, op, group, second) && may_be(ir, op, group + 1, first)
            }
            _ => true,
        };
        if !is_possible {
            return false;
        }
    }
    true
}

#[inline(always)]
fn may_be(ir: &Ir, op: Op, group: u8, pattern: &ValueMatch) -> bool {
    if let ValueMatch::Any(..) = pattern {
        return true;
    }
    let first = op.operand_group(ir, group.into()).first();
    match (first.and_then(|value| value.defining_op(ir)), pattern) {
        (Some(op), ValueMatch::DefinedBy(inner)) => may_match(ir, inner, op),
        (Some(op), _) => op.has(ir, OpFlag::ConstantLike),
        (None, _) => false,
    }
}

impl Match {
    /// Matches with the current order of each `either`.
    pub(super) fn attempt(&mut self, ir: &Ir, op: Op) -> bool {
        if !self.op(ir, &self.decl.root, op) {
            return false;
        }
        for step in self.decl.computations {
            let Some(bound) = self.compute(ir, &step.expression) else {
                return false;
            };
            self.variables[usize::from(step.result)] = bound;
        }
        let mut guards = self.decl.guards.iter();
        guards.all(|guard| self.guard(ir, guard) == Some(true))
    }

    /// Forgets a failed attempt, and swaps the last `either` that is not swapped yet, if any.
    pub(super) fn backtrack(&mut self) -> Option<()> {
        let last = self.swaps.iter().rposition(|swapped| !swapped)?;
        self.swaps.truncate(last);
        self.swaps.push(true);
        self.met = 0;
        self.ops.clear();
        self.variables.fill(Bound::Unbound);
        Some(())
    }

    fn next_swap(&mut self) -> bool {
        if self.met == self.swaps.len() {
            self.swaps.push(false);
        }
        self.met += 1;
        self.swaps[self.met - 1]
    }

    fn bind(&mut self, variable: Option<Variable>, bound: impl FnOnce() -> Bound) -> bool {
        let Some(variable) = variable else {
            return true;
        };
        match &mut self.variables[usize::from(variable)] {
            slot @ Bound::Unbound => {
                *slot = bound();
                true
            }
            earlier => *earlier == bound(),
        }
    }

    fn op(&mut self, ir: &Ir, pattern: &OpMatch, op: Op) -> bool {
        self.ops.push(op);
        same_name(op.name(ir), pattern.name)
            && self.bind(pattern.results, || Bound::Values(op.results(ir).collect()))
            && self.arguments(ir, pattern.arguments, op)
    }

    fn arguments(&mut self, ir: &Ir, arguments: &[ArgumentMatch], op: Op) -> bool {
        let group = |index: u8| op.operand_group(ir, index.into());
        arguments.iter().all(|argument| match argument {
            ArgumentMatch::Operand(index, pattern) => self.values(ir, pattern, group(*index)),
            ArgumentMatch::Either(index, first, second) => {
                let swap = u8::from(self.next_swap());
                self.values(ir, first, group(index + swap))
                    && self.values(ir, second, group(index + 1 - swap))
            }
            ArgumentMatch::Variadic(index, patterns, variable) => {
                let values = group(*index);
                values.len() == patterns.len()
                    && patterns
                        .iter()
                        .zip(values)
                        .all(|(pattern, &value)| self.values(ir, pattern, &[value]))
                    && self.bind(*variable, || Bound::Values(values.into()))
            }
            ArgumentMatch::Absent(index) => op.property(ir, (*index).into()).is_none(),
            ArgumentMatch::Property(index, predicate, variable) => {
                let attr = op.property_or_default(ir, (*index).into());
                let satisfied = match attr {
                    Some(attr) => holds(ir, predicate, Subject::Attr(attr)),
                    None => matches!(predicate, Predicate::True),
                };
                satisfied && self.bind(*variable, || Bound::Attr(attr))
            }
        })
    }

    fn values(&mut self, ir: &Ir, pattern: &ValueMatch, values: &[Value]) -> bool {
        match (pattern, values) {
            (ValueMatch::Any(predicate, variable), _) => {
                values
                    .iter()
                    .all(|&value| holds(ir, predicate, Subject::Value(ir, value)))
                    && self.bind(*variable, || Bound::Values(values.into()))
            }
            (ValueMatch::DefinedBy(pattern), [value]) => value
                .defining_op(ir)
                .is_some_and(|op| op != self.ops[0] && self.op(ir, pattern, op)),
            (ValueMatch::Constant(predicate, variable), [value]) => {
                value.constant(ir).is_some_and(|attr| {
                    holds(ir, predicate, Subject::Attr(attr))
                        && self.bind(*variable, || Bound::Attr(Some(attr)))
                })
            }
            _ => false,
        }
    }

    /// Whether the guard holds; `None` if that depends on code that cannot run.
    fn guard(&self, ir: &Ir, guard: &Guard) -> Option<bool> {
        let each = |guards: &[Guard]| -> Option<SmallVec<[bool; 4]>> {
            guards.iter().map(|guard| self.guard(ir, guard)).collect()
        };
        match guard {
            Guard::Holds(predicate, variable) => match self.get(*variable) {
                Bound::Values(values) => values.iter().try_fold(true, |all, &value| {
                    Some(all && evaluate(ir, predicate, Subject::Value(ir, value))?)
                }),
                Bound::Attr(Some(attr)) => evaluate(ir, predicate, Subject::Attr(*attr)),
                Bound::Type(ty) => evaluate(ir, predicate, Subject::Type(*ty)),
                Bound::Attr(None) | Bound::Unbound => Some(false),
            },
            Guard::SameType(left, right) => {
                Some(self.get(*left).types(ir) == self.get(*right).types(ir))
            }
            Guard::Code(hook, variables) => {
                Some(hook.get::<GuardFn>()?(ir, &self.gather(variables)))
            }
            Guard::Not(guard) => self.guard(ir, guard).map(|holds| !holds),
            Guard::Any(guards) => Some(each(guards)?.contains(&true)),
            Guard::All(guards) => Some(!each(guards)?.contains(&false)),
        }
    }
}

#[inline]
fn holds(ir: &Ir, predicate: &Predicate, subject: Subject) -> bool {
    matches!(predicate, Predicate::True) || evaluate(ir, predicate, subject) == Some(true)
}
