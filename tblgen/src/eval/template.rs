//! Template parameters and arguments, and classes used as values.

use super::Evaluator;
use super::record::Prototype;
use super::substitute::Substitution;
use crate::Result;
use crate::source::Loc;
use crate::store::{Argument, Body, FieldData, Kind, Name, RecordId, Site, Term, Type};
use crate::syntax::ast::{Declaration, Identifier, Parent};

impl Evaluator {
    /// Brings `NAME` into scope as the variable `{prefix}NAME`.
    pub(super) fn declare_name(&mut self, prefix: &str, loc: Loc) -> Result<(Name, Term)> {
        let qualified = self.store.names.intern(&format!("{prefix}NAME"));
        let variable = Term::new(Kind::Variable(qualified, Type::String));
        let name = self.store.names.intern("NAME");
        self.define(Identifier { name, loc }, variable.clone())?;
        Ok((qualified, variable))
    }

    /// Brings a template parameter into scope as the variable `{prefix}{name}`.
    pub(super) fn declare_parameter(
        &mut self,
        prefix: &str,
        declaration: &Declaration,
    ) -> Result<FieldData> {
        let ty = self.ty(&declaration.ty)?;
        let name = self
            .store
            .names
            .intern(&format!("{prefix}{}", self.text(declaration.name.name)));
        let default = declaration
            .value
            .as_ref()
            .map_or_else(|| Ok(Term::unset()), |value| self.value(value))?;
        let loc = declaration.name.loc;
        let value = self.fit_field(declaration.name.name, &ty, &default, loc)?;
        self.define(
            declaration.name,
            Term::new(Kind::Variable(name, ty.clone())),
        )?;
        Ok(FieldData {
            name,
            ty,
            value,
            loc,
            lenient: false,
        })
    }

    pub(super) fn class_use(&mut self, parent: &Parent) -> Result<(RecordId, Vec<Argument>)> {
        let class = self.class(parent.name)?;
        let parameters = self.store.record(class).parameters.clone();
        Ok((class, self.arguments(parent, &parameters)?))
    }

    /// Evaluates the arguments of `parent`, and checks them against `parameters`.
    pub(super) fn arguments(
        &mut self,
        parent: &Parent,
        parameters: &[FieldData],
    ) -> Result<Vec<Argument>> {
        let owner = parent.name.name;
        let declared =
            |this: &Self, parameter: &FieldData| this.store.sources.position(parameter.loc);
        let mut arguments: Vec<Argument> = Vec::with_capacity(parent.arguments.len());
        for (position, syntax) in parent.arguments.iter().enumerate() {
            let loc = syntax.value.loc;
            let index = match syntax.name {
                Some(name) => self.parameter_named(name, owner, parameters)?,
                None if arguments.last().is_some_and(|last| last.named) => {
                    return Err(self.error(loc, "a positional argument cannot follow a named one"));
                }
                None if position >= parameters.len() => {
                    let message = format!(
                        "too many template arguments: '{}' takes {}",
                        self.text(owner),
                        parameters.len()
                    );
                    return Err(self.error(loc, message));
                }
                None => position,
            };
            let parameter = &parameters[index];
            if syntax.name.is_some() && arguments.iter().any(|earlier| earlier.index == index) {
                return Err(self.error(
                    loc,
                    format!(
                        "template argument '{}' is given twice",
                        self.parameter_name(parameter)
                    ),
                ));
            }
            let term = self.value(&syntax.value)?;
            let Some(value) = self.coerce(&term, &parameter.ty, loc)? else {
                let (name, ty) = (
                    self.parameter_name(parameter),
                    self.store.show_type(&parameter.ty),
                );
                let message = format!(
                    "template argument '{name}' of '{}' has type '{ty}', and cannot be {}",
                    self.text(owner),
                    self.describe(&term)
                );
                return Err(self
                    .error(loc, message)
                    .with_note(declared(self, parameter), "declared here"));
            };
            arguments.push(Argument {
                index,
                named: syntax.name.is_some(),
                value,
            });
        }
        for (index, parameter) in parameters.iter().enumerate() {
            if !is_given(&arguments, index) && !parameter.value.is_complete() {
                let message = format!(
                    "template argument '{}' of '{}' needs a value",
                    self.parameter_name(parameter),
                    self.text(owner)
                );
                return Err(self
                    .error(parent.name.loc, message)
                    .with_note(declared(self, parameter), "declared here"));
            }
        }
        Ok(arguments)
    }

    fn parameter_name(&self, parameter: &FieldData) -> &str {
        self.text(parameter.name)
            .rsplit(':')
            .next()
            .unwrap_or_default()
    }

    fn parameter_named(
        &self,
        name: Identifier,
        owner: Name,
        parameters: &[FieldData],
    ) -> Result<usize> {
        let wanted = self.text(name.name);
        let names = || {
            parameters
                .iter()
                .map(|parameter| self.parameter_name(parameter))
        };
        names().position(|name| name == wanted).ok_or_else(|| {
            self.error(
                name.loc,
                format!("'{}' has no template argument '{wanted}'", self.text(owner)),
            )
            .with_suggestion(wanted, names())
        })
    }

    /// `Class<arguments>`: a def if the arguments are concrete, and else a term that will be one.
    pub(super) fn instance(
        &mut self,
        class: RecordId,
        arguments: Vec<Argument>,
        loc: Loc,
    ) -> Result<Term> {
        if arguments
            .iter()
            .all(|argument| argument.value.is_concrete())
        {
            self.instantiate(class, arguments, loc)
        } else {
            self.make(Kind::Instance(class, arguments, Site(loc)), loc)
        }
    }

    /// The anonymous def for a class and arguments. Uses that are written alike share one.
    pub(super) fn instantiate(
        &mut self,
        class: RecordId,
        arguments: Vec<Argument>,
        loc: Loc,
    ) -> Result<Term> {
        self.spend(
            arguments
                .iter()
                .map(|argument| argument.value.size() / 64)
                .sum(),
            loc,
        )?;
        let key = (class, arguments);
        if let Some(&def) = self.instances.get(&key) {
            return Ok(Term::new(Kind::Def(def)));
        }
        let name = self.next_anonymous_name();
        let mut with = bind_arguments(&self.store.record(class).parameters, &key.1, loc);
        let def = self.on_behalf_of(loc, |this| {
            let mut body = Body::default();
            // As in llvm-tblgen, `NAME` stays unresolved in an instance.
            let checks = this.inherit_into(&mut body, class, &mut with)?;
            let prototype = Prototype {
                name: Term::unset(),
                anonymous: true,
                locs: vec![loc],
                body,
                checks,
            };
            this.complete(prototype, name, None)
        })?;
        self.instances.insert(key, def);
        Ok(Term::new(Kind::Def(def)))
    }
}

/// Binds each parameter to its argument, or else to its default.
pub(super) fn bind_arguments(
    parameters: &[FieldData],
    arguments: &[Argument],
    loc: Loc,
) -> Substitution {
    let mut with = Substitution::new(loc);
    for argument in arguments {
        with.bind(parameters[argument.index].name, argument.value.clone());
    }
    for (index, parameter) in parameters.iter().enumerate() {
        if !is_given(arguments, index) {
            with.bind_lazily(parameter.name, parameter.value.clone());
        }
    }
    with
}

fn is_given(arguments: &[Argument], index: usize) -> bool {
    arguments
        .get(index)
        .is_some_and(|argument| argument.index == index)
        || arguments.iter().any(|argument| argument.index == index)
}
