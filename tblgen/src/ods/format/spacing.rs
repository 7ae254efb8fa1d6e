//! Where spaces go. The rules exist to match MLIR: they look only at the element before, in the
//! order of the format's text, whether or not that element is printed.

use toy_decl::{Element, ParameterElement};

use super::leak_text;

/// What the last element asks of the next.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) wants_space: bool,
    pub(super) after_punctuation: bool,
}

impl Spacing {
    /// After a name or a value.
    pub(super) const AFTER_WORD: Self = Self {
        wants_space: true,
        after_punctuation: false,
    };
    /// After an opening bracket or an empty literal.
    pub(super) const TIGHT: Self = Self {
        wants_space: false,
        after_punctuation: true,
    };

    /// The text that prints `literal`.
    pub(super) fn literal(&mut self, literal: &str) -> String {
        let clinging = if self.after_punctuation {
            ">)}],"
        } else {
            "<>(){}[],"
        };
        let is_among = |characters: &str| literal.len() == 1 && characters.contains(literal);
        let space = if self.wants_space && !is_among(clinging) {
            " "
        } else {
            ""
        };
        self.wants_space = !is_among("<({[");
        self.after_punctuation =
            !literal.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic());
        format!("{space}{literal}")
    }

    /// Whether a space goes before a variable or a directive.
    pub(super) fn value(&mut self) -> bool {
        let before = std::mem::replace(self, Self::AFTER_WORD);
        before.wants_space || !before.after_punctuation
    }
}

/// An element of either kind of program.
pub(super) trait Printable: Sized {
    fn text(text: &'static str) -> Self;
    fn as_text(&mut self) -> Option<&mut &'static str>;
    /// Whether only the parser sees it.
    fn is_silent(&self) -> bool;
}

/// Adds text to a program, joining it to the text before if nothing is printed between them.
pub(super) fn push_text<E: Printable>(elements: &mut Vec<E>, text: &str) {
    let last = elements.iter_mut().rfind(|element| !element.is_silent());
    match last.and_then(E::as_text) {
        Some(before) => *before = format!("{before}{text}").leak(),
        None => elements.push(E::text(leak_text(text))),
    }
}

impl Printable for Element {
    fn text(text: &'static str) -> Self {
        Self::Text(text)
    }

    fn as_text(&mut self) -> Option<&mut &'static str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    fn is_silent(&self) -> bool {
        matches!(self, Self::Token(_) | Self::Flag(_))
    }
}

impl Printable for ParameterElement {
    fn text(text: &'static str) -> Self {
        Self::Text(text)
    }

    fn as_text(&mut self) -> Option<&mut &'static str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    fn is_silent(&self) -> bool {
        matches!(self, Self::Token(_))
    }
}
