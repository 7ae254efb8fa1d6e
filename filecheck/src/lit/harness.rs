//! Runs a set of tests, for `cargo test` or from a command line.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use libtest_mimic::{Arguments, Trial};
use regex_lite::{Regex, RegexBuilder};

use super::report::Report;
use super::runner::act_as_filecheck_if_asked;
use super::{Outcome, Runner, Suite};
use crate::cli::report_lost_output;

/// Runs test files that carry their own commands in RUN lines.
#[derive(Parser)]
#[command(name = "toy-lit", version)]
struct CommandLine {
    /// Test files, or folders to search for .mlir, .toy, .td and .test files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Search this folder for commands first
    #[arg(long = "path", value_name = "FOLDER")]
    tool_folders: Vec<PathBuf>,
    /// Make a name true in REQUIRES, UNSUPPORTED and XFAIL lines
    #[arg(long = "feature", value_name = "NAME")]
    features: Vec<String>,
    /// Replace NAME, such as %flags, in commands
    #[arg(long = "substitute", value_name = "NAME=TEXT", value_parser = parse_substitution)]
    substitutions: Vec<(String, String)>,
    /// Also take files with this extension for tests
    #[arg(long = "extension", value_name = "EXTENSION")]
    extensions: Vec<String>,
    /// Stop and fail a test after this long [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    timeout: Option<u64>,
    /// Run only the tests whose paths match this regular expression, in either case
    #[arg(long, value_name = "REGEX", value_parser = parse_filter)]
    filter: Option<Regex>,
    /// Leave out the tests whose paths match this one
    #[arg(long, value_name = "REGEX", value_parser = parse_filter)]
    filter_out: Option<Regex>,
    /// Run tests even below a lit.cfg or a lit.local.cfg, which is never read
    #[arg(long)]
    ignore_lit_config: bool,
    /// How many tests to run at once [default: one per core]
    #[arg(short = 'j', long, value_name = "N")]
    workers: Option<NonZeroUsize>,
    /// List the tests and run none
    #[arg(long)]
    list: bool,
    /// Print one character per test
    #[arg(short, long)]
    quiet: bool,
}

fn parse_substitution(text: &str) -> Result<(String, String), &'static str> {
    let (name, replacement) = text.split_once('=').ok_or("expected NAME=TEXT")?;
    Ok((name.to_owned(), replacement.to_owned()))
}

fn parse_filter(text: &str) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(text).case_insensitive(true).build()
}

impl CommandLine {
    fn selects(&self, test: &Path) -> bool {
        let matches = |filter: &Regex| filter.is_match(&test.to_string_lossy());
        self.filter.as_ref().is_none_or(matches) && !self.filter_out.as_ref().is_some_and(matches)
    }
}

impl Suite {
    /// Runs each test under `folder`: the whole `main` of a test target with `harness = false`.
    ///
    /// It takes `cargo test`'s filters and flags. A skipped test is listed as ignored, with the
    /// reason. Folders named `Inputs` hold no tests, and finding no test at all is a failure.
    #[must_use]
    pub fn run_tests(self, folder: impl AsRef<Path>) -> ExitCode {
        act_as_filecheck_if_asked();
        conclude(self.run_for_cargo(folder.as_ref()))
    }

    /// Runs the tests that this process's arguments name: the whole `main` of `toy-lit`.
    #[must_use]
    pub fn run_command_line(self) -> ExitCode {
        act_as_filecheck_if_asked();
        match CommandLine::try_parse() {
            Ok(given) => conclude(self.with_flags(&given).run_selected(&given)),
            Err(error) if error.use_stderr() => error.exit(),
            Err(answer) => conclude(Ok(if_written(answer.print().map(|()| true)))),
        }
    }

    fn with_flags(mut self, given: &CommandLine) -> Self {
        self.tool_folders.splice(..0, given.tool_folders.clone());
        self.features.extend_from_slice(&given.features);
        self.substitutions.extend_from_slice(&given.substitutions);
        self.timeout = given.timeout.map_or(self.timeout, Duration::from_secs);
        self.ignores_lit_config |= given.ignore_lit_config;
        (given.extensions.iter()).fold(self, |suite, extension| suite.extension(extension))
    }

    /// Returns whether all passed. Cargo gives one filter to all test targets, so it may select none.
    fn run_for_cargo(self, folder: &Path) -> Result<bool, String> {
        let arguments = Arguments::from_args();
        let tests = self.discover(&[folder.to_owned()])?;
        let runner = Arc::new(self.start().map_err(cannot_start)?);
        let trials = tests.into_iter().map(|test| trial(&runner, test, folder));
        Ok(!libtest_mimic::run(&arguments, trials.collect()).has_failed())
    }

    /// Returns whether all passed.
    fn run_selected(self, given: &CommandLine) -> Result<bool, String> {
        let mut tests = self.discover(&given.paths)?;
        let found = tests.len();
        tests.retain(|test| given.selects(test));
        if tests.is_empty() {
            return Err(format!(
                "the filter selects none of the tests ({found} found)"
            ));
        }
        let out = &mut io::stdout();
        if given.list {
            let listed = (tests.iter()).try_for_each(|it| writeln!(out, "{}: test", it.display()));
            return Ok(if_written(listed.map(|()| true)));
        }
        let workers = given.workers.or(std::thread::available_parallelism().ok());
        let report = Report {
            tests: &tests,
            filtered_out: found - tests.len(),
            workers: workers.map_or(1, usize::from),
            is_quiet: given.quiet,
        };
        let runner = self.start().map_err(cannot_start)?;
        Ok(if_written(report.run(&runner, out)))
    }
}

fn cannot_start(error: io::Error) -> String {
    format!("cannot set up the tools: {error}")
}

/// A run whose output was lost has failed.
fn if_written(passed: io::Result<bool>) -> bool {
    passed.inspect_err(report_lost_output).unwrap_or(false)
}

fn trial(runner: &Arc<Runner>, file: PathBuf, base: &Path) -> Trial {
    let name = file
        .strip_prefix(base)
        .unwrap_or(&file)
        .display()
        .to_string();
    let runner = runner.clone();
    Trial::ignorable_test(name, move || match runner.run_file(&file) {
        Outcome::Passed | Outcome::FailedAsExpected => Ok(libtest_mimic::Completion::Completed),
        Outcome::Skipped(reason) => Ok(libtest_mimic::Completion::ignored_with(reason)),
        Outcome::Failed(log) => Err(log.into()),
    })
}

fn conclude(passed: Result<bool, String>) -> ExitCode {
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(message) => {
            _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(2)
        }
    }
}
