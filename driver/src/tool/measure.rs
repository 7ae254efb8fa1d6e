//! `--mlir-timing` and `--mlir-pass-statistics`, in the layout of MLIR's reports.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use toy_ir::decl::PassDecl;
use toy_rewrite::{Member, Observer, Outcome, Pipeline, Place, Report, Step};

#[derive(clap::Args)]
#[command(next_help_heading = "Watching passes")]
pub(crate) struct MeasureFlags {
    /// Report the time that each pass took
    #[arg(long)]
    mlir_timing: bool,
    /// Report what each pass counted
    #[arg(long)]
    mlir_pass_statistics: bool,
    /// The layout of the times
    #[arg(long, default_value = "tree", hide = true)]
    mlir_timing_display: Layout,
    /// The layout of the counts
    #[arg(long, default_value = "tree", hide = true)]
    mlir_pass_statistics_display: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    /// In the shape of the pipeline.
    #[value(alias = "pipeline")]
    Tree,
    /// One entry for all the runs of a pass.
    List,
}

/// The work of a tool that is no pass.
#[derive(Clone, Copy)]
pub enum Phase {
    Parser,
    Output,
}

/// Adds up times and counts over all the ops, threads and parts of a run.
pub(crate) struct Meter<'a> {
    flags: &'a MeasureFlags,
    start: Instant,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    phases: [Duration; 2],
    passes: HashMap<Place, Tally>,
}

#[derive(Clone, Default)]
struct Tally {
    time: Duration,
    counts: BTreeMap<&'static str, u64>,
}

/// A line of a report.
struct Row {
    depth: usize,
    name: String,
    pass: Option<&'static PassDecl>,
    tally: Tally,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(flags: &'a MeasureFlags) -> Self {
        Self {
            flags,
            start: Instant::now(),
            totals: Mutex::default(),
        }
    }

    /// Whether there will be a report.
    pub(crate) fn is_on(&self) -> bool {
        self.flags.mlir_timing || self.flags.mlir_pass_statistics
    }

    pub(crate) fn time<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.totals().phases[phase as usize] += start.elapsed();
        result
    }

    /// The reports that were asked for.
    pub(crate) fn report(&self, pipeline: &Pipeline) -> String {
        let (flags, totals, mut text) = (self.flags, self.totals(), String::new());
        if flags.mlir_pass_statistics {
            text += &statistics(&totals.rows(pipeline, flags.mlir_pass_statistics_display));
        }
        if flags.mlir_timing {
            let [parser, output] = totals.phases;
            let mut rows = vec![Row::timed("Parser", parser)];
            rows.extend(totals.rows(pipeline, flags.mlir_timing_display));
            rows.push(Row::timed("Output", output));
            if flags.mlir_timing_display == Layout::List {
                rows.sort_by_key(|row| std::cmp::Reverse(row.tally.time));
            }
            text += &timing(rows, self.start.elapsed());
        }
        text
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Meter<'_> {
    fn after(&self, step: Step, outcome: Outcome, _: &mut dyn FnMut(Report)) {
        let mut totals = self.totals();
        let tally = totals.passes.entry(step.place).or_default();
        tally.add(outcome.time, outcome.counts.iter().copied());
    }
}

impl Tally {
    fn add(&mut self, time: Duration, counts: impl IntoIterator<Item = (&'static str, u64)>) {
        self.time += time;
        for (name, count) in counts {
            *self.counts.entry(name).or_default() += count;
        }
    }
}

impl Row {
    fn timed(name: &str, time: Duration) -> Self {
        Self {
            depth: 0,
            name: name.to_owned(),
            pass: None,
            tally: Tally {
                time,
                ..Tally::default()
            },
        }
    }
}

impl Totals {
    fn rows(&self, pipeline: &Pipeline, layout: Layout) -> Vec<Row> {
        let mut rows = Vec::new();
        self.add_rows(pipeline, 0, &mut rows);
        if layout == Layout::Tree {
            return rows;
        }
        let mut merged = BTreeMap::new();
        for Row {
            name, pass, tally, ..
        } in rows.into_iter().filter(|row| row.pass.is_some())
        {
            let first = Row {
                pass,
                ..Row::timed(&name, Duration::ZERO)
            };
            merged
                .entry(name)
                .or_insert(first)
                .tally
                .add(tally.time, tally.counts);
        }
        merged.into_values().collect()
    }

    /// Returns the time of the whole pipeline.
    fn add_rows(&self, pipeline: &Pipeline, depth: usize, rows: &mut Vec<Row>) -> Duration {
        let mut total = Duration::ZERO;
        for member in pipeline.members() {
            let index = rows.len();
            match member {
                Member::Pass(pass, place) => rows.push(Row {
                    depth,
                    name: pass.decl().name.to_owned(),
                    pass: Some(pass.decl()),
                    tally: self.passes.get(&place).cloned().unwrap_or_default(),
                }),
                Member::Nested(nested) => {
                    let name = format!("'{}' Pipeline", nested.anchor());
                    rows.push(Row {
                        depth,
                        ..Row::timed(&name, Duration::ZERO)
                    });
                    rows[index].tally.time = self.add_rows(nested, depth + 1, rows);
                }
            }
            total += rows[index].tally.time;
        }
        total
    }
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{:25}... {title} report ...\n{rule}\n", "")
}

fn timing(mut rows: Vec<Row>, total: Duration) -> String {
    let known: Duration = rows
        .iter()
        .filter(|row| row.depth == 0)
        .map(|row| row.tally.time)
        .sum();
    rows.push(Row::timed("Rest", total.saturating_sub(known)));
    rows.push(Row::timed("Total", total));
    let total = total.as_secs_f64();
    let mut text = banner("Execution time");
    _ = writeln!(
        text,
        "  Total Execution Time: {total:.4} seconds\n\n  ----Wall Time----  ----Name----"
    );
    for Row {
        depth, name, tally, ..
    } in rows
    {
        let (seconds, indent) = (tally.time.as_secs_f64(), "  ".repeat(depth));
        let share = 100.0 * seconds / total;
        _ = writeln!(text, "  {seconds:8.4} ({share:5.1}%)  {indent}{name}");
    }
    text
}

fn statistics(rows: &[Row]) -> String {
    let mut text = banner("Pass statistics");
    for Row {
        depth,
        name,
        pass,
        tally,
    } in rows
    {
        let indent = "  ".repeat(*depth);
        _ = writeln!(text, "{indent}{name}");
        let declared = pass.map(|pass| pass.statistics).unwrap_or_default();
        let digits = tally.counts.values().max().unwrap_or(&0).to_string().len();
        let width = declared
            .iter()
            .map(|entry| entry.0.len())
            .max()
            .unwrap_or(0);
        for (name, summary) in declared {
            let count = tally.counts.get(name).unwrap_or(&0);
            _ = writeln!(
                text,
                "{indent}  (S) {count:digits$} {name:width$} - {summary}"
            );
        }
    }
    text + "\n"
}
