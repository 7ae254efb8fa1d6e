//! The grammars under `editors/` are what the `.td` files say, and tree-sitter parses with them.
//!
//! `editors/README.md` lists the environment variables that steer this.

mod cli;
mod random;
mod samples;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

use cli::Parser;
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use toy_ir::decl::OpSyntax;

type Outcome<T = ()> = Result<T, Failed>;

static MLIR: LazyLock<Outcome<Parser>> = LazyLock::new(|| committed("mlir"));
static TOY: LazyLock<Outcome<Parser>> = LazyLock::new(|| committed("toy"));

fn main() -> ExitCode {
    let with_cli = |name, test: fn() -> Outcome| {
        Trial::ignorable_test(name, move || {
            if cli::is_available() {
                test().map(|()| Completion::Completed)
            } else {
                Ok(Completion::ignored_with("requires tree-sitter 0.26 and cc"))
            }
        })
    };
    let recorded = std::env::var_os("GRAMMAR_CASES").map(PathBuf::from);
    let has_recorded = recorded.is_some();
    let trials = vec![
        Trial::test("the_grammars_are_current", the_grammars_are_current),
        Trial::test("each_format_has_a_rule", each_format_has_a_rule),
        with_cli("mlir_trees_and_highlights", || built(&MLIR)?.test()),
        with_cli("toy_trees_and_highlights", || built(&TOY)?.test()),
        with_cli("mlir_files", || samples::mlir_files(built(&MLIR)?)),
        with_cli("toy_files", || samples::toy_files(built(&TOY)?)),
        with_cli("own_dialects", own_dialects),
        with_cli("own_operators", own_operators),
        with_cli("random_formats", random::formats),
        Trial::test("recorded_cases", move || {
            samples::recorded(built(&MLIR)?, &recorded.ok_or("GRAMMAR_CASES is not set")?)
        })
        .with_ignored_flag(!has_recorded),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn built(parser: &'static LazyLock<Outcome<Parser>>) -> Outcome<&'static Parser> {
    parser.as_ref().map_err(Failed::clone)
}

/// An empty folder that is kept for a look after a failure.
fn scratch(name: &str) -> Outcome<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("editors")
        .join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The files under `folder`, without build output.
fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| !path.ends_with("target"));
    paths.sort();
    let within = |path: PathBuf| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![path]
        }
    };
    paths.into_iter().flat_map(within).collect()
}

fn copy(from: &Path, to: &Path) -> Outcome {
    for file in files(from) {
        let copy = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}

/// What the command prints, if it succeeds.
fn run(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    if output.status.success() {
        Ok(stdout.into())
    } else {
        Err(format!("{command:?} failed\n{stdout}{stderr}").into())
    }
}

fn generate(flag: &str, inputs: &[impl AsRef<Path>], folder: &Path) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-tblgen"));
    command
        .current_dir(root())
        .args([flag, "-Iopdefs/src", "-o"]);
    run(command.arg(folder).args(inputs.iter().map(AsRef::as_ref))).map(drop)
}

/// Writes the grammar of our own dialects.
fn generate_ours(language: &str, folder: &Path) -> Outcome {
    let mut dialects = files(&root().join("opdefs/src"));
    dialects.retain(|file| file.ends_with("Dialect.td"));
    // The first dialect gets the short names, such as `return`, that several could claim.
    dialects.sort_by_key(|file| !file.ends_with("func/Dialect.td"));
    match language {
        "mlir" => generate("--gen-tree-sitter", &dialects, folder),
        _ => generate("--gen-toy-tree-sitter", &dialects, folder),
    }
}

fn committed(language: &str) -> Outcome<Parser> {
    let folder = scratch(language)?;
    copy(
        &root().join(format!("editors/tree-sitter-{language}")),
        &folder,
    )?;
    Parser::build(folder, language)
}

fn the_grammars_are_current() -> Outcome {
    for language in ["mlir", "toy"] {
        let fresh = scratch(&format!("fresh-{language}"))?;
        generate_ours(language, &fresh)?;
        let folder = root().join(format!("editors/tree-sitter-{language}"));
        if std::env::var_os("UPDATE_GRAMMARS").is_some() {
            copy(&fresh, &folder)?;
        }
        for file in files(&fresh) {
            let committed = folder.join(file.strip_prefix(&fresh)?);
            let read = |path| fs::read_to_string(path).map(|text| text.replace("\r\n", "\n"));
            assert!(
                read(&committed).ok() == Some(read(&file)?),
                "stale: {committed:?}\nrun: UPDATE_GRAMMARS=1 cargo test --test editors current"
            );
        }
    }
    Ok(())
}

fn each_format_has_a_rule() -> Outcome {
    let text = fs::read(root().join("editors/tree-sitter-mlir/src/grammar.json"))?;
    let grammar: serde_json::Value = serde_json::from_slice(&text)?;
    for kind in samples::context().op_kinds() {
        let rule = format!("{}_op", kind.name().replace('.', "_"));
        let has_format = matches!(kind.decl().syntax, OpSyntax::Format(_));
        assert_eq!(grammar["rules"].get(&rule).is_some(), has_format, "{rule}");
    }
    Ok(())
}

fn own_dialects() -> Outcome {
    let folder = scratch("own-dialects")?;
    let dialects = [
        "opt-driver/tests/editors/dialects/Odd.td",
        "examples/standalone/src/fixed/Fixed.td",
        "ir/tests/formats/Sample.td",
        "test/declare/Inputs/Ledger.td",
    ];
    generate("--gen-tree-sitter", &dialects, &folder)?;
    copy(
        &root().join("opt-driver/tests/editors/dialects"),
        &folder.join("test"),
    )?;
    let parser = Parser::build(folder, "mlir")?;
    parser.test()?;
    // Ours are now unknown dialects.
    samples::files_parse(&parser)
}

fn own_operators() -> Outcome {
    let (folder, tests) = (
        scratch("own-operators")?,
        root().join("opt-driver/tests/editors/operators"),
    );
    generate("--gen-toy-tree-sitter", &[tests.join("Power.td")], &folder)?;
    copy(&tests, &folder.join("test"))?;
    Parser::build(folder, "toy")?.test()
}
