//! Simplifies the ops that give the same elements another shape.

use toy_ir::{
    Attr, Builder, DYNAMIC, DeclaredOp, Fold, Folded, Ir, Op, OpFoldResult, OpState, Rewritten,
    Shape, Value,
};

use super::casts::known_size;
use super::{best_known, fold_splat, refine, replace_through_cast, set_operand, set_shape};
use crate::shaped::groups::group_size;
use crate::shaped::reshape::{Kinds, joined, undone};
use crate::shaped::rewrite::{SMALL, made_by, maker, replace};
use crate::shaped::{absorb_constants, is_size, shape_of};
use crate::tensor::{CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp, SplatOp};

fn kinds() -> Kinds {
    [CollapseShapeOp::op_kind(), ExpandShapeOp::op_kind()]
}

/// The folder of `tensor.collapse_shape` and `tensor.expand_shape`.
pub(in crate::tensor) fn fold_reshape(ir: &Ir, op: Op) -> Option<Folded> {
    if let Some(earlier) = undone(ir, op, kinds()) {
        return Some(earlier.into());
    }
    let source = op.operand(ir, 0);
    let elements = source.constant(ir)?.as_dense(ir)?;
    let is_cheap = elements.is_splat() || elements.len() <= SMALL || source.has_one_use(ir);
    is_cheap
        .then(|| elements.reshape(ir, op.result_at(ir, 0).ty(ir)))?
        .map(Folded::Constant)
}

/// Two reshapes in a row become at most one.
pub(in crate::tensor) fn join_reshapes(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (reshape, ty) = (
        joined(builder, op, kinds())?,
        op.result_at(builder, 0).ty(builder),
    );
    let tensor = reshape.build(builder, kinds(), ty);
    replace_through_cast(builder, op, tensor)
}

/// Makes a tensor of scalars in the shape that is wanted.
pub(in crate::tensor) fn reshape_elements(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (source, ty) = (op.operand(builder, 0), op.result_at(builder, 0).ty(builder));
    let inner = maker(builder, source).filter(|it| {
        let is_cheap = source.has_one_use(builder) || it.operands(builder).len() <= SMALL;
        (it.is::<SplatOp>(builder) || it.is::<FromElementsOp>(builder)) && is_cheap
    })?;
    (ty.has_static_shape(builder) && source.ty(builder).has_static_shape(builder)).then_some(())?;
    let mut state = OpState::like(builder, inner);
    state.result_types[0] = ty;
    let tensor = builder.create(state).result_at(builder, 0);
    replace(builder, op, tensor)
}

impl CollapseShapeOp {
    pub(in crate::tensor) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source =
            Some(best_known(builder, self.src(builder))).filter(|&it| it != self.src(builder))?;
        let (sizes, groups) = (shape_of(builder, source), self.groups(builder));
        (!groups.is_empty() || sizes.iter().all(|&size| size == 1 || size == DYNAMIC))
            .then_some(())?;
        let shape: Shape = groups
            .into_iter()
            .map(|group| group_size(&sizes[group]))
            .collect();
        self.set_src(builder, source);
        set_shape(builder, self.result(builder), &shape);
        Some(Rewritten)
    }
}

impl ExpandShapeOp {
    /// A group of constant sizes becomes static where the source is known to have their product.
    pub(in crate::tensor) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, mut sizes) = (self.src(builder), self.extents(builder));
        let (best, mut constants) = (best_known(builder, source), sizes.clone());
        absorb_constants(builder, &mut constants, is_size);
        let [mut from, mut to] =
            [source, self.result(builder)].map(|it| Shape::from(shape_of(builder, it)));
        let (numbers, mut changed) = (OpFoldResult::split(&constants).0, false);
        for (dim, group) in self.groups(builder).into_iter().enumerate() {
            let size = shape_of(builder, best)[dim];
            if from[dim] == DYNAMIC
                && size != DYNAMIC
                && size == group_size(&numbers[group.clone()])
            {
                for each in group {
                    refine(&mut to[each], numbers[each])?;
                    sizes[each] = constants[each];
                }
                (from[dim], changed) = (size, true);
            }
        }
        changed.then(|| set_operand(builder, *self, 0, best, &from))?;
        let (numbers, operands) = OpFoldResult::split(&sizes);
        self.set_static_output_shape(builder, &numbers[..]);
        self.set_output_shape(builder, &operands);
        set_shape(builder, self.result(builder), &to);
        Some(Rewritten)
    }
}

/// Whether `size` is surely that of this dimension of `tensor`.
fn is_size_of(ir: &Ir, size: Value, tensor: Value, dim: usize) -> bool {
    let query = made_by::<DimOp>(ir, size);
    query.is_some_and(|it| it.source(ir) == tensor && it.dimension(ir) == Some(dim))
        || known_size(ir, tensor, dim).is_some_and(|known| {
            known == size.into()
                || OpFoldResult::from(size)
                    .constant(ir)
                    .map(OpFoldResult::from)
                    == Some(known)
        })
}

impl Fold for ReshapeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.source(ir), self.result(ir).ty(ir));
        let keeps_sizes = |sizes: FromElementsOp| {
            (0..)
                .zip(sizes.elements(ir))
                .all(|(dim, &size)| is_size_of(ir, size, source, dim))
        };
        let is_determined = ty.rank(ir).is_some_and(|rank| {
            rank <= 1
                || ty.has_static_shape(ir)
                || made_by(ir, self.shape(ir)).is_some_and(keeps_sizes)
        });
        if source.ty(ir) == ty && is_determined {
            return Some(source.into());
        }
        let Some(inner) = made_by::<Self>(ir, source) else {
            return fold_splat(ir, *self);
        };
        let earlier = inner.source(ir);
        let counts = earlier.ty(ir).element_count(ir).zip(ty.element_count(ir));
        counts
            .is_none_or(|(a, b)| a == b)
            .then(|| self.set_source(ir, earlier))?;
        Some(Folded::InPlace)
    }
}
