//! Integers without a sign, in a language whose operators go by the sign of the type.
//!
//! A `bool` takes part in no arithmetic: it is first widened to 0 and 1, or to 0 and -1.

use toy_ir::{Attr, Builder, Context, Signedness, Type, TypeKind, Value};
use toy_opdefs::arith::{IntegerOverflowFlags, IntegerOverflowFlagsAttr};
use toy_opdefs::emitc::{self, BitwiseAndOp, ConstantOp, PtrDiffTType, SizeTType, UnaryMinusOp};

use super::cast;

/// `value` in a type that C reads as signed.
pub(super) fn signed(builder: &mut Builder, value: Value) -> Value {
    match value.ty(builder).as_integer(builder) {
        Some((1, _)) => {
            let bit = cast(builder, value, Type::I8);
            UnaryMinusOp::build(builder, Type::I8, bit)
        }
        Some((width, _)) => cast(builder, value, Type::integer(builder, width)),
        None => cast(builder, value, *PtrDiffTType::new(builder)),
    }
}

/// `value` in a type that C reads as unsigned.
pub(super) fn unsigned(builder: &mut Builder, value: Value) -> Value {
    cast(builder, value, unsigned_type(builder, value.ty(builder)))
}

/// Like [`unsigned`], but a product cannot overflow the `int` that C promotes 16 bits to.
pub(super) fn promoted(builder: &mut Builder, value: Value) -> Value {
    let narrow = unsigned(builder, value);
    match value.ty(builder) {
        Type::I16 => cast(builder, narrow, unsigned_type(builder, Type::I32)),
        _ => narrow,
    }
}

/// The low bits of `value`, in the type of `model`.
pub(super) fn like(builder: &mut Builder, value: Value, model: Value) -> Value {
    truncate(builder, value, model.ty(builder))
}

/// The low bits of `value` as a `ty`. A cast to `bool` would look at all bits.
pub(super) fn truncate(builder: &mut Builder, mut value: Value, ty: Type) -> Value {
    let from = value.ty(builder);
    if ty == Type::I1 && from != ty {
        let one = constant(builder, from, 1);
        value = BitwiseAndOp::build(builder, from, value, one);
    }
    cast(builder, value, ty)
}

pub(super) fn constant(builder: &mut Builder, ty: Type, value: i64) -> Value {
    let literal = if emitc::is_size_type(builder, ty) {
        Type::INDEX
    } else {
        ty
    };
    ConstantOp::build(builder, ty, Attr::integer(builder, literal, value))
}

pub(super) fn unsigned_type(context: &Context, ty: Type) -> Type {
    match ty.as_integer(context) {
        Some((width, _)) => {
            let (width, signedness) = (width.max(8), Signedness::Unsigned);
            Type::new(context, TypeKind::Integer { width, signedness })
        }
        None => *SizeTType::new(context),
    }
}

pub(super) fn has_no_signed_wrap(context: &Context, flags: Attr) -> bool {
    IntegerOverflowFlagsAttr::cast(context, flags)
        .is_some_and(|flags| flags.value(context).contains(IntegerOverflowFlags::NSW))
}
