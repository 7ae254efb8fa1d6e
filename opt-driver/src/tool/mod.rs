//! What every tool does alike: its command line, its stack, its input, its output and its errors.

pub(crate) mod load;
mod output;
mod print_flags;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Diagnostic, Ir, Op, STACK_SIZE, Source, Sources};

pub(crate) use load::DialectFlags;
pub(crate) use output::Output;
pub(crate) use print_flags::PrintFlags;

/// Says that the tool has failed, and that the user has been told why.
pub(crate) struct Failure;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Runs a tool on a stack that is large enough for the documented limits.
pub(crate) fn run(tool: impl FnOnce() -> Outcome + Send) -> ExitCode {
    let outcome = std::thread::scope(|scope| {
        match std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn_scoped(scope, tool)
        {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(error) => Err(fail(format_args!("cannot start a thread: {error}"))),
        }
    });
    if outcome.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Reports a mistake that has no place in a file.
pub(crate) fn fail(message: impl Display) -> Failure {
    to_stderr(&format!("error: {message}\n"));
    Failure
}

/// Writes to standard error, about whose failure nothing can be done.
pub(crate) fn to_stderr(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// The command line, with LLVM's `-flag` rewritten as `--flag` wherever `is_long` knows the name.
pub(crate) fn arguments(is_long: impl Fn(&str) -> bool) -> Vec<OsString> {
    let mut are_flags = true;
    let with_two_dashes = |argument: OsString| {
        are_flags &= argument != "--";
        let flag = argument
            .to_str()
            .and_then(|text| text.strip_prefix('-'))
            .filter(|_| are_flags);
        match flag.filter(|flag| {
            flag.split('=')
                .next()
                .is_some_and(|name| name.len() > 1 && is_long(name))
        }) {
            Some(flag) => format!("--{flag}").into(),
            None => argument,
        }
    };
    std::env::args_os().map(with_two_dashes).collect()
}

/// Whether `command` has the flag `--name`.
pub(crate) fn has_flag(command: &clap::Command, name: &str) -> bool {
    let is_named = |flag: &clap::Arg| {
        flag.get_long() == Some(name)
            || flag
                .get_all_aliases()
                .is_some_and(|aliases| aliases.contains(&name))
    };
    ["help", "version"].contains(&name) || command.get_arguments().any(is_named)
}

/// Reads a tool's command line, whose flags take one dash or two.
pub(crate) fn parse_options<T: clap::Parser>() -> Outcome<T> {
    let command = T::command();
    let arguments = arguments(|name| has_flag(&command, name));
    parse_options_from(command, arguments)
}

/// Reads `arguments`. `--help` and `--version` are answered, and end the process.
pub(crate) fn parse_options_from<T: clap::Parser>(
    command: clap::Command,
    arguments: Vec<OsString>,
) -> Outcome<T> {
    let options = command
        .try_get_matches_from(arguments)
        .and_then(|matches| T::from_arg_matches(&matches));
    options.map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        _ = error.print();
        Failure
    })
}

/// A context with the project's dialects.
pub(crate) fn context() -> Context {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context
}

/// An input file, against which diagnostics are shown.
pub(crate) struct Input {
    pub(crate) source: Source,
    sources: Sources,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub(crate) fn read(path: &Path) -> Outcome<Self> {
        let source = Source::read(path).map_err(fail)?;
        Ok(Self {
            sources: Sources::from(&source),
            source,
        })
    }

    /// Shows a diagnostic, in colour on a terminal unless `NO_COLOR` is set.
    pub(crate) fn report(&self, context: &Context, diagnostic: &Diagnostic) -> Failure {
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        to_stderr(&self.sources.render(context, diagnostic, colour));
        Failure
    }

    /// The value of `result`, or its error, shown.
    pub(crate) fn check<T>(&self, context: &Context, result: toy_ir::Result<T>) -> Outcome<T> {
        result.map_err(|diagnostic| self.report(context, &diagnostic))
    }

    /// Parses and verifies the file as MLIR.
    pub(crate) fn parse_mlir(&self, ir: &mut Ir) -> Outcome<Op> {
        let parsed = parse_source(ir, &self.source, &ParseOptions::default());
        self.check(
            ir,
            parsed.and_then(|module| toy_ir::verify(ir, module).map(|()| module)),
        )
    }
}
