//! The steps that several formulas share. `Base.td` says what each gives.

use toy_ir::{Attr, Builder, Value};
use toy_opdefs::arith::{self, CmpFOp, CmpFPredicate, DivFOp, MaximumFOp, MulFOp, SelectOp};
use toy_opdefs::math::{AbsFOp, CopySignOp};

pub(super) fn number(builder: &mut Builder, like: Value, number: f64) -> Value {
    arith::constant(builder, Attr::float(builder, like.ty(builder), number))
}

fn equals(builder: &mut Builder, value: Value, constant: f64) -> Value {
    let constant = number(builder, value, constant);
    CmpFOp::build(builder, CmpFPredicate::Oeq, value, constant)
}

pub(super) fn is_infinite(builder: &mut Builder, value: Value) -> Value {
    let magnitude = AbsFOp::build(builder, value);
    equals(builder, magnitude, f64::INFINITY)
}

pub(super) fn scale(builder: &mut Builder, x: Value, y: Value) -> Value {
    let kind = x.ty(builder).as_float(builder).expect("a part is a float");
    let boost = 4f64.powi(kind.precision().div_ceil(2) as i32);
    let [quarter, one, four, boost] = [0.25, 1.0, 4.0, boost].map(|it| number(builder, x, it));
    let [x, y] = [x, y].map(|part| AbsFOp::build(builder, part));
    let high = MaximumFOp::build(builder, x, y);
    // In every format, 4 over the least normal number just overflows.
    let tests = [MulFOp::build, DivFOp::build].map(|build| build(builder, four, high));
    let [is_huge, is_tiny] = tests.map(|it| equals(builder, it, f64::INFINITY));
    let factor = SelectOp::build(builder, is_tiny, boost, one);
    SelectOp::build(builder, is_huge, quarter, factor)
}

pub(super) fn large_product(
    builder: &mut Builder,
    large: Value,
    small: Value,
    factors: [Value; 2],
) -> Value {
    let plain = MulFOp::build(builder, large, small);
    let stepwise = (factors.iter()).fold(small, |product, &it| MulFOp::build(builder, product, it));
    let has_overflowed = is_infinite(builder, large);
    let product = SelectOp::build(builder, has_overflowed, stepwise, plain);
    let one = number(builder, large, 1.0);
    let sign = CopySignOp::build(builder, one, large);
    let (zero, is_zero) = (
        MulFOp::build(builder, small, sign),
        equals(builder, small, 0.0),
    );
    SelectOp::build(builder, is_zero, zero, product)
}
