//! Runs a tool in a scratch folder, within limits of time and memory, and judges how it ended.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;
use wait_timeout::ChildExt;

const TIME_LIMIT: Duration = Duration::from_secs(if cfg!(debug_assertions) { 20 } else { 10 });
/// 4 GiB of address space and 512 MiB in a file. A tool that wants more dies of a signal.
const LIMITED: &str = r#"ulimit -v 4194304 2>/dev/null; ulimit -f 1048576; ulimit -c 0; exec "$@""#;

/// A bug in a tool.
pub(crate) struct Fault {
    pub(crate) what: String,
    pub(crate) detail: String,
}

impl Fault {
    /// What cases that meet the same bug are likely to share.
    pub(crate) fn kind(&self) -> String {
        let message = self
            .detail
            .split_once("error: ")
            .map_or("", |parts| parts.1);
        let place = message
            .rsplit_once(" (")
            .filter(|parts| parts.1.contains(".rs:"));
        match place {
            Some((_, place)) => place.to_owned(),
            None => {
                let words = message
                    .split(' ')
                    .filter(|word| word.chars().all(char::is_alphabetic));
                format!("{} {}", self.what, words.take(6).collect::<String>())
            }
        }
    }
}

/// Whether a tool accepted its input, unless it misbehaved.
pub(crate) type Verdict = Result<bool, Fault>;

pub(crate) struct Sandbox {
    tools: PathBuf,
    folder: TempDir,
    /// The commands of the current case, as a shell script.
    script: RefCell<String>,
}

impl Sandbox {
    pub(crate) fn new(tools: PathBuf) -> io::Result<Self> {
        Ok(Self {
            tools,
            folder: TempDir::new()?,
            script: RefCell::default(),
        })
    }

    /// Starts a new case.
    pub(crate) fn reset(&self) {
        self.script.take();
        self.files().for_each(|path| fs::remove_file(path).unwrap());
    }

    pub(crate) fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Reads a file of the case. The last command left `stdout` and `stderr`.
    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.read_bytes(name)).into_owned()
    }

    pub(crate) fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(name)).unwrap()
    }

    pub(crate) fn copy_to(&self, folder: &Path) {
        self.write("commands.sh", &*self.script.borrow());
        for path in self.files() {
            fs::copy(&path, folder.join(path.file_name().unwrap())).unwrap();
        }
    }

    pub(crate) fn run(&self, tool: &str, arguments: &[&str]) -> Verdict {
        let quoted = arguments
            .iter()
            .map(|word| format!(" '{}'", word.replace('\'', r"'\''")));
        *self.script.borrow_mut() += &format!("{tool}{}\n", quoted.collect::<String>());
        let stream = |name| File::create(self.folder.path().join(name)).unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LIMITED, "sh"])
            .arg(self.tools.join(tool))
            .args(arguments)
            .current_dir(&self.folder)
            .env("TMPDIR", self.folder.path())
            // Each thread takes address space, so the limit must not depend on the machine's cores.
            .env("RAYON_NUM_THREADS", "2")
            .stdin(Stdio::null())
            .stdout(stream("stdout"))
            .stderr(stream("stderr"))
            .spawn()
            .unwrap();
        let Some(status) = child.wait_timeout(TIME_LIMIT).unwrap() else {
            child.kill().and_then(|()| child.wait()).unwrap();
            return Err(self.fault(format!("{tool} ran out of time")));
        };
        match status.code() {
            Some(0) => Ok(true),
            Some(1 | 2) if !self.read("stderr").contains("internal error: ") => Ok(false),
            _ => Err(self.fault(format!("{tool} ended with {status}"))),
        }
    }

    /// A fault, with what the last command had to say.
    pub(crate) fn fault(&self, what: String) -> Fault {
        let errors = self.read("stderr");
        let find = |word| errors.lines().find(|line| line.contains(word));
        let line = find("internal error: ")
            .or(find("error: "))
            .or(errors.lines().last());
        Fault {
            what,
            detail: line.unwrap_or_default().chars().take(400).collect(),
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(&self.folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    }
}
