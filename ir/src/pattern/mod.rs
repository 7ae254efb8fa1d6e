//! The engine that runs declared patterns: it matches a tree of ops, then builds the replacement.

mod bound;

use smallvec::{SmallVec, smallvec};

pub use bound::Bound;

use crate::constraint::{Subject, evaluate};
use crate::decl::{
    ArgumentMatch, Expression, Guard, OpBuild, OpMatch, PatternDecl, Predicate, ValueMatch,
    Variable, same_name,
};
use crate::signatures::{GuardFn, NativeCallFn};
use crate::{
    Attr, Builder, Diagnostic, Ir, Location, LocationKind, Op, OpState, Result, Value, Values,
};

/// The most locations that a rewrite fuses. Each link of a chain of rewrites inherits those of the
/// link before, so without a limit the chain would cost the square of its length.
const MAX_FUSED: usize = 16;

/// A rewrite declared with `Pat` or `Pattern`.
#[derive(Clone, Copy, Debug)]
pub struct Pattern(&'static PatternDecl);

/// A successful match: what the pattern's names are bound to.
#[derive(Clone, Debug)]
pub struct Match {
    decl: &'static PatternDecl,
    variables: SmallVec<[Bound; 8]>,
    /// The matched ops, the root first.
    ops: SmallVec<[Op; 4]>,
    /// For each `either`, in the order in which they are met, whether its operands are swapped.
    swaps: SmallVec<[bool; 8]>,
    /// How many of those the current attempt has met.
    met: usize,
}

impl Pattern {
    #[doc(hidden)]
    pub const fn new(decl: &'static PatternDecl) -> Self {
        Self(decl)
    }

    /// The name of its record; empty if that has none.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The file and the line of its declaration.
    pub fn origin(self) -> (&'static str, u32) {
        (self.0.origin.file, self.0.origin.line)
    }

    /// The set that it belongs to: `canonicalize`, unless it declares another.
    pub fn set(self) -> &'static str {
        self.0.set
    }

    /// The full name of the op at its root.
    pub fn root(self) -> &'static str {
        self.0.root.name
    }

    /// Patterns with a higher benefit are tried first.
    pub fn benefit(self) -> i32 {
        self.0.benefit
    }

    /// Matches the pattern with `op` at its root. A pattern with code that cannot run never matches.
    #[inline]
    pub fn try_match(self, ir: &Ir, op: Op) -> Option<Match> {
        may_match(ir, &self.0.root, op).then(|| self.bind(ir, op))?
    }

    #[inline(never)]
    fn bind(self, ir: &Ir, op: Op) -> Option<Match> {
        let variables = smallvec![Bound::Unbound; self.0.variables.into()];
        let mut found = Match {
            decl: self.0,
            variables,
            ops: SmallVec::new(),
            swaps: SmallVec::new(),
            met: 0,
        };
        while !found.attempt(ir, op) {
            found.backtrack()?;
        }
        let can_run =
            |expression| !matches!(expression, Expression::Code(hook, _) if hook.run.is_none());
        self.0
            .steps
            .iter()
            .all(|step| can_run(step.expression))
            .then_some(found)
    }

    /// Replaces `op` if the pattern matches it, and says whether it did.
    ///
    /// Fails if the replacement cannot be built, or does not have the op's number of results.
    #[inline]
    pub fn apply(self, builder: &mut Builder, op: Op) -> Result<bool> {
        Ok(may_match(builder, &self.0.root, op) && self.replace(builder, op)?)
    }

    #[inline(never)]
    fn replace(self, builder: &mut Builder, op: Op) -> Result<bool> {
        let Some(found) = self.bind(builder, op) else {
            return Ok(false);
        };
        let location = found.location(builder);
        builder.locate(location);
        let values = found.build(builder)?;
        if values.len() != op.results(builder).len() {
            let (file, line) = self.origin();
            let count = values.len();
            return Err(op.error(
                builder,
                format_args!(
                    "cannot be replaced by the {count} values of the pattern at {file}:{line}"
                ),
            ));
        }
        // In a graph region, the ops that were matched can form a cycle.
        if values
            .iter()
            .any(|value| value.defining_op(builder) == Some(op))
        {
            return Ok(false);
        }
        builder.replace_op(op, values);
        Ok(true)
    }
}

/// A quick look at the names of the ops, which turns away most candidates before anything is bound.
fn may_match(ir: &Ir, pattern: &OpMatch, op: Op) -> bool {
    let may_be = |group: u8, pattern: &ValueMatch| {
        let only = || op.operand_group(ir, group.into()).first();
        match pattern {
            ValueMatch::Any(..) => true,
            ValueMatch::Constant(..) => only().is_some_and(|value| value.constant(ir).is_some()),
            ValueMatch::DefinedBy(inner) => only()
                .and_then(|value| value.defining_op(ir))
                .is_some_and(|op| may_match(ir, inner, op)),
        }
    };
    same_name(op.name(ir), pattern.name)
        && pattern.arguments.iter().all(|argument| match *argument {
            ArgumentMatch::Operand(group, ref value) => may_be(group, value),
            ArgumentMatch::Either(group, ref first, ref second) => {
                may_be(group, first) && may_be(group + 1, second)
                    || may_be(group, second) && may_be(group + 1, first)
            }
            _ => true,
        })
}

impl Match {
    /// Replaces each bound value. A lowering uses this to build the pattern's result from other
    /// values than the matched op's own: the elements of its operands, say.
    pub fn map_values(&mut self, mut map: impl FnMut(Value) -> Value) {
        for variable in &mut self.variables {
            if let Bound::Values(values) = variable {
                values.iter_mut().for_each(|value| *value = map(*value));
            }
        }
    }

    /// Builds the pattern's result, and returns the values that stand for the root's results.
    pub fn build(mut self, builder: &mut Builder) -> Result<Values> {
        for step in self.decl.steps {
            self.variables[usize::from(step.result)] = self.compute(builder, &step.expression)?;
        }
        Ok(self.joined(self.decl.replacements))
    }

    /// The location of new ops: those of all matched ops or, if they are too many, the root's.
    fn location(&self, ir: &Ir) -> Location {
        let locations: SmallVec<[_; 4]> = self.ops.iter().map(|op| op.location(ir)).collect();
        let count = |location: &Location| match location.kind(ir) {
            LocationKind::Fused { locations, .. } => locations.len(),
            _ => 1,
        };
        if locations.iter().map(count).sum::<usize>() > MAX_FUSED {
            return locations[0];
        }
        Location::fused(ir, &locations, None)
    }

    /// Matches with the current order of each `either`.
    fn attempt(&mut self, ir: &Ir, op: Op) -> bool {
        if !self.op(ir, &self.decl.root, op) {
            return false;
        }
        // The single results that conditions name are picked by the first steps.
        for step in self.decl.steps {
            let Expression::Nth(variable, index) = step.expression else {
                break;
            };
            let Some(&value) = self.get(variable).values().get(usize::from(index)) else {
                return false;
            };
            self.variables[usize::from(step.result)] = value.into();
        }
        self.decl
            .guards
            .iter()
            .all(|guard| self.guard(ir, guard) == Some(true))
    }

    /// Forgets a failed attempt, and swaps the last `either` that is not swapped yet, if any.
    fn backtrack(&mut self) -> Option<()> {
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

    fn get(&self, variable: Variable) -> &Bound {
        &self.variables[usize::from(variable)]
    }

    fn gather(&self, variables: &[Variable]) -> SmallVec<[Bound; 4]> {
        variables
            .iter()
            .map(|&variable| self.get(variable).clone())
            .collect()
    }

    fn joined(&self, variables: &[Variable]) -> Values {
        variables
            .iter()
            .flat_map(|&variable| self.get(variable).values())
            .copied()
            .collect()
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
        let Some((argument, rest)) = arguments.split_first() else {
            return true;
        };
        let group = |index: u8| op.operand_group(ir, index.into());
        let matched = match argument {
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
        };
        matched && self.arguments(ir, rest, op)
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

    fn compute(&self, builder: &mut Builder, expression: &Expression) -> Result<Bound> {
        let location = builder.location();
        let lacks = |what: &str| {
            let crate::decl::Origin { file, line } = self.decl.origin;
            Diagnostic::error(
                location,
                format_args!("the pattern at {file}:{line} needs '{what}', which is not available"),
            )
        };
        Ok(match *expression {
            Expression::Op(ref build) => {
                let kind = builder
                    .op_kind(build.name)
                    .ok_or_else(|| lacks(build.name))?;
                let op = self.create(builder, OpState::new(kind, location), build)?;
                Bound::Values(op.results(builder).collect())
            }
            Expression::Attr(text) => builder.literal(text).ok_or_else(|| lacks(text))?.into(),
            Expression::Type(text) => builder
                .literal_type(text)
                .ok_or_else(|| lacks(text))?
                .into(),
            Expression::Nth(variable, index) => {
                let value = self.get(variable).values().get(usize::from(index));
                (*value.ok_or_else(|| lacks(&format!("result #{index}")))?).into()
            }
            Expression::Join(variables) => Bound::Values(self.joined(variables)),
            Expression::Code(hook, variables) => {
                let call = hook
                    .get::<NativeCallFn>()
                    .ok_or_else(|| lacks("compiled code"))?;
                call(builder, &self.gather(variables))
            }
        })
    }

    fn create(&self, builder: &mut Builder, mut state: OpState, build: &OpBuild) -> Result<Op> {
        let groups: SmallVec<[&[Value]; 4]> = build
            .operands
            .iter()
            .map(|&variable| self.get(variable).values())
            .collect();
        state.set_operand_groups(builder, &groups);
        for &(index, variable) in build.properties {
            state.properties[usize::from(index)] = match *self.get(variable) {
                Bound::Type(ty) => Some(Attr::of_type(builder, ty)),
                ref other => other.optional_attr(),
            };
        }
        if build.result_types.is_empty() && !state.kind.decl().results.is_empty() {
            return builder.create_inferred(state);
        }
        for &variable in build.result_types {
            state.result_types.extend(self.get(variable).types(builder));
        }
        Ok(builder.create(state))
    }
}

fn holds(ir: &Ir, predicate: &Predicate, subject: Subject) -> bool {
    evaluate(ir, predicate, subject) == Some(true)
}
