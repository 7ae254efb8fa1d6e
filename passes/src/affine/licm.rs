//! `affine-loop-invariant-code-motion`.

use rustc_hash::FxHashSet;
use toy_ir::{Ir, Op, Result};
use toy_opdefs::affine::AffineForOp;

use super::AffineLoopInvariantCodeMotion;
use super::band::meeting;
use crate::analysis::{Aliases, Footprint, may_not_return};
use crate::transforms::hoist;
use crate::{Pass, PassRun};

/// Accesses stay in a loop that has more than this many, since each is compared with all others.
const MAX_TOUCHES: usize = 1000;

impl Pass for AffineLoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let mut aliases = Aliases::default();
        for op in root.post_order(ir) {
            let Some(counted) = op.cast::<AffineForOp>(ir) else {
                continue;
            };
            let runs = counted
                .constant_trip_count(ir)
                .is_some_and(|count| count > 0);
            let footprint = Footprint::of(ir, &mut aliases, op);
            let is_undisturbed = |ir: &Ir, access: Op| {
                let own = footprint
                    .touches
                    .iter()
                    .find(|touch| touch.op == access && touch.access.is_some());
                own.is_some_and(|own| {
                    let mut rivals = footprint
                        .touches
                        .iter()
                        .filter(|other| other.op != access && other.may_conflict(own));
                    rivals.all(|other| {
                        meeting(ir, [own, other], [op; 2])
                            .is_some_and(|meeting| !meeting.may_happen())
                    })
                })
            };
            let moves_accesses = runs && footprint.touches.len() <= MAX_TOUCHES;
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
