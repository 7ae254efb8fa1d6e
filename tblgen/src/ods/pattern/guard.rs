//! The conditions of a pattern.

use toy_decl::{Guard, Part, Variable};

use super::{Compiler, is_attr};
use crate::ods::cpp::Receiver;
use crate::ods::logic::part;
use crate::ods::{FragmentKind, FragmentSource, Subject, Text, VariableKind, cpp, leak, leak_all};
use crate::{Dag, Error, Record, Result};

impl<'r> Compiler<'_, 'r> {
    /// `(Constraint $a, $b)`, or `(Constraint:$a)`.
    pub(super) fn guard(&mut self, dag: Dag<'r>) -> Result<Guard> {
        let constraint = dag
            .operator()
            .as_def()
            .filter(|record| record.is_a("Constraint"));
        let constraint = constraint.ok_or_else(|| {
            Error::new(
                dag.position(),
                format!("'{}' is not a constraint", dag.operator().describe()),
            )
        })?;
        let mut variables = Vec::new();
        for argument in dag.arguments() {
            variables.push(match (argument.value().as_dag(), argument.name()) {
                (Some(computed), _) => self.build(computed, None)?,
                (_, Some(name)) => self.lookup(name, argument.position())?,
                _ => {
                    return Err(Error::new(
                        argument.position(),
                        "a condition takes names, such as '$a', and ops on constants",
                    ));
                }
            });
        }
        if let Some(name) = dag.operator_name() {
            variables.push(self.lookup(name, dag.position())?);
        }
        self.condition(
            dag,
            constraint,
            constraint.required("predicate")?,
            leak_all(variables),
        )
    }

    fn condition(
        &mut self,
        dag: Dag<'r>,
        constraint: Record<'r>,
        pred: Record<'r>,
        variables: &'static [Variable],
    ) -> Result<Guard> {
        let is_about_one = constraint.is_a("TypeConstraint") || constraint.is_a("AttrConstraint");
        if !is_about_one && ["And", "Or", "Neg"].iter().any(|class| pred.is_a(class)) {
            let parts = pred
                .records("children")
                .into_iter()
                .map(|child| self.condition(dag, constraint, child, variables));
            let parts = leak_all(parts.collect::<Result<Vec<_>>>()?);
            let all = Guard::All(parts);
            return Ok(if pred.is_a("Or") {
                Guard::Any(parts)
            } else if pred.is_a("Neg") {
                Guard::Not(leak(all))
            } else {
                all
            });
        }
        let code = pred.string("predExpr");
        let compact: String = code.split_whitespace().collect();
        match *variables {
            [left, right]
                if pred.is_a("SameTypePred") || compact == "$0.getType()==$1.getType()" =>
            {
                Ok(Guard::SameType(left, right))
            }
            [only] if is_about_one || !pred.is_a("CPred") => {
                let is_on_attr = is_attr(self.kind(only));
                let subject = if constraint.is_a("TypeConstraint") {
                    Subject::Type
                } else if is_on_attr {
                    Subject::Attr
                } else {
                    Subject::Value
                };
                let mut test = self.builder.predicate(&self.site, pred, subject, &[])?;
                if is_on_attr && subject == Subject::Type {
                    test = part(Part::TypeOf, test);
                }
                Ok(Guard::Holds(test, only))
            }
            [.., last] if pred.is_a("CPred") => {
                let scope = cpp::Scope {
                    classes: &self.builder.classes,
                    entities: &[],
                    subject: match self.kind(last) {
                        VariableKind::Value => Receiver::Value,
                        kind if is_attr(kind) => {
                            Receiver::Attr(self.attr_classes.get(&last).copied())
                        }
                        _ => Receiver::Range,
                    },
                };
                if let Some(predicate) = scope
                    .predicate(&code.replace("$0", "$_self"))
                    .filter(|_| variables.len() == 1)
                {
                    return Ok(Guard::Holds(predicate, last));
                }
                let text = code.replace("$_self", &format!("${}", variables.len() - 1));
                let source = FragmentSource::of(Text {
                    text,
                    position: pred.position_of("predExpr"),
                });
                let kind = FragmentKind::Guard(
                    variables
                        .iter()
                        .map(|&variable| self.kind(variable))
                        .collect(),
                );
                Ok(Guard::Code(
                    self.builder.hook(&self.site, kind, source, "a condition"),
                    variables,
                ))
            }
            _ => Err(Error::new(
                dag.position(),
                format!(
                    "'{}' cannot be applied to {} names",
                    dag.operator().describe(),
                    variables.len()
                ),
            )),
        }
    }
}
