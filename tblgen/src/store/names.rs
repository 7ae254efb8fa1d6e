//! Interned identifiers.

use std::sync::Arc;

use rustc_hash::FxHashMap;

/// An index into [`Names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(pub u32);

/// Gives each distinct string one [`Name`].
#[derive(Default)]
pub(crate) struct Names {
    texts: Vec<Arc<str>>,
    indices: FxHashMap<Arc<str>, Name>,
}

impl Names {
    pub(crate) fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let (name, text) = (Name(self.texts.len() as u32), Arc::<str>::from(text));
            self.texts.push(text.clone());
            self.indices.insert(text, name);
            name
        })
    }

    /// A name that is spelled like `name` but equals no other, for a variable that a loop binds.
    pub(crate) fn fresh(&mut self, name: Name) -> Name {
        self.texts.push(self.texts[name.0 as usize].clone());
        Name(self.texts.len() as u32 - 1)
    }

    pub(crate) fn find(&self, text: &str) -> Option<Name> {
        self.indices.get(text).copied()
    }

    pub(crate) fn text(&self, name: Name) -> &str {
        &self.texts[name.0 as usize]
    }
}
