//! Reading regions.

use super::{Block, Ir, Op, Region};
use crate::OpFlag;
use crate::decl::{Measure, Predicate};

impl Region {
    /// Its blocks, first to last. Collect them before changing the region.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        std::iter::successors(self.entry(ir), |block| block.next(ir))
    }

    /// The ops directly in its blocks.
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// Its first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.data(ir).first
    }

    /// Its last block.
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        self.data(ir).last
    }

    /// Its block, if it has exactly one.
    #[inline]
    pub fn only_block(self, ir: &Ir) -> Option<Block> {
        let data = self.data(ir);
        data.first.filter(|_| data.first == data.last)
    }

    /// Whether it has no blocks.
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// The op that owns it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.data(ir).parent
    }

    /// Its position among its op's regions.
    pub fn index(self, ir: &Ir) -> Option<usize> {
        self.parent(ir)?
            .regions(ir)
            .iter()
            .position(|&region| region == self)
    }

    /// The region itself, the one around it, and so on outward.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Region> + Clone {
        std::iter::successors(Some(self), |region| region.parent(ir)?.parent_region(ir))
    }

    /// Whether `other` is this region or lies within it.
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        other.ancestors(ir).any(|region| region == self)
    }

    /// Whether its op's declaration lets it hold any number of blocks.
    pub fn allows_branches(self, ir: &Ir) -> bool {
        let Some((op, index)) = self.parent(ir).zip(self.index(ir)) else {
            return true;
        };
        let declared = op.kind(ir).decl().regions;
        let is_free = |predicate| {
            matches!(
                predicate,
                Predicate::True | Predicate::InRange(Measure::Length, _, i64::MAX)
            )
        };
        !op.has(ir, OpFlag::SingleBlock)
            && !op.has(ir, OpFlag::HasOnlyGraphRegion)
            && declared
                .get(index)
                .or(declared.last())
                .is_some_and(|region| is_free(region.constraint.predicate))
    }

    /// Whether a value in it may be used before its definition. As in MLIR, the one-block regions
    /// of unregistered ops get the benefit of the doubt.
    pub fn is_graph(self, ir: &Ir) -> bool {
        self.only_block(ir).is_some()
            && self.parent(ir).is_some_and(|op| {
                op.has(ir, OpFlag::HasOnlyGraphRegion) || op.has(ir, OpFlag::Unregistered)
            })
    }
}
