//! `affine-loop-invariant-code-motion`.

use rustc_hash::FxHashSet;
use toy_ir::{Ir, Op, Result};
use toy_opdefs::affine::AffineForOp;

use super::AffineLoopInvariantCodeMotion;
use super::band::dependence;
use crate::analysis::{AliasAnalysis, Footprint, may_not_return};
use crate::transforms::hoist;
use crate::{Pass, PassRun};

/// Accesses stay in a loop that has more than this many, since each is compared with all others.
const MAX_ACCESSES: usize = 1000;

impl Pass for AffineLoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        for op in root.post_order(ir) {
            let Some(counted) = op.cast::<AffineForOp>(ir) else {
                continue;
            };
            let runs = counted
                .constant_trip_count(ir)
                .is_some_and(|count| count > 0);
            let footprint = Footprint::of(ir, aliases, op);
            let is_undisturbed = |ir: &Ir, access: Op| {
                let own = footprint
                    .accesses
                    .iter()
                    .find(|found| found.op == access && found.element.is_some());
                own.is_some_and(|own| {
                    let mut rivals = footprint
                        .accesses
                        .iter()
                        .filter(|other| other.op != access && other.may_conflict(own));
                    rivals.all(|other| {
                        dependence(ir, [own, other], [op; 2])
                            .is_some_and(|dependence| !dependence.is_feasible())
                    })
                })
            };
            let moves_accesses = runs && footprint.accesses.len() <= MAX_ACCESSES;
            // An access may be out of bounds in just the runs that never get to it.
            let returns = |inner: &Op| {
                !footprint.may_not_return || !inner.walk(ir).any(|op| may_not_return(ir, op))
            };
            let ops = counted.body(ir).ops(ir);
            let reached: FxHashSet<Op> =
                ops.take_while(|op| moves_accesses && returns(op)).collect();
            hoist(ir, op, counted.region(ir), |ir, inner| {
                inner.is_pure(ir) || reached.contains(&inner) && is_undisturbed(ir, inner)
            });
        }
        Ok(())
    }
}
