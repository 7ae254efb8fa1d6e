//! Simplifies the ops that only move the elements of a `linalg.fill`.

use toy_ir::{Builder, DeclaredOp, Ir, Op, OpState, Rewritten, Value};

use super::{build_move, only_moves, yielded_operands};
use crate::linalg::{CopyOp, FillOp, LinalgOp, LoopNest};
use crate::shaped::rewrite::{follow, made_by, replace};
use crate::tensor::canonicalize::destination;
use crate::tensor::{EmptyOp, PadOp};

/// The scalar that a `linalg.fill` has put in each element of `tensor`.
pub(in crate::linalg) fn filler(ir: &Ir, tensor: Value) -> Option<Value> {
    let fill = made_by::<FillOp>(ir, tensor)?;
    (yielded_operands(ir, fill.cast(ir)?)? == [0]).then(|| fill.operand(ir, 0))
}

fn fill(builder: &mut Builder, scalar: Value, init: Value) -> Value {
    build_move(builder, FillOp::op_kind(), [scalar, init], None)
}

/// Replaces an op that takes a source and a destination with a fill of the destination.
pub(super) fn replace_with_fill(builder: &mut Builder, op: Op, scalar: Value) -> Option<Rewritten> {
    let tensor = fill(builder, scalar, op.operand(builder, 1));
    replace(builder, op, tensor)
}

/// To move the elements of a fill is to fill, and neither a copy nor a fill needs a filled destination.
pub(super) fn simplify_copy(
    builder: &mut Builder,
    op: LinalgOp,
    nest: &LoopNest,
) -> Option<Rewritten> {
    only_moves(builder, op, nest).then_some(())?;
    if let Some(scalar) = filler(builder, op.operand(builder, 0)) {
        return replace_with_fill(builder, *op, scalar);
    }
    (op.is::<CopyOp>(builder) || op.is::<FillOp>(builder)).then_some(())?;
    let unfilled = before_fills(builder, op.operand(builder, 1))?;
    builder.set_operand(*op, 1, unfilled);
    Some(Rewritten)
}

/// The destination of the first of the fills that make `tensor`.
fn before_fills(ir: &Ir, tensor: Value) -> Option<Value> {
    follow(&tensor, |&it| {
        filler(ir, it).and_then(|_| destination(ir, it))
    })
}

/// For the result of a reshape of a fill, builds the fill of the reshaped destination.
pub(in crate::linalg) fn fill_reshaped(builder: &mut Builder, result: Value) -> Value {
    let reshape = result.defining_op(builder).expect("a pattern matched it");
    let inner = reshape
        .operand(builder, 0)
        .defining_op(builder)
        .expect("a pattern matched it");
    let mut state = OpState::like(builder, reshape);
    state.operands[0] = inner.operand(builder, 1);
    let init = builder.create(state).result_at(builder, 0);
    fill(builder, inner.operand(builder, 0), init)
}

/// Whether `result` has a static shape, and is a fill with a border of the same scalar.
pub(in crate::linalg) fn pads_with_filler(ir: &Ir, result: Value) -> bool {
    result.defined_by::<PadOp>(ir).is_some_and(|pad| {
        // A body that gives a value from outside has any other ops for their effects.
        let end = pad
            .region(ir)
            .ops(ir)
            .next()
            .filter(|end| end.next(ir).is_none());
        let is_same = end.is_some_and(|end| Some(end.operand(ir, 0)) == filler(ir, pad.source(ir)));
        is_same && !pad.nofold(ir) && result.ty(ir).has_static_shape(ir)
    })
}

/// Builds a fill like the one that makes `filled`, of the type of `result`.
pub(in crate::linalg) fn fill_padded(builder: &mut Builder, result: Value, filled: Value) -> Value {
    let init = EmptyOp::build(builder, result.ty(builder), &[]);
    fill(
        builder,
        filler(builder, filled).expect("a pattern matched it"),
        init,
    )
}
