//! Runs one test: finds the tools, builds the script and judges how it ended.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use super::command::quote;
use super::project::{self, Config, missing};
use super::script::{Script, Step};
use super::shell::Workspace;
use super::substitute::{self, Substitutions};
use super::{Suite, builtin, condition, conditional, shell};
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
    /// The test needs these passes, dialects or the like, which the tools that stand in for MLIR's lack.
    Lacking(Vec<String>),
    /// Its CHECK lines were rewritten, and it passes with them.
    Updated,
}

/// A [`Suite`] whose tools have been found, ready to run tests from any thread.
#[derive(Debug)]
pub struct Runner {
    suite: Suite,
    folders: Vec<PathBuf>,
    search_path: OsString,
    llvm_prefix: Option<PathBuf>,
    pub(super) workspace: Workspace,
}

pub(super) fn find_tool(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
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
    pub fn start(mut self) -> io::Result<Runner> {
        builtin::act_if_asked();
        let workspace = Workspace::new()?;
        builtin::install(&workspace)?;
        let inherited: Vec<_> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let llvm_prefix = find_llvm(&inherited);
        let folders: Vec<_> = std::iter::once(workspace.tools())
            .chain(self.tool_folders.iter().cloned())
            .chain(llvm_prefix.iter().map(|prefix| prefix.join("bin")))
            .chain(inherited)
            .filter_map(|folder| path::absolute(folder).ok())
            .collect();
        if let Some(project) = &self.project {
            project.install(&workspace, &folders)?;
            let has_jit = self.features.iter().any(|it| it == "jit");
            self.features.extend(project::features(has_jit));
            let usual = project::substitutions(&workspace.path().join("lib"));
            self.substitutions.splice(..0, usual);
        }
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
        condition::evaluate(condition, &|name| {
            self.has_feature(name, &Config::default())
        })
    }

    fn has_feature(&self, name: &str, config: &Config) -> bool {
        let system = if cfg!(target_os = "macos") {
            "darwin"
        } else {
            env::consts::OS
        };
        let built_in = ["shell".to_owned(), format!("system-{system}")];
        let mut features = (built_in.iter().chain(&self.suite.features)).chain(&config.features);
        match condition::pattern(name) {
            Some(pattern) => features.any(|it| pattern.is_match(it)),
            None => features.any(|it| it == name) || find_tool(&self.folders, name).is_some(),
        }
    }

    /// The folder that holds LLVM's `bin` and `include`: `LLVM_PREFIX`, or where `mlir-opt-22` is.
    #[doc(hidden)]
    pub fn llvm_prefix(&self) -> Option<&Path> {
        self.llvm_prefix.as_deref()
    }

    /// Runs the `RUN:` lines of the file `test`, in a temporary folder.
    pub fn run_file(&self, test: &Path) -> Outcome {
        self.try_file(test, test, "")
            .unwrap_or_else(Outcome::Failed)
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

    /// Whether an `XFAIL:` line of `test` holds.
    pub(super) fn expects_failure(&self, test: &Path) -> Result<bool, String> {
        let config = self.suite.config(test.parent().unwrap_or(test));
        let script = Script::parse(&read(test)?, &|name| self.has_feature(name, &config));
        Ok(script.is_ok_and(|script| script.expects_failure))
    }

    /// Runs `file` as if it were in the place of `test`, after the shell text `prelude`. An error is a
    /// fault in the test itself, which no `XFAIL:` line excuses.
    pub(super) fn try_file(
        &self,
        file: &Path,
        test: &Path,
        prelude: &str,
    ) -> Result<Outcome, String> {
        if let Some(configuration) = self.suite.configuration_of(test) {
            let message = "lit's configuration files are not read; add '--mlir' for an MLIR project, or give its settings as flags and add '--ignore-lit-config'";
            return Err(read(&configuration)?.diagnostic(0, "error", message));
        }
        let test = path::absolute(test).map_err(cannot_run)?;
        let folder = test.parent().unwrap_or(&test);
        let config = self.suite.config(folder);
        if config.is_unsupported {
            return Ok(Outcome::Skipped("unsupported in its folder".into()));
        }
        let source = read(file)?;
        let script = Script::parse(&source, &|name| self.has_feature(name, &config))?;
        if let Some(reason) = script.skip_reason {
            return Ok(Outcome::Skipped(reason));
        }
        let scratch = TempDir::new_in(self.workspace.path()).map_err(cannot_run)?;
        let file = path::absolute(file).map_err(cannot_run)?;
        let given = [&*config.substitutions, &self.suite.substitutions].concat();
        let substitutions =
            Substitutions::new(&file, folder, scratch.path(), self.llvm_prefix(), &given);
        let commands = match self.commands(&script, substitutions, &config, &source) {
            Ok(commands) => commands,
            Err((offset, message)) => {
                let name =
                    substitute::unknown_in(&message).filter(|_| self.suite.project.is_some());
                let lacking = name.map(|it| Outcome::Lacking(vec![format!("substitution {it}")]));
                return lacking.ok_or_else(|| source.diagnostic(offset, "error", &message));
            }
        };
        let text = format!("{prelude}{commands}");
        self.execute(&text, &script, scratch.path())
            .map_err(cannot_run)
    }

    /// Runs the bash `text` of `script`, and tells a failure from a lack.
    fn execute(&self, text: &str, script: &Script, folder: &Path) -> io::Result<Outcome> {
        let make_logs = |_| TempDir::new_in(self.workspace.path());
        let logs = self.suite.project.as_ref().map(make_logs).transpose()?;
        let text = match &logs {
            Some(logs) => missing::prelude(logs.path()) + text,
            None => format!("unset {}\n{text}", missing::FOLDER),
        };
        let mut retries = 0..script.retries.unwrap_or(0);
        let outcome = loop {
            let finished =
                (self.workspace).run(&text, folder, &self.search_path, self.suite.timeout)?;
            if finished.status.is_none_or(|it| it.success()) || retries.next().is_none() {
                break self.judge(finished, script.expects_failure);
            }
        };
        let has_failed = matches!(outcome, Outcome::Failed(_));
        let lacks = logs.map(|logs| missing::read(logs.path(), has_failed));
        Ok(lacks
            .filter(|it| !it.is_empty())
            .map_or(outcome, Outcome::Lacking))
    }

    /// The bash script that runs the steps of `script`. An error comes with the offset of its step.
    fn commands(
        &self,
        script: &Script,
        mut substitutions: Substitutions,
        config: &Config,
        source: &Source,
    ) -> Result<String, (usize, String)> {
        let mut text = "set -o pipefail\n".to_owned();
        for (name, value) in &config.environment {
            text += &format!("export {name}={}\n", quote(value));
        }
        for (offset, step) in &script.steps {
            let done = match step {
                Step::Define { name, value } => substitutions.define(name, value),
                Step::Redefine { name, value } => substitutions.redefine(name, value),
                Step::Run(command) => self.expand(command, &substitutions, config).map(|command| {
                    let line = source.line_of(*offset) + 1;
                    let heading = quote(&format!("RUN at line {line}: {command}"));
                    let command = quote(&command);
                    text += &format!("printf '%s\\n' {heading}\neval {command} || exit\n");
                }),
            };
            done.map_err(|message| (*offset, message))?;
        }
        Ok(text)
    }

    /// Refuses, as lit does, a command that cannot fail because bash would not wait for it or run it.
    fn expand(
        &self,
        command: &str,
        substitutions: &Substitutions,
        config: &Config,
    ) -> Result<String, String> {
        let command = conditional::resolve(command, &|name| self.has_feature(name, config))?;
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

pub(super) fn cannot_run(error: io::Error) -> String {
    format!("error: cannot run the test with bash: {error}")
}
