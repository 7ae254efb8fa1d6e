//! The driver that starts with everything.

use std::process::ExitCode;

use toy_ir::{Context, Dialect};
use toy_passes::{FnPass, Pass, Registry};

/// An `-opt` tool: the project's dialects and passes, and any that are added. For one with only
/// those that are added, use the `Driver` of the crate `toy-driver`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     toy_opt::Driver::new("my-opt").main()
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Driver(toy_driver::Driver);

impl Driver {
    /// A tool that calls itself `name`.
    pub fn new(name: &'static str) -> Self {
        let driver = toy_driver::Driver::new(name).with(|context, registry| {
            toy_opdefs::register_all(context);
            toy_passes::register_all(registry);
        });
        Self(driver.td_files(toy_opdefs::TD_FILES))
    }

    /// Adds a dialect.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self(self.0.dialect(dialect))
    }

    /// Adds a pass.
    pub fn pass<P: Pass + Default>(self) -> Self {
        Self(self.0.pass::<P>())
    }

    /// Adds a pass that is a closure.
    pub fn fn_pass(self, pass: FnPass) -> Self {
        Self(self.0.fn_pass(pass))
    }

    /// Lets `set_up` register dialects, passes, natives and interface models.
    pub fn with(self, set_up: impl FnOnce(&mut Context, &mut Registry)) -> Self {
        Self(self.0.with(set_up))
    }

    /// Lets loaded files include those of a crate, given the `TD_FILES` that its `export_td!` defines.
    pub fn td_files(self, files: &'static [(&'static str, &'static str)]) -> Self {
        Self(self.0.td_files(files))
    }

    /// Runs the tool with the process's command line.
    pub fn main(self) -> ExitCode {
        self.0.main()
    }

    /// Runs as `toy-runner` does, rather than as `toy-opt`. The input may hold any dialect that has a
    /// way down.
    #[cfg(all(feature = "jit", unix))]
    pub fn runner_main(self) -> ExitCode {
        let (name, context, registry, loader) = self.0.into_parts();
        crate::tool::run(|| crate::runner::run(name, context, &registry, &loader))
    }
}
