//! Slots that refer to a value or a block, chained so that each target can list its uses.
//!
//! The targets lie side by side, so an op's operands are a slice; the links are kept in a parallel
//! vector. A new use goes to the front of its chain, as in MLIR, whose rewrite order follows from it.

use std::num::NonZeroU32;

use super::append::Shift;
use super::pool::{Pool, Span};
use super::{Block, Ir, Op, Value};

/// The first slot of a chain, plus one.
pub(super) type Head = Option<NonZeroU32>;

#[derive(Clone, Copy)]
struct Link {
    owner: Op,
    previous: Head,
    next: Head,
}

pub(super) struct UseLists<T> {
    targets: Pool<T>,
    links: Vec<Link>,
}

impl<T> Default for UseLists<T> {
    fn default() -> Self {
        Self {
            targets: Pool::default(),
            links: Vec::new(),
        }
    }
}

#[inline]
fn slot_of(head: NonZeroU32) -> usize {
    head.get() as usize - 1
}

impl<T> UseLists<T> {
    #[inline]
    pub(super) fn targets(&self, span: Span) -> &[T] {
        self.targets.run(span)
    }

    /// The owner and the slot of each use in a chain.
    #[inline]
    pub(super) fn chain(&self, head: Head) -> impl Iterator<Item = (Op, usize)> + Clone {
        std::iter::successors(head, |&at| self.links[slot_of(at)].next)
            .map(|at| (self.links[slot_of(at)].owner, slot_of(at)))
    }

    /// Moves the slots of `other` to the end, and returns where they start.
    pub(super) fn append(
        &mut self,
        other: &mut Self,
        shift: Shift,
        convert: impl FnMut(T) -> T,
    ) -> u32 {
        let start = self.targets.append(&mut other.targets, convert);
        let moved = |head: Head| head.map(|slot| slot.saturating_add(start));
        self.links.extend(other.links.drain(..).map(|link| Link {
            owner: shift.op(link.owner),
            previous: moved(link.previous),
            next: moved(link.next),
        }));
        start
    }

    pub(super) fn clear(&mut self) {
        self.targets.clear();
        self.links.clear();
    }
}

/// Something that ops refer to.
pub(super) trait Target: Copy + PartialEq {
    /// The lists that hold uses of this kind, and this target's chain. The target may be erased.
    fn lists(self, ir: &mut Ir) -> (&mut UseLists<Self>, &mut Head);
    fn all_lists(ir: &mut Ir) -> &mut UseLists<Self>;
    fn released(self, _: &mut Ir) {}
}

impl Target for Value {
    #[inline]
    fn lists(self, ir: &mut Ir) -> (&mut UseLists<Self>, &mut Head) {
        (&mut ir.operands, &mut ir.values.items[self.id()].first_use)
    }

    #[inline]
    fn all_lists(ir: &mut Ir) -> &mut UseLists<Self> {
        &mut ir.operands
    }

    #[inline]
    fn released(self, ir: &mut Ir) {
        ir.record(super::Change::Released(self));
    }
}

impl Target for Block {
    fn lists(self, ir: &mut Ir) -> (&mut UseLists<Self>, &mut Head) {
        (
            &mut ir.successors,
            &mut ir.blocks.items[self.id()].first_use,
        )
    }

    fn all_lists(ir: &mut Ir) -> &mut UseLists<Self> {
        &mut ir.successors
    }
}

impl Ir {
    /// Makes `owner` use each of `targets`.
    #[inline]
    pub(super) fn add_uses<T: Target>(&mut self, owner: Op, targets: &[T]) -> Span {
        let span = T::all_lists(self).targets.add_all(targets.iter().copied());
        for (slot, &target) in span.range().zip(targets) {
            self.link(slot, owner, target);
        }
        span
    }

    #[inline]
    pub(super) fn remove_uses<T: Target>(&mut self, span: Span) {
        for slot in span.range() {
            self.unlink::<T>(slot).released(self);
        }
        T::all_lists(self).targets.release(span);
    }

    /// Points one slot at another target.
    pub(super) fn retarget<T: Target>(&mut self, slot: usize, target: T) {
        let owner = T::all_lists(self).links[slot].owner;
        self.unlink::<T>(slot).released(self);
        T::all_lists(self).targets.items[slot] = target;
        self.link(slot, owner, target);
        self.record(super::Change::Modified(owner));
    }

    /// Points every use of `old` at `new`.
    pub(super) fn retarget_all<T: Target>(&mut self, old: T, new: T) {
        if old == new {
            return;
        }
        while let Some(first) = *old.lists(self).1 {
            self.retarget(slot_of(first), new);
        }
    }

    /// Puts a slot, which may be the first that has no link yet, at the front of the target's chain.
    #[inline(always)]
    fn link<T: Target>(&mut self, slot: usize, owner: Op, target: T) {
        let (lists, head) = target.lists(self);
        let this = NonZeroU32::new(slot as u32 + 1);
        let next = std::mem::replace(head, this);
        if let Some(next) = next {
            lists.links[slot_of(next)].previous = this;
        }
        let link = Link {
            owner,
            previous: None,
            next,
        };
        match lists.links.get_mut(slot) {
            Some(old) => *old = link,
            None => lists.links.push(link),
        }
    }

    #[inline(always)]
    fn unlink<T: Target>(&mut self, slot: usize) -> T {
        let target = T::all_lists(self).targets.items[slot];
        let (lists, head) = target.lists(self);
        let Link { previous, next, .. } = lists.links[slot];
        match previous {
            Some(previous) => lists.links[slot_of(previous)].next = next,
            None => *head = next,
        }
        if let Some(next) = next {
            lists.links[slot_of(next)].previous = previous;
        }
        target
    }
}
