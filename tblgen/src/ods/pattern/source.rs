//! The source of a pattern: the tree of ops to match, and the names that it binds.

use toy_decl::{ArgumentMatch, Arity, Entity, OpMatch, Predicate, Presence, ValueMatch, Variable};

use super::result::trailing;
use super::{Compiler, Named, entities, is_attr, is_directive, kind_of_results};
use crate::ods::{Subject, VariableKind, leak, leak_all};
use crate::{Dag, DagArgument, Error, Position, Result};

impl<'r> Compiler<'_, 'r> {
    pub(super) fn match_op(&mut self, dag: Dag<'r>) -> Result<OpMatch> {
        let named = self.named_op(dag)?;
        self.matched += 1;
        let results = self.bind(
            dag.operator_name(),
            kind_of_results(&named.op),
            dag.position(),
        )?;
        let either = |argument: DagArgument<'r>| {
            argument
                .value()
                .as_dag()
                .filter(|dag| is_directive(*dag, "either"))
        };
        let mut given = Vec::new();
        for argument in dag.arguments() {
            match trailing(argument, "region") {
                Some(regions) => self.name_regions(regions, &named)?,
                None => given.push(argument),
            }
        }
        let count = (given.iter().copied())
            .map(|argument| 1 + usize::from(either(argument).is_some()))
            .sum();
        let mut entities = entities(&named.op, count, dag.position())?.into_iter();
        let mut arguments = Vec::new();
        while let Some((argument, entity)) =
            given.get(arguments.len()).copied().zip(entities.next())
        {
            arguments.push(match (entity, either(argument)) {
                (Entity::Operand(index), None) => self.match_group(&named, index, argument)?,
                (Entity::Property(index), None) => self.match_property(&named, index, argument)?,
                (first, Some(either)) => match (
                    first,
                    entities.next(),
                    &either.arguments().collect::<Vec<_>>()[..],
                ) {
                    (Entity::Operand(index), Some(Entity::Operand(_)), &[left, right]) => {
                        let kind = VariableKind::Value;
                        ArgumentMatch::Either(
                            index,
                            self.match_value(left, kind)?,
                            self.match_value(right, kind)?,
                        )
                    }
                    _ => {
                        return Err(Error::new(
                            either.position(),
                            "'either' takes two operands that stand side by side",
                        ));
                    }
                },
                (Entity::Result(_), None) => unreachable!("a result is not an argument"),
            });
        }
        Ok(OpMatch {
            name: named.op.decl.name,
            results,
            arguments: leak_all(arguments),
        })
    }

    fn match_group(
        &mut self,
        named: &Named<'r>,
        index: u8,
        argument: DagArgument<'r>,
    ) -> Result<ArgumentMatch> {
        let is_single = named.op.decl.operands[usize::from(index)].arity == Arity::One;
        let Some(list) = argument
            .value()
            .as_dag()
            .filter(|dag| is_directive(*dag, "variadic"))
        else {
            let kind = if is_single {
                VariableKind::Value
            } else {
                VariableKind::Values
            };
            return Ok(ArgumentMatch::Operand(
                index,
                self.match_value(argument, kind)?,
            ));
        };
        if is_single {
            return Err(Error::new(
                list.position(),
                "'variadic' stands for an operand that is not variadic",
            ));
        }
        let values = list
            .arguments()
            .map(|value| self.match_value(value, VariableKind::Value))
            .collect::<Result<Vec<_>>>()?;
        let all = self.bind(
            list.operator_name().or(argument.name()),
            VariableKind::Values,
            list.position(),
        )?;
        Ok(ArgumentMatch::Variadic(index, leak_all(values), all))
    }

    fn match_value(&mut self, argument: DagArgument<'r>, kind: VariableKind) -> Result<ValueMatch> {
        let Some(dag) = argument.value().as_dag() else {
            let predicate = self.leaf(argument, Subject::Value)?;
            return Ok(ValueMatch::Any(
                predicate,
                self.bind(argument.name(), kind, argument.position())?,
            ));
        };
        if is_directive(dag, "parts") {
            return self.match_parts(argument, dag);
        }
        if !is_directive(dag, "ConstantLikeMatcher") {
            let mut inner = self.match_op(dag)?;
            inner.results =
                inner
                    .results
                    .or(self.bind(argument.name(), kind, argument.position())?);
            return Ok(ValueMatch::DefinedBy(leak(inner)));
        }
        let (Some(attribute), 1) = (dag.arguments().next(), dag.arguments().len()) else {
            return Err(Error::new(
                dag.position(),
                "'ConstantLikeMatcher' takes one attribute",
            ));
        };
        let predicate = self.leaf(attribute, Subject::Attr)?;
        let variable = self.bind(attribute.name(), VariableKind::Attr, attribute.position())?;
        self.attr_classes
            .extend(variable.zip(predicate.attr_class()));
        Ok(ValueMatch::Constant(predicate, variable))
    }

    fn match_property(
        &mut self,
        named: &Named<'r>,
        index: u8,
        argument: DagArgument<'r>,
    ) -> Result<ArgumentMatch> {
        if argument
            .value()
            .as_def()
            .is_some_and(|record| record.name() == "IsNullAttr")
        {
            return Ok(ArgumentMatch::Absent(index));
        }
        let predicate = match self.constant(named, index, argument)? {
            Some(constant) => Predicate::Equals(constant),
            None => self.leaf(argument, Subject::Attr)?,
        };
        let property = &named.op.decl.properties[usize::from(index)];
        let kind = match property.presence {
            Presence::Optional => VariableKind::OptionalAttr,
            _ => VariableKind::Attr,
        };
        let variable = self.bind(argument.name(), kind, argument.position())?;
        let class = predicate
            .attr_class()
            .or(property.constraint.predicate.attr_class());
        self.attr_classes.extend(variable.zip(class));
        Ok(ArgumentMatch::Property(index, predicate, variable))
    }

    /// The constraint on a value or an attribute that is not matched any further.
    fn leaf(&mut self, argument: DagArgument<'r>, subject: Subject) -> Result<Predicate> {
        if argument.value().is_unset() {
            return Ok(Predicate::True);
        }
        let (noun, wrong) = if subject == Subject::Attr {
            ("an attribute", "TypeConstraint")
        } else {
            ("an operand", "AttrConstraint")
        };
        let Some(record) = argument
            .value()
            .as_def()
            .filter(|record| record.is_a("Constraint") && !record.is_a(wrong))
        else {
            return Err(Error::new(
                argument.position(),
                format!("'{}' cannot match {noun}", argument.value().describe()),
            ));
        };
        let subject = if record.is_a("TypeConstraint") {
            Subject::Type
        } else {
            subject
        };
        Ok(self
            .builder
            .constraint(&self.site, record, subject)?
            .predicate)
    }

    /// The variable for a name in the source. A second use of a name tests for equality.
    pub(super) fn bind(
        &mut self,
        name: Option<&'r str>,
        kind: VariableKind,
        position: Position,
    ) -> Result<Option<Variable>> {
        let Some(name) = name.filter(|name| *name != "_") else {
            return Ok(None);
        };
        let Some(earlier) = self.find(name) else {
            let variable = self.fresh(kind);
            self.names.push((name, variable));
            return Ok(Some(variable));
        };
        if self.built.contains(&earlier) {
            return Err(Error::new(position, format!("'${name}' is bound twice")));
        }
        if is_attr(self.kind(earlier)) != is_attr(kind) {
            return Err(Error::new(
                position,
                format!("'${name}' stands for both a value and an attribute"),
            ));
        }
        Ok(Some(earlier))
    }
}
