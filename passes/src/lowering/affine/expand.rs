//! Affine expressions as `arith` ops.

use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator};
use toy_ir::{Builder, Ir, Op, Result, Value, Values};
use toy_opdefs::affine::{
    AffineApplyOp, AffineMaxOp, AffineMinOp, AffineValueMap, Intervals, division_by_non_positive,
};
use toy_opdefs::arith::{
    self, AddIOp, CmpIOp, CmpIPredicate, DivSIOp, IntegerOverflowFlags, MaxSIOp, MinSIOp, MulIOp,
    RemSIOp, SelectOp, SubIOp,
};

use crate::lowering::refusal::refusal;

pub(super) fn lower_apply(builder: &mut Builder, op: AffineApplyOp) -> Result<Values> {
    let applied = AffineValueMap::new(op.map(builder).clone(), op.map_operands(builder));
    Ok(results(builder, &applied))
}

pub(super) fn lower_min(builder: &mut Builder, op: AffineMinOp) -> Result<Values> {
    let applied = AffineValueMap::new(op.map(builder).clone(), op.map_operands(builder));
    Ok(Values::from_elem(least(builder, &applied), 1))
}

pub(super) fn lower_max(builder: &mut Builder, op: AffineMaxOp) -> Result<Values> {
    let applied = AffineValueMap::new(op.map(builder).clone(), op.map_operands(builder));
    Ok(Values::from_elem(greatest(builder, &applied), 1))
}

/// Fails if a map or a set of `op` divides by a constant that is not positive.
pub(super) fn check_divisors(ir: &Ir, op: Op) -> Result {
    let attrs = op
        .properties(ir)
        .iter()
        .flatten()
        .copied()
        .chain(op.attributes(ir).iter().map(|entry| entry.value));
    let mut maps = attrs.filter_map(|attr| {
        attr.as_affine_map(ir)
            .cloned()
            .or_else(|| Some(attr.as_integer_set(ir)?.to_map()))
    });
    let found =
        maps.find_map(|map: AffineMap| map.results().iter().find_map(division_by_non_positive));
    let noun = match found {
        Some(AffineOperator::Mod) => "modulo",
        Some(_) => "division",
        None => return Ok(()),
    };
    let reason = format_args!("{noun} by non-positive value is not supported");
    Err(refusal(ir, op, reason))
}

/// Builds each result of the map.
pub(super) fn results(builder: &mut Builder, applied: &AffineValueMap) -> Values {
    applied
        .map
        .results()
        .iter()
        .map(|result| value(builder, result, applied))
        .collect()
}

/// Builds the least result of a map that has some.
pub(super) fn least(builder: &mut Builder, applied: &AffineValueMap) -> Value {
    reduce(builder, applied, MinSIOp::build)
}

/// Builds the greatest result of a map that has some.
pub(super) fn greatest(builder: &mut Builder, applied: &AffineValueMap) -> Value {
    reduce(builder, applied, MaxSIOp::build)
}

fn reduce(
    builder: &mut Builder,
    applied: &AffineValueMap,
    combine: fn(&mut Builder, Value, Value) -> Value,
) -> Value {
    let values = results(builder, applied);
    values[1..]
        .iter()
        .fold(values[0], |extreme, &next| combine(builder, extreme, next))
}

/// Builds `expr`, whose variables are those of `applied`.
pub(super) fn value(builder: &mut Builder, expr: &AffineExpr, applied: &AffineValueMap) -> Value {
    build(builder, expr, applied, |_, divisor| divisor)
}

/// The same, but it cannot trap: a divisor below one counts as one.
pub(super) fn speculated_value(
    builder: &mut Builder,
    expr: &AffineExpr,
    applied: &AffineValueMap,
) -> Value {
    build(builder, expr, applied, |builder, divisor| {
        if arith::constant_i64(builder, divisor) >= Some(1) {
            return divisor;
        }
        let one = arith::index(builder, 1);
        MaxSIOp::build(builder, divisor, one)
    })
}

fn build(
    builder: &mut Builder,
    expr: &AffineExpr,
    applied: &AffineValueMap,
    adjust_divisor: fn(&mut Builder, Value) -> Value,
) -> Value {
    let (operator, left, right) = match expr.kind() {
        AffineKind::Constant(constant) => return arith::index(builder, constant),
        AffineKind::Dim(position) => return applied.operands[position as usize],
        AffineKind::Symbol(position) => {
            return applied.operands[(applied.map.dim_count() + position) as usize];
        }
        AffineKind::Binary(operator, left, right) => (operator, left, right),
    };
    let [left, mut right] = [left, right].map(|side| build(builder, side, applied, adjust_divisor));
    if !matches!(operator, AffineOperator::Add | AffineOperator::Mul) {
        right = adjust_divisor(builder, right);
    }
    match operator {
        AffineOperator::Add => AddIOp::build(builder, left, right),
        AffineOperator::Mul => multiply(builder, left, right, IntegerOverflowFlags::NSW),
        AffineOperator::Mod => modulo(builder, left, right),
        AffineOperator::FloorDiv => floor_div(builder, left, right),
        AffineOperator::CeilDiv => ceil_div(builder, left, right),
    }
}

pub(super) fn multiply(
    builder: &mut Builder,
    left: Value,
    right: Value,
    flags: IntegerOverflowFlags,
) -> Value {
    MulIOp::create(builder, left, right)
        .with_overflow_flags(builder, flags)
        .result(builder)
}

fn modulo(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let remainder = RemSIOp::build(builder, dividend, divisor);
    let zero = arith::index(builder, 0);
    let is_negative = CmpIOp::build(builder, CmpIPredicate::Slt, remainder, zero);
    let raised = AddIOp::build(builder, remainder, divisor);
    SelectOp::build(builder, is_negative, raised, remainder)
}

/// A negative `a` gives `-1 - (-1 - a) / b`.
fn floor_div(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let (zero, minus_one) = (arith::index(builder, 0), arith::index(builder, -1));
    let is_negative = CmpIOp::build(builder, CmpIPredicate::Slt, dividend, zero);
    let mirrored = SubIOp::build(builder, minus_one, dividend);
    let dividend = SelectOp::build(builder, is_negative, mirrored, dividend);
    let quotient = DivSIOp::build(builder, dividend, divisor);
    let mirrored = SubIOp::build(builder, minus_one, quotient);
    SelectOp::build(builder, is_negative, mirrored, quotient)
}

/// A positive `a` gives `(a - 1) / b + 1`, and any other `a / b`. MLIR writes that as `-(-a / b)`,
/// and so do we where `a` cannot be the smallest index, which has no negative.
fn ceil_div(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let can_negate = Intervals::new(builder).of(dividend).least > i64::MIN.into();
    let (zero, one) = (arith::index(builder, 0), arith::index(builder, 1));
    let is_not_positive = CmpIOp::build(builder, CmpIPredicate::Sle, dividend, zero);
    let mirror = |builder: &mut Builder, value: Value| {
        if can_negate {
            SubIOp::build(builder, zero, value)
        } else {
            value
        }
    };
    let (mirrored, lowered) = (
        mirror(builder, dividend),
        SubIOp::build(builder, dividend, one),
    );
    let dividend = SelectOp::build(builder, is_not_positive, mirrored, lowered);
    let quotient = DivSIOp::build(builder, dividend, divisor);
    let (mirrored, raised) = (
        mirror(builder, quotient),
        AddIOp::build(builder, quotient, one),
    );
    SelectOp::build(builder, is_not_positive, mirrored, raised)
}
