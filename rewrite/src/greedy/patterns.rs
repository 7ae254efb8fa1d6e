//! A set of rewrites, indexed by the op at their root.

use rustc_hash::FxHashMap;
use toy_ir::decl::Canonicalizer;
use toy_ir::signatures::RewriteFn;
use toy_ir::{Builder, Context, DeclaredOp, Op, OpKind, Pattern, Result, Rewritten};

/// Rewrites for [`apply_greedily`](super::apply_greedily).
///
/// ```
/// # use toy_ir::text::{ParseOptions, parse_source};
/// # use toy_ir::{Context, Ir, Source};
/// # let mut context = Context::new();
/// # toy_opdefs::register_all(&mut context);
/// # let mut ir = Ir::new(&context);
/// use toy_ir::{Builder, Rewritten};
/// use toy_opdefs::arith::{self, AddIOp, MulIOp};
/// use toy_rewrite::{GreedyOptions, Patterns, apply_greedily};
///
/// fn double(builder: &mut Builder, op: MulIOp) -> Option<Rewritten> {
///     arith::constant_i64(builder, op.rhs(builder)).filter(|&factor| factor == 2)?;
///     let sum = AddIOp::build(builder, op.lhs(builder), op.lhs(builder));
///     builder.replace_op(*op, [sum]);
///     Some(Rewritten)
/// }
///
/// let text = "func.func @twice(%x: i32) -> i32 {
///   %two = arith.constant 2 : i32
///   %0 = arith.muli %x, %two : i32
///   return %0 : i32
/// }";
/// # let module = parse_source(&mut ir, &Source::new("in.mlir", text), &ParseOptions::default())?;
/// let mut patterns = Patterns::new();
/// patterns.add(double);
/// apply_greedily(&mut ir, module, &patterns, GreedyOptions::default(), None)?;
/// assert!(module.display(&ir).to_string().contains("arith.addi %arg0, %arg0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Patterns {
    by_root: FxHashMap<OpKind, Vec<Rewrite>>,
}

type Code = Box<dyn Fn(&mut Builder, Op) -> Option<Rewritten> + Send + Sync>;

pub(super) enum Rewrite {
    Declared(Pattern),
    /// Rust code, with the name that traces give it.
    Code(&'static str, Code),
}

impl Patterns {
    /// No rewrites.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the registered dialects declare as canonicalizations: patterns and canonicalizers.
    pub fn canonicalizations(context: &Context) -> Self {
        let mut patterns = Self::new();
        patterns.add_declared(context, context.patterns("canonicalize"));
        for kind in context.op_kinds() {
            for Canonicalizer { name, code } in kind.decl().canonicalizers {
                if let Some(&rewrite) = code.get::<RewriteFn>() {
                    patterns.insert(kind, Rewrite::Code(name, Box::new(rewrite)));
                }
            }
        }
        patterns
    }

    /// Adds declared patterns. Those whose root is not a registered op could never match.
    pub fn add_declared(
        &mut self,
        context: &Context,
        patterns: impl IntoIterator<Item = Pattern>,
    ) -> &mut Self {
        for pattern in patterns {
            if let Some(kind) = context.op_kind(pattern.root()) {
                self.insert(kind, Rewrite::Declared(pattern));
            }
        }
        self
    }

    /// Adds a rewrite of the ops `T`. It gets a builder that stands before the op, and answers
    /// `None` if it has changed nothing.
    pub fn add<T: DeclaredOp, F>(&mut self, rewrite: F) -> &mut Self
    where
        F: Fn(&mut Builder, T) -> Option<Rewritten> + Send + Sync + 'static,
    {
        let code = move |builder: &mut Builder, op: Op| rewrite(builder, op.cast(builder)?);
        self.insert(
            T::op_kind(),
            Rewrite::Code(std::any::type_name::<F>(), Box::new(code)),
        );
        self
    }

    /// Keeps the rewrites whose name `keep` accepts.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.by_root
            .values_mut()
            .for_each(|rewrites| rewrites.retain(|rewrite| keep(rewrite.name())));
    }

    /// The rewrites for a kind of op, in the order in which to try them.
    #[inline]
    pub(super) fn for_root(&self, kind: OpKind) -> &[Rewrite] {
        self.by_root.get(&kind).map_or(&[], Vec::as_slice)
    }

    fn insert(&mut self, kind: OpKind, rewrite: Rewrite) {
        let rewrites = self.by_root.entry(kind).or_default();
        rewrites.insert(
            rewrites.partition_point(|other| other.benefit() >= rewrite.benefit()),
            rewrite,
        );
    }
}

impl Rewrite {
    pub(super) fn apply(&self, builder: &mut Builder, op: Op) -> Result<bool> {
        match self {
            Self::Declared(pattern) => pattern.apply(builder, op),
            Self::Code(_, code) => Ok(code(builder, op).is_some()),
        }
    }

    /// How a trace names it.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Declared(pattern) => pattern.to_string(),
            Self::Code(name, _) => format!("pattern {name}"),
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Declared(pattern) => pattern.name(),
            Self::Code(name, _) => name,
        }
    }

    fn benefit(&self) -> i32 {
        match self {
            Self::Declared(pattern) => pattern.benefit(),
            Self::Code(..) => 1,
        }
    }
}
