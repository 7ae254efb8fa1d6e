//! Taking an op on vectors apart. The copies of the op that this makes are converted in their turn.

use toy_ir::{Builder, Ir, Op, OpState, Result, Shape, Type, Types, Value, Values};
use toy_opdefs::llvm;

use crate::Converter;
use crate::lowering::llvm::State;
use crate::lowering::refusal::refusal;

/// The most ops that one op on vectors may become.
const MAX_COPIES: i64 = 1 << 16;

/// Makes a copy of `op` for each row. A vector of no dimensions is a row of one element, and one of
/// several is an array of rows.
pub(super) fn unroll_rows(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
) -> Result<Values> {
    let originals = op.result_types(builder);
    let types = converter.convert_types(builder, &originals)?;
    let Some((_, outer)) = originals[0].shape(builder).and_then(<[i64]>::split_last) else {
        return Ok(copy(builder, op, converter.operands().into(), &types));
    };
    let outer = Shape::from(outer);
    let count = copies(
        builder,
        op,
        outer
            .iter()
            .try_fold(1_i64, |count, &size| count.checked_mul(size)),
    )?;
    let row_type = |&ty: &Type| {
        outer
            .iter()
            .fold(ty, |ty, _| llvm::part_type(builder, ty, 0).unwrap_or(ty))
    };
    let row_types: Types = types.iter().map(row_type).collect();
    let mut results: Values = types
        .iter()
        .map(|&ty| llvm::PoisonOp::build(builder, ty))
        .collect();
    for index in 0..count {
        let position = position_of(index, &outer);
        let operands = parts(builder, converter, op, |builder, rows| {
            llvm::ExtractValueOp::build(builder, rows, &position[..])
        });
        for (result, row) in results
            .iter_mut()
            .zip(copy(builder, op, operands, &row_types))
        {
            *result = llvm::InsertValueOp::build(builder, *result, row, &position[..]);
        }
    }
    Ok(results)
}

/// Gives what `lower` does for an op on scalars, and for one on vectors makes a copy for each lane.
pub(in crate::lowering) fn by_lanes(
    builder: &mut Builder,
    converter: &mut Converter<State>,
    op: Op,
    lower: impl FnOnce(&mut Builder, &mut Converter<State>) -> Result<Value>,
) -> Result<Values> {
    let ty = result_type(builder, converter, op)?;
    if !ty.is_vector(builder) {
        return Ok([lower(builder, converter)?].into_iter().collect());
    }
    if ty.is_scalable(builder) {
        return Err(refusal(
            builder,
            op,
            "LLVM has no such op for scalable vectors",
        ));
    }
    let (count, element) = (
        copies(builder, op, ty.element_count(builder))?,
        ty.element_or_self(builder),
    );
    let mut result = llvm::PoisonOp::build(builder, ty);
    for lane in 0..count {
        let lane = llvm::integer(builder, Type::I64, lane);
        let operands = parts(builder, converter, op, |builder, lanes| {
            llvm::ExtractElementOp::build(builder, lanes, lane)
        });
        let value = copy(builder, op, operands, &[element])[0];
        result = llvm::InsertElementOp::build(builder, result, value, lane);
    }
    Ok([result].into_iter().collect())
}

fn copies(ir: &Ir, op: Op, count: Option<i64>) -> Result<i64> {
    let too_many = || {
        refusal(
            ir,
            op,
            format_args!("its vectors would be taken apart into more than {MAX_COPIES} pieces"),
        )
    };
    count
        .filter(|&count| count <= MAX_COPIES)
        .ok_or_else(too_many)
}

/// The converted operands, with what `part` takes from those that are vectors.
fn parts(
    builder: &mut Builder,
    converter: &Converter<State>,
    op: Op,
    mut part: impl FnMut(&mut Builder, Value) -> Value,
) -> Values {
    let operands = op
        .operand_types(builder)
        .into_iter()
        .zip(converter.operands());
    operands
        .map(|(ty, &operand)| {
            if ty.is_vector(builder) {
                part(builder, operand)
            } else {
                operand
            }
        })
        .collect()
}

fn copy(builder: &mut Builder, op: Op, operands: Values, types: &[Type]) -> Values {
    let mut state = OpState::like(builder, op);
    state.operands = operands;
    state.result_types = types.into();
    builder.create(state).results(builder).collect()
}

fn position_of(mut index: i64, sizes: &[i64]) -> Shape {
    let mut position = Shape::from(sizes);
    for place in position.iter_mut().rev() {
        (*place, index) = (index % *place, index / *place);
    }
    position
}

/// The converted type of the op's first result.
pub(in crate::lowering) fn result_type(
    ir: &Ir,
    converter: &mut Converter<State>,
    op: Op,
) -> Result<Type> {
    converter.convert_type(ir, op.result_at(ir, 0).ty(ir))
}
