//! The command line of `toy-lit`, and the settings file that adds to it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use regex_lite::{Regex, RegexBuilder};

use super::discovery::Found;
use super::harness::{cannot_start, conclude};
use super::project::{self, Project};
use super::report::Report;
use super::{Runner, Suite, builtin};
use crate::cli::report_lost_output;
use crate::source::Source;

const SETTINGS: &str = "toy-lit.flags";
const PROJECT: &str = "An MLIR project's tests";

/// Runs test files that carry their own commands in RUN lines.
#[derive(Parser)]
#[command(name = "toy-lit", version, args_override_self = true)]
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
    /// Run tests even below a lit.cfg or a lit.local.cfg, and do not read it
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
    /// Write each test's CHECK lines from what its commands print
    #[arg(long)]
    update: bool,
    /// Read more flags from this file [default: the toy-lit.flags in or above the tests' folder]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    /// Run an MLIR project's tests, with our tools in the place of MLIR's
    #[arg(long, help_heading = PROJECT)]
    mlir: bool,
    /// Also stand in for the project's own foo-opt, foo-translate or foo-runner; implies --mlir
    #[arg(long = "stand-in", help_heading = PROJECT, value_name = "TOOL[=PROGRAM]")]
    #[arg(value_parser = parse_stand_in)]
    stand_ins: Vec<(String, String)>,
    /// Have the tools that stand in load this .td file; implies --mlir
    #[arg(long = "load-dialect", help_heading = PROJECT, value_name = "FILE")]
    dialects: Vec<PathBuf>,
    /// Search this folder for the files that a loaded one includes
    #[arg(short = 'I', help_heading = PROJECT, value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Succeed even if tests need what the tools lack, or lit's configuration is not all understood
    #[arg(long, help_heading = PROJECT)]
    allow_missing: bool,
}

fn parse_substitution(text: &str) -> Result<(String, String), &'static str> {
    let (name, replacement) = text.split_once('=').ok_or("expected NAME=TEXT")?;
    Ok((name.to_owned(), replacement.to_owned()))
}

fn parse_stand_in(text: &str) -> Result<(String, String), &'static str> {
    let implied = || Some((text, project::counterpart(text)?));
    let (tool, program) = (text.split_once('=').or_else(implied))
        .ok_or("expected TOOL=PROGRAM, or a name that ends in 'opt', 'translate' or 'runner'")?;
    if tool.is_empty() || tool.contains('/') {
        return Err("expected the name of a command, with no folder");
    }
    Ok((tool.to_owned(), program.to_owned()))
}

fn parse_filter(text: &str) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(text).case_insensitive(true).build()
}

impl CommandLine {
    /// This command line, after the flags of its settings file.
    fn with_settings(self) -> Result<Self, String> {
        let Some(file) = self.settings_file()? else {
            return Ok(self);
        };
        let mut given = std::env::args_os();
        let words = given.next().into_iter().chain(read_settings(&file)?);
        Self::try_parse_from(words.chain(given)).map_err(|error| first_line(&error))
    }

    fn settings_file(&self) -> Result<Option<PathBuf>, String> {
        if self.settings.is_some() {
            return Ok(self.settings.clone());
        }
        let nearest = |path: &PathBuf| {
            let path = path.canonicalize().ok()?;
            let mut files = path.ancestors().map(|folder| folder.join(SETTINGS));
            files.find(|file| file.is_file())
        };
        let mut files: Vec<_> = self.paths.iter().map(nearest).collect();
        files.dedup();
        match files.pop() {
            Some(file) if files.is_empty() => Ok(file),
            _ => Err(format!(
                "the paths do not all have the same {SETTINGS}; run them apart"
            )),
        }
    }

    fn project(&self) -> io::Result<Option<Project>> {
        let dialects = self.dialects.iter().map(|it| ("--load-dialect=", it));
        let folders = self.include_folders.iter().map(|it| ("-I", it));
        let flag = |(name, path)| Ok(format!("{name}{}", path::absolute(path)?.display()));
        let mut stand_ins = self.stand_ins.clone();
        for (_, program) in stand_ins.iter_mut().filter(|it| it.1.contains('/')) {
            *program = path::absolute(&program)?.display().to_string();
        }
        let project = Project {
            load_flags: dialects
                .chain(folders)
                .map(flag)
                .collect::<io::Result<_>>()?,
            stand_ins,
        };
        let is_implied = !project.stand_ins.is_empty() || !self.dialects.is_empty();
        Ok((self.mlir || is_implied).then_some(project))
    }

    fn selects(&self, test: &Path) -> bool {
        let matches = |filter: &Regex| filter.is_match(&test.to_string_lossy());
        self.filter.as_ref().is_none_or(matches) && !self.filter_out.as_ref().is_some_and(matches)
    }
}

fn first_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let line = text.lines().next().unwrap_or_default();
    line.trim_start_matches("error: ").to_owned()
}

/// The flags in `file`: one on each line, as `--flag`, `--flag=value` or `--flag value`, with no quoting.
fn read_settings(file: &Path) -> Result<Vec<OsString>, String> {
    let name = file.display().to_string();
    let text = std::fs::read_to_string(file).map_err(|it| format!("cannot read '{name}': {it}"))?;
    let source = Source::new(&name, text.trim_start_matches('\u{feff}').as_bytes(), false);
    let mut words = Vec::new();
    for (offset, line) in source.lines(0..source.text.len()) {
        let line = String::from_utf8_lossy(line);
        if !line.starts_with('#') {
            let word = setting(line.trim_end(), file.parent().unwrap_or(file));
            words.push(word.map_err(|message| source.diagnostic(offset, "error", &message))?);
        }
    }
    Ok(words)
}

/// The argument that `line` stands for. Paths in it start from `folder`.
fn setting(line: &str, folder: &Path) -> Result<OsString, String> {
    let attached = line
        .strip_prefix("-I")
        .map(|rest| ("-I", rest.trim_start_matches('=')));
    let split = attached.or(line.split_once(['=', ' ', '\t']));
    let (flag, value) = split.map_or((line, None), |(flag, value)| (flag, Some(value.trim())));
    let inside = |path| Path::new(".").join(folder).join(path).display().to_string();
    let word = match (flag, value, value.and_then(|it| it.split_once('='))) {
        _ if !flag.starts_with('-') || flag == "--" => return Err("expected a flag".into()),
        ("--update" | "--settings" | "--help" | "--version", ..) => {
            return Err(format!("'{flag}' belongs on the command line"));
        }
        ("--path" | "--load-dialect" | "-I", Some(path), _) => format!("{flag}={}", inside(path)),
        ("--stand-in", _, Some((tool, program))) if program.contains('/') => {
            format!("{flag}={tool}={}", inside(program))
        }
        (_, Some(value), _) => format!("{flag}={value}"),
        (_, None, _) => flag.to_owned(),
    };
    CommandLine::try_parse_from(["toy-lit", "test", &word]).map_err(|it| first_line(&it))?;
    Ok(word.into())
}

impl Suite {
    /// Runs the tests that this process's arguments name: the whole `main` of `toy-lit`.
    #[must_use]
    pub fn run_command_line(self) -> ExitCode {
        builtin::act_if_asked();
        conclude(match CommandLine::try_parse() {
            Ok(given) => (given.with_settings())
                .and_then(|given| self.with_flags(&given)?.run_selected(&given)),
            Err(error) if error.use_stderr() => error.exit(),
            Err(answer) => Ok(if_written(answer.print().map(|()| true))),
        })
    }

    fn with_flags(mut self, given: &CommandLine) -> Result<Self, String> {
        self.tool_folders.splice(..0, given.tool_folders.clone());
        self.features.extend_from_slice(&given.features);
        self.substitutions.extend_from_slice(&given.substitutions);
        self.timeout = given.timeout.map_or(self.timeout, Duration::from_secs);
        self.ignores_lit_config |= given.ignore_lit_config;
        self.project = given.project().map_err(cannot_start)?;
        Ok((given.extensions.iter()).fold(self, |suite, extension| suite.extension(extension)))
    }

    /// Returns whether all passed.
    fn run_selected(self, given: &CommandLine) -> Result<bool, String> {
        let Found { mut tests, unread } = self.discover(&given.paths)?;
        let found = tests.len();
        tests.retain(|test| given.selects(test));
        if tests.is_empty() {
            return Err(format!(
                "the filter selects none of the tests ({found} found)"
            ));
        }
        let out = &mut io::stdout();
        if given.list {
            super::to_stderr(&unread.concat());
            let listed = (tests.iter()).try_for_each(|it| writeln!(out, "{}: test", it.display()));
            return Ok(if_written(listed.map(|()| true)));
        }
        let workers = given.workers.or(std::thread::available_parallelism().ok());
        let report = Report {
            tests: &tests,
            unread: &unread,
            filtered_out: found - tests.len(),
            workers: workers.map_or(1, usize::from),
            is_quiet: given.quiet,
            allows_missing: given.allow_missing,
        };
        let runner = self.start().map_err(cannot_start)?;
        let job = if given.update {
            Runner::update_file
        } else {
            Runner::run_file
        };
        Ok(if_written(report.run(&|test| job(&runner, test), out)))
    }
}

/// A run whose output was lost has failed.
fn if_written(passed: io::Result<bool>) -> bool {
    passed.inspect_err(report_lost_output).unwrap_or(false)
}
