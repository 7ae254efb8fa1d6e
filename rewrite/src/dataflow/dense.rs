//! Analyses that have a fact before and after each op.
//!
//! The op with the number `n` has the points `2n`, before it, and `2n + 1`, after it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use toy_ir::{Block, Ir, Op, OpFlag};

use super::graph::{FlowGraph, Role, Target, entries};
use super::propagation::Reached;
use super::{Cell, Direction, Lattice};

/// An analysis of the state of a program, such as its memory. The solver goes into and out of regions and
/// callees itself, and asks about each op within them.
pub trait DenseAnalysis {
    /// What is known at one point.
    type Fact: Lattice;

    /// Which way the facts go.
    const DIRECTION: Direction = Direction::Forward;

    /// The worst case: the fact where control comes from, or goes to, code that is not known.
    fn unknown(&self) -> Self::Fact;

    /// Turns the fact before `op` into the one after it or, going backward, the other way round.
    fn transfer(&self, ir: &Ir, op: Op, fact: &mut Self::Fact);
}

/// What a [`DenseAnalysis`] has found. A point that no fact can reach has none.
pub struct DenseFacts<F> {
    graph: FlowGraph,
    cells: FxHashMap<usize, Cell<F>>,
}

impl<F> DenseFacts<F> {
    /// The fact just before `op` runs.
    pub fn before(&self, op: Op) -> Option<&F> {
        Some(&self.cells.get(&(2 * self.graph.number(op)?))?.fact)
    }

    /// The fact just after `op` has run.
    pub fn after(&self, op: Op) -> Option<&F> {
        Some(&self.cells.get(&(2 * self.graph.number(op)? + 1))?.fact)
    }
}

toy_ir::debug_by_name!(DenseFacts<F> where F);

/// Runs `analysis` on all that is within `root`.
pub fn solve_dense<A: DenseAnalysis>(ir: &Ir, root: Op, analysis: &A) -> DenseFacts<A::Fact> {
    let graph = FlowGraph::new(ir, root);
    let Steps {
        next, mut pending, ..
    } = Steps::new(ir, &graph, A::DIRECTION);
    let (mut cells, unknown) = (FxHashMap::default(), analysis.unknown());
    for &point in &pending {
        Cell::merge(&mut cells, point, &unknown, false);
    }
    let take = match A::DIRECTION {
        Direction::Forward => BTreeSet::pop_first,
        Direction::Backward => BTreeSet::pop_last,
    };
    while let Some(point) = take(&mut pending) {
        for step in &next[point] {
            let mut fact = cells[&point].fact.clone();
            if let Some(op) = step.through {
                analysis.transfer(ir, op, &mut fact);
            }
            if Cell::merge(&mut cells, step.to, &fact, step.goes_back) {
                pending.insert(step.to);
            }
        }
    }
    DenseFacts { graph, cells }
}

#[derive(Clone, Copy)]
struct Step {
    to: usize,
    through: Option<Op>,
    goes_back: bool,
}

/// The ways in which facts go from point to point.
struct Steps {
    direction: Direction,
    next: Vec<SmallVec<[Step; 1]>>,
    /// The points that have the worst case.
    pending: BTreeSet<usize>,
}

impl Steps {
    fn new(ir: &Ir, graph: &FlowGraph, direction: Direction) -> Self {
        let reached = Reached::of(ir, graph);
        let next = vec![SmallVec::new(); 2 * graph.nodes.len()];
        let mut steps = Self {
            direction,
            next,
            pending: BTreeSet::new(),
        };
        let start = |block: Block| Some(2 * graph.number(block.first_op(ir)?)?);
        steps.unknown_from(graph.entries.iter().filter_map(|&block| start(block)));
        for (number, node) in graph.nodes.iter().enumerate() {
            let (op, before, after) = (node.op, 2 * number, 2 * number + 1);
            if !reached.contains(ir, op) {
                continue;
            }
            match node.role {
                Role::Plain | Role::Exit if op.regions(ir).is_empty() => {
                    steps.add(before, after, Some(op), false)
                }
                Role::Plain => steps.add(before, after, None, false),
                Role::Flow => {}
                Role::Opaque | Role::Exit => {
                    steps.unknown_to(before);
                    steps.unknown_from(entries(ir, op).filter_map(start).chain([after]));
                }
            }
            match op.next(ir).and_then(|next| graph.number(next)) {
                Some(next) => steps.add(after, 2 * next, None, false),
                None if node.role == Role::Exit || !op.has(ir, OpFlag::Terminator) => {
                    steps.unknown_to(after)
                }
                None => {}
            }
            let from = if op.next(ir).is_none() { after } else { before };
            for edge in node.edges.clone().filter(|&edge| reached.edges[edge]) {
                let edge = &graph.edges[edge];
                let to = match edge.target {
                    Target::Start(block) => start(block),
                    Target::After(op) if reached.contains(ir, op) => {
                        graph.number(op).map(|it| 2 * it + 1)
                    }
                    Target::After(_) => None,
                };
                let from = if node.role == Role::Flow {
                    before
                } else {
                    from
                };
                to.into_iter()
                    .for_each(|to| steps.add(from, to, None, edge.goes_back));
            }
        }
        steps
    }

    /// Notes that control goes from one point to another.
    fn add(&mut self, from: usize, to: usize, through: Option<Op>, goes_back: bool) {
        let (from, to) = match self.direction {
            Direction::Forward => (from, to),
            Direction::Backward => (to, from),
        };
        self.next[from].push(Step {
            to,
            through,
            goes_back,
        });
    }

    /// Notes that control may come to `points` from code that is not known.
    fn unknown_from(&mut self, points: impl Iterator<Item = usize>) {
        if self.direction == Direction::Forward {
            self.pending.extend(points);
        }
    }

    /// Notes that control may go from `point` to code that is not known.
    fn unknown_to(&mut self, point: usize) {
        if self.direction == Direction::Backward {
            self.pending.insert(point);
        }
    }
}
