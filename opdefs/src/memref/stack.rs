//! Which ops take stack memory, and which give it back.

use toy_ir::interfaces::LoopLikeOpInterface;
use toy_ir::{EffectKind, Ir, Op, OpFlag, Region, Value};

use super::{AllocOp, ReallocOp};

/// Whether the stack memory that is taken within the op is given back when it ends. A loop is an
/// allocation scope too, but gives nothing back once it is lowered to branches.
#[doc(hidden)]
pub fn restores_stack(ir: &Ir, op: Op) -> bool {
    op.has(ir, OpFlag::AutomaticAllocationScope) && !op.is::<LoopLikeOpInterface>(ir)
}

/// The ops at any depth in `region`, apart from those within an op that restores the stack.
#[doc(hidden)]
pub fn ops_sharing_stack(ir: &Ir, region: Region) -> impl Iterator<Item = Op> {
    let mut walk = region.walk(ir);
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if !op.regions(ir).is_empty() && restores_stack(ir, op) {
            walk.skip_regions();
        }
        Some(op)
    })
}

/// Whether the op allocates, and not surely on the heap; or gives an unranked memref, whose
/// descriptor is on the stack.
#[doc(hidden)]
pub fn may_take_stack(ir: &Ir, op: Op) -> bool {
    let is_unranked = |result: Value| {
        let ty = result.ty(ir);
        ty.is_memref(ir) && ty.rank(ir).is_none()
    };
    let effects = op.own_effects(ir).unwrap_or_default();
    let allocates = effects.iter().any(|it| it.kind == EffectKind::Allocate);
    allocates && !op.is::<AllocOp>(ir) && !op.is::<ReallocOp>(ir) || op.results(ir).any(is_unranked)
}
