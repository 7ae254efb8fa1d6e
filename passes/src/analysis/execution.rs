//! When an op's regions run, and whether control comes back from it.

use toy_ir::interfaces::{CountedLoop, LoopLikeOpInterface, ParallelLoop};
use toy_ir::{Ir, Op, OpFlag, Region};
use toy_opdefs::affine::AffineParallelOp;
use toy_opdefs::toy;

/// Whether the op's regions run only while it does. Any other op may keep one and run it later.
pub(crate) fn runs_regions_at_once(ir: &Ir, op: Op) -> bool {
    op.has(ir, OpFlag::RecursiveMemoryEffects) && op.own_effects(ir).is_some()
}

/// Whether `op`, which is within `outer`, is in a region there that may run later.
pub(crate) fn may_run_later(ir: &Ir, op: Op, outer: Option<Region>) -> bool {
    op.ancestors(ir)
        .take_while(|inner| inner.parent_region(ir) != outer)
        .filter_map(|inner| inner.parent(ir))
        .any(|holder| !runs_regions_at_once(ir, holder))
}

/// Whether the op, apart from the ops within it, may end the program or go on for ever. What comes
/// after such an op may be safe only because of it.
pub(crate) fn may_not_return(ir: &Ir, op: Op) -> bool {
    let may_spin = |region: &Region| {
        region.blocks(ir).nth(1).is_some()
            || op.is::<LoopLikeOpInterface>(ir) && !is_counted(ir, op)
    };
    op.regions(ir).iter().any(may_spin) || op.may_end_program(ir) && !op.is::<toy::PrintOp>(ir)
}

fn is_counted(ir: &Ir, op: Op) -> bool {
    op.is::<CountedLoop>(ir) || op.is::<ParallelLoop>(ir) || op.is::<AffineParallelOp>(ir)
}
