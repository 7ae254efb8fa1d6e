//! The `-opt` driver: reads IR, runs a pipeline, and writes IR.

mod options;

use std::io::Write;
use std::process::ExitCode;

use toy_ir::text::print_op;
use toy_ir::{Context, Dialect, Ir};
use toy_passes::{Pass, PassManager, Registry, Report};

use crate::tool::{self, Failure, Input, Outcome, Output};
use options::Options;

/// An `-opt` tool: the project's dialects and passes, and any that are added.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     toy_opt::Driver::new("my-opt").main()
/// }
/// ```
pub struct Driver {
    name: &'static str,
    context: Context,
    registry: Registry,
}

impl Driver {
    /// A tool that calls itself `name`.
    pub fn new(name: &'static str) -> Self {
        let mut registry = Registry::new();
        toy_passes::register_all(&mut registry);
        Self {
            name,
            context: tool::context(),
            registry,
        }
    }

    /// Adds a dialect.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.context.register(dialect);
        self
    }

    /// Adds a pass.
    #[must_use]
    pub fn pass<P: Pass + Default>(mut self) -> Self {
        self.registry.register::<P>();
        self
    }

    /// Runs the tool with the process's command line.
    pub fn main(self) -> ExitCode {
        tool::run(|| self.run())
    }

    fn run(mut self) -> Outcome {
        let options = Options::read(self.name, &self.registry)?;
        self.context
            .allow_unregistered(options.allow_unregistered_dialect)
            .set_threaded(!options.mlir_disable_threading);
        let pipeline = options.pipeline(&self.registry, &self.context)?;
        let input = Input::read(&options.input)?;
        let mut ir = Ir::new(&self.context);
        let module = input.parse_mlir(&mut ir)?;
        let reports = &mut |report| match report {
            Report::Diagnostic(diagnostic) => _ = input.report(&self.context, &diagnostic),
            Report::Text(text) => tool::to_stderr(&text),
            _ => {}
        };
        if !PassManager::new(&self.registry).run_reporting(&pipeline, &mut ir, module, reports) {
            return Err(Failure);
        }
        let mut output = Output::open(&options.output)?;
        output.write(|writer| {
            print_op(&ir, module, &options.print.options(), writer)?;
            writer.write_all(b"\n")
        })?;
        // Freeing the IR piece by piece would only delay the exit.
        std::mem::forget(ir);
        output.finish()
    }
}
