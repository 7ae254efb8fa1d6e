//! Visiting nested ops by following links, with no recursion.

use super::{Block, Ir, Op, Region};

/// The ops under a root, each before the ops within it. See [`Op::walk`].
#[derive(Clone)]
pub struct Walk<'a> {
    ir: &'a Ir,
    root: Root,
    /// The first op, until it is returned.
    first: Option<Op>,
    /// The op that was returned last, and the one after it in its block.
    last: Option<Op>,
    next: Option<Op>,
    /// Whether the last op has regions that are yet to be entered.
    enters: bool,
    /// How many ops of the walk are around the last.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Root {
    Op,
    Block,
    Region,
}

impl<'a> Walk<'a> {
    #[inline]
    fn new(ir: &'a Ir, root: Root, first: Option<Op>) -> Self {
        Self {
            ir,
            root,
            first,
            last: None,
            next: None,
            enters: false,
            depth: 0,
        }
    }

    /// Leaves out what lies within the op that was returned last.
    #[inline]
    pub fn skip_regions(&mut self) {
        self.enters = false;
    }

    #[inline(always)]
    fn visit(&mut self, op: Op) -> Op {
        let data = op.data(self.ir);
        (self.last, self.next, self.enters) = (Some(op), data.next, data.regions.length > 0);
        op
    }

    /// The next op, where that is not in the block of the last.
    #[inline(never)]
    fn change_block(&mut self) -> Option<Op> {
        let ir = self.ir;
        if let Some(first) = self.first.take() {
            self.visit(first);
            self.next = self.next.filter(|_| self.root != Root::Op);
            return Some(first);
        }
        let mut op = self.last.take()?;
        if std::mem::take(&mut self.enters)
            && let Some(inner) = first_in_regions(ir, op.regions(ir).first().copied())
        {
            self.depth += 1;
            return Some(self.visit(inner));
        }
        loop {
            let ends_with = |root| self.depth == 0 && self.root == root;
            if ends_with(Root::Op) {
                return None;
            } else if let Some(next) = op.next(ir) {
                return Some(self.visit(next));
            } else if ends_with(Root::Block) {
                return None;
            }
            let block = op.block(ir)?.data(ir);
            if let Some(next) = first_in_blocks(ir, block.next) {
                return Some(self.visit(next));
            } else if ends_with(Root::Region) {
                return None;
            }
            let region = block.parent?.data(ir);
            if let Some(next) = first_in_regions(ir, region.next) {
                return Some(self.visit(next));
            }
            op = region.parent?;
            self.depth -= 1;
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline(always)]
    fn next(&mut self) -> Option<Op> {
        match self.next {
            Some(op) if !self.enters => Some(self.visit(op)),
            _ => self.change_block(),
        }
    }
}

/// The first op in `block` or in the blocks after it.
#[inline(always)]
fn first_in_blocks(ir: &Ir, mut block: Option<Block>) -> Option<Op> {
    loop {
        let data = block?.data(ir);
        if data.first.is_some() {
            return data.first;
        }
        block = data.next;
    }
}

/// The first op in `region` or in the regions after it.
#[inline(always)]
fn first_in_regions(ir: &Ir, mut region: Option<Region>) -> Option<Op> {
    loop {
        let data = region?.data(ir);
        if let Some(first) = first_in_blocks(ir, data.first) {
            return Some(first);
        }
        region = data.next;
    }
}

impl Op {
    /// The op and every op within it, outer ops first. Collect them before changing the IR.
    #[inline]
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, Root::Op, Some(self))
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
    #[inline]
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, Root::Block, self.first_op(ir))
    }
}

impl Region {
    /// Every op within the region, outer ops first.
    #[inline]
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk::new(ir, Root::Region, first_in_blocks(ir, self.entry(ir)))
    }
}
