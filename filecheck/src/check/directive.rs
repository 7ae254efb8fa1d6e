//! Finds the directives of a check file and groups them into steps.

use std::sync::Arc;

use super::Options;
use super::pattern::{Kind, Pattern};
use super::variables::Declarations;
use crate::source::{Source, eat, eat_while, trim_end, trim_start};

const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("EMPTY", Kind::Empty),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
];

#[derive(Debug)]
pub(super) struct Directive {
    pub(super) kind: Kind,
    /// As in `CHECK-NEXT`.
    pub(super) name: String,
    pub(super) pattern: Pattern,
    pub(super) source: Arc<Source>,
    pub(super) offset: usize,
}

/// A directive that must match in order, and the `DAG` and `NOT` directives before it.
#[derive(Debug)]
pub(super) struct Step {
    pub(super) unordered: Vec<Arc<Directive>>,
    /// Absent in a last step, which runs to the end of the input.
    pub(super) ordered: Option<Directive>,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

struct Prefix<'a> {
    name: &'a str,
    is_comment: bool,
    is_used: bool,
}

/// The prefixes in force, longest first.
fn prefixes(options: &Options) -> Result<Vec<Prefix<'_>>, String> {
    let mut prefixes: Vec<Prefix> = Vec::new();
    for (given, defaults, role) in [
        (&options.check_prefixes, &["CHECK"][..], "check"),
        (&options.comment_prefixes, &["COM", "RUN"], "comment"),
    ] {
        let defaults = if given.is_empty() { defaults } else { &[] };
        for name in given
            .iter()
            .map(String::as_str)
            .chain(defaults.iter().copied())
        {
            let fault = if name.is_empty() {
                "not be the empty string"
            } else if !name.bytes().all(is_word) {
                "contain only alphanumeric characters, hyphens, and underscores"
            } else if prefixes.iter().any(|prefix| prefix.name == name) {
                "be unique among check and comment prefixes"
            } else {
                prefixes.push(Prefix {
                    name,
                    is_comment: role == "comment",
                    is_used: false,
                });
                continue;
            };
            return Err(format!(
                "error: supplied {role} prefix must {fault}: '{name}'"
            ));
        }
    }
    prefixes.sort_by_key(|prefix| std::cmp::Reverse(prefix.name.len()));
    Ok(prefixes)
}

/// What follows a prefix, up to and including the colon.
struct Suffix {
    kind: Kind,
    is_literal: bool,
}

/// Takes a suffix from the front of `rest`. Text that only looks like one gives `None`.
fn eat_suffix(rest: &mut &[u8], prefix: &str) -> Result<Option<Suffix>, String> {
    let is_misspelled = eat(rest, "_");
    let mut kind = Kind::Plain { count: 1 };
    if is_misspelled || eat(rest, "-") {
        let combines_not = |other: &str| {
            [format!("{other}-NOT:"), format!("NOT-{other}:")]
                .iter()
                .any(|both| rest.starts_with(both.as_bytes()))
        };
        if ["DAG", "NEXT", "SAME", "EMPTY"]
            .into_iter()
            .any(combines_not)
        {
            return Err(format!("unsupported -NOT combo on prefix '{prefix}'"));
        }
        if eat(rest, "COUNT-") {
            let count = (eat_while(rest, |byte| byte.is_ascii_digit())
                .parse::<i32>()
                .ok())
            .filter(|&count| count > 0 && matches!(rest.first(), Some(b':' | b'{')))
            .ok_or_else(|| format!("invalid count in -COUNT specification on prefix '{prefix}'"))?;
            kind = Kind::Plain {
                count: count.unsigned_abs(),
            };
        } else if let Some((_, named)) = SUFFIXES.iter().find(|(name, _)| eat(rest, name)) {
            kind = *named;
        } else {
            return Ok(None);
        }
    }
    let is_literal = eat(rest, "{");
    if is_literal {
        loop {
            *rest = rest.trim_ascii_start();
            if !eat(rest, "LITERAL") {
                return Ok(None);
            }
            *rest = rest.trim_ascii_start();
            if !eat(rest, ",") {
                break;
            }
        }
    }
    match eat(rest, if is_literal { "}:" } else { ":" }) {
        true if is_misspelled => Err(format!(
            "misspelled directive: write '-' after '{prefix}', not '_'"
        )),
        found => Ok(found.then_some(Suffix { kind, is_literal })),
    }
}

fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}

struct Reader<'a> {
    options: &'a Options,
    declared: &'a mut Declarations,
}

impl Reader<'_> {
    /// Reads the pattern that lies between `offset` and `end`.
    fn directive(
        &mut self,
        prefix: &str,
        Suffix { kind, is_literal }: Suffix,
        source: &Arc<Source>,
        std::ops::Range { start: offset, end }: std::ops::Range<usize>,
        line: Option<usize>,
    ) -> Result<Directive, String> {
        let name = match SUFFIXES.iter().find(|suffix| suffix.1 == kind) {
            Some((suffix, _)) => format!("{prefix}-{suffix}"),
            None if kind == (Kind::Plain { count: 1 }) => prefix.to_owned(),
            None => format!("{prefix}-COUNT"),
        };
        let error = |at: usize, message: &str| source.diagnostic(offset + at, "error", message);
        let text = &source.text[offset..end];
        let text = if keeps_margins(self.options) {
            text
        } else {
            trim_end(text)
        };
        let pattern = match (kind, text) {
            (Kind::Empty, []) => Pattern::empty_line(),
            (Kind::Empty, _) => {
                return Err(error(
                    0,
                    &format!(
                        "found non-empty check string for empty check with prefix '{prefix}:'"
                    ),
                ));
            }
            (_, []) => {
                return Err(error(
                    0,
                    &format!("found empty check string with prefix '{prefix}:'"),
                ));
            }
            _ if is_literal => Pattern::literal(text, self.options),
            _ => Pattern::parse(text, kind, line, self.options, self.declared)
                .map_err(|(at, message)| error(at, &message))?,
        };
        if kind == Kind::Label && pattern.has_variables() {
            return Err(error(
                0,
                &format!("found '{name}:' with variable definition or use"),
            ));
        }
        Ok(Directive {
            kind,
            name,
            pattern,
            source: source.clone(),
            offset,
        })
    }

    fn implicit_not(&mut self, pattern: &str) -> Result<Arc<Directive>, String> {
        const FLAG: &str = "-implicit-check-not='";
        let source = Arc::new(Source::new(
            "command line",
            format!("{FLAG}{pattern}'").as_bytes(),
            false,
        ));
        let suffix = Suffix {
            kind: Kind::Not,
            is_literal: false,
        };
        self.directive(
            "IMPLICIT-CHECK",
            suffix,
            &source,
            FLAG.len()..source.text.len() - 1,
            None,
        )
        .map(Arc::new)
    }
}

/// Whether the blanks around a pattern are part of it.
fn keeps_margins(options: &Options) -> bool {
    options.strict_whitespace && options.match_full_lines
}

pub(super) fn parse(
    source: Source,
    options: &Options,
    declared: &mut Declarations,
) -> Result<Vec<Step>, String> {
    let source = Arc::new(source);
    let text = &source.text[..];
    let mut prefixes = prefixes(options)?;
    let mut reader = Reader { options, declared };
    let implicit: Vec<_> = options
        .implicit_check_not
        .iter()
        .map(|pattern| reader.implicit_not(pattern))
        .collect::<Result<_, _>>()?;

    let mut steps = Vec::new();
    let mut unordered = implicit.clone();
    let mut next = 0;
    while next < text.len() {
        let start = next;
        let word = eat_while(&mut &text[start..], is_word);
        next += word.len().max(1);
        let Some(prefix) = prefixes
            .iter_mut()
            .find(|prefix| word.starts_with(prefix.name))
        else {
            continue;
        };
        let mut rest = &text[start + prefix.name.len()..];
        if prefix.is_comment {
            if rest.starts_with(b":") {
                next = line_end(text, start);
            }
            continue;
        }
        let error = |message: String| source.diagnostic(start, "error", &message);
        let Some(suffix) = eat_suffix(&mut rest, prefix.name).map_err(error)? else {
            continue;
        };
        prefix.is_used = true;
        let offset = text.len()
            - if keeps_margins(options) {
                rest
            } else {
                trim_start(rest)
            }
            .len();
        next = line_end(text, offset);
        let line = Some(source.line_of(start) + 1);
        let directive = reader.directive(prefix.name, suffix, &source, offset..next, line)?;
        match directive.kind {
            Kind::Dag | Kind::Not => unordered.push(Arc::new(directive)),
            Kind::Next | Kind::Same | Kind::Empty if steps.is_empty() => {
                return Err(error(format!(
                    "found '{}' without previous '{}: line",
                    directive.name, prefix.name
                )));
            }
            _ => steps.push(Step {
                unordered: std::mem::replace(&mut unordered, implicit.clone()),
                ordered: Some(directive),
            }),
        }
    }
    if !unordered.is_empty() {
        steps.push(Step {
            unordered,
            ordered: None,
        });
    }
    // Implicit patterns are a test on their own, unless a prefix was asked for by name.
    if implicit.is_empty() || !options.check_prefixes.is_empty() {
        require_used(&prefixes, options)?;
    }
    Ok(steps)
}

fn require_used(prefixes: &[Prefix], options: &Options) -> Result<(), String> {
    let unused: Vec<_> = (prefixes.iter())
        .filter(|prefix| !prefix.is_comment && !prefix.is_used)
        .map(|prefix| format!("'{}:'", prefix.name))
        .collect();
    if unused.is_empty()
        || (options.allow_unused_prefixes && prefixes.iter().any(|prefix| prefix.is_used))
    {
        return Ok(());
    }
    let plural = if unused.len() > 1 { "es" } else { "" };
    Err(format!(
        "error: no check strings found with prefix{plural} {}",
        unused.join(", ")
    ))
}
