//! The `-opt` driver: reads IR, runs a pipeline, and writes IR.

mod expectations;
mod job;
mod options;

use std::process::ExitCode;

use toy_ir::{Context, Dialect};
use toy_passes::{Pass, Registry};

use crate::tool::{self, Input, Outcome};
use job::Job;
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
        options.dialects.load(&mut self.context)?;
        let pipeline = options.pipeline(&self.registry, &self.context)?;
        let input = Input::read(&options.input)?;
        let job = Job {
            options: &options,
            context: &self.context,
            registry: &self.registry,
            pipeline: &pipeline,
            input: &input,
        };
        job.run()
    }
}
