//! The `toy-tblgen` tool: evaluates a TableGen file and prints what it declares.

mod reference;
mod tree_sitter;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser};
use toy_ir::decl::DialectDecl;
use toy_tblgen::ods::Model;
use toy_tblgen::{Error, Options, Records, Result};

use crate::tool::{self, Failure, Outcome, Output};

/// Evaluates a TableGen file and prints what it declares.
#[derive(Parser)]
#[command(name = "toy-tblgen", version)]
struct CommandLine {
    /// The .td file, or - for standard input. A grammar can be made from several
    #[arg(default_value = "-", value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write to FILE instead of standard output; for a grammar, the folder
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
    /// The reference for its dialects, as Markdown
    #[arg(long)]
    gen_dialect_doc: bool,
    /// The reference for its passes, as Markdown
    #[arg(long)]
    gen_pass_doc: bool,
    /// Each part that would have no effect if the file were loaded
    #[arg(long)]
    list_skipped: bool,
    /// A tree-sitter grammar of MLIR with its ops, into a folder [default: tree-sitter-mlir]
    #[arg(long)]
    gen_tree_sitter: bool,
    /// The same for Toy with its operators and builtins [default: tree-sitter-toy]
    #[arg(long)]
    gen_toy_tree_sitter: bool,
}

/// Runs `toy-tblgen` on the process's arguments.
pub fn main() -> ExitCode {
    tool::run(run)
}

fn run() -> Outcome {
    let command: CommandLine = tool::parse_options()?;
    let fail = |error: Error| {
        report(&error);
        Failure
    };
    if command.action.gen_tree_sitter || command.action.gen_toy_tree_sitter {
        let dialects = dialects(&command).map_err(fail)?;
        let language = if command.action.gen_tree_sitter {
            tree_sitter::mlir(&dialects)
        } else {
            tree_sitter::toy(&dialects)
        };
        let folder = Some(command.output).filter(|path| path != Path::new("-"));
        return language.write(folder);
    }
    let text = match &command.inputs[..] {
        [input] if command.action.list_skipped => skipped(&command, input),
        [input] => load(&command, input).and_then(|records| generate(&command.action, &records)),
        _ => Err(Error::unlocated(
            "only a tree-sitter grammar can be made from several files",
        )),
    };
    Output::write_all(&command.output, text.map_err(fail)?)
}

/// The dialects of all the inputs, and of the files that they include.
fn dialects(command: &CommandLine) -> Result<Vec<&'static DialectDecl>> {
    let mut dialects = Vec::new();
    for input in &command.inputs {
        let model = Model::build(&load(command, input)?, None)?;
        dialects.extend(model.dialects.iter().map(|dialect| dialect.decl));
    }
    Ok(dialects)
}

fn skipped(command: &CommandLine, input: &Path) -> Result<Vec<u8>> {
    let loader = tool::loader().include_dirs(&command.include_dirs);
    let warnings = loader.load(&mut tool::context(), input)?;
    Ok(String::from_iter(warnings.iter().map(|warning| format!("{warning}\n"))).into())
}

fn load(command: &CommandLine, input: &Path) -> Result<Records> {
    let records = evaluate(command, input)?;
    records.dumps().iter().for_each(report);
    Ok(records)
}

fn evaluate(command: &CommandLine, input: &Path) -> Result<Records> {
    let options = if command.no_builtin_includes {
        Options::new().with_include_dirs(&command.include_dirs)
    } else {
        tool::loader()
            .include_dirs(&command.include_dirs)
            .options()
            .clone()
    };
    let options = options.with_defines(&command.defines);
    if input != Path::new("-") {
        return Records::load(input, &options);
    }
    tool::announce_wait(input);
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
    if action.gen_dialect_doc {
        return Ok(reference::dialects(&Model::build(records, None)?).into());
    }
    if action.gen_pass_doc {
        return Ok(reference::passes(&Model::build(records, None)?).into());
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

fn report(diagnostic: &impl std::fmt::Display) {
    tool::to_stderr(&format!("{diagnostic}\n"));
}
