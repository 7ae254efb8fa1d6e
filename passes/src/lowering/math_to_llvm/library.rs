//! The math ops that LLVM has no intrinsic for: calls of the C library, and integer powers.

use smallvec::smallvec;
use toy_ir::{Attr, Builder, DeclaredOp, Op, Result, Type, Value, Values};
use toy_opdefs::llvm::{self, ICmpPredicate};
use toy_opdefs::math;

use crate::lowering::elementwise;
use crate::lowering::llvm::{RuntimeFunction, State};
use crate::lowering::refusal::refusal;
use crate::{Conversion, Converter};

/// The widest integers whose powers are lowered. Each bit of the exponent takes a few ops.
const MAX_POWER_WIDTH: u32 = 128;

pub(super) fn populate(conversion: &mut Conversion<State>) {
    add_call::<math::AcoshOp>(conversion, "acosh");
    add_call::<math::AsinhOp>(conversion, "asinh");
    add_call::<math::AtanhOp>(conversion, "atanh");
    add_call::<math::CbrtOp>(conversion, "cbrt");
    add_call::<math::ErfOp>(conversion, "erf");
    add_call::<math::ErfcOp>(conversion, "erfc");
    elementwise::add(conversion, integer_power);
}

/// `function` is C's name for the version that takes a `double`.
pub(super) fn add_call<T: DeclaredOp>(conversion: &mut Conversion<State>, function: &'static str) {
    elementwise::add(conversion, move |builder, converter, op: T| {
        elementwise::by_lanes(builder, converter, op.op(), |builder, converter| {
            call(builder, converter, op.op(), function)
        })
    });
}

fn call(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    function: &str,
) -> Result<Value> {
    let operand = converter.operands()[0];
    let ty = operand.ty(builder);
    let (computed, suffix) = match ty {
        Type::F16 | Type::BF16 | Type::F32 => (Type::F32, "f"),
        Type::F64 => (Type::F64, ""),
        _ => {
            let reason = format!(
                "the C library has no '{function}' for '{}' on every target",
                ty.display(builder)
            );
            return Err(refusal(builder, op, reason));
        }
    };
    let name = format!("{function}{suffix}");
    let function = RuntimeFunction::fixed(builder, &name, &[computed], Some(computed))?;
    let argument = if ty == computed {
        operand
    } else {
        llvm::FPExtOp::build(builder, computed, operand)
    };
    let result = function
        .call(builder, converter, &[argument])
        .result_at(builder, 0);
    Ok(if ty == computed {
        result
    } else {
        llvm::FPTruncOp::build(builder, ty, result)
    })
}

/// Squares and multiplies, without a branch. That also gives the negative powers of 1 and -1, and
/// those of any other base are zero.
fn integer_power(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: math::IPowIOp,
) -> Result<Values> {
    let adaptor = converter.adaptor(builder, op);
    let (base, exponent) = (adaptor.lhs(), adaptor.rhs());
    let ty = base.ty(builder);
    let element = ty.element_or_self(builder);
    let Some(width) = element
        .int_width(builder)
        .filter(|&width| width <= MAX_POWER_WIDTH)
    else {
        return Err(refusal(
            builder,
            *op,
            format_args!("its integers have more than {MAX_POWER_WIDTH} bits"),
        ));
    };
    let [zero, one, minus_one] = [0, 1, -1]
        .map(|value| elementwise::uniform(builder, ty, Attr::integer(builder, element, value)));
    let (mut power, mut square, mut rest) = (one, base, exponent);
    for place in 0..width {
        if place > 0 {
            square = llvm::MulOp::build(builder, square, square);
            rest = llvm::LShrOp::build(builder, rest, one);
        }
        let bit = llvm::AndOp::build(builder, rest, one);
        let is_set = llvm::ICmpOp::build(builder, ICmpPredicate::Ne, bit, zero);
        let product = llvm::MulOp::build(builder, power, square);
        power = llvm::SelectOp::build(builder, is_set, product, power);
    }
    let mut is_whole = llvm::ICmpOp::build(builder, ICmpPredicate::Sge, exponent, zero);
    for unit in [one, minus_one] {
        let is_unit = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, base, unit);
        is_whole = llvm::OrOp::build(builder, is_whole, is_unit);
    }
    Ok(smallvec![llvm::SelectOp::build(
        builder, is_whole, power, zero
    )])
}
