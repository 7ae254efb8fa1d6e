//! Which ops may run again before the stack is restored.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallableOpInterface, RegionBranchOpInterface, RegionSuccessor};
use toy_ir::{Block, Ir, Op};

use super::components;

/// Finds the ops that may run again before the stack is restored. It stays valid while no branch
/// or block changes.
#[derive(Debug, Default)]
pub struct Repetition {
    is_in_cycle: FxHashMap<Block, bool>,
}

impl Repetition {
    /// Whether `op` may, in a loop, a cycle of blocks or the region of an op that is not known.
    pub fn may_repeat(&mut self, ir: &Ir, op: Op) -> bool {
        for block in op.ancestors(ir).filter_map(|op| op.block(ir)) {
            if self.is_in_cycle(ir, block) {
                return true;
            }
            match block.parent(ir) {
                Some(holder) if holder.restores_stack(ir) => return false,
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
        flow.successor_regions(ir, RegionSuccessor::Region(region))[..] == [RegionSuccessor::Parent]
    })
}
