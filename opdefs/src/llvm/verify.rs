//! Checks that classes of ops share.

use toy_ir::{Attr, Context, Ir, Op, Result, Type};

use super::PointerType;
use crate::rules::{require, require_plain};

pub(super) fn have_same_lanes(context: &Context, first: Type, second: Type) -> bool {
    first.shape(context) == second.shape(context)
        && first.is_scalable(context) == second.is_scalable(context)
}

fn cast_types(ir: &Ir, op: Op) -> (Type, Type) {
    (op.operand(ir, 0).ty(ir), op.result_at(ir, 0).ty(ir))
}

/// A cast works lane by lane.
pub(super) fn same_lanes(ir: &Ir, op: Op) -> Result {
    let (from, to) = cast_types(ir, op);
    let message = "input and output must be scalars, or vectors of the same shape";
    require(ir, op, have_same_lanes(ir, from, to), message)
}

fn lane_widths(ir: &Ir, op: Op) -> (Option<u32>, Option<u32>) {
    let (from, to) = cast_types(ir, op);
    let width = |ty: Type| ty.element_or_self(ir).bit_width(ir);
    (width(from), width(to))
}

/// A cast gives more bits.
pub(super) fn widens(ir: &Ir, op: Op) -> Result {
    same_lanes(ir, op)?;
    let (from, to) = lane_widths(ir, op);
    let is_float = cast_types(ir, op).0.element_or_self(ir).is_float(ir);
    let kind = if is_float { "float" } else { "integer" };
    require_plain(
        ir,
        op,
        to > from,
        format_args!(
            "{kind} width of the output type is smaller or equal to the {kind} width of the input type"
        ),
    )
}

/// A cast gives fewer bits.
pub(super) fn narrows(ir: &Ir, op: Op) -> Result {
    same_lanes(ir, op)?;
    let (from, to) = lane_widths(ir, op);
    require(
        ir,
        op,
        to < from,
        "the output type must be narrower than the input type",
    )
}

/// A cast keeps the number of bits, and turns pointers only into pointers like them.
pub(super) fn keeps_bits(ir: &Ir, op: Op) -> Result {
    let (from, to) = cast_types(ir, op);
    let pointer = |ty: Type| PointerType::cast(ir, ty.element_or_self(ir));
    let bits = |ty: Type| {
        let lanes = ty.shape(ir).map_or(1, |shape| i128::from(shape[0]));
        Some(lanes * i128::from(ty.element_or_self(ir).bit_width(ir)?))
    };
    match (pointer(from), pointer(to)) {
        (None, None) => {
            let holds = bits(from).is_some()
                && bits(from) == bits(to)
                && from.is_scalable(ir) == to.is_scalable(ir);
            require(
                ir,
                op,
                holds,
                "input and output must have the same number of bits",
            )
        }
        (Some(first), Some(second)) => {
            same_lanes(ir, op)?;
            let message = "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead";
            require(ir, op, first == second, message)
        }
        _ => Err(op.error(ir, "can only cast pointers from and to pointers")),
    }
}

/// There is a weight for each successor, or none at all.
pub(super) fn branch_weights(ir: &Ir, op: Op, weights: Option<&[i32]>) -> Result {
    let (found, wanted) = (weights.unwrap_or_default().len(), op.successors(ir).len());
    require_plain(
        ir,
        op,
        found == 0 || found == wanted,
        format_args!(
            "expects number of branch weights to match number of successors: {found} vs {wanted}"
        ),
    )
}

/// Each of the `count` bundles has a string for a tag.
pub(super) fn bundles(ir: &Ir, op: Op, count: usize, tags: Option<Attr>) -> Result {
    let tags = tags.and_then(|tags| tags.as_array(ir)).unwrap_or_default();
    let are_strings = tags.iter().all(|tag| tag.as_bytes(ir).is_some());
    require_plain(
        ir,
        op,
        are_strings,
        "operand bundle tag must be a StringAttr",
    )?;
    let found = tags.len();
    require_plain(
        ir,
        op,
        found == count,
        format_args!("expected {count} operand bundle tags, but actually got {found}"),
    )
}

/// An alignment is a power of two, or 0 for the type's own.
pub(super) fn alignment(ir: &Ir, op: Op, alignment: Option<i64>) -> Result {
    let holds = alignment.is_none_or(|bytes| bytes >= 0 && bytes.count_ones() <= 1);
    require(ir, op, holds, "alignment attribute is not a power of 2")
}
