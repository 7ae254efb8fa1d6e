//! Simplifies `memref.subview` and `memref.reinterpret_cast`.

use toy_ir::OpFoldResult;
use toy_ir::{Attr, Builder, DYNAMIC, Fold, Folded, Ir, Op, Rewritten, Type, Value};

use super::{better_known_source, can_stand_for, replace_through_cast};
use crate::memref::layout::Layout;
use crate::memref::slice::slice_layout;
use crate::memref::{CastOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp, shape_of};
use crate::shaped::Slice;
use crate::shaped::slice::out_of_bounds;
use crate::shaped::{Extents, absorb_constants, is_size, is_stride};

/// Which constants may stand among the static offsets, sizes and strides.
const ALLOWED: [fn(i64) -> bool; 3] = [is_size, is_size, is_stride];

/// Replaces `op` with one of its kind that has this source, offsets, sizes, strides and type.
fn rebuild(
    builder: &mut Builder,
    op: Op,
    source: Value,
    lists: &[Extents; 3],
    ty: Type,
) -> Option<Rewritten> {
    can_stand_for(builder, ty, op).then_some(())?;
    let [offsets, sizes, strides] = lists.clone();
    let slice = Slice {
        offsets,
        sizes,
        strides,
    };
    let view = slice
        .create(builder, op.kind(builder), &[source], Some(ty))
        .result_at(builder, 0);
    replace_through_cast(builder, op, view)
}

fn all_are(ir: &Ir, list: &[OpFoldResult], number: i64) -> bool {
    list.iter()
        .all(|extent| extent.constant(ir) == Some(number))
}

impl SubViewOp {
    /// Whether it starts at the first element of each dimension and skips none.
    fn is_prefix(self, ir: &Ir) -> bool {
        let [offsets, _, steps] = self.extents(ir);
        all_are(ir, &offsets, 0) && all_are(ir, &steps, 1)
    }

    /// The type of such a slice of `source`, with the dimensions that this one keeps.
    fn type_for(self, ir: &Ir, source: Value, lists: &[Extents; 3]) -> Option<Type> {
        let [offsets, sizes, steps] = lists.each_ref().map(|list| OpFoldResult::split(list).0);
        let (numbers, layout) = (
            [&offsets[..], &sizes, &steps],
            Layout::of(ir, source.ty(ir))?,
        );
        out_of_bounds(&layout.sizes, numbers)
            .is_none()
            .then_some(())?;
        Some(
            slice_layout(&layout, numbers)
                .select(&self.kept_dimensions(ir)?)
                .to_type(ir, source.ty(ir)),
        )
    }

    pub(in crate::memref) fn absorb_constants(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, mut lists) = (self.source(builder), self.extents(builder));
        let mut best = None;
        for (list, allowed) in ALLOWED.into_iter().enumerate() {
            if absorb_constants(builder, &mut lists[list], allowed) {
                let Some(ty) = self.type_for(builder, source, &lists) else {
                    break;
                };
                best = Some((lists.clone(), ty));
            }
        }
        let (lists, ty) = best?;
        rebuild(builder, *self, source, &lists, ty)
    }

    pub(in crate::memref) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, lists) = (
            better_known_source(builder, self.source(builder))?,
            self.extents(builder),
        );
        let ty = self.type_for(builder, source, &lists)?;
        rebuild(builder, *self, source, &lists, ty)
    }

    pub(in crate::memref) fn replace_if_whole(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = self.source(builder);
        let is_whole = source.ty(builder).has_static_shape(builder)
            && shape_of(builder, source) == shape_of(builder, self.result(builder))
            && self.is_prefix(builder)
            && can_stand_for(builder, source.ty(builder), *self);
        is_whole.then(|| replace_through_cast(builder, *self, source))?
    }
}

impl Fold for SubViewOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let ty = Some(source.ty(ir)).filter(|&ty| ty == self.result(ir).ty(ir))?;
        let repeats =
            |inner: SubViewOp| self.is_prefix(ir) && inner.extents(ir)[1] == self.extents(ir)[1];
        (Layout::of(ir, ty)?.is_static() || source.defined_by(ir).is_some_and(repeats))
            .then_some(source.into())
    }
}

impl Fold for ReinterpretCastOp {
    /// Only the buffer of the source matters, so ops that keep it are bypassed.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        let keeps_buffer = |maker: &Op| match maker.cast::<SubViewOp>(ir) {
            Some(slice) => all_are(ir, &slice.extents(ir)[0], 0),
            None => maker.is::<CastOp>(ir) || maker.is::<Self>(ir),
        };
        let earlier = source
            .defining_op(ir)
            .filter(keeps_buffer)
            .map(|maker| maker.operand(ir, 0));
        if let Some(earlier) = earlier.filter(|&earlier| earlier != source) {
            ir.set_operand(*self, 0, earlier);
            return Some(Folded::InPlace);
        }
        let layout =
            Layout::of(ir, source.ty(ir)).filter(|_| source.ty(ir) == self.result(ir).ty(ir))?;
        (layout.is_static() && layout.offset == 0).then_some(source.into())
    }
}

impl ReinterpretCastOp {
    /// Takes the buffer from the memref that was taken apart, or is that memref if it has its parts.
    pub(in crate::memref) fn bypass_metadata(self, builder: &mut Builder) -> Option<Rewritten> {
        let parts = self
            .source(builder)
            .defined_by::<ExtractStridedMetadataOp>(builder)?;
        let whole = parts.source(builder);
        let layout = Layout::of(builder, whole.ty(builder))?;
        let is_same = |((extent, number), part): ((OpFoldResult, i64), Value)| {
            extent == OpFoldResult::Dynamic(part)
                || (number != DYNAMIC && extent.constant(builder) == Some(number))
        };
        let extents = self.extents(builder).into_iter().flatten();
        // This compares the ranks too.
        if can_stand_for(builder, whole.ty(builder), *self)
            && extents
                .zip(layout.numbers())
                .zip(parts.results(builder).skip(1))
                .all(is_same)
        {
            return replace_through_cast(builder, *self, whole);
        }
        builder.set_operand(*self, 0, whole);
        Some(Rewritten)
    }

    pub(in crate::memref) fn absorb_constants(self, builder: &mut Builder) -> Option<Rewritten> {
        let mut lists = self.extents(builder);
        let mut changed = false;
        for (list, allowed) in lists.iter_mut().zip(ALLOWED) {
            changed |= absorb_constants(builder, list, allowed);
        }
        changed.then_some(())?;
        let [offset, sizes, strides] = lists.each_ref().map(|list| OpFoldResult::split(list).0);
        let source = self.source(builder);
        let ty = Layout {
            offset: offset[0],
            sizes,
            strides,
        }
        .to_type(builder, source.ty(builder));
        rebuild(builder, *self, source, &lists, ty)
    }
}
