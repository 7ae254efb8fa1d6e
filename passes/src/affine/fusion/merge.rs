//! Whether and how the loops of two nests can become one.

use toy_ir::{InsertPoint, Ir, Op, Value};
use toy_opdefs::affine::{AffineForOp, AffineValueMap};

use super::Nest;
use crate::affine::band::{Band, dependence};

/// The first nest's loops, each paired with the loop of the second that it becomes.
pub(super) struct Plan {
    first: Band,
    second: Band,
    /// The induction variables of each pair, in the order of the second nest's loops.
    pairs: Vec<(Value, Value)>,
}

/// The way to merge the most loops. The merged nest has the second one's order of loops.
pub(super) fn plan(ir: &Ir, first: &Nest, second: &Nest, whole: bool) -> Option<Plan> {
    let depths = [first, second].map(|nest| nest.band.loops.len());
    let least = if whole { depths[0].max(depths[1]) } else { 1 };
    (least..=depths[0].min(depths[1])).rev().find_map(|depth| {
        let (outer, partner) = (first.band.outer(depth), second.band.outer(depth));
        let mut is_permutable = None;
        orders(depth)
            .into_iter()
            .enumerate()
            .find_map(|(index, order)| {
                let loops = order
                    .iter()
                    .map(|&position| outer.loops[position])
                    .zip(partner.loops.iter().copied());
                let pairs: Vec<_> = loops
                    .clone()
                    .map(|(ours, theirs)| {
                        (ours.induction_variable(ir), theirs.induction_variable(ir))
                    })
                    .collect();
                let is_legal = loops
                    .clone()
                    .all(|(ours, theirs)| have_same_range(ir, ours, theirs, &pairs))
                    && (index == 0
                        || *is_permutable.get_or_insert_with(|| {
                            outer.is_permutable(ir, &first.summary.footprint)
                        }))
                    && keeps_order(ir, first, second, &pairs);
                is_legal.then(|| Plan {
                    first: outer.clone(),
                    second: partner.clone(),
                    pairs,
                })
            })
    })
}

impl Plan {
    /// Puts the first nest's body before the second's.
    pub(super) fn apply(self, ir: &mut Ir) {
        let (source, start) = (
            self.first.body(ir),
            InsertPoint::start(ir, self.second.body(ir)),
        );
        let ops: Vec<Op> = source.ops(ir).filter(|op| op.next(ir).is_some()).collect();
        ops.into_iter().for_each(|op| ir.move_op(op, start));
        self.pairs
            .iter()
            .for_each(|&(old, new)| ir.replace_all_uses(old, new));
        ir.erase_op(self.first.root());
    }
}

/// The orders in which to try the first nest's loops, its own first. Few loops get every order;
/// more get their own and its reverse, which is what a transposition needs.
fn orders(depth: usize) -> Vec<Vec<usize>> {
    match depth {
        1 => vec![vec![0]],
        3 => [
            [0, 1, 2],
            [2, 1, 0],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
        ]
        .map(Vec::from)
        .into(),
        _ => vec![(0..depth).collect(), (0..depth).rev().collect()],
    }
}

fn have_same_range(
    ir: &Ir,
    ours: AffineForOp,
    theirs: AffineForOp,
    pairs: &[(Value, Value)],
) -> bool {
    let renamed = |mut bound: AffineValueMap| {
        for operand in &mut bound.operands {
            *operand = pairs
                .iter()
                .find(|pair| pair.0 == *operand)
                .map_or(*operand, |pair| pair.1);
        }
        bound
    };
    ours.step(ir) == theirs.step(ir)
        && renamed(ours.lower_bound(ir)) == theirs.lower_bound(ir)
        && renamed(ours.upper_bound(ir)) == theirs.upper_bound(ir)
}

/// Whether the second nest would still touch each element after the first one has.
fn keeps_order(ir: &Ir, first: &Nest, second: &Nest, pairs: &[(Value, Value)]) -> bool {
    let scopes = [first.band.root(), second.band.root()];
    second
        .summary
        .footprint
        .conflicts(&first.summary.footprint)
        .all(|(later, earlier)| {
            dependence(ir, [earlier, later], scopes)
                .is_some_and(|dependence| !dependence.may_run_backwards(pairs.iter().copied()))
        })
}
