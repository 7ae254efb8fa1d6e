//! Groups of consecutive dimensions, which reshaping ops merge or split.

use std::ops::Range;

use smallvec::SmallVec;
use toy_ir::{Attr, Builder, Context, DYNAMIC, OpFoldResult, Type};

use super::{Extents, absorb_constants, is_size, multiply};
use crate::arith;

/// For each dimension of the collapsed shape, the dimensions of the expanded one that it covers.
pub type Groups = SmallVec<[Range<usize>; 4]>;

pub(crate) fn elements(context: &Context, array: Attr) -> &[Attr] {
    array.as_array(context).unwrap_or_default()
}

pub(crate) fn groups(context: &Context, reassociation: Attr) -> Groups {
    let mut end = 0;
    let range = |&group: &Attr| {
        let start = end;
        end += elements(context, group).len();
        start..end
    };
    elements(context, reassociation).iter().map(range).collect()
}

pub(crate) fn group_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) {
        DYNAMIC
    } else {
        sizes.iter().copied().fold(1, multiply)
    }
}

pub(crate) fn groups_attr(context: &Context, groups: &Groups) -> Attr {
    let group = |dims: &Range<usize>| {
        let dims: Vec<Attr> = dims
            .clone()
            .map(|dim| Attr::integer(context, Type::I64, dim as i64))
            .collect();
        Attr::array(context, &dims)
    };
    Attr::array(context, &groups.iter().map(group).collect::<Vec<_>>())
}

pub(crate) fn product(builder: &mut Builder, factors: &[OpFoldResult]) -> OpFoldResult {
    let mut factors = Extents::from(factors);
    absorb_constants(builder, &mut factors, is_size);
    let (numbers, mut values) = OpFoldResult::split(&factors);
    let known = numbers
        .into_iter()
        .filter(|&number| number != DYNAMIC)
        .fold(1, i64::wrapping_mul);
    if known < 0 || known != 1 && !values.is_empty() {
        values.push(arith::index(builder, known));
    }
    let product = values
        .into_iter()
        .reduce(|left, right| arith::MulIOp::build(builder, left, right));
    product.map_or(OpFoldResult::Static(known), OpFoldResult::Dynamic)
}

/// Groups of groups, as groups of the innermost dimensions.
pub(crate) fn compose(outer: &Groups, inner: &Groups) -> Groups {
    outer
        .iter()
        .map(|group| inner[group.start].start..inner[group.end - 1].end)
        .collect()
}

/// Of two ways to group the same dimensions, the coarse groups as groups of the fine ones.
pub(crate) fn divide(coarse: &Groups, fine: &Groups) -> Option<Groups> {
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
pub(crate) fn regroup(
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
