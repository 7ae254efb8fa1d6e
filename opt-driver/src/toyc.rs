//! `toyc`: compiles the Toy language, with the command line of the compiler of MLIR's tutorial.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use toy_frontend::Program;
use toy_ir::text::print_op;
use toy_ir::{Ir, Op};
use toy_passes::{Pipeline, Report};

use crate::native::Native;
use crate::tool::{
    self, DialectFlags, Input, Language, Outcome, Output, Phase, PrintFlags, Progress, Reproducer,
    Watch, WatchFlags, fail,
};

/// Compiles a Toy program, and prints one of its stages or runs it. Flags take one dash or two.
#[derive(Parser)]
#[command(name = "toyc", version, args_override_self = true)]
struct Options {
    /// The file to read
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The stage at which to stop
    #[arg(long, value_name = "STAGE", default_value = "jit")]
    emit: Stage,
    /// Optimize
    #[arg(long)]
    opt: bool,
    /// The language of the input [default: mlir for a file that ends in .mlir, else toy]
    #[arg(short = 'x', long = "x", value_name = "LANGUAGE")]
    language: Option<Language>,
    /// The file to write, for any stage but jit
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The system to compile for, with -emit=obj or -emit=exe [default: this one]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Where to save the input and the command, should a pass panic
    #[arg(
        long = "mlir-pass-pipeline-crash-reproducer",
        value_name = "FILE",
        hide = true
    )]
    reproducer: Option<PathBuf>,
    #[command(flatten)]
    dialects: DialectFlags,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    watch: WatchFlags,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
enum Stage {
    /// The syntax tree
    Ast,
    /// The toy dialect
    Mlir,
    /// Affine loops over memrefs
    MlirAffine,
    /// A C program
    C,
    /// The llvm dialect
    MlirLlvm,
    /// LLVM IR
    Llvm,
    /// An object file
    Obj,
    /// An executable, linked by $CC or else cc
    Exe,
    /// Run the program
    Jit,
}

/// Runs `toyc` with the process's command line.
pub fn main() -> ExitCode {
    tool::run(|| tool::parse_options::<Options>()?.run())
}

impl Options {
    fn run(&self) -> Outcome {
        if self.emit == Stage::Jit && self.output != Path::new("-") {
            return Err(fail(
                "running a program writes no file; say what -o should hold, as with -emit=c or -emit=llvm",
            ));
        }
        if self.emit == Stage::Exe && self.output == Path::new("-") {
            return Err(fail("-emit=exe needs -o with the name of the executable"));
        }
        if self.target.is_some() && !matches!(self.emit, Stage::Obj | Stage::Exe) {
            return Err(fail("--target needs -emit=obj or -emit=exe"));
        }
        if self.emit == Stage::Ast && self.watch.explores() {
            return Err(fail(
                "--explore shows IR, and -emit=ast stops before there is any",
            ));
        }
        let input = Input::read(&self.input)?;
        let mut context = tool::context();
        self.dialects.load(&tool::loader(), &mut context)?;
        let registry = tool::registry();
        let pipeline =
            Pipeline::parse(&self.passes().join(","), &registry, &context).map_err(fail)?;
        let watch = self
            .watch
            .start(&registry, &pipeline, self.print.options())?;
        let input = watch.follow(input);
        let outcome = self.compile(&input, &mut Ir::new(&context), &pipeline, &watch);
        watch.finish().and(outcome)
    }

    fn compile(&self, input: &Input, ir: &mut Ir, pipeline: &Pipeline, watch: &Watch) -> Outcome {
        watch.reach(Progress::Opened(ir, &input.source));
        let Some(module) = watch.time(Phase::Parser, || self.read(input, ir))? else {
            return Ok(());
        };
        watch.reach(Progress::Read(ir, module));
        let context = ir.context().clone();
        let reports = &mut |report| match report {
            Report::Diagnostic(diagnostic) => _ = input.report(&context, &diagnostic),
            Report::Text(text) => tool::to_stderr(&text),
            _ => {}
        };
        if !self.guard(input, pipeline, || {
            watch.manager().run_reporting(pipeline, ir, module, reports)
        }) {
            return Err(tool::Failure);
        }
        watch.reach(Progress::Transformed);
        watch.time(Phase::Output, || self.finish(input, ir, module))
    }

    /// The input as IR; none if its syntax tree was all that was asked for.
    fn read(&self, input: &Input, ir: &mut Ir) -> Outcome<Option<Op>> {
        if self.language(input) == Language::Mlir {
            if self.emit == Stage::Ast {
                return Err(fail("MLIR input has no Toy syntax tree to dump"));
            }
            return input.parse_mlir(ir).map(Some);
        }
        let program = Program::parse(ir, &input.source)
            .map_err(|error| input.with_language_hint(error, Language::Toy));
        let program = input.check(ir, program)?;
        if self.emit == Stage::Ast {
            return Output::write_all(&self.output, program.dump()).map(|()| None);
        }
        let module = program.generate(ir);
        input.check(ir, module).map(Some)
    }

    fn language(&self, input: &Input) -> Language {
        self.language.unwrap_or(match self.input.extension() {
            _ if input.source.is_bytecode() => Language::Mlir,
            Some(extension) if extension == "mlir" => Language::Mlir,
            _ => Language::Toy,
        })
    }

    /// Runs `passes`, and saves a reproducer should they panic.
    fn guard<T>(&self, input: &Input, pipeline: &Pipeline, passes: impl FnOnce() -> T) -> T {
        let reproducer = Reproducer {
            pipeline,
            input: &input.source,
            language: self.language(input),
            path: self.reproducer.as_deref(),
        };
        let command = || {
            let choices = [
                ("emit", self.emit.to_possible_value()),
                ("x", self.language(input).to_possible_value()),
            ];
            let mut words = vec!["toyc".to_owned()];
            words.extend(
                choices
                    .into_iter()
                    .filter_map(|(flag, value)| Some(format!("--{flag}={}", value?.get_name()))),
            );
            words.extend(self.opt.then(|| "--opt".to_owned()));
            words.extend(self.dialects.words());
            words
        };
        reproducer.guard(command, passes)
    }

    fn passes(&self) -> Vec<&'static str> {
        let stages = [
            (
                self.opt || self.emit >= Stage::MlirAffine,
                "inline,toy.func(canonicalize,shape-infer,canonicalize,cse)",
            ),
            (
                self.emit >= Stage::MlirAffine,
                "lower-to-affine,func.func(canonicalize,cse)",
            ),
            (
                self.emit >= Stage::MlirAffine && self.opt,
                // `optimize-loops` does most for perfect nests.
                if self.emit > Stage::Llvm {
                    "func.func(affine-loop-fusion{whole-nests},affine-scalrep)"
                } else {
                    "func.func(affine-loop-fusion,affine-scalrep)"
                },
            ),
            // The dumps stay as the tutorial's are.
            (self.emit > Stage::Llvm && self.opt, "optimize"),
            (self.emit > Stage::MlirAffine, "toy-outline"),
            (self.emit > Stage::Llvm && self.opt, "optimize-loops"),
            (self.emit == Stage::C, "lower-to-emitc"),
            (self.emit >= Stage::MlirLlvm, "lower-to-llvm"),
        ];
        stages
            .into_iter()
            .filter(|stage| stage.0)
            .map(|stage| stage.1)
            .collect()
    }

    fn finish(&self, input: &Input, ir: &Ir, module: Op) -> Outcome {
        match self.emit {
            Stage::C => {
                let text = toy_targets::to_c(ir, module, &toy_targets::COptions::default());
                Output::write_all(&self.output, input.check(ir, text)?)
            }
            Stage::Llvm => {
                let text = input.check(ir, toy_targets::to_llvm_ir(ir, module))?;
                Output::write_all(&self.output, text)
            }
            Stage::Obj | Stage::Exe => {
                let native = Native {
                    optimize: self.opt,
                    target: self.target.clone(),
                    is_executable: self.emit == Stage::Exe,
                };
                native.write(input, ir, module, &self.output)
            }
            Stage::Jit => self.execute(input, ir, module),
            _ => {
                // The tutorial's dumps have no aliases.
                let mut options = self.print.options();
                options.local_scope = true;
                let mut output = Output::open(&self.output)?;
                output.write(|writer| {
                    print_op(ir, module, &options, writer).and_then(|()| writer.write_all(b"\n"))
                })?;
                output.finish()
            }
        }
    }

    #[cfg(all(feature = "jit", unix))]
    fn execute(&self, input: &Input, ir: &Ir, module: Op) -> Outcome {
        use toy_ir::{Attr, Diagnostic, Location};
        use toy_targets::jit::{self, ResultKind, RunOptions};

        let name = toy_frontend::MAIN;
        if module.symbol(ir, Attr::string(ir, name)).is_none() {
            let start = Location::file(Attr::string(ir, input.source.name()), 1, 1);
            return Err(input.report(
                ir,
                &Diagnostic::error(start, format_args!("there is no function '{name}' to run")),
            ));
        }
        let mut options = RunOptions::default();
        (options.entry, options.result, options.optimize) =
            (name.to_owned(), ResultKind::Void, self.opt);
        match input.check(ir, jit::run(ir, module, &options))? {
            jit::Returned::OutputClosed => Err(tool::Failure),
            _ => Ok(()),
        }
    }

    #[cfg(not(all(feature = "jit", unix)))]
    fn execute(&self, _: &Input, _: &Ir, _: Op) -> Outcome {
        Err(fail(
            "this toyc has no JIT, which needs a Unix and the 'jit' feature; use -emit=llvm, and lli or clang",
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_panic_leaves_a_program_with_the_command_that_compiles_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
        fs::write(path("in.toy"), "def main() { print([1] * [2]); }").unwrap();
        let mut options =
            Options::parse_from(["toyc", "--emit=mlir-affine", "--opt", &path("in.toy")]);
        options.reproducer = Some(path("saved").into());
        let input = Input::read(&options.input).ok().unwrap();
        let pipeline = Pipeline::new("builtin.module");
        let explode = || options.guard(&input, &pipeline, || panic!("a fault in a pass"));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(explode)).is_err());

        let saved = fs::read_to_string(path("saved")).unwrap();
        let command = saved.split_once("# Reproduce with: ").unwrap().1;
        assert!(command.starts_with("toyc --emit=mlir-affine --x=toy --opt "));
        let mut again = Options::parse_from(command.split_whitespace());
        again.output = path("out").into();
        assert!(again.run().is_ok());
        assert!(
            fs::read_to_string(path("out"))
                .unwrap()
                .contains("toy.print")
        );
    }
}
