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
//! Commands run in `bash`. `FileCheck`, `toy-filecheck`, `not` and `count` need no installing.

mod command;
mod condition;
mod conditional;
mod discovery;
mod harness;
mod report;
mod runner;
mod script;
mod shell;
mod substitute;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use runner::{Outcome, Runner};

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
            extensions: ["mlir", "toy", "td", "test"].map(String::from).into(),
            timeout: Duration::from_secs(120),
            ignores_lit_config: false,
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

    /// Runs tests even below a `lit.cfg` or a `lit.local.cfg`. Those are never read, so by default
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
