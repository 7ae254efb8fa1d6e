//! A table with a slot for every index, which threads fill and read without a lock.

use std::sync::OnceLock;

const WIDTH: usize = 32;
const BRANCHES: usize = 8;

/// A tree of pages, each made when one of its slots is first asked for. The lowest indices are at the root.
#[derive(Default)]
pub(super) struct Slots<T>(OnceLock<Box<Page<T>>>);

#[derive(Default)]
struct Page<T> {
    slots: [T; WIDTH],
    children: [Slots<T>; BRANCHES],
}

impl<T: Default> Slots<T> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> &T {
        let (mut page, mut path) = (self.0.get_or_init(Box::default), index / WIDTH);
        while let Some(rest) = path.checked_sub(1) {
            page = page.children[rest % BRANCHES].0.get_or_init(Box::default);
            path = rest / BRANCHES;
        }
        &page.slots[index % WIDTH]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_index_has_a_slot_of_its_own() {
        let slots = super::Slots::<std::sync::OnceLock<usize>>::default();
        for index in (0..5000).chain([u32::MAX as usize]) {
            assert_eq!(slots.get(index).set(index), Ok(()));
        }
    }
}
