//! Completion of ops, types, values, blocks, symbols and aliases.
//!
//! The line tells what belongs at the cursor, since the op there is seldom one that can be parsed.

use std::collections::HashSet;
use std::sync::LazyLock;

use lsp_types::CompletionItemKind as Kind;
use regex::Regex;
use toy_ir::{Attr, FloatKind, OpFlag, builtin};

use super::Part;
use super::bindings::Scope;
use crate::completion::Offer;
use crate::text::{Span, Text, is_in_name};

/// The builtin types other than floats, or the words that start them.
const TYPES: [&str; 13] = [
    "i1", "i8", "i16", "i32", "i64", "index", "none", "complex", "memref", "tensor", "tuple",
    "vector", "i128",
];

/// A type of more bytes than this is not offered.
const MAX_TYPE: usize = 200;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the regex is valid")
}

/// What may precede the name of an op on its line.
static BEFORE_OP: LazyLock<Regex> = LazyLock::new(|| {
    let result = r"%[\w$.-]+(\s*:\s*\d+)?\s*";
    regex(&format!(r#"(?-u)^\s*({result}(,\s*{result})*=\s*)?"?$"#))
});

/// What may precede a type on its line.
static BEFORE_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    let list = r"(:|->|\bfunc\b|^\s*!)[^{]*([,(<]|\bto|\binto)";
    regex(&format!(r"(:|->|^\s*![^=]*=|{list})\s*$"))
});

/// The sizes between the `<` of a shaped type and its element type.
static SIZES: LazyLock<Regex> = LazyLock::new(|| regex(r"<(([0-9]+|[?*]|\[[0-9]+\])x)+"));

/// The start of a line, up to a place within a comment or a string.
static IN_TEXT: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"^([^"]|"([^"\\]|\\.)*")*(//.*|"([^"\\]|\\.)*)$"#));

/// What has been typed of a name at `offset`, and what could stand there.
pub(crate) fn complete(part: &Part, text: &Text, offset: usize) -> Option<(Span, Vec<Offer>)> {
    let line_start = text.line_around(offset).start.max(text.start()).min(offset);
    let line = &text.as_str()[line_start..offset];
    let before = line.trim_end_matches(is_in_name);
    let start = line_start + before.len();
    if BEFORE_OP.is_match(before) {
        return Some((start..offset, ops(part, start, before.ends_with('"'))));
    }
    if IN_TEXT.is_match(line) {
        return None;
    }
    let before_suffix = line.trim_end_matches(|c| is_in_name(c) || c == '-');
    if let Some(sigil) = before_suffix
        .chars()
        .last()
        .filter(|&it| "%^@#!".contains(it))
    {
        let typed = line_start + before_suffix.len() - 1..offset;
        return Some((typed.clone(), prefixed(part, text, sigil, typed.start)));
    }
    let start = match SIZES.find_iter(line).last() {
        Some(sizes) if sizes.end() >= before.len() => line_start + sizes.end(),
        _ if BEFORE_TYPE.is_match(before) => start,
        _ => return None,
    };
    Some((start..offset, types(part, text, start)))
}

fn ops(part: &Part, offset: usize, is_quoted: bool) -> Vec<Offer> {
    let implied = (!is_quoted).then(|| default_dialect(part, offset));
    let mut offers = Vec::new();
    for kind in part.ir.op_kinds() {
        let short = kind.name().split_once('.');
        let short = short.filter(|it| Some(it.0) == implied && !it.1.contains('.'));
        let names = short.map(|it| it.1).into_iter().chain([kind.name()]);
        offers.extend(names.map(|name| Offer::new(name, Kind::FUNCTION, kind.summary())));
    }
    offers
}

/// The dialect whose prefix may be left out at `offset`.
fn default_dialect(part: &Part, offset: usize) -> &'static str {
    match scopes_around(part, offset).find_map(|scope| scope.owner) {
        Some(op) => part.bindings.ops[op]
            .kind
            .decl()
            .default_dialect
            .unwrap_or_default(),
        None => builtin::dialect().name(),
    }
}

/// The names that start with `sigil`.
fn prefixed(part: &Part, text: &Text, sigil: char, offset: usize) -> Vec<Offer> {
    let bindings = &part.bindings;
    let definition = |entity: usize| bindings.index.entities[entity].definition.clone();
    let spelling = |entity| definition(entity).map_or("", |span| &text.as_str()[span]);
    match sigil {
        '%' => {
            let visible = visible_values(part, offset).into_iter();
            visible
                .flat_map(|it| value_offers(spelling(it), part.types_of(it)))
                .collect()
        }
        '^' => {
            let scope = scopes_around(part, offset).take(1);
            let blocks = scope.flat_map(|scope| &scope.blocks);
            blocks
                .map(|&it| Offer::new(spelling(it), Kind::REFERENCE, ""))
                .collect()
        }
        '@' => {
            let symbols = bindings.ops.iter().filter_map(|op| {
                let name = Attr::symbol_ref(&part.ir, op.symbol?.0);
                let name = name.display(&part.ir).to_string();
                Some(Offer::new(name, Kind::FUNCTION, op.kind.name()))
            });
            symbols.collect()
        }
        '#' => {
            let attrs = part.ir.dialects().flat_map(|dialect| dialect.decl().attrs);
            let attrs =
                attrs.map(|it| Offer::new(format!("#{}", it.name), Kind::CONSTANT, it.summary));
            attrs.chain(aliases(part, text, sigil, offset)).collect()
        }
        _ => {
            let types = types(part, text, offset).into_iter();
            types.filter(|it| it.name.starts_with(sigil)).collect()
        }
    }
}

/// The values that are defined before `offset` in the regions around it, up to an isolated op.
fn visible_values(part: &Part, offset: usize) -> Vec<usize> {
    let (ops, mut visible) = (&part.bindings.ops, Vec::new());
    for scope in scopes_around(part, offset) {
        let ready = scope.values.iter().filter(|it| it.1 <= offset);
        visible.extend(ready.map(|it| it.0));
        if scope
            .owner
            .is_some_and(|op| ops[op].kind.has(OpFlag::IsolatedFromAbove))
        {
            break;
        }
    }
    visible
}

/// One offer, or one for each of several results.
fn value_offers(name: &str, mut types: Vec<String>) -> Vec<Offer> {
    if types.len() <= 1 {
        return vec![Offer::new(
            name,
            Kind::VARIABLE,
            types.pop().unwrap_or_default(),
        )];
    }
    let numbered = types.into_iter().enumerate();
    let offers =
        numbered.map(|(number, ty)| Offer::new(format!("{name}#{number}"), Kind::VARIABLE, ty));
    offers.collect()
}

/// The builtin types, those of the dialects, the aliases, and the types that the part already has.
fn types(part: &Part, text: &Text, offset: usize) -> Vec<Offer> {
    let offer = |name: &str, detail: &str| Offer::new(name, Kind::CLASS, detail);
    let floats = FloatKind::ALL.iter().map(|it| it.name());
    let builtin = TYPES.into_iter().chain(floats).map(|name| offer(name, ""));
    let declared = part.ir.dialects().flat_map(|dialect| dialect.decl().types);
    let declared = declared.map(|it| offer(&format!("!{}", it.name), it.summary));
    let written = part
        .bindings
        .types
        .iter()
        .filter(|it| it.len() <= MAX_TYPE && !it.contains(&offset));
    let written: HashSet<_> = written.map(|it| &text.as_str()[it.clone()]).collect();
    let written = written
        .into_iter()
        .filter(|it| !it.contains('\n'))
        .map(|it| offer(it, ""));
    let all = builtin
        .chain(declared)
        .chain(aliases(part, text, '!', offset));
    all.chain(written).collect()
}

fn aliases(part: &Part, text: &Text, sigil: char, offset: usize) -> impl Iterator<Item = Offer> {
    let entities = part.bindings.index.entities.iter();
    let definitions = entities.filter_map(|it| it.definition.clone());
    definitions.filter_map(move |span| {
        let name = Some(&text.as_str()[span.clone()]);
        let name = name.filter(|it| it.starts_with(sigil) && span.start != offset)?;
        let rest = &text.as_str()[span.end..text.line_around(span.end).end];
        let value = rest[..rest.floor_char_boundary(MAX_TYPE)].trim_start_matches([' ', '=']);
        Some(Offer::new(name, Kind::CONSTANT, value))
    })
}

/// The innermost first.
fn scopes_around(part: &Part, offset: usize) -> impl Iterator<Item = &Scope> {
    let scopes = part.bindings.scopes.iter().rev();
    scopes.filter(move |it| (it.span.start..=it.span.end).contains(&offset))
}
