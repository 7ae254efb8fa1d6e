//! What a run has to say: diagnostics, and the input with remarks beside it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::directive::Directive;
use super::variables::Values;
use crate::source::{Source, abridged};

/// How far past a miss, and how much of each line, is searched for the intended match.
const NEAR_MISS_LINES: usize = 100;
const NEAR_MISS_WIDTH: usize = 200;

/// Which lines of the input are shown, besides their context.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum DumpFilter {
    /// Lines where a directive failed
    Error,
    /// Also lines where one matched
    #[value(alias = "annotation-full")]
    Annotation,
    /// Every line
    All,
}

/// When and how to show the input.
pub(crate) struct Dump {
    pub(crate) on_failure: bool,
    pub(crate) on_success: bool,
    pub(crate) filter: DumpFilter,
    pub(crate) context: usize,
    pub(crate) show_matches: bool,
}

impl Default for Dump {
    fn default() -> Self {
        Self {
            on_failure: true,
            on_success: false,
            filter: DumpFilter::Error,
            context: 5,
            show_matches: false,
        }
    }
}

pub(super) struct Report<'a> {
    input: &'a Source,
    diagnostics: String,
    /// Offsets in the input, and what went wrong there.
    remarks: Vec<(usize, String)>,
    matches: Vec<(usize, &'a Directive)>,
}

fn title(directive: &Directive) -> String {
    format!(
        "{} (line {})",
        directive.name,
        directive.source.line_of(directive.offset) + 1
    )
}

impl<'a> Report<'a> {
    pub(super) fn new(input: &'a Source) -> Self {
        Self {
            input,
            diagnostics: String::new(),
            remarks: Vec::new(),
            matches: Vec::new(),
        }
    }

    pub(super) fn failed(&self) -> bool {
        !self.diagnostics.is_empty()
    }

    pub(super) fn matched(&mut self, directive: &'a Directive, offset: usize) {
        self.matches.push((offset, directive));
    }

    /// An error at `directive`, with a `note` at `offset` in the input.
    pub(super) fn error(
        &mut self,
        directive: &Directive,
        message: &str,
        offset: usize,
        note: &str,
    ) {
        self.diagnostics += &directive.source.diagnostic(
            directive.offset,
            "error",
            &format!("{}: {message}", directive.name),
        );
        self.diagnostics += &self.input.diagnostic(offset, "note", note);
        self.remarks
            .push((offset, format!("{}: {message}", title(directive))));
    }

    pub(super) fn note(&mut self, offset: usize, note: &str) {
        self.diagnostics += &self.input.diagnostic(offset, "note", note);
        self.remarks.push((offset, note.to_owned()));
    }

    pub(super) fn not_found(
        &mut self,
        directive: &Directive,
        message: &str,
        region: Range<usize>,
        values: &Values,
    ) {
        let start = self
            .input
            .lines(region.clone())
            .next()
            .map_or(region.start, |(offset, _)| offset);
        self.error(directive, message, start, "scanning from here");
        for substitution in directive.pattern.substitutions(values) {
            self.diagnostics += &format!("note: {}\n", abridged(&substitution));
        }
        if let Some(offset) = self.near_miss(&directive.pattern.example(values), region) {
            self.note(offset, "possible intended match here");
        }
    }

    /// The earliest of the lines that look most like `example`, if any does.
    fn near_miss(&self, example: &str, region: Range<usize>) -> Option<usize> {
        let mut best = (0.3, None);
        for (offset, line) in self.input.lines(region).take(NEAR_MISS_LINES) {
            let line = String::from_utf8_lossy(&line[..line.len().min(NEAR_MISS_WIDTH)]);
            let likeness = strsim::sorensen_dice(example, &line);
            if likeness > best.0 {
                best = (likeness, Some(offset));
            }
        }
        best.1
    }

    pub(super) fn render(&self, dump: &Dump) -> String {
        let mut text = self.diagnostics.clone();
        if if self.failed() {
            dump.on_failure
        } else {
            dump.on_success
        } {
            text += &format!(
                "\nInput was:\n<<<<<<\n{}>>>>>>\n",
                self.annotated_input(dump)
            );
        }
        text
    }

    fn annotated_input(&self, dump: &Dump) -> String {
        let count = self.input.line_count();
        let line_of = |offset| self.input.line_of(offset).min(count - 1);
        let mut remarks: BTreeMap<usize, String> = BTreeMap::new();
        let mut wanted: Vec<usize> = self
            .remarks
            .iter()
            .map(|(offset, _)| line_of(*offset))
            .collect();
        for (offset, directive) in self.matches.iter().filter(|_| dump.show_matches) {
            *remarks.entry(line_of(*offset)).or_default() +=
                &format!("      = {}\n", title(directive));
        }
        for (offset, remark) in &self.remarks {
            *remarks.entry(line_of(*offset)).or_default() +=
                &format!("      ! {}\n", abridged(remark));
        }
        if dump.filter == DumpFilter::Annotation {
            wanted.extend(remarks.keys());
        }
        wanted.sort_unstable();

        let mut text = String::new();
        let mut was_shown = true;
        for line in 0..count {
            let nearest =
                wanted.partition_point(|&other| other < line.saturating_sub(dump.context));
            let is_shown = dump.filter == DumpFilter::All
                || wanted
                    .get(nearest)
                    .is_some_and(|&other| other <= line.saturating_add(dump.context));
            if is_shown {
                text += &self.input.numbered_line(line);
                text += remarks.get(&line).map_or("", String::as_str);
            } else if was_shown {
                text += "   ...\n";
            }
            was_shown = is_shown;
        }
        text
    }
}
