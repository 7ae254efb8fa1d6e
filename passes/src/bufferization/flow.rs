//! Changes what ops with regions, and their terminators, pass on.

use rustc_hash::FxHashSet;
use toy_ir::interfaces::{RegionBranchOpInterface, RegionBranchTerminatorOpInterface};
use toy_ir::{Block, DominatorTree, Ir, Op, OpFlag, Region, Value, Values};
use toy_opdefs::bufferization::BufferizableOpInterface;

pub(super) fn yields_results(ir: &Ir, op: Op) -> bool {
    op.cast::<BufferizableOpInterface>(ir)
        .is_some_and(|it| it.yields_results(ir))
}

/// The last operands of a terminator, which it passes to a region or to its parent's results.
pub(super) fn forwarded(ir: &Ir, end: Op) -> Option<&[Value]> {
    end.parent(ir)
        .filter(|&it| it.is::<RegionBranchOpInterface>(ir) || yields_results(ir, it))?;
    match end.cast::<RegionBranchTerminatorOpInterface>(ir) {
        Some(end) => Some(end.forwarded_operands(ir)),
        None => end.has(ir, OpFlag::ReturnLike).then(|| end.operands(ir)),
    }
}

/// Whether the op branches, and says what it passes to each successor.
pub(super) fn is_known_branch(ir: &Ir, op: Op) -> bool {
    !op.successors(ir).is_empty()
        && !op.has(ir, OpFlag::Unregistered)
        && op.successor_operand_ranges(ir).all(|it| it.is_some())
}

/// Puts `new` in the place of the op's last `count` operands.
pub(super) fn replace_last_operands(ir: &mut Ir, op: Op, count: usize, new: &[Value]) {
    if let Some(group) = op.kind(ir).decl().operands.len().checked_sub(1) {
        let old = op.operand_group(ir, group);
        let values: Values = old[..old.len().saturating_sub(count)]
            .iter()
            .chain(new)
            .copied()
            .collect();
        ir.set_operand_group(op, group, &values);
    }
}

/// The blocks of a region, each after those that dominate it.
pub(super) fn ordered_blocks(ir: &Ir, region: Region) -> Vec<Block> {
    if region.entry(ir) == region.last_block(ir) {
        return region.blocks(ir).collect();
    }
    let tree = DominatorTree::new(ir, region);
    let mut seen = FxHashSet::default();
    tree.pre_order()
        .map(|it| it.0)
        .chain(region.blocks(ir))
        .filter(|&block| seen.insert(block))
        .collect()
}
