//! Where a tool's result goes. A file is replaced only by a complete result.

mod descriptor;
mod replacement;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Failure, Outcome, fail};
use replacement::Replacement;

/// How many symbolic links in a row are followed.
const MAX_LINKS: usize = 40;

/// Standard output, a file, or a pipe, a device or an open descriptor that is written through.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    replacement: Option<Replacement>,
}

impl Output {
    /// Opens `path`, or standard output for `-`.
    pub fn open(path: &Path) -> Outcome<Self> {
        let (name, opened) = if path == Path::new("-") {
            (STDOUT.to_owned(), Ok((Box::new(io::stdout()) as _, None)))
        } else {
            (format!("'{}'", path.display()), open_file(path))
        };
        let (writer, replacement) = opened.map_err(|error| explain(&name, &error))?;
        Ok(Self {
            name,
            writer: BufWriter::with_capacity(1 << 16, writer),
            replacement,
        })
    }

    /// Writes all of `bytes` to `path`.
    pub fn write_all(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
        let mut output = Self::open(path)?;
        output.write(|writer| writer.write_all(bytes.as_ref()))?;
        output.finish()
    }

    /// Lets `produce` add to the output.
    pub fn write(
        &mut self,
        produce: impl FnOnce(&mut BufWriter<Box<dyn Write + Send>>) -> io::Result<()>,
    ) -> Outcome {
        produce(&mut self.writer).map_err(|error| explain(&self.name, &error))
    }

    /// Completes the output. Without this call, a file stays as it was.
    pub fn finish(mut self) -> Outcome {
        self.write(Write::flush)?;
        let committed = self.replacement.map_or(Ok(()), Replacement::commit);
        committed.map_err(|error| explain(&self.name, &error))
    }
}

/// What messages call `-`.
pub(super) const STDOUT: &str = "standard output";

/// A reader that has gone, as `head` does, needs no message.
pub(super) fn explain(name: &str, error: &io::Error) -> Failure {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Failure
    } else {
        fail(format_args!("cannot write to {name}: {error}"))
    }
}

fn open_file(path: &Path) -> io::Result<(Box<dyn Write + Send>, Option<Replacement>)> {
    let existing = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut names: Vec<_> = std::iter::successors(Some(path.to_owned()), follow)
        .take(MAX_LINKS + 1)
        .collect();
    if let Some(metadata) = &existing {
        if let Some(descriptor) = descriptor::open(&names, metadata) {
            return Ok((descriptor?, None));
        }
        if !metadata.is_file() {
            return Ok((Box::new(File::options().write(true).open(path)?), None));
        }
    }
    let replacement = Replacement::new(names.pop().unwrap_or_default(), existing.is_some())?;
    Ok((Box::new(replacement.writer()?), Some(replacement)))
}

/// The folder that holds `path`.
fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}
