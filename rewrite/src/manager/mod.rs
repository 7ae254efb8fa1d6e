//! Passes, pipelines of them, and the manager that runs a pipeline.

mod declared;
mod fn_pass;
mod isolate;
mod lowerings;
mod observer;
mod outside;
mod pipeline;
mod registry;
mod run;
mod shares;
mod syntax;

use std::any::Any;

use toy_ir::{DeclaredPass, Diagnostic, Ir, Op, Result};

use crate::analysis::{Analysis, Cache};
pub use fn_pass::FnPass;
pub use lowerings::Populate;
pub use observer::{Observer, Outcome, Report, Step};
pub use pipeline::{Member, Pipeline, Place};
pub use registry::Registry;
pub use run::PassManager;
pub use syntax::PipelineError;

/// The work of a pass that is declared in a `.td` file, which also gives it its name and options.
///
/// With this in `doc/Passes.td`:
///
/// ```text
#[doc = include_str!("../../doc/Passes.td")]
/// ```
///
/// ```
/// use toy_ir::builtin::ModuleOp;
/// use toy_ir::{Context, Ir, Location, Op, Result};
/// use toy_rewrite::{Pass, PassManager, PassRun, Pipeline, Registry};
///
/// mod passes {
///     toy_ir::include_td!("doc/Passes.td");
/// }
///
/// impl Pass for passes::LimitSize {
///     fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
///         if op.walk(ir).count() > self.most {
///             return Err(op.error(ir, "is too large"));
///         }
///         Ok(())
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.register::<passes::LimitSize>();
/// let mut ir = Ir::new(&Context::new());
/// let module = ModuleOp::empty(&mut ir, Location::UNKNOWN);
/// let pipeline = Pipeline::parse("limit-size{most=0}", &registry, &ir)?;
/// let error = PassManager::new(&registry).run(&pipeline, &mut ir, *module).unwrap_err();
/// assert_eq!(error.message(), "'builtin.module' op is too large");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Pass: DeclaredPass + Send + Sync + 'static {
    /// Transforms `op` and what lies within it.
    ///
    /// In a nested pipeline `ir` may be a private arena that holds `op` alone, so that its siblings can
    /// be worked on at the same time; [`PassRun::surroundings`] shows the rest. Changing anything
    /// outside `op` is then an error, and so is erasing `op` or changing its operands or result types.
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result;

    /// Says what is wrong with the options, when a pipeline is read and before anything runs.
    fn check_options(&self) -> Result<(), String> {
        Ok(())
    }
}

/// What a pass can ask of the manager while it runs on one op.
pub struct PassRun<'a> {
    manager: &'a PassManager<'a>,
    entry: &'a pipeline::Entry,
    surroundings: Option<&'a dyn isolate::Surroundings>,
    reports: &'a mut dyn FnMut(Report),
    /// Takes the trace in place of `reports`, if an observer needs it.
    keep_trace: Option<&'a mut dyn FnMut(Report)>,
    counts: Vec<(&'static str, u64)>,
    analyses: &'a mut Cache,
}

impl<'a> PassRun<'a> {
    /// Reports a warning or a remark. Reports come out in the order of the IR, threads or not.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        (self.reports)(Report::Diagnostic(diagnostic));
    }

    /// Reports text that is no diagnostic, which the tools write to standard error.
    pub(crate) fn print(&mut self, text: String) {
        (self.reports)(Report::Text(text));
    }

    /// Adds to one of the statistics that the pass declares.
    pub fn count(&mut self, statistic: &'static str, amount: usize) {
        debug_assert!(
            self.entry
                .pass
                .decl()
                .statistics
                .iter()
                .any(|declared| declared.0 == statistic)
        );
        self.counts.push((statistic, amount as u64));
    }

    /// Something that is costly to set up and the same for every op, such as a set of patterns.
    /// `make` runs once for each place at which the pass stands in a pipeline; a pass can keep one
    /// such value.
    pub fn prepared<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &'a T {
        let value = self.entry.prepared.get_or_init(|| Box::new(make()));
        value
            .downcast_ref()
            .expect("a pass prepares values of one type")
    }

    /// The analysis `A` of `op`. It is computed anew only if the IR has changed since a pass of this
    /// pipeline last asked for it.
    pub fn analysis<A: Analysis>(&mut self, ir: &Ir, op: Op) -> &mut A {
        self.analyses.get(ir, op)
    }

    /// Promises that the changes so far have left `A` true, and erased nothing that it mentions.
    pub fn preserve<A: Analysis>(&mut self, ir: &Ir) {
        self.analyses.preserve::<A>(ir);
    }

    /// The pass's op in its place among its siblings, given the `ir` and the `op` that the pass got.
    /// From a private arena, that is the op as it was before the nested pipeline; a sibling's body may
    /// be from before or after its own turn.
    pub fn surroundings<'s>(&self, ir: &'s Ir, op: Op) -> (&'s Ir, Op)
    where
        'a: 's,
    {
        let original = self.surroundings.and_then(|place| place.original());
        original.unwrap_or((ir, op))
    }

    /// Reports what conversions have traced so far, and returns an empty trace if there was one.
    fn swap_trace(&mut self, ir: &mut Ir, next: Option<String>) -> Option<String> {
        let text = std::mem::replace(ir.trace(), next)?;
        if let Some(tracer) = self.tracer().filter(|_| !text.is_empty()) {
            tracer(Report::Text(text));
        }
        Some(String::new())
    }

    /// Whether new IR may reuse what was erased. It may not if a pass around this one may still hold handles.
    #[doc(hidden)]
    pub fn may_reclaim(&self) -> bool {
        !self.manager.is_within_pass
    }

    /// The passes that pipelines can name.
    pub fn registry(&self) -> &'a Registry {
        self.manager.registry
    }

    /// Runs another pipeline on `op`, which is this pass's op or lies within it. The IR is verified
    /// when this pass ends, not in between.
    pub fn run_pipeline(&mut self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Result {
        self.manager.run_within_pass(pipeline, ir, op, self.reports)
    }

    /// Where a rewrite driver writes a line for each pattern that it applies, if that was asked for.
    pub fn tracer(&mut self) -> Option<&mut dyn FnMut(Report)> {
        if let Some(keep) = &mut self.keep_trace {
            Some(&mut **keep)
        } else if self.manager.traces_patterns {
            Some(&mut *self.reports)
        } else {
            None
        }
    }
}
