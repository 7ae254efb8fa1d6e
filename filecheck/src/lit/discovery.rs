//! Finds test files, and the configuration files of LLVM's lit that would govern them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Suite;

/// These are Python programs, and may change what any test below them does.
const CONFIGURATIONS: [&str; 6] = [
    "lit.local.cfg",
    "lit.local.cfg.py",
    "lit.cfg",
    "lit.cfg.py",
    "lit.site.cfg",
    "lit.site.cfg.py",
];

impl Suite {
    /// The tests that `paths` name or hold, in order. It is an error if one of them has none.
    pub(super) fn discover(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
        let mut files = Vec::new();
        for path in paths {
            let before = files.len();
            if path.is_file() {
                files.push(path.clone());
            } else {
                self.collect(path, &mut Vec::new(), &mut files)
                    .map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
            }
            if files.len() == before {
                return Err(format!("'{}' holds no tests", path.display()));
            }
        }
        files.sort();
        files.dedup();
        Ok(files)
    }

    /// The nearest configuration file in the folder of `test` or above it, unless those are ignored.
    pub(super) fn configuration_of(&self, test: &Path) -> Option<PathBuf> {
        let test = std::path::absolute(test).ok();
        let folder = test
            .filter(|_| !self.ignores_lit_config)?
            .parent()?
            .canonicalize();
        (folder.ok()?.ancestors())
            .flat_map(|folder| CONFIGURATIONS.map(|name| folder.join(name)))
            .find(|path| path.is_file())
    }

    /// Links to folders are followed, except to one of the folders `around` this one.
    fn collect(
        &self,
        folder: &Path,
        around: &mut Vec<PathBuf>,
        files: &mut Vec<PathBuf>,
    ) -> io::Result<()> {
        let real = folder.canonicalize()?;
        if around.contains(&real) {
            return Ok(());
        }
        around.push(real);
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            if path.is_dir() {
                if !["Inputs", ".git", ".svn"].iter().any(|it| name == *it) {
                    self.collect(&path, around, files)?;
                }
                continue;
            }
            let is_test = !name.as_encoded_bytes().starts_with(b".")
                && (path.extension())
                    .is_some_and(|found| self.extensions.iter().any(|it| *found == **it));
            // It may add tests that are not found here, so it counts as a test, which fails.
            let is_unread = !self.ignores_lit_config && CONFIGURATIONS.iter().any(|it| name == *it);
            if is_test || is_unread {
                files.push(path);
            }
        }
        around.pop();
        Ok(())
    }
}
