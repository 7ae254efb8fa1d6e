//! Runs tests in parallel for a command line, and reports on them in the manner of `cargo test`.
//!
//! `libtest-mimic` would do that too, but panics when its output cannot be written.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Instant;

use super::Outcome;

/// How many of the things that tests need are named in the summary.
const MOST_MISSED: usize = 20;

pub(super) struct Report<'a> {
    pub(super) tests: &'a [PathBuf],
    /// The diagnostics about what was not understood in lit's configuration.
    pub(super) unread: &'a [String],
    pub(super) filtered_out: usize,
    pub(super) workers: usize,
    /// Whether a test gets one character rather than a line.
    pub(super) is_quiet: bool,
    /// Whether the run succeeds in spite of unread statements and of tests that need what is lacking.
    pub(super) allows_missing: bool,
}

impl Report<'_> {
    /// Returns whether all tests passed. No further test starts once writing has failed.
    pub(super) fn run(
        &self,
        job: &(dyn Fn(&Path) -> Outcome + Sync),
        out: &mut impl Write,
    ) -> io::Result<bool> {
        let (count, next) = (self.tests.len(), &AtomicUsize::new(0));
        let plural = if count == 1 { "" } else { "s" };
        writeln!(out, "\nrunning {count} test{plural}")?;
        std::thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.workers.min(count)) {
                scope.spawn(move || {
                    while let Some(test) = self.tests.get(next.fetch_add(1, Ordering::Relaxed))
                        && sender.send((test, job(test))).is_ok()
                    {}
                });
            }
            self.write(outcomes, out)
        })
    }

    fn write(
        &self,
        outcomes: mpsc::Receiver<(&PathBuf, Outcome)>,
        out: &mut impl Write,
    ) -> io::Result<bool> {
        let start = Instant::now();
        let widths = self.tests.iter().map(|it| it.as_os_str().len());
        let width = widths.max().unwrap_or(0);
        let (mut passed, mut ignored, mut failures) = (0, 0, Vec::new());
        let (mut updated, mut lacking) = (0, Vec::new());
        for (test, outcome) in outcomes {
            let (mark, verdict) = match outcome {
                Outcome::Passed | Outcome::FailedAsExpected => {
                    passed += 1;
                    ('.', "ok".to_owned())
                }
                Outcome::Updated => {
                    (passed, updated) = (passed + 1, updated + 1);
                    ('u', "updated".to_owned())
                }
                Outcome::Lacking(lacks) => {
                    let verdict = format!("needs {}", lacks.join(", "));
                    lacking.push(lacks);
                    ('n', verdict)
                }
                Outcome::Skipped(reason) => {
                    ignored += 1;
                    ('i', format!("ignored, {reason}"))
                }
                Outcome::Failed(log) => {
                    failures.push((test, log));
                    ('F', "FAILED".to_owned())
                }
            };
            if self.is_quiet {
                write!(out, "{mark}")?;
            } else {
                writeln!(out, "test {:width$} ... {verdict}", test.display())?;
            }
            out.flush()?;
        }
        failures.sort();
        if !failures.is_empty() {
            writeln!(out, "\nfailures:\n")?;
            for (test, log) in &failures {
                writeln!(out, "---- {} ----\n{log}\n", test.display())?;
            }
            writeln!(out, "\nfailures:")?;
            for (test, _) in &failures {
                writeln!(out, "    {}", test.display())?;
            }
        }
        write_most_missed(&lacking, out)?;
        if !self.unread.is_empty() {
            write!(out, "\nin lit's configuration:\n{}", self.unread.concat())?;
        }
        let is_complete = self.allows_missing || lacking.is_empty() && self.unread.is_empty();
        let result = match (failures.is_empty(), is_complete) {
            (true, true) => "ok",
            (true, false) => "INCOMPLETE",
            (false, _) => "FAILED",
        };
        write!(
            out,
            "\ntest result: {result}. {passed} passed; {} failed; ",
            failures.len()
        )?;
        for (count, what) in [
            (updated, "updated"),
            (lacking.len(), "in need of what the tools lack"),
            (self.unread.len(), "not understood in lit's configuration"),
        ] {
            if count > 0 {
                write!(out, "{count} {what}; ")?;
            }
        }
        writeln!(
            out,
            "{ignored} ignored; {} filtered out; finished in {:.2}s\n",
            self.filtered_out,
            start.elapsed().as_secs_f64()
        )?;
        Ok(failures.is_empty() && is_complete)
    }
}

/// Names the things that most tests need, given what each test lacks.
fn write_most_missed(lacking: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let mut counts = BTreeMap::<_, usize>::new();
    for lack in lacking.iter().flatten() {
        *counts.entry(lack).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    if !counts.is_empty() {
        writeln!(out, "\nmost missed, by number of tests:")?;
    }
    for (lack, count) in counts.iter().take(MOST_MISSED) {
        writeln!(out, "{count:6} {lack}")?;
    }
    if counts.len() > MOST_MISSED {
        writeln!(out, "       and {} more", counts.len() - MOST_MISSED)?;
    }
    Ok(())
}
