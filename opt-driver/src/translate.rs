//! `toy-translate`: writes a module in another language.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use toy_ir::text::ParseOptions;
use toy_ir::{Context, Ir, Op};

use crate::native::{self, Native};
use crate::tool::{self, DialectFlags, Failure, Input, Outcome, Output, PartFlags};

/// Translates MLIR to LLVM IR, C or an object file. Flags take one dash or two.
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
    parts: PartFlags,
    /// What to write between the results of the parts
    #[arg(long, value_name = "MARKER", default_value = "", hide = true)]
    output_split_marker: String,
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
    #[arg(long, conflicts_with = "PartFlags")]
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
    if options.translation.mlir_to_object {
        options.write_object(&input, &context)
    } else {
        options.write_text(&input, &context)
    }
}

impl Options {
    fn write_object(self, input: &Input, context: &Context) -> Outcome {
        let (registry, mut ir) = (&tool::registry(), Ir::new(context));
        let module = input.parse_mlir(&mut ir)?;
        if let Some(level @ 2..) = self.optimization {
            input.check(context, native::optimize(registry, &mut ir, module, level))?;
        }
        input.check(context, crate::lower_to_llvm(registry, &mut ir, module))?;
        let native = Native {
            optimize: self.optimization > Some(0),
            target: self.target,
            is_executable: false,
        };
        native.write(input, &ir, module, &self.output)
    }

    /// A part that fails does not stop the others, but it keeps an output file from being replaced.
    fn write_text(&self, input: &Input, context: &Context) -> Outcome {
        let mut output = Output::open(&self.output)?;
        let mut verdict = Ok(());
        for (index, part) in self.parts.split(input, context).iter().enumerate() {
            if index > 0 {
                output.write(|writer| writeln!(writer, "{}", self.output_split_marker))?;
            }
            let translated = self.parts.judge(input, context, part, |tell| {
                let mut ir = Ir::new(context);
                let module = input.parse_part(&mut ir, part, &ParseOptions::default(), tell)?;
                self.translate(&ir, module).map_err(|error| {
                    tell(error);
                    Failure
                })
            });
            match translated {
                Ok(Some(text)) => output.write(|writer| writer.write_all(text.as_ref()))?,
                Ok(None) => {}
                Err(Failure) => verdict = Err(Failure),
            }
        }
        verdict.and_then(|()| output.finish())
    }

    fn translate(&self, ir: &Ir, module: Op) -> toy_ir::Result<String> {
        if self.translation.mlir_to_cpp {
            let mut style = toy_targets::COptions::default();
            style.declare_variables_at_top = self.declare_variables_at_top;
            style.file_id = self.file_id.clone();
            toy_targets::to_c(ir, module, &style)
        } else {
            let mut extras = toy_targets::LlvmOptions::default();
            (extras.target, extras.lines) = (self.target.clone(), self.lines);
            toy_targets::to_llvm_ir_with(ir, module, &extras)
        }
    }
}
