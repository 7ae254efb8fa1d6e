//! What every tool does alike: its command line, its stack, its input, its output and its errors.

mod crash;
mod dumps;
pub mod expectations;
#[cfg(feature = "explore")]
mod explore;
mod flags;
#[cfg(feature = "load")]
mod load;
pub mod markdown;
mod measure;
pub mod missing;
mod output;
mod parts;
mod print_flags;
mod watch;

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Diagnostic, Ir, Op, STACK_SIZE, Source, Sources};

pub(crate) use crash::quoted;
pub use crash::{Language, Reproducer};
pub use flags::*;
#[cfg(feature = "load")]
pub use load::DialectFlags;
pub use measure::Phase;
pub use output::Output;
pub use parts::PartFlags;
pub(crate) use parts::SPLIT_MARKER;
pub use print_flags::PrintFlags;
pub use watch::{Progress, Watch, WatchFlags};

/// Says that the tool has failed, and that the user has been told why.
pub struct Failure;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Runs a tool on a stack that is large enough for the documented limits.
pub fn run(tool: impl FnOnce() -> Outcome + Send) -> ExitCode {
    crash::shorten_panics();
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
pub fn fail(message: impl Display) -> Failure {
    to_stderr(&format!("error: {message}\n"));
    Failure
}

/// Writes to standard error, about whose failure nothing can be done.
pub fn to_stderr(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// Says so if `path` means reading from the keyboard, where a silent tool would seem to hang.
pub fn announce_wait(path: &Path) {
    if path == Path::new("-") && std::io::stdin().is_terminal() {
        to_stderr("(reading standard input: Ctrl-D ends it, and --help lists the flags)\n");
    }
}

/// An input file, against which diagnostics are shown.
pub struct Input {
    pub source: Source,
    sources: Sources,
    /// Shows the diagnostics on its page too.
    #[cfg(feature = "explore")]
    explorer: Option<std::sync::Arc<explore::Explorer>>,
}

impl Input {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Outcome<Self> {
        announce_wait(path);
        let source = Source::read(path).map_err(fail)?;
        Ok(Self {
            sources: Sources::from(&source),
            source,
            #[cfg(feature = "explore")]
            explorer: None,
        })
    }

    /// Puts a diagnostic on the page of `--explore`, if there is one.
    #[cfg_attr(not(feature = "explore"), allow(unused_variables))]
    pub(crate) fn note(&self, context: &Context, diagnostic: &Diagnostic) {
        #[cfg(feature = "explore")]
        if let Some(explorer) = &self.explorer {
            let text = self.sources.render(context, diagnostic, false);
            explorer.note(context, diagnostic, &text);
        }
    }

    /// Shows a diagnostic, in colour on a terminal unless `NO_COLOR` is set.
    pub fn report(&self, context: &Context, diagnostic: &Diagnostic) -> Failure {
        missing::record(diagnostic.missing());
        self.note(context, diagnostic);
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        to_stderr(&self.sources.render(context, diagnostic, colour));
        Failure
    }

    /// The value of `result`, or its error, shown.
    pub fn check<T>(&self, context: &Context, result: toy_ir::Result<T>) -> Outcome<T> {
        result.map_err(|diagnostic| self.report(context, &diagnostic))
    }

    /// Adds to a syntax error what to do with a file that is named as another language than `read_as`.
    pub fn with_language_hint(&self, error: Diagnostic, read_as: Language) -> Diagnostic {
        let advice = match self.source.name().rsplit_once('.') {
            Some((_, "toy")) if read_as != Language::Toy => {
                "a .toy file is not MLIR; 'toyc -emit=mlir' compiles it to MLIR"
            }
            Some((_, "td")) => {
                "a .td file holds declarations; toy-opt and toyc take it as '--load-dialect=FILE'"
            }
            _ => return error,
        };
        let location = error.location();
        error.with_hint(location, advice)
    }

    /// Parses and verifies a part of the file as MLIR, and tells of each fault.
    pub fn parse_part(
        &self,
        ir: &mut Ir,
        part: &Source,
        options: &ParseOptions,
        tell: &mut dyn FnMut(Diagnostic),
    ) -> Outcome<Op> {
        let op = parse_source(ir, part, options).map_err(|error| {
            tell(self.with_language_hint(error, Language::Mlir));
            Failure
        })?;
        missing::record_unchecked_ops(ir, op);
        let faults = toy_ir::verify_all(ir, op);
        let verdict = faults.is_empty().then_some(op).ok_or(Failure);
        faults.into_iter().for_each(tell);
        verdict
    }

    /// Parses and verifies the file as MLIR.
    pub fn parse_mlir(&self, ir: &mut Ir) -> Outcome<Op> {
        let parsed = parse_source(ir, &self.source, &ParseOptions::default())
            .map_err(|error| self.with_language_hint(error, Language::Mlir));
        self.check(
            ir,
            parsed.and_then(|module| toy_ir::verify(ir, module).map(|()| module)),
        )
    }
}
