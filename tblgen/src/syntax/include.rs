//! Finds and reads the files that `include` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decode::decode;
use crate::{Error, Options, Origin, Position, Result, SourceFile, limits};

/// Reads each file once, however it is spelled.
pub(super) struct Includes<'a> {
    options: &'a Options,
    /// In the order of first use, starting with the root.
    pub files: Vec<Arc<SourceFile>>,
    by_path: FxHashMap<PathBuf, usize>,
    embedded_used: Vec<bool>,
}

impl<'a> Includes<'a> {
    pub(super) fn new(root: Arc<SourceFile>, options: &'a Options) -> Self {
        let by_path = root
            .path()
            .map(|path| (identity(path), 0))
            .into_iter()
            .collect();
        let embedded_used = vec![false; options.embedded.len()];
        Self {
            options,
            files: vec![root],
            by_path,
            embedded_used,
        }
    }

    /// The index in `files` of the file `name`, or `None` for an embedded file that was used before.
    pub(super) fn open(&mut self, name: &str, at: &Position) -> Result<Option<usize>> {
        let embedded = self.options.embedded;
        if let Some(index) = embedded.iter().position(|(path, _)| *path == name) {
            if std::mem::replace(&mut self.embedded_used[index], true) {
                return Ok(None);
            }
            let text = embedded[index].1.as_bytes();
            self.files
                .push(decode(name.to_owned(), None, Origin::Embedded, text)?);
            return Ok(Some(self.files.len() - 1));
        }

        let beside = at.file().path().and_then(Path::parent);
        let given = self.options.include_dirs.iter().map(PathBuf::as_path);
        let folders = beside.into_iter().chain([Path::new("")]).chain(given);
        let Some(path) = folders
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
        else {
            let error = Error::new(at.clone(), format!("could not find include file '{name}'"));
            // Library paths share long prefixes, so only a near miss of the file's own name counts.
            let file_name = |path: &'_ str| path.rsplit('/').next().unwrap_or(path).to_owned();
            let wanted = file_name(name);
            let similar = embedded
                .iter()
                .map(|(path, _)| *path)
                .filter(|path| strsim::osa_distance(&file_name(path), &wanted) <= 2);
            return Err(error.with_suggestion(name, similar));
        };
        let key = identity(&path);
        if let Some(&index) = self.by_path.get(&key) {
            return Ok(Some(index));
        }
        let shown = path.display().to_string();
        let bytes = read(&path).map_err(|reason| Error::new(at.clone(), reason))?;
        self.by_path.insert(key, self.files.len());
        self.files
            .push(decode(shown, Some(path), Origin::Included, &bytes)?);
        Ok(Some(self.files.len() - 1))
    }
}

/// Reads a file, but no more of it than it takes to see that it is too long.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    use std::io::Read;

    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| {
            file.take(limits::SOURCE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
    Ok(bytes)
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
