//! Visiting nested ops by following links, with no recursion.

use smallvec::SmallVec;

use super::{Block, Ir, Op, Region};

/// The ops under a root, each before the ops within it. See [`Op::walk`].
#[derive(Clone)]
pub struct Walk<'a> {
    ir: &'a Ir,
    /// The op that was returned last, whose regions are yet to be entered.
    current: Option<Op>,
    /// What is left to visit, the innermost last.
    pending: SmallVec<[Pending; 16]>,
}

#[derive(Clone, Copy)]
enum Pending {
    Only(Op),
    OpsFrom(Op),
    BlocksFrom(Block),
}

impl<'a> Walk<'a> {
    fn new(ir: &'a Ir, start: Option<Pending>) -> Self {
        Self {
            ir,
            current: None,
            pending: start.into_iter().collect(),
        }
    }

    /// Leaves out what lies within the op that was returned last.
    pub fn skip_regions(&mut self) {
        self.current = None;
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let ir = self.ir;
        if let Some(op) = self.current.take() {
            for region in op.regions(ir).iter().rev() {
                self.pending
                    .extend(region.entry(ir).map(Pending::BlocksFrom));
            }
        }
        loop {
            let op = match self.pending.pop()? {
                Pending::Only(op) => op,
                Pending::OpsFrom(op) => {
                    if let Some(next) = op.next(ir) {
                        self.pending.push(Pending::OpsFrom(next));
                    }
                    op
                }
                Pending::BlocksFrom(block) => {
                    self.pending.extend(block.next(ir).map(Pending::BlocksFrom));
                    self.pending
                        .extend(block.first_op(ir).map(Pending::OpsFrom));
                    continue;
                }
            };
            self.current = Some(op);
            return Some(op);
        }
    }
}

impl Op {
    /// The op and every op within it, outer ops first. Collect them before changing the IR.
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, Some(Pending::Only(self)))
    }

    /// The op and every op within it, each after the ops within it.
    pub fn post_order(self, ir: &Ir) -> Vec<Op> {
        let (mut order, mut open) = (Vec::new(), Vec::<Op>::new());
        for op in self.walk(ir) {
            let parent = op.parent(ir);
            while let Some(finished) = open.pop_if(|last| Some(*last) != parent) {
                order.push(finished);
            }
            if op.regions(ir).is_empty() {
                order.push(op)
            } else {
                open.push(op)
            }
        }
        order.extend(open.into_iter().rev());
        order
    }
}

impl Block {
    /// Every op within the block, outer ops first.
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, self.first_op(ir).map(Pending::OpsFrom))
    }
}

impl Region {
    /// Every op within the region, outer ops first.
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, self.entry(ir).map(Pending::BlocksFrom))
    }
}
