//! The ranges of the results of index ops. They are given only where all the numbers are so small that the
//! width of an index and the way in which it is read make no difference.

use toy_ir::dataflow::{InferIntRangeInterface, InferIntRangeInterfaceImpl, IntRange};
use toy_ir::{Context, Ir};

use super::*;
use crate::arith::CmpIPredicate;
use crate::arith::ranges::{
    add, binary_rules, compare, corners, divide, multiply, remainder, subtract,
};

binary_rules! {
    apply;
    AddOp: add;
    SubOp: subtract;
    MulOp: multiply;
    DivSOp: quotient;
    DivUOp: quotient;
    RemSOp: rest;
    RemUOp: rest;
    MaxSOp: greater;
    MaxUOp: greater;
    MinSOp: lesser;
    MinUOp: lesser;
}

pub(super) fn attach(context: &mut Context) {
    attach_rules(context);
    context.attach::<InferIntRangeInterface, CmpOp>();
}

impl InferIntRangeInterfaceImpl for CmpOp {
    fn result_range(self, ir: &Ir, operands: &[Option<IntRange>], _: usize) -> Option<IntRange> {
        let predicate = CmpIPredicate::from_keyword(self.pred(ir).keyword())?;
        compare(predicate, small(operands[0]?)?, small(operands[1]?)?)
    }
}

fn small(range: IntRange) -> Option<IntRange> {
    (range.unsigned()[1] <= i32::MAX.into()).then_some(range)
}

fn apply(
    rule: fn(IntRange, IntRange) -> Option<IntRange>,
    a: IntRange,
    b: IntRange,
) -> Option<IntRange> {
    small(rule(small(a)?, small(b)?)?)
}

fn quotient(a: IntRange, b: IntRange) -> Option<IntRange> {
    divide(a.width(), a.unsigned(), b.unsigned(), |a, b| a / b)
}

fn rest(a: IntRange, b: IntRange) -> Option<IntRange> {
    remainder(a.width(), a.unsigned(), b.unsigned())
}

fn greater(a: IntRange, b: IntRange) -> Option<IntRange> {
    corners(a.width(), a.unsigned(), b.unsigned(), |a, b| Some(a.max(b)))
}

fn lesser(a: IntRange, b: IntRange) -> Option<IntRange> {
    corners(a.width(), a.unsigned(), b.unsigned(), |a, b| Some(a.min(b)))
}
