//! Sets of ops, values or blocks, by their numbers.

use rustc_hash::FxHashMap;

/// A set of handle numbers. It takes room for the numbers that it holds, not for the whole arena,
/// so that work on one small function of a large module stays small.
#[derive(Default)]
pub(crate) struct IdSet {
    words: FxHashMap<usize, u64>,
}

impl IdSet {
    /// Says whether the number is new.
    #[inline]
    pub(crate) fn insert(&mut self, id: usize) -> bool {
        let word = self.words.entry(id / 64).or_default();
        std::mem::replace(word, *word | 1 << (id % 64)) & 1 << (id % 64) == 0
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: usize) {
        self.words
            .entry(id / 64)
            .and_modify(|word| *word &= !(1 << (id % 64)));
    }

    #[inline]
    pub(crate) fn contains(&self, id: usize) -> bool {
        self.words
            .get(&(id / 64))
            .is_some_and(|word| word & 1 << (id % 64) != 0)
    }
}
