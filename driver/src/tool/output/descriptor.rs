//! Paths that stand for a descriptor which is already open, such as `/dev/stdout`.
//!
//! Replacing the file behind one, or opening it anew, would lose what others write to the descriptor
//! before and after. A duplicate shares its position and its mode.

use std::fs::Metadata;
use std::io::{self, Write};
use std::path::PathBuf;

/// The descriptor that a path means, if any. `names` are the path and each link on the way to `file`.
#[cfg(unix)]
pub(super) fn open(
    names: &[PathBuf],
    file: &Metadata,
) -> Option<io::Result<Box<dyn Write + Send>>> {
    use std::fs::File;
    use std::os::fd::RawFd;
    use std::os::unix::fs::MetadataExt;

    use filedescriptor::FileDescriptor;

    let named = names.iter().find_map(|name| {
        let number: RawFd = name.file_name()?.to_str()?.parse().ok()?;
        let folder = super::folder_of(name).canonicalize().ok()?;
        let is_listing = folder == *"/dev/fd" || folder.starts_with("/proc");
        is_listing.then_some(number)
    });
    // The number may be that of another process, which need not have passed it on to this one.
    let shared = named.into_iter().chain([1, 2]).find_map(|number| {
        let duplicate = FileDescriptor::dup(&number).ok()?.as_file().ok()?;
        let metadata = duplicate.metadata().ok()?;
        ((metadata.dev(), metadata.ino()) == (file.dev(), file.ino())).then_some(duplicate)
    });
    let opened = match shared {
        Some(duplicate) => Ok(duplicate),
        None => named.map(|_| File::options().append(true).open(&names[0]))?,
    };
    Some(opened.map(|file| Box::new(file) as _))
}

#[cfg(not(unix))]
pub(super) fn open(_: &[PathBuf], _: &Metadata) -> Option<io::Result<Box<dyn Write + Send>>> {
    None
}
