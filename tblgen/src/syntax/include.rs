//! Finds and reads the files that `include` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::decode::decode;
use crate::{Error, Options, Origin, Position, Result, SourceFile, limits};

/// An include path and its text.
type Embedded = (&'static str, &'static str);

/// An embedded file, and the table that holds it.
type Found = (&'static [Embedded], &'static Embedded);

/// Reads each file once, however it is spelled.
pub(super) struct Includes<'a> {
    options: &'a Options,
    /// In the order of first use, starting with the root.
    pub files: Vec<Arc<SourceFile>>,
    by_path: FxHashMap<PathBuf, usize>,
    /// The table that each embedded file so far came from, by the file's address.
    tables: FxHashMap<*const SourceFile, &'static [Embedded]>,
    embedded_used: FxHashSet<*const Embedded>,
}

impl<'a> Includes<'a> {
    pub(super) fn new(root: Arc<SourceFile>, options: &'a Options) -> Self {
        let by_path = root
            .path()
            .map(|path| (identity(path), 0))
            .into_iter()
            .collect();
        Self {
            options,
            files: vec![root],
            by_path,
            tables: FxHashMap::default(),
            embedded_used: FxHashSet::default(),
        }
    }

    fn open_embedded(&mut self, (table, entry): Found, at: &Position) -> Result<Option<usize>> {
        if !self.embedded_used.insert(entry) {
            return Ok(None);
        }
        let (name, text) = (entry.0.to_owned(), entry.1.as_bytes());
        let file = decode(name, None, Origin::Embedded, text, Some(at))?;
        self.tables.insert(Arc::as_ptr(&file), table);
        self.files.push(file);
        Ok(Some(self.files.len() - 1))
    }

    /// The index in `files` of the file `name`, or `None` for an embedded file that was used before.
    pub(super) fn open(&mut self, name: &str, at: &Position) -> Result<Option<usize>> {
        if let Some(found) = find(self.options.embedded, name) {
            return self.open_embedded(found, at);
        }
        // An exported file includes those of its own crate, whatever else is on disk.
        if let Some(&table) = self.tables.get(&std::ptr::from_ref(at.file()))
            && let Some(found) = find(table, &beside(at.file().name(), name)).or(find(table, name))
        {
            return self.open_embedded(found, at);
        }

        let beside = at.file().path().and_then(Path::parent);
        let given = self.options.include_dirs.iter().map(PathBuf::as_path);
        let folders = beside.into_iter().chain([Path::new("")]).chain(given);
        let Some(path) = folders
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
        else {
            let mut tables = self.options.exported.iter();
            if let Some(found) = tables.find_map(|table| find(table, name)) {
                return self.open_embedded(found, at);
            }
            let error = Error::new(at.clone(), format!("could not find include file '{name}'"));
            // Library paths share long prefixes, so only a near miss of the file's own name counts.
            let file_name = |path: &'_ str| path.rsplit('/').next().unwrap_or(path).to_owned();
            let wanted = file_name(name);
            let names = self.options.built_in().map(|(path, _)| file_name(path));
            let closest = toy_decl::closest_name(&wanted, names);
            let paths = self.options.built_in().map(|(path, _)| *path);
            let similar =
                paths.filter(|path| Some(file_name(path)) == closest || file_name(path) == wanted);
            return Err(error.with_suggestion(name, similar));
        };
        let key = identity(&path);
        if let Some(&index) = self.by_path.get(&key) {
            return Ok(Some(index));
        }
        let shown = path.display().to_string();
        let bytes = read(&path, self.options).map_err(|reason| Error::new(at.clone(), reason))?;
        self.by_path.insert(key, self.files.len());
        self.files.push(decode(
            shown,
            Some(path),
            Origin::Included,
            &bytes,
            Some(at),
        )?);
        Ok(Some(self.files.len() - 1))
    }
}

fn find(table: &'static [Embedded], name: &str) -> Option<Found> {
    Some((table, table.iter().find(|file| file.0 == name)?))
}

/// The include path that `relative` stands for in the embedded file `from`.
fn beside(from: &str, relative: &str) -> String {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." if !parts.is_empty() => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Reads a file, but no more of it than it takes to see that it is too long.
pub(crate) fn read(path: &Path, options: &Options) -> Result<Vec<u8>, String> {
    use std::io::Read;

    if let Some((edited, text)) = &options.edited
        && identity(edited) == identity(path)
    {
        return Ok(text.clone().into());
    }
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
