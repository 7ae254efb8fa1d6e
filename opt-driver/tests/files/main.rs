//! What must hold for any valid file, tried on all those under `test/` and on each op's example.

mod bytecode;
mod formatter;
mod printer;

use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use toy_ir::text::{ParseOptions, PrintOptions, parse_source, print_op};
use toy_ir::{Context, Ir, Op, STACK_SIZE, Source};

const PEER: &str = "mlir-opt-22";

fn main() -> ExitCode {
    let trial = |name, test: fn()| {
        Trial::test(name, move || {
            let thread = std::thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn(test)?;
            thread.join().map_err(|_| "see the panic above".into())
        })
    };
    let lacks_peer = Command::new(PEER).arg("--version").output().is_err();
    let trials = vec![
        trial("bytecode_keeps_everything", bytecode::keeps_everything),
        trial(
            "bytecode_keeps_the_order_of_uses",
            bytecode::keeps_the_order_of_uses,
        ),
        trial("damaged_bytecode_is_refused_or_sound", bytecode::damage),
        trial("bytecode_has_limits", bytecode::limits),
        trial("mlir_and_we_read_each_other", bytecode::with_mlir).with_ignored_flag(lacks_peer),
        trial("we_print_what_mlir_prints", printer::agrees_with_mlir).with_ignored_flag(lacks_peer),
        trial(
            "formatting_keeps_ir_and_comments",
            formatter::keeps_ir_and_comments,
        ),
        trial("kept_names_read_back", formatter::kept_names_read_back),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn context() -> Context {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context.allow_unregistered(true);
    context
}

fn read(context: &Context, source: &Source, options: &ParseOptions) -> toy_ir::Result<(Ir, Op)> {
    let mut ir = Ir::new(context);
    let root = parse_source(&mut ir, source, options)?;
    toy_ir::verify(&ir, root).map(|()| (ir, root))
}

fn parse(context: &Context, source: &Source) -> toy_ir::Result<(Ir, Op)> {
    read(context, source, &ParseOptions::default())
}

/// The generic form.
fn text((ir, root): &(Ir, Op), has_locations: bool) -> String {
    let (mut options, mut text) = (PrintOptions::default(), Vec::new());
    (options.generic, options.debug_info, options.assume_valid) = (true, has_locations, true);
    print_op(ir, *root, &options, &mut text).unwrap();
    String::from_utf8_lossy(&text).into_owned()
}

/// What the tool writes for the input, or its errors.
fn output_of(tool: &str, flags: &[&str], input: &Source) -> Result<Source, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input.bytes()).unwrap();
    let mut command = Command::new(tool);
    command.arg("--allow-unregistered-dialect").args(flags);
    let output = command.arg(file.path()).output().unwrap();
    if output.status.success() {
        Ok(Source::new(tool, output.stdout))
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

/// The example of each op, named after it.
fn examples(context: &Context) -> Vec<Source> {
    let mut examples = Vec::new();
    for kind in context.op_kinds() {
        let blocks = kind.description().split("```mlir").skip(1);
        examples.extend(
            blocks.map(|block| Source::new(kind.name(), block.split("```").next().unwrap())),
        );
    }
    examples
}

/// The examples, and each valid part of each file.
fn valid_sources(context: &Context) -> Vec<Source> {
    let (mut sources, mut folders) = (examples(context), vec![root().join("test")]);
    while let Some(folder) = folders.pop() {
        for path in folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
            } else if path
                .extension()
                .is_some_and(|extension| extension == "mlir")
            {
                sources.extend(
                    Source::read(path)
                        .iter()
                        .flat_map(|file| file.split("// -----")),
                );
            }
        }
    }
    sources.retain(|source| parse(context, source).is_ok());
    assert!(sources.len() > 500);
    sources
}
