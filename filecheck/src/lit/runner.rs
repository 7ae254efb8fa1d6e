//! Runs one test: finds the tools, builds the script and judges how it ended.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use super::script::Script;
use super::substitute::{Substitutions, quote};
use super::{Suite, shell};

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
    _built_in_tools: TempDir,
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
        let tools = TempDir::with_prefix("lit-tools")?;
        shell::install_tools(tools.path())?;
        let inherited: Vec<_> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let llvm_prefix = find_llvm(&inherited);
        let folders: Vec<_> = std::iter::once(tools.path().to_owned())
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
            _built_in_tools: tools,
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
        match self.read(test) {
            Err(message) => Outcome::Failed(message),
            Ok(Script {
                skip_reason: Some(reason),
                ..
            }) => Outcome::Skipped(reason),
            Ok(script) => self.execute(test, &script).unwrap_or_else(cannot_run),
        }
    }

    /// Runs a bash `script` in `folder`, with the suite's tools and time limit.
    #[doc(hidden)]
    pub fn run_script(&self, script: &str, folder: &Path) -> Outcome {
        shell::run(script, folder, &self.search_path, self.suite.timeout)
            .map_or_else(cannot_run, |finished| self.judge(finished, false))
    }

    fn read(&self, test: &Path) -> Result<Script, String> {
        let name = test.display().to_string();
        let text =
            fs::read(test).map_err(|error| format!("error: cannot read '{name}': {error}"))?;
        Script::parse(&name, &text, &|name| self.has_feature(name))
    }

    fn execute(&self, test: &Path, script: &Script) -> io::Result<Outcome> {
        let test = path::absolute(test)?;
        let folder = test.parent().unwrap_or(&test);
        let scratch = TempDir::with_prefix("lit")?;
        let mut name = test.file_name().unwrap_or_default().to_owned();
        name.push(".tmp");
        let temporary = scratch.path().join(name);
        let mut paths = vec![
            ("%s", &*test),
            ("%S", folder),
            ("%p", folder),
            ("%t", &temporary),
            ("%T", scratch.path()),
        ];
        paths.extend(self.llvm_prefix().map(|prefix| ("%llvm_prefix", prefix)));
        let substitutions = Substitutions {
            texts: &self.suite.substitutions,
            paths: &paths,
        };

        let mut text = "set -o pipefail\n".to_owned();
        for (line, command) in &script.commands {
            let command = substitutions.apply(command);
            let heading = quote(&format!("RUN at line {line}: {command}"));
            text += &format!(
                "printf '%s\\n' {heading}\neval {} || exit\n",
                quote(&command)
            );
        }
        let finished = shell::run(&text, scratch.path(), &self.search_path, self.suite.timeout)?;
        Ok(self.judge(finished, script.expects_failure))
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

fn cannot_run(error: io::Error) -> Outcome {
    Outcome::Failed(format!("error: cannot run the test with bash: {error}"))
}
