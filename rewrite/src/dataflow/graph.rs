//! Where control and values can go within an op, as far as interfaces tell.
//!
//! Ops are numbered so that a definition comes before its uses. So each cycle of facts has an edge that goes
//! back, and a solver that takes the lowest number first finishes a loop before it goes on.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use toy_ir::interfaces::{
    CallOpInterface, CallableOpInterface, ParallelLoop, RegionBranchOpInterface, RegionSuccessor,
};
use toy_ir::{Block, Ir, Op, OpFlag, Value, Values};

use super::calls::{Calls, Function, exits};

/// Where control arrives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Start(Block),
    After(Op),
}

/// What an op decides when it takes an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Always,
    Successor(usize),
    Region(RegionSuccessor),
}

pub(super) struct Edge {
    pub(super) source: Op,
    pub(super) choice: Choice,
    pub(super) target: Target,
    /// The position of the operand of `source` that becomes the first input.
    first_operand: usize,
    /// The results or block arguments that receive operands.
    inputs: Values,
    pub(super) goes_back: bool,
}

impl Edge {
    /// The position of each operand that is passed, and the input that it becomes.
    pub(super) fn passed(&self) -> impl Iterator<Item = (usize, Value)> {
        (self.first_operand..).zip(self.inputs.iter().copied())
    }
}

/// How much is known of what an op does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// An analysis can tell.
    Plain,
    /// It has regions or a callee, and its edges tell.
    Flow,
    /// It runs code, or hands operands to code, that its edges do not tell of.
    Opaque,
    /// Control may go from it, with all its operands, to code that is not known.
    Exit,
}

pub(super) struct Node {
    pub(super) op: Op,
    pub(super) role: Role,
    /// The edges of which it is the source.
    pub(super) edges: Range<usize>,
}

#[derive(Default)]
pub(super) struct FlowGraph {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// The blocks that code which is not known may enter, whether or not any op here runs.
    pub(super) entries: Vec<Block>,
    numbers: FxHashMap<Op, usize>,
    /// For each input, the edges to it and the position of the operand.
    sources: FxHashMap<Value, SmallVec<[(usize, usize); 2]>>,
    /// For each operand that is passed, where it goes.
    receivers: FxHashMap<(Op, usize), Receivers>,
}

/// The edges that pass an operand, each with the input that it becomes.
type Receivers = SmallVec<[(usize, Value); 2]>;

impl FlowGraph {
    pub(super) fn new(ir: &Ir, root: Op) -> Self {
        Self::through(ir, root, &|_| true)
    }

    /// The graph in which calls, functions and ops with regions are opaque unless `follows` accepts them.
    pub(super) fn through(ir: &Ir, root: Op, follows: &dyn Fn(Op) -> bool) -> Self {
        let mut ops = Vec::new();
        list_in_order(ir, root, &mut ops);
        let mut linker = Linker {
            ir,
            calls: Calls::new(ir, root, &ops, follows),
            graph: Self::default(),
            region_edges: FxHashMap::default(),
            has_known_branches: FxHashMap::default(),
        };
        linker.graph.numbers = ops.iter().copied().zip(0..).collect();
        linker.graph.entries.extend(entries(ir, root));
        for op in ops {
            let start = linker.graph.edges.len();
            let role = linker.link(op, follows);
            let edges = start..linker.graph.edges.len();
            linker.graph.nodes.push(Node { op, role, edges });
        }
        linker.graph
    }

    /// The position of `op` among the nodes, unless it is outside the root.
    pub(super) fn number(&self, op: Op) -> Option<usize> {
        self.numbers.get(&op).copied()
    }

    pub(super) fn sources(&self, input: Value) -> &[(usize, usize)] {
        self.sources.get(&input).map_or(&[], |it| it)
    }

    pub(super) fn receivers(&self, op: Op, operand: usize) -> &[(usize, Value)] {
        self.receivers.get(&(op, operand)).map_or(&[], |it| it)
    }

    fn add(&mut self, ir: &Ir, mut edge: Edge) {
        let arrival = match edge.target {
            Target::Start(block) => block.first_op(ir).and_then(|first| self.number(first)),
            Target::After(op) if matches!(edge.choice, Choice::Always) => {
                self.number(op).map(|it| it + 1)
            }
            Target::After(_) => None,
        };
        edge.goes_back = arrival.is_some_and(|arrival| arrival <= self.nodes.len());
        let index = self.edges.len();
        for (operand, input) in edge.passed() {
            self.sources
                .entry(input)
                .or_default()
                .push((index, operand));
            let receivers = self.receivers.entry((edge.source, operand));
            receivers.or_default().push((index, input));
        }
        self.edges.push(edge);
    }
}

/// The entry block of each region of `op`.
pub(super) fn entries(ir: &Ir, op: Op) -> impl Iterator<Item = Block> {
    op.regions(ir).iter().filter_map(|region| region.entry(ir))
}

/// `op`, if it does nothing but pass control and values along edges that are all known.
pub(super) fn known_flow(ir: &Ir, op: Op) -> Option<RegionBranchOpInterface> {
    let flow = op.cast::<RegionBranchOpInterface>(ir)?;
    let sources: FxHashSet<Op> = flow.edges(ir).map(|edge| edge.source).collect();
    let mut ends = op.regions(ir).iter().flat_map(|&region| exits(ir, region));
    let is_known = !op.is::<ParallelLoop>(ir)
        && !op.has(ir, OpFlag::Terminator)
        && sources.contains(&op)
        && ends.all(|end| sources.contains(&end) && end.regions(ir).is_empty());
    is_known.then_some(flow)
}

/// Lists the ops within `owner`, with the blocks of each region in reverse post-order.
fn list_in_order(ir: &Ir, owner: Op, ops: &mut Vec<Op>) {
    for &region in owner.regions(ir) {
        let (mut seen, mut order) = (FxHashSet::default(), SmallVec::<[Block; 1]>::new());
        if let Some(only) = region.only_block(ir) {
            order.push(only);
        } else {
            for start in region.blocks(ir) {
                let done = order.len();
                let mut path = Vec::from_iter(seen.insert(start).then_some((start, 0)));
                while let Some((block, next)) = path.pop() {
                    let Some(&successor) = block.successors(ir).iter().nth_back(next) else {
                        order.push(block);
                        continue;
                    };
                    path.push((block, next + 1));
                    path.extend(seen.insert(successor).then_some((successor, 0)));
                }
                order[done..].reverse();
            }
        }
        for op in order.into_iter().flat_map(|block| block.ops(ir)) {
            ops.push(op);
            list_in_order(ir, op, ops);
        }
    }
}

/// Makes the edges of each op in turn.
struct Linker<'a> {
    ir: &'a Ir,
    calls: Calls,
    graph: FlowGraph,
    /// The edges from terminators that have not had their turn.
    region_edges: FxHashMap<Op, SmallVec<[Edge; 2]>>,
    has_known_branches: FxHashMap<Block, bool>,
}

impl Linker<'_> {
    fn link(&mut self, op: Op, follows: &dyn Fn(Op) -> bool) -> Role {
        let ir = self.ir;
        if let Some(function) = self.calls.functions.get(&op) {
            self.graph
                .entries
                .extend(function.is_open.then_some(function.entry));
            return Role::Plain;
        }
        if let Some(&(callee, first)) = self.calls.callees.get(&op) {
            let Function { entry, is_open, .. } = self.calls.functions[&callee];
            let inputs = if is_open { &[] } else { entry.arguments(ir) };
            let edge = edge(
                op,
                Choice::Always,
                Target::Start(entry),
                first,
                inputs.into(),
            );
            self.graph.add(ir, edge);
            return if is_open { Role::Opaque } else { Role::Flow };
        }
        if let Some(flow) = known_flow(ir, op).filter(|_| follows(op)) {
            self.link_regions(flow);
        }
        if let Some(edges) = self.region_edges.remove(&op) {
            edges.into_iter().for_each(|edge| self.graph.add(ir, edge));
            return if op.regions(ir).is_empty() {
                Role::Plain
            } else {
                Role::Flow
            };
        }
        let is_opaque = !op.regions(ir).is_empty()
            || op.has(ir, OpFlag::Unregistered)
            || op.is::<CallOpInterface>(ir);
        if op.is::<CallableOpInterface>(ir) || op.has(ir, OpFlag::SymbolTable) {
            self.graph.entries.extend(entries(ir, op));
        }
        let is_known = self.link_successors(op) && !is_opaque;
        if op.has(ir, OpFlag::Terminator) && op.successors(ir).is_empty() {
            return self.link_return(op);
        }
        if is_known { Role::Plain } else { Role::Opaque }
    }

    fn link_regions(&mut self, flow: RegionBranchOpInterface) {
        let ir = self.ir;
        for found in flow.edges(ir) {
            let target = match found.target {
                RegionSuccessor::Region(region) => region.entry(ir),
                RegionSuccessor::Parent => None,
            };
            let edge = edge(
                found.source,
                Choice::Region(found.target),
                target.map_or(Target::After(*flow), Target::Start),
                found.source.operands(ir).len() - found.operands.len(),
                flow.successor_inputs(ir, found.target),
            );
            self.region_edges
                .entry(found.source)
                .or_default()
                .push(edge);
        }
    }

    /// Says whether it is known what becomes of all that `op` passes. The arguments of a block are inputs only
    /// if every branch to it says what it passes.
    fn link_successors(&mut self, op: Op) -> bool {
        let (ir, mut is_known) = (self.ir, true);
        let successors = op
            .successors(ir)
            .iter()
            .zip(op.successor_operand_ranges(ir));
        for (index, (&block, range)) in successors.enumerate() {
            let declares = |(branch, index): (Op, usize)| {
                let passed = branch.successor_operands(ir, index);
                passed.is_some_and(|passed| passed.len() == block.arguments(ir).len())
            };
            let known = self.has_known_branches.entry(block);
            let are_known = *known.or_insert_with(|| {
                block.arguments(ir).is_empty() || block.branches(ir).all(declares)
            });
            is_known &= are_known;
            let inputs = if are_known { block.arguments(ir) } else { &[] };
            let first = range.map_or(0, |range| range.start);
            let edge = edge(
                op,
                Choice::Successor(index),
                Target::Start(block),
                first,
                inputs.into(),
            );
            self.graph.add(ir, edge);
        }
        is_known
    }

    fn link_return(&mut self, op: Op) -> Role {
        let ir = self.ir;
        let Some(function) = op
            .parent(ir)
            .and_then(|parent| self.calls.functions.get(&parent))
        else {
            return Role::Exit;
        };
        for &call in &function.callers {
            let edge = edge(
                op,
                Choice::Always,
                Target::After(call),
                0,
                call.results(ir).collect(),
            );
            self.graph.add(ir, edge);
        }
        if function.is_open {
            Role::Exit
        } else {
            Role::Plain
        }
    }
}

fn edge(source: Op, choice: Choice, target: Target, first_operand: usize, inputs: Values) -> Edge {
    Edge {
        source,
        choice,
        target,
        first_operand,
        inputs,
        goes_back: false,
    }
}
