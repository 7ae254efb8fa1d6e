//! The engine that runs declared patterns: it matches a tree of ops, then builds the replacement.

mod bound;
mod build;
mod compute;
mod matching;
mod retyping;

use smallvec::{SmallVec, smallvec};

pub use bound::Bound;
use build::Build;
use matching::may_match;
pub use retyping::Retyping;
pub(crate) use retyping::TypesOfSet;

use crate::decl::{ArgumentMatch, Expression, LOWERING_SET, PatternDecl, ValueMatch, Variable};
use crate::{Builder, Ir, Location, LocationKind, Op, Result, Value, Values};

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

    /// Whether it is part of the way down of its root's dialect, as a `Lower` record is.
    pub fn is_lowering(self) -> bool {
        self.0.set.starts_with(LOWERING_SET)
    }

    /// The full names of the ops that it builds.
    pub fn built_ops(self) -> impl Iterator<Item = &'static str> {
        self.0.built_ops()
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
        let Some(found) = self
            .bind(builder, op)
            .filter(|found| found.has_its_splats(builder))
        else {
            return Ok(false);
        };
        let location = found.location(builder);
        builder.locate(location);
        let values = Build::new(found, &mut retyping::Unchanged).run(builder)?;
        self.check_count(builder, op, &values)?;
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

    fn check_count(self, ir: &Ir, op: Op, values: &[Value]) -> Result {
        if values.len() == op.results(ir).len() {
            return Ok(());
        }
        let ((file, line), count) = (self.origin(), values.len());
        Err(op.error(
            ir,
            format_args!(
                "cannot be replaced by the {count} values of the pattern at {file}:{line}"
            ),
        ))
    }
}

/// As a trace names it: `pattern Name (File.td:7)`.
impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, (file, line)) = (self.name(), self.origin());
        let space = if name.is_empty() { "" } else { " " };
        write!(f, "pattern{space}{name} ({file}:{line})")
    }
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

    /// Binds the name of the root's operand at `index` to `value`, even if another operand is the same value.
    pub fn map_operand(&mut self, index: usize, value: Value) {
        for argument in self.decl.root.arguments {
            if let ArgumentMatch::Operand(group, ValueMatch::Any(_, Some(variable))) = *argument
                && usize::from(group) == index
            {
                self.variables[usize::from(variable)] = value.into();
            }
        }
    }

    /// Builds the pattern's result, and returns the values that stand for the root's results.
    pub fn build(self, builder: &mut Builder) -> Result<Values> {
        self.trace(builder);
        Build::new(self, &mut retyping::Unchanged).run(builder)
    }

    /// The same in a conversion. Each value has the type of its result, or the one type that this becomes.
    #[doc(hidden)]
    pub fn build_lowered(
        self,
        builder: &mut Builder,
        retyping: &mut dyn Retyping,
    ) -> Result<Values> {
        let (pattern, root) = (Pattern(self.decl), self.ops[0]);
        let previous = root.previous(builder);
        self.trace(builder);
        let mut build = Build::new(self, retyping);
        let values = build.run(builder)?;
        pattern.check_count(builder, root, &values)?;
        if pattern.is_lowering() {
            build.check(builder, previous, &values)?;
        }
        Ok(values)
    }

    /// Names the pattern for `--trace-patterns`.
    fn trace(&self, ir: &mut Ir) {
        let (pattern, root) = (Pattern(self.decl), self.ops[0]);
        if ir.trace().is_some() && root.is_live(ir) {
            let (name, location) = (root.name(ir), root.location(ir).display(ir).to_string());
            let line = format!("// {pattern} converted '{name}' at {location}\n");
            ir.trace().get_or_insert_default().push_str(&line);
        }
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
        let mut values = Values::new();
        for &variable in variables {
            let each = self.get(variable).values();
            each.iter().for_each(|&value| values.push(value));
        }
        values
    }
}
