//! What the folders and canonicalizations of tensors and vectors share.
//!
//! They look at the op that made an operand only through [`maker`], so that none goes round a cycle, and along a
//! chain of ops only through [`follow`], so that each takes a bounded time.

use toy_ir::{Attr, Builder, Ir, Op, OpFoldResult, OpView, Rewritten, Value};

/// The most ops that a rewrite looks past.
pub(crate) const REACH: usize = 64;

/// The most elements of a constant that is built anew for each op that changes it.
pub(crate) const SMALL: usize = 256;

/// The op that defines `value`, unless it stands in a graph region and uses itself or a later op.
pub(crate) fn maker(ir: &Ir, value: Value) -> Option<Op> {
    let op = value.defining_op(ir)?;
    let is_earlier = |operand: &Value| {
        let other = operand.defining_op(ir);
        other.is_none_or(|it| it.block(ir) != op.block(ir) || it.is_before(ir, op))
    };
    let is_ordered = !op.parent_region(ir).is_some_and(|it| it.is_graph(ir));
    (is_ordered || op.operands(ir).iter().all(is_earlier)).then_some(op)
}

/// The [`maker`] of `value`, if it is a `T`.
pub(crate) fn made_by<T: OpView>(ir: &Ir, value: Value) -> Option<T> {
    value
        .defined_by::<T>(ir)
        .filter(|_| maker(ir, value).is_some())
}

/// Where one or more steps from `start` end, if that is within [`REACH`].
///
/// To go part of the way would not do: the next visit would go on from there, and each op would walk the whole chain.
pub(crate) fn follow<T>(start: &T, step: impl Fn(&T) -> Option<T>) -> Option<T> {
    follow_within(REACH, start, step)
}

/// The same, with a limit of its own.
pub(crate) fn follow_within<T>(
    reach: usize,
    start: &T,
    step: impl Fn(&T) -> Option<T>,
) -> Option<T> {
    let mut steps = std::iter::successors(step(start), &step);
    let last = steps.by_ref().take(reach).last();
    last.filter(|_| steps.next().is_none())
}

/// Replaces the one result of `op`, unless `value` is that result, as it can be in a graph region.
pub(crate) fn replace(builder: &mut Builder, op: Op, value: Value) -> Option<Rewritten> {
    (value.defining_op(builder) != Some(op)).then(|| builder.replace_op(op, [value]))?;
    Some(Rewritten)
}

/// Whether `later` comes soon after `op` in one block, and nothing between can end the program.
pub(crate) fn surely_reaches(ir: &Ir, op: Op, later: Op) -> bool {
    let goes_on = |op: &Op| op.regions(ir).is_empty() && !op.may_end_program(ir);
    std::iter::successors(op.next(ir), |op| op.next(ir))
        .take(REACH)
        .find(|op| *op == later || !goes_on(op))
        == Some(later)
}

/// The element that stands everywhere in a constant. A scalar is its own.
pub(crate) fn splat_element(ir: &Ir, value: Value) -> Option<Attr> {
    let constant = value.constant(ir)?;
    match constant.as_dense(ir) {
        Some(elements) => elements.splat_value(ir),
        None => Some(constant).filter(|_| !value.ty(ir).is_shaped(ir)),
    }
}

/// The numbers in a list that has no operands.
pub(crate) fn all_static(list: &[OpFoldResult]) -> Option<toy_ir::Shape> {
    let (numbers, operands) = OpFoldResult::split(list);
    operands.is_empty().then_some(numbers)
}

/// The position in row-major order of an element, if it lies within this static shape.
pub(crate) fn flat_position(shape: &[i64], index: &[i64]) -> Option<i64> {
    std::iter::zip(shape, index).try_fold(0, |position: i64, (&size, &index)| {
        (0..size).contains(&index).then_some(())?;
        position.checked_mul(size)?.checked_add(index)
    })
}
