//! The types and rules of the ops that split and merge dimensions.

use std::ops::Range;
use toy_ir::OpFoldResult;

use smallvec::SmallVec;
use toy_ir::{Attr, Context, DYNAMIC, Ir, Op, Result, Shape, Type, Verify};

use super::layout::{Layout, memref_like};
use super::{CollapseShapeOp, ExpandShapeOp, shape_of};
use crate::shaped::groups::{elements, group_size, groups};
use crate::shaped::{count_dynamic, may_be_equal, multiply};

impl ExpandShapeOp {
    /// The sizes of the result.
    #[doc(hidden)]
    pub fn extents(self, ir: &Ir) -> SmallVec<[OpFoldResult; 4]> {
        OpFoldResult::list(self.static_output_shape(ir), self.output_shape(ir))
    }

    /// For each dimension of the source, the dimensions of the result that it becomes.
    #[doc(hidden)]
    pub fn groups(self, ir: &Ir) -> SmallVec<[Range<usize>; 4]> {
        groups(ir, self.reassociation(ir))
    }
}

impl CollapseShapeOp {
    /// For each dimension of the result, the dimensions of the source that it is made of.
    #[doc(hidden)]
    pub fn groups(self, ir: &Ir) -> SmallVec<[Range<usize>; 4]> {
        groups(ir, self.reassociation(ir))
    }
}

/// The type of `source` with its dimensions split into ones of these sizes.
pub(super) fn expanded_type(
    context: &Context,
    source: Type,
    sizes: &[i64],
    groups: &[Range<usize>],
) -> Option<Type> {
    if source.has_identity_layout(context) {
        return Some(memref_like(context, source, sizes, None));
    }
    let old = Layout::of(context, source)?;
    let mut strides = Shape::from_elem(1, sizes.len());
    for (group, mut stride) in groups.iter().zip(old.strides) {
        for dim in group.clone().rev() {
            strides[dim] = stride;
            stride = multiply(stride, sizes[dim]);
        }
    }
    Some(
        Layout {
            offset: old.offset,
            sizes: sizes.into(),
            strides,
        }
        .to_type(context, source),
    )
}

/// The type of `source` with each group merged, unless its strides rule that out.
pub(super) fn collapsed_type(
    context: &Context,
    source: Type,
    groups: &[Range<usize>],
) -> Option<Type> {
    let old = Layout::of(context, source)?;
    let sizes: Shape = groups
        .iter()
        .map(|group| group_size(&old.sizes[group.clone()]))
        .collect();
    if source.has_identity_layout(context) {
        return Some(memref_like(context, source, &sizes, None));
    }
    let mut strides = Shape::new();
    for group in groups {
        // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
        let inner = group
            .clone()
            .rfind(|&dim| old.sizes[dim] != 1)
            .unwrap_or(group.start);
        let mut stride = if old.sizes[inner] == DYNAMIC && inner != group.start {
            DYNAMIC
        } else {
            old.strides[inner]
        };
        strides.push(stride);
        for dim in (group.start..group.end - 1).rev() {
            stride = multiply(stride, old.sizes[dim + 1]);
            if old.sizes[dim] != 1 && !may_be_equal(stride, old.strides[dim]) {
                return None;
            }
        }
    }
    Some(
        Layout {
            offset: old.offset,
            sizes,
            strides,
        }
        .to_type(context, source),
    )
}

fn verify_groups(
    ir: &Ir,
    op: Op,
    reassociation: Attr,
    collapsed: &[i64],
    expanded: &[i64],
) -> Result {
    let fail = |message: String| Err(op.error(ir, message));
    let groups = elements(ir, reassociation);
    if groups.len() != collapsed.len() {
        return fail(format!(
            "invalid number of reassociation groups: found {}, expected {}",
            groups.len(),
            collapsed.len()
        ));
    }
    let mut next = 0;
    for (position, (&group, &size)) in groups.iter().zip(collapsed).enumerate() {
        let start = next;
        for dim in elements(ir, group) {
            if dim.as_i64(ir) != Some(next as i64) {
                return fail("reassociation indices must be contiguous".into());
            }
            if next >= expanded.len() {
                return fail(format!("reassociation index {next} is out of bounds"));
            }
            next += 1;
        }
        let members = &expanded[start..next];
        if (size == DYNAMIC) != members.contains(&DYNAMIC) {
            return fail(format!(
                "collapsed dim ({position}) must be dynamic if and only if reassociation group is dynamic"
            ));
        }
        match group_size(members) {
            _ if members.is_empty() => {
                return fail(format!("reassociation group {position} is empty"));
            }
            product if product == size => {}
            DYNAMIC => {
                return fail(format!(
                    "the size of reassociation group {position} overflows"
                ));
            }
            product => {
                return fail(format!(
                    "collapsed dim size ({size}) must equal reassociation group size ({product})"
                ));
            }
        }
    }
    if collapsed.is_empty() {
        if expanded.iter().any(|&size| size != 1) {
            return fail("rank 0 memrefs can only be extended/collapsed with/from ones".into());
        }
    } else if next != expanded.len() {
        return fail(format!(
            "expanded rank ({}) inconsistent with number of reassociation indices ({next})",
            expanded.len()
        ));
    }
    Ok(())
}

fn verify_result_type(ir: &Ir, op: Op, adjective: &str, expected: Type) -> Result {
    let found = op.result_at(ir, 0).ty(ir);
    if found != expected {
        let (expected, found) = (expected.display(ir), found.display(ir));
        return Err(op.error(
            ir,
            format!("expected {adjective} type to be '{expected}' but found '{found}'"),
        ));
    }
    Ok(())
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let fail = |message: String| Err(self.error(ir, message));
        let (source, result) = (shape_of(ir, self.src(ir)), shape_of(ir, self.result(ir)));
        let (from, to) = (source.len(), result.len());
        if from > to {
            return fail(format!(
                "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
            ));
        }
        verify_groups(ir, *self, self.reassociation(ir), source, result)?;
        let Some(expected) = expanded_type(ir, self.src(ir).ty(ir), result, &self.groups(ir))
        else {
            return fail("invalid source layout map".into());
        };
        verify_result_type(ir, *self, "expanded", expected)?;

        let sizes = self.static_output_shape(ir);
        if sizes.len() != to {
            return fail(format!(
                "expected number of static shape bounds to be equal to the output rank ({to}) but found {} inputs instead",
                sizes.len()
            ));
        }
        let (dynamic, given) = (count_dynamic(sizes), self.output_shape(ir).len());
        if dynamic != given {
            return fail(format!(
                "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {dynamic} dynamic dims while output_shape has {given} values"
            ));
        }
        match (0..to).find(|&dim| result[dim] != DYNAMIC && result[dim] != sizes[dim]) {
            Some(dim) => fail(format!("invalid output shape provided at pos {dim}")),
            None => Ok(()),
        }
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (shape_of(ir, self.src(ir)), shape_of(ir, self.result(ir)));
        let (from, to) = (source.len(), result.len());
        if from < to {
            let message = format!(
                "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
            );
            return Err(self.error(ir, message));
        }
        verify_groups(ir, *self, self.reassociation(ir), result, source)?;
        match collapsed_type(ir, self.src(ir).ty(ir), &self.groups(ir)) {
            Some(expected) => verify_result_type(ir, *self, "collapsed", expected),
            None => Err(self.error(
                ir,
                "invalid source layout map or collapsing non-contiguous dims",
            )),
        }
    }
}
