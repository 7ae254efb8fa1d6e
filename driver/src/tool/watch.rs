//! The flags for watching passes, which every tool that runs a pipeline takes.

#[cfg(feature = "explore")]
use std::{path::PathBuf, sync::Arc};

use toy_ir::text::PrintOptions;
use toy_ir::{Context, Ir, Op, Source};
use toy_rewrite::{PassManager, Pipeline, Registry};

use super::dumps::{DumpFlags, Dumps};
#[cfg(feature = "explore")]
use super::explore::Explorer;
use super::measure::{MeasureFlags, Meter};
use super::{Input, Outcome, Phase, to_stderr};

#[derive(clap::Args)]
#[command(next_help_heading = "Watching passes")]
pub struct WatchFlags {
    /// Write a page on which to explore the source, the passes and the IR after each
    #[cfg(feature = "explore")]
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    explore: Option<PathBuf>,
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
    #[cfg(feature = "explore")]
    explorer: Option<Arc<Explorer>>,
}

/// How far a tool has come with its input, or with one part of it.
#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// It is about to be read.
    Opened(&'a Context, &'a Source),
    /// It was read as this op, which is valid.
    Read(&'a Ir, Op),
    /// The passes have succeeded.
    Transformed,
}

/// Were any name taken, `--explore input.mlir` would write the page over the input.
#[cfg(feature = "explore")]
fn page_path(text: &str) -> Result<PathBuf, &'static str> {
    let name = text.to_ascii_lowercase();
    if name.ends_with(".html") || name.ends_with(".htm") {
        Ok(text.into())
    } else {
        Err("the name of the page must end in .html")
    }
}

impl WatchFlags {
    /// Whether a page was asked for.
    pub fn explores(&self) -> bool {
        cfg_select! {
            feature = "explore" => self.explore.is_some(),
            _ => false,
        }
    }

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
            #[cfg(feature = "explore")]
            explorer: (self.explore.is_some())
                .then(|| Arc::new(Explorer::new(pipeline, print.clone()))),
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
        #[cfg(feature = "explore")]
        if let Some(explorer) = &self.explorer {
            manager.observe(&**explorer);
        }
        manager
    }

    /// `input`, whose diagnostics the observers will see from now on.
    pub fn follow(&self, input: Input) -> Input {
        Input {
            #[cfg(feature = "explore")]
            explorer: self.explorer.clone(),
            ..input
        }
    }

    /// Tells the observers of what happens around the passes.
    #[cfg_attr(not(feature = "explore"), allow(unused_variables))]
    pub fn reach(&self, progress: Progress) {
        #[cfg(feature = "explore")]
        if let Some(explorer) = &self.explorer {
            match progress {
                Progress::Opened(context, source) => explorer.open(context, source),
                Progress::Read(ir, op) => explorer.read(ir, op),
                Progress::Transformed => explorer.transformed(),
            }
        }
    }

    /// Does `work`, and counts its time towards `phase`.
    pub fn time<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        self.meter.time(phase, work)
    }

    /// Writes the reports.
    pub fn finish(&self) -> Outcome {
        to_stderr(&self.meter.report(self.pipeline));
        #[cfg(feature = "explore")]
        if let Some((explorer, path)) = self.explorer.as_ref().zip(self.flags.explore.as_ref()) {
            explorer.write(path)?;
        }
        Ok(())
    }
}
