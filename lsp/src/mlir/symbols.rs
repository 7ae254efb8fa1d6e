//! The outline of a file: the ops that define symbols.

#![expect(
    deprecated,
    reason = "`lsp_types` has a deprecated field that must be set"
)]

use std::collections::HashMap;

use lsp_types::{DocumentSymbol, Location, SymbolInformation, SymbolKind, Uri};
use toy_ir::{Attr, OpFlag};

use super::Part;
use crate::text::Text;

/// The outermost symbols of a part, with the others as their children.
pub(crate) fn symbols(part: &Part, text: &Text) -> Vec<DocumentSymbol> {
    let Part { bindings, ir, .. } = part;
    // The symbols that are finished, last first, by the symbol around them.
    let mut within = HashMap::<_, Vec<_>>::new();
    let in_order = |symbols: Vec<_>| symbols.into_iter().rev().collect();
    for (number, op) in bindings.ops.iter().enumerate().rev() {
        let Some((name, entity)) = op.symbol else {
            continue;
        };
        let kind = if op.kind.has(OpFlag::SymbolTable) {
            SymbolKind::MODULE
        } else if op.kind.has(OpFlag::IsolatedFromAbove) {
            SymbolKind::FUNCTION
        } else {
            SymbolKind::VARIABLE
        };
        let definition = bindings.index.entities[entity].definition.as_ref();
        let symbol = DocumentSymbol {
            name: Attr::symbol_ref(ir, name).display(ir).to_string(),
            detail: Some(op.kind.name().into()),
            kind,
            tags: None,
            deprecated: None,
            range: text.range(&op.extent),
            selection_range: text.range(definition.unwrap_or(&op.name)),
            children: within.remove(&Some(number)).map(in_order),
        };
        let parent = bindings
            .ancestors(op.parent)
            .find(|&it| bindings.ops[it].symbol.is_some());
        within.entry(parent).or_default().push(symbol);
    }
    within.remove(&None).map(in_order).unwrap_or_default()
}

/// The same symbols, for an editor that takes no tree.
pub(crate) fn flatten(
    uri: &Uri,
    symbols: Vec<DocumentSymbol>,
    container: Option<&str>,
) -> Vec<SymbolInformation> {
    let mut flat = Vec::new();
    for symbol in symbols {
        let inner = flatten(uri, symbol.children.unwrap_or_default(), Some(&symbol.name));
        flat.push(SymbolInformation {
            name: symbol.name,
            kind: symbol.kind,
            tags: None,
            deprecated: None,
            location: Location::new(uri.clone(), symbol.range),
            container_name: container.map(String::from),
        });
        flat.extend(inner);
    }
    flat
}
