//! Completion of the names of ops.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lsp_types::{CompletionItem, CompletionItemKind, TextEdit};
use regex::Regex;
use toy_ir::builtin;

use super::Part;
use crate::text::{Text, is_in_name};

/// What may precede the name of an op on its line. The text is consulted rather than the parser,
/// which may have stopped at a mistake further up.
static BEFORE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let result = r"%[\w$.-]+(\s*:\s*\d+)?\s*";
    let pattern = format!(r#"(?-u)^\s*({result}(,\s*{result})*=\s*)?"?$"#);
    Regex::new(&pattern).expect("the regex is valid")
});

/// Every op, if the name of one belongs at `offset`. The editor narrows them down.
pub(crate) fn complete(part: &Part, text: &Text, offset: usize) -> Option<Vec<CompletionItem>> {
    let line_start = text.line_around(offset).start.max(text.start()).min(offset);
    let before = text.as_str()[line_start..offset].trim_end_matches(is_in_name);
    if !BEFORE_NAME.is_match(before) {
        return None;
    }
    let start = line_start + before.len();
    let implied = (!before.ends_with('"')).then(|| default_dialect(part, start));
    let mut kinds = BTreeMap::new();
    for kind in part.ir.op_kinds() {
        kinds.insert(kind.name(), kind);
        let short = kind.name().split_once('.');
        if let Some((_, short)) = short.filter(|it| Some(it.0) == implied && !it.1.contains('.')) {
            kinds.insert(short, kind);
        }
    }
    let range = text.range(&(start..offset));
    let items = kinds.into_iter().map(|(name, kind)| CompletionItem {
        kind: Some(CompletionItemKind::FUNCTION),
        text_edit: Some(TextEdit::new(range, name.into()).into()),
        ..CompletionItem::new_simple(name.into(), kind.summary().into())
    });
    Some(items.collect())
}

/// The dialect whose prefix may be left out at `offset`.
fn default_dialect(part: &Part, offset: usize) -> &'static str {
    let ops = &part.index.ops;
    let last = ops
        .partition_point(|op| op.name.start < offset)
        .checked_sub(1);
    let mut around = part.index.ancestors(last).map(|op| &ops[op]);
    match around.find(|op| op.op.is_none() || offset < op.extent.end) {
        Some(op) => op.kind.decl().default_dialect.unwrap_or_default(),
        None => builtin::dialect().name(),
    }
}
