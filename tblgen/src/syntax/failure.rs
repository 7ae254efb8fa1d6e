//! Words the failures of the grammar.

use pest::error::{ErrorVariant, InputLocation};

use super::parse::Rule;
use super::scanner::is_word;
use crate::Error;
use crate::source::{Loc, SourceMap};

pub(super) const STATEMENT_KEYWORDS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "foreach",
    "if",
    "let",
    "multiclass",
];
pub(super) const OTHER_KEYWORDS: [&str; 12] = [
    "bit", "bits", "code", "dag", "false", "field", "in", "int", "list", "string", "then", "true",
];

pub(super) fn syntax_error(
    error: &pest::error::Error<Rule>,
    text: &str,
    sources: &SourceMap,
) -> Error {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let position = sources.position(Loc(offset as u32));
    let ErrorVariant::ParsingError {
        positives: rules, ..
    } = &error.variant
    else {
        return Error::new(position, error.variant.message());
    };
    let wants_statement = rules.contains(&Rule::class) || rules.contains(&Rule::file);
    let mut expected: Vec<_> = rules.iter().filter_map(|&rule| describe(rule)).collect();
    if wants_statement {
        expected = vec!["a statement such as 'def', 'class' or 'let'"];
    } else if rules.contains(&Rule::unset) {
        expected.retain(|&what| what != "a name" && what != "an integer");
    }
    expected.sort_unstable();
    expected.dedup();
    let expected = match &expected[..] {
        [] => "something else".to_owned(),
        [only] => (*only).to_owned(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    };

    let rest = &text[offset..];
    let word = &rest[..rest
        .bytes()
        .take(80)
        .take_while(|&byte| is_word(byte))
        .count()];
    let found = match rest.chars().next() {
        None => "the end of the file".to_owned(),
        Some('"') => "a string".to_owned(),
        Some(_) if !word.is_empty() => format!("'{word}'"),
        Some(mark) => format!("'{mark}'"),
    };
    // A forgotten `;` belongs at the end of the line that lacks it, not at the start of the next.
    let position = match offset
        .checked_sub(1)
        .filter(|_| rules.contains(&Rule::missing_semicolon))
    {
        Some(before) => {
            let last = if text.as_bytes()[before] == b' ' {
                before - 1
            } else {
                before
            };
            let end = sources.position(Loc(last as u32)).advanced(1);
            if end.line() == position.line() {
                position
            } else {
                end
            }
        }
        None => position,
    };
    let error = Error::new(position, format!("expected {expected}, found {found}"));
    if wants_statement {
        error.with_suggestion(word, STATEMENT_KEYWORDS.iter().chain(&["include"]))
    } else {
        error
    }
}

/// What a rule is called in "expected ...". Optional continuations are not worth a mention.
fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::missing_semicolon => "';'",
        Rule::missing_comma => "','",
        Rule::missing_equals => "'='",
        Rule::missing_open_brace | Rule::block => "'{'",
        Rule::missing_open_paren => "'('",
        Rule::missing_close_brace => "'}'",
        Rule::missing_close_bracket => "']'",
        Rule::missing_close_paren => "')'",
        Rule::missing_close_angle => "'>'",
        Rule::missing_in => "'in'",
        Rule::missing_then => "'then'",
        Rule::parents => "':'",
        Rule::identifier | Rule::assignment | Rule::parent | Rule::record_name => "a name",
        Rule::value | Rule::range | Rule::ranges | Rule::dag_argument | Rule::unset => "a value",
        Rule::dag_name => "a '$name'",
        Rule::integer => "an integer",
        Rule::ty => "a type",
        Rule::declaration => "a declaration",
        _ => return None,
    })
}
