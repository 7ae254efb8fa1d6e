//! The way down that dialects have registered, in an order in which nothing comes back.

use toy_ir::decl::{LOWERING_SET, PartType, PassAnchor, PassBody, PassDecl};
use toy_ir::{Context, Diagnostic, Dialect, Ir, Op, Result};

use super::{FnPass, Pass, PassRun, Pipeline, Registry};
use crate::Conversion;

/// Adds a dialect's marks, patterns and type rules to a conversion.
pub type Populate<S> = fn(&mut Conversion<S>);

struct Lowering<S> {
    from: &'static str,
    produces: Vec<&'static str>,
    populate: Populate<S>,
    is_local: bool,
}

impl Registry {
    /// Registers patterns that lower the dialect `from` into the dialects `produces`, on the way to
    /// the target whose conversions have the state `S`. Unlike a pass, they share a sweep over
    /// the IR, and its type converter, with the other lowerings that are as far from the target.
    pub fn add_lowering<S: 'static>(
        &mut self,
        from: Dialect,
        produces: &[Dialect],
        populate: Populate<S>,
    ) -> &mut Self {
        self.push_lowering(from, produces, populate, false)
    }

    /// The same, for patterns that change only the function that they are in, look at other symbols
    /// only as declarations, and name the symbols that they add by what those hold. A large module
    /// whose dialects all have such lowerings is lowered on several threads.
    pub fn add_local_lowering<S: 'static>(
        &mut self,
        from: Dialect,
        produces: &[Dialect],
        populate: Populate<S>,
    ) -> &mut Self {
        self.push_lowering(from, produces, populate, true)
    }

    /// Whether each lowering towards the target of `S` is local, or has no ops to lower.
    pub fn are_lowerings_local<S: 'static>(&self, context: &Context) -> bool {
        self.lowerings_to::<S>()
            .all(|it| it.is_local || !context.may_have_ops_of(it.from))
    }

    fn push_lowering<S: 'static>(
        &mut self,
        from: Dialect,
        produces: &[Dialect],
        populate: Populate<S>,
        is_local: bool,
    ) -> &mut Self {
        self.lowerings.push(std::sync::Arc::new(Lowering {
            from: from.name(),
            produces: produces.iter().map(|dialect| dialect.name()).collect(),
            populate,
            is_local,
        }));
        self
    }

    fn lowerings_to<S: 'static>(&self) -> impl Iterator<Item = &Lowering<S>> {
        self.lowerings.iter().filter_map(|it| it.downcast_ref())
    }

    /// The sweeps towards the target of `S`, in order. Each lowering comes before the last lowering of
    /// every dialect that it produces. The last sweep is `last` with its lowerings, and the others are partial.
    ///
    /// # Errors
    ///
    /// If some dialects are only lowered into each other.
    pub fn sweeps<S: 'static>(&self, last: Conversion<S>) -> Result<Vec<Conversion<S>>, String> {
        let mut pending: Vec<_> = self.lowerings_to::<S>().collect();
        let mut unplaced: Vec<_> = pending.iter().map(|lowering| lowering.from).collect();
        let (mut sweeps, mut last) = (Vec::new(), Some(last));
        while !pending.is_empty() {
            let is_ready =
                |it: &mut &Lowering<S>| !it.produces.iter().any(|to| unplaced.contains(to));
            let ready: Vec<_> = pending.extract_if(.., is_ready).collect();
            if ready.is_empty() {
                return Err(cycle(&unplaced));
            }
            unplaced.retain(|&from| ready.iter().all(|lowering| lowering.from != from));
            let mut sweep = last.take().unwrap_or_else(Conversion::partial);
            ready
                .iter()
                .for_each(|lowering| (lowering.populate)(&mut sweep));
            sweeps.insert(0, sweep);
        }
        sweeps.extend(last);
        Ok(sweeps)
    }
}

fn cycle(names: &[&str]) -> String {
    let names = names.join(", ");
    format!("these lowerings cannot be ordered, since some produce each other's dialects: {names}")
}

/// A pass on the way down.
struct Stage {
    pass: Box<dyn Pass>,
    lowers: &'static str,
    produces: Vec<&'static str>,
}

/// What `Lower` and `LowerType` records are applied as, for the dialects that name no pass for them.
static DECLARED: PassDecl = PassDecl {
    name: "DeclaredLowering",
    argument: "declared-lowering",
    aliases: &[],
    summary: "",
    anchor: PassAnchor::Any,
    lowers: None,
    produces: &[],
    body: PassBody::Code,
    options: &[],
    statistics: &[],
};

/// A stage for each dialect that has `Lower` or `LowerType` records.
fn declared_stages(context: &Context) -> Vec<Stage> {
    let dialect_of = |name: &'static str| name.split(['.', '<']).next();
    let mut products = Vec::new();
    for pattern in context.all_patterns().filter(|it| it.is_lowering()) {
        products.push((
            pattern.set(),
            pattern.built_ops().filter_map(dialect_of).collect(),
        ));
    }
    for lowering in context.dialects().flat_map(|it| it.decl().type_lowerings) {
        let parts = lowering.parts.iter().filter_map(|part| match part {
            PartType::Fixed(text) => dialect_of(text.strip_prefix('!')?),
            PartType::From(_) => None,
        });
        products.push((lowering.set, Vec::from_iter(parts)));
    }
    // A type is lowered late, when the ops of other dialects that may hold it are gone.
    products.sort_by_key(|&(set, _)| super::declared::lowers_types(context, set));
    let mut stages: Vec<Stage> = Vec::new();
    for (set, produces) in products {
        let Some(lowers) = set.strip_prefix(LOWERING_SET) else {
            continue;
        };
        if let Some(stage) = stages.iter_mut().find(|stage| stage.lowers == lowers) {
            stage.produces.extend(produces);
            continue;
        }
        let mut passes = context.dialects().flat_map(|it| it.decl().passes);
        let named =
            passes.find(|decl| matches!(decl.body, PassBody::Conversion(its, _) if its == set));
        // What is left of the dialect may have another way down.
        let pass = FnPass::declared(named.unwrap_or(&DECLARED), move |ir, op, _| {
            if !ir.may_have_ops_of(lowers) && !super::declared::lowers_types(ir, set) {
                return Ok(());
            }
            super::declared::conversion(ir, set, &[]).apply(ir, op)
        });
        stages.push(Stage {
            pass: Box::new(pass),
            lowers,
            produces,
        });
    }
    stages
}

impl PassRun<'_> {
    /// Runs each dialect's way down on `op`, before those of the dialects that it produces. That is
    /// first its `Lower` records, and then each registered pass that `Lowers` it. Any dialect may use
    /// the types of `builtin`, so a pass that lowers those comes last.
    pub fn run_lowerings(&mut self, ir: &mut Ir, op: Op) -> Result {
        let registry = self.registry();
        let mut pending = declared_stages(ir);
        pending.extend(registry.decls().filter_map(|decl| {
            let (lowers, produces) = (decl.lowers?, decl.produces.to_vec());
            Some(Stage {
                pass: registry.create(decl.argument)?,
                lowers,
                produces,
            })
        }));
        let mut pipeline = Pipeline::new(op.name(ir));
        while !pending.is_empty() {
            let feeds = |from: &Stage, to: &Stage| {
                from.lowers != to.lowers
                    && (to.lowers == "builtin" || from.produces.contains(&to.lowers))
            };
            let is_ready = |stage: &Stage| !pending.iter().any(|other| feeds(other, stage));
            let Some(next) = pending.iter().position(is_ready) else {
                let names: Vec<_> = pending.iter().map(|stage| stage.lowers).collect();
                return Err(Diagnostic::error(op.location(ir), cycle(&names)));
            };
            pipeline.add_boxed(pending.remove(next).pass);
        }
        self.run_pipeline(&pipeline, ir, op)
    }
}
