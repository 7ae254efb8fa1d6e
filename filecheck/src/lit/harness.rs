//! Runs a set of tests for `cargo test`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};

use super::{Outcome, Runner, Suite, builtin, to_stderr};

impl Suite {
    /// Runs each test under `folder`: the whole `main` of a test target with `harness = false`.
    ///
    /// It takes `cargo test`'s filters and flags. A skipped test is listed as ignored, with the
    /// reason. Folders named `Inputs` hold no tests, and finding no test at all is a failure.
    #[must_use]
    pub fn run_tests(self, folder: impl AsRef<Path>) -> ExitCode {
        builtin::act_if_asked();
        conclude(self.run_for_cargo(folder.as_ref()))
    }

    /// Returns whether all passed. Cargo gives one filter to all test targets, so it may select none.
    fn run_for_cargo(self, folder: &Path) -> Result<bool, String> {
        let arguments = Arguments::from_args();
        let tests = self.discover(&[folder.to_owned()])?.tests;
        let runner = Arc::new(self.start().map_err(cannot_start)?);
        let trials = tests.into_iter().map(|test| trial(&runner, test, folder));
        Ok(!libtest_mimic::run(&arguments, trials.collect()).has_failed())
    }
}

pub(super) fn cannot_start(error: io::Error) -> String {
    format!("cannot set up the tools: {error}")
}

fn trial(runner: &Arc<Runner>, file: PathBuf, base: &Path) -> Trial {
    let name = file
        .strip_prefix(base)
        .unwrap_or(&file)
        .display()
        .to_string();
    let runner = runner.clone();
    Trial::ignorable_test(name, move || match runner.run_file(&file) {
        Outcome::Passed | Outcome::FailedAsExpected | Outcome::Updated => Ok(Completion::Completed),
        Outcome::Skipped(reason) => Ok(Completion::ignored_with(reason)),
        Outcome::Failed(log) => Err(log.into()),
        Outcome::Lacking(lacks) => Err(format!("needs {}", lacks.join(", ")).into()),
    })
}

pub(super) fn conclude(passed: Result<bool, String>) -> ExitCode {
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(message) => {
            let start = if message.contains(": error: ") {
                ""
            } else {
                "error: "
            };
            to_stderr(&format!("{start}{}\n", message.trim_end()));
            ExitCode::from(2)
        }
    }
}
