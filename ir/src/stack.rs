//! Which ops take stack memory, and which give it back.

use crate::interfaces::LoopLikeOpInterface;
use crate::{EffectKind, Ir, Op, OpFlag, Region, Value};

impl Op {
    /// Whether the stack memory that is taken within the op is given back when it ends. A loop is an
    /// allocation scope too, but gives nothing back once it is lowered to branches.
    pub fn restores_stack(self, ir: &Ir) -> bool {
        self.has(ir, OpFlag::AutomaticAllocationScope) && !self.is::<LoopLikeOpInterface>(ir)
    }

    /// Whether the op allocates on the stack, or somewhere that it does not declare; or gives an
    /// unranked memref, whose descriptor is on the stack.
    pub fn may_take_stack(self, ir: &Ir) -> bool {
        let is_unranked = |result: Value| {
            let ty = result.ty(ir);
            ty.is_memref(ir) && ty.rank(ir).is_none()
        };
        let computes_allocation = || {
            let effects = self.own_effects(ir).unwrap_or_default();
            effects.iter().any(|it| it.kind == EffectKind::Allocate)
        };
        self.has(ir, OpFlag::AllocatesOnStack)
            || !self.has(ir, OpFlag::KnownEffects) && computes_allocation()
            || self.results(ir).any(is_unranked)
    }
}

impl Region {
    /// The ops at any depth in it, apart from those within an op that restores the stack.
    pub fn ops_sharing_stack(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let mut walk = self.walk(ir);
        std::iter::from_fn(move || {
            let op = walk.next()?;
            if !op.regions(ir).is_empty() && op.restores_stack(ir) {
                walk.skip_regions();
            }
            Some(op)
        })
    }
}
