//! Simplifies `memref.expand_shape` and `memref.collapse_shape`: two in a row become at most one.

use std::ops::Range;
use toy_ir::OpFoldResult;

use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, Rewritten, Type, Value};

use super::{better_known_source, can_stand_for, replace_through_cast};
use crate::memref::reassociation::{collapsed_type, expanded_type};
use crate::memref::{CollapseShapeOp, ExpandShapeOp, shape_of};
use crate::shaped::groups::{compose, divide, group_size, groups_attr, product, regroup};
use crate::shaped::{Extents, Groups, absorb_constants, count_dynamic, is_size};

impl Fold for ExpandShapeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.src(ir), self.result(ir).ty(ir));
        if source.ty(ir) == ty {
            return Some(source.into());
        }
        let inner = source
            .defined_by::<CollapseShapeOp>(ir)
            .filter(|inner| inner.src(ir).ty(ir) == ty)?;
        // Two unknown sizes with a known product need not be the same two.
        let is_determined =
            |dims: Range<usize>| count_dynamic(&shape_of(ir, inner.src(ir))[dims]) < 2;
        let groups = self.groups(ir);
        let undoes = is_determined(0..ty.rank(ir)?)
            || (groups == inner.groups(ir) && groups.into_iter().all(is_determined));
        undoes.then_some(inner.src(ir).into())
    }
}

impl Fold for CollapseShapeOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (source, ty) = (self.src(ir), self.result(ir).ty(ir));
        if source.ty(ir) == ty {
            return Some(source.into());
        }
        let inner = source
            .defined_by::<ExpandShapeOp>(ir)
            .filter(|inner| inner.src(ir).ty(ir) == ty)?;
        let undoes = count_dynamic(ty.shape(ir)?) < 2 || self.groups(ir) == inner.groups(ir);
        undoes.then_some(inner.src(ir).into())
    }
}

impl ExpandShapeOp {
    pub(in crate::memref) fn join_expansion(self, builder: &mut Builder) -> Option<Rewritten> {
        let inner = self.src(builder).defined_by::<Self>(builder)?;
        let source = contiguous_source(builder, *inner)?;
        let groups = compose(&inner.groups(builder), &self.groups(builder));
        let (ty, sizes) = (self.result(builder).ty(builder), self.extents(builder));
        expand(builder, *self, ty, source, &groups, &sizes)
    }

    pub(in crate::memref) fn join_collapse(self, builder: &mut Builder) -> Option<Rewritten> {
        let inner = self.src(builder).defined_by::<CollapseShapeOp>(builder)?;
        let (source, result) = (contiguous_source(builder, *inner)?, self.result(builder));
        let first = (shape_of(builder, source), inner.groups(builder));
        let last = (shape_of(builder, result), self.groups(builder));
        let (ty, sizes) = (result.ty(builder), self.extents(builder));
        if first.0.len() > last.0.len() {
            let groups = regroup(first, last)?;
            collapse(builder, *self, ty, source, &groups)
        } else if first.0.len() < last.0.len() {
            let groups = regroup(last, first)?;
            expand(builder, *self, ty, source, &groups, &sizes)
        } else {
            None
        }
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
        expand(builder, *self, ty, source, &groups, &sizes)
    }
}

impl CollapseShapeOp {
    pub(in crate::memref) fn join_collapse(self, builder: &mut Builder) -> Option<Rewritten> {
        let inner = self.src(builder).defined_by::<Self>(builder)?;
        let source = contiguous_source(builder, *inner)?;
        let groups = compose(&self.groups(builder), &inner.groups(builder));
        collapse(
            builder,
            *self,
            self.result(builder).ty(builder),
            source,
            &groups,
        )
    }

    pub(in crate::memref) fn join_expansion(self, builder: &mut Builder) -> Option<Rewritten> {
        let inner = self.src(builder).defined_by::<ExpandShapeOp>(builder)?;
        let (source, ty) = (
            contiguous_source(builder, *inner)?,
            self.result(builder).ty(builder),
        );
        let (first, last) = (inner.groups(builder), self.groups(builder));
        if first == last {
            return replace_through_cast(builder, *self, source);
        }
        if first.len() >= last.len() {
            return collapse(builder, *self, ty, source, &divide(&last, &first)?);
        }
        let (groups, factors) = (divide(&first, &last)?, inner.extents(builder));
        let sizes: Extents = last
            .into_iter()
            .map(|group| product(builder, &factors[group]))
            .collect();
        expand(builder, *self, ty, source, &groups, &sizes)
    }

    pub(in crate::memref) fn absorb_cast(self, builder: &mut Builder) -> Option<Rewritten> {
        let (source, groups) = (
            better_known_source(builder, self.src(builder))?,
            self.groups(builder),
        );
        let ty = collapsed_type(builder, source.ty(builder), &groups)?;
        collapse(builder, *self, ty, source, &groups)
    }
}

/// The operand of a reshape, if it has the identity layout, as then has all that is made from it.
fn contiguous_source(ir: &Ir, op: Op) -> Option<Value> {
    Some(op.operand(ir, 0)).filter(|source| {
        source.ty(ir).has_identity_layout(ir) && source.defining_op(ir) != Some(op)
    })
}

fn expand(
    builder: &mut Builder,
    old: Op,
    ty: Type,
    source: Value,
    groups: &Groups,
    sizes: &[OpFoldResult],
) -> Option<Rewritten> {
    can_stand_for(builder, ty, old).then_some(())?;
    let (groups, (shape, sizes)) = (groups_attr(builder, groups), OpFoldResult::split(sizes));
    let view = ExpandShapeOp::build(builder, ty, source, groups, &sizes, &shape[..]);
    replace_through_cast(builder, old, view)
}

fn collapse(
    builder: &mut Builder,
    old: Op,
    ty: Type,
    source: Value,
    groups: &Groups,
) -> Option<Rewritten> {
    can_stand_for(builder, ty, old).then_some(())?;
    let view = CollapseShapeOp::build(builder, ty, source, groups_attr(builder, groups));
    replace_through_cast(builder, old, view)
}
