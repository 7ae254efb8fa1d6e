//! Simplifies the ops that take tensors apart and put them together.

use toy_ir::{
    Attr, Builder, DYNAMIC, Fold, Folded, Ir, Op, OpFoldResult, Rewritten, Shape, Value, Values,
};

use super::{
    best_known, fold_splat, follow_destinations, refine, replace_through_cast, set_operand,
    set_shape,
};
use crate::shaped::rewrite::made_by;
use crate::shaped::{Slice, absorb_constants, is_size, shape_of};
use crate::tensor::slices::padded_size;
use crate::tensor::{ConcatOp, ExtractSliceOp, InsertSliceOp, PadOp, ParallelInsertSliceOp};

fn have_same_slice(ir: &Ir, left: Op, right: Op) -> bool {
    Slice::of(ir, left).with_constants(ir) == Slice::of(ir, right).with_constants(ir)
}

/// Whether the slice of `op` is surely all of `whole`, and `part` has the same type.
fn is_whole(ir: &Ir, op: Op, part: Value, whole: Value) -> bool {
    let ty = whole.ty(ir);
    part.ty(ir) == ty
        && ty.has_static_shape(ir)
        && Slice::of(ir, op).covers(ir, shape_of(ir, whole))
}

impl Fold for ExtractSliceOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, result) = (self.source(ir), self.result(ir));
        if is_whole(ir, *self, result, source) {
            return Some(source.into());
        }
        let Some(insertion) = made_by::<InsertSliceOp>(ir, source) else {
            return fold_splat(ir, *self);
        };
        let part = insertion.source(ir);
        (part.ty(ir) == result.ty(ir) && have_same_slice(ir, *self, *insertion))
            .then_some(part.into())
    }
}

impl ExtractSliceOp {
    /// Absorbs constants, and a cast of the source.
    pub(in crate::tensor) fn sharpen(self, builder: &mut Builder) -> Option<Rewritten> {
        let (old, source) = (
            Slice::of(builder, *self),
            best_known(builder, self.source(builder)),
        );
        let (new, result) = (old.with_constants(builder), self.result(builder));
        let is_sharper = new != old || source != self.source(builder);
        (is_sharper && new.may_fit(shape_of(builder, source))).then_some(())?;
        let (kept, [_, sizes, _]) = (
            old.kept_dimensions(shape_of(builder, result))?,
            new.numbers(),
        );
        new.set(builder, *self);
        self.set_source(builder, source);
        set_shape(
            builder,
            result,
            &kept.iter().map(|&dim| sizes[dim]).collect::<Shape>(),
        );
        Some(Rewritten)
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, dest) = (self.source(ir), self.dest(ir));
        let is_put_back =
            |read: ExtractSliceOp| read.source(ir) == dest && have_same_slice(ir, *self, *read);
        if is_whole(ir, *self, source, dest) {
            return Some(source.into());
        } else if self.static_sizes(ir).contains(&0) || made_by(ir, source).is_some_and(is_put_back)
        {
            return Some(dest.into());
        }
        let overwritten =
            made_by::<Self>(ir, dest).filter(|it| have_same_slice(ir, *self, **it))?;
        let earlier = overwritten.dest(ir);
        self.set_dest(ir, earlier);
        Some(Folded::InPlace)
    }
}

/// Absorbs constants and casts. The sizes of the slice and the type of the part tell each other what they know.
pub(in crate::tensor) fn sharpen_insertion(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (old, operands) = (
        Slice::of(builder, op),
        [0, 1].map(|it| op.operand(builder, it)),
    );
    let (mut new, [part, whole]) = (
        old.with_constants(builder),
        operands.map(|it| best_known(builder, it)),
    );
    (new != old || [part, whole] != operands).then_some(())?;
    let (mut shape, [_, sizes, _]) = (Shape::from(shape_of(builder, part)), new.numbers());
    for (size, dim) in shape
        .iter_mut()
        .zip(old.kept_dimensions(shape_of(builder, operands[0]))?)
    {
        refine(size, sizes[dim])?;
        if *size != DYNAMIC {
            new.sizes[dim] = (*size).into();
        }
    }
    new.may_fit(shape_of(builder, whole)).then_some(())?;
    // The terminator of a parallel loop holds nothing but insertions.
    let place = op
        .parent(builder)
        .filter(|_| op.is::<ParallelInsertSliceOp>(builder));
    set_operand(
        &mut Builder::before(builder, place.unwrap_or(op)),
        op,
        0,
        part,
        &shape,
    );
    builder.set_operand(op, 1, whole);
    new.set(builder, op);
    follow_destinations(builder, op);
    Some(Rewritten)
}

impl ConcatOp {
    /// Drops the operands that add nothing, and the op itself if one is left.
    pub(in crate::tensor) fn drop_empty(self, builder: &mut Builder) -> Option<Rewritten> {
        let (all, dim) = (self.inputs(builder), self.dim(builder) as usize);
        let kept: Values = all
            .iter()
            .copied()
            .filter(|&it| shape_of(builder, it)[dim] != 0)
            .collect();
        if let [only] = kept[..] {
            return replace_through_cast(builder, *self, only);
        }
        (1..all.len())
            .contains(&kept.len())
            .then(|| self.set_inputs(builder, &kept))?;
        Some(Rewritten)
    }

    /// The operands and the result tell each other the sizes that they share.
    pub(in crate::tensor) fn share_sizes(self, builder: &mut Builder) -> Option<Rewritten> {
        let (result, dim) = (self.result(builder), self.dim(builder) as usize);
        let mut shape = self.joined_shape(builder).ok()?;
        shape
            .iter_mut()
            .zip(shape_of(builder, result))
            .try_for_each(|(size, &stated)| refine(size, stated))?;
        let mut changed = shape[..] != *shape_of(builder, result);
        set_shape(builder, result, &shape);
        for position in 0..self.inputs(builder).len() {
            let input = self.operand(builder, position);
            shape[dim] = shape_of(builder, input)[dim];
            changed |= set_operand(builder, *self, position, input, &shape);
        }
        changed.then_some(Rewritten)
    }
}

impl PadOp {
    pub(in crate::tensor) fn erase_if_idle(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, ty) = (self.source(builder), self.result(builder).ty(builder));
        let amounts = self
            .padding(builder)
            .into_iter()
            .flatten()
            .map(|it| it.constant(builder));
        let keeps_shape = source.ty(builder) == ty && ty.has_static_shape(builder);
        let is_idle = amounts
            .into_iter()
            .all(|amount| amount.map_or(keeps_shape, |it| it == 0));
        (is_idle && !self.nofold(builder)).then(|| replace_through_cast(builder, *self, source))?
    }

    /// Absorbs constants, and a cast of the source.
    pub(in crate::tensor) fn sharpen(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, result) = (
            best_known(builder, self.source(builder)),
            self.result(builder),
        );
        let mut lists = self.padding(builder);
        let absorbed = lists
            .each_mut()
            .map(|list| absorb_constants(builder, list, is_size));
        (absorbed.contains(&true) || source != self.source(builder)).then_some(())?;
        let [(low, low_operands), (high, high_operands)] =
            lists.map(|list| OpFoldResult::split(&list));
        let mut shape = Shape::from(shape_of(builder, result));
        for (dim, &inner) in shape_of(builder, source).iter().enumerate() {
            let size = padded_size([inner, low[dim], high[dim]])?;
            refine(&mut shape[dim], size)?;
        }
        self.set_source(builder, source);
        self.set_static_low(builder, &low[..]);
        self.set_static_high(builder, &high[..]);
        self.set_low(builder, &low_operands);
        self.set_high(builder, &high_operands);
        set_shape(builder, result, &shape);
        Some(Rewritten)
    }
}
