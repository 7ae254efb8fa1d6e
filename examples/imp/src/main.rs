//! `imp`: runs a program, compiles it to an executable, or reads one line at a time.

mod generate;
mod parse;

mod dialect {
    toy_ir::include_td!("src/Imp.td", crates = [toy_opdefs]);
}

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::ExitCode;

use toy_ir::{Context, Diagnostic, Ir, Location, Op, Result, Source, Sources};
use toy_opt::engine::{Engine, EngineOptions};
use toy_passes::{PassManager, Pipeline};
use toy_targets::object::{ObjectOptions, write_executable};

use generate::Names;

struct Session<'a> {
    context: &'a Context,
    engine: Engine,
    names: Names,
    sources: Sources,
}

impl Session<'_> {
    /// The optimized module of `source`, and the names that are known once it has run.
    fn compile(&mut self, ir: &mut Ir, source: &Source) -> Result<(Op, Names)> {
        self.sources.add(source);
        let program = parse::parse(ir, source)?;
        let (module, names) = generate::generate(ir, &program, self.names.clone())?;
        let registry = self.engine.registry();
        let pipeline = Pipeline::parse_list("builtin.module", "lower-imp,optimize", registry, ir);
        PassManager::new(registry).run(&pipeline.map_err(unlocated)?, ir, module)?;
        Ok((module, names))
    }

    fn run(&mut self, source: &Source) -> Result {
        let ir = &mut Ir::new(self.context);
        let (module, names) = self.compile(ir, source)?;
        // SAFETY: Imp checks each index and division, and `try_call` catches a stack overflow.
        unsafe { self.engine.add(ir, module)? };
        self.engine.function::<(), ()>("main")?.try_call(())?;
        self.names = names;
        Ok(())
    }

    fn build(&mut self, source: &Source, executable: &Path) -> Result {
        let ir = &mut Ir::new(self.context);
        let (module, _) = self.compile(ir, source)?;
        toy_opt::lower_to_llvm(self.engine.registry(), ir, module)?;
        write_executable(ir, module, &ObjectOptions::default(), executable)
    }

    /// Shows the error, if there is one, after what the program has written.
    fn report(&self, result: Result) -> ExitCode {
        let flushed = io::stdout().flush().map_err(unlocated);
        let Err(error) = result.and(flushed) else {
            return ExitCode::SUCCESS;
        };
        eprint!("{}", self.sources.render(self.context, &error, false));
        ExitCode::FAILURE
    }

    fn repl(&mut self) -> Result {
        for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
            let source = Source::new(format!("input-{number}"), line.map_err(unlocated)?);
            let result = self.run(&source);
            self.report(result);
        }
        Ok(())
    }
}

fn unlocated(message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, message)
}

fn main() -> Result<ExitCode> {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context.register(dialect::dialect());

    let mut engine = Engine::new(&EngineOptions::default())?;
    engine.registry().add_declared(&context);
    let put = |byte: i32| io::stdout().write_all(&[byte as u8]).map_or(-1, |()| byte);
    engine.register("putchar", put);
    engine.register("printI64", |n: i64| _ = write!(io::stdout(), "{n}"));

    let mut session = Session {
        context: &context,
        engine,
        names: Names::default(),
        sources: Sources::new(),
    };
    let read = |file| Source::read(file).map_err(unlocated);
    let result = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => session.repl(),
        [file] => read(file).and_then(|source| session.run(&source)),
        [file, flag, output] if flag == "-o" => {
            read(file).and_then(|source| session.build(&source, output.as_ref()))
        }
        _ => Err(unlocated("usage: imp [FILE [-o EXECUTABLE]]")),
    };
    Ok(session.report(result))
}
