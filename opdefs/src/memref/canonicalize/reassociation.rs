//! Simplifies `memref.expand_shape` and `memref.collapse_shape`: two in a row become at most one.

use toy_ir::{Attr, Builder, DeclaredOp, Fold, Folded, Ir, Op, OpFoldResult, Rewritten, Type};

use super::{better_known_source, can_stand_for, replace_through_cast};
use crate::memref::reassociation::{collapsed_type, expanded_type};
use crate::memref::{CollapseShapeOp, ExpandShapeOp, shape_of};
use crate::shaped::groups::group_size;
use crate::shaped::reshape::{Kinds, Reshape, joined, undone};
use crate::shaped::{absorb_constants, is_size};

fn kinds() -> Kinds {
    [CollapseShapeOp::op_kind(), ExpandShapeOp::op_kind()]
}

impl Fold for ExpandShapeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        undone(ir, *self, kinds()).map(Folded::Value)
    }
}

impl Fold for CollapseShapeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        undone(ir, *self, kinds()).map(Folded::Value)
    }
}

impl ExpandShapeOp {
    pub(in crate::memref) fn join_expansion(self, builder: &mut Builder) -> Option<Rewritten> {
        join::<Self>(builder, *self)
    }

    pub(in crate::memref) fn join_collapse(self, builder: &mut Builder) -> Option<Rewritten> {
        join::<CollapseShapeOp>(builder, *self)
    }

    pub(in crate::memref) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = better_known_source(builder, self.src(builder))?;
        let (groups, mut sizes) = (self.groups(builder), self.extents(builder));
        absorb_constants(builder, &mut sizes, is_size);
        let shape = OpFoldResult::split(&sizes).0;
        let merged = groups.iter().map(|group| group_size(&shape[group.clone()]));
        merged
            .eq(shape_of(builder, source).iter().copied())
            .then_some(())?;
        let ty = expanded_type(builder, source.ty(builder), &shape, &groups)?;
        rebuild(
            builder,
            *self,
            ty,
            Reshape {
                source,
                groups,
                sizes: Some(sizes),
            },
        )
    }
}

impl CollapseShapeOp {
    pub(in crate::memref) fn join_collapse(self, builder: &mut Builder) -> Option<Rewritten> {
        join::<Self>(builder, *self)
    }

    pub(in crate::memref) fn join_expansion(self, builder: &mut Builder) -> Option<Rewritten> {
        join::<ExpandShapeOp>(builder, *self)
    }

    pub(in crate::memref) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = better_known_source(builder, self.src(builder))?;
        let groups = self.groups(builder);
        let ty = collapsed_type(builder, source.ty(builder), &groups)?;
        rebuild(
            builder,
            *self,
            ty,
            Reshape {
                source,
                groups,
                sizes: None,
            },
        )
    }
}

/// Joins `op` with an `Inner` before it whose operand has the identity layout, as then has all that is made from it.
fn join<Inner: DeclaredOp>(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let inner = op.operand(builder, 0).defined_by::<Inner>(builder)?.op();
    inner
        .operand(builder, 0)
        .ty(builder)
        .has_identity_layout(builder)
        .then_some(())?;
    let reshape = joined(builder, op, kinds())?;
    rebuild(builder, op, op.result_at(builder, 0).ty(builder), reshape)
}

fn rebuild(builder: &mut Builder, old: Op, ty: Type, reshape: Reshape) -> Option<Rewritten> {
    can_stand_for(builder, ty, old).then_some(())?;
    let view = reshape.build(builder, kinds(), ty);
    (view.defining_op(builder) != Some(old)).then(|| replace_through_cast(builder, old, view))?
}
