//! Analyses that have a fact for each value.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Ir, Op, Value};

use super::graph::{FlowGraph, Role};
use super::propagation::{Propagation, Reached};
use super::{Cell, Direction, Lattice};

/// An analysis with a fact for each value. What branches, calls, returns and ops with regions pass on takes its
/// fact along, with no help from the analysis.
pub trait SparseAnalysis {
    /// What is known of a value.
    type Fact: Lattice;

    /// Which way the facts go.
    const DIRECTION: Direction = Direction::Forward;

    /// The worst case: the fact of a value that comes from, or goes to, code that is not known.
    fn unknown(&self, ir: &Ir, value: Value) -> Self::Fact;

    /// Going forward, the fact of the result `value`, given those of the operands of `op`, which all have one.
    /// Going backward, what `op` adds to the fact of its operand `value`, given those of its results.
    ///
    /// It is asked again when those facts change, and must depend on no others.
    fn transfer(
        &self,
        ir: &Ir,
        op: Op,
        value: Value,
        facts: &SparseFacts<Self::Fact>,
    ) -> Self::Fact;

    /// Going forward, the fact of an induction variable of the loop `op`, given those of its operands.
    fn induction_variable(
        &self,
        ir: &Ir,
        op: Op,
        variable: Value,
        facts: &SparseFacts<Self::Fact>,
    ) -> Self::Fact {
        let _ = (op, facts);
        self.unknown(ir, variable)
    }

    /// Going forward, the constant that `value` must be if it has this fact. It decides which branches are taken.
    fn constant(&self, ir: &Ir, value: Value, fact: &Self::Fact) -> Option<Attr> {
        let _ = fact;
        value.constant(ir)
    }
}

/// What a [`SparseAnalysis`] has found.
pub struct SparseFacts<F> {
    cells: FxHashMap<Value, Cell<F>>,
    pub(super) reached: Reached,
}

impl<F: Lattice> SparseFacts<F> {
    /// The fact of `value`. Going forward, one that is never computed has none; going backward, one that nothing
    /// which runs uses has none.
    pub fn get(&self, value: Value) -> Option<&F> {
        self.cells.get(&value).map(|cell| &cell.fact)
    }

    /// Whether control may enter the block of `op`.
    pub fn is_reachable(&self, ir: &Ir, op: Op) -> bool {
        self.reached.contains(ir, op)
    }

    pub(super) fn new(reached: Reached) -> Self {
        Self {
            cells: FxHashMap::default(),
            reached,
        }
    }

    /// Says whether the fact of `value` changed.
    pub(super) fn join(&mut self, value: Value, fact: &F, closes_cycle: bool) -> bool {
        Cell::merge(&mut self.cells, value, fact, closes_cycle)
    }
}

toy_ir::debug_by_name!(SparseFacts<F> where F);

/// Runs `analysis` on all that is within `root`.
pub fn solve_sparse<A: SparseAnalysis>(ir: &Ir, root: Op, analysis: &A) -> SparseFacts<A::Fact> {
    let graph = &FlowGraph::new(ir, root);
    match A::DIRECTION {
        Direction::Forward => Propagation::new(ir, graph, analysis).finish(ir),
        Direction::Backward => solve_backward(ir, graph, Reached::of(ir, graph), analysis),
    }
}

pub(super) fn solve_backward<A: SparseAnalysis>(
    ir: &Ir,
    graph: &FlowGraph,
    reached: Reached,
    analysis: &A,
) -> SparseFacts<A::Fact> {
    let mut facts = SparseFacts::new(reached);
    let numbers = 0..graph.nodes.len();
    let mut pending =
        BTreeSet::from_iter(numbers.filter(|&it| facts.is_reachable(ir, graph.nodes[it].op)));
    let mut changed = Vec::new();
    while let Some(number) = pending.pop_last() {
        let (op, role) = (graph.nodes[number].op, graph.nodes[number].role);
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            let fact = match role {
                Role::Exit => analysis.unknown(ir, operand),
                _ if !graph.receivers(op, index).is_empty() => continue,
                Role::Opaque => analysis.unknown(ir, operand),
                Role::Plain | Role::Flow => analysis.transfer(ir, op, operand, &facts),
            };
            changed.extend(facts.join(operand, &fact, false).then_some(operand));
        }
        while let Some(value) = changed.pop() {
            let definition = value
                .defining_op(ir)
                .filter(|&op| facts.is_reachable(ir, op));
            pending.extend(definition.and_then(|op| graph.number(op)));
            let fact = facts.cells[&value].fact.clone();
            for &(index, operand) in graph.sources(value) {
                let edge = &graph.edges[index];
                let operand = edge.source.operand(ir, operand);
                if facts.reached.edges[index] && facts.join(operand, &fact, edge.goes_back) {
                    changed.push(operand);
                }
            }
        }
    }
    facts
}
