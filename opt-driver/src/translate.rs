//! `toy-translate`: writes a module in another language.

use std::path::PathBuf;
use std::process::ExitCode;

use toy_ir::Ir;

use crate::tool::{self, Input, Outcome, Output};

/// Translates MLIR to another language.
#[derive(clap::Parser)]
#[command(name = "toy-translate", version)]
struct Options {
    /// The MLIR file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Where to write, or - for standard output
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    translation: Translation,
    /// Read ops, types and attributes of unknown dialects
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Translation {
    /// Translate the llvm dialect to LLVM IR text
    #[arg(long)]
    mlir_to_llvmir: bool,
}

/// Runs the tool with the process's command line.
pub fn main() -> ExitCode {
    tool::run(run)
}

fn run() -> Outcome {
    let options: Options = tool::parse_options()?;
    let mut context = tool::context();
    context.allow_unregistered(options.allow_unregistered_dialect);
    let input = Input::read(&options.input)?;
    let mut ir = Ir::new(&context);
    let module = input.parse_mlir(&mut ir)?;
    let text = input.check(&ir, toy_targets::to_llvm_ir(&ir, module))?;
    Output::write_all(&options.output, text)
}
