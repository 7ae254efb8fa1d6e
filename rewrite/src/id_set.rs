//! Sets of ops, values or blocks, by their numbers.

use rustc_hash::FxHashMap;

/// A set of handle numbers. It takes room for the numbers that it holds, not for the whole arena,
/// so that work on one small function of a large module stays small.
#[derive(Default)]
pub(crate) struct IdSet {
    /// The words of the lowest numbers, which are found without hashing.
    low: Vec<u64>,
    high: FxHashMap<usize, u64>,
}

impl IdSet {
    /// Makes the set quicker for about `count` more numbers, unless the arena is far larger than
    /// all the room that has been made.
    pub(crate) fn make_room(&mut self, count: usize) {
        let start = self.low.len();
        self.low.resize(start + count / 4 + 16, 0);
        if !self.high.is_empty() {
            for (index, word) in self.low.iter_mut().enumerate().skip(start) {
                *word = self.high.remove(&index).unwrap_or(0);
            }
        }
    }

    /// Says whether the number is new.
    #[inline]
    pub(crate) fn insert(&mut self, id: usize) -> bool {
        let word = self.word(id);
        std::mem::replace(word, *word | 1 << (id % 64)) & 1 << (id % 64) == 0
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: usize) {
        let word = self.low.get_mut(id / 64);
        if let Some(word) = word.or_else(|| self.high.get_mut(&(id / 64))) {
            *word &= !(1 << (id % 64));
        }
    }

    #[inline]
    pub(crate) fn contains(&self, id: usize) -> bool {
        let word = self.low.get(id / 64).or_else(|| self.high.get(&(id / 64)));
        word.is_some_and(|word| word & 1 << (id % 64) != 0)
    }

    #[inline(always)]
    fn word(&mut self, id: usize) -> &mut u64 {
        match self.low.get_mut(id / 64) {
            Some(word) => word,
            None => high_word(&mut self.high, id),
        }
    }
}

#[inline(never)]
fn high_word(words: &mut FxHashMap<usize, u64>, id: usize) -> &mut u64 {
    words.entry(id / 64).or_default()
}
