//! The `toy-tblgen` tool: evaluates a TableGen file and prints what it declares.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser};
use toy_tblgen::ods::Model;
use toy_tblgen::{Error, Options, Records, Result};

/// Evaluates a TableGen file and prints what it declares.
#[derive(Parser)]
#[command(name = "toy-tblgen", version)]
struct CommandLine {
    /// The .td file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Write to FILE instead of standard output
    #[arg(
        short,
        value_name = "FILE",
        default_value = "-",
        hide_default_value = true
    )]
    output: PathBuf,
    /// Search DIR for included files
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a preprocessor macro
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
    /// Take mlir/IR/OpBase.td and its like from -I, not from the built-in library
    #[arg(long)]
    no_builtin_includes: bool,
    #[command(flatten)]
    action: Action,
}

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "What to print")]
struct Action {
    /// All classes and defs, as TableGen text (the default)
    #[arg(long)]
    print_records: bool,
    /// All defs, as JSON
    #[arg(long)]
    dump_json: bool,
    /// The Rust that include_td! generates
    #[arg(long)]
    gen_rust: bool,
}

/// Runs `toy-tblgen` on the process's arguments.
pub fn main() -> ExitCode {
    match run(&CommandLine::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(command: &CommandLine) -> Result<()> {
    let records = load(command)?;
    records.dumps().iter().for_each(report);
    // The output is opened only once its text is complete, so a failure leaves an old file intact.
    let text = generate(&command.action, &records)?;
    write(&command.output, &text)
}

fn load(command: &CommandLine) -> Result<Records> {
    let mut options = Options::new()
        .with_include_dirs(&command.include_dirs)
        .with_defines(&command.defines);
    if !command.no_builtin_includes {
        options = options.with_embedded(toy_tblgen::LIBRARY);
    }
    if command.input != Path::new("-") {
        return Records::load(&command.input, &options);
    }
    let mut text = Vec::new();
    io::stdin()
        .read_to_end(&mut text)
        .map_err(|error| Error::unlocated(format!("cannot read standard input: {error}")))?;
    Records::load_text("<stdin>", text, &options)
}

fn generate(action: &Action, records: &Records) -> Result<Vec<u8>> {
    if action.gen_rust {
        return rust(records).map(String::into_bytes);
    }
    let mut text = Vec::new();
    let written = if action.dump_json {
        records.write_json(&mut text)
    } else {
        records.write_text(&mut text)
    };
    written.map_err(|error| Error::unlocated(error.to_string()))?;
    Ok(text)
}

fn rust(records: &Records) -> Result<String> {
    let tokens = toy_rustgen::generate(&[Model::build(records, None)?])?;
    let file = syn::parse2(tokens)
        .map_err(|error| Error::unlocated(format!("the generated Rust is not valid: {error}")))?;
    Ok(prettyplease::unparse(&file))
}

fn write(path: &Path, text: &[u8]) -> Result<()> {
    let (name, written) = if path == Path::new("-") {
        let mut stdout = io::stdout().lock();
        (
            "standard output".to_owned(),
            stdout.write_all(text).and_then(|()| stdout.flush()),
        )
    } else {
        (format!("'{}'", path.display()), std::fs::write(path, text))
    };
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::unlocated(format!("cannot write {name}: {error}")))
        }
        _ => Ok(()),
    }
}

fn report(diagnostic: &impl std::fmt::Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{diagnostic}");
}
