//! `--verify-diagnostics`: the `expected-error {{text}}` comments of a file, and their matching.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use toy_ir::{Attr, Context, Diagnostic, Location, Severity, Source};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(concat!(
        r"expected-(?<kind>error|note|remark|warning)(?<re>-re)? *",
        r"(?:@(?<place>[+-][0-9]+|above|below|unknown))? *\{\{(?<text>.*)\}\}$"
    ))
    .expect("the regex is valid")
});

/// Which differences from the comments are failures.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Strictness {
    All,
    OnlyExpected,
}

/// What one part of a file expects, and how it has been disappointed so far.
pub struct Expectations {
    file: Attr,
    strictness: Strictness,
    comments: Vec<Expectation>,
    /// Indices into `comments`, by the line that they are about. `@unknown` has none.
    by_line: HashMap<Option<i64>, Vec<usize>>,
    faults: Vec<Diagnostic>,
}

struct Expectation {
    severity: Severity,
    text: String,
    regex: Option<Regex>,
    location: Location,
    is_met: bool,
}

impl Expectations {
    pub fn read(context: &Context, source: &Source, strictness: Strictness) -> Self {
        let mut this = Self {
            file: Attr::string(context, source.name()),
            strictness,
            comments: Vec::new(),
            by_line: HashMap::new(),
            faults: Vec::new(),
        };
        // `@above` and `@below` pass over the lines that hold other expectations.
        let mut above = i64::from(source.first_line()) - 1;
        let mut below = Vec::new();
        for (text, line) in source
            .bytes()
            .split(|&b| b == b'\n')
            .zip(source.first_line()..)
        {
            let text = String::from_utf8_lossy(text.trim_ascii_end());
            let Some(comment) = text
                .find("expected-")
                .and_then(|at| COMMENT.captures_at(&text, at))
            else {
                above = line.into();
                if !below.is_empty() {
                    this.by_line
                        .entry(Some(above))
                        .or_default()
                        .append(&mut below);
                }
                continue;
            };
            let Some(index) = this.add(&comment, line) else {
                continue;
            };
            let target = match group(&comment, "place") {
                "below" => {
                    below.push(index);
                    continue;
                }
                "above" => Some(above),
                "unknown" => None,
                "" => Some(line.into()),
                offset => Some(
                    offset
                        .parse()
                        .unwrap_or(i64::MAX)
                        .saturating_add(line.into()),
                ),
            };
            this.by_line.entry(target).or_default().push(index);
        }
        this
    }

    fn add(&mut self, comment: &Captures, line: u32) -> Option<usize> {
        let location = Location::file(self.file, line, comment.get(0)?.start() as u32 + 1);
        let text = group(comment, "text").to_owned();
        let regex = match comment.name("re").map(|_| compile(&text)).transpose() {
            Ok(regex) => regex,
            Err(why) => {
                self.faults.push(Diagnostic::error(location, why));
                return None;
            }
        };
        let severity = match &comment["kind"] {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            "remark" => Severity::Remark,
            _ => Severity::Note,
        };
        self.comments.push(Expectation {
            severity,
            text,
            regex,
            location,
            is_met: false,
        });
        Some(self.comments.len() - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.comments.is_empty()
    }

    /// Matches a diagnostic and its notes, and says whether the diagnostic itself was expected.
    pub fn meet(&mut self, context: &Context, diagnostic: &Diagnostic) -> bool {
        let is_expected = self.meet_one(context, diagnostic);
        // A test may well expect an error about a name that nobody has.
        let missing = diagnostic.missing();
        super::missing::record(missing.filter(|it| !is_expected || it.is_in_mlir()));
        for note in diagnostic.notes() {
            self.meet_one(context, note);
        }
        is_expected
    }

    fn meet_one(&mut self, context: &Context, diagnostic: &Diagnostic) -> bool {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let candidates = match diagnostic.location().file_position(context) {
            Some((file, ..)) if file != self.file => None,
            position => self.by_line.get(&position.map(|(_, line, _)| line.into())),
        };
        let matching = candidates.into_iter().flatten().copied();
        let matching = matching.filter(|&index| self.comments[index].matches(message));
        let best = matching.min_by_key(|&index| {
            let comment = &self.comments[index];
            (comment.severity != severity, comment.is_met)
        });
        let fault = match best.map(|index| &mut self.comments[index]) {
            Some(comment) if comment.severity == severity => {
                comment.is_met = true;
                return true;
            }
            _ if self.strictness == Strictness::OnlyExpected || diagnostic.is_hint() => {
                return false;
            }
            Some(comment) => Diagnostic::error(
                comment.location,
                format_args!(
                    "'{severity}' diagnostic emitted when expecting a '{}'",
                    comment.severity
                ),
            ),
            None => Diagnostic::error(
                diagnostic.location(),
                format_args!("unexpected {severity}: {message}"),
            ),
        };
        self.faults.push(fault);
        false
    }

    /// What was unexpected, and then what was expected in vain.
    pub fn into_faults(self) -> Vec<Diagnostic> {
        let unmet = self
            .comments
            .iter()
            .filter(|comment| !comment.is_met)
            .map(|comment| {
                let Expectation {
                    severity,
                    text,
                    location,
                    ..
                } = comment;
                Diagnostic::error(
                    *location,
                    format_args!("expected {severity} \"{text}\" was not produced"),
                )
            });
        self.faults.into_iter().chain(unmet).collect()
    }
}

impl Expectation {
    fn matches(&self, message: &str) -> bool {
        match &self.regex {
            Some(regex) => regex.is_match(message),
            None => message.contains(&self.text),
        }
    }
}

fn group<'a>(comment: &Captures<'a>, name: &str) -> &'a str {
    comment.name(name).map_or("", |found| found.as_str())
}

/// Plain text, with regular expressions between `{{` and `}}`.
fn compile(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::from("(?s)");
    while let Some((plain, rest)) = text.split_once("{{") {
        let (regex, rest) = rest
            .split_once("}}")
            .ok_or("found start of regex with no end '}}'")?;
        pattern += &format!("{}(?:{regex})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|error| format!("invalid regex: {error}"))
}
