//! Runs tests in parallel for a command line, and reports on them in the manner of `cargo test`.
//!
//! `libtest-mimic` would do that too, but panics when its output cannot be written.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Instant;

use super::{Outcome, Runner};

pub(super) struct Report<'a> {
    pub(super) tests: &'a [PathBuf],
    pub(super) filtered_out: usize,
    pub(super) workers: usize,
    /// Whether a test gets one character rather than a line.
    pub(super) is_quiet: bool,
}

impl Report<'_> {
    /// Returns whether all tests passed. No further test starts once writing has failed.
    pub(super) fn run(&self, runner: &Runner, out: &mut impl Write) -> io::Result<bool> {
        let (count, next) = (self.tests.len(), &AtomicUsize::new(0));
        let plural = if count == 1 { "" } else { "s" };
        writeln!(out, "\nrunning {count} test{plural}")?;
        std::thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, self.workers.min(count)) {
                scope.spawn(move || {
                    while let Some(test) = self.tests.get(next.fetch_add(1, Ordering::Relaxed))
                        && sender.send((test, runner.run_file(test))).is_ok()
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
        for (test, outcome) in outcomes {
            let (mark, verdict) = match outcome {
                Outcome::Passed | Outcome::FailedAsExpected => {
                    passed += 1;
                    ('.', "ok".to_owned())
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
        writeln!(
            out,
            "\ntest result: {}. {passed} passed; {} failed; {ignored} ignored; {} filtered out; finished in {:.2}s\n",
            if failures.is_empty() { "ok" } else { "FAILED" },
            failures.len(),
            self.filtered_out,
            start.elapsed().as_secs_f64()
        )?;
        Ok(failures.is_empty())
    }
}
