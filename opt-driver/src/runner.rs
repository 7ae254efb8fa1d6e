//! `toy-runner`: lowers MLIR to the `llvm` dialect if need be, and runs it in the JIT.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueEnum};
use toy_ir::{Attr, Context, Ir, Op, Visibility};
use toy_passes::Registry;
use toy_targets::jit::{self, ResultKind, Returned, RunOptions};

use crate::Loader;
use crate::tool::{self, DialectFlags, Input, Outcome, Output};

/// Runs a function of an MLIR file, as mlir-runner does. IR that is not all in the llvm dialect is
/// lowered first.
#[derive(Parser)]
#[command(name = "toy-runner", version, args_override_self = true)]
struct Options {
    /// The MLIR file, or `-` for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The function to call, which takes no arguments
    #[arg(short, long, value_name = "FUNCTION", default_value = "main")]
    entry_point: String,
    /// The type of that function's result, which is printed
    #[arg(long, value_name = "TYPE", default_value = "f32")]
    entry_point_result: ResultType,
    /// Libraries to search before the built-in helpers, libc and libm
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    shared_libs: Vec<PathBuf>,
    /// 0 compiles quickest; 1 optimizes the machine code; 2 also runs the pass `optimize`, and 3 `optimize-loops` too
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3))]
    optimization: u8,
    #[command(flatten)]
    dialects: DialectFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum ResultType {
    Void,
    I32,
    I64,
    F32,
    F64,
}

/// Runs the tool with the process's command line.
pub fn main() -> ExitCode {
    tool::run(|| {
        run(
            "toy-runner",
            tool::context(),
            &tool::registry(),
            &tool::loader(),
        )
    })
}

pub(crate) fn run(
    name: &'static str,
    mut context: Context,
    registry: &Registry,
    loader: &Loader,
) -> Outcome {
    let command = Options::command().name(name);
    let options: Options = tool::parse_options_from(command, tool::arguments())?;
    options.dialects.load(loader, &mut context)?;
    let input = Input::read(&options.input)?;
    let mut ir = Ir::new(&context);
    let module = input.parse_mlir(&mut ir)?;
    input.check(&context, options.optimize(registry, &mut ir, module))?;
    input.check(&context, crate::lower_to_llvm(registry, &mut ir, module))?;
    let returned = input.check(&context, jit::run(&ir, module, &options.into_run_options()))?;
    // Freeing the IR piece by piece would only delay the exit.
    std::mem::forget(ir);
    let text = match returned {
        Returned::I32(value) => value.to_string(),
        Returned::I64(value) => value.to_string(),
        Returned::F32(value) => toy_ir::c_scientific(value.into()),
        Returned::F64(value) => toy_ir::c_scientific(value),
        Returned::OutputClosed => return Err(tool::Failure),
        _ => return Ok(()),
    };
    Output::write_all(Path::new("-"), text + "\n")
}

impl Options {
    fn into_run_options(self) -> RunOptions {
        let mut run = RunOptions::default();
        run.entry = self.entry_point;
        run.result = match self.entry_point_result {
            ResultType::Void => ResultKind::Void,
            ResultType::I32 => ResultKind::I32,
            ResultType::I64 => ResultKind::I64,
            ResultType::F32 => ResultKind::F32,
            ResultType::F64 => ResultKind::F64,
        };
        run.optimize = self.optimization > 0;
        run.shared_libraries = self.shared_libs;
        run.claim_all_threads = true;
        run
    }

    fn optimize(&self, registry: &Registry, ir: &mut Ir, module: Op) -> toy_ir::Result {
        if self.optimization < 2 {
            return Ok(());
        }
        // A private function may lose its result, or go.
        if let Some(entry) = module.symbol(ir, Attr::string(ir, &self.entry_point))
            && entry.regions(ir).iter().any(|body| !body.is_empty(ir))
        {
            ir.set_visibility(entry, Visibility::Public);
        }
        crate::native::optimize(registry, ir, module, self.optimization)
    }
}
