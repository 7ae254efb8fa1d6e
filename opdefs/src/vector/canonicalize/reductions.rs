//! Simplifies the reductions that have one element for each result.

use toy_ir::{Builder, DeclaredOp, Ir, Op, OpKind, OpState, Rewritten, Type, Value};

use super::is_masked;
use crate::arith;
use crate::shaped::rewrite::replace;
use crate::vector::types::dims;
use crate::vector::{
    CombiningKind, Dimension, ExtractOp, MaskOp, MultiDimReductionOp, ReductionOp, ShapeCastOp,
};

/// The op that combines two values with these elements, if there is one.
fn combiner(ir: &Ir, kind: CombiningKind, element: Type) -> Option<OpKind> {
    use CombiningKind::*;
    let is_integer = element == Type::INDEX || element.is_signless_integer(ir);
    (is_integer || element.is_float(ir)).then_some(())?;
    Some(match (kind, is_integer) {
        (Add, true) => arith::AddIOp::op_kind(),
        (Mul, true) => arith::MulIOp::op_kind(),
        (Minui, true) => arith::MinUIOp::op_kind(),
        (Minsi, true) => arith::MinSIOp::op_kind(),
        (Maxui, true) => arith::MaxUIOp::op_kind(),
        (Maxsi, true) => arith::MaxSIOp::op_kind(),
        (And, true) => arith::AndIOp::op_kind(),
        (Or, true) => arith::OrIOp::op_kind(),
        (Xor, true) => arith::XOrIOp::op_kind(),
        (Add, false) => arith::AddFOp::op_kind(),
        (Mul, false) => arith::MulFOp::op_kind(),
        (Minnumf, false) => arith::MinNumFOp::op_kind(),
        (Maxnumf, false) => arith::MaxNumFOp::op_kind(),
        (Minimumf, false) => arith::MinimumFOp::op_kind(),
        (Maximumf, false) => arith::MaximumFOp::op_kind(),
        _ => return None,
    })
}

/// The elements of `vector` in the shape of `like`, which lacks some dimensions of size 1, or is a scalar.
fn without_units(builder: &mut Builder, vector: Value, like: Type) -> Value {
    let ty = like.with_element_type(builder, vector.ty(builder).element_or_self(builder));
    if ty.is_vector(builder) {
        return ShapeCastOp::build(builder, ty, vector);
    }
    let zeros = vec![0; dims(builder, vector).len()];
    ExtractOp::build(builder, ty, vector, &[], &zeros[..])
}

/// Replaces `root`, which is `reduction` or a mask around it, with one step of arithmetic.
fn simplify(
    builder: &mut Builder,
    root: Op,
    reduction: Op,
    mask: Option<Value>,
) -> Option<Rewritten> {
    let (single, multi) = (
        reduction.cast::<ReductionOp>(builder),
        reduction.cast::<MultiDimReductionOp>(builder),
    );
    let kind = single
        .map(|it| it.kind(builder))
        .or(multi.map(|it| it.kind(builder)))?;
    let (source, acc) = (
        reduction.operand(builder, 0),
        reduction.operands(builder).get(1).copied(),
    );
    let is_reduced = |dim| multi.is_none_or(|it| it.reduction_dims(builder).contains(&dim));
    let has_one = (0..)
        .zip(dims(builder, source))
        .all(|(dim, size)| size == Dimension::fixed(1) || !is_reduced(dim));
    let ty = reduction.result_at(builder, 0).ty(builder);
    let mut state = OpState::new(
        combiner(builder, kind, ty.element_or_self(builder))?,
        builder.location(),
    );
    // A masked reduction with no `acc` may give the neutral element.
    (has_one && (mask.is_none() || acc.is_some())).then_some(())?;
    let mask = mask.map(|mask| without_units(builder, mask, ty));
    let mut value = without_units(builder, source, ty);
    if let Some(acc) = acc {
        // MLIR has the operands in these orders.
        state.operands.extend(if single.is_some() {
            [value, acc]
        } else {
            [acc, value]
        });
        state.result_types.push(ty);
        if let Some(flags) = reduction
            .attribute(builder, "fastmath")
            .filter(|_| single.is_some() && ty.is_float(builder))
        {
            state.set_attribute(builder, "fastmath", flags);
        }
        value = builder.create(state).result_at(builder, 0);
        value = mask.map_or(value, |mask| {
            arith::SelectOp::build(builder, mask, value, acc)
        });
    }
    replace(builder, root, value)
}

/// The canonicalization of both reductions, and of a `vector.mask` around one.
pub(in crate::vector) fn reduce_one_element(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    match op.cast::<MaskOp>(builder) {
        Some(mask) => simplify(
            builder,
            op,
            mask.masked_op(builder)?,
            Some(mask.mask(builder)),
        ),
        None => (!is_masked(builder, op)).then(|| simplify(builder, op, op, None))?,
    }
}
