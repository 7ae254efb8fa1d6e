//! FileCheck's command line.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, Parser, ValueEnum};

use crate::check::{Dump, DumpFilter};
use crate::{Error, FileCheck, Options};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum DumpInput {
    Never,
    Fail,
    Always,
}

/// Checks that the input holds the patterns of a file's CHECK lines.
///
/// Long options take one dash or two. More are read from FILECHECK_OPTS. The exit status is 0 for
/// a match, 1 for a mismatch, and 2 for a faulty check file or an empty input.
#[derive(Parser)]
#[command(name = "toy-filecheck", version, args_override_self = true)]
struct Arguments {
    /// The file with the directives
    check_file: PathBuf,
    /// The file to check; `-` is standard input
    #[arg(long, value_name = "FILE", default_value = "-")]
    input_file: PathBuf,
    /// The prefixes of directives [default: CHECK]
    #[arg(
        long,
        visible_alias = "check-prefix",
        value_name = "PREFIX,...",
        value_delimiter = ','
    )]
    check_prefixes: Vec<String>,
    /// The prefixes that comment a line out [default: COM,RUN]
    #[arg(long, value_name = "PREFIX,...", value_delimiter = ',')]
    comment_prefixes: Vec<String>,
    /// Define a variable: NAME=TEXT, or #NAME=EXPRESSION
    #[arg(short = 'D', value_name = "NAME=VALUE")]
    definitions: Vec<String>,
    /// Forbid a pattern wherever no positive directive matches it
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    implicit_check_not: Vec<String>,
    /// Require positive patterns to cover whole lines
    #[arg(long)]
    match_full_lines: bool,
    /// Match spaces and tabs exactly
    #[arg(long)]
    strict_whitespace: bool,
    /// Match letters in either case
    #[arg(long)]
    ignore_case: bool,
    /// Forget variables without `$` at each label
    #[arg(long)]
    enable_var_scope: bool,
    /// Accept an empty input
    #[arg(long)]
    allow_empty: bool,
    /// Accept prefixes that no directive uses
    #[arg(long)]
    allow_unused_prefixes: bool,
    /// Let the matches of a DAG group overlap
    #[arg(long)]
    allow_deprecated_dag_overlap: bool,
    /// When to show the input [default: fail]
    #[arg(long, value_name = "WHEN")]
    dump_input: Vec<DumpInput>,
    /// Which lines of the input to show [default: error, or all with --dump-input=always]
    #[arg(long, value_name = "LINES")]
    dump_input_filter: Vec<DumpFilter>,
    /// How many lines to show around those [default: 5]
    #[arg(long, value_name = "N")]
    dump_input_context: Vec<usize>,
    /// Mark successful matches too where the input is shown
    #[arg(short, long, alias = "vv", action = ArgAction::Count)]
    verbose: u8,
    /// Accepted for LLVM's sake; output is never coloured
    #[arg(long, hide = true)]
    color: bool,
}

impl Arguments {
    fn options(&self) -> Options {
        Options {
            check_prefixes: self.check_prefixes.clone(),
            comment_prefixes: self.comment_prefixes.clone(),
            definitions: self.definitions.clone(),
            implicit_check_not: self.implicit_check_not.clone(),
            match_full_lines: self.match_full_lines,
            strict_whitespace: self.strict_whitespace,
            ignore_case: self.ignore_case,
            enable_var_scope: self.enable_var_scope,
            allow_empty: self.allow_empty,
            allow_unused_prefixes: self.allow_unused_prefixes,
            allow_deprecated_dag_overlap: self.allow_deprecated_dag_overlap,
        }
    }
}

/// Runs FileCheck on this process's arguments and standard input: the whole of a `main`.
pub fn run_command_line() -> ExitCode {
    ExitCode::from(exit_status())
}

/// The arguments from FILECHECK_OPTS, and then those of this process.
pub(crate) fn words() -> Vec<OsString> {
    let from_environment = std::env::var("FILECHECK_OPTS").unwrap_or_default();
    let words = from_environment.split_whitespace().map(OsString::from);
    words.chain(std::env::args_os().skip(1)).collect()
}

/// The check file, the input file and the options that `words` give, if they are well-formed.
pub(crate) fn read_arguments(words: &[OsString]) -> Option<(PathBuf, PathBuf, Options)> {
    let arguments = Arguments::try_parse_from(respell(words.iter().cloned())).ok()?;
    let options = arguments.options();
    Some((arguments.check_file, arguments.input_file, options))
}

pub(crate) fn exit_status() -> u8 {
    let arguments = match Arguments::try_parse_from(respell(words().into_iter())) {
        Ok(arguments) => arguments,
        Err(error) => {
            if let Err(failure) = error.print() {
                report_lost_output(&failure);
                return 1;
            }
            // LLVM exits with 2 when no check file is named, and with 1 for other bad options.
            let no_file = error.kind() == clap::error::ErrorKind::MissingRequiredArgument;
            return u8::from(error.use_stderr()) + u8::from(no_file);
        }
    };
    let (text, status) = match run(arguments) {
        Ok(text) => (text, 0),
        Err(error) => (
            format!("{error}\n"),
            if error.is_mismatch() { 1 } else { 2 },
        ),
    };
    let _ = io::stderr().write_all(text.as_bytes());
    status
}

/// A reader that has gone, as `head` does, needs no message.
pub(crate) fn report_lost_output(error: &io::Error) {
    if error.kind() != io::ErrorKind::BrokenPipe {
        _ = writeln!(
            io::stderr(),
            "error: cannot write to standard output: {error}"
        );
    }
}

/// Rewrites LLVM's spellings, `-option` and `--switch=true`, into clap's.
fn respell(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut command = Arguments::command();
    command.build();
    let mut result = vec![OsString::from("toy-filecheck")];
    let mut is_value = false;
    for word in words {
        let option = word
            .to_str()
            .filter(|text| !std::mem::take(&mut is_value) && text.starts_with('-'));
        let option = option.unwrap_or_default().trim_start_matches('-');
        let (name, value) = option
            .split_once('=')
            .map_or((option, None), |(name, value)| (name, Some(value)));
        let known = command.get_arguments().find(|argument| {
            argument.get_long() == Some(name)
                || argument
                    .get_all_aliases()
                    .unwrap_or_default()
                    .contains(&name)
        });
        match (
            known.map(|argument| argument.get_action().takes_values()),
            value,
        ) {
            (Some(false), Some("true" | "1")) => result.push(format!("--{name}").into()),
            (Some(false), Some("false" | "0")) => {
                result.retain(|earlier| *earlier != *format!("--{name}"))
            }
            (Some(takes_value), _) => {
                is_value = takes_value && value.is_none();
                result.push(format!("--{option}").into());
            }
            (None, _) if name.starts_with('D') => result.push(format!("-{option}").into()),
            (None, _) => result.push(word),
        }
    }
    result
}

/// The name to show for `path`, and its contents.
pub(crate) fn read(path: &Path, role: &str) -> Result<(String, Vec<u8>), Error> {
    let (name, contents) = if path == "-" {
        let mut contents = Vec::new();
        (
            "<stdin>".to_owned(),
            io::stdin().read_to_end(&mut contents).map(|_| contents),
        )
    } else {
        (path.display().to_string(), std::fs::read(path))
    };
    match contents {
        Ok(contents) => Ok((name, contents)),
        Err(error) => Err(Error::invalid(format!(
            "error: could not open {role} file '{name}': {error}"
        ))),
    }
}

fn run(arguments: Arguments) -> Result<String, Error> {
    let options = arguments.options();
    // Of several requests, the one that shows the most wins.
    let when = arguments
        .dump_input
        .into_iter()
        .max()
        .unwrap_or(DumpInput::Fail);
    let default_filter = if when == DumpInput::Always {
        DumpFilter::All
    } else {
        DumpFilter::Error
    };
    let dump = Dump {
        on_failure: when != DumpInput::Never,
        on_success: when == DumpInput::Always,
        filter: arguments
            .dump_input_filter
            .into_iter()
            .max()
            .unwrap_or(default_filter),
        context: arguments
            .dump_input_context
            .into_iter()
            .max()
            .unwrap_or(Dump::default().context),
        show_matches: arguments.verbose > 0,
    };
    let (name, text) = read(&arguments.check_file, "check")?;
    let checks = FileCheck::parse(&name, text, &options)?;
    let (name, input) = read(&arguments.input_file, "input")?;
    checks.check_and_dump(&name, &input, &dump)
}
