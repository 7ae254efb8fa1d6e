//! `loop-invariant-code-motion`.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use toy_ir::interfaces::LoopLikeOpInterface;
use toy_ir::{InsertPoint, Ir, Op, OpFlag, Region, Result};

use super::LoopInvariantCodeMotion;
use crate::{Pass, PassRun};

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        // Inner loops come first, so that an op can leave several loops.
        for op in root.post_order(ir) {
            if let Some(looped) = op
                .cast::<LoopLikeOpInterface>(ir)
                .filter(|_| op != root && !op.has(ir, OpFlag::IsolatedFromAbove))
            {
                looped
                    .loop_regions(ir)
                    .into_iter()
                    .for_each(|region| hoist(ir, op, region, |ir, op| op.is_pure(ir)));
            }
        }
        Ok(())
    }
}

/// Moves out of `looped` each op of `region` that uses nothing from within and that `may_move` accepts.
pub fn hoist(ir: &mut Ir, looped: Op, region: Region, may_move: impl Fn(&Ir, Op) -> bool) {
    let mut pending: VecDeque<Op> = region.ops(ir).collect();
    let mut is_pending: FxHashSet<Op> = pending.iter().copied().collect();
    while let Some(op) = pending.pop_front() {
        is_pending.remove(&op);
        if !op.has(ir, OpFlag::Terminator) && is_invariant(ir, region, op) && may_move(ir, op) {
            ir.move_op(op, InsertPoint::Before(looped));
            pending.extend(
                op.results(ir)
                    .flat_map(|result| result.users(ir))
                    .filter(|&user| {
                        user.parent_region(ir) == Some(region) && is_pending.insert(user)
                    }),
            );
        }
    }
}

/// Any value that `op` can see is defined within it, in the loop's `region`, or outside the loop.
fn is_invariant(ir: &Ir, region: Region, op: Op) -> bool {
    let mut operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
    operands.all(|operand| operand.region(ir) != Some(region))
}
