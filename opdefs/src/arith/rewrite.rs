//! The Rust that the declared patterns call.

use toy_ir::{Attr, Context, Float, FloatKind, Int, Ir, Rounding, Type, Value};

use super::{
    CmpIPredicate, FastMathFlags, FastMathFlagsAttr, IntegerOverflowFlags, IntegerOverflowFlagsAttr,
};

/// How two integer constants are combined.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
}

/// The overflow flags that both ops have, if they are `kept` or combining the constants obeys them.
pub(super) fn combined_flags(
    context: &Context,
    operation: Operation,
    constants: [Attr; 2],
    flags: [Attr; 2],
    kept: IntegerOverflowFlags,
) -> Attr {
    let common = overflow(context, flags[0]) & overflow(context, flags[1]);
    let [a, b] = constants.map(|constant| int(context, constant));
    let (signed, unsigned) = match operation {
        Operation::Add => (a.checked_add_signed(b), a.checked_add_unsigned(b)),
        Operation::Subtract => (a.checked_sub_signed(b), a.checked_sub_unsigned(b)),
        Operation::Multiply => (a.checked_mul_signed(b), a.checked_mul_unsigned(b)),
    };
    let obeyed = signed.map_or(kept, |_| IntegerOverflowFlags::NSW)
        | unsigned.map_or(kept, |_| IntegerOverflowFlags::NUW);
    *IntegerOverflowFlagsAttr::new(context, common & obeyed)
}

pub(super) fn common_flags(context: &Context, first: Attr, second: Attr) -> Attr {
    *IntegerOverflowFlagsAttr::new(
        context,
        overflow(context, first) & overflow(context, second),
    )
}

pub(super) fn overflow(context: &Context, flags: Attr) -> IntegerOverflowFlags {
    IntegerOverflowFlagsAttr::cast(context, flags)
        .map_or(IntegerOverflowFlags::NONE, |flags| flags.value(context))
}

pub(super) fn allows_contraction(context: &Context, flags: Option<Attr>) -> bool {
    let flags = flags.and_then(|flags| FastMathFlagsAttr::cast(context, flags));
    flags.is_some_and(|flags| flags.value(context).contains(FastMathFlags::CONTRACT))
}

pub(super) fn inverted(context: &Context, predicate: Attr) -> Attr {
    let predicate = predicate
        .as_i64(context)
        .and_then(|value| CmpIPredicate::from_value(value as _));
    let inverted = predicate
        .expect("a valid comparison has a predicate")
        .inverted();
    Attr::integer(context, Type::I64, inverted.value() as i64)
}

/// The width of the integers or indices in `value`.
pub(super) fn width(ir: &Ir, value: Value) -> u32 {
    value
        .ty(ir)
        .element_or_self(ir)
        .int_width(ir)
        .unwrap_or_default()
}

/// Whether shifting right by `amount` leaves just as many bits as `truncated` has.
pub(super) fn keeps_upper_bits(ir: &Ir, amount: Value, truncated: Value) -> bool {
    let places = amount
        .constant(ir)
        .and_then(|amount| amount.as_uniform::<Int>(ir)?.to_shift_amount());
    places == width(ir, amount).checked_sub(width(ir, truncated))
}

/// Whether the float type of `target` holds every value of the integer or float type of `source`.
pub(super) fn is_exact_cast(ir: &Ir, source: Value, target: Value) -> bool {
    let kind = |value: Value| value.ty(ir).element_or_self(ir).as_float(ir);
    match (kind(source), kind(target)) {
        (_, None) => false,
        (Some(from), Some(to)) => holds_format(to, from),
        (None, Some(to)) => {
            let largest = Int::all_ones(width(ir, source));
            Float::from_unsigned(to, &largest).to_unsigned(largest.width()) == Some(largest)
        }
    }
}

fn holds_format(wide: FloatKind, narrow: FloatKind) -> bool {
    // From `f32` up, each format holds all the narrower ones. Below it, the extremes decide.
    let smallest = Float::from_bits(narrow, 1);
    let (largest, _) =
        Float::from_f64(FloatKind::F64, f64::MAX).convert(narrow, Rounding::TowardZero);
    let fits = |value: Float| value.convert(wide, Rounding::NearestEven).1;
    wide.width() >= 32 || wide.precision() >= narrow.precision() && fits(smallest) && fits(largest)
}

fn int(context: &Context, constant: Attr) -> &Int {
    constant
        .as_int(context)
        .expect("the pattern matched an integer")
}
