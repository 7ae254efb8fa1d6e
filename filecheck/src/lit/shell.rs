//! Runs a bash script under a time limit, and keeps the temporary files of a run.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;

/// Runs the script `$1` beside a watcher, which ends their process group when its input closes:
/// after the script, at the time limit, or because the runner itself was killed.
const SUPERVISOR: &str = r#"exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } &
exec "$BASH" "$1" 3<&-"#;

/// Removes the folder `$1` when its input closes. A test that is just being ended may still add a file.
const CLEANER: &str = r#"trap '' HUP INT TERM
read -r _
rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }"#;

/// The folder that holds all temporary files of a run. Another process removes it, so that it goes
/// even if the runner is interrupted.
#[derive(Debug)]
pub(super) struct Workspace {
    folder: TempDir,
    cleaner: Child,
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // Waiting closes its input.
        _ = self.cleaner.wait();
    }
}

fn bash(script: &str) -> io::Result<Command> {
    if cfg!(not(unix)) {
        let message = "RUN lines need a Unix system";
        return Err(io::Error::new(io::ErrorKind::Unsupported, message));
    }
    let mut command = Command::new("bash");
    command.args(["-c", script, "bash"]).stdin(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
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

impl Workspace {
    pub(super) fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix("lit")?;
        let cleaner = (bash(CLEANER)?.arg(folder.path()))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let workspace = Self { folder, cleaner };
        fs::create_dir(workspace.tools())?;
        Ok(workspace)
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The folder of the built-in commands.
    pub(super) fn tools(&self) -> PathBuf {
        self.path().join("tools")
    }

    /// Adds a command that is the `sh` script `body`.
    pub(super) fn add_tool(&self, name: &str, body: &str) -> io::Result<()> {
        let path = self.tools().join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n"))?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(())
    }

    pub(super) fn run(
        &self,
        script: &str,
        folder: &Path,
        search_path: &OsStr,
        timeout: Duration,
    ) -> io::Result<Finished> {
        const MAX_OUTPUT: u64 = 1 << 16;
        let file = tempfile::NamedTempFile::with_prefix_in("script", self.path())?;
        fs::write(&file, script)?;
        let mut output = tempfile::tempfile()?;
        let mut child = bash(SUPERVISOR)?
            .arg(file.path())
            .current_dir(folder)
            .env("PATH", search_path)
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .spawn()?;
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
}
