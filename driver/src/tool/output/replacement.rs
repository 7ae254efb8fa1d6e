//! Replacing a file's contents with a complete result.
//!
//! The result is gathered in a file without a name, so that nothing is left however the process ends.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use tempfile::NamedTempFile;

use super::folder_of;

pub(super) struct Replacement {
    /// No symbolic link.
    target: PathBuf,
    /// What is at `target` now.
    old: Option<File>,
    result: File,
}

impl Replacement {
    pub(super) fn new(target: PathBuf, exists: bool) -> io::Result<Self> {
        // Renaming would replace even a file that may not be written to.
        let old = exists.then(|| File::options().write(true).open(&target));
        let old = old.transpose()?;
        let result = match tempfile::tempfile_in(folder_of(&target)) {
            Err(_) if exists => tempfile::tempfile(),
            result => result,
        }?;
        Ok(Self {
            target,
            old,
            result,
        })
    }

    /// Where to write the result.
    pub(super) fn writer(&self) -> io::Result<File> {
        self.result.try_clone()
    }

    pub(super) fn commit(self) -> io::Result<()> {
        uninterrupted(|| {
            let Some(old) = &self.old else {
                return self.rename(self.new_file(None)?);
            };
            let metadata = old.metadata()?;
            if has_other_names(&metadata) {
                return self.overwrite(old);
            }
            // The folder may be read-only, the owner someone else, or the file a mount point.
            let renamed = (self.new_file(Some(&metadata))).and_then(|new| self.rename(new));
            renamed.or_else(|error| match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Err(error),
                _ => self.overwrite(old),
            })
        })
    }

    /// An empty file beside the target, with the owner and the permissions of `model`.
    fn new_file(&self, model: Option<&Metadata>) -> io::Result<NamedTempFile> {
        let (mut builder, folder) = (tempfile::Builder::new(), folder_of(&self.target));
        builder.prefix(".toy-");
        let Some(model) = model else {
            return builder.make_in(folder, |path| File::create_new(path));
        };
        let new = builder.tempfile_in(folder)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&new, Some(model.uid()), Some(model.gid()))?;
        }
        new.as_file().set_permissions(model.permissions())?;
        Ok(new)
    }

    fn rename(&self, new: NamedTempFile) -> io::Result<()> {
        self.copy(0..u64::MAX, new.as_file())?;
        new.persist(&self.target)?;
        Ok(())
    }

    /// What makes the file longer is written first, so that a full disk leaves it as it was.
    fn overwrite(&self, old: &File) -> io::Result<()> {
        let (old_length, length) = (old.metadata()?.len(), self.result.metadata()?.len());
        let grown = self.copy(old_length..u64::MAX, old);
        grown.inspect_err(|_| _ = old.set_len(old_length))?;
        self.copy(0..old_length, old)?;
        old.set_len(length)
    }

    /// Copies some bytes of the result to the same place in `to`.
    fn copy(&self, range: std::ops::Range<u64>, mut to: &File) -> io::Result<()> {
        let mut from = &self.result;
        from.seek(SeekFrom::Start(range.start))?;
        to.seek(SeekFrom::Start(range.start))?;
        io::copy(&mut from.take(range.end - range.start), &mut to).map(drop)
    }
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// Ignores requests to stop while `job` puts a finished result in place, which is a run's last step.
fn uninterrupted(job: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, LazyLock};

    static MAY_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let may_stop = Arc::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&may_stop));
            }
        }
        may_stop
    });
    MAY_STOP.store(false, Ordering::SeqCst);
    let result = job();
    MAY_STOP.store(true, Ordering::SeqCst);
    result
}
