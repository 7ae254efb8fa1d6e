//! The commands that tests take for granted. Those written in Rust are this executable, started again.

use std::process::Command;
use std::{env, io};

use super::command::quote;
use super::project::{self, missing};
use super::shell::Workspace;
use super::{split_file, update};

/// Says which command this executable is to be.
const ACT_AS: &str = "FILECHECK_RS_ACT_AS";

/// A signal or a Rust panic (101) is a crash, which is not the failure that a test asks for.
const NOT: &str = r#"wanted=failure
if [ "$1" = --crash ]; then wanted=crash; shift; fi
command -v "$1" >/dev/null || NOT_FOUND
"$@"
status=$?
case $status in
  0) exit 1 ;;
  126 | 127) exit $status ;;
  101 | 129 | 1[3-9]?) [ $wanted = crash ] && exit 0; echo "not: $1 crashed" >&2; exit $status ;;
  *) [ $wanted = failure ] ;;
esac"#;

const COUNT: &str = r#"[ $# = 1 ] || { echo "usage: count LINES" >&2; exit 2; }
lines=$(($(wc -l)))
[ "$lines" -eq "$1" ] || { echo "count: expected $1 lines, got $lines" >&2; exit 1; }"#;

#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    FileCheck,
    SplitFile,
    Runner,
}

/// The shell command, short of its arguments, that turns the shell into `role`.
pub(super) fn command(role: Role) -> io::Result<String> {
    let executable = quote(&env::current_exe()?.to_string_lossy());
    Ok(format!("{ACT_AS}={role:?} exec {executable}"))
}

pub(super) fn install(workspace: &Workspace) -> io::Result<()> {
    for (name, role) in [
        ("FileCheck", Role::FileCheck),
        ("toy-filecheck", Role::FileCheck),
        ("split-file", Role::SplitFile),
    ] {
        workspace.add_tool(name, &format!("{} \"$@\"", command(role)?))?;
    }
    let not = NOT.replace("NOT_FOUND", &missing::command_for_lack_of("\"$1\""));
    workspace.add_tool("not", &not)?;
    workspace.add_tool("count", COUNT)
}

/// Turns the process into one of the commands, if a test started it for that.
pub(super) fn act_if_asked() {
    let Ok(name) = env::var(ACT_AS) else {
        return;
    };
    let words = || env::args_os().skip(1).collect();
    let is = |role: Role| name == format!("{role:?}");
    let done = if is(Role::SplitFile) {
        split_file::run()
    } else if is(Role::Runner) {
        project::run_runner(words())
    } else if let Some(captured) = update::capture_if_asked() {
        captured.map_err(|error| format!("cannot keep the output: {error}"))
    } else {
        std::process::exit(crate::cli::exit_status().into());
    };
    if let Err(message) = &done {
        let is_located = message.contains(": error: ");
        let start = if is_located { "" } else { "error: " };
        super::to_stderr(&format!("{start}{}\n", message.trim_end()));
    }
    std::process::exit(done.is_err().into());
}

/// Replaces this process with `command`, or says why it cannot.
pub(super) fn become_command(mut command: Command) -> io::Error {
    command.env_remove(ACT_AS);
    #[cfg(unix)]
    return std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(not(unix))]
    io::ErrorKind::Unsupported.into()
}
