//! `affine.linearize_index` and `affine.delinearize_index`.

use std::cmp::Reverse;
use toy_ir::OpFoldResult;

use toy_ir::interfaces::LoopLikeOpInterface;
use toy_ir::{Builder, Ir, Op, Result, Value, Values};
use toy_opdefs::affine::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp, BasisSize};
use toy_opdefs::arith::{
    self, AddIOp, CmpIOp, CmpIPredicate, DivSIOp, FloorDivSIOp, IntegerOverflowFlags, RemSIOp,
    SelectOp,
};

use super::expand::multiply;
use crate::lowering::refusal::refusal;

pub(super) fn lower_delinearize(
    builder: &mut Builder,
    op: AffineDelinearizeIndexOp,
) -> Result<Values> {
    let (index, basis) = (op.linear_index(builder), op.basis(builder));
    if basis.len() < 2 {
        return Ok(Values::from_elem(index, basis.len()));
    }
    let strides = strides(builder, *op, &basis, true)?;
    let zero = arith::index(builder, 0);
    let mut digits = Values::from_elem(FloorDivSIOp::build(builder, index, strides[0]), 1);
    for (position, &stride) in strides.iter().enumerate() {
        let remainder = RemSIOp::build(builder, index, stride);
        let is_negative = CmpIOp::build(builder, CmpIPredicate::Slt, remainder, zero);
        let raised = add(builder, remainder, stride);
        let rest = SelectOp::build(builder, is_negative, raised, remainder);
        digits.push(
            strides
                .get(position + 1)
                .map_or(rest, |&next| DivSIOp::build(builder, rest, next)),
        );
    }
    Ok(digits)
}

pub(super) fn lower_linearize(builder: &mut Builder, op: AffineLinearizeIndexOp) -> Result<Values> {
    let (digits, basis) = (Values::from(op.multi_index(builder)), op.basis(builder));
    let strides = strides(builder, *op, &basis, op.disjoint(builder))?;
    let mut terms = Vec::new();
    for (position, &digit) in digits.iter().enumerate() {
        let term = strides.get(position).map_or(digit, |&stride| {
            multiply(builder, digit, stride, IntegerOverflowFlags::NSW)
        });
        terms.push((term, invariant_loops(builder, *op, digit)));
    }
    // What changes least often is added first, so that partial sums can leave their loops.
    terms.sort_by_key(|&(_, loops)| Reverse(loops));
    let sum = terms
        .into_iter()
        .map(|(term, _)| term)
        .reduce(|sum, term| add(builder, sum, term));
    Ok(Values::from_elem(
        sum.unwrap_or_else(|| arith::index(builder, 0)),
        1,
    ))
}

fn add(builder: &mut Builder, left: Value, right: Value) -> Value {
    AddIOp::create(builder, left, right)
        .with_overflow_flags(builder, IntegerOverflowFlags::NSW)
        .result(builder)
}

/// How many of the loops around `op` lie within the definition of `value`.
fn invariant_loops(ir: &Ir, op: Op, value: Value) -> usize {
    let home = value.block(ir).and_then(|block| block.parent(ir));
    op.ancestors(ir)
        .take_while(|&outer| Some(outer) != home)
        .filter(|outer| outer.is::<LoopLikeOpInterface>(ir))
        .count()
}

/// Builds what each digit but the last is worth: the product of the sizes after its own.
fn strides(
    builder: &mut Builder,
    op: Op,
    basis: &[BasisSize],
    are_positive: bool,
) -> Result<Values> {
    let sizes = basis.iter().skip(1).rev();
    let mut constant = 1i64;
    let constants = sizes.clone().map(|&size| {
        if let Some(OpFoldResult::Static(size)) = size {
            constant = constant.checked_mul(size)?;
        }
        Some(constant)
    });
    let constants: Vec<i64> = constants.collect::<Option<_>>().ok_or_else(|| {
        refusal(
            builder,
            op,
            "the product of the basis does not fit in an index",
        )
    })?;
    let flags = if are_positive {
        IntegerOverflowFlags::NSW | IntegerOverflowFlags::NUW
    } else {
        IntegerOverflowFlags::NSW
    };
    let (mut strides, mut dynamic) = (Values::new(), None);
    for (&size, constant) in sizes.zip(constants) {
        if let Some(OpFoldResult::Dynamic(size)) = size {
            dynamic = Some(dynamic.map_or(size, |product| multiply(builder, product, size, flags)));
        }
        strides.push(dynamic.filter(|_| constant == 1).unwrap_or_else(|| {
            let constant = arith::index(builder, constant);
            dynamic.map_or(constant, |product| {
                multiply(builder, product, constant, flags)
            })
        }));
    }
    strides.reverse();
    Ok(strides)
}
