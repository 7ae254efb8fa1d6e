//! Simplifies `memref.expand_shape` and `memref.collapse_shape`: two in a row become at most one.

use std::ops::Range;
use toy_ir::OpFoldResult;

use toy_ir::{Attr, Builder, Context, DYNAMIC, Fold, Folded, Ir, Op, Rewritten, Type, Value};

use super::{better_known_source, can_stand_for, replace_through_cast};
use crate::arith;
use crate::memref::extent::{Extents, absorb_constants, count_dynamic, is_size};
use crate::memref::layout::multiply;
use crate::memref::reassociation::{Groups, collapsed_type, expanded_type, group_size};
use crate::memref::{CollapseShapeOp, ExpandShapeOp, shape_of};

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

fn groups_attr(context: &Context, groups: &Groups) -> Attr {
    let group = |dims: &Range<usize>| {
        let dims: Vec<Attr> = dims
            .clone()
            .map(|dim| Attr::integer(context, Type::I64, dim as i64))
            .collect();
        Attr::array(context, &dims)
    };
    Attr::array(context, &groups.iter().map(group).collect::<Vec<_>>())
}

fn product(builder: &mut Builder, factors: &[OpFoldResult]) -> OpFoldResult {
    let mut factors = Extents::from(factors);
    absorb_constants(builder, &mut factors, is_size);
    let (numbers, mut values) = OpFoldResult::split(&factors);
    let known = numbers
        .into_iter()
        .filter(|&number| number != DYNAMIC)
        .fold(1, i64::wrapping_mul);
    if known != 1 && !values.is_empty() {
        values.push(arith::index(builder, known));
    }
    let product = values
        .into_iter()
        .reduce(|left, right| arith::MulIOp::build(builder, left, right));
    product.map_or(OpFoldResult::Static(known), OpFoldResult::Dynamic)
}

/// Groups of groups, as groups of the innermost dimensions.
fn compose(outer: &Groups, inner: &Groups) -> Groups {
    outer
        .iter()
        .map(|group| inner[group.start].start..inner[group.end - 1].end)
        .collect()
}

/// Of two ways to group the same dimensions, the coarse groups as groups of the fine ones.
fn divide(coarse: &Groups, fine: &Groups) -> Option<Groups> {
    let mut end = 0;
    let members = |group: &Range<usize>| {
        let start = end;
        end += 1 + fine[start..]
            .iter()
            .position(|member| member.end == group.end)?;
        Some(start..end)
    };
    coarse.iter().map(members).collect()
}

/// The groups by which one shape collapses to another, given groups that take both to a third.
fn regroup(
    (long, long_groups): (&[i64], Groups),
    (short, short_groups): (&[i64], Groups),
) -> Option<Groups> {
    if long_groups.is_empty() {
        return match_sizes(long, 0..long.len(), short);
    }
    let mut groups = Groups::new();
    for (dims, targets) in long_groups.into_iter().zip(short_groups) {
        groups.extend(match_sizes(long, dims, &short[targets])?);
    }
    Some(groups)
}

/// Groups of `dims` whose sizes in `shape` multiply to the `targets`, given that all of both have
/// one product. So one unknown target is whatever the others leave.
fn match_sizes(shape: &[i64], mut dims: Range<usize>, targets: &[i64]) -> Option<Groups> {
    if targets.is_empty() {
        return Some(Groups::new());
    }
    let open = targets
        .iter()
        .position(|&size| size == DYNAMIC)
        .unwrap_or(targets.len() - 1);
    let (mut front, mut back) = (Groups::new(), Groups::new());
    for &target in &targets[..open] {
        let start = dims.start;
        take_product(dims.by_ref().map(|dim| shape[dim]), target)?;
        front.push(start..dims.start);
    }
    for &target in targets[open + 1..].iter().rev() {
        let end = dims.end;
        take_product(dims.by_ref().rev().map(|dim| shape[dim]), target)?;
        back.push(dims.end..end);
    }
    (!dims.is_empty() && group_size(&shape[dims.clone()]) == targets[open]).then_some(())?;
    Some(
        front
            .into_iter()
            .chain([dims])
            .chain(back.into_iter().rev())
            .collect(),
    )
}

/// Takes the fewest sizes, but at least one, whose product is `target`, a positive number.
fn take_product(sizes: impl Iterator<Item = i64>, target: i64) -> Option<()> {
    let mut product = 1;
    let mut products = sizes.map(|size| {
        product = multiply(product, size);
        product
    });
    (target > 0 && products.any(|product| product == target)).then_some(())
}
