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
        if let Some(slot) = self.free[0].pop() {
            self.items[slot as usize] = item;
            return slot;
        }
        self.check_room(1);
        self.items.push(item);
        self.end() - 1
    }

    #[inline(always)]
    pub(super) fn add_all(&mut self, items: impl ExactSizeIterator<Item = T>) -> Span {
        let length = items.len();
        if length == 0 {
            return Span::default();
        }
        // Runs are short, so loops beat the calls that copying a slice compiles to.
        let start = match self.free.get_mut(length - 1).and_then(Vec::pop) {
            Some(start) => {
                let slots = start as usize..;
                slots
                    .zip(items)
                    .for_each(|(slot, item)| self.items[slot] = item);
                start
            }
            None => {
                self.check_room(length);
                let start = self.end();
                items.for_each(|item| self.items.push(item));
                start
            }
        };
        Span {
            start,
            length: length as u32,
        }
    }

    #[inline(always)]
    pub(super) fn run(&self, span: Span) -> &[T] {
        match span.length {
            0 => &[],
            _ => &self.items[span.range()],
        }
    }

    /// The number of the first slot that was never used.
    pub(super) fn end(&self) -> u32 {
        self.items.len() as u32
    }

    /// Moves the items of `other` to the end, each through `convert`, and returns where they start.
    pub(super) fn append(&mut self, other: &mut Self, convert: impl FnMut(T) -> T) -> u32 {
        let start = self.end();
        self.check_room(other.items.len());
        self.items.extend(other.items.drain(..).map(convert));
        start
    }

    #[inline]
    fn check_room(&self, more: usize) {
        assert!(
            self.items.len() + more < u32::MAX as usize,
            "an arena holds fewer than 2^32 of anything"
        );
    }

    #[inline]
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
