//! Runs a bash script under a time limit, and provides the commands that tests take for granted.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::substitute::quote;

/// Set when this executable is started again to act as FileCheck.
pub(super) const ACT_AS_FILECHECK: &str = "FILECHECK_RS_ACT_AS_FILECHECK";

/// A signal or a Rust panic (101) is a crash, which is not the failure that a test asks for.
const NOT: &str = r#"wanted=failure
if [ "$1" = --crash ]; then wanted=crash; shift; fi
"$@"
status=$?
case $status in
  0) exit 1 ;;
  126 | 127) exit $status ;;
  101 | 129 | 1[3-9]?) [ $wanted = crash ] && exit 0; echo "not: $1 crashed" >&2; exit $status ;;
  *) [ $wanted = failure ] ;;
esac"#;

const COUNT: &str = r#"lines=$(($(wc -l)))
[ "$lines" -eq "$1" ] || { echo "count: expected $1 lines, got $lines" >&2; exit 1; }"#;

/// Runs the script `$1` beside a watcher, which ends their process group when its input closes:
/// after the script, at the time limit, or because the runner itself was killed.
const SUPERVISOR: &str = r#"exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } &
exec "$BASH" "$1" 3<&-"#;

pub(super) fn install_tools(folder: &Path) -> io::Result<()> {
    let executable = quote(&std::env::current_exe()?.to_string_lossy());
    let filecheck = format!("{ACT_AS_FILECHECK}=1 exec {executable} \"$@\"");
    for (name, body) in [
        ("FileCheck", &*filecheck),
        ("toy-filecheck", &filecheck),
        ("not", NOT),
        ("count", COUNT),
    ] {
        let path = folder.join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n"))?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

pub(super) fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 == 0 {
            return false;
        }
        metadata.is_file()
    })
}

/// How a script ended, and what it wrote to either stream.
pub(super) struct Finished {
    /// Absent if time ran out.
    pub(super) status: Option<std::process::ExitStatus>,
    pub(super) output: String,
}

pub(super) fn run(
    script: &str,
    folder: &Path,
    search_path: &OsStr,
    timeout: Duration,
) -> io::Result<Finished> {
    const MAX_OUTPUT: u64 = 1 << 16;
    let file = tempfile::NamedTempFile::with_prefix("script")?;
    fs::write(&file, script)?;
    let mut output = tempfile::tempfile()?;
    let mut command = Command::new("bash");
    command
        .args(["-c", SUPERVISOR, "bash"])
        .arg(file.path())
        .current_dir(folder)
        .env("PATH", search_path);
    command
        .stdin(Stdio::piped())
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    if cfg!(not(unix)) {
        return Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "RUN lines need a Unix system",
        ));
    }

    let mut child = command.spawn()?;
    let lifeline = child.stdin.take();
    let (sender, receiver) = mpsc::channel();
    let waiter = std::thread::spawn(move || sender.send(child.wait()));
    let status = receiver.recv_timeout(timeout).ok();
    drop(lifeline);
    drop(waiter.join());

    // The end of the output is what explains a failure.
    let length = output.metadata()?.len();
    output.seek(io::SeekFrom::Start(length.saturating_sub(MAX_OUTPUT)))?;
    let mut bytes = Vec::new();
    output.read_to_end(&mut bytes)?;
    Ok(Finished {
        status: status.transpose()?,
        output: String::from_utf8_lossy(&bytes).into(),
    })
}
