//! The base library and the loader beside MLIR's own `.td` files, where those are installed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use toy_tblgen::{LIBRARY, Options, Records};

const INCLUDE: &str = "/usr/lib/llvm-22/include";

fn main() -> ExitCode {
    let is_missing = !Path::new(INCLUDE).join("mlir/IR/OpBase.td").exists();
    let trials = [
        Trial::test("the_library_has_every_name", names),
        Trial::test("every_dialect_loads", dialects),
    ];
    let trials = trials.map(|trial| trial.with_ignored_flag(is_missing));
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit_code()
}

/// What including `path` declares. MLIR's names with an underscore first are its own helpers.
fn declared(path: &str, options: &Options) -> Result<BTreeSet<String>, Failed> {
    let records = Records::load_text("test.td", format!("include \"{path}\""), options)?;
    let classes = records.classes().map(|it| ("class", it));
    let all = classes.chain(records.defs().map(|it| ("def", it)));
    let named = all.filter(|(_, it)| !it.is_anonymous() && !it.name().starts_with('_'));
    Ok(named
        .map(|(kind, it)| format!("{kind} {}", it.name()))
        .collect())
}

fn names() -> Result<(), Failed> {
    let (theirs, ours) = (
        Options::new().with_include_dirs([INCLUDE]),
        Options::new().with_embedded(LIBRARY),
    );
    let mut missing = Vec::new();
    for (path, _) in LIBRARY
        .iter()
        .filter(|file| Path::new(INCLUDE).join(file.0).exists())
    {
        let (wanted, present) = (declared(path, &theirs)?, declared(path, &ours)?);
        missing.extend(
            wanted
                .difference(&present)
                .map(|name| format!("{path}: {name}")),
        );
    }
    verdict(missing)
}

fn td_files(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            td_files(&path, found)?;
        } else if path.to_string_lossy().ends_with("Ops.td") {
            found.push(path);
        }
    }
    Ok(())
}

fn dialects() -> Result<(), Failed> {
    let mut files = Vec::new();
    td_files(&Path::new(INCLUDE).join("mlir/Dialect"), &mut files)?;
    assert!(files.len() > 50);
    let (loader, theirs) = (
        toy_opt::Loader::new().include_dirs([INCLUDE]),
        Options::new().with_include_dirs([INCLUDE]),
    );
    let refusal = |path: &PathBuf| {
        let error = loader.load(&mut toy_ir::Context::new(), path).err()?;
        // Some files are only parts of others.
        Records::load(path, &theirs)
            .is_ok()
            .then(|| error.to_string())
    };
    verdict(files.iter().filter_map(refusal).collect())
}

fn verdict(faults: Vec<String>) -> Result<(), Failed> {
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n").into())
    }
}
