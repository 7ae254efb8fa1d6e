//! Computes the bang operators that build dags and take them apart.

use super::Evaluator;
use super::fold::{Folded, known};
use crate::Result;
use crate::operator::Operator;
use crate::source::Loc;
use crate::store::{DagArgument, DagTerm, Kind, Name, Operation, Site, Term};

impl Evaluator {
    pub(super) fn fold_dag(&mut self, operation: &Operation) -> Folded {
        let (operands, loc) = (operation.operands.as_slice(), operation.site.0);
        if operation.operator == Operator::Dag {
            return self.build_dag(operands, operation.site);
        }
        let dag = known!(operands[0].as_dag());
        let spelled = |name: Option<Name>| {
            Some(name.map_or_else(Term::unset, |name| Term::string(self.text(name))))
        };
        let has_result_type = |term: &Term| {
            self.store
                .is_convertible(&self.store.type_of(term), &operation.ty)
        };
        match operation.operator {
            Operator::GetDagOp if has_result_type(&dag.operator.value) => {
                return Ok(Some(dag.operator.value.clone()));
            }
            Operator::GetDagOp => {
                let (wanted, found) = (
                    self.store.show_type(&operation.ty),
                    self.describe(&dag.operator.value),
                );
                return Err(self.error(
                    loc,
                    format!("expected '{wanted}' as the dag's operator, found {found}"),
                ));
            }
            Operator::GetDagOpName => return Ok(spelled(dag.operator.name)),
            Operator::GetDagName => {
                return Ok(spelled(
                    dag.arguments[known!(self.argument_index(dag, &operands[1], loc)?)].name,
                ));
            }
            Operator::GetDagArg => {
                let value =
                    &dag.arguments[known!(self.argument_index(dag, &operands[1], loc)?)].value;
                return Ok(if has_result_type(value) {
                    Some(value.clone())
                } else {
                    value.is_concrete().then(Term::unset)
                });
            }
            _ => {}
        }

        let (mut operator, mut arguments) = (dag.operator.clone(), dag.arguments.clone());
        match operation.operator {
            // The name goes with the old operator.
            Operator::SetDagOp => {
                known!(operands[1].as_def());
                (operator.value, operator.name) = (operands[1].clone(), None);
            }
            Operator::SetDagOpName => operator.name = known!(self.argument_name(&operands[1])),
            Operator::SetDagArg => {
                arguments[known!(self.argument_index(dag, &operands[1], loc)?)].value =
                    operands[2].clone()
            }
            Operator::SetDagName => {
                arguments[known!(self.argument_index(dag, &operands[1], loc)?)].name =
                    known!(self.argument_name(&operands[2]))
            }
            _ => {
                let other = known!(operands[1].as_dag());
                let (left, right) = (&dag.operator.value, &other.operator.value);
                known!((left.is_concrete() && right.is_concrete()).then_some(()));
                if left.is_unset() {
                    operator.value = right.clone();
                } else if !right.is_unset() && left != right {
                    let (left, right) = (self.excerpt(left), self.excerpt(right));
                    return Err(self.error(loc, format!("!con cannot join dags with the different operators '{left}' and '{right}'")));
                }
                operator.name = operator.name.or(other.operator.name);
                arguments.extend_from_slice(&other.arguments);
            }
        }
        self.make(
            Kind::Dag(DagTerm {
                operator,
                arguments,
                site: dag.site,
            }),
            loc,
        )
        .map(Some)
    }

    /// `!dag(operator, values, names)`, where either list may be `?`.
    fn build_dag(&mut self, operands: &[Term], site: Site) -> Folded {
        let (values, names) = (&operands[1], &operands[2]);
        let length = known!(values.as_list().or(names.as_list())).len();
        let unset = vec![Term::unset(); length];
        let values = if values.is_unset() {
            &unset
        } else {
            known!(values.as_list())
        };
        let names = if names.is_unset() {
            &unset
        } else {
            known!(names.as_list())
        };
        if values.len() != names.len() {
            return Err(self.error(
                site.0,
                format!("!dag has {} values but {} names", values.len(), names.len()),
            ));
        }
        let mut arguments = Vec::with_capacity(length);
        for (value, name) in values.iter().zip(names) {
            arguments.push(DagArgument {
                value: value.clone(),
                name: known!(self.argument_name(name)),
                site,
            });
        }
        let operator = DagArgument {
            value: operands[0].clone(),
            name: None,
            site,
        };
        self.make(
            Kind::Dag(DagTerm {
                operator,
                arguments,
                site,
            }),
            site.0,
        )
        .map(Some)
    }

    /// Calls `call` on the operator and on each argument, descending into nested dags.
    pub(super) fn map_dag(
        &mut self,
        dag: &DagTerm,
        call: &mut impl FnMut(&mut Self, &[&Term]) -> Result<Term>,
    ) -> Result<Term> {
        let operator = DagArgument {
            value: call(self, &[&dag.operator.value])?,
            ..dag.operator
        };
        let mut arguments = Vec::with_capacity(dag.arguments.len());
        for argument in &dag.arguments {
            let value = match argument.value.as_dag() {
                Some(nested) => self.map_dag(nested, call)?,
                None => call(self, &[&argument.value])?,
            };
            arguments.push(DagArgument { value, ..*argument });
        }
        self.make(
            Kind::Dag(DagTerm {
                operator,
                arguments,
                site: dag.site,
            }),
            dag.site.0,
        )
    }

    /// A string as a name, or `?` as no name.
    fn argument_name(&mut self, term: &Term) -> Option<Option<Name>> {
        if term.is_unset() {
            Some(None)
        } else {
            Some(Some(self.store.names.intern(term.as_str()?)))
        }
    }

    /// The argument that `key`, an index or a name, selects.
    fn argument_index(&self, dag: &DagTerm, key: &Term, loc: Loc) -> Result<Option<usize>> {
        if let Some(wanted) = key.as_str() {
            let names = || {
                dag.arguments
                    .iter()
                    .map(|argument| argument.name.map(|name| self.text(name)))
            };
            let missing = || {
                self.error(loc, format!("the dag has no argument named '{wanted}'"))
                    .with_suggestion(wanted, names().flatten())
            };
            return names()
                .position(|name| name == Some(wanted))
                .ok_or_else(missing)
                .map(Some);
        }
        let (index, count) = (known!(key.as_int()), dag.arguments.len());
        let in_range = usize::try_from(index).ok().filter(|&index| index < count);
        in_range
            .ok_or_else(|| {
                self.error(
                    loc,
                    format!("index {index} is out of range for a dag with {count} arguments"),
                )
            })
            .map(Some)
    }
}
