//! The way down that dialects have registered, in an order in which nothing comes back.

use toy_ir::decl::PassDecl;
use toy_ir::{Diagnostic, Ir, Op, Result};

use super::{PassRun, Pipeline};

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
                let message = format!(
                    "these lowerings cannot be ordered, since some produce each other's dialects: {}",
                    names.join(", ")
                );
                return Err(Diagnostic::error(op.location(ir), message));
            };
            let pass = registry.create(pending.remove(next).argument);
            pipeline.add_boxed(pass.expect("the pass is in the registry"));
        }
        self.run_pipeline(&pipeline, ir, op)
    }
}
