//! Which variables can be promoted, and where different values of each may meet.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use toy_ir::dataflow::{
    MemorySlot, PromotableAllocationOpInterface, PromotableMemOpInterface,
    PromotableRegionOpInterface, SlotAccess,
};
use toy_ir::{Block, DominatorTree, Ir, Op, OpFlag, Region, Type};

use crate::dataflow::graph::known_flow;

/// The position of a variable among those of a [`Plan`].
pub(super) type Variable = usize;

#[derive(Default)]
pub(super) struct Plan {
    pub(super) variables: Vec<(PromotableAllocationOpInterface, MemorySlot)>,
    /// The variable that each allocation makes.
    pub(super) numbers: FxHashMap<Op, Variable>,
    pub(super) accesses: FxHashMap<Op, (Variable, SlotAccess)>,
    /// The variables from outside that are stored within each op.
    pub(super) stored_within: FxHashMap<Op, Vec<Variable>>,
    /// The variables for which different values may arrive at each block.
    pub(super) merged_at: FxHashMap<Block, Vec<Variable>>,
}

impl Plan {
    pub(super) fn new(ir: &Ir, root: Op) -> Self {
        let (mut plan, mut survey) = (Self::default(), Survey::default());
        for allocation in root.walk(ir).skip(1).filter_map(|op| op.cast(ir)) {
            plan.add(ir, allocation, &mut survey);
        }
        plan
    }

    fn add(
        &mut self,
        ir: &Ir,
        allocation: PromotableAllocationOpInterface,
        survey: &mut Survey,
    ) -> Option<()> {
        let (slot, home) = (allocation.slot(ir)?, allocation.block(ir)?);
        let outermost = home.region(ir).filter(|region| !region.is_graph(ir))?;
        let (mut accesses, mut carriers) = (Vec::new(), FxHashSet::default());
        let mut storing = FxHashSet::default();
        for user in slot.pointer.users(ir) {
            let access = user
                .cast::<PromotableMemOpInterface>(ir)?
                .slot_access(ir, slot)?;
            let stores = matches!(access, SlotAccess::Store(_));
            (access != SlotAccess::Store(slot.pointer)).then_some(())?;
            accesses.push((user, access));
            let mut block = user.block(ir)?;
            while (!stores || storing.insert(block)) && block.region(ir) != Some(outermost) {
                let owner = block.parent(ir)?;
                let is_known = if stores {
                    survey.can_carry(ir, owner)
                } else {
                    runs_in_place(ir, owner)
                };
                (is_known && !block.region(ir)?.is_graph(ir)).then_some(())?;
                carriers.extend(stores.then_some(owner));
                block = owner.block(ir)?;
            }
        }
        let merges = survey.merges(ir, home, storing);
        merges
            .iter()
            .all(|&block| survey.can_pass(ir, block, slot.ty))
            .then_some(())?;

        let variable = self.variables.len();
        self.variables.push((allocation, slot));
        self.numbers.insert(*allocation, variable);
        self.accesses.extend(
            accesses
                .into_iter()
                .map(|(op, access)| (op, (variable, access))),
        );
        for owner in carriers {
            self.stored_within.entry(owner).or_default().push(variable);
        }
        for block in merges {
            self.merged_at.entry(block).or_default().push(variable);
        }
        Some(())
    }
}

/// Whether the regions of `op` run while it does, and not later, as the body of a closure would.
fn runs_in_place(ir: &Ir, op: Op) -> bool {
    op.has(ir, OpFlag::RecursiveMemoryEffects)
}

/// What has been found out about the code, for all variables.
#[derive(Default)]
struct Survey {
    carries: FxHashMap<Op, bool>,
    passes: FxHashMap<(Block, Type), bool>,
    regions: FxHashMap<Region, Frontiers>,
}

impl Survey {
    fn can_carry(&mut self, ir: &Ir, op: Op) -> bool {
        let can = || op.is::<PromotableRegionOpInterface>(ir) && known_flow(ir, op).is_some();
        *self.carries.entry(op).or_insert_with(can)
    }

    /// Whether every branch to `block` can pass one more value of this type.
    fn can_pass(&mut self, ir: &Ir, block: Block, ty: Type) -> bool {
        let can = |(branch, index): (Op, usize)| branch.can_pass_to_successor(ir, index, ty);
        *self
            .passes
            .entry((block, ty))
            .or_insert_with(|| block.branches(ir).all(can))
    }

    /// The iterated dominance frontier of the blocks that store, within the life of a variable made in `home`.
    fn merges(&mut self, ir: &Ir, home: Block, storing: FxHashSet<Block>) -> FxHashSet<Block> {
        let (mut merges, mut pending) = (FxHashSet::default(), Vec::from_iter(storing));
        while let Some(block) = pending.pop() {
            let Some(region) = block
                .region(ir)
                .filter(|region| region.only_block(ir).is_none())
            else {
                continue;
            };
            let frontiers = self
                .regions
                .entry(region)
                .or_insert_with(|| Frontiers::new(ir, region));
            let is_inner = home.region(ir) != Some(region);
            for &next in frontiers.of.get(&block).into_iter().flatten() {
                let is_alive = is_inner || next != home && frontiers.tree.dominates(home, next);
                pending.extend((is_alive && merges.insert(next)).then_some(next));
            }
        }
        merges
    }
}

/// For each block of a region, the blocks at which its dominance ends.
struct Frontiers {
    tree: DominatorTree,
    of: FxHashMap<Block, SmallVec<[Block; 2]>>,
}

impl Frontiers {
    fn new(ir: &Ir, region: Region) -> Self {
        let tree = DominatorTree::new(ir, region);
        let (mut parents, mut path) = (FxHashMap::default(), Vec::<(Block, usize)>::new());
        for (position, (block, dominated)) in tree.pre_order().enumerate() {
            while path.pop_if(|(_, last)| *last < position).is_some() {}
            parents.extend(path.last().map(|&(parent, _)| (block, parent)));
            path.push((block, position + dominated));
        }
        let mut of = FxHashMap::<Block, SmallVec<[Block; 2]>>::default();
        for (&block, &parent) in &parents {
            for mut runner in block.predecessors(ir).filter(|&it| tree.contains(it)) {
                while runner != parent {
                    let frontier = of.entry(runner).or_default();
                    if frontier.last() == Some(&block) {
                        break;
                    }
                    frontier.push(block);
                    runner = parents[&runner];
                }
            }
        }
        Self { tree, of }
    }
}
