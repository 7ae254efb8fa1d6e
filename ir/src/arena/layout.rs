//! Putting ops into blocks and blocks into regions, and moving them.

use super::{Block, Change, Ir, Op, Region, Value};
use crate::OpFlag;

/// The gap between the order numbers of ops appended to a block.
const STRIDE: u64 = 1 << 28;
/// How much of a gap an inserted op takes at most. Ops are mostly inserted in runs, front to back.
const STEP: u64 = 1 << 12;

/// A place in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before this op.
    Before(Op),
    /// After everything in this block.
    End(Block),
}

impl InsertPoint {
    /// Just after `op`, which is in a block.
    pub fn after(ir: &Ir, op: Op) -> Self {
        let end = || Self::End(Self::Before(op).block(ir));
        op.next(ir).map_or_else(end, Self::Before)
    }

    /// Before everything in `block`.
    pub fn start(ir: &Ir, block: Block) -> Self {
        block.first_op(ir).map_or(Self::End(block), Self::Before)
    }

    /// Before the terminator of `block`, or at its end if it has none.
    pub fn before_terminator(ir: &Ir, block: Block) -> Self {
        block.terminator(ir).map_or(Self::End(block), Self::Before)
    }

    /// The first place at which `value` is available.
    pub fn after_value(ir: &Ir, value: Value) -> Self {
        match value.definition(ir) {
            super::Definition::Result(op) => Self::after(ir, op),
            super::Definition::Argument(block) => Self::start(ir, block),
        }
    }

    /// The block that the place is in.
    #[inline]
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Block {
        match self {
            Self::Before(op) => op
                .block(ir)
                .expect("expected the op at an insertion point to be in a block"),
            Self::End(block) => block,
        }
    }
}

impl Ir {
    /// Puts `op` at `point`, taking it from where it was.
    pub fn move_op(&mut self, op: Op, point: InsertPoint) {
        if point == InsertPoint::Before(op) {
            return;
        }
        if op.block(self).is_some() {
            self.detach_op(op);
        }
        self.link_op(op, point);
        self.record(Change::Inserted(op));
    }

    /// Takes `op` out of its block, if it is in one.
    #[inline]
    pub fn detach_op(&mut self, op: Op) {
        let Some(block) = op.block(self) else { return };
        self.unindex_symbol(op);
        let data = op.data_mut(self);
        let (previous, next) = (data.previous.take(), data.next.take());
        data.parent = None;
        match previous {
            Some(previous) => previous.data_mut(self).next = next,
            None => block.data_mut(self).first = next,
        }
        match next {
            Some(next) => next.data_mut(self).previous = previous,
            None => block.data_mut(self).last = previous,
        }
    }

    /// Puts `block` into `region`, before the block `before` or else at the end.
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        if before == Some(block) {
            return;
        }
        debug_assert!(before.is_none_or(|before| before.region(self) == Some(region)));
        self.detach_block(block);
        let previous = match before {
            Some(before) => before.data_mut(self).previous.replace(block),
            None => region.data_mut(self).last.replace(block),
        };
        match previous {
            Some(previous) => previous.data_mut(self).next = Some(block),
            None => region.data_mut(self).first = Some(block),
        }
        let data = block.data_mut(self);
        (data.parent, data.previous, data.next) = (Some(region), previous, before);
    }

    /// Takes `block` out of its region, if it is in one.
    pub fn detach_block(&mut self, block: Block) {
        let data = block.data_mut(self);
        let Some(region) = data.parent.take() else {
            return;
        };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => previous.data_mut(self).next = next,
            None => region.data_mut(self).first = next,
        }
        match next {
            Some(next) => next.data_mut(self).previous = previous,
            None => region.data_mut(self).last = previous,
        }
    }

    /// Makes an empty block at the end of `region`.
    pub fn append_block(&mut self, region: Region) -> Block {
        let block = self.create_block();
        self.move_block(block, region, None);
        block
    }

    /// Moves all the blocks of `source` into `region`, before the block `before` or else to the end.
    pub fn move_blocks(&mut self, source: Region, region: Region, before: Option<Block>) {
        assert_ne!(source, region, "a region cannot be moved into itself");
        while let Some(block) = source.entry(self) {
            self.move_block(block, region, before);
        }
    }

    /// Moves the ops from `point` onward into a new block after theirs, and returns that block.
    ///
    /// This takes time for each op that moves: see [`Ir::split_block_at`].
    pub fn split_block(&mut self, point: InsertPoint) -> Block {
        let (old, new) = (point.block(self), self.create_block());
        if let Some(region) = old.region(self) {
            self.move_block(new, region, old.next(self));
        }
        let mut rest = if let InsertPoint::Before(op) = point {
            Some(op)
        } else {
            None
        };
        while let Some(op) = rest {
            rest = op.next(self);
            self.move_op(op, InsertPoint::End(new));
        }
        new
    }

    /// Splits the block of `op` into one with the ops before it and one that starts with it, and
    /// returns both. The first has the block's arguments and the branches to it.
    ///
    /// Only the shorter part moves, so either block may be the new one, and splitting one block
    /// many times is quick in any order.
    pub fn split_block_at(&mut self, op: Op) -> (Block, Block) {
        let point = InsertPoint::Before(op);
        let old = point.block(self);
        let mut earlier = std::iter::successors(op.previous(self), |op| op.previous(self));
        let mut later = std::iter::successors(Some(op), |op| op.next(self));
        if !earlier.all(|_| later.next().is_some()) {
            return (old, self.split_block(point));
        }
        let new = self.create_block();
        if let Some(region) = old.region(self) {
            self.move_block(new, region, Some(old));
        }
        let data = old.data_mut(self);
        let moved = (
            std::mem::take(&mut data.arguments),
            std::mem::take(&mut data.argument_locations),
        );
        moved
            .0
            .iter()
            .for_each(|argument| argument.data_mut(self).owner = new.0);
        let data = new.data_mut(self);
        (data.arguments, data.argument_locations) = moved;
        self.replace_all_branches(old, new);
        while let Some(first) = old.first_op(self).filter(|&first| first != op) {
            self.move_op(first, InsertPoint::End(new));
        }
        (new, old)
    }

    /// Moves the ops of `block` to `point`, with `arguments` in place of its arguments, and erases it.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, point: InsertPoint, arguments: &[Value]) {
        assert_eq!(
            block.arguments(self).len(),
            arguments.len(),
            "expected a value for each argument of the block"
        );
        assert_ne!(
            block,
            point.block(self),
            "a block cannot be moved into itself"
        );
        for (index, &value) in arguments.iter().enumerate() {
            let argument = block.argument(self, index);
            self.replace_all_uses(argument, value);
            self.pass_name(argument, value);
        }
        while let Some(op) = block.first_op(self) {
            self.move_op(op, point);
        }
        self.erase_block(block);
    }

    #[inline(always)]
    pub(super) fn link_op(&mut self, op: Op, point: InsertPoint) {
        let block = point.block(self);
        let (previous, next) = match point {
            InsertPoint::Before(next) => (next.data_mut(self).previous.replace(op), Some(next)),
            InsertPoint::End(_) => (block.data_mut(self).last.replace(op), None),
        };
        let floor = match previous {
            Some(previous) => {
                let data = previous.data_mut(self);
                data.next = Some(op);
                data.order
            }
            None => {
                block.data_mut(self).first = Some(op);
                0
            }
        };
        let step = next.map_or(STRIDE, |next| {
            ((next.data(self).order - floor) / 2).min(STEP)
        });
        let data = op.data_mut(self);
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        data.order = floor + step;
        if step == 0 {
            self.spread_order(op, floor);
        }
        self.index_symbol(op);
    }

    /// Renumbers `first` and as few ops after it as leave them gaps no smaller than their number.
    /// That is Dietz and Sleator's rule, and costs O(log n) per insertion over time.
    fn spread_order(&mut self, first: Op, floor: u64) {
        let (mut count, mut end) = (1, first.next(self));
        while let Some(op) =
            end.filter(|op| op.data(self).order - floor <= (count + 1) * (count + 1))
        {
            (count, end) = (count + 1, op.next(self));
        }
        let gap = end.map_or(STRIDE, |end| (end.data(self).order - floor) / (count + 1));
        let mut op = Some(first);
        for position in 1..=count {
            let data = op.expect("the ops were just counted").data_mut(self);
            data.order = floor + position * gap;
            op = data.next;
        }
    }

    #[inline(always)]
    pub(super) fn index_symbol(&mut self, op: Op) {
        if self.may_be_symbol(op) {
            self.add_to_index(op);
        }
    }

    #[inline(always)]
    pub(super) fn unindex_symbol(&mut self, op: Op) {
        if self.may_be_symbol(op) {
            self.remove_from_index(op);
        }
    }

    #[inline(always)]
    fn may_be_symbol(&self, op: Op) -> bool {
        let kind = op.kind(self);
        kind.has(OpFlag::Symbol) || kind.has(OpFlag::Unregistered)
    }

    #[inline(never)]
    fn add_to_index(&mut self, op: Op) {
        if let Some(key) = op.block(self).zip(op.symbol_name(self)) {
            self.symbols.entry(key).or_default().push(op);
        }
    }

    #[inline(never)]
    fn remove_from_index(&mut self, op: Op) {
        let Some(key) = op.block(self).zip(op.symbol_name(self)) else {
            return;
        };
        if let Some(ops) = self.symbols.get_mut(&key) {
            ops.retain(|other| *other != op);
            if ops.is_empty() {
                self.symbols.remove(&key);
            }
        }
    }
}
