//! A set that gives each distinct value a small number. Reading a value takes no lock.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Nesting;

const SHARDS: usize = 16;
const RECENT: usize = 2048;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<(T, Nesting)>,
    /// Each entry keeps its hash, so that growing a table never hashes a large value again.
    shards: [Mutex<HashTable<(u32, NonZeroU32)>>; SHARDS],
    /// For some hashes, the number of a value that has it, or 0. Most values that are asked for
    /// again are found here, with no lock and no write that other threads would notice.
    recent: Box<[AtomicU32]>,
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) fn new() -> Self {
        Self {
            values: boxcar::Vec::new(),
            shards: Default::default(),
            recent: (0..RECENT).map(|_| AtomicU32::new(0)).collect(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, handle: NonZeroU32) -> &T {
        &self.entry(handle).0
    }

    #[inline]
    pub(crate) fn nesting(&self, handle: NonZeroU32) -> Nesting {
        self.entry(handle).1
    }

    #[inline]
    fn entry(&self, handle: NonZeroU32) -> &(T, Nesting) {
        self.values
            .get(handle.get() as usize - 1)
            .expect("the handle is from another context")
    }

    /// Every value so far.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|(_, (value, _))| value)
    }

    /// The number of `value`. Numbers count from 1, in the order in which values were first seen.
    ///
    /// `measure` is called on a new value, under a lock, so it must intern nothing.
    pub(crate) fn intern(&self, value: T, measure: impl FnOnce(&T) -> Nesting) -> NonZeroU32 {
        let hash = FxBuildHasher.hash_one(&value);
        let recent = &self.recent[hash as usize % RECENT];
        NonZeroU32::new(recent.load(Ordering::Acquire))
            .filter(|&handle| *self.get(handle) == value)
            .unwrap_or_else(|| self.find_or_add(value, hash, recent, measure))
    }

    fn find_or_add(
        &self,
        value: T,
        hash: u64,
        recent: &AtomicU32,
        measure: impl FnOnce(&T) -> Nesting,
    ) -> NonZeroU32 {
        let short = (hash ^ hash >> 32) as u32;
        let spread = |short: u32| u64::from(short).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let shard = &self.shards[(hash >> 40) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let same =
            |&(other, handle): &(u32, NonZeroU32)| other == short && *self.get(handle) == value;
        if let Some(&(_, handle)) = table.find(spread(short), same) {
            recent.store(handle.get(), Ordering::Release);
            return handle;
        }
        let nesting = measure(&value);
        let handle = u32::try_from(self.values.push((value, nesting)) + 1)
            .ok()
            .and_then(NonZeroU32::new)
            .expect("a context holds fewer than 2^32 values");
        table.insert_unique(spread(short), (short, handle), |entry| spread(entry.0));
        handle
    }
}
