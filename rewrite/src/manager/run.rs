//! Running a pipeline.

use std::fmt::Display;
use std::time::Instant;

use toy_ir::{Diagnostic, Ir, Location, Op, Result, Severity};

use super::isolate::Surroundings;
use super::outside::Fingerprint;
use super::pipeline::{ANY, Entry, Item};
use super::{Observer, Outcome, PassRun, Pipeline, Registry, Report, Step};
use crate::analysis::Cache;

/// Runs pipelines, verifies what they do, and tells observers.
#[derive(Clone)]
pub struct PassManager<'a> {
    pub(super) registry: &'a Registry,
    observers: Vec<&'a dyn Observer>,
    verifies: bool,
    pub(super) traces_patterns: bool,
    /// Whether a pass is running this pipeline, and may hold handles of its own.
    pub(super) is_within_pass: bool,
}

/// Where a pipeline is running.
pub(super) struct Site<'a> {
    pub(super) ir: &'a mut Ir,
    pub(super) op: Op,
    /// Whether `op` is one of the ops of a nested pipeline, whose passes must keep within it.
    pub(super) is_nested: bool,
    pub(super) surroundings: Option<&'a dyn Surroundings>,
    pub(super) reports: &'a mut dyn FnMut(Report),
    pub(super) analyses: Cache,
}

/// Says that an error was reported.
pub(super) struct Failed;

impl<'a> PassManager<'a> {
    /// A manager that verifies the IR after each pass. Passes that take a pipeline as an option
    /// find its passes in `registry`.
    pub fn new(registry: &'a Registry) -> Self {
        Self {
            registry,
            observers: Vec::new(),
            verifies: true,
            traces_patterns: false,
            is_within_pass: false,
        }
    }

    /// Whether to verify the IR after each pass that touched it.
    pub fn verify_each(&mut self, verify: bool) -> &mut Self {
        self.verifies = verify;
        self
    }

    /// Whether to report each pattern that applies.
    pub fn trace_patterns(&mut self, trace: bool) -> &mut Self {
        self.traces_patterns = trace;
        self
    }

    /// Adds an observer.
    #[doc(hidden)]
    pub fn observe(&mut self, observer: &'a dyn Observer) -> &mut Self {
        self.observers.push(observer);
        self
    }

    /// Runs `pipeline` on `op`, which must be valid, and fails with the first error. Warnings and
    /// the observers' text are dropped.
    pub fn run(&self, pipeline: &Pipeline, ir: &mut Ir, op: Op) -> Result {
        self.run_until_error(pipeline, ir, op, &mut |_| {})
    }

    /// Runs `pipeline` on `op`, which must be valid, and says whether it succeeded. Errors, like
    /// everything else that there is to say, go to `reports`.
    ///
    /// A pipeline for other ops than `op` runs on the ones directly within it.
    #[must_use]
    pub fn run_reporting(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: Op,
        reports: &mut dyn FnMut(Report),
    ) -> bool {
        let is_for_op =
            pipeline.accepts(op.kind(ir)) || pipeline.anchor == ANY && pipeline.is_empty();
        let is_for_module = pipeline.anchor == super::pipeline::MODULE;
        let mut site = Site {
            ir,
            op,
            is_nested: false,
            surroundings: None,
            reports,
            analyses: Cache::default(),
        };
        // A bare list is for whichever op is at the top.
        if is_for_op || is_for_module {
            self.run_items(pipeline, &mut site).is_ok()
        } else {
            self.run_nested(pipeline, &mut site).is_ok()
        }
    }

    pub(super) fn run_within_pass(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: Op,
        reports: &mut dyn FnMut(Report),
    ) -> Result {
        Self {
            verifies: false,
            is_within_pass: true,
            ..self.clone()
        }
        .run_until_error(pipeline, ir, op, reports)
    }

    fn run_until_error(
        &self,
        pipeline: &Pipeline,
        ir: &mut Ir,
        op: Op,
        reports: &mut dyn FnMut(Report),
    ) -> Result {
        let mut error = None;
        let succeeded = self.run_reporting(pipeline, ir, op, &mut |report| match report {
            Report::Diagnostic(found) if found.severity() == Severity::Error && error.is_none() => {
                error = Some(found)
            }
            other => reports(other),
        });
        error.filter(|_| !succeeded).map_or(Ok(()), Err)
    }

    pub(super) fn run_items(&self, pipeline: &Pipeline, site: &mut Site) -> Result<(), Failed> {
        pipeline.items.iter().try_for_each(|item| match item {
            Item::Pass(entry) => self.run_pass(entry, site),
            Item::Nested(nested) => self.run_nested(nested, site),
        })
    }

    fn run_nested(&self, pipeline: &Pipeline, site: &mut Site) -> Result<(), Failed> {
        let ir = &*site.ir;
        let children = site.op.regions(ir).iter().flat_map(|region| region.ops(ir));
        let targets: Vec<Op> = children
            .filter(|child| pipeline.accepts(child.kind(ir)))
            .collect();
        let revision = ir.revision();
        // One op has nothing to run beside, so copying it would gain nothing.
        if self.is_within_pass
            || targets.len() == 1
            || self
                .observers
                .iter()
                .any(|observer| observer.needs_surroundings())
        {
            self.run_in_place(pipeline, &targets, site)?;
        } else {
            self.run_isolated(pipeline, &targets, site)?;
        }
        if self.verifies && site.ir.revision() != revision {
            toy_ir::verify_outer(site.ir, site.op).map_err(|fault| site.fail([fault]))?;
        }
        Ok(())
    }

    /// Here a pass can reach further than its neighbours, so all else is compared once, at the end.
    fn run_in_place(
        &self,
        pipeline: &Pipeline,
        targets: &[Op],
        site: &mut Site,
    ) -> Result<(), Failed> {
        let Some(first) = targets.first() else {
            return Ok(());
        };
        let (location, revision) = (first.location(site.ir), site.ir.revision());
        let outside = Fingerprint::around(site.ir, site.op, targets);
        for &op in targets {
            if !op.is_live(site.ir) {
                break;
            }
            let mut inner = Site {
                ir: site.ir,
                op,
                is_nested: true,
                surroundings: None,
                reports: site.reports,
                analyses: Cache::default(),
            };
            self.run_items(pipeline, &mut inner)?;
        }
        if site.ir.revision() != revision
            && Fingerprint::around(site.ir, site.op, targets) != outside
        {
            let culprit = format_args!("a pass of '{pipeline}'");
            return Err(site.fail([changed_outside(location, culprit)]));
        }
        Ok(())
    }

    fn run_pass(&self, entry: &Entry, site: &mut Site) -> Result<(), Failed> {
        let (pass, op) = (&*entry.pass, site.op);
        if !entry.accepts(op.kind(site.ir)) {
            let message = format_args!(
                "trying to schedule pass '{}' on an unsupported operation",
                pass.decl().name
            );
            return Err(site.fail([op.error(site.ir, message)]));
        }
        let step = Step {
            pass,
            place: entry.place(),
            ir: site.ir,
            op,
        };
        let memos: Vec<_> = self
            .observers
            .iter()
            .map(|observer| observer.before(step, site.reports))
            .collect();

        let location = op.location(site.ir);
        let outside = site.is_nested.then(|| Fingerprint::near(site.ir, op));
        let (revision, start) = (site.ir.revision(), Instant::now());
        site.analyses.invalidate(site.ir);
        let keeps_trace = self.observers.iter().any(|observer| observer.needs_trace());
        let mut trace = String::new();
        let mut keep_trace = |report| {
            if let Report::Text(text) = report {
                trace += &text;
            }
        };
        let mut run = PassRun {
            analyses: &mut site.analyses,
            manager: self,
            entry,
            surroundings: site.surroundings,
            reports: site.reports,
            keep_trace: keeps_trace.then_some(&mut keep_trace),
            counts: Vec::new(),
        };
        let is_traced = self.traces_patterns || keeps_trace;
        let outer = run.swap_trace(site.ir, is_traced.then(String::new));
        let result = pass.run(site.ir, op, &mut run);
        run.swap_trace(site.ir, outer);
        let (time, counts, touched) = (start.elapsed(), run.counts, site.ir.revision() != revision);
        if self.traces_patterns && !trace.is_empty() {
            (site.reports)(Report::Text(trace.clone()));
        }
        let faults = match result {
            Err(error) => vec![error],
            Ok(()) if touched && outside.is_some_and(|it| it != Fingerprint::near(site.ir, op)) => {
                let culprit = format_args!("the pass '{}'", pass.decl().argument);
                vec![changed_outside(location, culprit)]
            }
            Ok(()) if touched && self.verifies => toy_ir::verify_all(site.ir, op),
            Ok(()) => Vec::new(),
        };
        let result = if faults.is_empty() {
            Ok(())
        } else {
            Err(site.fail(faults))
        };
        if !op.is_live(site.ir) {
            return result;
        }

        for (observer, memo) in self.observers.iter().zip(&memos) {
            let outcome = Outcome {
                failed: result.is_err(),
                touched,
                time,
                counts: &counts,
                memo: memo.as_deref(),
                trace: &trace,
            };
            observer.after(
                Step {
                    pass,
                    place: entry.place(),
                    ir: site.ir,
                    op,
                },
                outcome,
                site.reports,
            );
        }
        if !self.is_within_pass {
            site.ir.reclaim();
        }
        result
    }
}

fn changed_outside(location: Location, culprit: impl Display) -> Diagnostic {
    let message = format_args!("{culprit} changed something outside the op that it runs on");
    Diagnostic::error(location, message).with_hint(
        location,
        "a pass that adds, erases or changes other ops must run on the op around them",
    )
}

impl Site<'_> {
    fn fail(&mut self, errors: impl IntoIterator<Item = Diagnostic>) -> Failed {
        errors
            .into_iter()
            .for_each(|error| (self.reports)(Report::Diagnostic(error.within(self.ir))));
        Failed
    }
}
