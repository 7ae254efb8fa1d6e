//! What each variable holds, from one walk down the dominator trees.
//!
//! The walk keeps a clock, and each variable keeps its history. So what a variable holds at a terminator can be
//! looked up later, and only if it is needed.

use rustc_hash::FxHashMap;
use toy_ir::dataflow::SlotAccess;
use toy_ir::interfaces::{RegionBranchOpInterface, RegionSuccessor};
use toy_ir::{Block, DominatorTree, Ir, Op, Region, Value};

use super::plan::{Plan, Variable};

/// What a variable holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Held {
    /// Nothing has been stored in this variable.
    Default(Variable),
    Value(Value),
    /// What arrives for the variable at a block, by a branch.
    Merged(Block, Variable),
    /// What arrives for the variable at the start of a region of a loop.
    Carried(Region, Variable),
    /// What an op with regions leaves in the variable.
    Left(Op, Variable),
}

pub(super) struct Trace<'a> {
    plan: &'a Plan,
    /// What each load gives.
    pub(super) loaded: FxHashMap<Value, Held>,
    /// The loads and the stores, in the order of the walk.
    pub(super) accesses: Vec<Op>,
    histories: Vec<Vec<(usize, Held)>>,
    /// When the walk came to each terminator, and to each op that stores within it.
    times: FxHashMap<Op, usize>,
    /// What to put back when the walk leaves a block.
    undo: Vec<(Variable, Held)>,
}

impl<'a> Trace<'a> {
    pub(super) fn new(ir: &Ir, root: Op, plan: &'a Plan) -> Self {
        let mut trace = Self {
            plan,
            loaded: FxHashMap::default(),
            accesses: Vec::new(),
            histories: vec![Vec::new(); plan.variables.len()],
            times: FxHashMap::default(),
            undo: Vec::new(),
        };
        root.regions(ir)
            .iter()
            .for_each(|&region| trace.visit_region(ir, region, &[]));
        trace
    }

    /// What `variable` holds just before `op`, which is a terminator or has stores within it.
    pub(super) fn before(&self, op: Op, variable: Variable) -> Held {
        let (history, time) = (&self.histories[variable], self.times[&op]);
        let past = &history[..history.partition_point(|entry| entry.0 <= time)];
        past.last().map_or(Held::Default(variable), |entry| entry.1)
    }

    fn now(&self, variable: Variable) -> Held {
        let latest = self.histories[variable].last();
        latest.map_or(Held::Default(variable), |entry| entry.1)
    }

    fn set(&mut self, variable: Variable, held: Held) {
        self.undo.push((variable, self.now(variable)));
        self.histories[variable].push((self.times.len(), held));
    }

    fn go_back(&mut self, mark: usize) {
        for (variable, held) in self.undo.drain(mark..).rev() {
            self.histories[variable].push((self.times.len(), held));
        }
    }

    fn visit_region(&mut self, ir: &Ir, region: Region, carried: &[Variable]) {
        let start = self.undo.len();
        carried
            .iter()
            .for_each(|&it| self.set(it, Held::Carried(region, it)));
        if let Some(only) = region.only_block(ir) {
            self.visit_block(ir, only);
        } else if !region.is_empty(ir) {
            let tree = DominatorTree::new(ir, region);
            let unreachable = region
                .blocks(ir)
                .filter(|&it| !tree.contains(it))
                .map(|it| (it, 0));
            let mut path = Vec::<(usize, usize)>::new();
            for (position, (block, dominated)) in tree.pre_order().chain(unreachable).enumerate() {
                while let Some((_, mark)) = path.pop_if(|(last, _)| *last < position) {
                    self.go_back(mark);
                }
                path.push((position + dominated, self.undo.len()));
                self.visit_block(ir, block);
            }
        }
        self.go_back(start);
    }

    fn visit_block(&mut self, ir: &Ir, block: Block) {
        let plan = self.plan;
        for &variable in plan.merged_at.get(&block).into_iter().flatten() {
            self.set(variable, Held::Merged(block, variable));
        }
        for op in block.ops(ir) {
            if let Some(&(variable, access)) = plan.accesses.get(&op) {
                self.accesses.push(op);
                match access {
                    SlotAccess::Load(result) => _ = self.loaded.insert(result, self.now(variable)),
                    SlotAccess::Store(value) => {
                        self.set(variable, self.stored(ir, variable, value))
                    }
                }
            }
            let stored = plan.stored_within.get(&op).map_or(&[][..], |it| it);
            if !stored.is_empty() || op.next(ir).is_none() {
                self.times.insert(op, self.times.len());
            }
            let carried = if !stored.is_empty() && is_loop(ir, op) {
                stored
            } else {
                &[]
            };
            op.regions(ir)
                .iter()
                .for_each(|&region| self.visit_region(ir, region, carried));
            stored
                .iter()
                .for_each(|&it| self.set(it, Held::Left(op, it)));
        }
    }

    fn stored(&self, ir: &Ir, variable: Variable, value: Value) -> Held {
        let is_loaded = value
            .defining_op(ir)
            .is_some_and(|op| self.plan.accesses.contains_key(&op));
        // Only code that cannot run uses a load that the walk has not come to.
        let otherwise = if is_loaded {
            Held::Default(variable)
        } else {
            Held::Value(value)
        };
        self.loaded.get(&value).copied().unwrap_or(otherwise)
    }
}

/// Whether control can go from a region of `op` to one of its regions.
pub(super) fn is_loop(ir: &Ir, op: Op) -> bool {
    op.cast::<RegionBranchOpInterface>(ir).is_some_and(|flow| {
        flow.edges(ir)
            .any(|edge| edge.source != op && edge.target != RegionSuccessor::Parent)
    })
}
