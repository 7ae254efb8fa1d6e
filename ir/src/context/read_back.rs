//! Remembers what the printer has found out about formats that may not read back.

use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::text::format::read_back::Case;
use crate::text::parametric::Form;
use crate::{Context, Parametric};

#[derive(Default)]
pub(crate) struct ReadBack {
    pub(crate) ops: Answers<Case, bool>,
    pub(crate) parametrics: Answers<Parametric, Form>,
}

pub(crate) struct Answers<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Answers<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V: Copy> Answers<K, V> {
    /// The answer for `key`. No lock is held while `find` runs, so it may ask again.
    pub(crate) fn get_or_insert(&self, key: K, find: impl FnOnce(&K) -> V) -> V {
        let known = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
            .copied();
        known.unwrap_or_else(|| {
            let answer = find(&key);
            self.0
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(key, answer);
            answer
        })
    }
}

impl Context {
    pub(crate) fn read_back(&self) -> &ReadBack {
        &self.0.read_back
    }
}
