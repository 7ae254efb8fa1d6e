//! The flags for watching passes, which every tool that runs a pipeline takes.

use toy_ir::text::PrintOptions;
use toy_rewrite::{PassManager, Pipeline, Registry};

use super::dumps::{DumpFlags, Dumps};
use super::measure::{MeasureFlags, Meter};
use super::{Outcome, Phase, to_stderr};

#[derive(clap::Args)]
#[command(next_help_heading = "Watching passes")]
pub struct WatchFlags {
    #[command(flatten)]
    dumps: DumpFlags,
    /// Name each pattern that applies, its .td line and the op
    #[arg(long)]
    trace_patterns: bool,
    /// Show the pipeline before it runs
    #[arg(long)]
    dump_pass_pipeline: bool,
    #[command(flatten)]
    measures: MeasureFlags,
}

/// The observers that the flags ask for.
pub struct Watch<'a> {
    flags: &'a WatchFlags,
    registry: &'a Registry,
    pipeline: &'a Pipeline,
    dumps: Option<Dumps<'a>>,
    meter: Meter<'a>,
}

impl WatchFlags {
    /// Starts to watch a run of `pipeline`.
    pub fn start<'a>(
        &'a self,
        registry: &'a Registry,
        pipeline: &'a Pipeline,
        print: PrintOptions,
    ) -> Outcome<Watch<'a>> {
        if self.dump_pass_pipeline {
            let count = pipeline.members().count();
            to_stderr(&format!(
                "Pass Manager with {count} passes:\n{pipeline:#}\n\n"
            ));
        }
        Ok(Watch {
            flags: self,
            registry,
            pipeline,
            dumps: self.dumps.observer(registry, print)?,
            meter: Meter::start(&self.measures),
        })
    }
}

impl Watch<'_> {
    /// A pass manager that tells the observers.
    pub fn manager(&self) -> PassManager<'_> {
        let mut manager = PassManager::new(self.registry);
        manager.trace_patterns(self.flags.trace_patterns);
        if let Some(dumps) = &self.dumps {
            manager.observe(dumps);
        }
        if self.meter.is_on() {
            manager.observe(&self.meter);
        }
        manager
    }

    /// Does `work`, and counts its time towards `phase`.
    pub fn time<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        self.meter.time(phase, work)
    }

    /// Writes the reports.
    pub fn finish(&self) {
        to_stderr(&self.meter.report(self.pipeline));
    }
}
