//! Runs test files that carry their own commands in `RUN:` lines, as LLVM's lit does.
//!
//! A test target with `harness = false` needs only this to run a folder, one test per file:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     filecheck_rs::lit::Suite::new()
//!         .tool("target/debug/my-opt") // env!("CARGO_BIN_EXE_my-opt")
//!         .run_tests("test")
//! }
//! ```
//!
//! Commands run in `bash`. `FileCheck`, `toy-filecheck`, `not`, `count` and `split-file` need no
//! installing.

mod builtin;
mod command;
mod command_line;
mod condition;
mod conditional;
mod discovery;
mod harness;
mod project;
mod report;
mod runner;
mod script;
mod shell;
mod split_file;
mod substitute;
mod update;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use runner::{Outcome, Runner};

const DEFAULT_EXTENSIONS: [&str; 4] = ["mlir", "toy", "td", "test"];

/// The settings that a set of tests runs with.
#[derive(Clone, Debug)]
#[must_use]
pub struct Suite {
    tool_folders: Vec<PathBuf>,
    features: Vec<String>,
    substitutions: Vec<(String, String)>,
    extensions: Vec<String>,
    timeout: Duration,
    ignores_lit_config: bool,
    /// Present if the tests were written for MLIR's tools.
    project: Option<project::Project>,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// A suite of `.mlir`, `.toy`, `.td` and `.test` files, each allowed two minutes.
    pub fn new() -> Self {
        Self {
            tool_folders: Vec::new(),
            features: Vec::new(),
            substitutions: Vec::new(),
            extensions: DEFAULT_EXTENSIONS.map(String::from).into(),
            timeout: Duration::from_secs(120),
            ignores_lit_config: false,
            project: None,
        }
    }

    /// Searches `folder` for commands, after the folders added earlier and before `PATH`.
    pub fn tool_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.tool_folders.push(folder.into());
        self
    }

    /// Lets tests call `executable`, and those beside it, by name.
    pub fn tool(self, executable: impl AsRef<Path>) -> Self {
        let folder = executable.as_ref().parent().filter(|folder| *folder != "");
        self.tool_folder(folder.unwrap_or(Path::new(".")))
    }

    /// Makes `name` true in `REQUIRES:`, `UNSUPPORTED:` and `XFAIL:` lines.
    pub fn feature(mut self, name: impl Into<String>) -> Self {
        self.features.push(name.into());
        self
    }

    /// Replaces `name`, such as `%flags`, in commands. `replacement` is shell text: it is not
    /// quoted, and may hold other substitutions.
    pub fn substitution(mut self, name: impl Into<String>, replacement: impl Into<String>) -> Self {
        self.substitutions.push((name.into(), replacement.into()));
        self
    }

    /// Also takes files that end in `.extension` for tests.
    pub fn extension(mut self, extension: &str) -> Self {
        self.extensions
            .push(extension.trim_start_matches('.').to_owned());
        self
    }

    /// Runs tests even below a `lit.cfg` or a `lit.local.cfg`. Those are not read, so by default
    /// such tests fail.
    pub fn ignore_lit_config(mut self) -> Self {
        self.ignores_lit_config = true;
        self
    }

    /// Stops and fails a test that runs for longer than `timeout`.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }
}

/// Writes to standard error, about whose failure nothing can be done.
fn to_stderr(text: &str) {
    _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
}
