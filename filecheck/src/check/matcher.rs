//! Holds the steps of a check file against an input.
//!
//! Labels are found first and cut the input into blocks. A failure ends its own block only.

use std::ops::Range;

use super::FileCheck;
use super::directive::{Directive, Step};
use super::pattern::Kind;
use super::report::Report;
use super::variables::Values;
use crate::source::Source;

/// A failure that is already in the report.
struct Failed;

type Span = Range<usize>;

struct Matcher<'a> {
    text: &'a [u8],
    values: Values,
    allow_overlap: bool,
    report: Report<'a>,
}

pub(super) fn run<'a>(checks: &'a FileCheck, input: &'a Source) -> Report<'a> {
    let mut matcher = Matcher {
        text: &input.text,
        values: checks.predefined.clone(),
        allow_overlap: checks.options.allow_deprecated_dag_overlap,
        report: Report::new(input),
    };
    let mut rest = 0..input.text.len();
    for (index, block) in checks
        .steps
        .split_inclusive(|step| label(step).is_some())
        .enumerate()
    {
        let mut region = rest.clone();
        if let Some(label) = block.last().and_then(label) {
            let Ok(found) = matcher.expect(label, rest.clone()) else {
                break;
            };
            (region.end, rest.start) = (found.end, found.end);
        }
        if index > 0 && checks.options.enable_var_scope {
            matcher.values.forget_locals();
        }
        for step in block {
            let Ok(end) = matcher.step(step, region.clone()) else {
                break;
            };
            region.start = end;
        }
    }
    matcher.report
}

fn label(step: &Step) -> Option<&Directive> {
    step.ordered
        .as_ref()
        .filter(|directive| directive.kind == Kind::Label)
}

impl<'a> Matcher<'a> {
    fn find(&mut self, directive: &'a Directive, region: Span) -> Result<Option<Span>, Failed> {
        let found = directive
            .pattern
            .find(&self.text[region.clone()], &mut self.values)
            .map_err(|message| {
                self.report
                    .error(directive, &message, region.start, "scanning from here");
                Failed
            })?;
        // The newline before an empty line is not part of it.
        let skipped = usize::from(directive.kind == Kind::Empty);
        Ok(found.map(|found| region.start + found.start + skipped..region.start + found.end))
    }

    fn expect(&mut self, directive: &'a Directive, region: Span) -> Result<Span, Failed> {
        self.expect_nth(directive, region, 1)
    }

    fn expect_nth(
        &mut self,
        directive: &'a Directive,
        region: Span,
        nth: u32,
    ) -> Result<Span, Failed> {
        self.find(directive, region.clone())?.ok_or_else(|| {
            let mut message = "expected string not found in input".to_owned();
            if let Kind::Plain { count: count @ 2.. } = directive.kind {
                message += &format!(" ({nth} out of {count})");
            }
            self.report
                .not_found(directive, &message, region, &self.values);
            Failed
        })
    }

    /// Returns where the step's last match ends.
    fn step(&mut self, step: &'a Step, mut region: Span) -> Result<usize, Failed> {
        let mut excluded = Vec::new();
        for group in step
            .unordered
            .chunk_by(|left, right| left.kind == right.kind)
        {
            if group[0].kind == Kind::Not {
                excluded.extend(group.iter().map(AsRef::as_ref));
                continue;
            }
            let mut taken = Vec::new();
            for directive in group {
                self.place_in_group(directive, region.clone(), &mut taken)?;
            }
            self.exclude(&std::mem::take(&mut excluded), region.start..taken[0].start)?;
            region.start = taken[taken.len() - 1].end;
        }
        let Some(directive) = &step.ordered else {
            return self.exclude(&excluded, region.clone()).map(|()| region.end);
        };

        let first = self.expect(directive, region.clone())?;
        let skipped = region.start..first.start;
        self.require_line(directive, skipped.clone())?;
        self.report.matched(directive, first.start);
        let mut end = first.end;
        if let Kind::Plain { count } = directive.kind {
            for nth in 2..=count {
                let found = self.expect_nth(directive, end..region.end, nth)?;
                if found.end == end {
                    // An empty match is found again, however often it is asked for.
                    break;
                }
                self.report.matched(directive, found.start);
                end = found.end;
            }
        }
        self.exclude(&excluded, skipped).map(|()| end)
    }

    /// Finds a match of a `DAG` directive that overlaps none of `taken`, which stays sorted.
    fn place_in_group(
        &mut self,
        directive: &'a Directive,
        mut region: Span,
        taken: &mut Vec<Span>,
    ) -> Result<(), Failed> {
        loop {
            let found = self.expect(directive, region.clone())?;
            let index = taken.partition_point(|other| other.end <= found.start);
            let start = found.start;
            match &mut taken[..] {
                [hull] if self.allow_overlap => {
                    *hull = hull.start.min(start)..hull.end.max(found.end)
                }
                others
                    if others
                        .get(index)
                        .is_some_and(|other| other.start < found.end) =>
                {
                    region.start = others[index].end;
                    continue;
                }
                _ => taken.insert(index, found),
            }
            self.report.matched(directive, start);
            return Ok(());
        }
    }

    fn exclude(&mut self, directives: &[&'a Directive], region: Span) -> Result<(), Failed> {
        let mut result = Ok(());
        for directive in directives {
            match self.find(directive, region.clone()) {
                Ok(None) => continue,
                Ok(Some(found)) => self.report.error(
                    directive,
                    "excluded string found in input",
                    found.start,
                    "found here",
                ),
                Err(Failed) => {}
            }
            result = Err(Failed);
        }
        result
    }

    /// Checks the number of lines between the previous match and that of `directive`.
    fn require_line(&mut self, directive: &'a Directive, skipped: Span) -> Result<(), Failed> {
        let breaks = || line_breaks(&self.text[skipped.clone()]);
        let message = match directive.kind {
            Kind::Next | Kind::Empty => match breaks() {
                0 => "is on the same line as previous match",
                1 => return Ok(()),
                _ => "is not on the line after the previous match",
            },
            Kind::Same if breaks() > 0 => "is not on the same line as the previous match",
            _ => return Ok(()),
        };
        self.report
            .error(directive, message, skipped.end, "match was here");
        self.report.note(skipped.start, "previous match ended here");
        Err(Failed)
    }
}

/// Counts line breaks, of which a lone `\r` is one, and `\r` next to `\n` is one too.
fn line_breaks(mut text: &[u8]) -> usize {
    let mut count = 0;
    while let Some(at) = memchr::memchr2(b'\n', b'\r', text) {
        let is_pair = matches!(text[at..], [b'\r', b'\n', ..] | [b'\n', b'\r', ..]);
        text = &text[at + 1 + usize::from(is_pair)..];
        count += 1;
    }
    count
}
