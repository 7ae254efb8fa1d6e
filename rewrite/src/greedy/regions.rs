//! Simplifications of whole regions, which no pattern on one op could make.

use toy_ir::{Block, Ir, Region};

use super::liveness;
use crate::id_set::IdSet;

/// Erases unreachable blocks and dead code within `root`, and says whether there was any.
pub(super) fn simplify(ir: &mut Ir, root: Region) -> bool {
    // Elsewhere all dead code is trivially dead, and the worklist has seen to it.
    if !nested_regions(ir, root).any(|region| may_have_cycles(ir, region)) {
        return false;
    }
    erase_unreachable_blocks(ir, root) | liveness::erase_dead_code(ir, root)
}

/// Whether a value in the region could be kept alive by nothing but itself.
pub(super) fn may_have_cycles(ir: &Ir, region: Region) -> bool {
    match region.only_block(ir) {
        Some(block) => region.is_graph(ir) && block.ops(ir).any(|op| !op.results(ir).is_empty()),
        None => !region.is_empty(ir),
    }
}

pub(super) fn erase_unreachable_blocks(ir: &mut Ir, root: Region) -> bool {
    let mut reached = IdSet::default();
    let mut unreachable: Vec<Block> = Vec::new();
    for region in nested_regions(ir, root).filter(|region| region.only_block(ir).is_none()) {
        let mut pending: Vec<Block> = region.entry(ir).into_iter().collect();
        while let Some(block) = pending.pop() {
            if reached.insert(block.id()) {
                pending.extend(block.successors(ir));
            }
        }
        unreachable.extend(
            region
                .blocks(ir)
                .filter(|block| !reached.contains(block.id())),
        );
    }
    for &block in &unreachable {
        if block.is_live(ir) {
            ir.erase_block(block);
        }
    }
    !unreachable.is_empty()
}

/// `root` and every region within it.
pub(super) fn nested_regions(ir: &Ir, root: Region) -> impl Iterator<Item = Region> {
    std::iter::once(root).chain(root.walk(ir).flat_map(|op| op.regions(ir).iter().copied()))
}
