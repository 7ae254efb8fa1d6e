//! Cuts an output into the chunks that are placed as wholes: the label of each function, and its body.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::capture::Capture;
use super::pattern::{Patterns, indentation};

const SPLIT_MARKER: &str = "// -----";

/// The start of a line that defines a symbol, in custom syntax, in LLVM IR or in the generic form.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r#"^\s*(?:([a-z][\w.]*) (?:[^@%=]* )?@("[^"]*"|[\w$.-]+)\(?"#,
        r#"|"([\w.]+)"\(\).*?\bsym_name = "([^"]*)")"#
    ))
    .expect("the regex is valid")
});

/// A line that seems to define a symbol.
pub(super) struct Definition<'a> {
    pub(super) op: &'a str,
    pub(super) symbol: &'a str,
    /// Where the text that tells it from others ends.
    end: usize,
}

pub(super) fn definition(line: &str) -> Option<Definition<'_>> {
    let found = DEFINITION.captures(line)?;
    let op = found.get(1).or(found.get(3))?.as_str();
    let symbol = found.get(2).or(found.get(4))?.as_str().trim_matches('"');
    let end = found.get(0)?.end();
    (!op.ends_with("call")).then_some(Definition { op, symbol, end })
}

pub(super) fn is_split_marker(line: &str) -> bool {
    line.trim() == SPLIT_MARKER
}

/// Names a chunk alike in the outputs of different commands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// How many split markers come before it.
    pub(super) part: usize,
    /// It is empty for the text before the first symbol.
    pub(super) symbol: String,
    /// How often the symbol has been defined in the part before.
    pub(super) repeat: usize,
    pub(super) is_label: bool,
}

pub(super) struct Chunk {
    pub(super) key: Key,
    /// The op that defines the symbol.
    pub(super) op: String,
    pub(super) checks: Vec<Check>,
}

#[derive(PartialEq)]
pub(super) struct Check {
    /// What follows the prefix, such as `-NEXT`.
    pub(super) suffix: &'static str,
    pub(super) pattern: String,
}

pub(super) fn chunks(capture: &Capture, prefixes: &[&str], volatile: &Regex) -> Vec<Chunk> {
    let lines: Vec<_> = capture.input.lines().collect();
    let mut outline = Outline {
        chunks: Vec::new(),
        whole_lines: capture.options.match_full_lines,
        exact_margins: keeps_margins(capture),
    };
    for (part, lines) in lines.split(|line| is_split_marker(line)).enumerate() {
        outline.add_part(part, lines, Patterns::new(lines, prefixes, volatile));
    }
    outline.chunks.retain(|chunk| !chunk.checks.is_empty());
    outline.chunks
}

/// Whether the white space at the start of a pattern counts.
pub(super) fn keeps_margins(capture: &Capture) -> bool {
    capture.options.match_full_lines && capture.options.strict_whitespace
}

struct Outline {
    chunks: Vec<Chunk>,
    whole_lines: bool,
    exact_margins: bool,
}

impl Outline {
    fn add_part(&mut self, part: usize, lines: &[&str], mut patterns: Patterns) {
        let mut key = Key {
            part,
            ..Key::default()
        };
        self.open(key.clone(), "");
        // The module that the tool puts around a file says nothing about the test, unless it is empty.
        let opening = lines.iter().position(|line| *line == "module {");
        let closing = (lines.iter()).rposition(|line| line.starts_with('}'));
        let module = opening.zip(closing).filter(|(start, end)| start + 1 < *end);
        let mut repeats = HashMap::new();
        let (mut function_indent, mut follows) = (None, false);
        for (number, &line) in lines.iter().enumerate() {
            if line.trim().is_empty() || module.is_some_and(|it| number == it.0 || number == it.1) {
                follows = false;
                continue;
            }
            let indent = indentation(line).len();
            let is_in_function = function_indent.is_some_and(|outer| indent > outer);
            let margin = if self.exact_margins {
                indentation(line)
            } else {
                let dedent = if module.is_some() { 2 } else { 0 };
                indentation(line).get(dedent..).unwrap_or_default()
            };
            if let Some(found) = definition(line).filter(|_| !is_in_function) {
                let is_module = found.op.ends_with("module") && !line[..found.end].ends_with('(');
                function_indent = (!is_module).then_some(indent);
                let count = repeats.entry(found.symbol).or_insert(0);
                (key.symbol, key.repeat) = (found.symbol.into(), *count);
                *count += 1;
                self.add_label(&key, line, margin, &found, &mut patterns);
            } else {
                let suffix = if follows { "-NEXT" } else { "" };
                self.push(suffix, margin, &patterns.line(line, indent));
            }
            follows = true;
        }
    }

    /// A label cannot have variables, so those go in a check of the rest of its line.
    fn add_label(
        &mut self,
        key: &Key,
        line: &str,
        margin: &str,
        found: &Definition,
        patterns: &mut Patterns,
    ) {
        patterns.forget_values();
        let indent = indentation(line).len();
        let label = Key {
            is_label: true,
            ..key.clone()
        };
        self.open(label, found.op);
        let has_variables = patterns.has_names(&line[found.end..]);
        if !has_variables {
            self.push("-LABEL", margin, &patterns.literal(&line[indent..]));
        } else if !self.whole_lines {
            self.push(
                "-LABEL",
                margin,
                &patterns.literal(&line[indent..found.end]),
            );
        }
        self.open(key.clone(), found.op);
        if has_variables && self.whole_lines {
            self.push("", margin, &patterns.line(line, indent));
        } else if has_variables {
            let rest = patterns.line(line, found.end);
            self.push("-SAME", &format!("{margin}    "), rest.trim_start());
        }
    }

    fn open(&mut self, key: Key, op: &str) {
        let (op, checks) = (op.to_owned(), Vec::new());
        self.chunks.push(Chunk { key, op, checks });
    }

    fn push(&mut self, suffix: &'static str, margin: &str, pattern: &str) {
        let mut pattern = format!("{margin}{pattern}");
        if !self.exact_margins {
            pattern.truncate(pattern.trim_end().len());
        }
        if let Some(chunk) = self.chunks.last_mut() {
            chunk.checks.push(Check { suffix, pattern });
        }
    }
}
