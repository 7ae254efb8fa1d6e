//! The dataflow solver, and the passes on values and variables. This needs the Cargo feature `dataflow`.
//!
//! An analysis is a [`Lattice`] and a transfer function. A [`SparseAnalysis`] has a fact for each value, and a
//! [`DenseAnalysis`] has one before and after each op. The solver takes facts through branches, regions and
//! calls by their interfaces, leaves out what cannot run, and assumes the worst of whatever it does not know.

mod calls;
mod dense;
mod graph;
mod propagation;
mod sparse;
pub mod transforms;

pub use dense::{DenseAnalysis, DenseFacts, solve_dense};
pub use sparse::{SparseAnalysis, SparseFacts, solve_sparse};
pub use toy_ir::dataflow::*;

/// What an analysis may know. The solver itself keeps track of where nothing has arrived yet.
pub trait Lattice: Clone + PartialEq {
    /// What holds where control may come with either fact. It must equal `self` if `other` adds nothing.
    fn join(&self, other: &Self) -> Self;

    /// What takes the place of a fact that keeps growing, and has now grown to `next`. A lattice that can grow
    /// many times must skip ahead here, or the solver may take as long as the program does.
    fn widen(&self, next: Self) -> Self {
        next
    }
}

/// Whether something may be so.
impl Lattice for bool {
    fn join(&self, other: &Self) -> Self {
        *self || *other
    }
}

/// Which way facts go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// With control, and from operands to results.
    Forward,
    /// Against control, and from results to operands.
    Backward,
}

/// A fact, and how often it has grown.
#[derive(Clone, Debug)]
struct Cell<F> {
    fact: F,
    growths: u32,
}

impl<F: Lattice> Cell<F> {
    /// How often a fact may grow before it is widened, if it arrives by a back edge.
    const GROWTHS_IN_CYCLE: u32 = 2;
    /// The same for any fact. This bounds the work for each value, however the loops are nested.
    const GROWTHS: u32 = 24;

    /// Joins `fact` to the cell of `key`, and says whether that changed.
    fn merge<K: Eq + std::hash::Hash>(
        cells: &mut rustc_hash::FxHashMap<K, Self>,
        key: K,
        fact: &F,
        closes_cycle: bool,
    ) -> bool {
        let Some(cell) = cells.get_mut(&key) else {
            let fact = fact.clone();
            return cells.insert(key, Self { fact, growths: 0 }).is_none();
        };
        let joined = cell.fact.join(fact);
        if joined == cell.fact {
            return false;
        }
        cell.growths += 1;
        let limit = if closes_cycle {
            Self::GROWTHS_IN_CYCLE
        } else {
            Self::GROWTHS
        };
        cell.fact = if cell.growths > limit {
            cell.fact.widen(joined)
        } else {
            joined
        };
        true
    }
}
