//! The seeds: files under `test/`, `examples/` and the folder that `FUZZ_CORPUS` names.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Longer seeds are slow, and hide a mutation among much else.
const MAX_SEED_BYTES: usize = 16 << 10;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The text of each file with one of `extensions`, in a fixed order.
pub(crate) fn files(extensions: &[&str]) -> Vec<String> {
    let folders = ["test".into(), "examples".into()]
        .into_iter()
        .chain(env::var_os("FUZZ_CORPUS"));
    let mut paths = Vec::new();
    folders.for_each(|folder| walk(root().join(folder), &mut paths));
    paths.sort();
    paths.retain(|path| {
        extensions
            .iter()
            .any(|&wanted| path.extension() == Some(wanted.as_ref()))
    });
    paths
        .iter()
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect()
}

/// The parts between the `// -----` lines of those files, without lines of comment.
pub(crate) fn parts(extension: &str, comment: &str) -> Vec<String> {
    let strip = |part: &str| -> String {
        let lines = part.split_inclusive('\n');
        lines
            .filter(|line| !line.trim_start().starts_with(comment))
            .collect()
    };
    let files = files(&[extension]);
    let parts = files
        .iter()
        .flat_map(|file| file.split("// -----"))
        .map(strip);
    parts
        .filter(|part| !part.trim().is_empty() && part.len() <= MAX_SEED_BYTES)
        .collect()
}

fn walk(path: PathBuf, found: &mut Vec<PathBuf>) {
    match fs::read_dir(&path) {
        Ok(_) if path.ends_with("target") => {}
        Ok(entries) => entries.for_each(|entry| walk(entry.unwrap().path(), found)),
        Err(_) => found.push(path),
    }
}
