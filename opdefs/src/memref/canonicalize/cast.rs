//! Folds casts into casts and copies.

use toy_ir::{Attr, Fold, Folded, Ir, Type, Value};

use super::{better_known_source, bypass_casts, can_stand_for, ranked_cast_source};
use crate::memref::{CastOp, CopyOp};

impl Fold for CastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        // Casts that contradict each other must stay apart, or the op would not verify.
        ranked_cast_source(ir, self.source(ir))
            .filter(|source| can_stand_for(ir, source.ty(ir), *self))?;
        bypass_casts(ir, *self, 0)
    }
}

impl Fold for CopyOp {
    /// A cast that adds knowledge stays, since it may show that the copy is contiguous. So does one
    /// whose source would contradict the other side's shape.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let fits = |memref: Value, other: Value| {
            Type::compatible_shapes(ir, &[memref.ty(ir), other.ty(ir)])
        };
        let (side, source) = (0..2).find_map(|side| {
            let source = better_known_source(ir, self.operand(ir, side))?;
            fits(source, self.operand(ir, 1 - side)).then_some((side, source))
        })?;
        ir.set_operand(*self, side, source);
        Some(Folded::InPlace)
    }
}
