//! Dialect conversion: rewrites the ops that a target does not allow, and changes types on the way.
//!
//! There is no rollback. A pattern either fails before it has changed anything, or goes through.
//! Where a converted op meets one that is not converted yet, an `unrealized_conversion_cast` keeps
//! the IR well typed; the casts that cancel out are gone at the end.

mod casts;
mod converter;
mod driver;
mod structure;
mod types;

use rustc_hash::FxHashMap;
use toy_ir::{Builder, Context, DeclaredOp, Dialect, Ir, Op, OpKind, Pattern, Result, Type, Types};

pub use converter::Converter;
use driver::Driver;
pub use types::TypeConverter;

/// How many ops a batch has at least.
const BATCH: usize = 1024;

/// Whether an op may remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Legality {
    /// It stays as it is.
    Legal,
    /// It is converted if a pattern can, and else stays.
    Optional,
    /// It must be converted.
    Illegal,
}

/// A target, the patterns that lead to it, and how types change. `S` is whatever the patterns need
/// to keep during one run.
///
/// It is set up once and can then be applied many times, from several threads.
///
/// ```
/// # use toy_ir::text::{ParseOptions, parse_source};
/// # use toy_ir::{Context, Ir, Source};
/// # let mut context = Context::new();
/// # toy_opdefs::register_all(&mut context);
/// # let mut ir = Ir::new(&context);
/// use toy_opdefs::{arith, llvm};
/// use toy_rewrite::{Conversion, Legality};
///
/// let mut conversion: Conversion = Conversion::partial();
/// conversion.mark_dialect(arith::dialect(), Legality::Illegal);
/// conversion.add(|builder, converter, op: arith::AddIOp| {
///     let operands = converter.operands();
///     let sum = llvm::AddOp::build(builder, operands[0], operands[1]);
///     converter.replace(builder, *op, [sum]);
///     Ok(())
/// });
///
/// let text = "func.func @twice(%x: i32) -> i32 {
///   %0 = arith.addi %x, %x : i32
///   return %0 : i32
/// }";
/// # let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
/// conversion.apply(&mut ir, module)?;
/// assert!(module.display(&ir).to_string().contains("llvm.add %arg0, %arg0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Conversion<S = ()> {
    default: Legality,
    dialects: FxHashMap<&'static str, Legality>,
    ops: FxHashMap<OpKind, Rule>,
    patterns: FxHashMap<&'static str, Vec<Lowering<S>>>,
    types: TypeConverter,
    is_structural: bool,
    obstacle: ObstacleFn,
    backwards: bool,
    closed: Vec<OpKind>,
    finishers: Vec<fn(&mut Ir, Op) -> Result>,
}

type ObstacleFn = fn(&Context, Type) -> Option<&'static str>;
type Rule = Box<dyn Fn(&Ir, Op) -> Legality + Send + Sync>;
type Lowering<S> = Box<dyn Fn(&mut Builder, &mut Converter<S>, Op) -> Result + Send + Sync>;

impl<S> Conversion<S> {
    /// A conversion that fails only on the ops that are marked illegal.
    pub fn partial() -> Self {
        Self {
            default: Legality::Optional,
            dialects: FxHashMap::default(),
            ops: FxHashMap::default(),
            patterns: FxHashMap::default(),
            types: TypeConverter::new(),
            is_structural: false,
            obstacle: |_, _| None,
            backwards: false,
            closed: Vec::new(),
            finishers: Vec::new(),
        }
    }

    /// A conversion after which only the ops that are marked legal may remain.
    pub fn full() -> Self {
        Self {
            default: Legality::Illegal,
            ..Self::partial()
        }
    }

    /// Marks the ops of a dialect.
    pub fn mark_dialect(&mut self, dialect: Dialect, legality: Legality) -> &mut Self {
        self.dialects.insert(dialect.name(), legality);
        self
    }

    /// Marks the ops `T`, whatever their dialect's mark.
    pub fn mark<T: DeclaredOp>(&mut self, legality: Legality) -> &mut Self {
        self.mark_with(move |_, _: T| legality)
    }

    /// Marks each op `T` with what `rule` says of it.
    pub fn mark_with<T: DeclaredOp>(
        &mut self,
        rule: impl Fn(&Ir, T) -> Legality + Send + Sync + 'static,
    ) -> &mut Self {
        let rule = move |ir: &Ir, op: Op| op.cast(ir).map_or(Legality::Optional, |op| rule(ir, op));
        self.ops.insert(T::op_kind(), Box::new(rule));
        self
    }

    /// Says which one type each type becomes; `None` if it has no counterpart. Without this or
    /// [`Self::types`], types stay.
    pub fn convert_types(
        &mut self,
        convert: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) -> &mut Self {
        let rule = move |_: &TypeConverter, context: &Context, ty| {
            Some(Types::from_slice(&[convert(context, ty)?]))
        };
        self.types.add(rule).refuse_others();
        self
    }

    /// What types become, for adding rules and materializations.
    pub fn types(&mut self) -> &mut TypeConverter {
        &mut self.types
    }

    /// Also converts the types in whatever only hands values on, unless a pattern does: functions,
    /// calls, returns, branches, ops with `RegionBranchOpInterface` and their terminators, and
    /// selects. Those ops keep their kind.
    pub fn convert_structure(&mut self) -> &mut Self {
        (self.is_structural, self.types.converts_signatures) = (true, true);
        self
    }

    /// Says why a type has no counterpart, for the error.
    pub fn explain_types(
        &mut self,
        obstacle: fn(&Context, Type) -> Option<&'static str>,
    ) -> &mut Self {
        self.obstacle = obstacle;
        self
    }

    /// Visits the last op first, and inner ops before outer ones. Patterns that split blocks then
    /// move each op once, however long the block.
    pub fn backwards(&mut self) -> &mut Self {
        self.backwards = true;
        self
    }

    /// Leaves alone all that is within the ops `T`.
    pub fn stay_out_of<T: DeclaredOp>(&mut self) -> &mut Self {
        self.closed.push(T::op_kind());
        self
    }

    /// Runs `finish` on the whole op once everything within it has been converted.
    pub fn then(&mut self, finish: fn(&mut Ir, Op) -> Result) -> &mut Self {
        self.finishers.push(finish);
        self
    }

    /// Adds a pattern for the ops `T`. It gets a builder that stands before the op. It replaces,
    /// erases or updates the op, or else fails with the reason before it has changed anything. The
    /// ops that it makes are converted in turn.
    pub fn add<T: DeclaredOp>(
        &mut self,
        pattern: impl Fn(&mut Builder, &mut Converter<S>, T) -> Result + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_for_kind(T::op_kind(), move |builder, converter, op| {
            match op.cast(builder) {
                Some(typed) => pattern(builder, converter, typed),
                None => Err(no_pattern(builder, op)),
            }
        })
    }

    /// Like [`Conversion::add`], for a kind of op that is known only at run time.
    pub fn add_for_kind(
        &mut self,
        kind: OpKind,
        pattern: impl Fn(&mut Builder, &mut Converter<S>, Op) -> Result + Send + Sync + 'static,
    ) -> &mut Self {
        self.patterns
            .entry(kind.name())
            .or_default()
            .push(Box::new(pattern));
        self
    }

    /// Adds declared patterns. They match the op as it is, and build from its converted operands. One that
    /// matches and then cannot build its result fails the conversion.
    pub fn add_declared(&mut self, patterns: impl IntoIterator<Item = Pattern>) -> &mut Self {
        let mut patterns: Vec<Pattern> = patterns.into_iter().collect();
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.benefit()));
        for pattern in patterns {
            self.patterns
                .entry(pattern.root())
                .or_default()
                .push(Box::new(move |builder, converter, op| {
                    let found = pattern
                        .try_match(builder, op)
                        .ok_or_else(|| no_pattern(builder, op))?;
                    let built = found.build_lowered(builder, converter);
                    let values =
                        built.inspect_err(|error| converter.fault = Some(error.clone()))?;
                    converter.replace(builder, op, values);
                    Ok(())
                }));
        }
        self
    }

    /// Converts the ops within `op`, but not `op` itself.
    pub fn apply_with(&self, ir: &mut Ir, op: Op, state: &mut S) -> Result {
        let tops = children(ir, op);
        Driver::new(self, state).run(ir, &mut &tops[..], usize::MAX)?;
        self.finishers.iter().try_for_each(|finish| finish(ir, op))
    }

    /// The same, a few of the ops directly within `op` at a time, so that each batch can reuse the
    /// memory of the last. Casts between batches are left.
    ///
    /// Neither `state` nor a pattern may keep a handle to what is erased, and no pattern may erase
    /// an op of a later batch.
    #[doc(hidden)]
    pub fn apply_in_batches(
        &self,
        ir: &mut Ir,
        op: Op,
        state: &mut S,
        may_reclaim: bool,
    ) -> Result {
        let mut tops = &children(ir, op)[..];
        let (mut driver, mut first_error) = (Driver::new(self, state), None);
        while !tops.is_empty() {
            match driver.run(ir, &mut tops, BATCH) {
                Ok(()) if may_reclaim => ir.reclaim(),
                Ok(()) => {}
                Err(error) if self.backwards => first_error = Some(error),
                Err(error) => return Err(error),
            }
        }
        first_error.map_or(Ok(()), Err)?;
        self.finishers.iter().try_for_each(|finish| finish(ir, op))
    }
}

impl<S: Default> Conversion<S> {
    /// Converts the ops within `op`, but not `op` itself, starting from a fresh state.
    pub fn apply(&self, ir: &mut Ir, op: Op) -> Result {
        self.apply_with(ir, op, &mut S::default())
    }
}

fn children(ir: &Ir, op: Op) -> Vec<Op> {
    let regions = op.regions(ir).iter();
    regions.flat_map(|region| region.ops(ir)).collect()
}

fn no_pattern(ir: &Ir, op: Op) -> toy_ir::Diagnostic {
    toy_ir::Diagnostic::error(op.location(ir), "no pattern converts it")
}
