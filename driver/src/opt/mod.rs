//! The `-opt` driver: reads IR, runs a pipeline, and writes IR.

mod format;
mod job;
mod listing;
mod options;
mod reduce;
mod round_trip;

use std::process::ExitCode;

use toy_ir::{Context, Dialect};
use toy_rewrite::{FnPass, Pass, Registry};

#[cfg(feature = "load")]
use crate::Loader;
use crate::tool::{self, Input, Outcome, Output};
use job::Job;
use options::Options;

/// An `-opt` tool. At first it has the `builtin` dialect and the passes that know no dialect.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     toy_driver::Driver::new("my-opt").main()
/// }
/// ```
#[derive(Debug)]
pub struct Driver {
    name: &'static str,
    context: Context,
    registry: Registry,
    #[cfg(feature = "load")]
    loader: Loader,
}

impl Driver {
    /// A tool that calls itself `name`.
    pub fn new(name: &'static str) -> Self {
        let mut registry = Registry::new();
        toy_rewrite::transforms::register(&mut registry);
        Self {
            name,
            context: Context::new(),
            registry,
            #[cfg(feature = "load")]
            loader: Loader::new(),
        }
    }

    /// Lets `set_up` register dialects, passes, natives and interface models.
    #[must_use]
    pub fn with(mut self, set_up: impl FnOnce(&mut Context, &mut Registry)) -> Self {
        set_up(&mut self.context, &mut self.registry);
        self
    }

    /// Lets loaded files include those of a crate, given the `TD_FILES` that its `export_td!` defines.
    #[must_use]
    #[cfg(feature = "load")]
    pub fn td_files(mut self, files: &'static [(&'static str, &'static str)]) -> Self {
        self.loader = self.loader.td_files(files);
        self
    }

    /// What it has gathered, for a tool that does something else with it.
    #[doc(hidden)]
    #[cfg(feature = "load")]
    pub fn into_parts(self) -> (&'static str, Context, Registry, Loader) {
        (self.name, self.context, self.registry, self.loader)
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

    /// Adds a pass that is a closure.
    #[must_use]
    pub fn fn_pass(mut self, pass: FnPass) -> Self {
        self.registry.add(pass);
        self
    }

    /// Runs the tool with the process's command line.
    pub fn main(self) -> ExitCode {
        tool::run(|| self.run())
    }

    fn run(mut self) -> Outcome {
        self.registry.add_declared(&self.context);
        let options = Options::read(self.name, &self.registry)?;
        self.context
            .allow_unregistered(options.allow_unregistered_dialect)
            .set_threaded(!options.mlir_disable_threading);
        #[cfg(feature = "load")]
        options.dialects.load(&self.loader, &mut self.context)?;
        self.registry.add_declared(&self.context);
        options.check_passes(&self.registry)?;
        if let Some(text) = self.listing(&options) {
            return Output::write_all(options.output(), text);
        }
        let pipeline = options.pipeline(&self.registry, &self.context)?;
        if options.watch.explores() && (options.format || options.reduce.command.is_some()) {
            return Err(tool::fail(
                "--explore cannot be used with --format or --reduce",
            ));
        }
        if options.format {
            return format::run(&options, &mut self.context, &pipeline);
        }
        if let Some(command) = &options.reduce.command {
            return reduce::run(command, &options, &self.context, &pipeline);
        }
        let watch = options
            .watch
            .start(&self.registry, &pipeline, options.print_options())?;
        let mut manager = watch.manager();
        manager.verify_each(options.verify_each);
        let input = watch.time(tool::Phase::Parser, || Input::read(&options.input))?;
        let job = Job {
            name: self.name,
            options: &options,
            context: &self.context,
            manager: &manager,
            pipeline: &pipeline,
            watch: &watch,
            input: &watch.follow(input),
        };
        let outcome = job.run();
        watch.finish().and(outcome)
    }

    /// The answer to a flag that asks about the tool itself.
    fn listing(&self, options: &Options) -> Option<Vec<u8>> {
        if let Some(shell) = options.completions {
            Some(listing::completions(
                shell,
                Options::command_named(self.name),
                &self.registry,
            ))
        } else if options.list_passes {
            Some(listing::passes(&self.registry).into())
        } else {
            options
                .show_dialects
                .then(|| listing::dialects(&self.context).into())
        }
    }
}
