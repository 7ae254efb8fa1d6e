//! When and how often an op runs, and whether control comes back from it.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{
    CallableOpInterface, FlowPoint, LoopLikeOpInterface, RegionBranchOpInterface,
};
use toy_ir::{Block, Ir, Op, OpFlag, Region};
use toy_opdefs::affine::{AffineForOp, AffineParallelOp};
use toy_opdefs::{memref, scf, toy};

use super::components;

/// Whether the op's regions run only while it does. Any other op may keep one and run it later.
pub(crate) fn runs_regions_at_once(ir: &Ir, op: Op) -> bool {
    op.has(ir, OpFlag::RecursiveMemoryEffects) && op.own_effects(ir).is_some()
}

/// Whether `op`, which is within `outer`, is in a region there that may run later.
pub(crate) fn may_run_later(ir: &Ir, op: Op, outer: Option<Region>) -> bool {
    op.ancestors(ir)
        .take_while(|inner| inner.parent_region(ir) != outer)
        .filter_map(|inner| inner.parent(ir))
        .any(|holder| !runs_regions_at_once(ir, holder))
}

/// Whether the op, apart from the ops within it, may end the program or go on for ever. What comes
/// after such an op may be safe only because of it.
pub(crate) fn may_not_return(ir: &Ir, op: Op) -> bool {
    let may_spin = |region: &Region| {
        region.blocks(ir).nth(1).is_some()
            || op.is::<LoopLikeOpInterface>(ir) && !is_counted(ir, op)
    };
    op.regions(ir).iter().any(may_spin)
        || memref::may_end_program(ir, op) && !op.is::<toy::PrintOp>(ir)
}

fn is_counted(ir: &Ir, op: Op) -> bool {
    op.is::<AffineForOp>(ir)
        || op.is::<AffineParallelOp>(ir)
        || op.is::<scf::ForOp>(ir)
        || op.is::<scf::ParallelOp>(ir)
        || op.is::<scf::ForallOp>(ir)
}

/// Finds the ops that may run again before the stack is restored. It stays valid while no branch
/// or block changes.
#[derive(Default)]
pub(crate) struct Repetition {
    is_in_cycle: FxHashMap<Block, bool>,
}

impl Repetition {
    pub(crate) fn may_repeat(&mut self, ir: &Ir, op: Op) -> bool {
        for block in op.ancestors(ir).filter_map(|op| op.block(ir)) {
            if self.is_in_cycle(ir, block) {
                return true;
            }
            match block.parent(ir) {
                Some(holder) if memref::restores_stack(ir, holder) => return false,
                Some(holder) if holder.is::<CallableOpInterface>(ir) => return false,
                Some(holder) if !runs_once(ir, holder, block) => return true,
                _ => {}
            }
        }
        false
    }

    fn is_in_cycle(&mut self, ir: &Ir, block: Block) -> bool {
        let Some(region) = block.region(ir).filter(|_| !block.is_entry(ir)) else {
            return false;
        };
        if !self.is_in_cycle.contains_key(&block) {
            let blocks: Vec<Block> = region.blocks(ir).collect();
            let numbers: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
            let targets = |block: &Block| {
                let successors = block.successors(ir).iter();
                successors.map(|next| numbers[next]).collect()
            };
            let edges: Vec<Vec<usize>> = blocks.iter().map(targets).collect();
            for component in components(&edges) {
                let is_cycle = component.len() > 1 || edges[component[0]].contains(&component[0]);
                let members = component.iter().map(|&number| (blocks[number], is_cycle));
                self.is_in_cycle.extend(members);
            }
        }
        self.is_in_cycle[&block]
    }
}

/// Whether control is known to leave `holder` at the end of the region that `block` is in.
fn runs_once(ir: &Ir, holder: Op, block: Block) -> bool {
    let flow = holder.cast::<RegionBranchOpInterface>(ir);
    flow.zip(block.region(ir)).is_some_and(|(flow, region)| {
        flow.next_points(ir, FlowPoint::Region(region))[..] == [FlowPoint::Parent]
    })
}
