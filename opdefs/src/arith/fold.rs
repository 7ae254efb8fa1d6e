//! The functions behind the laws of `Laws.td`. Each takes an op and its constant operands.
//!
//! An op that is evaluated with a poison operand gives poison. An element that has no defined value,
//! such as a quotient by zero, leaves the whole op as it is.

use toy_ir::{Attr, Element, Float, FloatKind, Folded, Int, Ir, Op, Rounding, Type};

use super::FastMathFlags;
use crate::ub;

type Constants<'a> = &'a [Option<Attr>];

/// Applies `function` to each element.
pub(crate) fn unary<T: Element, R: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    function: impl FnMut(&T) -> Option<R>,
) -> Option<Folded> {
    poison(ir, constants)
        .or_else(|| constants[0]?.map_elements(ir, result_type(ir, op), function))
        .map(Folded::Constant)
}

/// Applies `function` to each pair of elements.
pub(crate) fn binary<T: Element, R: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    function: impl FnMut(&T, &T) -> Option<R>,
) -> Option<Folded> {
    zip(ir, result_type(ir, op), constants, function)
}

pub(super) fn identity<T: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    test: impl Fn(&T) -> bool,
) -> Option<Folded> {
    right_is(ir, constants, test).then(|| op.operand(ir, 0).into())
}

pub(super) fn absorbing<T: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    test: impl Fn(&T) -> bool,
) -> Option<Folded> {
    right_is(ir, constants, test).then(|| op.operand(ir, 1).into())
}

pub(super) fn zero_if(
    ir: &Ir,
    op: Op,
    constants: Constants,
    test: impl Fn(&Int) -> bool,
) -> Option<Folded> {
    right_is(ir, constants, test).then(|| zero(ir, op, 0))?
}

pub(super) fn zero_if_same(ir: &Ir, op: Op, _: Constants) -> Option<Folded> {
    (op.operand(ir, 0) == op.operand(ir, 1)).then(|| zero(ir, op, 0))?
}

/// A float times zero is that zero only where NaNs and the sign of zero do not count.
pub(super) fn multiply_by_zero(
    ir: &Ir,
    op: Op,
    constants: Constants,
    flags: FastMathFlags,
) -> Option<Folded> {
    let is_lenient = flags.contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    absorbing(ir, op, constants, |factor: &Float| {
        is_lenient && factor.is_zero()
    })
}

pub(super) fn add_with_carry(ir: &Ir, op: Op, constants: Constants) -> Option<Folded> {
    if let Some(sum) = identity(ir, op, constants, Int::is_zero) {
        return Some(Folded::Each(vec![sum, zero(ir, op, 1)?]));
    }
    let sum = binary(ir, op, constants, |a: &Int, b| Some(a + b))?;
    let carries = |a: &Int, b: &Int| Some(Int::from_bool(a.checked_add_unsigned(b).is_none()));
    Some(Folded::Each(vec![
        sum,
        zip(ir, op.result_at(ir, 1).ty(ir), constants, carries)?,
    ]))
}

pub(super) fn multiply_wide(
    ir: &Ir,
    op: Op,
    constants: Constants,
    high: fn(&Int, &Int) -> Int,
) -> Option<Folded> {
    if let Some(zero) = absorbing(ir, op, constants, Int::is_zero) {
        return Some(Folded::Each(vec![zero; 2]));
    }
    let low = binary(ir, op, constants, |a: &Int, b| Some(a * b))?;
    Some(Folded::Each(vec![
        low,
        binary(ir, op, constants, |a, b| Some(high(a, b)))?,
    ]))
}

pub(super) fn multiply_wide_by_one(ir: &Ir, op: Op, constants: Constants) -> Option<Folded> {
    let low = identity(ir, op, constants, Int::is_one)?;
    Some(Folded::Each(vec![low, zero(ir, op, 1)?]))
}

/// A cast to integers, whose width `convert` is given.
pub(super) fn to_int<T: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    convert: impl Fn(&T, u32) -> Option<Int>,
) -> Option<Folded> {
    let width = result_type(ir, op).element_or_self(ir).int_width(ir)?;
    unary(ir, op, constants, |element| convert(element, width))
}

/// A cast to floats, whose format `convert` is given.
pub(super) fn to_float<T: Element>(
    ir: &Ir,
    op: Op,
    constants: Constants,
    convert: impl Fn(&T, FloatKind) -> Option<Float>,
) -> Option<Folded> {
    let kind = result_type(ir, op).element_or_self(ir).as_float(ir)?;
    unary(ir, op, constants, |element| convert(element, kind))
}

/// The result of arithmetic, unless it is a NaN: targets differ in its sign and its payload.
pub(crate) fn number(result: Float) -> Option<Float> {
    (!result.is_nan()).then_some(result)
}

/// What `pick` gives, unless targets differ in it: for a signaling NaN, or for opposite zeros.
pub(super) fn extremum(a: Float, b: Float, pick: fn(Float, Float) -> Float) -> Option<Float> {
    let is_open = a.is_signaling() || b.is_signaling() || a.is_zero() && b == -a;
    number(pick(a, b)).filter(|_| !is_open)
}

/// `value` in another format, if it needs no rounding, whose mode may be chosen at run time. Only
/// some targets make a signaling NaN quiet.
pub(super) fn exactly(value: Float, kind: FloatKind) -> Option<Float> {
    let (converted, is_exact) = value.convert(kind, Rounding::NearestEven);
    (is_exact && !value.is_signaling()).then_some(converted)
}

pub(super) fn bitcast(ir: &Ir, op: Op, constants: Constants) -> Option<Folded> {
    to_int(ir, op, constants, |float: &Float, _| {
        Some(float.to_int_bits())
    })
    .or_else(|| {
        to_float(ir, op, constants, |int, kind| {
            Some(Float::from_int_bits(kind, int))
        })
    })
    .or_else(|| {
        to_float(ir, op, constants, |float: &Float, kind| {
            Some(Float::from_bits(kind, float.to_bits()))
        })
    })
}

fn zip<T: Element, R: Element>(
    ir: &Ir,
    ty: Type,
    constants: Constants,
    function: impl FnMut(&T, &T) -> Option<R>,
) -> Option<Folded> {
    poison(ir, constants)
        .or_else(|| constants[0]?.zip_elements(ir, constants[1]?, ty, function))
        .map(Folded::Constant)
}

fn poison(ir: &Ir, constants: Constants) -> Option<Attr> {
    constants
        .iter()
        .flatten()
        .copied()
        .find(|&constant| ub::is_poison(ir, constant))
}

fn right_is<T: Element>(ir: &Ir, constants: Constants, test: impl Fn(&T) -> bool) -> bool {
    constants[1]
        .and_then(|right| right.as_uniform(ir))
        .is_some_and(|right| test(&right))
}

fn zero(ir: &Ir, op: Op, result: usize) -> Option<Folded> {
    Attr::zero(ir, op.result_at(ir, result).ty(ir)).map(Folded::Constant)
}

fn result_type(ir: &Ir, op: Op) -> Type {
    op.result_at(ir, 0).ty(ir)
}
