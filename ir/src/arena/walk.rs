//! Visiting nested ops by following links, with no recursion.

use smallvec::SmallVec;

use super::{Block, Ir, Op, Region};

/// The ops under a root, each before the ops within it. See [`Op::walk`].
#[derive(Clone)]
pub struct Walk<'a> {
    ir: &'a Ir,
    /// The regions of the op that was returned last, which are yet to be entered.
    regions: &'a [Region],
    /// The op after that one in its block.
    next: Option<Op>,
    /// What is left to visit after that block, the innermost last.
    pending: SmallVec<[Pending; 16]>,
}

#[derive(Clone, Copy)]
enum Pending {
    Only(Op),
    OpsFrom(Op),
    BlocksFrom(Block),
}

impl<'a> Walk<'a> {
    #[inline]
    fn new(ir: &'a Ir, start: Option<Pending>) -> Self {
        let mut pending = SmallVec::new();
        if let Some(start) = start {
            pending.push(start);
        }
        Self {
            ir,
            regions: &[],
            next: None,
            pending,
        }
    }

    /// Leaves out what lies within the op that was returned last.
    #[inline]
    pub fn skip_regions(&mut self) {
        self.regions = &[];
    }

    #[inline(always)]
    fn visit(&mut self, op: Op) -> Op {
        (self.regions, self.next) = (op.regions(self.ir), op.next(self.ir));
        op
    }

    /// The next op, where that is not in the block of the last.
    #[inline(never)]
    fn change_block(&mut self) -> Option<Op> {
        let ir = self.ir;
        if let Some(next) = self.next.take() {
            self.pending.push(Pending::OpsFrom(next));
        }
        for region in std::mem::take(&mut self.regions).iter().rev() {
            if let Some(entry) = region.entry(ir) {
                self.pending.push(Pending::BlocksFrom(entry));
            }
        }
        loop {
            match self.pending.pop()? {
                Pending::Only(op) => {
                    self.regions = op.regions(ir);
                    return Some(op);
                }
                Pending::OpsFrom(op) => return Some(self.visit(op)),
                Pending::BlocksFrom(block) => {
                    if let Some(next) = block.next(ir) {
                        self.pending.push(Pending::BlocksFrom(next));
                    }
                    if let Some(first) = block.first_op(ir) {
                        return Some(self.visit(first));
                    }
                }
            }
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline(always)]
    fn next(&mut self) -> Option<Op> {
        match self.next {
            Some(op) if self.regions.is_empty() => Some(self.visit(op)),
            _ => self.change_block(),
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
