//! How includes are found and which preprocessor macros are set.

use std::path::{Path, PathBuf};

/// Settings for [`Records::load`](crate::Records::load).
///
/// `include "path"` takes the first of: the embedded file with that path, the file beside the
/// including one, the file under the working directory, the file under each include folder.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folders of `-I`, in order.
    pub(crate) include_dirs: Vec<PathBuf>,
    /// The macro names of `-D`.
    pub(crate) defines: Vec<String>,
    /// Include paths with their text.
    pub(crate) embedded: &'static [(&'static str, &'static str)],
    /// The files of each crate that exports some. They serve for paths that are not found on disk.
    pub(crate) exported: Vec<&'static [(&'static str, &'static str)]>,
    /// A file, and the text that stands for what is on the disk.
    pub(crate) edited: Option<(PathBuf, String)>,
}

impl Options {
    /// Options with no include folders, macros or embedded files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends folders to search for includes.
    pub fn with_include_dirs(mut self, dirs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.include_dirs.extend(dirs.into_iter().map(Into::into));
        self
    }

    /// Defines preprocessor macros.
    pub fn with_defines(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.defines.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds the files that one crate exports, each as its include path and its text. They serve for
    /// paths that are not found on disk.
    pub fn with_exported(mut self, files: &'static [(&'static str, &'static str)]) -> Self {
        self.exported.push(files);
        self
    }

    /// Takes `text` for the file at `path`, as an editor has it before it is saved.
    #[doc(hidden)]
    pub fn with_edited(mut self, path: &Path, text: &str) -> Self {
        self.edited = Some((path.into(), text.into()));
        self
    }

    /// Sets the include paths that need no file, each with its text, such as
    /// [`LIBRARY`](crate::LIBRARY). Each is read at most once, so it needs no guard.
    pub fn with_embedded(mut self, files: &'static [(&'static str, &'static str)]) -> Self {
        self.embedded = files;
        self
    }

    /// The files that need no disk, each as its include path and its text.
    pub(crate) fn built_in(&self) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
        self.embedded
            .iter()
            .chain(self.exported.iter().copied().flatten())
    }
}
