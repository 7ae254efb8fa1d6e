//! Turns lines of output into patterns, with variables for the names that the printer makes up.

use std::collections::{HashMap, HashSet};

use regex_lite::Regex;

use crate::lit::script::ends_in_keyword;

/// The writer of the patterns of one part of an output.
pub(super) struct Patterns<'a> {
    prefixes: &'a [&'a str],
    volatile: &'a Regex,
    aliases: HashSet<&'a str>,
    /// The names that have been seen and are still in scope, each with the indentation of its scope.
    live: HashMap<String, usize>,
    /// The name that each variable stands for.
    owners: HashMap<String, String>,
}

/// The value, block or alias name at the start of `text`, with its sigil.
fn leading_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['%', '^', '#', '!'])?;
    let is_inside = |it: char| it.is_ascii_alphanumeric() || "_$.".contains(it);
    let length = rest.find(|it| !is_inside(it)).unwrap_or(rest.len());
    (length > 0).then(|| &text[..=length])
}

fn is_alias(name: &str) -> bool {
    name.starts_with(['#', '!'])
}

impl<'a> Patterns<'a> {
    pub(super) fn new(lines: &[&'a str], prefixes: &'a [&'a str], volatile: &'a Regex) -> Self {
        let defined = |line: &&'a str| {
            leading_name(line)
                .filter(|name| is_alias(name) && line[name.len()..].starts_with(" = "))
        };
        Self {
            prefixes,
            volatile,
            aliases: lines.iter().filter_map(defined).collect(),
            live: HashMap::new(),
            owners: HashMap::new(),
        }
    }

    /// At a label FileCheck may forget all variables but those of aliases, whose names start with `$`.
    pub(super) fn forget_values(&mut self) {
        self.live.retain(|name, _| is_alias(name));
        self.owners.retain(|_, name| is_alias(name));
    }

    fn name_at<'t>(&self, text: &'t str) -> Option<&'t str> {
        leading_name(text).filter(|name| !is_alias(name) || self.aliases.contains(name))
    }

    pub(super) fn has_names(&self, text: &str) -> bool {
        (text.char_indices()).any(|(offset, _)| self.name_at(&text[offset..]).is_some())
    }

    /// The pattern for `text`, with no variables.
    pub(super) fn literal(&mut self, text: &str) -> String {
        self.write(text, None)
    }

    /// The pattern for `line`, from the byte `start` on.
    pub(super) fn line(&mut self, line: &str, start: usize) -> String {
        let (indent, code) = (indentation(line).len(), line.trim());
        if code.starts_with('}') {
            self.live.retain(|_, scope| *scope <= indent);
        }
        let has_results = code.starts_with(['%', '#', '!']);
        let results = line.find(" = ").filter(|_| has_results).unwrap_or(0);
        let is_region_head = code.starts_with('^') || code.ends_with('{');
        let scopes = Scopes {
            results_end: results.saturating_sub(start),
            of_results: indent,
            of_others: indent + usize::from(is_region_head),
        };
        self.write(&line[start..], Some(scopes))
    }

    fn write(&mut self, text: &str, scopes: Option<Scopes>) -> String {
        let volatile = self.volatile.captures_iter(text);
        let volatile = volatile.filter_map(|found| found.get(1).or(found.get(2)));
        let skipped: HashMap<_, _> = volatile.map(|it| (it.start(), it.as_str())).collect();
        let (mut out, mut offset, mut is_quoted) = (String::new(), 0, false);
        while let Some(first) = text[offset..].chars().next() {
            let rest = &text[offset..];
            let name = self.name_at(rest).filter(|_| !is_quoted);
            let taken = if let Some(skipped) = skipped.get(&offset) {
                push_regex(&mut out, ".+");
                skipped
            } else if let Some((name, scopes)) = name.zip(scopes) {
                out += &self.variable(name, offset < scopes.results_end, scopes);
                name
            } else if rest.starts_with("[[") || rest.starts_with("{{") {
                let run = &rest[..rest.len() - rest.trim_start_matches(first).len()];
                let one = if first == '[' { r"\[" } else { "[{]" };
                push_regex(&mut out, &one.repeat(run.len()));
                run
            } else if rest.starts_with(r#"\""#) || rest.starts_with(r"\\") {
                out += &rest[..2];
                &rest[..2]
            } else {
                if first.is_control() && first != '\t' {
                    push_regex(&mut out, &".".repeat(first.len_utf8()));
                } else if self.completes_directive(&text[..offset], rest) {
                    push_regex(&mut out, &format!("[{first}]"));
                } else {
                    out.push(first);
                }
                &rest[..first.len_utf8()]
            };
            let quotes = taken.matches('"').count();
            is_quoted ^= !taken.starts_with('\\') && quotes % 2 == 1;
            offset += taken.len();
        }
        out
    }

    /// Whether the first character of `rest` would make the test's line mean something to lit, to
    /// FileCheck or to the tool that reads the test.
    fn completes_directive(&self, before: &str, rest: &str) -> bool {
        match rest.as_bytes() {
            [b':', ..] => {
                let is_inside = |it: char| it.is_ascii_alphanumeric() || "_-{}".contains(it);
                let word = &before[before.trim_end_matches(is_inside).len()..];
                word.split('{').any(|it| self.is_reserved(it))
            }
            [b'.'] => before.ends_with("END"),
            [b'-', ..] => ["expected", "// ----"]
                .iter()
                .any(|it| before.ends_with(it)),
            _ => false,
        }
    }

    /// Whether `word` and a colon may be a directive.
    fn is_reserved(&self, word: &str) -> bool {
        let is_directive = |prefix: &&str| {
            let suffix = word.trim_start_matches('$').strip_prefix(*prefix);
            suffix.is_some_and(|it| {
                let is_kind = |kind: &&str| it.get(1..).is_some_and(|it| it.starts_with(*kind));
                let kinds = ["NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL", "COUNT"];
                it.is_empty() || kinds.iter().any(is_kind)
            })
        };
        ends_in_keyword(word) || self.prefixes.iter().any(is_directive)
    }

    /// A use of the variable for `name`, or its definition if the name is not in scope.
    fn variable(&mut self, name: &str, is_result: bool, scopes: Scopes) -> String {
        let (sigil, word) = name.split_at(1);
        let global = if is_alias(name) { "$" } else { "" };
        let is_number = word.starts_with(|it: char| it.is_ascii_digit());
        let word = word.replace(['$', '.'], "_").to_uppercase();
        let mut variable = format!("{global}{}{word}", if is_number { "V" } else { "" });
        while self.is_reserved(&variable) || self.owners.get(&variable).is_some_and(|it| it != name)
        {
            variable.push('_');
        }
        if self.live.contains_key(name) {
            return format!("{sigil}[[{variable}]]");
        }
        let (scope, regex) = if is_result {
            (scopes.of_results, ".+")
        } else {
            (scopes.of_others, "[^ ,]+")
        };
        let scope = if is_alias(name) { 0 } else { scope };
        self.live.insert(name.to_owned(), scope);
        self.owners.insert(variable.clone(), name.to_owned());
        format!("{sigil}[[{variable}:{regex}]]")
    }
}

/// How far the names that a line introduces reach: to a `}` that is indented less than their scope.
#[derive(Clone, Copy)]
struct Scopes {
    /// Where the names before the line's `=` end.
    results_end: usize,
    of_results: usize,
    of_others: usize,
}

fn push_regex(out: &mut String, regex: &str) {
    // A brace just before would be taken for the first of the two that open it.
    let brace = if out.ends_with('{') {
        out.pop().map(|_| "[{]")
    } else {
        None
    };
    out.extend(["{{", brace.unwrap_or_default(), regex, "}}"]);
}

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
