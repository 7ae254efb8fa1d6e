//! Builds views, whose types follow from their operands.

use toy_ir::{Builder, Context, DYNAMIC, DeclaredOp, OpFoldResult, Shape, Type, Value};

use super::layout::Layout;
use super::reassociation::{collapsed_type, expanded_type};
use super::slice::slice_layout;
use super::{CastOp, CollapseShapeOp, ExpandShapeOp, SubViewOp, can_cast};
use crate::shaped::groups::groups_attr;
use crate::shaped::{Groups, Slice, multiply};

/// Builds the part of a strided memref that has this shape, which may lack dimensions of size 1.
pub fn subview(
    builder: &mut Builder,
    source: Value,
    slice: &Slice,
    shape: &[i64],
) -> Option<Value> {
    let ([offsets, sizes, strides], ty) = (slice.numbers(), source.ty(builder));
    let layout = slice_layout(&Layout::of(builder, ty)?, [&offsets, &sizes, &strides]);
    let ty = layout
        .select(&slice.kept_dimensions(shape)?)
        .to_type(builder, ty);
    Some(
        slice
            .create(builder, SubViewOp::op_kind(), &[source], Some(ty))
            .result_at(builder, 0),
    )
}

/// Builds a `memref.collapse_shape`, if the type shows that one stride steps through each group.
pub fn collapse_shape(builder: &mut Builder, source: Value, groups: &Groups) -> Option<Value> {
    let ty = source.ty(builder);
    let Layout { sizes, strides, .. } = Layout::of(builder, ty)?;
    let follows = |dim: usize| {
        strides[dim] != DYNAMIC && strides[dim] == multiply(strides[dim + 1], sizes[dim + 1])
    };
    let is_contiguous = groups
        .iter()
        .all(|group| (group.start..group.end - 1).all(follows));
    let ty = collapsed_type(builder, ty, groups)
        .filter(|_| is_contiguous || ty.has_identity_layout(builder))?;
    Some(CollapseShapeOp::build(
        builder,
        ty,
        source,
        groups_attr(builder, groups),
    ))
}

/// Builds a `memref.expand_shape` of a strided memref to these sizes.
pub fn expand_shape(
    builder: &mut Builder,
    source: Value,
    groups: &Groups,
    sizes: &[OpFoldResult],
) -> Option<Value> {
    let (shape, operands) = OpFoldResult::split(sizes);
    let ty = expanded_type(builder, source.ty(builder), &shape, groups)?;
    Some(ExpandShapeOp::build(
        builder,
        ty,
        source,
        groups_attr(builder, groups),
        &operands,
        &shape[..],
    ))
}

/// The memref, through a cast if its type is not `ty`.
pub fn cast_to(builder: &mut Builder, ty: Type, memref: Value) -> Value {
    if memref.ty(builder) == ty {
        memref
    } else {
        CastOp::build(builder, ty, memref)
    }
}

/// Whether a cast between these types assumes nothing about the layout that `from` does not tell.
pub(crate) fn can_forget(context: &Context, from: Type, to: Type) -> bool {
    let forgets = |(from, to): (Layout, Layout)| {
        let mut pairs = std::iter::zip(from.strides, to.strides).chain([(from.offset, to.offset)]);
        pairs.all(|(from, to)| from == to || to == DYNAMIC)
    };
    let is_safe = if to.rank(context).is_none() {
        true
    } else if to.has_identity_layout(context) {
        from.rank(context).is_some() && from.has_identity_layout(context)
    } else {
        Layout::of(context, from)
            .zip(Layout::of(context, to))
            .is_some_and(forgets)
    };
    from == to || is_safe && can_cast(context, from, to)
}

/// The memref type with any strides and any offset.
pub fn with_dynamic_layout(context: &Context, ty: Type) -> Type {
    let Some(sizes) = ty.shape(context) else {
        return ty;
    };
    let strides = Shape::from_elem(DYNAMIC, sizes.len());
    Layout {
        offset: DYNAMIC,
        sizes: sizes.into(),
        strides,
    }
    .to_type(context, ty)
}
