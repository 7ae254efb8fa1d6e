//! Simplifies casts, and answers `tensor.dim` from whatever tells the size.

use toy_ir::{Attr, Builder, DYNAMIC, Fold, Folded, Ir, OpFoldResult, Rewritten, Type, Value};

use super::{best_known, can_stand_for, destination};
use crate::arith;
use crate::shaped::rewrite::{follow, made_by, maker, replace, surely_reaches};
use crate::shaped::{Slice, shape_of};
use crate::tensor::shapes::knows_as_much;
use crate::tensor::{
    BitcastOp, CastOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp, GenerateOp, PadOp,
    ReshapeOp, SplatOp,
};

impl Fold for CastOp {
    /// Bypasses a cast that states nothing but what the types before and after it do.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = made_by::<Self>(ir, self.source(ir))?.source(ir);
        let [from, between, to] = [source, self.source(ir), self.dest(ir)].map(|it| it.ty(ir));
        let tells = |ty: Type, dim: usize, size| ty.shape(ir).is_some_and(|it| it[dim] == size);
        let is_implied = between.shape(ir).is_none_or(|shape| {
            from.rank(ir).or(to.rank(ir)).is_some()
                && (0..).zip(shape).all(|(dim, &size)| {
                    size == DYNAMIC || tells(from, dim, size) || tells(to, dim, size)
                })
        });
        let keeps_encoding = [from, to]
            .iter()
            .any(|it| it.encoding(ir) == between.encoding(ir));
        (is_implied && keeps_encoding && Type::compatible_shapes(ir, &[from, to]))
            .then(|| self.set_source(ir, source))?;
        Some(Folded::InPlace)
    }
}

impl CastOp {
    /// Whether the new type tells all that the old, ranked one does, and more.
    fn adds_sizes(self, ir: &Ir) -> bool {
        let (from, to) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        from != to && from.rank(ir).is_some() && knows_as_much(ir, to, from)
    }

    /// Gives the sizes that it adds to an op that is told its sizes.
    pub(in crate::tensor) fn sharpen_maker(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, ty) = (self.source(builder), self.dest(builder).ty(builder));
        let op = maker(builder, source).filter(|_| self.adds_sizes(builder))?;
        let (old, new) = (shape_of(builder, source), ty.shape(builder)?);
        let sharper = if op.is::<EmptyOp>(builder) {
            let sizes = OpFoldResult::list(old, op.operands(builder))
                .into_iter()
                .zip(new);
            let open: Vec<_> = sizes.filter(|it| *it.1 == DYNAMIC).map(|it| it.0).collect();
            EmptyOp::build(builder, ty, &OpFoldResult::split(&open).1)
        } else if op.is::<ExtractSliceOp>(builder) {
            let (mut slice, whole) = (Slice::of(builder, op), op.operand(builder, 0));
            for (dim, &size) in slice
                .kept_dimensions(old)?
                .into_iter()
                .zip(new)
                .filter(|it| *it.1 != DYNAMIC)
            {
                slice.sizes[dim] = size.into();
            }
            slice.may_fit(shape_of(builder, whole)).then_some(())?;
            slice
                .create(builder, op.kind(builder), &[whole], Some(ty))
                .result_at(builder, 0)
        } else {
            let is_sole_view = source.has_one_use(builder) && surely_reaches(builder, op, *self);
            (op.is::<PadOp>(builder) && is_sole_view).then(|| builder.set_type(source, ty))?;
            source
        };
        replace(builder, *self, sharper)
    }
}

impl Fold for BitcastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = made_by::<Self>(ir, self.source(ir))?.source(ir);
        Type::compatible_shapes(ir, &[source.ty(ir), self.dest(ir).ty(ir)])
            .then(|| self.set_source(ir, source))?;
        Some(Folded::InPlace)
    }
}

/// A size of a ranked tensor, if its type or the op that makes it has that at hand.
pub(super) fn known_size(ir: &Ir, tensor: Value, dim: usize) -> Option<OpFoldResult> {
    let shape = shape_of(ir, tensor);
    if *shape.get(dim)? != DYNAMIC {
        return Some(shape[dim].into());
    }
    let op = maker(ir, tensor)?;
    if op.is::<ExtractSliceOp>(ir) {
        let slice = Slice::of(ir, op);
        return Some(slice.sizes[slice.kept_dimensions(shape)?[dim]]);
    } else if let Some(expansion) = op.cast::<ExpandShapeOp>(ir) {
        return Some(expansion.extents(ir)[dim]);
    }
    let splat = op.cast::<SplatOp>(ir).map(|it| it.dynamic_sizes(ir));
    let sizes =
        splat.or((op.is::<EmptyOp>(ir) || op.is::<GenerateOp>(ir)).then(|| op.operands(ir)))?;
    Some(OpFoldResult::list(shape, sizes)[dim])
}

impl Fold for DimOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        match self
            .dimension(ir)
            .and_then(|dim| known_size(ir, source, dim))
        {
            Some(OpFoldResult::Static(size)) => return Some(Attr::index(ir, size).into()),
            Some(OpFoldResult::Dynamic(size)) => return Some(size.into()),
            None => {}
        }
        let earlier = follow(&source, |&tensor| {
            maker(ir, tensor)?;
            let uncast = Some(best_known(ir, tensor)).filter(|&it| it != tensor);
            let earlier = uncast.or_else(|| destination(ir, tensor))?;
            let fits = earlier.ty(ir).rank(ir) != Some(0)
                && can_stand_for(ir, earlier.ty(ir), tensor.ty(ir));
            fits.then_some(earlier)
        })?;
        self.set_source(ir, earlier);
        Some(Folded::InPlace)
    }
}

impl DimOp {
    /// A size of a reshaped tensor stands in the list of sizes.
    pub(in crate::tensor) fn read_from_sizes(self, builder: &mut Builder) -> Option<Rewritten> {
        let sizes = made_by::<ReshapeOp>(builder, self.source(builder))?.shape(builder);
        let mut size = ExtractOp::build(builder, sizes, &[self.index(builder)]);
        if size.ty(builder) != Type::INDEX {
            size = arith::IndexCastOp::build(builder, Type::INDEX, size);
        }
        replace(builder, *self, size)
    }
}
