//! Watching passes run: the hooks behind IR dumps, timing and statistics.

use std::time::Duration;

use toy_ir::{Diagnostic, Ir, Op};

use super::{Pass, Place};

/// Something for the user to read. Reports arrive in the order of the IR, threads or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// An error, a warning or a remark.
    Diagnostic(Diagnostic),
    /// Text such as an IR dump, with its final newline.
    Text(String),
}

/// One pass on one op.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Step<'a> {
    /// The pass.
    pub pass: &'a dyn Pass,
    /// Where it stands in its pipeline.
    pub place: Place,
    /// The arena that holds the op.
    pub ir: &'a Ir,
    /// The op.
    pub op: Op,
}

/// How a [`Step`] went.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Outcome<'a> {
    /// Whether the pass failed, or left IR that does not verify.
    pub failed: bool,
    /// Whether the pass touched the IR. It may have left it as it found it all the same.
    pub touched: bool,
    /// How long the pass took, without verification.
    pub time: Duration,
    /// What the pass added to its statistics.
    pub counts: &'a [(&'static str, u64)],
    /// What [`Observer::before`] returned.
    pub memo: Option<&'a str>,
    /// A line for each pattern that the pass applied, if an observer [needs](Observer::needs_trace) that.
    pub trace: &'a str,
}

/// Is told of each pass as it runs, on whichever thread that is.
#[doc(hidden)]
pub trait Observer: Sync {
    /// Called before the pass. What it returns comes back in [`Outcome::memo`].
    fn before(&self, _step: Step, _report: &mut dyn FnMut(Report)) -> Option<String> {
        None
    }

    /// Called after the pass and the verification of its result.
    fn after(&self, step: Step, outcome: Outcome, report: &mut dyn FnMut(Report));

    /// Whether it looks at the ops around a step's op. Nested pipelines then run in place, one op
    /// at a time.
    fn needs_surroundings(&self) -> bool {
        false
    }

    /// Whether it reads [`Outcome::trace`].
    fn needs_trace(&self) -> bool {
        false
    }
}
