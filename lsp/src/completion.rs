//! Turns the names that a language offers at the cursor into the editor's list.

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, TextEdit};

use super::text::{Span, Text};

/// The editor narrows a list of up to this many down by itself. For more, it has to ask again.
const MAX_OFFERS: usize = 2000;

pub(crate) struct Offer {
    pub(crate) name: String,
    pub(crate) kind: CompletionItemKind,
    pub(crate) detail: String,
}

impl Offer {
    pub(crate) fn new(
        name: impl Into<String>,
        kind: CompletionItemKind,
        detail: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            detail: detail.into(),
        }
    }
}

/// The text with a letter at `offset`, so that there is a name to bind even if none has been begun.
pub(crate) fn with_name_at(text: &Text, offset: usize) -> Text {
    let (before, after) = text.as_str().split_at(offset);
    Text::new(format!("{before}Z{after}"), text.encoding())
}

/// The part before `offset` of a name in Toy or TableGen.
pub(crate) fn word_before(text: &Text, offset: usize) -> Span {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    text.as_str()[..offset].trim_end_matches(is_in_word).len()..offset
}

/// Each offer replaces what is `typed`. Of those with one name, the first counts.
pub(crate) fn respond(text: &Text, typed: &Span, mut offers: Vec<Offer>) -> CompletionResponse {
    offers.sort_by(|a, b| a.name.cmp(&b.name));
    offers.dedup_by(|a, b| a.name == b.name);
    let is_incomplete = offers.len() > MAX_OFFERS;
    if is_incomplete {
        let typed = text.as_str()[typed.clone()].to_lowercase();
        offers.retain(|it| it.name.to_lowercase().contains(&typed));
        offers.sort_by_key(|it| it.name.len());
        offers.truncate(MAX_OFFERS);
    }
    let range = text.range(typed);
    let items = offers.into_iter().map(|offer| CompletionItem {
        kind: Some(offer.kind),
        text_edit: Some(TextEdit::new(range, offer.name.clone()).into()),
        ..CompletionItem::new_simple(offer.name, offer.detail)
    });
    let items = items.collect();
    if is_incomplete {
        CompletionList {
            is_incomplete,
            items,
        }
        .into()
    } else {
        CompletionResponse::Array(items)
    }
}
