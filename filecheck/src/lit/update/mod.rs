//! `--update`: writes a test's CHECK lines from what its commands print.
//!
//! The test runs once with a FileCheck that only keeps its input. The new text then runs as a test
//! from a temporary folder, and replaces the file only if it passes.

mod capture;
mod layout;
mod outline;
mod pattern;
mod plan;

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};

use regex_lite::{Regex, escape};
use tempfile::{NamedTempFile, TempDir};

pub(super) use capture::capture_if_asked;

use super::runner::cannot_run;
use super::{Outcome, Runner};
use crate::FileCheck;
use capture::Capture;
use layout::Layout;
use plan::Sharing;

impl Runner {
    /// Rewrites the CHECK lines of the file `test`.
    pub(super) fn update_file(&self, test: &Path) -> Outcome {
        self.try_update(test).unwrap_or_else(|log| {
            Outcome::Failed(format!(
                "{}\nnote: the file is left as it was",
                log.trim_end()
            ))
        })
    }

    fn try_update(&self, test: &Path) -> Result<Outcome, String> {
        let old = fs::read(test).map_err(cannot_run)?;
        let scratch = TempDir::new_in(self.workspace.path()).map_err(cannot_run)?;
        if self.expects_failure(test)? {
            return Ok(Outcome::Skipped("it is expected to fail".into()));
        }
        let prelude = capture::prelude(test, scratch.path()).map_err(cannot_run)?;
        match self.try_file(test, test, &prelude)? {
            Outcome::Passed => {}
            Outcome::Failed(log) => return Err(log),
            other => return Ok(other),
        }
        let captures = capture::read(scratch.path())?;
        if captures.is_empty() {
            return Ok(Outcome::Passed);
        }
        let text = str::from_utf8(&old).map_err(|_| "error: the test is not UTF-8")?;
        let new = rewrite(text, &captures, &self.volatile(test)?)?;

        let folder = TempDir::new_in(scratch.path()).map_err(cannot_run)?;
        let copy = folder.path().join(test.file_name().unwrap_or_default());
        fs::write(&copy, &new).map_err(cannot_run)?;
        match self.try_file(&copy, test, "")? {
            Outcome::Passed if new == text => Ok(Outcome::Passed),
            Outcome::Passed => replace(test, &old, &new)
                .map(|()| Outcome::Updated)
                .map_err(|error| format!("error: cannot write '{}': {error}", test.display())),
            Outcome::Failed(log) => Err(format!(
                "{log}\nerror: the test would fail with the new CHECK lines"
            )),
            other => Ok(other),
        }
    }

    /// Matches what differs from run to run, or from place to place: paths, the test's own line
    /// numbers, and the addresses of memrefs. Group 1 is the part that is not to be checked.
    fn volatile(&self, test: &Path) -> Result<Regex, String> {
        let test = path::absolute(test).map_err(cannot_run)?;
        let temporary = self.workspace.path().canonicalize().map_err(cannot_run)?;
        let folder = test.parent().filter(|it| it.parent().is_some());
        let [folder, test, temporary] =
            [folder.unwrap_or(&test), &test, &temporary].map(|it| escape(&it.to_string_lossy()));
        Regex::new(&format!(
            r#"((?:{test}|{temporary}[^\s:"']*|<stdin>)(?:"?:\d+)?|{folder})|base@ = (0x[[:xdigit:]]+)"#
        ))
        .map_err(|error| format!("error: {error}"))
    }
}

/// `text` with checks for the captured outputs in the place of those that it has.
fn rewrite(text: &str, captures: &[Capture], volatile: &Regex) -> Result<String, String> {
    let prefixes = captures.iter().flat_map(|it| &it.options.check_prefixes);
    let prefixes: Vec<&str> = prefixes.map(String::as_str).collect();
    let layout = Layout::new(text, &prefixes)?;
    let chunks_of = |capture| outline::chunks(capture, &prefixes, volatile);
    let runs: Vec<_> = captures.iter().map(|it| (it, chunks_of(it))).collect();
    let attempt = |sharing| Ok::<_, String>(layout.with(&plan::plan(&runs, &layout, sharing)?));
    // FileCheck refuses a prefix that is never used, which sharing all that can be shared may leave.
    let shared = attempt(Sharing::Most)?;
    let is_accepted = |it: &Capture| FileCheck::parse("", &shared, &it.options).is_ok();
    if captures.iter().all(is_accepted) {
        Ok(shared)
    } else {
        attempt(Sharing::LabelsOnly)
    }
}

/// Replaces the file in one step, unless it has changed since it held `old`.
fn replace(test: &Path, old: &[u8], new: &str) -> io::Result<()> {
    let real = test.canonicalize()?;
    let permissions = real.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    file.write_all(new.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    if fs::read(&real)? != old {
        return Err(io::Error::other("it changed while the test ran"));
    }
    file.persist(real)?;
    Ok(())
}
