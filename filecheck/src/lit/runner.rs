//! Runs one test: finds the tools, builds the script and judges how it ended.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use super::command::quote;
use super::script::{Script, Step};
use super::shell::Workspace;
use super::substitute::Substitutions;
use super::{Suite, conditional, shell};
use crate::source::Source;

/// How a test ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every command succeeded.
    Passed,
    /// A command failed, as an `XFAIL:` line said it would.
    FailedAsExpected,
    /// The test did not run, for the given reason.
    Skipped(String),
    /// The test failed; the text holds its commands and their output.
    Failed(String),
}

/// A [`Suite`] whose tools have been found, ready to run tests from any thread.
#[derive(Debug)]
pub struct Runner {
    suite: Suite,
    folders: Vec<PathBuf>,
    search_path: OsString,
    llvm_prefix: Option<PathBuf>,
    workspace: Workspace,
}

/// Turns the process into FileCheck if a test started it for that.
pub(super) fn act_as_filecheck_if_asked() {
    if env::var_os(shell::ACT_AS_FILECHECK).is_some() {
        std::process::exit(crate::cli::exit_status().into());
    }
}

fn find_tool(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    folders
        .iter()
        .map(|folder| folder.join(name))
        .find(|path| shell::is_executable(path))
}

fn find_llvm(folders: &[PathBuf]) -> Option<PathBuf> {
    match env::var_os("LLVM_PREFIX").filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => path::absolute(prefix).ok(),
        None => Some(
            find_tool(folders, "mlir-opt-22")?
                .canonicalize()
                .ok()?
                .parent()?
                .parent()?
                .to_owned(),
        ),
    }
}

impl Suite {
    /// Prepares to run tests one by one.
    ///
    /// Call this at the start of `main`, and not from a `#[test]`. Tests run FileCheck by starting
    /// the current executable again; in that process, this call does the checking and exits.
    pub fn start(self) -> io::Result<Runner> {
        act_as_filecheck_if_asked();
        let workspace = Workspace::new()?;
        let inherited: Vec<_> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let llvm_prefix = find_llvm(&inherited);
        let folders: Vec<_> = std::iter::once(workspace.tools())
            .chain(self.tool_folders.iter().cloned())
            .chain(llvm_prefix.iter().map(|prefix| prefix.join("bin")))
            .chain(inherited)
            .filter_map(|folder| path::absolute(folder).ok())
            .collect();
        let search_path = env::join_paths(&folders).map_err(io::Error::other)?;
        Ok(Runner {
            suite: self,
            folders,
            search_path,
            llvm_prefix,
            workspace,
        })
    }
}

impl Runner {
    /// Evaluates a condition such as `lli && !system-darwin`, or says why it is malformed.
    ///
    /// A name is true if it is a feature of the suite, a command on the search path, or `system-`
    /// and the name of this operating system.
    #[doc(hidden)]
    pub fn holds(&self, condition: &str) -> Result<bool, String> {
        super::condition::evaluate(condition, &|name| self.has_feature(name))
    }

    fn has_feature(&self, name: &str) -> bool {
        let system = if cfg!(target_os = "macos") {
            "darwin"
        } else {
            env::consts::OS
        };
        name == "shell"
            || name.strip_prefix("system-") == Some(system)
            || self.suite.features.iter().any(|feature| feature == name)
            || find_tool(&self.folders, name).is_some()
    }

    /// The folder that holds LLVM's `bin` and `include`: `LLVM_PREFIX`, or where `mlir-opt-22` is.
    #[doc(hidden)]
    pub fn llvm_prefix(&self) -> Option<&Path> {
        self.llvm_prefix.as_deref()
    }

    /// Runs the `RUN:` lines of the file `test`, in a temporary folder.
    pub fn run_file(&self, test: &Path) -> Outcome {
        self.try_file(test).unwrap_or_else(Outcome::Failed)
    }

    /// Runs a bash `script` in `folder`, with the suite's tools and time limit.
    #[doc(hidden)]
    pub fn run_script(&self, script: &str, folder: &Path) -> Outcome {
        let finished = (self.workspace).run(script, folder, &self.search_path, self.suite.timeout);
        finished.map_or_else(
            |error| Outcome::Failed(cannot_run(error)),
            |finished| self.judge(finished, false),
        )
    }

    /// An error is a fault in the test itself, which no `XFAIL:` line excuses.
    fn try_file(&self, test: &Path) -> Result<Outcome, String> {
        if let Some(configuration) = self.suite.configuration_of(test) {
            let message = "lit's configuration files are not read; give its settings as flags, and add '--ignore-lit-config'";
            return Err(read(&configuration)?.diagnostic(0, "error", message));
        }
        let source = read(test)?;
        let script = Script::parse(&source, &|name| self.has_feature(name))?;
        if let Some(reason) = script.skip_reason {
            return Ok(Outcome::Skipped(reason));
        }
        let test = path::absolute(test).map_err(cannot_run)?;
        let scratch = TempDir::new_in(self.workspace.path()).map_err(cannot_run)?;
        let (folder, timeout) = (scratch.path(), self.suite.timeout);
        let text = self.commands(&source, &script, &test, folder)?;
        let mut retries = 0..script.retries.unwrap_or(0);
        loop {
            let finished = self
                .workspace
                .run(&text, folder, &self.search_path, timeout);
            let finished = finished.map_err(cannot_run)?;
            if finished.status.is_none_or(|it| it.success()) || retries.next().is_none() {
                return Ok(self.judge(finished, script.expects_failure));
            }
        }
    }

    /// The bash script that runs the steps of `script`.
    fn commands(
        &self,
        source: &Source,
        script: &Script,
        test: &Path,
        scratch: &Path,
    ) -> Result<String, String> {
        let mut substitutions =
            Substitutions::new(test, scratch, self.llvm_prefix(), &self.suite.substitutions);
        let mut text = "set -o pipefail\n".to_owned();
        for (offset, step) in &script.steps {
            let done = match step {
                Step::Define { name, value } => substitutions.define(name, value),
                Step::Redefine { name, value } => substitutions.redefine(name, value),
                Step::Run(command) => self.expand(command, &substitutions).map(|command| {
                    let line = source.line_of(*offset) + 1;
                    let heading = quote(&format!("RUN at line {line}: {command}"));
                    let command = quote(&command);
                    text += &format!("printf '%s\\n' {heading}\neval {command} || exit\n");
                }),
            };
            done.map_err(|message| source.diagnostic(*offset, "error", &message))?;
        }
        Ok(text)
    }

    /// Refuses, as lit does, a command that cannot fail because bash would not wait for it or run it.
    fn expand(&self, command: &str, substitutions: &Substitutions) -> Result<String, String> {
        let command = conditional::resolve(command, &|name| self.has_feature(name))?;
        let command = substitutions.apply(&command)?;
        if command.ends_with('&') && !command.ends_with("\\&") {
            Err(
                "nothing checks a command that ends in '&'; write '{ COMMAND & }' if that is meant"
                    .into(),
            )
        } else if command.starts_with('#') {
            Err("this command is only a comment".into())
        } else {
            Ok(command)
        }
    }

    fn judge(&self, finished: shell::Finished, expects_failure: bool) -> Outcome {
        let reason = match (finished.status, expects_failure) {
            (None, _) => format!("timed out after {:?}", self.suite.timeout),
            (Some(status), false) if status.success() => return Outcome::Passed,
            (Some(status), true) if status.success() => {
                "passed, but an XFAIL line says that it fails".to_owned()
            }
            (Some(status), false) => format!("the last command failed ({status})"),
            (Some(_), true) => return Outcome::FailedAsExpected,
        };
        Outcome::Failed(format!("{}\nerror: {reason}", finished.output.trim_end()))
    }
}

fn read(path: &Path) -> Result<Source, String> {
    let name = path.display().to_string();
    let text = fs::read(path).map_err(|error| format!("error: cannot read '{name}': {error}"))?;
    Ok(Source::new(&name, &text, false))
}

fn cannot_run(error: io::Error) -> String {
    format!("error: cannot run the test with bash: {error}")
}
