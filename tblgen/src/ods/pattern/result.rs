//! The results of a pattern, as steps that build the replacement.

use toy_decl::{Arity, Entity, Expression, Literal, OpBuild, ResultTypes, Variable};

use super::{Compiler, Named, entities, is_attr, is_directive, kind_of_results, result_count};
use crate::ods::{FragmentKind, FragmentSource, Text, VariableKind, cpp, leak_all, leak_text};
use crate::{Dag, DagArgument, Error, Record, Result};

/// Which of the root's results a dag replaces.
#[derive(Clone, Copy)]
pub(super) enum Replaces {
    All,
    From(usize),
}

impl<'r> Compiler<'_, 'r> {
    /// Builds every dag, and returns the variables of the last ones, which replace the root.
    pub(super) fn results(
        &mut self,
        dags: &[Dag<'r>],
        root_count: Option<usize>,
    ) -> Result<Vec<Variable>> {
        let mut roles = vec![None; dags.len()];
        let mut missing = root_count.unwrap_or(1);
        for (index, &dag) in dags.iter().enumerate().rev() {
            if missing == 0 {
                break;
            }
            let count = self
                .value_count(dag)?
                .filter(|_| root_count.is_some())
                .unwrap_or(missing);
            missing = missing.checked_sub(count).ok_or_else(|| {
                Error::new(dag.position(), format!("this gives {count} values, but only {missing} of the root's results are left to replace"))
            })?;
            roles[index] = Some(if missing == 0 && index + 1 == dags.len() {
                Replaces::All
            } else {
                Replaces::From(missing)
            });
        }
        if missing > 0 && root_count.is_some() {
            return Err(Error::new(
                self.site.position.clone(),
                format!("the pattern leaves {missing} of the root's results without a replacement"),
            ));
        }
        let mut replacements = Vec::new();
        for (&dag, role) in dags.iter().zip(roles) {
            let variable = self.build(dag, role)?;
            if role.is_some() && is_attr(self.kind(variable)) {
                return Err(Error::new(
                    dag.position(),
                    "an attribute cannot replace a result; build a constant op from it",
                ));
            }
            replacements.extend(role.map(|_| variable));
        }
        Ok(replacements)
    }

    /// How many values a dag gives, if that is fixed.
    fn value_count(&self, dag: Dag<'r>) -> Result<Option<usize>> {
        if is_directive(dag, "replaceWithValue") {
            let variable = dag
                .arguments()
                .next()
                .and_then(|argument| self.find(argument.name()?));
            return Ok(variable
                .is_none_or(|variable| self.kind(variable) != VariableKind::Values)
                .then_some(1));
        }
        if is_directive(dag, "parts") || is_directive(dag, "splat") {
            return Ok(Some(1));
        }
        if is_directive(dag, "inline") {
            return Ok(None);
        }
        match native_call(dag) {
            Some(call) => Ok(call.integer("numReturns").try_into().ok()),
            None => Ok(result_count(&self.named_op(dag)?.op)),
        }
    }

    pub(super) fn build(&mut self, dag: Dag<'r>, replaces: Option<Replaces>) -> Result<Variable> {
        self.build_as(dag, replaces, None)
    }

    /// `needed` is the only type that may stand where the dag does.
    fn build_as(
        &mut self,
        dag: Dag<'r>,
        replaces: Option<Replaces>,
        needed: Option<Literal>,
    ) -> Result<Variable> {
        let is_alias = is_directive(dag, "replaceWithValue") || is_directive(dag, "typeOf");
        let variable = if is_directive(dag, "parts") {
            self.whole(dag, replaces, needed)?
        } else if is_directive(dag, "inline") {
            self.inline(dag)?
        } else if is_directive(dag, "splat") {
            self.splat(dag)?
        } else if is_alias || is_directive(dag, "variadic") {
            match &self.arguments(dag.arguments())?[..] {
                &[only] if is_alias => only,
                parts => self.step(
                    VariableKind::Values,
                    Expression::Join(leak_all(parts.iter().copied())),
                ),
            }
        } else if let Some(call) = native_call(dag) {
            self.check_not_computing(dag, "a native call")?;
            let arguments = self.arguments(
                dag.arguments()
                    .filter(|argument| trailing(*argument, "location").is_none()),
            )?;
            self.call(
                call.text("expression").unwrap_or_else(|| Text {
                    text: String::new(),
                    position: dag.position(),
                }),
                arguments,
            )
        } else {
            self.build_op(dag, replaces)?
        };
        if let Some(name) = dag.operator_name() {
            let name = name.rsplit_once("__").map_or(name, |(name, _)| name);
            self.name(name, variable, dag.position())?;
            if name == "_" {
                return Ok(variable);
            }
            return self.lookup(dag.operator_name().unwrap_or(name), dag.position());
        }
        Ok(variable)
    }

    fn build_op(&mut self, dag: Dag<'r>, replaces: Option<Replaces>) -> Result<Variable> {
        let named = self.named_op(dag)?;
        let is_directive = |argument: &DagArgument<'r>| {
            ["returnType", "location", "region"]
                .iter()
                .any(|name| trailing(*argument, name).is_some())
        };
        let mut arguments: Vec<DagArgument> =
            dag.arguments().filter(|it| !is_directive(it)).collect();
        // An op that has only operands takes the values of its last, variadic group one by one.
        let decl = named.op.decl;
        let is_open = decl
            .operands
            .last()
            .is_some_and(|last| last.arity != Arity::One)
            && named.op.arguments.len() == decl.operands.len()
            && arguments.len() + 1 >= decl.operands.len()
            && arguments.len() != decl.operands.len();
        let rest = is_open.then(|| arguments.split_off(decl.operands.len() - 1));
        let (mut operands, mut properties) = (Vec::new(), Vec::new());
        let entities = entities(
            &named.op,
            arguments.len() + usize::from(is_open),
            dag.position(),
        )?;
        for (&argument, entity) in arguments.iter().zip(entities) {
            match entity {
                Entity::Property(index) => {
                    properties.push((index, self.property(&named, index, argument)?))
                }
                Entity::Operand(index) | Entity::Result(index) => {
                    operands.push(self.operand(&named, index, argument)?)
                }
            }
        }
        if let Some(rest) = rest {
            let last = operands.len() as u8;
            let values = rest
                .into_iter()
                .map(|argument| self.operand(&named, last, argument));
            let values = leak_all(values.collect::<Result<Vec<_>>>()?);
            operands.push(self.step(VariableKind::Values, Expression::Join(values)));
        }
        let result_types = match dag
            .arguments()
            .find_map(|argument| trailing(argument, "returnType"))
        {
            Some(types) => self.arguments(types.arguments())?,
            None => self.implied_types(dag, &named, replaces)?,
        };
        let kind = match result_types[..] {
            [only]
                if self.kind(only) != VariableKind::Values && result_count(&named.op).is_none() =>
            {
                VariableKind::Value
            }
            _ => kind_of_results(&named.op),
        };
        let build = OpBuild {
            name: decl.name,
            operands: leak_all(operands),
            properties: leak_all(properties),
            result_types: leak_all(result_types),
            regions: self.regions(dag, &named)?,
        };
        if !self.is_computing {
            return Ok(self.step(kind, Expression::Op(build)));
        }
        if kind != VariableKind::Value {
            let message = format!(
                "'{}' cannot compute an attribute, since it does not have just one result",
                decl.name
            );
            return Err(Error::new(dag.position(), message));
        }
        Ok(self.step(VariableKind::Attr, Expression::Evaluated(build)))
    }

    fn implied_types(
        &mut self,
        dag: Dag<'r>,
        named: &Named<'r>,
        replaces: Option<Replaces>,
    ) -> Result<Vec<Variable>> {
        let decl = named.op.decl;
        if decl.results.is_empty() || !matches!(decl.result_types, ResultTypes::Given) {
            return Ok(Vec::new());
        }
        let Some(replaces) = replaces else {
            if !decl.regions.is_empty() && decl.results.iter().all(|it| it.arity != Arity::One) {
                return Ok(Vec::new());
            }
            let message = format!(
                "the result type of '{}' cannot be inferred; give it as the last argument, with '(returnType ...)'",
                decl.name
            );
            return Err(Error::new(dag.position(), message));
        };
        let root = self.root();
        Ok(match replaces {
            Replaces::All => vec![root],
            Replaces::From(start) => (start..start + decl.results.len())
                .map(|index| self.step(VariableKind::Value, Expression::Nth(root, index as u16)))
                .collect(),
        })
    }

    fn operand(
        &mut self,
        named: &Named<'r>,
        index: u8,
        argument: DagArgument<'r>,
    ) -> Result<Variable> {
        let group = &named.op.decl.operands[usize::from(index)];
        let what = format!("the operand '{}' of '{}'", group.name, named.op.decl.name);
        let variable = match argument.value().as_dag() {
            Some(dag) => {
                self.build_as(dag, None, named.op.operands[usize::from(index)].buildable)?
            }
            None => self.operand_leaf(argument, &what)?,
        };
        if self.kind(variable) == VariableKind::Values && group.arity == Arity::One {
            return Err(Error::new(
                argument.position(),
                format!(
                    "{what} cannot take several values; '$name__0' is the first of those named '$name'"
                ),
            ));
        }
        self.check_value(variable, argument, &what)
    }

    /// One value or several, for the place `what`.
    pub(super) fn value(&mut self, argument: DagArgument<'r>, what: &str) -> Result<Variable> {
        let variable = self.operand_leaf(argument, what)?;
        self.check_value(variable, argument, what)
    }

    fn operand_leaf(&mut self, argument: DagArgument<'r>, what: &str) -> Result<Variable> {
        if let Some(number) = argument.value().as_int() {
            let advice = if self.is_computing {
                format!("(splat {number}, $x)")
            } else {
                format!("(Arith_ConstantOp (splat {number}, $x))")
            };
            return Err(Error::new(
                argument.position(),
                format!(
                    "{what} cannot take a bare number; one with the type of '$x' is '{advice}'"
                ),
            ));
        }
        self.argument(argument)
    }

    fn check_value(
        &self,
        variable: Variable,
        argument: DagArgument<'r>,
        what: &str,
    ) -> Result<Variable> {
        let found = match self.kind(variable) {
            VariableKind::Type => "a type",
            kind if is_attr(kind) && !self.is_computing => "an attribute",
            _ => return Ok(variable),
        };
        Err(Error::new(
            argument.position(),
            format!("{what} cannot take {found}"),
        ))
    }

    fn property(
        &mut self,
        named: &Named<'r>,
        index: u8,
        argument: DagArgument<'r>,
    ) -> Result<Variable> {
        if let Some(constant) = self.constant(named, index, argument)? {
            return Ok(self.step(VariableKind::Attr, Expression::Attr(constant)));
        }
        let is_op = |dag: &Dag<'r>| dag.operator().as_def().is_some_and(|it| it.is_a("Op"));
        let variable = match argument.value().as_dag().filter(is_op) {
            Some(dag) => self.computing(|compiler| compiler.build(dag, None))?,
            None => self.argument(argument)?,
        };
        if matches!(
            self.kind(variable),
            VariableKind::Value | VariableKind::Values
        ) {
            let name = named.op.decl.properties[usize::from(index)].name;
            return Err(Error::new(
                argument.position(),
                format!(
                    "the attribute '{name}' of '{}' cannot take a value",
                    named.op.decl.name
                ),
            ));
        }
        Ok(variable)
    }

    fn arguments(
        &mut self,
        arguments: impl Iterator<Item = DagArgument<'r>>,
    ) -> Result<Vec<Variable>> {
        arguments.map(|argument| self.argument(argument)).collect()
    }

    /// A name, a nested dag, a constant attribute, a type, or code without arguments.
    pub(super) fn argument(&mut self, argument: DagArgument<'r>) -> Result<Variable> {
        let (value, position) = (argument.value(), argument.position());
        if let Some(dag) = value.as_dag() {
            return self.build(dag, None);
        }
        if let Some(name) = argument.name().filter(|_| value.is_unset()) {
            return self.lookup(name, position);
        }
        if let Some(text) = value.as_str() {
            return Ok(self.call(
                Text {
                    text: text.to_owned(),
                    position,
                },
                Vec::new(),
            ));
        }
        let record = value.as_def();
        if let Some(code) = record
            .filter(|record| record.is_a("NativeCodeCall"))
            .and_then(|call| call.text("expression"))
        {
            return Ok(self.call(code, Vec::new()));
        }
        if let Some(constant) = record.filter(|record| record.is_a("ConstantAttr")) {
            let attr = self
                .builder
                .constant_attr(constant.required("attr")?, constant.string("value"));
            let attr =
                attr.map_err(|reason| Error::new(position, format!("bad constant: {reason}")))?;
            return Ok(self.step(VariableKind::Attr, Expression::Attr(attr)));
        }
        match record.and_then(|record| self.builder.buildable_type(record)) {
            Some(ty) => Ok(self.step(VariableKind::Type, Expression::Type(ty))),
            None => Err(Error::new(
                position,
                format!(
                    "'{}' is not a name, an op, a constant or a type that can be built",
                    value.describe()
                ),
            )),
        }
    }

    fn call(&mut self, code: Text, arguments: Vec<Variable>) -> Variable {
        let is_builder_type = arguments.is_empty() && code.text.starts_with("$_builder.get");
        if let Some(ty) =
            cpp::type_literal(&code.text, &self.builder.classes).filter(|_| is_builder_type)
        {
            return self.step(VariableKind::Type, Expression::Type(leak_text(ty)));
        }
        let kind = FragmentKind::NativeCall(
            arguments
                .iter()
                .map(|&variable| self.kind(variable))
                .collect(),
        );
        let hook = self
            .builder
            .hook(&self.site, kind, FragmentSource::of(code), "a native call");
        self.step(
            VariableKind::Unknown,
            Expression::Code(hook, leak_all(arguments)),
        )
    }
}

fn native_call(dag: Dag<'_>) -> Option<Record<'_>> {
    dag.operator()
        .as_def()
        .filter(|record| record.is_a("NativeCodeCall"))
}

/// The argument as the directive with this name.
pub(super) fn trailing<'r>(argument: DagArgument<'r>, name: &str) -> Option<Dag<'r>> {
    argument
        .value()
        .as_dag()
        .filter(|dag| is_directive(*dag, name))
}
