//! A pass that is only a name and a closure.

use std::sync::Arc;

use toy_ir::decl::{PassAnchor, PassBody, PassDecl};
use toy_ir::{DeclaredPass, Ir, Op, Result};

use super::{Pass, PassRun};

type Body = dyn Fn(&mut Ir, Op, &mut PassRun) -> Result + Send + Sync;

/// A pass with no `.td` record, and so with no options.
///
/// ```
/// use toy_ir::builtin::ModuleOp;
/// use toy_ir::{Attr, Context, Ir, Location};
/// use toy_rewrite::{FnPass, PassManager, Pipeline, Registry};
///
/// let mut registry = Registry::new();
/// registry.add(FnPass::new("stamp", "Mark the op", |ir, op, _| {
///     ir.set_attribute(op, "my.stamp", Some(Attr::UNIT));
///     Ok(())
/// }));
/// let mut ir = Ir::new(&Context::new());
/// let module = *ModuleOp::empty(&mut ir, Location::UNKNOWN);
/// let pipeline = Pipeline::parse("stamp", &registry, &ir)?;
/// PassManager::new(&registry).run(&pipeline, &mut ir, module)?;
/// assert_eq!(module.attribute(&ir, "my.stamp"), Some(Attr::UNIT));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FnPass {
    decl: &'static PassDecl,
    body: Arc<Body>,
}

impl FnPass {
    /// A pass on any op. `name` is what flags and pipelines call it.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        body: impl Fn(&mut Ir, Op, &mut PassRun) -> Result + Send + Sync + 'static,
    ) -> Self {
        let decl = Box::leak(Box::new(PassDecl {
            name,
            argument: name,
            aliases: &[],
            summary,
            anchor: PassAnchor::Any,
            lowers: None,
            produces: &[],
            body: PassBody::Code,
            options: &[],
            statistics: &[],
        }));
        Self {
            decl,
            body: Arc::new(body),
        }
    }

    pub(super) fn declared(
        decl: &'static PassDecl,
        body: impl Fn(&mut Ir, Op, &mut PassRun) -> Result + Send + Sync + 'static,
    ) -> Self {
        let body = Arc::new(body);
        Self { decl, body }
    }

    /// Makes it a pass on the ops with this full name.
    #[must_use]
    pub fn on(self, op: &'static str) -> Self {
        let anchor = PassAnchor::Op(op);
        let decl = Box::leak(Box::new(PassDecl {
            anchor,
            ..*self.decl
        }));
        Self { decl, ..self }
    }
}

impl DeclaredPass for FnPass {
    fn decl(&self) -> &'static PassDecl {
        self.decl
    }

    fn set_option(&mut self, name: &str, _: &str) -> Result<(), String> {
        Err(toy_ir::generated::no_such_option(self.decl, name))
    }

    fn option(&self, _: &str) -> Option<String> {
        None
    }
}

impl Pass for FnPass {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        (self.body)(ir, op, run)
    }
}
