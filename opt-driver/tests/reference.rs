//! The pages of `docs/reference` are what the `.td` files say, and the examples in them are valid.
//!
//! `UPDATE_REFERENCE=1 cargo test --test reference` rewrites the pages.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use toy_ir::text::{ParseOptions, parse_source};
use toy_ir::{Context, Ir, STACK_SIZE, Source, Sources};

const NOTICE: &str =
    "<!-- Generated from .td files: UPDATE_REFERENCE=1 cargo test --test reference -->\n\n";

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
}

fn td_files(path: PathBuf) -> Vec<PathBuf> {
    match path.extension() {
        Some(extension) if extension == "td" => vec![path],
        _ => entries(&path).flat_map(td_files).collect(),
    }
}

fn generate(action: &str, file: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-tblgen"));
    command
        .current_dir(root())
        .args([action, "-Iopdefs/src", "-Ipasses/src"]);
    let output = command.arg(file).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Each dialect's page, by the name of its folder.
fn dialect_pages() -> BTreeMap<String, String> {
    let roots = entries(&root().join("opdefs/src"))
        .map(|folder| folder.join("Dialect.td"))
        .filter(|file| file.exists());
    let page = |file: PathBuf| {
        let name = file
            .parent()
            .unwrap()
            .file_name()
            .unwrap()
            .display()
            .to_string();
        (name, generate("--gen-dialect-doc", &file))
    };
    roots
        .chain([root().join("ir/src/builtin/Builtin.td")])
        .map(page)
        .collect()
}

fn pass_page() -> String {
    let mut sections = BTreeSet::new();
    let folders = ["passes/src", "rewrite/src"].map(|folder| root().join(folder));
    for file in folders.into_iter().flat_map(td_files) {
        if fs::read_to_string(&file).unwrap().contains("Pass<") {
            let page = format!("\n{}", generate("--gen-pass-doc", &file));
            sections.extend(
                page.split("\n## ")
                    .skip(1)
                    .map(|section| format!("\n## {section}")),
            );
        }
    }
    format!("# Passes\n{}", String::from_iter(sections))
}

#[test]
fn the_pages_are_current() {
    let mut pages = dialect_pages();
    let links: String = pages
        .keys()
        .map(|name| format!("- [The `{name}` dialect]({name}.md)\n"))
        .collect();
    pages.insert(
        "README".into(),
        format!("# Reference\n\n- [Passes](passes.md)\n{links}"),
    );
    pages.insert("passes".into(), pass_page());

    let folder = root().join("docs/reference");
    let wanted: BTreeMap<_, _> = pages
        .iter()
        .map(|(name, page)| (folder.join(format!("{name}.md")), format!("{NOTICE}{page}")))
        .collect();
    let paths: BTreeSet<_> = entries(&folder).chain(wanted.keys().cloned()).collect();
    let committed = |path| {
        fs::read_to_string(path)
            .ok()
            .map(|page| page.replace("\r\n", "\n"))
    };
    let stale: Vec<_> = paths
        .iter()
        .filter(|&path| committed(path).as_ref() != wanted.get(path))
        .collect();
    if std::env::var_os("UPDATE_REFERENCE").is_none() {
        return assert!(
            stale.is_empty(),
            "stale: {stale:#?}\nrun: UPDATE_REFERENCE=1 cargo test --test reference"
        );
    }
    fs::create_dir_all(&folder).unwrap();
    for path in stale {
        match wanted.get(path) {
            Some(page) => fs::write(path, page).unwrap(),
            None => fs::remove_file(path).unwrap(),
        }
    }
}

/// Covers the descriptions of dialects, ops, types, attributes and passes.
#[test]
fn the_examples_are_valid() {
    let check = || {
        let mut context = Context::new();
        toy_opdefs::register_all(&mut context);
        let pages = dialect_pages()
            .into_values()
            .chain([pass_page()])
            .collect::<String>();
        let mut faults = String::new();
        for section in pages.split("\n##") {
            let title = section
                .lines()
                .next()
                .unwrap()
                .trim_matches(['#', ' ', '`']);
            for example in section.split("```mlir\n").skip(1) {
                faults += &fault(
                    &context,
                    &Source::new(title, example.split("```").next().unwrap()),
                );
            }
        }
        for kind in context.op_kinds() {
            if !pages.contains(&format!("\n### `{}`\n", kind.name())) {
                faults += &format!("'{}' is on no page\n", kind.name());
            }
            if !kind.decl().description.contains("```mlir\n") {
                faults += &format!("'{}' has no example\n", kind.name());
            }
        }
        faults
    };
    let thread = std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(check);
    let faults = thread.unwrap().join().unwrap();
    assert!(faults.is_empty(), "{faults}");
}

fn fault(context: &Context, example: &Source) -> String {
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, example, &ParseOptions::default());
    let error = module.and_then(|module| toy_ir::verify(&ir, module)).err();
    error
        .map(|error| Sources::from(example).render(context, &error, false))
        .unwrap_or_default()
}
