//! Copies on the disk of the built-in `.td` files, since an editor can only open a file.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use toy_tblgen::SourceFile;

/// The copies are read-only. They are made when one is first needed, and removed with the server.
#[derive(Default)]
pub(crate) struct Library {
    folder: OnceCell<TempDir>,
}

impl Library {
    /// Where an editor finds `file`, which may be built in.
    pub(crate) fn path_of(&self, file: &SourceFile) -> io::Result<PathBuf> {
        if let Some(path) = file.path() {
            return Ok(path.into());
        }
        let folder = match self.folder.get() {
            Some(folder) => folder,
            None => write_all().map(|folder| self.folder.get_or_init(|| folder))?,
        };
        Ok(folder.path().join(file.name()))
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        self.folder.get().is_some_and(|it| path.starts_with(it))
    }
}

fn write_all() -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("toy-library-")?;
    for (name, text) in toy_tblgen::LIBRARY.iter().chain(toy_opdefs::TD_FILES) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(&path, text)?;
        let mut permissions = fs::metadata(&path)?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions)?;
    }
    Ok(folder)
}
