//! Folds loads and casts.

use toy_ir::{Attr, Fold, Folded, Ir};

use super::{bypass_casts, can_stand_for, ranked_cast_source};
use crate::memref::{CastOp, GetGlobalOp, LoadOp};

impl Fold for LoadOp {
    /// Every element of a constant splat is known.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        bypass_casts(ir, *self, 0).or_else(|| {
            let global = self.memref(ir).defined_by::<GetGlobalOp>(ir)?.global(ir)?;
            let elements = global.initial_value(ir).filter(|_| global.constant(ir))?;
            elements.as_dense(ir)?.splat_value(ir).map(Folded::Constant)
        })
    }
}

impl Fold for CastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        // Casts that contradict each other must stay apart, or the op would not verify.
        ranked_cast_source(ir, self.source(ir))
            .filter(|source| can_stand_for(ir, source.ty(ir), *self))?;
        bypass_casts(ir, *self, 0)
    }
}
