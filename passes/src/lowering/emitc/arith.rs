//! The arith ops that `Arith.td` does not cover: constants, comparisons, choices, shifts and casts.

use std::ops::Deref;

use toy_ir::{Attr, Builder, DeclaredOp, Op, Result, Type, Value, Values};
use toy_opdefs::arith::{self, CmpFPredicate, CmpIPredicate};
use toy_opdefs::emitc::{self, CallOpaqueOp, CmpOp, CmpPredicate, ConstantOp};

use super::integers::{self, signed, truncate, unsigned};
use super::{CConverter, Style, cast, held_types, pattern_set, refusal, variable};
use crate::lowering::arith_expand;
use crate::{Conversion, Legality};

/// Writes the ops that C has no operator for with those that it has.
pub(super) fn expansions() -> Conversion {
    let mut conversion = Conversion::partial();
    conversion.add_declared(expansion_patterns());
    conversion
}

pub(super) fn expansion_patterns() -> impl Iterator<Item = toy_ir::Pattern> {
    arith_expand::patterns().filter(|pattern| matches!(pattern.set(), "division" | "extremum"))
}

pub(super) fn populate(conversion: &mut Conversion<Style>, style: Style) {
    let shortcuts = pattern_set("nsw").filter(|_| style != Style::PROGRAM);
    conversion
        .mark_dialect(arith::dialect(), Legality::Illegal)
        .add_declared(pattern_set("arith").chain(shortcuts));
    add(conversion, |builder, op: arith::ConstantOp, _, ty| {
        constant(builder, *op, op.value(builder), ty)
    });
    add(conversion, compare_integers);
    add(conversion, compare_floats);
    conversion.add(select);
    let (left, right) = (
        emitc::BitwiseLeftShiftOp::build,
        emitc::BitwiseRightShiftOp::build,
    );
    add_shift::<arith::ShLIOp>(conversion, integers::promoted, left);
    add_shift::<arith::ShRSIOp>(conversion, signed, right);
    add_shift::<arith::ShRUIOp>(conversion, unsigned, right);
    add_cast::<arith::ExtSIOp>(conversion, signed);
    add_cast::<arith::IndexCastOp>(conversion, signed);
    add_cast::<arith::SIToFPOp>(conversion, signed);
    add_cast::<arith::ExtUIOp>(conversion, unsigned);
    add_cast::<arith::IndexCastUIOp>(conversion, unsigned);
    add_cast::<arith::TruncIOp>(conversion, unsigned);
    add_cast::<arith::UIToFPOp>(conversion, unsigned);
    add_cast::<arith::ExtFOp>(conversion, |_, value| value);
    add(
        conversion,
        |builder, op: arith::TruncFOp, operands, ty| match op.roundingmode(builder) {
            None | Some(arith::RoundingMode::ToNearestEven) => Ok(cast(builder, operands[0], ty)),
            Some(_) => Err(refusal(
                builder,
                *op,
                "a C cast cannot choose how it rounds",
            )),
        },
    );
    add(conversion, |builder, _: arith::FPToSIOp, operands, ty| {
        let whole = cast(
            builder,
            operands[0],
            if ty == Type::I1 { Type::I8 } else { ty },
        );
        Ok(truncate(builder, whole, ty))
    });
    add(conversion, |builder, _: arith::FPToUIOp, operands, ty| {
        let whole = cast(builder, operands[0], integers::unsigned_type(builder, ty));
        Ok(truncate(builder, whole, ty))
    });
    add(conversion, |builder, _: arith::BitcastOp, operands, ty| {
        Ok(reinterpret(builder, operands[0], ty))
    });
}

/// Adds a pattern that builds one number from the converted operands and result type.
fn add<T: DeclaredOp + Deref<Target = Op> + 'static>(
    conversion: &mut Conversion<Style>,
    build: impl Fn(&mut Builder, T, &[Value], Type) -> Result<Value> + Send + Sync + 'static,
) {
    conversion.add(move |builder, converter: &mut CConverter, op: T| {
        let ty = op.result_at(builder, 0).ty(builder);
        if ty.is_shaped(builder) {
            return Err(refusal(builder, *op, "C computes with single numbers only"));
        }
        let (ty, operands) = (
            converter.convert_type(builder, ty)?,
            Values::from(converter.operands()),
        );
        let result = build(builder, op, &operands, ty)?;
        converter.replace(builder, *op, [result]);
        Ok(())
    });
}

/// A choice between memrefs is possible only if they become pointers.
fn select(builder: &mut Builder, converter: &mut CConverter, op: arith::SelectOp) -> Result {
    held_types(builder, converter, *op, &op.result_types(builder))?;
    let [condition, first, second] = [0, 1, 2].map(|it| converter.operands()[it]);
    let chosen = emitc::ConditionalOp::build(builder, condition, first, second);
    converter.replace(builder, *op, [chosen]);
    Ok(())
}

/// Gives an integer the type in which C reads it as the op does.
type Read = fn(&mut Builder, Value) -> Value;

fn add_cast<T: DeclaredOp + Deref<Target = Op> + 'static>(
    conversion: &mut Conversion<Style>,
    read: Read,
) {
    add(conversion, move |builder, _: T, operands, ty| {
        let value = read(builder, operands[0]);
        Ok(truncate(builder, value, ty))
    });
}

fn constant(builder: &mut Builder, op: Op, value: Attr, ty: Type) -> Result<Value> {
    match (value.as_float(builder), value.as_int(builder)) {
        (Some(float), _) if emitc::has_payload(float) => {
            let bits = Type::integer(builder, float.kind().width());
            let bits = integers::constant(builder, bits, float.to_bits() as i64);
            Ok(reinterpret(builder, bits, ty))
        }
        (None, None) => Err(refusal(builder, op, "the value is not a number")),
        (_, Some(int)) if ty == Type::I64 => {
            let value = Attr::of_int(builder, ty, int.clone());
            Ok(ConstantOp::build(builder, ty, value))
        }
        _ => Ok(ConstantOp::build(builder, ty, value)),
    }
}

/// The bits of `value` as a `ty`. Only `memcpy` may do that in both C and C++.
fn reinterpret(builder: &mut Builder, value: Value, ty: Type) -> Value {
    if value.ty(builder) == ty {
        return value;
    }
    let [target, source] = [ty, value.ty(builder)].map(|ty| variable(builder, ty, ""));
    emitc::AssignOp::create(builder, source, value);
    let [to, from] = [target, source].map(|place| emitc::AddressOfOp::build(builder, place));
    let bytes = integers::constant(
        builder,
        Type::I32,
        (ty.bit_width(builder).unwrap_or(0) / 8).into(),
    );
    CallOpaqueOp::create(builder, &[], "memcpy", &[to, from, bytes]);
    emitc::LoadOp::build(builder, target)
}

fn compare_integers(
    builder: &mut Builder,
    op: arith::CmpIOp,
    operands: &[Value],
    ty: Type,
) -> Result<Value> {
    let (predicate, read): (_, Read) = match op.predicate(builder) {
        CmpIPredicate::Eq => (CmpPredicate::Eq, |_, value| value),
        CmpIPredicate::Ne => (CmpPredicate::Ne, |_, value| value),
        CmpIPredicate::Slt => (CmpPredicate::Lt, signed),
        CmpIPredicate::Sle => (CmpPredicate::Le, signed),
        CmpIPredicate::Sgt => (CmpPredicate::Gt, signed),
        CmpIPredicate::Sge => (CmpPredicate::Ge, signed),
        CmpIPredicate::Ult => (CmpPredicate::Lt, unsigned),
        CmpIPredicate::Ule => (CmpPredicate::Le, unsigned),
        CmpIPredicate::Ugt => (CmpPredicate::Gt, unsigned),
        CmpIPredicate::Uge => (CmpPredicate::Ge, unsigned),
    };
    let [lhs, rhs] = [operands[0], operands[1]].map(|operand| read(builder, operand));
    Ok(CmpOp::build(builder, ty, predicate, lhs, rhs))
}

/// In C, a NaN makes every comparison false but `!=`. Each `u` is the negation of an `o`.
fn compare_floats(
    builder: &mut Builder,
    op: arith::CmpFOp,
    operands: &[Value],
    ty: Type,
) -> Result<Value> {
    use CmpFPredicate::*;
    let (x, y, predicate) = (operands[0], operands[1], op.predicate(builder));
    let mut compare = |predicate, lhs, rhs| CmpOp::build(builder, ty, predicate, lhs, rhs);
    let ordered = match predicate {
        Oeq | Une => compare(CmpPredicate::Eq, x, y),
        Olt | Uge => compare(CmpPredicate::Lt, x, y),
        Ole | Ugt => compare(CmpPredicate::Le, x, y),
        Ogt | Ule => compare(CmpPredicate::Gt, x, y),
        Oge | Ult => compare(CmpPredicate::Ge, x, y),
        One | Ueq => {
            let (below, above) = (
                compare(CmpPredicate::Lt, x, y),
                compare(CmpPredicate::Gt, x, y),
            );
            emitc::LogicalOrOp::build(builder, below, above)
        }
        Ord | Uno => {
            let (left, right) = (
                compare(CmpPredicate::Eq, x, x),
                compare(CmpPredicate::Eq, y, y),
            );
            emitc::LogicalAndOp::build(builder, left, right)
        }
        AlwaysFalse | AlwaysTrue => integers::constant(builder, ty, 0),
    };
    Ok(match predicate {
        Une | Uge | Ugt | Ule | Ult | Ueq | Uno | AlwaysTrue => {
            emitc::LogicalNotOp::build(builder, ordered)
        }
        _ => ordered,
    })
}

/// A shift by the width or more gives poison, which may be any number, but is undefined in C. So
/// the count is taken modulo the width, as processors do.
fn add_shift<T: DeclaredOp + Deref<Target = Op> + 'static>(
    conversion: &mut Conversion<Style>,
    read: Read,
    build: fn(&mut Builder, Type, Value, Value) -> Value,
) {
    add(conversion, move |builder, _: T, operands, ty| {
        let (value, count) = (read(builder, operands[0]), unsigned(builder, operands[1]));
        let count_type = count.ty(builder);
        let mask = match ty.as_integer(builder) {
            Some((width, _)) => integers::constant(builder, count_type, i64::from(width) - 1),
            None => emitc::LiteralOp::build(builder, count_type, "(8 * sizeof(size_t) - 1)"),
        };
        let count = emitc::BitwiseAndOp::build(builder, count_type, count, mask);
        let shifted = build(builder, value.ty(builder), value, count);
        Ok(truncate(builder, shifted, ty))
    });
}
