//! Reads the directives of a test file: `RUN:`, `DEFINE:`, `REQUIRES:` and the others.

use super::condition;
use crate::source::Source;

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Run,
    Define,
    Redefine,
    Requires,
    Unsupported,
    ExpectedFailure,
    AllowRetries,
    End,
}

const KEYWORDS: [(&str, Keyword); 8] = [
    ("RUN:", Keyword::Run),
    ("DEFINE:", Keyword::Define),
    ("REDEFINE:", Keyword::Redefine),
    ("REQUIRES:", Keyword::Requires),
    ("UNSUPPORTED:", Keyword::Unsupported),
    ("XFAIL:", Keyword::ExpectedFailure),
    ("ALLOW_RETRIES:", Keyword::AllowRetries),
    ("END.", Keyword::End),
];

#[derive(Default)]
pub(super) struct Script {
    /// Each step, with the offset of its keyword.
    pub(super) steps: Vec<(usize, Step)>,
    /// Why the test cannot run here.
    pub(super) skip_reason: Option<String>,
    pub(super) expects_failure: bool,
    /// How often it is run again if it fails.
    pub(super) retries: Option<usize>,
}

/// A directive whose place among the others matters.
pub(super) enum Step {
    Run(String),
    Define { name: String, value: String },
    Redefine { name: String, value: String },
}

/// A directive, with the lines that continue it.
struct Directive {
    offset: usize,
    keyword: Keyword,
    text: String,
}

/// The first keyword in `line`: its offset, itself, and the text after it. As in lit, it counts even
/// at the end of a longer word.
fn find_keyword(line: &[u8]) -> Option<(usize, Keyword, &[u8])> {
    let found = KEYWORDS.iter().filter_map(|&(name, keyword)| {
        let start = memchr::memmem::find(line, name.as_bytes())?;
        Some((start, keyword, &line[start + name.len()..]))
    });
    found.min_by_key(|found| found.0)
}

/// Whether `word` and a colon would be taken for a keyword.
pub(super) fn ends_in_keyword(word: &str) -> bool {
    let mut names = KEYWORDS
        .iter()
        .filter_map(|(name, _)| name.strip_suffix(':'));
    names.any(|name| word.ends_with(name))
}

impl Keyword {
    /// Whether a line with this keyword may stand between a directive and its continuation.
    fn may_interrupt(self, other: Self) -> bool {
        let is_step = |it| matches!(it, Self::Run | Self::Define | Self::Redefine);
        !(is_step(self) && is_step(other))
    }
}

fn directives(source: &Source) -> Result<Vec<Directive>, String> {
    let (mut directives, mut unfinished) = (Vec::new(), Vec::<Directive>::new());
    for (start, line) in source.lines(0..source.text.len()) {
        let Some((column, keyword, text)) = find_keyword(line) else {
            continue;
        };
        let offset = start + column;
        let error = |message| source.diagnostic(offset, "error", message);
        let text = str::from_utf8(text).map_err(|_| error("this directive is not UTF-8"))?;
        let text = with_line_numbers(text.trim_end(), source.line_of(start) + 1);
        let mut directive = match unfinished.iter().position(|it| it.keyword == keyword) {
            Some(earlier) => unfinished.remove(earlier),
            None if keyword == Keyword::End && text.is_empty() => break,
            None if keyword == Keyword::End => continue,
            None if !unfinished
                .iter()
                .all(|it| keyword.may_interrupt(it.keyword)) =>
            {
                break;
            }
            None => Directive {
                offset,
                keyword,
                text: String::new(),
            },
        };
        if directive.offset != offset && matches!(keyword, Keyword::Define | Keyword::Redefine) {
            if text.is_empty() {
                return Err(error("this line continues a definition with nothing"));
            }
            directive.text.truncate(directive.text.trim_end().len());
            directive.text.extend([" ", text.trim_start()]);
        } else {
            directive.text += &text;
        }
        if directive.text.ends_with('\\') {
            directive.text.pop();
            unfinished.push(directive);
        } else {
            directives.push(directive);
        }
    }
    match unfinished.first() {
        Some(directive) => {
            let message = "this line ends in '\\' but nothing continues it";
            Err(source.diagnostic(directive.offset, "error", message))
        }
        None => Ok(directives),
    }
}

impl Script {
    pub(super) fn parse(
        source: &Source,
        has_feature: &dyn Fn(&str) -> bool,
    ) -> Result<Self, String> {
        let mut script = Self::default();
        for directive in directives(source)? {
            (script.add(&directive, has_feature))
                .map_err(|message| source.diagnostic(directive.offset, "error", &message))?;
        }
        let is_command = |(_, step): &(_, Step)| matches!(step, Step::Run(it) if !it.is_empty());
        if !script.steps.iter().any(is_command) {
            let message = "test has no 'RUN:' line; a file that is not a test belongs in a folder named Inputs";
            return Err(source.diagnostic(0, "error", message));
        }
        Ok(script)
    }

    fn add(
        &mut self,
        directive: &Directive,
        has_feature: &dyn Fn(&str) -> bool,
    ) -> Result<(), String> {
        let text = directive.text.trim();
        let step = match directive.keyword {
            Keyword::Run => Step::Run(text.to_owned()),
            Keyword::Define => {
                definition(text).map(|(name, value)| Step::Define { name, value })?
            }
            Keyword::Redefine => {
                definition(text).map(|(name, value)| Step::Redefine { name, value })?
            }
            Keyword::AllowRetries => {
                let retries = text.parse().map_err(|_| "expected a number of retries")?;
                return match self.retries.replace(retries) {
                    Some(_) => Err("a test may have only one 'ALLOW_RETRIES:' line".to_owned()),
                    None => Ok(()),
                };
            }
            keyword => return self.add_conditions(keyword, text, has_feature),
        };
        self.steps.push((directive.offset, step));
        Ok(())
    }

    fn add_conditions(
        &mut self,
        keyword: Keyword,
        list: &str,
        has_feature: &dyn Fn(&str) -> bool,
    ) -> Result<(), String> {
        for text in list
            .split(',')
            .map(str::trim)
            .filter(|text| !text.is_empty())
        {
            let holds = (keyword == Keyword::ExpectedFailure && text == "*")
                || condition::evaluate(text, has_feature)?;
            match (keyword, holds) {
                (Keyword::Requires, false) => self.skip_reason = Some(format!("requires {text}")),
                (Keyword::Unsupported, true) => {
                    self.skip_reason = Some(format!("unsupported with {text}"))
                }
                (Keyword::ExpectedFailure, true) => self.expects_failure = true,
                _ => {}
            }
        }
        Ok(())
    }
}

/// The name and the value in `%{name} = value`.
fn definition(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected '%{name} = value'")?;
    let name = name.trim_end();
    if super::substitute::braced_name(name) != Some(name) {
        return Err(format!(
            "'{name}' is not of the form '%{{name}}', with a letter or '_' and then letters, digits, '-', '_' and ':'"
        ));
    }
    Ok((name.to_owned(), value.trim_start().to_owned()))
}

/// Replaces `%(line)`, `%(line+n)` and `%(line-n)`.
fn with_line_numbers(text: &str, line: usize) -> String {
    const OPENING: &str = "%(line";
    let mut parts = text.split(OPENING);
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let replaced = part.split_once(')').and_then(|(offset, rest)| {
            let offset: isize = match offset.replace(' ', "") {
                _ if offset.is_empty() => 0,
                signed if signed.starts_with(['+', '-']) => signed.parse().ok()?,
                _ => return None,
            };
            Some(format!("{}{rest}", offset.checked_add_unsigned(line)?))
        });
        result += &replaced.unwrap_or_else(|| format!("{OPENING}{part}"));
    }
    result
}
