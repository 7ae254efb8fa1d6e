//! What the user sees when a tool panics: a short report, and a file that repeats the fault.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::{Outcome, Output, fail, to_stderr};

/// Replaces Rust's message. Threads that meet the same bug stay silent.
pub(super) fn shorten_panics() {
    static REPORT: Once = Once::new();
    panic::set_hook(Box::new(|panic| {
        REPORT.call_once(|| {
            let message = panic.payload_as_str().unwrap_or("a panic with no message");
            let place = panic.location().map(|place| format!(" ({place})")).unwrap_or_default();
            to_stderr(&format!("internal error: {message}{place}\nnote: this is a bug in the tool, not in its input\n"));
            let backtrace = std::backtrace::Backtrace::capture();
            if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
                to_stderr(&backtrace.to_string());
            }
        });
    }));
}

/// A language that the tools read.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Language {
    Toy,
    Mlir,
}

/// What it takes to run some passes again.
pub struct Reproducer<'a> {
    pub pipeline: &'a toy_rewrite::Pipeline,
    /// What the passes were given.
    pub input: &'a toy_ir::Source,
    pub language: Language,
    /// Where to write it, if not in the folder for temporary files.
    pub path: Option<&'a Path>,
}

impl Reproducer<'_> {
    /// Runs `passes`. Should they panic, the reproducer is saved before the panic goes on.
    /// `command` gives the tool's name and the flags that make it run the pipeline on the input.
    pub fn guard<T>(&self, command: impl FnOnce() -> Vec<String>, passes: impl FnOnce() -> T) -> T {
        panic::catch_unwind(AssertUnwindSafe(passes)).unwrap_or_else(|panic| {
            let pipeline = self.pipeline;
            to_stderr(&format!("note: while running '{pipeline}'\n"));
            let words: Vec<_> = command().iter().map(|word| quoted(word)).collect();
            if let Ok(path) = self.save(&words.join(" ")) {
                to_stderr(&format!(
                    "note: a reproducer is in '{}'; please attach it to a bug report\n",
                    path.display()
                ));
                if self.language == Language::Mlir {
                    to_stderr(&advice_to_reduce(&words, &path));
                }
            }
            panic::resume_unwind(panic)
        })
    }

    fn save(&self, command: &str) -> Outcome<PathBuf> {
        let (suffix, comment) = match self.language {
            Language::Toy => (".toy", "#"),
            Language::Mlir => (".mlir", "//"),
        };
        let path = match self.path {
            Some(path) => path.to_owned(),
            None => tempfile::Builder::new()
                .prefix("reproducer-")
                .suffix(suffix)
                .tempfile()
                .and_then(|file| Ok(file.keep()?.1))
                .map_err(|error| fail(format_args!("cannot save a reproducer: {error}")))?,
        };
        // The command comes last, so that the input keeps its line numbers.
        let command = format!(
            "\n{comment} Reproduce with: {command} {}\n",
            quoted(&path.to_string_lossy())
        );
        if self.input.is_bytecode() {
            to_stderr(&format!(
                "note: {}",
                command.trim_start_matches(['\n', '/', ' '])
            ));
            Output::write_all(&path, self.input.bytes())?;
        } else {
            Output::write_all(&path, [self.input.bytes(), command.as_bytes()].concat())?;
        }
        Ok(path)
    }
}

/// The command that shrinks the reproducer at `path`, which the quoted `words` fail on.
fn advice_to_reduce(words: &[String], path: &Path) -> String {
    const FOR_READING: [&str; 4] = ["--allow-unreg", "--no-implicit", "--load-dialect", "-I"];
    // Of the tools that run passes, only toyc does not reduce.
    let tool = words.first().filter(|name| *name != "toyc");
    let is_for_reading = |word: &&String| {
        let flag = word.trim_start_matches('\'');
        FOR_READING.iter().any(|start| flag.starts_with(start))
    };
    let flags = words.iter().filter(is_for_reading);
    let flags: String = flags.map(|flag| format!(" {flag}")).collect();
    let command = format!("{} %s", words.join(" ").replace('%', "%%"));
    let command = if command.contains(['"', '$', '`', '\\', '!']) {
        quoted(&command)
    } else {
        format!("\"{command}\"")
    };
    format!(
        "note: to make it smaller first: {}{flags} {} --reduce={command}\n",
        tool.map_or("toy-opt", String::as_str),
        quoted(&path.to_string_lossy()),
    )
}

/// One word for a shell, on one line.
pub(crate) fn quoted(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_=./".contains(c))
    {
        return word.to_owned();
    }
    format!(
        "'{}'",
        word.replace('\'', r"'\''").replace(['\n', '\r'], " ")
    )
}
