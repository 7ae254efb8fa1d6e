//! Answers questions about a memref from its type, or from the op that made it.

use toy_ir::OpFoldResult;
use toy_ir::{
    Attr, Builder, Canonicalize, DYNAMIC, Fold, Folded, InsertPoint, Ir, Op, Rewritten, Type, Value,
};

use super::{bypass_casts, ranked_cast_source};
use crate::arith;
use crate::memref::layout::Layout;
use crate::memref::{
    AllocOp, AllocaOp, DimOp, ExtractStridedMetadataOp, LoadOp, ReshapeOp, SubViewOp, ViewOp,
    shape_of,
};
use crate::shaped::rewrite::surely_reaches;

impl Fold for DimOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        match size_of(ir, self.source(ir), self.dimension(ir)?) {
            Some(OpFoldResult::Static(size)) => Some(Attr::index(ir, size).into()),
            Some(OpFoldResult::Dynamic(size)) => Some(size.into()),
            None => bypass_casts(ir, *self, 0),
        }
    }
}

fn size_of(ir: &Ir, memref: Value, dim: usize) -> Option<OpFoldResult> {
    let shape = shape_of(ir, memref);
    if shape[dim] != DYNAMIC {
        return Some(OpFoldResult::Static(shape[dim]));
    }
    let maker = memref.defining_op(ir)?;
    if let Some(slice) = maker.cast::<SubViewOp>(ir) {
        let sizes = OpFoldResult::list(slice.static_sizes(ir), slice.sizes(ir));
        return Some(sizes[slice.kept_dimensions(ir)?[dim]]);
    }
    let heap = || Some(maker.cast::<AllocOp>(ir)?.dynamic_sizes(ir));
    let stack = || Some(maker.cast::<AllocaOp>(ir)?.dynamic_sizes(ir));
    let view = || Some(maker.cast::<ViewOp>(ir)?.sizes(ir));
    Some(OpFoldResult::list(shape, heap().or_else(stack).or_else(view)?)[dim])
}

impl Canonicalize for DimOp {
    /// A size of a reshaped memref is read from the list of sizes, before that can change.
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let reshape = self.source(builder).defined_by::<ReshapeOp>(builder)?;
        let (sizes, index) = (reshape.shape(builder), self.index(builder));
        // The index may be checked against the rank on the way from the one op to the other.
        let is_safe = self.dimension(builder).is_some() || surely_reaches(builder, *reshape, *self);
        (is_safe && is_available_at(builder, index, *reshape, *self)).then_some(())?;
        let point = InsertPoint::after(builder, *reshape);
        let mut early = builder.at(point);
        let mut size = LoadOp::build(&mut early, sizes, &[index]);
        if size.ty(&early) != Type::INDEX {
            size = arith::IndexCastOp::build(&mut early, Type::INDEX, size);
        }
        builder.replace_op(*self, [size]);
        Some(Rewritten)
    }
}

/// Whether `value`, an operand of `user`, can be used at `op`, which comes before `user`.
fn is_available_at(ir: &Ir, value: Value, op: Op, user: Op) -> bool {
    if value.block(ir) == op.block(ir) {
        return value
            .defining_op(ir)
            .is_none_or(|maker| maker.is_before(ir, op));
    }
    let regions = value.region(ir).zip(op.parent_region(ir));
    user.block(ir) == op.block(ir)
        || regions.is_some_and(|(outer, inner)| outer != inner && outer.contains(ir, inner))
}

impl Canonicalize for ExtractStridedMetadataOp {
    /// What the type tells becomes constants. Only then is a cast bypassed, which may tell more.
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let layout = Layout::of(builder, self.source(builder).ty(builder))?;
        let mut rewritten = None;
        for (result, number) in self.results(builder).skip(1).zip(layout.numbers()) {
            if number != DYNAMIC && result.is_used(builder) {
                let constant = arith::index(builder, number);
                builder.replace_all_uses(result, constant);
                rewritten = Some(Rewritten);
            }
        }
        if let Some(source) = ranked_cast_source(builder, self.source(builder)) {
            builder.set_operand(*self, 0, source);
            rewritten = Some(Rewritten);
        }
        rewritten
    }
}
