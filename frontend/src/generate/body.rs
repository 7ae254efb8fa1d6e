//! Builds the statements and expressions of one function.

use rustc_hash::FxHashMap;
use toy_ir::{Builder, Diagnostic, OpKind, OpState, Result, Type, Value};
use toy_opdefs::toy::{
    ConstantOp, GenericCallOp, ReshapeOp, StructAccessOp, StructConstantOp, StructCreateOp,
};

use super::{Globals, Kind, Origins, count};
use crate::ast::{
    Annotation, Declaration, Expression, ExpressionKind, Link, Name, Operator, Position, Statement,
};
use crate::lexer::KEYWORDS;
use crate::{Mistakes, habits};

type Typed = (Value, Kind);

pub(super) struct Body<'a, 'b, 'ir> {
    globals: &'a Globals<'a>,
    pub(super) builder: &'b mut Builder<'ir>,
    origins: &'b mut Origins,
    variables: FxHashMap<&'a str, (Typed, Position)>,
}

impl<'a, 'b, 'ir> Body<'a, 'b, 'ir> {
    pub(super) fn new(
        globals: &'a Globals<'a>,
        builder: &'b mut Builder<'ir>,
        origins: &'b mut Origins,
    ) -> Self {
        Self {
            globals,
            builder,
            origins,
            variables: FxHashMap::default(),
        }
    }

    pub(super) fn declare(&mut self, name: Name<'a>, value: Value, kind: Kind) -> Result {
        self.record(name.position, (value, kind));
        let Some((_, first)) = self
            .variables
            .insert(name.text, ((value, kind), name.position))
        else {
            return Ok(());
        };
        let error = self.globals.error(
            name.position,
            format_args!("'{}' is already declared", name.text),
        );
        Err(error.with_note(
            first.in_file(self.globals.file),
            "the first declaration is here",
        ))
    }

    /// Builds statements up to a `return`, and gives that statement's position and value.
    pub(super) fn statements(
        &mut self,
        statements: &'a [Statement<'a>],
    ) -> Result<Option<(Position, Option<Typed>)>> {
        for statement in statements {
            match self.statement(statement) {
                Ok(None) => {}
                Err(_) if self.origins.mistakes == Mistakes::Skip => {}
                end => return end,
            }
        }
        Ok(None)
    }

    fn statement(
        &mut self,
        statement: &'a Statement<'a>,
    ) -> Result<Option<(Position, Option<Typed>)>> {
        match statement {
            Statement::Variable(declaration, value) => self.variable(declaration, value)?,
            Statement::Expression(Expression {
                position,
                kind: ExpressionKind::Call(name, arguments),
            }) => _ = self.call(*position, name, arguments)?,
            Statement::Expression(expression) => _ = self.expression(expression)?,
            Statement::Return(position, value) => {
                let value = value.as_ref().map(|value| self.expression(value));
                return Ok(Some((*position, value.transpose()?)));
            }
        }
        Ok(None)
    }

    fn variable(&mut self, declaration: &Declaration<'a>, value: &Expression) -> Result {
        let role = format_args!("the value of '{}'", declaration.name.text);
        let (value, kind) = match &declaration.annotation {
            Annotation::None => self.expression(value)?,
            Annotation::Struct(name) => {
                let kind = self.globals.structs.named(*name)?;
                (self.expression_of(kind, value, role)?, kind)
            }
            Annotation::Shape(shape) => {
                let value = self.expression_of(Kind::Tensor, value, role)?;
                let ty = Type::tensor(self.builder, shape, Type::F64);
                (
                    ReshapeOp::build(self.at(declaration.position), ty, value),
                    Kind::Tensor,
                )
            }
        };
        self.declare(declaration.name, value, kind)
    }

    /// An expression in a place, described by `role`, that takes one kind of value.
    fn expression_of(
        &mut self,
        kind: Kind,
        expression: &Expression,
        role: std::fmt::Arguments,
    ) -> Result<Value> {
        let typed = match (&expression.kind, kind) {
            (ExpressionKind::Struct(_), Kind::Struct(_)) if expression.is_literal() => {
                self.literal(expression, kind)?
            }
            (ExpressionKind::Struct(fields), Kind::Struct(number)) => {
                let kinds =
                    self.globals
                        .structs
                        .fields(number, fields.len(), expression.position)?;
                let numbered = kinds.iter().zip(fields).zip(1..);
                let values = numbered.map(|((&kind, field), number)| {
                    self.expression_of(kind, field, format_args!("field {number}"))
                });
                let values = values.collect::<Result<Vec<_>>>()?;
                self.structure(expression.position, kind, &values)
            }
            _ => self.expression(expression)?,
        };
        self.require(kind, typed, expression.position, role)
    }

    fn require(
        &self,
        expected: Kind,
        (value, actual): Typed,
        position: Position,
        role: std::fmt::Arguments,
    ) -> Result<Value> {
        let structs = &self.globals.structs;
        // As in the tutorial's language, structs with the same layout pass for each other.
        if structs.type_of(expected) == structs.type_of(actual) {
            return Ok(value);
        }
        let (expected, actual) = (structs.describe(expected), structs.describe(actual));
        Err(self.globals.error(
            position,
            format_args!("{role} must be {expected}, but this is {actual}"),
        ))
    }

    fn expression(&mut self, expression: &Expression) -> Result<Typed> {
        let (globals, position) = (self.globals, expression.position);
        match &expression.kind {
            ExpressionKind::Tensor { .. } => self.literal(expression, Kind::Tensor),
            ExpressionKind::Struct(_) if expression.is_literal() => {
                let fits = |kind| {
                    globals
                        .structs
                        .constant(self.builder, expression, kind)
                        .is_ok()
                };
                self.literal(expression, globals.structs.only_fit(position, fits)?)
            }
            ExpressionKind::Struct(fields) => {
                let fields = fields.iter().map(|field| self.expression(field));
                let (values, kinds): (Vec<_>, Vec<_>) = fields.collect::<Result<_>>()?;
                let kind = globals
                    .structs
                    .only_fit(position, |kind| globals.structs.has_fields(kind, &kinds))?;
                Ok(self.structure(position, kind, &values))
            }
            ExpressionKind::Prefix(symbol, op, operand) => {
                let operand = self.expression_of(
                    Kind::Tensor,
                    operand,
                    format_args!("the operand of '{symbol}'"),
                )?;
                self.operator(position, symbol, *op, &[operand])
            }
            ExpressionKind::Variable(name) => self
                .variables
                .get(name)
                .map(|variable| variable.0)
                .ok_or_else(|| {
                    let known = self.variables.keys().copied().chain(KEYWORDS);
                    self.unknown(position, "variable", name, |error| {
                        habits::with_advice(error, name, known)
                    })
                }),
            ExpressionKind::Call(name, arguments) => {
                self.call(position, name, arguments)?.ok_or_else(|| {
                    globals.error(
                        position,
                        format_args!("'{name}' returns no value, but its result is used"),
                    )
                })
            }
            ExpressionKind::Chain(first, links) => {
                let mut left = (self.expression(first)?, first.position);
                for link in links {
                    left = (self.link(left, link)?, link.position);
                }
                Ok(left.0)
            }
        }
    }

    fn literal(&mut self, literal: &Expression, kind: Kind) -> Result<Typed> {
        let structs = &self.globals.structs;
        let constant = structs.constant(self.builder, literal, kind)?;
        let builder = self.at(literal.position);
        let value = match constant.ty(builder) {
            Some(ty) => ConstantOp::build(builder, ty, constant),
            None => StructConstantOp::build(builder, structs.type_of(kind), constant),
        };
        Ok((value, kind))
    }

    fn structure(&mut self, position: Position, kind: Kind, fields: &[Value]) -> Typed {
        let ty = self.globals.structs.type_of(kind);
        (StructCreateOp::build(self.at(position), ty, fields), kind)
    }

    fn operator(
        &mut self,
        position: Position,
        symbol: &str,
        op: OpKind,
        operands: &[Value],
    ) -> Result<Typed> {
        let result = self.spelled_op(position, op, operands);
        result.ok_or_else(|| {
            self.globals
                .error(position, format_args!("'{symbol}' gives no value"))
        })
    }

    fn link(&mut self, (left, left_position): (Typed, Position), link: &Link) -> Result<Typed> {
        let (structs, position) = (&self.globals.structs, link.position);
        match (link.operator, &link.operand.kind) {
            (Operator::Infix(symbol, op), _) => {
                let role = format_args!("an operand of '{symbol}'");
                let left = self.require(Kind::Tensor, left, left_position, role)?;
                let right = self.expression_of(Kind::Tensor, &link.operand, role)?;
                let result = self.operator(position, symbol, op, &[left, right])?;
                let operator = link.operator_position.in_file(self.globals.file);
                let op = result.0.defining_op(self.builder);
                self.origins.operators.extend(op.map(|op| (op, operator)));
                Ok(result)
            }
            (Operator::Field, operand) => {
                let text = if let ExpressionKind::Variable(name) = operand {
                    name
                } else {
                    ""
                };
                let (index, kind) = structs.field(left.1, Name { text, position })?;
                let ty = structs.type_of(kind);
                let field = StructAccessOp::build(self.at(position), ty, left.0, index as i64);
                Ok(self.record(position, (field, kind)))
            }
        }
    }

    /// A program's own function wins over a builtin, so that a new builtin breaks no program.
    fn call(
        &mut self,
        position: Position,
        name: &str,
        arguments: &[Expression],
    ) -> Result<Option<Typed>> {
        let globals = self.globals;
        if let Some(signature) = globals
            .numbers
            .get(name)
            .and_then(|&number| globals.signatures[number].as_ref())
        {
            let values = self.arguments(
                position,
                name,
                &signature.parameters,
                arguments,
                Some(signature.position),
            )?;
            let result_type = signature.result.map(|(_, ty)| ty);
            let call = GenericCallOp::create(self.at(position), result_type, name, &values);
            let result = call.results(self.builder).next().zip(signature.result);
            return Ok(result.map(|(value, (kind, _))| self.record(position, (value, kind))));
        }
        let Some(op) = globals.spellings.builtin(name) else {
            let builtins = globals.spellings.builtins().iter().map(|it| it.symbol);
            return Err(self.unknown(position, "function", name, |error| {
                let functions = globals.numbers.keys().copied();
                habits::with_function_advice(error, name, functions, builtins.collect())
            }));
        };
        let values = self.arguments(
            position,
            name,
            &vec![Kind::Tensor; op.decl().operands.len()],
            arguments,
            None,
        )?;
        Ok(self.spelled_op(position, op, &values))
    }

    fn arguments(
        &mut self,
        position: Position,
        name: &str,
        parameters: &[Kind],
        arguments: &[Expression],
        definition: Option<Position>,
    ) -> Result<Vec<Value>> {
        if parameters.len() != arguments.len() {
            let (takes, given) = (count(parameters.len(), "argument"), arguments.len());
            let error = self.globals.error(
                position,
                format_args!("'{name}' takes {takes}, but was given {given}"),
            );
            let Some(definition) = definition else {
                return Err(error);
            };
            return Err(error.with_note(
                definition.in_file(self.globals.file),
                format_args!("'{name}' is defined here"),
            ));
        }
        let numbered = parameters.iter().zip(arguments).zip(1..);
        numbered
            .map(|((&kind, argument), number)| {
                self.expression_of(
                    kind,
                    argument,
                    format_args!("argument {number} of '{name}'"),
                )
            })
            .collect()
    }

    /// An op that the language spells as an operator or a builtin. Its result has no shape yet.
    fn spelled_op(&mut self, position: Position, op: OpKind, operands: &[Value]) -> Option<Typed> {
        let mut state = OpState::new(op, position.in_file(self.globals.file));
        state.operands = operands.into();
        state.result_types.resize(
            op.decl().results.len(),
            self.globals.structs.type_of(Kind::Tensor),
        );
        let op = self.builder.create(state);
        op.results(self.builder)
            .next()
            .map(|result| (result, Kind::Tensor))
    }

    /// An editor that skips the mistake is spared the search for advice.
    fn unknown(
        &self,
        position: Position,
        noun: &str,
        name: &str,
        advise: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Diagnostic {
        let error = self
            .globals
            .error(position, format_args!("unknown {noun} '{name}'"));
        match self.origins.mistakes {
            Mistakes::Report => advise(error),
            Mistakes::Skip => error,
        }
    }

    /// Tells an editor the value of the name at `position`.
    fn record(&mut self, position: Position, (value, kind): Typed) -> Typed {
        if self.origins.mistakes == Mistakes::Skip {
            let structure = self.globals.structs.position(kind);
            self.origins.values.push((position, value, structure));
        }
        (value, kind)
    }

    fn at(&mut self, position: Position) -> &mut Builder<'ir> {
        self.builder.locate(position.in_file(self.globals.file))
    }
}
