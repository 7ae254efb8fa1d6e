//! Building the result of a pattern.
//!
//! Variables hold values as they are in the IR. In a conversion, a value or a type that becomes one
//! other is converted where it is used, unless the op that takes it accepts only the original.

use std::fmt::Display;

use smallvec::SmallVec;

use super::compute::splat;
use super::{Bound, Match, Retyping};
use crate::constraint::{Subject, accepts};
use crate::decl::{
    Expression, LOWERING_SET, OpBuild, Origin, Predicate, RegionBuild, Step, Variable,
};
use crate::signatures::NativeCallFn;
use crate::{
    Builder, Diagnostic, Ir, Mapping, Op, OpFlag, OpState, Region, Result, Type, Types, Value,
    Values,
};

pub(super) struct Build<'a> {
    found: Match,
    retyping: &'a mut dyn Retyping,
}

impl<'a> Build<'a> {
    pub(super) fn new(found: Match, retyping: &'a mut dyn Retyping) -> Self {
        Self { found, retyping }
    }

    /// The values that stand for the root's results.
    pub(super) fn run(&mut self, builder: &mut Builder) -> Result<Values> {
        self.steps(builder, self.found.decl.steps)?;
        let mut values = self.found.joined(self.found.decl.replacements);
        self.convert_values(builder, &mut values, &Predicate::True);
        Ok(values)
    }

    /// Checks the ops between `previous` and the root, and that `values` can stand for its results.
    pub(super) fn check(
        &mut self,
        builder: &Builder,
        previous: Option<Op>,
        values: &[Value],
    ) -> Result {
        let root = self.found.ops[0];
        let built = std::iter::successors(root.previous(builder), |op| op.previous(builder));
        let built: SmallVec<[Op; 16]> = built.take_while(|&op| Some(op) != previous).collect();
        // A terminator is out of place until the root is gone.
        for &op in built
            .iter()
            .rev()
            .filter(|op| !op.has(builder, OpFlag::Terminator))
        {
            crate::verify(builder, op).map_err(|error| {
                self.fault(
                    builder,
                    format_args!("builds an invalid op: {}", error.message()),
                )
            })?;
        }
        for (value, ty) in values.iter().zip(root.result_types(builder)) {
            let (given, parts) = (value.ty(builder), self.part_types(builder, ty));
            if self.part_types(builder, given) != parts {
                let given = given.display(builder);
                return Err(self.wrong_parts(builder, format_args!("gives a '{given}'"), ty));
            }
        }
        Ok(())
    }

    fn steps(&mut self, builder: &mut Builder, steps: &[Step]) -> Result {
        for step in steps {
            self.found.variables[usize::from(step.result)] =
                self.step(builder, &step.expression)?;
        }
        Ok(())
    }

    fn step(&mut self, builder: &mut Builder, expression: &Expression) -> Result<Bound> {
        Ok(match *expression {
            Expression::Op(ref build) => {
                Bound::Values(self.op(builder, build)?.results(builder).collect())
            }
            Expression::Code(hook, variables) => {
                let call = hook
                    .get::<NativeCallFn>()
                    .ok_or_else(|| self.lacks(builder, "compiled code"))?;
                let mut arguments = self.found.gather(variables);
                for argument in &mut arguments {
                    if let Bound::Values(values) = argument {
                        self.convert_values(builder, values, &Predicate::True);
                    }
                }
                call(builder, &arguments)
            }
            Expression::Splat(number, like) => {
                let ty = self.ty(builder, like)?;
                let ty = self.convert_type(builder, ty, &Predicate::True);
                let lacks = || {
                    self.fault(
                        builder,
                        format_args!(
                            "needs the constant {number}, which '{}' does not have",
                            ty.display(builder)
                        ),
                    )
                };
                splat(builder, number, ty).ok_or_else(lacks)?.into()
            }
            Expression::Parts(whole, count) => {
                let ty = self.ty(builder, whole)?;
                let types = self.part_types(builder, ty);
                if types.len() != usize::from(count) {
                    return Err(self.wrong_parts(
                        builder,
                        format_args!("names {count} part{}", if count == 1 { "" } else { "s" }),
                        ty,
                    ));
                }
                Bound::Values(self.cast(builder, &self.found.joined(&[whole]), &types))
            }
            Expression::Whole(parts, like) => {
                let (mut parts, ty) = (self.found.joined(&[parts]), self.ty(builder, like)?);
                self.convert_values(builder, &mut parts, &Predicate::True);
                let given = builder.types_of(&parts);
                if given != self.part_types(builder, ty) {
                    let given = Type::quoted_list(builder, &given);
                    return Err(self.wrong_parts(
                        builder,
                        format_args!("gives the parts {given}"),
                        ty,
                    ));
                }
                Bound::Values(self.cast(builder, &parts, &[ty]))
            }
            Expression::Inline(region, arguments) => {
                Bound::Values(self.inline(builder, region, arguments)?)
            }
            _ => self
                .found
                .compute(builder, expression)
                .ok_or_else(|| match *expression {
                    Expression::Attr(text) | Expression::Type(text) => self.lacks(builder, text),
                    Expression::Nth(_, index) => {
                        self.lacks(builder, format_args!("result #{index}"))
                    }
                    _ => self.lacks(builder, "a constant"),
                })?,
        })
    }

    fn op(&mut self, builder: &mut Builder, build: &OpBuild) -> Result<Op> {
        let mut state = self
            .found
            .state_of(builder, build)
            .ok_or_else(|| self.lacks(builder, build.name))?;
        let decl = state.kind.decl();
        let mut start = 0;
        for (&variable, group) in build.operands.iter().zip(decl.operands) {
            let values = self.found.get(variable).values();
            values.iter().for_each(|&value| state.operands.push(value));
            let added = &mut state.operands[start..];
            self.convert_values(builder, added, &group.constraint.predicate);
            start = state.operands.len();
        }
        if let Some(index) = decl.operand_segments {
            let size = |&variable: &Variable| self.found.get(variable).values().len();
            state.set_sizes(builder, index.into(), build.operands.iter().map(size));
        }
        if build.result_types.is_empty() && build.regions.is_empty() && !decl.results.is_empty() {
            state.result_types = state.infer_types(builder)?;
            return Ok(builder.create_from(&mut state));
        }
        for &variable in build.result_types {
            for ty in self.found.get(variable).types(builder) {
                let group = decl
                    .results
                    .get(state.result_types.len())
                    .or(decl.results.last());
                let accepted = group.map_or(&Predicate::True, |group| &group.constraint.predicate);
                state
                    .result_types
                    .push(self.convert_type(builder, ty, accepted));
            }
        }
        if build.result_types.is_empty() && !decl.results.is_empty() {
            state.result_types = state.infer_types(builder).unwrap_or_default();
        }
        state
            .regions
            .extend(build.regions.iter().map(|_| builder.create_region()));
        let op = builder.create_from(&mut state);
        for (index, contents) in build.regions.iter().enumerate() {
            self.fill(
                builder,
                op.region_at(builder, index),
                contents,
                decl.implicit_terminator,
            )?;
        }
        Ok(op)
    }

    fn fill(
        &mut self,
        builder: &mut Builder,
        region: Region,
        contents: &RegionBuild,
        terminator: Option<&str>,
    ) -> Result {
        let (block, location) = (builder.append_block(region), builder.location());
        for &(variable, like) in contents.arguments {
            let mut arguments = Values::new();
            for ty in self.found.get(like).types(builder) {
                let ty = self.convert_type(builder, ty, &Predicate::True);
                arguments.push(builder.add_argument(block, ty, location));
            }
            self.found.variables[usize::from(variable)] = arguments.into();
        }
        let builder = &mut builder.at_end(block);
        self.steps(builder, contents.steps)?;
        let is_ended = block
            .last_op(builder)
            .is_some_and(|last| last.has(builder, OpFlag::Terminator));
        if let Some(kind) = terminator
            .filter(|_| !is_ended)
            .and_then(|name| builder.op_kind(name))
        {
            builder.create(OpState::new(kind, location));
        }
        Ok(())
    }

    /// Moves the ops of one of the root's regions here, or copies them if the pattern needs them twice.
    fn inline(&mut self, builder: &mut Builder, index: u8, arguments: Variable) -> Result<Values> {
        let region = self.found.ops[0].regions(builder).get(usize::from(index));
        let block = region.and_then(|region| region.only_block(builder));
        let block =
            block.ok_or_else(|| self.fault(builder, "can inline only a region of one block"))?;
        let (given, formal) = (
            self.found.joined(&[arguments]),
            Values::from(block.arguments(builder)),
        );
        let [given_types, formal_types] = [&given, &formal].map(|values| builder.types_of(values));
        let mut fit = |(&given, &formal): (&Type, &Type)| {
            self.part_types(builder, given) == self.part_types(builder, formal)
        };
        if given.len() != formal.len() || !given_types.iter().zip(&formal_types).all(&mut fit) {
            let [given, formal] =
                [given_types, formal_types].map(|types| Type::quoted_list(builder, &types));
            return Err(self.fault(
                builder,
                format_args!("passes ({given}) to a region that takes ({formal})"),
            ));
        }
        let is_use = |step: &&&Step| matches!(step.expression, Expression::Inline(region, _) if region == index);
        let is_moved = self.found.decl.all_steps().iter().filter(is_use).count() == 1;
        let mut mapping = Mapping::new();
        for (&value, &argument) in given.iter().zip(&formal) {
            let ty = argument.ty(builder);
            let value = self.cast(builder, &[value], &[ty])[0];
            if is_moved {
                builder.replace_all_uses(argument, value);
            }
            mapping.map(argument, value);
        }
        let end = block
            .last_op(builder)
            .filter(|last| last.has(builder, OpFlag::Terminator));
        for op in Vec::from_iter(block.ops(builder).filter(|&op| Some(op) != end)) {
            _ = if is_moved {
                builder.insert(op)
            } else {
                builder.insert_clone(op, &mut mapping)
            };
        }
        let yielded = end.map_or(&[][..], |end| end.operands(builder));
        Ok(yielded.iter().map(|&value| mapping.value(value)).collect())
    }

    /// The one type that the variable has or holds.
    fn ty(&self, builder: &Builder, variable: Variable) -> Result<Type> {
        match self.found.get(variable).types(builder)[..] {
            [only] => Ok(only),
            ref types => Err(self.fault(
                builder,
                format_args!("needs one type, and has {}", types.len()),
            )),
        }
    }

    /// The parts of `ty`: in this conversion, or else on its own dialect's way down.
    fn part_types(&mut self, ir: &Ir, ty: Type) -> Types {
        let declared = || ir.lowered_type(ty, |set| set.starts_with(LOWERING_SET));
        let parts = self.retyping.part_types(ir, ty).or_else(declared);
        parts.unwrap_or_else(|| Types::from_elem(ty, 1))
    }

    #[inline]
    fn convert_type(&mut self, ir: &Ir, ty: Type, accepted: &Predicate) -> Type {
        let fits = |ty| accepts(ir, accepted, Subject::Type(ty));
        match self.retyping.part_types(ir, ty).as_deref() {
            Some(&[only]) if fits(only) || !fits(ty) => only,
            _ => ty,
        }
    }

    fn convert_values(
        &mut self,
        builder: &mut Builder,
        values: &mut [Value],
        accepted: &Predicate,
    ) {
        for value in values {
            let ty = self.convert_type(builder, value.ty(builder), accepted);
            if ty != value.ty(builder) {
                *value = self.retyping.cast(builder, &[*value], &[ty])[0];
            }
        }
    }

    fn cast(&mut self, builder: &mut Builder, values: &[Value], types: &[Type]) -> Values {
        if builder.types_of(values)[..] == *types {
            return values.into();
        }
        self.retyping.cast(builder, values, types)
    }

    #[cold]
    fn wrong_parts(&mut self, builder: &Builder, what: impl Display, ty: Type) -> Diagnostic {
        let (parts, whole) = (self.part_types(builder, ty), ty.display(builder));
        let message = match &parts[..] {
            [only] if *only == ty => format!("{what} for a '{whole}', which no 'LowerType' lowers"),
            parts => format!(
                "{what} for a '{whole}', whose parts are {}",
                Type::quoted_list(builder, parts)
            ),
        };
        self.fault(builder, message)
    }

    #[cold]
    fn lacks(&self, builder: &Builder, what: impl Display) -> Diagnostic {
        self.fault(
            builder,
            format_args!("needs '{what}', which is not available"),
        )
    }

    #[cold]
    fn fault(&self, builder: &Builder, what: impl Display) -> Diagnostic {
        let Origin { file, line } = self.found.decl.origin;
        Diagnostic::error(
            builder.location(),
            format_args!("the pattern at {file}:{line} {what}"),
        )
    }
}
