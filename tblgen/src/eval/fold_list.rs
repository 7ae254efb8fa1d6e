//! Computes the bang operators that build lists and walk them.

use std::cmp::Ordering;

use super::Evaluator;
use super::substitute::Substitution;
use crate::operator::Operator;
use crate::store::{Kind, Operation, Term, Type};
use crate::{Result, limits};

use super::fold::{Folded, compare, known};

impl Evaluator {
    pub(super) fn fold_loop(&mut self, operation: &Operation, context: &Substitution) -> Folded {
        let (operands, loc) = (operation.operands.as_slice(), operation.site.0);
        let body = &operands[operands.len() - 1];
        let variables: Vec<_> = operands[operation.operator.bound_operands()]
            .iter()
            .filter_map(Term::as_variable)
            .collect();
        let mut call = |this: &mut Self, values: &[&Term]| {
            let mut with = context.emptied();
            variables
                .iter()
                .zip(values)
                .for_each(|(&name, &value)| with.bind(name, value.clone()));
            this.spend(1, loc)?;
            this.substitute(body, &mut with)
        };
        if let Some(dag) = operands[1].as_dag() {
            return self.map_dag(dag, &mut call).map(Some);
        }
        let elements = known!(operands[1].as_list());
        if operation.operator == Operator::Foldl {
            return elements
                .iter()
                .try_fold(operands[0].clone(), |sum, element| {
                    call(self, &[&sum, element])
                })
                .map(Some);
        }
        let mut results = Vec::with_capacity(elements.len());
        for element in elements {
            let result = call(self, &[element])?;
            if operation.operator == Operator::Foreach {
                results.push(result);
            } else if known!(result.as_int()) != 0 {
                results.push(element.clone());
            }
        }
        self.list_result(results, operation)
    }

    fn list_result(&mut self, elements: Vec<Term>, operation: &Operation) -> Folded {
        let element_type = operation.ty.element().cloned().unwrap_or(Type::Any);
        self.make(Kind::List(elements, element_type), operation.site.0)
            .map(Some)
    }

    pub(super) fn fold_list(&mut self, operation: &Operation) -> Folded {
        let (operands, loc) = (operation.operands.as_slice(), operation.site.0);
        let list = |index: usize| operands[index].as_list();
        let int = |index: usize| operands[index].as_int();
        let element = |list: &[Term], index: i64| {
            let element = usize::try_from(index)
                .ok()
                .and_then(|index| list.get(index).cloned());
            element.ok_or_else(|| {
                self.error(
                    loc,
                    format!(
                        "index {index} is out of range for a list of length {}",
                        list.len()
                    ),
                )
            })
        };
        let length = |length: i128| match usize::try_from(length.max(0)) {
            Ok(length) if length <= limits::RANGE_LENGTH => Ok(length),
            _ => Err(self.error(
                loc,
                format!(
                    "{length} elements are more than the limit of {}",
                    limits::RANGE_LENGTH
                ),
            )),
        };
        let sequence = |first: i64, step: i64, count: usize| {
            (0..count as i64)
                .map(|index| Term::int(first.wrapping_add(index.wrapping_mul(step))))
                .collect()
        };
        let elements = match operation.operator {
            Operator::Element => return element(known!(list(0)), known!(int(1))).map(Some),
            Operator::Slice => {
                let source = known!(list(0));
                let indices: Vec<_> = known!(known!(list(1)).iter().map(Term::as_int).collect());
                indices
                    .into_iter()
                    .map(|index| element(source, index))
                    .collect::<Result<_>>()?
            }
            Operator::Head | Operator::Tail => match known!(list(0)) {
                [] => {
                    return Err(self.error(
                        loc,
                        format!("{} of an empty list", operation.operator.title()),
                    ));
                }
                [head, ..] if operation.operator == Operator::Head => {
                    return Ok(Some(head.clone()));
                }
                [_, tail @ ..] => tail.to_vec(),
            },
            Operator::ListConcat => [known!(list(0)), known!(list(1))].concat(),
            Operator::ListFlatten => match operands[0].kind() {
                Kind::List(lists, Type::List(_)) => {
                    known!(lists.iter().map(Term::as_list).collect::<Option<Vec<_>>>()).concat()
                }
                _ => known!(list(0)).to_vec(),
            },
            Operator::ListRemove => {
                let (source, unwanted) = (known!(list(0)), known!(list(1)));
                known!(operands.iter().all(Term::is_concrete).then_some(()));
                self.spend(source.len().saturating_mul(unwanted.len()) / 8, loc)?;
                let is_kept = |element: &&Term| {
                    !unwanted
                        .iter()
                        .any(|other| compare(element, other) == Some(Ordering::Equal))
                };
                source.iter().filter(is_kept).cloned().collect()
            }
            Operator::ListSplat => match known!(int(1)) {
                count @ ..0 => {
                    return Err(self.error(loc, format!("!listsplat cannot make {count} copies")));
                }
                count => vec![operands[0].clone(); length(count.into())?],
            },
            Operator::Span => {
                let (first, last) = (known!(int(0)), known!(int(1)));
                if first < 0 || last < 0 {
                    return Err(self.error(loc, "the ends of a range cannot be negative"));
                }
                sequence(
                    first,
                    if first <= last { 1 } else { -1 },
                    length(i128::from(first.abs_diff(last)) + 1)?,
                )
            }
            _ => {
                let (start, end, step) = (known!(int(0)), known!(int(1)), known!(int(2)));
                if step == 0 {
                    return Err(self.error(loc, "the step of !range cannot be 0"));
                }
                let distance = (i128::from(end) - i128::from(start)) * i128::from(step.signum());
                let stride = i128::from(step).abs();
                sequence(start, step, length((distance + stride - 1) / stride)?)
            }
        };
        self.list_result(elements, operation)
    }
}
