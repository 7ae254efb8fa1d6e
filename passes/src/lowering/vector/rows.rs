//! Leaves only accesses to single rows, and no index that is an operand but the last.

use toy_ir::{Builder, DYNAMIC, DeclaredOp, Ir, Op, OpFoldResult, OpState, Result, Value, Values};
use toy_opdefs::arith;
use toy_opdefs::vector::{
    self, CompressStoreOp, ExpandLoadOp, ExtractOp, GatherOp, InsertOp, LoadOp, MaskedLoadOp,
    MaskedStoreOp, ScatterOp, StoreOp,
};

use super::build::{advance, assemble, dims, element, extract, one, positions};
use super::rewrites::add;
use crate::Conversion;

pub(super) fn populate(conversion: &mut Conversion) {
    fn access<T: DeclaredOp + 'static>(conversion: &mut Conversion) {
        add(
            conversion,
            |ir: &Ir, op: T| has_several_rows(ir, op.op()),
            |builder, op| by_rows(builder, op.op()),
        );
    }
    access::<LoadOp>(conversion);
    access::<StoreOp>(conversion);
    access::<MaskedLoadOp>(conversion);
    access::<MaskedStoreOp>(conversion);
    access::<ExpandLoadOp>(conversion);
    access::<CompressStoreOp>(conversion);
    access::<GatherOp>(conversion);
    access::<ScatterOp>(conversion);
    add(
        conversion,
        |ir: &Ir, op: ExtractOp| picks_row(ir, op.source(ir), op.static_position(ir)),
        extract_by_choice,
    );
    add(
        conversion,
        |ir: &Ir, op: InsertOp| picks_row(ir, op.dest(ir), op.static_position(ir)),
        insert_by_choice,
    );
}

/// The position of an access's memref among its operands, and its vector.
pub(super) fn parts(ir: &Ir, op: Op) -> (usize, Value) {
    let vector = op
        .results(ir)
        .chain(op.operands(ir).iter().rev().copied())
        .find(|it| it.ty(ir).is_vector(ir));
    (
        usize::from(op.is::<StoreOp>(ir)),
        vector.expect("an access has a vector"),
    )
}

pub(super) fn has_several_rows(ir: &Ir, op: Op) -> bool {
    let (base, vector) = parts(ir, op);
    let base = op.operand(ir, base);
    base.ty(ir).is_memref(ir) && !element(ir, base).is_vector(ir) && dims(ir, vector).len() > 1
}

pub(super) fn by_rows(builder: &mut Builder, op: Op) -> Result<Values> {
    let (base, vector) = parts(builder, op);
    let (shape, rank) = (
        dims(builder, vector),
        toy_opdefs::shaped::shape_of(builder, op.operand(builder, base)).len(),
    );
    let is_indirect = op.is::<GatherOp>(builder) || op.is::<ScatterOp>(builder);
    let first = rank
        .checked_sub(shape.len())
        .map(|it| base + 1 + it)
        .filter(|_| !is_indirect);
    if first.is_none() && !is_indirect {
        return Err(builder.error("its vector has more dimensions than its memref"));
    }
    let rows = positions(builder, &shape[..shape.len() - 1])?;
    let access = |builder: &mut Builder, position: &[i64]| {
        let mut state = OpState::like(builder, op);
        for operand in &mut state.operands {
            if operand.ty(builder).is_vector(builder) {
                *operand = extract(builder, *operand, position);
            }
        }
        for (index, &offset) in first.into_iter().flat_map(|first| (first..).zip(position)) {
            state.operands[index] = advance(builder, state.operands[index], offset);
        }
        state.result_types.fill(vector::vector_type(
            builder,
            &shape[position.len()..],
            element(builder, vector),
        ));
        let row = builder.create(state);
        // It is promised of the first row only.
        builder.set_attribute(row, "alignment", None);
        row
    };
    if op.results(builder).is_empty() {
        rows.iter()
            .for_each(|position| _ = access(builder, position));
        return Ok(Values::new());
    }
    one(assemble(
        builder,
        vector.ty(builder),
        &rows,
        |builder, position| access(builder, position).result_at(builder, 0),
    ))
}

fn picks_row(ir: &Ir, vector: Value, position: &[i64]) -> bool {
    position
        .iter()
        .take(dims(ir, vector).len().saturating_sub(1))
        .any(|&index| index == DYNAMIC)
}

/// Whether an index is this number.
fn is_at(builder: &mut Builder, index: OpFoldResult, number: i64) -> Value {
    let [index, number] = [index, number.into()].map(|it| arith::index_value(builder, it));
    let is_equal = arith::CmpIOp::build(builder, arith::CmpIPredicate::Eq, index, number);
    builder.folded(is_equal)
}

/// What is at `position`, whose first index picks among the candidates by selects.
pub(super) fn pick(
    builder: &mut Builder,
    source: Value,
    position: &[OpFoldResult],
) -> Result<Value> {
    let mut picked = None;
    for candidate in positions(builder, &dims(builder, source)[..1])? {
        if position[0]
            .constant(builder)
            .is_none_or(|it| it == candidate[0])
            || picked.is_none()
        {
            let (part, is_picked) = (
                extract(builder, source, &candidate),
                is_at(builder, position[0], candidate[0]),
            );
            picked = Some(picked.map_or(part, |other| {
                arith::SelectOp::build(builder, is_picked, part, other)
            }));
        }
    }
    let (part, (numbers, operands)) = (
        picked.unwrap_or(source),
        OpFoldResult::split(&position[1..]),
    );
    let ty = vector::vector_or_scalar(
        builder,
        &dims(builder, part)[numbers.len()..],
        element(builder, part),
    );
    Ok(if numbers.is_empty() {
        part
    } else {
        ExtractOp::build(builder, ty, part, &operands, &numbers[..])
    })
}

pub(super) fn extract_by_choice(builder: &mut Builder, op: ExtractOp) -> Result<Values> {
    let part = pick(builder, op.source(builder), &op.position(builder))?;
    let shape = dims(builder, op.result(builder));
    one(if shape.is_empty() {
        part
    } else {
        super::build::broadcast(builder, part, &shape)
    })
}

pub(super) fn insert_by_choice(builder: &mut Builder, op: InsertOp) -> Result<Values> {
    let (dest, position, mut new) = (
        op.dest(builder),
        op.position(builder),
        op.value_to_store(builder),
    );
    let candidates = positions(builder, &dims(builder, dest)[..1])?;
    if position.len() > 1 {
        let (old, (numbers, operands)) = (
            pick(builder, dest, &position[..1])?,
            OpFoldResult::split(&position[1..]),
        );
        new = InsertOp::build(builder, new, old, &operands, &numbers[..]);
    }
    one(assemble(
        builder,
        dest.ty(builder),
        &candidates,
        |builder, candidate| {
            let (old, is_picked) = (
                extract(builder, dest, candidate),
                is_at(builder, position[0], candidate[0]),
            );
            arith::SelectOp::build(builder, is_picked, new, old)
        },
    ))
}
