//! The forward sparse solver, which finds what can run as it goes.
//!
//! It is optimistic: a block is not reached, and a value has no fact, until there is a reason. Its caller
//! evaluates the ops, one by one, and so may fold them.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use toy_ir::interfaces::{
    BranchOpInterface, LoopLikeOpInterface, RegionBranchOpInterface,
    RegionBranchTerminatorOpInterface,
};
use toy_ir::{Attr, Block, Ir, Op, OpFlag, Value};

use super::graph::{Choice, FlowGraph, Role, Target, entries};
use super::{SparseAnalysis, SparseFacts};

/// The blocks that may run, and the edges that may be taken.
#[derive(Default)]
pub(super) struct Reached {
    pub(super) blocks: FxHashSet<Block>,
    pub(super) edges: Vec<bool>,
}

impl Reached {
    /// What may run, going by the operands that are constant ops.
    pub(super) fn of(ir: &Ir, graph: &FlowGraph) -> Self {
        struct Nothing;
        impl SparseAnalysis for Nothing {
            type Fact = bool;
            fn unknown(&self, _: &Ir, _: Value) -> bool {
                true
            }
            fn transfer(&self, _: &Ir, _: Op, _: Value, _: &SparseFacts<bool>) -> bool {
                true
            }
        }
        Propagation::new(ir, graph, &Nothing).finish(ir).reached
    }

    pub(super) fn everything(ir: &Ir, graph: &FlowGraph) -> Self {
        Self {
            blocks: graph
                .nodes
                .iter()
                .filter_map(|node| node.op.block(ir))
                .collect(),
            edges: vec![true; graph.edges.len()],
        }
    }

    pub(super) fn contains(&self, ir: &Ir, op: Op) -> bool {
        op.block(ir)
            .is_some_and(|block| self.blocks.contains(&block))
    }
}

pub(super) struct Propagation<'a, A: SparseAnalysis> {
    graph: &'a FlowGraph,
    analysis: &'a A,
    pub(super) facts: SparseFacts<A::Fact>,
    /// The numbers of the ops that are due.
    pending: BTreeSet<usize>,
    /// The values whose users have not heard of their new facts.
    changed: Vec<Value>,
    /// The ops whose results depend on a value that is not their operand.
    watchers: FxHashMap<Value, SmallVec<[Op; 1]>>,
}

impl<'a, A: SparseAnalysis> Propagation<'a, A> {
    pub(super) fn new(ir: &Ir, graph: &'a FlowGraph, analysis: &'a A) -> Self {
        let edges = vec![false; graph.edges.len()];
        let mut solver = Self {
            graph,
            analysis,
            facts: SparseFacts::new(Reached {
                edges,
                ..Reached::default()
            }),
            pending: BTreeSet::new(),
            changed: Vec::new(),
            watchers: FxHashMap::default(),
        };
        graph
            .entries
            .iter()
            .for_each(|&block| solver.reach(ir, block));
        // The root may use values from around it.
        for &operand in graph.nodes.iter().flat_map(|node| node.op.operands(ir)) {
            let first = operand.block(ir).and_then(|block| block.first_op(ir));
            if first.is_none_or(|first| graph.number(first).is_none()) {
                solver.give_up(ir, operand);
            }
        }
        solver
    }

    /// Runs to the end with the analysis's transfer function.
    pub(super) fn finish(mut self, ir: &Ir) -> SparseFacts<A::Fact> {
        while let Some(op) = self.next(ir) {
            for result in op.results(ir) {
                let fact = self.analysis.transfer(ir, op, result, &self.facts);
                self.join(result, &fact, false);
            }
        }
        self.facts
    }

    /// The next op whose results the caller must [join](Self::join) to. All its operands have facts.
    pub(super) fn next(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            self.notify(ir);
            let node = &self.graph.nodes[self.pending.pop_first()?];
            let op = node.op;
            if !op
                .operands(ir)
                .iter()
                .all(|&it| self.facts.get(it).is_some())
            {
                continue;
            }
            self.take_edges(ir, op, node.edges.clone());
            if node.role == Role::Plain {
                if op.results(ir).is_empty() {
                    continue;
                }
                return Some(op);
            }
            if node.role != Role::Flow {
                entries(ir, op).for_each(|block| self.reach(ir, block));
            }
            for result in op
                .results(ir)
                .filter(|&it| self.graph.sources(it).is_empty())
            {
                self.give_up(ir, result);
            }
            for &variable in induction_variables(ir, op) {
                let fact = self
                    .analysis
                    .induction_variable(ir, op, variable, &self.facts);
                self.join(variable, &fact, false);
            }
        }
    }

    pub(super) fn join(&mut self, value: Value, fact: &A::Fact, closes_cycle: bool) {
        if self.facts.join(value, fact, closes_cycle) {
            self.changed.push(value);
        }
    }

    /// Makes `op` due whenever the fact of `value` changes.
    pub(super) fn watch(&mut self, value: Value, op: Op) {
        let watchers = self.watchers.entry(value).or_default();
        if watchers.last() != Some(&op) {
            watchers.push(op);
        }
    }

    fn give_up(&mut self, ir: &Ir, value: Value) {
        self.join(value, &self.analysis.unknown(ir, value), false);
    }

    fn notify(&mut self, ir: &Ir) {
        let graph = self.graph;
        while let Some(value) = self.changed.pop() {
            let watchers = self.watchers.remove(&value).into_iter().flatten();
            self.pending
                .extend(watchers.filter_map(|op| graph.number(op)));
            for used in value.uses(ir) {
                let (receivers, mut is_due) = (graph.receivers(used.op, used.index), false);
                for &(edge, input) in receivers {
                    if self.facts.reached.edges[edge] {
                        self.pass(value, input, edge);
                    } else {
                        is_due = true;
                    }
                }
                is_due |= receivers.is_empty();
                // An operand that is passed along some edges may decide whether others are taken.
                let choices = |number: &usize| graph.nodes[*number].edges.len() > receivers.len();
                if self.facts.reached.contains(ir, used.op) {
                    let number = graph.number(used.op).filter(|it| is_due || choices(it));
                    self.pending.extend(number);
                }
            }
        }
    }

    fn pass(&mut self, operand: Value, input: Value, edge: usize) {
        if let Some(fact) = self.facts.get(operand).cloned() {
            self.join(input, &fact, self.graph.edges[edge].goes_back);
        }
    }

    fn take_edges(&mut self, ir: &Ir, op: Op, edges: std::ops::Range<usize>) {
        if edges.clone().all(|edge| self.facts.reached.edges[edge]) {
            return;
        }
        let constant = |&value: &Value| self.analysis.constant(ir, value, self.facts.get(value)?);
        let constants: SmallVec<[_; 4]> = op.operands(ir).iter().map(constant).collect();
        let choices = choices(ir, op, &constants);
        for index in edges {
            let edge = &self.graph.edges[index];
            let is_chosen = edge.choice == Choice::Always
                || choices.as_ref().is_none_or(|it| it.contains(&edge.choice));
            if is_chosen && !std::mem::replace(&mut self.facts.reached.edges[index], true) {
                if let Target::Start(block) = edge.target {
                    self.reach(ir, block);
                }
                for (operand, input) in edge.passed() {
                    self.pass(op.operand(ir, operand), input, index);
                }
            }
        }
    }

    fn reach(&mut self, ir: &Ir, block: Block) {
        if !self.facts.reached.blocks.insert(block) {
            return;
        }
        self.pending
            .extend(block.ops(ir).filter_map(|op| self.graph.number(op)));
        let owner = block
            .parent(ir)
            .filter(|&op| self.graph.number(op).is_some());
        let counters = owner.map_or(&[][..], |op| induction_variables(ir, op));
        for &argument in block.arguments(ir) {
            if self.graph.sources(argument).is_empty() && !counters.contains(&argument) {
                self.give_up(ir, argument);
            }
        }
        if block.region(ir).is_some_and(|region| region.is_graph(ir)) {
            self.break_cycles(ir, block);
        }
    }

    /// In a graph region a value may be used before it is defined, and so wait for itself.
    fn break_cycles(&mut self, ir: &Ir, block: Block) {
        for op in block.ops(ir) {
            let is_early = |user| {
                block
                    .ancestor_of(ir, user)
                    .is_none_or(|it| it == op || it.is_before(ir, op))
            };
            for result in op
                .results(ir)
                .filter(|result| result.users(ir).any(is_early))
            {
                self.give_up(ir, result);
            }
        }
    }
}

fn induction_variables(ir: &Ir, op: Op) -> &[Value] {
    let looped = op.cast::<LoopLikeOpInterface>(ir);
    looped.map_or(&[], |looped| looped.induction_variables(ir))
}

/// What `op` may decide, given the operands that are constants, if its interfaces tell.
fn choices(ir: &Ir, op: Op, constants: &[Option<Attr>]) -> Option<SmallVec<[Choice; 2]>> {
    let regions = if !op.successors(ir).is_empty() {
        let taken = op
            .cast::<BranchOpInterface>(ir)?
            .successor_for_operands(ir, constants)?;
        return Some(SmallVec::from_elem(Choice::Successor(taken), 1));
    } else if op.has(ir, OpFlag::Terminator) {
        op.cast::<RegionBranchTerminatorOpInterface>(ir)?
            .successor_regions(ir, constants)
    } else {
        op.cast::<RegionBranchOpInterface>(ir)?
            .entry_successor_regions(ir, constants)
    };
    Some(regions.into_iter().map(Choice::Region).collect())
}
