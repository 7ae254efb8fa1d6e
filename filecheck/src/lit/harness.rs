//! Finds test files and runs them in parallel, for `cargo test` or from a command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use clap::Parser;
use libtest_mimic::{Arguments, Trial};

use super::runner::act_as_filecheck_if_asked;
use super::{Outcome, Runner, Suite};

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
    /// Run only the tests whose paths contain this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// How many tests to run at once [default: one per core]
    #[arg(short = 'j', long, value_name = "N")]
    workers: Option<std::num::NonZeroUsize>,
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

impl Suite {
    /// Runs each test under `folder`: the whole `main` of a test target with `harness = false`.
    ///
    /// It takes `cargo test`'s filters and flags. A skipped test is listed as ignored, with the
    /// reason. Folders named `Inputs` hold no tests, and finding no test at all is a failure.
    #[must_use]
    pub fn run_tests(self, folder: impl AsRef<Path>) -> ExitCode {
        act_as_filecheck_if_asked();
        let folder = folder.as_ref();
        conclude(self.run_all(&[folder.to_owned()], folder, &Arguments::from_args()))
    }

    /// Runs the tests that this process's arguments name: the whole `main` of `toy-lit`.
    #[must_use]
    pub fn run_command_line(mut self) -> ExitCode {
        act_as_filecheck_if_asked();
        let given = CommandLine::parse();
        self.tool_folders.splice(..0, given.tool_folders);
        self.features.extend(given.features);
        self.substitutions.extend(given.substitutions);
        self.timeout = given.timeout.map_or(self.timeout, Duration::from_secs);
        let arguments = Arguments {
            filter: given.filter,
            test_threads: given.workers.map(usize::from),
            list: given.list,
            quiet: given.quiet,
            ..Arguments::default()
        };
        let suite = given
            .extensions
            .iter()
            .fold(self, |suite, extension| suite.extension(extension));
        conclude(suite.run_all(&given.paths, Path::new(""), &arguments))
    }

    /// Tests are named by their paths relative to `base`. Returns whether all passed.
    fn run_all(
        self,
        paths: &[PathBuf],
        base: &Path,
        arguments: &Arguments,
    ) -> Result<bool, String> {
        let mut files = Vec::new();
        for path in paths {
            let before = files.len();
            if path.is_file() {
                files.push(path.clone());
            } else {
                self.collect(path, &mut files)
                    .map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
            }
            if files.len() == before {
                return Err(format!("'{}' holds no tests", path.display()));
            }
        }
        files.sort();
        files.dedup();
        let runner = Arc::new(
            self.start()
                .map_err(|error| format!("cannot set up the tools: {error}"))?,
        );
        let trials = files
            .into_iter()
            .map(|file| trial(&runner, file, base))
            .collect();
        Ok(!libtest_mimic::run(arguments, trials).has_failed())
    }

    fn collect(&self, folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            if name == "Inputs" || name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type()?.is_dir() {
                self.collect(&path, files)?;
            } else if path
                .extension()
                .is_some_and(|found| self.extensions.iter().any(|wanted| *found == **wanted))
            {
                files.push(path);
            }
        }
        Ok(())
    }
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
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}
