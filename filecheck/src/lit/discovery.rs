//! Finds test files, and the configuration files of LLVM's lit that would govern them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{DEFAULT_EXTENSIONS, Suite};

/// These are Python programs, and may change what any test below them does.
const CONFIGURATIONS: [&str; 6] = [
    "lit.local.cfg",
    "lit.local.cfg.py",
    "lit.cfg",
    "lit.cfg.py",
    "lit.site.cfg",
    "lit.site.cfg.py",
];

#[derive(Default)]
pub(super) struct Found {
    pub(super) tests: Vec<PathBuf>,
    /// A diagnostic for each statement of their configuration that is not understood.
    pub(super) unread: Vec<String>,
}

impl Suite {
    /// The tests that `paths` name or hold, in order. It is an error if one of them has none.
    pub(super) fn discover(&self, paths: &[PathBuf]) -> Result<Found, String> {
        let mut found = Found::default();
        for path in paths {
            let before = found.tests.len();
            if path.is_file() {
                found.tests.push(path.clone());
                found
                    .unread
                    .extend(self.config(path.parent().unwrap_or(path)).unread);
            } else {
                self.collect(path, &mut Vec::new(), &mut found)
                    .map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
            }
            if found.tests.len() == before {
                return Err(format!("'{}' holds no tests", path.display()));
            }
        }
        found.tests.sort();
        found.tests.dedup();
        let mut seen = HashSet::new();
        found.unread.retain(|it| seen.insert(it.clone()));
        Ok(found)
    }

    /// The nearest configuration file in the folder of `test` or above it, if that is an error.
    pub(super) fn configuration_of(&self, test: &Path) -> Option<PathBuf> {
        let test = std::path::absolute(test).ok();
        let folder = test
            .filter(|_| self.refuses_lit_config())?
            .parent()?
            .canonicalize();
        (folder.ok()?.ancestors())
            .flat_map(|folder| CONFIGURATIONS.map(|name| folder.join(name)))
            .find(|path| path.is_file())
    }

    fn refuses_lit_config(&self) -> bool {
        !self.ignores_lit_config && self.project.is_none()
    }

    /// Links to folders are followed, except to one of the folders `around` this one.
    fn collect(
        &self,
        folder: &Path,
        around: &mut Vec<PathBuf>,
        found: &mut Found,
    ) -> io::Result<()> {
        let real = folder.canonicalize()?;
        if around.contains(&real) {
            return Ok(());
        }
        around.push(real);
        let config = self.config(folder);
        let mut suffixes = config.suffixes;
        let added = if suffixes.is_empty() {
            0
        } else {
            DEFAULT_EXTENSIONS.len()
        };
        suffixes.extend(self.extensions[added..].iter().map(|it| format!(".{it}")));
        found.unread.extend(config.unread);
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name(), entry.path());
            if config.excludes.iter().any(|it| name == **it) {
                continue;
            }
            if path.is_dir() {
                if !["Inputs", ".git", ".svn"].iter().any(|it| name == *it) {
                    self.collect(&path, around, found)?;
                }
                continue;
            }
            let bytes = name.as_encoded_bytes();
            let is_test = !bytes.starts_with(b".")
                && suffixes.iter().any(|it| bytes.ends_with(it.as_bytes()));
            // It may add tests that are not found here, so it counts as a test, which fails.
            let is_unread =
                self.refuses_lit_config() && CONFIGURATIONS.iter().any(|it| name == *it);
            if is_test || is_unread {
                found.tests.push(path);
            }
        }
        around.pop();
        Ok(())
    }
}
