//! `toy-translate`: writes a module in another language.

use std::path::PathBuf;
use std::process::ExitCode;

use toy_ir::Ir;

use crate::native::{self, Native};
use crate::tool::{self, DialectFlags, Input, Outcome, Output};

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
    /// Declare a C function's variables before its first statement
    #[arg(long, requires = "mlir_to_cpp")]
    declare_variables_at_top: bool,
    /// The emitc.file to write
    #[arg(long, value_name = "ID", requires = "mlir_to_cpp")]
    file_id: Option<String>,
    /// The system that an object file or LLVM IR is for
    #[arg(long, value_name = "TRIPLE", conflicts_with = "mlir_to_cpp")]
    target: Option<String>,
    /// Give LLVM IR the source lines, as an object file always has them
    #[arg(short = 'g', conflicts_with = "mlir_to_cpp")]
    lines: bool,
    /// 0 compiles an object file quickest; 1 optimizes the machine code; 2 also runs the pass `optimize`, and 3 `optimize-loops` too
    #[arg(short = 'O', value_name = "LEVEL", requires = "mlir_to_object")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3))]
    optimization: Option<u8>,
    /// Read ops, types and attributes of unknown dialects
    #[arg(long)]
    allow_unregistered_dialect: bool,
    #[command(flatten)]
    dialects: DialectFlags,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Translation {
    /// Translate the llvm dialect to LLVM IR text
    #[arg(long)]
    mlir_to_llvmir: bool,
    /// Translate the emitc dialect to C or C++
    #[arg(long)]
    mlir_to_cpp: bool,
    /// Compile to an object file, after lowering to the llvm dialect if need be
    #[arg(long)]
    mlir_to_object: bool,
}

/// Runs the tool with the process's command line.
pub fn main() -> ExitCode {
    tool::run(run)
}

fn run() -> Outcome {
    let options: Options = tool::parse_options()?;
    let mut context = tool::context();
    context.allow_unregistered(options.allow_unregistered_dialect);
    options.dialects.load(&tool::loader(), &mut context)?;
    let input = Input::read(&options.input)?;
    let mut ir = Ir::new(&context);
    let module = input.parse_mlir(&mut ir)?;
    if options.translation.mlir_to_object {
        let registry = &tool::registry();
        if let Some(level @ 2..) = options.optimization {
            input.check(&context, native::optimize(registry, &mut ir, module, level))?;
        }
        input.check(&context, crate::lower_to_llvm(registry, &mut ir, module))?;
        let native = Native {
            optimize: options.optimization > Some(0),
            target: options.target,
            is_executable: false,
        };
        return native.write(&input, &ir, module, &options.output);
    }
    let text = if options.translation.mlir_to_cpp {
        let mut style = toy_targets::COptions::default();
        style.declare_variables_at_top = options.declare_variables_at_top;
        style.file_id = options.file_id;
        toy_targets::to_c(&ir, module, &style)
    } else {
        let mut extras = toy_targets::LlvmOptions::default();
        (extras.target, extras.lines) = (options.target, options.lines);
        toy_targets::to_llvm_ir_with(&ir, module, &extras)
    };
    let text = input.check(&ir, text)?;
    Output::write_all(&options.output, text)
}
