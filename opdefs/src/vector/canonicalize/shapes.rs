//! Simplifies the ops that give all elements of a vector another shape, order or type.

use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, Rewritten, Shape, Value};

use super::moves::{fold_moves, fold_moves_or_keep};
use crate::shaped::rewrite::{made_by, maker, replace};
use crate::shaped::shape_of;
use crate::vector::types::dims;
use crate::vector::{
    BitCastOp, BroadcastOp, Dimension, Dimensions, ExtractOp, ExtractStridedSliceOp, InterleaveOp,
    ShapeCastOp, ShuffleOp, TransposeOp,
};

const UNIT: Dimension = Dimension::fixed(1);

/// The dimensions from the first that is not of size 1 on.
fn significant_dims(ir: &Ir, value: Value) -> Dimensions {
    dims(ir, value)
        .into_iter()
        .skip_while(|&it| it == UNIT)
        .collect()
}

fn bypass(ir: &mut Ir, op: Op, source: Value) -> Option<Folded> {
    ir.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

/// The operand of the op that makes `vector`, if both are vectors with the same elements in the same order.
fn same_elements(ir: &Ir, vector: Value) -> Option<Value> {
    let op = maker(ir, vector)?;
    let source = *op
        .operands(ir)
        .first()
        .filter(|it| it.ty(ir).is_vector(ir))?;
    let keeps_order = op.is::<ShapeCastOp>(ir)
        || op
            .cast::<TransposeOp>(ir)
            .is_some_and(|it| it.keeps_order(ir))
        || op.is::<BroadcastOp>(ir) && significant_dims(ir, source) == significant_dims(ir, vector);
    keeps_order.then_some(source)
}

impl Fold for BroadcastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        if let Some(folded) = fold_moves_or_keep(ir, *self) {
            return Some(folded);
        }
        let source = self.source(ir);
        let earlier = made_by::<Self>(ir, source)
            .map(|it| it.source(ir))
            .or_else(|| {
                same_elements(ir, source).filter(|&it| {
                    significant_dims(ir, it) == significant_dims(ir, source)
                        && dims(ir, it).len() <= dims(ir, self.result(ir)).len()
                })
            })?;
        bypass(ir, *self, earlier)
    }
}

impl Fold for ShapeCastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        fold_moves_or_keep(ir, *self)
            .or_else(|| bypass(ir, *self, same_elements(ir, self.source(ir))?))
    }
}

impl ShapeCastOp {
    /// A broadcast gives the new shape at once, if that differs only where the whole source is repeated.
    pub(in crate::vector) fn reshape_broadcast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = made_by::<BroadcastOp>(builder, self.source(builder))?.source(builder);
        let [from, to] = [self.source(builder), self.result(builder)].map(|it| dims(builder, it));
        let repeated = &from[from.len() - significant_dims(builder, source).len()..];
        (to.ends_with(repeated) && dims(builder, source).len() <= to.len()).then_some(())?;
        let vector = BroadcastOp::build(builder, self.result(builder).ty(builder), source);
        replace(builder, *self, vector)
    }

    /// A slice with one index in each leading dimension, which are then dropped, is a `vector.extract`.
    pub(in crate::vector) fn extract_directly(self, builder: &mut Builder) -> Option<Rewritten> {
        let slice = made_by::<ExtractStridedSliceOp>(builder, self.source(builder))?;
        let (whole, result) = (slice.source(builder), self.result(builder));
        let (sliced, part) = (dims(builder, self.source(builder)), dims(builder, result));
        let dropped = sliced.strip_suffix(&part[..])?.len();
        (!part.is_empty() && dims(builder, whole).ends_with(&part)).then_some(())?;
        let position = slice.full_start(builder);
        let vector = ExtractOp::build(
            builder,
            result.ty(builder),
            whole,
            &[],
            &position[..dropped],
        );
        replace(builder, *self, vector)
    }
}

impl TransposeOp {
    /// Whether it moves only dimensions of size 1.
    fn keeps_order(self, ir: &Ir) -> bool {
        let shape = dims(ir, self.vector(ir));
        self.permutation(ir)
            .iter()
            .filter(|&&dim| shape[dim as usize] != UNIT)
            .is_sorted()
    }

    /// A broadcast gives the new shape at once, if only dimensions along which it repeats are moved.
    pub(in crate::vector) fn permute_broadcast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = made_by::<BroadcastOp>(builder, self.vector(builder))?.source(builder);
        let (order, from) = (self.permutation(builder), dims(builder, source));
        let mut kept = (order.len() - from.len()..)
            .zip(from)
            .filter(|it| it.1 != UNIT);
        kept.all(|(dim, _)| order[dim] == dim as i64)
            .then_some(())?;
        let vector = BroadcastOp::build(builder, self.result(builder).ty(builder), source);
        replace(builder, *self, vector)
    }

    /// One that keeps the order of the elements becomes part of a `vector.shape_cast` before it.
    pub(in crate::vector) fn join_shape_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let cast = made_by::<ShapeCastOp>(builder, self.vector(builder))
            .filter(|_| self.keeps_order(builder))?;
        let vector = ShapeCastOp::build(
            builder,
            self.result(builder).ty(builder),
            cast.source(builder),
        );
        replace(builder, *self, vector)
    }
}

impl Fold for TransposeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.vector(ir);
        if source.ty(ir) == self.result(ir).ty(ir) && self.keeps_order(ir) {
            return Some(source.into());
        }
        let Some(inner) = made_by::<Self>(ir, source) else {
            return fold_moves(ir, *self);
        };
        let order: Shape = self
            .permutation(ir)
            .iter()
            .map(|&dim| inner.permutation(ir)[dim as usize])
            .collect();
        self.set_permutation(ir, &order[..]);
        bypass(ir, *self, inner.vector(ir))
    }
}

impl Fold for BitCastOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(ir), self.result(ir).ty(ir));
        if source.ty(ir) == ty {
            return Some(source.into());
        } else if let Some(inner) = made_by::<Self>(ir, source) {
            return bypass(ir, *self, inner.source(ir));
        }
        // Each new element of a splat is the old one, repeated.
        let elements = constants[0]?.as_dense(ir).filter(|it| it.is_splat())?;
        let [from, to] = [source.ty(ir), ty].map(|it| it.element_or_self(ir).bit_width(ir));
        let (from, to) = from
            .zip(to)
            .filter(|&(from, to)| from > 0 && from % 8 == 0 && to % from == 0)?;
        Attr::dense(ir, ty, elements.bytes().repeat((to / from) as usize)).map(Folded::Constant)
    }
}

impl ShuffleOp {
    /// Names a shuffle that takes the elements of its operands in turn.
    pub(in crate::vector) fn interleave(self, builder: &mut Builder) -> Option<Rewritten> {
        let (left, right, mask) = (self.v1(builder), self.v2(builder), self.mask(builder));
        let (shape, half) = (shape_of(builder, left), mask.len() as i64 / 2);
        let fits = left.ty(builder) == right.ty(builder)
            && (shape == [half] || shape.is_empty() && half == 1);
        (fits
            && mask
                .iter()
                .copied()
                .eq((0..half).flat_map(|it| [it, half + it])))
        .then_some(())?;
        let vector = InterleaveOp::build(builder, left, right);
        replace(builder, *self, vector)
    }
}
