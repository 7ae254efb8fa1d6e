//! Where a tool's result goes. A file is replaced only by a complete result.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Failure, Outcome, fail};

/// How many symbolic links in a row are followed.
const MAX_LINKS: usize = 40;

/// Standard output, a file, or a pipe or device that is written through.
pub(crate) struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// The file that is being written, and the one whose place it takes at the end.
    replacement: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Opens `path`, or standard output for `-`.
    pub(crate) fn open(path: &Path) -> Outcome<Self> {
        let is_stdout = path == Path::new("-");
        let name = if is_stdout {
            "standard output".to_owned()
        } else {
            format!("'{}'", path.display())
        };
        let opened = if is_stdout {
            Ok((Box::new(io::stdout()) as _, None))
        } else {
            open_file(path)
        };
        let (writer, replacement) =
            opened.map_err(|error| fail(format_args!("cannot write to {name}: {error}")))?;
        Ok(Self {
            name,
            writer: BufWriter::with_capacity(1 << 16, writer),
            replacement,
        })
    }

    /// Writes all of `bytes` to `path`.
    pub(crate) fn write_all(path: &Path, bytes: impl AsRef<[u8]>) -> Outcome {
        let mut output = Self::open(path)?;
        output.write(|writer| writer.write_all(bytes.as_ref()))?;
        output.finish()
    }

    /// Lets `produce` add to the output.
    pub(crate) fn write(
        &mut self,
        produce: impl FnOnce(&mut BufWriter<Box<dyn Write + Send>>) -> io::Result<()>,
    ) -> Outcome {
        produce(&mut self.writer).map_err(|error| explain(&self.name, &error))
    }

    /// Completes the output. Without this call, a file stays as it was.
    pub(crate) fn finish(mut self) -> Outcome {
        self.write(Write::flush)?;
        let Some((temporary, path)) = self.replacement else {
            return Ok(());
        };
        temporary
            .persist(path)
            .map_err(|error| explain(&self.name, &error.error))
    }
}

/// A reader that has gone, as `head` does, needs no message.
fn explain(name: &str, error: &io::Error) -> Failure {
    if error.kind() == io::ErrorKind::BrokenPipe {
        Failure
    } else {
        fail(format_args!("cannot write to {name}: {error}"))
    }
}

type Opened = (Box<dyn Write + Send>, Option<(TempPath, PathBuf)>);

fn open_file(path: &Path) -> io::Result<Opened> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return Ok((Box::new(File::options().write(true).open(path)?), None));
    }
    if existing.is_some() {
        // Renaming would replace even a file that may not be written to.
        File::options().write(true).open(path)?;
    }
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default();
    let folder = target
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".toy-")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((Box::new(file), Some((temporary, target))))
}
