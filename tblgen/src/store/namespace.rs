//! Global names, in layers, so that a name that a built-in file gains never breaks a user's file.

use rustc_hash::FxHashMap;

use super::Name;

/// Whose text declares or uses a name. A name may be declared once in each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// The base library.
    Library,
    /// The files that a crate exports, such as those of the built-in dialects.
    Exported,
    /// Files on disk.
    User,
}

impl Layer {
    /// The layers in which this one looks for a name: itself, those below it, and then the rest.
    pub(crate) fn search_order(self) -> [Self; 3] {
        match self {
            Self::Library => [Self::Library, Self::Exported, Self::User],
            Self::Exported => [Self::Exported, Self::Library, Self::User],
            Self::User => [Self::User, Self::Exported, Self::Library],
        }
    }
}

/// What each name stands for in each layer.
pub(crate) struct Namespace<T>([FxHashMap<Name, T>; 3]);

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Namespace<T> {
    /// What `name` means to text of the layer `from`.
    pub(crate) fn get(&self, name: Name, from: Layer) -> Option<&T> {
        let mut layers = from.search_order().into_iter();
        layers.find_map(|layer| self.declared_in(name, layer))
    }

    pub(crate) fn declared_in(&self, name: Name, layer: Layer) -> Option<&T> {
        self.0[layer as usize].get(&name)
    }

    pub(crate) fn contains(&self, name: Name) -> bool {
        self.get(name, Layer::Library).is_some()
    }

    pub(crate) fn insert(&mut self, name: Name, layer: Layer, value: T) {
        self.0[layer as usize].insert(name, value);
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Name> {
        self.0.iter().flat_map(|layer| layer.keys().copied())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|layer| layer.values())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|layer| layer.len()).sum()
    }
}
