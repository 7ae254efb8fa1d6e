//! Simplifies `memref.transpose` and `memref.view`.

use toy_ir::OpFoldResult;
use toy_ir::{Attr, Builder, Canonicalize, Fold, Folded, Ir, Rewritten};

use super::{ranked_cast_source, replace_through_cast};
use crate::arith;
use crate::memref::{TransposeOp, ViewOp, shape_of};
use crate::shaped::{absorb_constants, is_size};

impl Fold for TransposeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.in_(ir);
        if self.permutation(ir).is_identity() && source.ty(ir) == self.result(ir).ty(ir) {
            return Some(source.into());
        }
        let inner = source
            .defined_by::<Self>(ir)
            .filter(|inner| inner.in_(ir) != source)?;
        let (both, source) = (
            self.permutation(ir).compose(inner.permutation(ir))?,
            inner.in_(ir),
        );
        self.set_permutation(ir, both);
        ir.set_operand(*self, 0, source);
        Some(Folded::InPlace)
    }
}

impl Fold for ViewOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(ir), self.result(ir).ty(ir));
        let is_whole = source.ty(ir) == ty && ty.has_static_shape(ir);
        (is_whole && arith::constant_i64(ir, self.byte_shift(ir)) == Some(0))
            .then_some(source.into())
    }
}

impl Canonicalize for ViewOp {
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, shift, view) = (
            self.source(builder),
            self.byte_shift(builder),
            self.result(builder),
        );
        let mut sizes = OpFoldResult::list(shape_of(builder, view), self.sizes(builder));
        if absorb_constants(builder, &mut sizes, is_size) {
            let (shape, sizes) = OpFoldResult::split(&sizes);
            let ty = view.ty(builder).with_shape(builder, &shape);
            let view = ViewOp::build(builder, ty, source, shift, &sizes);
            return replace_through_cast(builder, *self, view);
        }
        let bytes = ranked_cast_source(builder, source)
            .filter(|bytes| bytes.ty(builder).has_identity_layout(builder))?;
        builder.set_operand(*self, 0, bytes);
        Some(Rewritten)
    }
}
