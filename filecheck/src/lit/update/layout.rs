//! The text of a test without its checks, and the places in it where new ones go.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use regex_lite::{Regex, escape};

use super::outline::{self, Chunk};
use super::pattern::indentation;

/// The checks of a chunk, to go above a line.
#[derive(Clone, Copy)]
pub(super) struct Insertion<'a> {
    pub(super) line: usize,
    pub(super) prefix: &'a str,
    pub(super) chunk: &'a Chunk,
    pub(super) keeps_margins: bool,
}

pub(super) struct Layout<'a> {
    byte_order_mark: &'a str,
    /// Each line, and its ending.
    lines: Vec<(&'a str, &'a str)>,
    newline: &'a str,
    /// What starts a comment, as the first RUN line has it.
    leader: &'a str,
    /// The prefix of each old check, and the line that it stood above.
    old_checks: Vec<(&'a str, usize)>,
    /// The lines between split markers.
    parts: Vec<Range<usize>>,
    /// The lines that seem to define each symbol, with the op that does.
    definitions: HashMap<&'a str, Vec<(usize, &'a str)>>,
}

fn is_only_leader(text: &str) -> bool {
    text.chars().all(|it| " \t/#;*".contains(it))
}

impl<'a> Layout<'a> {
    pub(super) fn new(whole: &'a str, prefixes: &[&str]) -> Result<Self, String> {
        let text = whole.trim_start_matches('\u{feff}');
        let before_run = text.lines().find_map(|line| line.split_once("RUN:"));
        let leader = before_run.map(|(before, _)| before.trim());
        let first_line = text.split_inclusive('\n').next().unwrap_or_default();
        let mut layout = Self {
            byte_order_mark: &whole[..whole.len() - text.len()],
            lines: Vec::new(),
            newline: if first_line.ends_with("\r\n") {
                "\r\n"
            } else {
                "\n"
            },
            leader: leader.filter(|it| is_only_leader(it)).unwrap_or("//"),
            old_checks: Vec::new(),
            parts: Vec::new(),
            definitions: HashMap::new(),
        };
        let names: Vec<_> = prefixes.iter().map(|it| escape(it)).collect();
        let directive = Regex::new(&format!(
            r"(?:^|[^\w-])({})(?:-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+))?(?:\{{[A-Z, ]+\}})?:",
            names.join("|")
        ));
        let directive = directive.map_err(|error| format!("error: {error}"))?;
        for line in text.split_inclusive('\n') {
            let content = line.trim_end_matches(['\r', '\n']);
            layout.add_line(content, &line[content.len()..], &directive);
        }
        layout.end_part();
        Ok(layout)
    }

    fn add_line(&mut self, mut content: &'a str, ending: &'a str, directive: &Regex) {
        if let Some(prefix) = directive.captures(content).and_then(|found| found.get(1)) {
            let before = &content[..prefix.start()];
            if is_only_leader(before) {
                return self.old_checks.push((prefix.as_str(), self.lines.len()));
            }
            // A check may follow code on its line.
            if let Some(code) = before.trim_end().strip_suffix(self.leader)
                && !code.contains(self.leader)
                && code.matches('"').count() % 2 == 0
            {
                content = code.trim_end();
            }
        }
        if outline::is_split_marker(content) {
            self.end_part();
        } else if let Some(found) = outline::definition(content) {
            let places = self.definitions.entry(found.symbol).or_default();
            places.push((self.lines.len(), found.op));
        }
        self.lines.push((content, ending));
    }

    fn end_part(&mut self) {
        let start = self.parts.last().map_or(0, |last| last.end + 1);
        self.parts.push(start..self.lines.len());
    }

    /// The line that each of `chunks` would best go above, in an output of that many `parts`.
    ///
    /// That is the definition of its symbol, or else that of a neighbour. In a part that has none, it is
    /// where the old checks with these `prefixes` were, or else the end.
    pub(super) fn lines_for(
        &self,
        chunks: &[Chunk],
        parts: usize,
        prefixes: &[String],
    ) -> Vec<usize> {
        let mut lines = Vec::new();
        for chunks in chunks.chunk_by(|a, b| a.key.part == b.key.part) {
            let range = if parts == self.parts.len() {
                self.parts[chunks[0].key.part].clone()
            } else {
                0..self.lines.len()
            };
            let found: Vec<_> = chunks
                .iter()
                .map(|it| self.definition(it, &range))
                .collect();
            let last = found.iter().rev().find_map(|it| *it);
            let mut next = last.unwrap_or_else(|| self.spare_line(&range, prefixes));
            let start = lines.len();
            for line in found.into_iter().rev() {
                next = line.unwrap_or(next);
                lines.push(next);
            }
            lines[start..].reverse();
        }
        lines
    }

    fn definition(&self, chunk: &Chunk, range: &Range<usize>) -> Option<usize> {
        let all = self.definitions.get(&*chunk.key.symbol)?;
        let mut places: Vec<_> = all.iter().filter(|it| range.contains(&it.0)).collect();
        // `func @f` and `llvm.func @f` are likelier than an op that only refers to `@f`.
        let mnemonic = |op: &'_ str| op.rsplit('.').next().map(String::from);
        places.sort_by_key(|(_, op)| mnemonic(op) != mnemonic(&chunk.op));
        let line = places.get(chunk.key.repeat)?.0;
        // Nothing may come between an expected diagnostic and the line that it is about.
        let above = self.lines[range.start..line].iter().rev();
        let is_expectation = |(text, _): &&(&str, &str)| {
            text.trim_start().starts_with("//") && text.contains("expected-")
        };
        Some(line - above.take_while(is_expectation).count())
    }

    fn spare_line(&self, range: &Range<usize>, prefixes: &[String]) -> usize {
        let is_own = |(prefix, line): &&(&str, usize)| {
            (range.start..=range.end).contains(line) && prefixes.iter().any(|it| it == prefix)
        };
        let last = range
            .clone()
            .rfind(|&it| !self.lines[it].0.trim().is_empty());
        let end = last.map_or(range.start, |last| last + 1);
        self.old_checks.iter().find(is_own).map_or(end, |it| it.1)
    }

    /// The text with these checks.
    pub(super) fn with(&self, insertions: &[Insertion]) -> String {
        let mut insertions: Vec<_> = insertions.iter().collect();
        insertions.sort_by_key(|it| it.line);
        let mut insertions = insertions.into_iter().peekable();
        let mut text = self.byte_order_mark.to_owned();
        for (number, (content, ending)) in self.lines.iter().chain([&("", "")]).enumerate() {
            while let Some(insertion) = insertions.next_if(|it| it.line == number) {
                if number > 0 && !text.ends_with('\n') {
                    text += self.newline;
                }
                let margin = if content.trim().is_empty() {
                    ""
                } else {
                    indentation(content)
                };
                self.write(insertion, margin, &mut text);
            }
            text.extend([*content, ending]);
        }
        text
    }

    fn write(&self, insertion: &Insertion, margin: &str, text: &mut String) {
        let Self {
            leader, newline, ..
        } = self;
        let (prefix, gap) = (insertion.prefix, if leader.is_empty() { "" } else { " " });
        let width = if insertion.keeps_margins {
            0
        } else {
            "-LABEL: ".len()
        };
        for check in &insertion.chunk.checks {
            let (suffix, pattern) = (format!("{}:", check.suffix), &check.pattern);
            _ = write!(
                text,
                "{margin}{leader}{gap}{prefix}{suffix:width$}{pattern}{newline}"
            );
        }
    }
}
