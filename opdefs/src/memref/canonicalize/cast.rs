//! Joins casts.

use toy_ir::{Attr, Fold, Folded, Ir};

use super::{bypass_casts, can_stand_for, ranked_cast_source};
use crate::memref::CastOp;

impl Fold for CastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        // Casts that contradict each other must stay apart, or the op would not verify.
        ranked_cast_source(ir, self.source(ir))
            .filter(|source| can_stand_for(ir, source.ty(ir), *self))?;
        bypass_casts(ir, *self, 0)
    }
}
