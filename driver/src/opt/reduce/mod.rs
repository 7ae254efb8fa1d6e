//! `--reduce`: shrinks an input while a command keeps failing on it in the same way.
//!
//! This is delta debugging. Each kind of edit is tried at all of its sites at once, then at each half
//! of them, and so on down to single sites, so that a fault in one op among n takes about 2 log n runs.
//! A candidate is run only if it verifies and is smaller, which also makes the search end.

mod blocks;
mod edit;
mod oracle;
mod queries;
mod signatures;
mod substitutes;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io::{IsTerminal, Write};

use regex_lite::Regex;
use toy_ir::text::{ParseOptions, PrintOptions, parse_source, print_op};
use toy_ir::{Context, Ir, Op, Source};
use toy_rewrite::Pipeline;

use super::options::Options;
use crate::tool::{Input, Outcome, Output, fail, to_stderr};
use edit::Edit;
use oracle::Oracle;

#[derive(clap::Args)]
#[command(next_help_heading = "Reducing")]
pub(super) struct ReduceFlags {
    /// Shrink the input while this shell command fails on it in the same way; %s is the file
    #[arg(long = "reduce", value_name = "COMMAND")]
    #[arg(conflicts_with_all = ["emit_bytecode", "format", "split_input_file", "verify_diagnostics"])]
    pub(super) command: Option<String>,
    /// A failure is the same if the command's output matches this, rather than its first error
    #[arg(long, value_name = "REGEX", requires = "command", value_parser = Regex::new)]
    reduce_match: Option<Regex>,
    /// Stop each run after this long; if the input takes longer, that is the failure to keep
    #[arg(long, value_name = "SECONDS", requires = "command", value_parser = oracle::parse_seconds)]
    reduce_timeout: Option<std::time::Duration>,
}

pub(super) fn run(
    command: &str,
    options: &Options,
    context: &Context,
    pipeline: &Pipeline,
) -> Outcome {
    if !pipeline.is_empty() {
        return Err(fail(
            "'--reduce' runs no passes itself; put them in its command",
        ));
    }
    let input = Input::read(&options.input)?;
    let mut parsing = ParseOptions::default();
    parsing.no_implicit_module = options.no_implicit_module;
    parsing.keep_names = options.keep_names;
    let mut ir = Ir::new(context);
    let root = input.check(context, parse_source(&mut ir, &input.source, &parsing))?;
    input.check(context, toy_ir::verify(&ir, root))?;
    let mut output = Output::open(options.output())?;

    let printing = options.print_options();
    let mut reducer = Reducer {
        context,
        oracle: Oracle::new(command, &options.reduce, input.source.bytes())?,
        best: print(&ir, root, &printing)?,
        size: Size::of(&ir, root),
        refused: HashSet::new(),
        parsing,
        printing,
    };
    if !reducer.oracle.fails_alike(reducer.best.bytes())? {
        return Err(fail(
            "the command does not fail in the same way once the input is printed anew; try \
             --mlir-print-debuginfo, --mlir-print-op-generic or --reduce-match",
        ));
    }
    let before = root.walk(&ir).count();
    reducer.reduce()?;
    let (ir, root) = reducer.read()?;
    let after = root.walk(&ir).count();
    if after == 1 && before > 1 && reducer.oracle.fails_alike(b"")? {
        return Err(fail(
            "the command fails in the same way on an empty file; does it read '%s' or standard input?",
        ));
    }
    output.write(|writer| writer.write_all(reducer.best.bytes()))?;
    output.finish()?;
    let runs = reducer.oracle.runs();
    to_stderr(&format!(
        "note: reduced {before} ops to {after} in {runs} runs\n"
    ));
    Ok(())
}

/// What edits lessen, the weightiest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    ops: usize,
    blocks: usize,
    successors: usize,
    placeholders: usize,
    /// Operands, results, arguments, properties and attributes.
    parts: usize,
}

impl Size {
    fn of(ir: &Ir, root: Op) -> Self {
        let mut size = Self::default();
        for op in root.walk(ir) {
            if substitutes::is_placeholder(ir, op) {
                size.placeholders += 1;
            } else {
                size.ops += 1;
            }
            size.successors += op.successors(ir).len();
            size.parts += op.operands(ir).len() + op.results(ir).len() + op.attributes(ir).len();
            size.parts += op.properties(ir).iter().flatten().count();
            for block in queries::blocks_of(ir, op) {
                size.blocks += 1;
                size.parts += block.arguments(ir).len();
            }
        }
        size
    }
}

struct Reducer<'a> {
    context: &'a Context,
    parsing: ParseOptions,
    printing: PrintOptions,
    oracle: Oracle<'a>,
    /// The smallest input so far. Each candidate starts as a fresh reading of it.
    best: Source,
    size: Size,
    /// The hashes of the candidates that did not fail alike.
    refused: HashSet<u64>,
}

impl Reducer<'_> {
    fn reduce(&mut self) -> Outcome {
        loop {
            let before = self.size;
            // Outer ops first, since all that is within one goes with it.
            let mut depth = 1;
            while self.sweep(Edit::Erase { depth })? || self.nests_beyond(depth)? {
                depth += 1;
            }
            for edit in Edit::FINER {
                self.sweep(edit)?;
            }
            if self.size == before {
                return Ok(());
            }
        }
    }

    fn nests_beyond(&self, depth: usize) -> Outcome<bool> {
        let (ir, root) = self.read()?;
        Ok(!edit::ops_at(&ir, root, depth + 1).is_empty())
    }

    /// Tries `edit` on ever shorter runs of its sites, and returns whether it has any. Later sites
    /// come first, so that uses go before their definitions, and the earlier sites keep their numbers.
    fn sweep(&mut self, edit: Edit) -> Outcome<bool> {
        let mut length = usize::MAX;
        loop {
            let (ir, root) = self.read()?;
            let mut end = edit.sites(&ir, root).len();
            if end == 0 {
                return Ok(false);
            }
            length = length.min(end);
            while end > 0 {
                let start = end.saturating_sub(length);
                self.attempt(edit, start..end)?;
                end = start;
            }
            if length == 1 {
                return Ok(true);
            }
            length = length.div_ceil(2);
        }
    }

    fn attempt(&mut self, edit: Edit, range: std::ops::Range<usize>) -> Outcome {
        let (mut ir, root) = self.read()?;
        let mut sites = edit.sites(&ir, root);
        sites.truncate(range.end);
        edit.apply(&mut ir, root, sites.get(range.start..).unwrap_or_default());
        if toy_ir::verify(&ir, root).is_err() || Size::of(&ir, root) >= self.size {
            return Ok(());
        }
        let candidate = print(&ir, root, &self.printing)?;
        let hash = self.refused.hasher().hash_one(candidate.bytes());
        if !self.refused.insert(hash) || !self.oracle.fails_alike(candidate.bytes())? {
            return Ok(());
        }
        // Reading it may restore a default or an implicit terminator.
        let mut ir = Ir::new(self.context);
        if let Ok(root) = parse_source(&mut ir, &candidate, &self.parsing)
            && toy_ir::verify(&ir, root).is_ok()
            && Size::of(&ir, root) < self.size
        {
            (self.best, self.size) = (candidate, Size::of(&ir, root));
            if std::io::stderr().is_terminal() {
                to_stderr(&format!("note: {} ops left\n", root.walk(&ir).count()));
            }
        }
        Ok(())
    }

    fn read(&self) -> Outcome<(Ir, Op)> {
        let mut ir = Ir::new(self.context);
        let root = parse_source(&mut ir, &self.best, &self.parsing).map_err(|error| {
            fail(format_args!(
                "the input does not read back as it is printed: {}",
                error.message()
            ))
        })?;
        Ok((ir, root))
    }
}

fn print(ir: &Ir, root: Op, options: &PrintOptions) -> Outcome<Source> {
    let mut text = Vec::new();
    print_op(ir, root, options, &mut text).map_err(fail)?;
    text.truncate(text.trim_ascii_end().len());
    text.push(b'\n');
    Ok(Source::new(oracle::FILE_NAME, text))
}
