//! Runs the user's command on a candidate, and tells whether it fails as it did on the input.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use regex_lite::{Captures, Regex};
use wait_timeout::ChildExt;

use super::ReduceFlags;
use crate::tool::{Outcome, fail, quoted, to_stderr};

pub(super) const FILE_NAME: &str = "candidate.mlir";

/// The time limit of the first run, unless one is given. Later runs get a multiple of its time.
const FIRST_LIMIT: Duration = Duration::from_secs(120);
const SLOWDOWN: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_secs(2);
/// How many bytes of a run's output are looked at.
const MAX_OUTPUT: u64 = 1 << 24;

/// Runs the command `$1` on the file `$2` beside a watcher, which ends their process group when its
/// input closes: after the command, at the time limit, or because the reducer was interrupted.
const SUPERVISOR: &str = r#"exec 3<&0 <"$2"
{ read -r _ <&3; rm -rf "$3"; kill -KILL 0; } &
ulimit -c 0
exec "$BASH" -o pipefail -c "$1" 3<&-"#;

static ERROR_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)^.*(?:\berror\b|panicked|assertion|unreachable executed).*$")
        .expect("the regex is valid")
});

/// What changes in a message as the input shrinks: the names of values and blocks, and numbers other
/// than a line of the failing program's own source.
static INCIDENTAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<kept>\.(?:rs|cpp|cc|c|h):\d+)|[%^][\w.$#-]+|\b0x[[:xdigit:]]+|\b\d+")
        .expect("the regex is valid")
});

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|it| (0.001..=1e6).contains(it));
    (seconds.map(Duration::from_secs_f64)).ok_or("expected a number from 0.001 to 1000000")
}

pub(super) struct Oracle<'a> {
    command: &'a str,
    pattern: Option<&'a Regex>,
    limit: Duration,
    wanted: Ending,
    runs: usize,
}

/// How a run ended.
#[derive(Default)]
struct Ending {
    /// Absent if time ran out.
    status: Option<ExitStatus>,
    /// Its first error, or what the user's pattern matched.
    message: Option<String>,
}

impl<'a> Oracle<'a> {
    /// Learns how `command` fails on `input`.
    pub(super) fn new(command: &'a str, flags: &'a ReduceFlags, input: &[u8]) -> Outcome<Self> {
        let mut oracle = Self {
            command,
            pattern: flags.reduce_match.as_ref(),
            limit: flags.reduce_timeout.unwrap_or(FIRST_LIMIT),
            wanted: Ending::default(),
            runs: 0,
        };
        let start = Instant::now();
        let ending = oracle.run(input)?;
        let refusal = match ending.status {
            None if flags.reduce_timeout.is_none() => format!(
                "the command ran for over {FIRST_LIMIT:?}; give --reduce-timeout to allow it longer, or to reduce a hang"
            ),
            Some(status) if status.success() => "the command does not fail on the input".into(),
            Some(status) if matches!(status.code(), Some(126 | 127)) => {
                format!("the shell cannot find or run the command ({status})")
            }
            _ if oracle.pattern.is_some() && ending.message.is_none() => {
                "the command's output does not match --reduce-match".into()
            }
            _ => {
                to_stderr(&format!("note: keeping this failure: {ending}\n"));
                let usual = (start.elapsed() * SLOWDOWN).max(LEAST_LIMIT);
                oracle.limit = flags.reduce_timeout.unwrap_or(usual);
                oracle.wanted = ending;
                return Ok(oracle);
            }
        };
        Err(fail(refusal))
    }

    pub(super) fn fails_alike(&mut self, candidate: &[u8]) -> Outcome<bool> {
        let ending = self.run(candidate)?;
        let is_same_message = match self.pattern {
            Some(_) => ending.message.is_some(),
            None => ending.gist() == self.wanted.gist(),
        };
        Ok(ending.status == self.wanted.status && is_same_message)
    }

    pub(super) fn runs(&self) -> usize {
        self.runs
    }

    fn run(&mut self, input: &[u8]) -> Outcome<Ending> {
        self.runs += 1;
        (self.try_run(input))
            .map_err(|error| fail(format_args!("cannot run the command with bash: {error}")))
    }

    fn try_run(&self, input: &[u8]) -> io::Result<Ending> {
        // It is the command's folder for temporary files too, so that its reproducers go with it.
        let folder = tempfile::TempDir::with_prefix("reduce")?;
        let path = std::path::absolute(folder.path().join(FILE_NAME))?;
        fs::write(&path, input)?;
        let word = quoted(&path.to_string_lossy());
        let parts = self.command.split("%%").map(|it| it.replace("%s", &word));
        let output = tempfile::tempfile()?;
        let mut shell = Command::new("bash");
        shell.args(["-c", SUPERVISOR, "bash"]);
        shell.arg(parts.collect::<Vec<_>>().join("%"));
        shell
            .args([&path, folder.path()])
            .env("TMPDIR", folder.path());
        shell.stdin(Stdio::piped()).stderr(output.try_clone()?);
        shell.stdout(match self.pattern {
            Some(_) => output.try_clone()?.into(),
            None => Stdio::null(),
        });
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        let mut child = shell.spawn()?;
        let lifeline = child.stdin.take();
        let status = child.wait_timeout(self.limit)?;
        drop(lifeline);
        child.wait()?;

        let text = read_start(output)?.replace(&*folder.path().to_string_lossy(), "");
        let found = self.pattern.unwrap_or(&ERROR_LINE).find(&text);
        let message = found.map(|it| it.as_str().to_owned());
        Ok(Ending { status, message })
    }
}

fn read_start(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

impl Ending {
    fn gist(&self) -> Option<String> {
        let kept = |found: &Captures| found.name("kept").map_or("", |it| it.as_str()).to_owned();
        Some(INCIDENTAL.replace_all(self.message.as_ref()?, kept).into())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Some(status) => write!(f, "{status}")?,
            None => f.write_str("out of time")?,
        }
        let Some(message) = &self.message else {
            return Ok(());
        };
        let message = message.trim_start_matches('/');
        write!(f, ", with \"{}\"", toy_ir::decl::abridged(message))
    }
}
