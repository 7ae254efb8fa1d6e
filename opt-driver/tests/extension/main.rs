//! An `-opt` tool with a dialect and a pass of its own. The tests run this program as that tool.

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use toy_ir::{Ir, Op, Result};
use toy_passes::{Pass, PassRun};

#[allow(dead_code, unreachable_pub)]
mod declared {
    toy_ir::include_td!(
        "../test/declare/Inputs/Ledger.td",
        "tests/extension/Passes.td"
    );
}

const AS_TOOL: &str = "RUN_AS_LEDGER_OPT";
const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../test");

impl Pass for declared::Explode {
    fn run(&self, _: &mut Ir, _: Op, _: &mut PassRun) -> Result {
        panic!("the fuse was lit")
    }
}

fn main() -> ExitCode {
    if std::env::var_os(AS_TOOL).is_some() {
        let driver = toy_opt::Driver::new("ledger-opt").dialect(declared::dialect());
        return driver.pass::<declared::Explode>().main();
    }
    let tests = [
        (
            "a_dialect_is_the_same_loaded_and_compiled",
            loaded_and_compiled as fn(),
        ),
        ("a_panic_leaves_a_reproducer", panic_leaves_a_reproducer),
    ];
    let trials = tests.map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit_code()
}

fn ledger_opt() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(AS_TOOL, "1").env("RUST_BACKTRACE", "0");
    command
}

/// The exit code, the output and the messages.
fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn loaded_and_compiled() {
    for flag in [
        "--verify-roundtrip",
        "--mlir-print-op-generic",
        "--cse",
        "--canonicalize",
    ] {
        let input = format!("{TESTS}/declare/load.mlir");
        let arguments = [&input, "--split-input-file", "--trace-patterns", flag];
        let compiled = run(ledger_opt().args(arguments));
        let load = format!("--load-dialect={TESTS}/declare/Inputs/Ledger.td");
        let loaded = run(Command::new(env!("CARGO_BIN_EXE_toy-opt"))
            .arg(load)
            .args(arguments));
        assert!(compiled.1.contains("ledger.post"), "{compiled:?}");
        assert_eq!(compiled.2.matches(": error: ").count(), 3, "{compiled:?}");
        assert_eq!(compiled, loaded, "with {flag}");
    }
}

fn panic_leaves_a_reproducer() {
    let folder = tempfile::tempdir().unwrap();
    let input = format!("{TESTS}/driver/Inputs/two.mlir");
    let mut command = ledger_opt();
    command.current_dir(&folder).env("TMPDIR", folder.path());
    let (code, _, report) = run(command.args([&input, "--cse", "--explode", "-o", "out"]));
    assert_eq!(code, Some(101));
    assert!(
        report.starts_with("internal error: the fuse was lit"),
        "{report}"
    );
    assert!(
        report.contains("'builtin.module(cse,func.func(explode))'"),
        "{report}"
    );
    assert_eq!(report.lines().count(), 5, "{report}");

    let files: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let [reproducer] = &files[..] else {
        panic!("{files:?}")
    };
    assert!(report.contains(reproducer.to_str().unwrap()), "{report}");
    let text = std::fs::read_to_string(reproducer).unwrap();
    let line = text.split_once("// Reproduce with: ledger-opt ").unwrap().1;
    let words = line.split_whitespace().map(|word| word.trim_matches('\''));
    let (code, _, again) = run(ledger_opt().env("TMPDIR", folder.path()).args(words));
    assert_eq!(
        (code, again.lines().next()),
        (Some(101), report.lines().next())
    );

    let advice = report.split_once("to make it smaller first: ").unwrap().1;
    let tool = format!("'{}'", std::env::current_exe().unwrap().display());
    let mut shell = Command::new("sh");
    shell.args(["-c", &advice.replace("ledger-opt", &tool)]);
    let (code, reduced, notes) = run(shell.env(AS_TOOL, "1"));
    assert_eq!(code, Some(0), "{notes}");
    assert_eq!(reduced.matches("func.func").count(), 1, "{reduced}");
}
