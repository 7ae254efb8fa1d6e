//! Reading blocks.

use super::{Block, Ir, Op, Region, Value};
use crate::{Location, OpFlag, Types};

impl Block {
    /// Its arguments.
    #[inline]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        &self.data(ir).arguments
    }

    /// One of its arguments.
    #[inline]
    #[track_caller]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        let arguments = self.arguments(ir);
        let count = arguments.len();
        assert!(
            index < count,
            "expected the block to have an argument #{index}, but it has {count}"
        );
        arguments[index]
    }

    /// The types of its arguments.
    pub fn argument_types(self, ir: &Ir) -> Types {
        ir.types_of(self.arguments(ir))
    }

    /// The locations of its arguments.
    pub fn argument_locations(self, ir: &Ir) -> &[Location] {
        &self.data(ir).argument_locations
    }

    /// Its ops, first to last. Collect them before changing the block.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(self.first_op(ir), |op| op.next(ir))
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        self.data(ir).first
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        self.data(ir).last
    }

    /// Its last op, if that is declared a terminator.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.has(ir, OpFlag::Terminator))
    }

    /// Whether it has no ops.
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.first_op(ir).is_none()
    }

    /// The region that holds it.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.data(ir).parent
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir)?.parent(ir)
    }

    /// Whether it is the first block of a region.
    pub fn is_entry(self, ir: &Ir) -> bool {
        self.region(ir).is_some() && self.previous(ir).is_none()
    }

    /// The next block in its region.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        self.data(ir).next
    }

    /// The previous block in its region.
    pub fn previous(self, ir: &Ir) -> Option<Block> {
        self.data(ir).previous
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// Each op that branches here, with the position of this block among its successors.
    pub fn branches(self, ir: &Ir) -> impl Iterator<Item = (Op, usize)> + Clone {
        let chain = ir.successors.chain(self.data(ir).first_use);
        chain.map(|(op, slot)| (op, slot - op.data(ir).successors.start as usize))
    }

    /// The block of each branch here. A block that branches here twice comes twice.
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        self.branches(ir).filter_map(|(op, _)| op.block(ir))
    }

    /// The op in this block that is `op` or holds it.
    pub fn ancestor_of(self, ir: &Ir, op: Op) -> Option<Op> {
        op.ancestors(ir)
            .find(|ancestor| ancestor.block(ir) == Some(self))
    }
}
