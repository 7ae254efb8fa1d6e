//! Renaming a value, a block, a symbol or an alias.
//!
//! The new text is read before it is offered. If any name would then mean something else, or a new
//! error would appear, the new name is refused.

use std::sync::LazyLock;

use lsp_types::Uri;
use regex::Regex;

use super::Part;
use crate::Workspace;
use crate::text::{Span, Text, is_in_name};

/// A name after its first character. `#1` after that of a value is no part of it.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^("([^"\\]|\\.)*"|[A-Za-z0-9_$.-]*)"#).expect("the regex is valid")
});

/// The name at `offset`, without its first character.
pub(crate) fn renamable(part: &Part, text: &Text, offset: usize) -> Option<Span> {
    Some(bare(text, &part.bindings.index.name_at(offset)?.span))
}

/// The replacements that give the name at `offset` in `part` the name `new`, or why there are none.
pub(crate) fn rename(
    (workspace, uri, text): (&Workspace, &Uri, &Text),
    part: &Part,
    offset: usize,
    new: &str,
) -> Result<Vec<(Span, String)>, String> {
    let (bindings, old) = (&part.bindings, text.as_str());
    let name = bindings.index.name_at(offset);
    let name = name.ok_or("only a value, a block, a symbol or an alias can be renamed")?;
    let sigil = &old[name.span.start..=name.span.start];
    let new = new.strip_prefix(sigil).unwrap_or(new);
    check_spelling(sigil, new)
        .map_err(|rule| format!("'{sigil}{new}' is not a valid name: {rule}"))?;

    let spelling = &old[name.span.start..bare(text, &name.span).end];
    let holds_name = |body: &Span| {
        let mut rests = old[body.clone()].split(spelling).skip(1);
        rests.any(|rest| !rest.starts_with(is_in_name))
    };
    if bindings.verbatim.iter().any(holds_name) {
        return Err(format!(
            "'{spelling}' may be used within a type or an attribute that is not declared"
        ));
    }

    let names = bindings
        .index
        .names
        .iter()
        .filter(|it| it.entity == name.entity);
    let mut edits: Vec<_> = names
        .map(|it| (bare(text, &it.span), new.to_owned()))
        .collect();
    let definition = &bindings.index.entities[name.entity].definition;
    if let Some(op) = bindings
        .ops
        .iter()
        .find(|op| Some(&op.name) == definition.as_ref())
    {
        let literal = op
            .name_literal
            .clone()
            .ok_or("the symbol's name is not written in its op")?;
        edits.push((literal, format!("\"{}\"", new.trim_matches('"'))));
        edits.sort_by_key(|edit| edit.0.start);
    }

    let (mut edited, mut copied) = (String::new(), 0);
    for (span, replacement) in &edits {
        edited.extend([&old[copied..span.start], replacement]);
        copied = span.end;
    }
    let end = edited.len() + part.end - copied;
    let parts = super::read(
        workspace,
        uri,
        &Text::new(edited + &old[copied..], text.encoding()),
    );
    let meanings = |part: &Part| {
        let entities = part.bindings.index.names.iter().map(|it| it.entity);
        (Vec::from_iter(entities), part.bindings.redefinitions)
    };
    let keeps_meanings = |after: &&Part| {
        let (before, after) = (meanings(part), meanings(after));
        before.0 == after.0 && before.1 >= after.1
    };
    match parts.iter().find(|it| it.end == end).filter(keeps_meanings) {
        None => Err(format!("'{sigil}{new}' is already in use")),
        Some(after) if after.faults > part.faults => Err(format!(
            "the name '{sigil}{new}' would make the file invalid"
        )),
        Some(_) => Ok(edits),
    }
}

fn bare(text: &Text, name: &Span) -> Span {
    let start = name.start + 1;
    let found = NAME.find(&text.as_str()[start..name.end]);
    start..start + found.map_or(0, |it| it.len())
}

/// Fails with the rule that `name` breaks.
fn check_spelling(sigil: &str, name: &str) -> Result<(), &'static str> {
    let (pattern, rule) = match sigil {
        "%" | "^" => (
            "[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*",
            "write a number, or letters, digits and '_$.-' with no digit first",
        ),
        "@" => (
            r#"[A-Za-z_][A-Za-z0-9_$.]*|"[^"\\\p{Cc}]+""#,
            "write a letter or '_' and then letters, digits and '_$.', or put the name in quotes",
        ),
        _ => (
            "[A-Za-z_$][A-Za-z0-9_$-]*",
            "write letters, digits and '_$-' with no digit or '-' first",
        ),
    };
    let whole = Regex::new(&format!("^({pattern})$")).expect("the regex is valid");
    whole.is_match(name).then_some(()).ok_or(rule)
}
