//! The way down that dialects have registered, in an order in which nothing comes back.

use toy_ir::decl::PassDecl;
use toy_ir::{Diagnostic, Dialect, Ir, Op, Result};

use super::{PassRun, Pipeline, Registry};
use crate::Conversion;

/// Adds a dialect's marks, patterns and type rules to a conversion.
pub type Populate<S> = fn(&mut Conversion<S>);

struct Lowering<S> {
    from: &'static str,
    produces: Vec<&'static str>,
    populate: Populate<S>,
}

impl Registry {
    /// Registers patterns that lower the dialect `from` into the dialects `produces`, on the way to
    /// the target whose conversions have the state `S`. Unlike a `LoweringPass`, they share a sweep over
    /// the IR, and its type converter, with the other lowerings that are as far from the target.
    pub fn add_lowering<S: 'static>(
        &mut self,
        from: Dialect,
        produces: &[Dialect],
        populate: Populate<S>,
    ) -> &mut Self {
        self.lowerings.push(std::sync::Arc::new(Lowering {
            from: from.name(),
            produces: produces.iter().map(|dialect| dialect.name()).collect(),
            populate,
        }));
        self
    }

    /// The sweeps towards the target of `S`, in order. Each lowering comes before the last lowering of
    /// every dialect that it produces. The last sweep is `last` with its lowerings, and the others are partial.
    ///
    /// # Errors
    ///
    /// If some dialects are only lowered into each other.
    pub fn sweeps<S: 'static>(&self, last: Conversion<S>) -> Result<Vec<Conversion<S>>, String> {
        let all = self
            .lowerings
            .iter()
            .filter_map(|it| it.downcast_ref::<Lowering<S>>());
        let mut pending: Vec<_> = all.collect();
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

impl PassRun<'_> {
    /// Runs each registered `LoweringPass` on `op`, before those that lower what it produces.
    pub fn run_lowerings(&mut self, ir: &mut Ir, op: Op) -> Result {
        let registry = self.registry();
        let mut pending: Vec<_> = registry
            .decls()
            .filter(|decl| decl.lowers.is_some())
            .collect();
        let mut pipeline = Pipeline::new(op.name(ir));
        while !pending.is_empty() {
            let feeds = |from: &PassDecl, to: &PassDecl| {
                from.lowers != to.lowers && to.lowers.is_some_and(|it| from.produces.contains(&it))
            };
            let is_ready = |decl: &&PassDecl| !pending.iter().any(|other| feeds(other, decl));
            let Some(next) = pending.iter().position(is_ready) else {
                let names: Vec<_> = pending.iter().map(|decl| decl.argument).collect();
                return Err(Diagnostic::error(op.location(ir), cycle(&names)));
            };
            let pass = registry.create(pending.remove(next).argument);
            pipeline.add_boxed(pass.expect("the pass is in the registry"));
        }
        self.run_pipeline(&pipeline, ir, op)
    }
}
