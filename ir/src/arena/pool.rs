//! A vector that hands out runs of slots and reuses the short ones that come back.

use std::ops::Range;

/// Longer runs are rare, and are not reused.
const LONGEST_REUSED: usize = 8;

/// A run of slots in a pool.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) length: u32,
}

impl Span {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

pub(super) struct Pool<T> {
    pub(super) items: Vec<T>,
    /// The starts of the free runs of each length, from 1 up.
    free: [Vec<u32>; LONGEST_REUSED],
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            free: Default::default(),
        }
    }
}

impl<T> Pool<T> {
    #[inline]
    pub(super) fn add(&mut self, item: T) -> u32 {
        self.add_all(std::iter::once(item)).start
    }

    #[inline]
    pub(super) fn add_all(&mut self, items: impl ExactSizeIterator<Item = T>) -> Span {
        let length = items.len();
        if length == 0 {
            return Span::default();
        }
        if let Some(start) = self.free.get_mut(length - 1).and_then(Vec::pop) {
            let span = Span {
                start,
                length: length as u32,
            };
            self.items[span.range()]
                .iter_mut()
                .zip(items)
                .for_each(|(slot, item)| *slot = item);
            return span;
        }
        let start = self.items.len();
        assert!(
            start + length < u32::MAX as usize,
            "an arena holds fewer than 2^32 of anything"
        );
        self.items.extend(items);
        Span {
            start: start as u32,
            length: length as u32,
        }
    }

    pub(super) fn release(&mut self, span: Span) {
        if let Some(free) = self.free.get_mut((span.length as usize).wrapping_sub(1)) {
            free.push(span.start);
        }
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.free.iter_mut().for_each(Vec::clear);
    }
}
