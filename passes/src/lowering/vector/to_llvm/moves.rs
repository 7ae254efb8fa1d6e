//! Lowers the ops that only move elements. A vector of several dimensions is an array of rows.

use rustc_hash::FxHashMap;
use toy_ir::{Builder, DeclaredOp, Op, OpFoldResult, Result, Shape, Type, Value, Values};
use toy_opdefs::llvm;
use toy_opdefs::vector::{
    self, BroadcastOp, DeinterleaveOp, ExtractOp, InsertOp, InterleaveOp, Lane, ScalableExtractOp,
    ScalableInsertOp, ShapeCastOp,
};

use super::build::{add, create};
use crate::Conversion;
use crate::lowering::elementwise::{fields, result_type};
use crate::lowering::llvm::{LlvmConverter, State};
use crate::lowering::vector::build::{dims, one, positions};

pub(super) fn populate(conversion: &mut Conversion<State>) {
    fn by_lanes<T: DeclaredOp + 'static>(conversion: &mut Conversion<State>) {
        add(conversion, |builder, converter, op: T| {
            rearrange(builder, converter, op.op())
        });
    }
    by_lanes::<vector::ExtractStridedSliceOp>(conversion);
    by_lanes::<vector::FromElementsOp>(conversion);
    by_lanes::<vector::InsertStridedSliceOp>(conversion);
    by_lanes::<vector::ShuffleOp>(conversion);
    by_lanes::<vector::ToElementsOp>(conversion);
    by_lanes::<vector::TransposeOp>(conversion);
    add(conversion, broadcast);
    add(conversion, deinterleave);
    add(conversion, extract);
    add(conversion, insert);
    add(conversion, interleave);
    add(conversion, shape_cast);
    add(conversion, |builder, converter, op: ScalableExtractOp| {
        let ty = result_type(builder, converter, *op)?;
        one(llvm::VectorExtract::build(
            builder,
            ty,
            converter.adaptor(builder, op).source(),
            op.pos(builder),
        ))
    });
    add(conversion, |builder, converter, op: ScalableInsertOp| {
        let adaptor = converter.adaptor(builder, op);
        one(llvm::VectorInsert::build(
            builder,
            adaptor.dest(),
            adaptor.value_to_store(),
            op.pos(builder),
        ))
    });
}

/// The position of each row of a vector. A scalar has one, which is empty.
fn row_positions(builder: &Builder, original: Value) -> Result<Vec<Shape>> {
    let shape = dims(builder, original);
    positions(builder, &shape[..shape.len().saturating_sub(1)])
}

fn part(builder: &mut Builder, rows: Value, position: &[i64]) -> Value {
    if position.is_empty() {
        rows
    } else {
        llvm::ExtractValueOp::build(builder, rows, position)
    }
}

fn with_part(builder: &mut Builder, rows: Value, part: Value, position: &[i64]) -> Value {
    if position.is_empty() {
        part
    } else {
        llvm::InsertValueOp::build(builder, rows, part, position)
    }
}

/// What stands for `result`. `row` gets the type and the number of each row, and builds it.
fn assemble(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    result: Value,
    mut row: impl FnMut(&mut Builder, Type, usize) -> Value,
) -> Result<Value> {
    let (ty, positions) = (
        converter.convert_type(builder, result.ty(builder))?,
        row_positions(builder, result)?,
    );
    let row_type = positions[0]
        .iter()
        .fold(ty, |ty, _| llvm::part_type(builder, ty, 0).unwrap_or(ty));
    if row_type == ty {
        return Ok(row(builder, ty, 0));
    }
    let start = llvm::PoisonOp::build(builder, ty);
    Ok(positions
        .iter()
        .enumerate()
        .fold(start, |rows, (number, position)| {
            let row = row(builder, row_type, number);
            with_part(builder, rows, row, position)
        }))
}

fn lane_of(builder: &mut Builder, row: Value, lane: usize) -> Value {
    if !row.ty(builder).is_vector(builder) {
        return row;
    }
    let lane = llvm::integer(builder, Type::I64, lane as i64);
    llvm::ExtractElementOp::build(builder, row, lane)
}

fn width(builder: &Builder, row: Type) -> usize {
    row.shape(builder).map_or(1, |shape| shape[0] as usize)
}

fn splat(builder: &mut Builder, ty: Type, scalar: Value) -> Value {
    let (empty, first) = (
        llvm::PoisonOp::build(builder, ty),
        llvm::integer(builder, Type::I32, 0),
    );
    let seeded = llvm::InsertElementOp::build(builder, empty, scalar, first);
    llvm::ShuffleVectorOp::build(builder, seeded, empty, &vec![0_i32; width(builder, ty)])
}

/// A row, or a scalar, whose lanes come from those of other rows.
fn gather_lanes(builder: &mut Builder, ty: Type, lanes: &[Option<(Value, usize)>]) -> Value {
    let mut sources = lanes.iter().flatten().map(|lane| lane.0);
    let Some(first) = sources.next() else {
        return llvm::PoisonOp::build(builder, ty);
    };
    let (second, from) = (
        sources.find(|&it| it != first).unwrap_or(first),
        first.ty(builder),
    );
    if !ty.is_vector(builder) {
        return lane_of(builder, first, lanes[0].map_or(0, |lane| lane.1));
    }
    if from.is_vector(builder)
        && second.ty(builder) == from
        && sources.all(|it| it == first || it == second)
    {
        let offset = |row| {
            if row == first {
                0
            } else {
                width(builder, from)
            }
        };
        let mask: Vec<i32> = lanes
            .iter()
            .map(|lane| lane.map_or(-1, |(row, lane)| (offset(row) + lane) as i32))
            .collect();
        let is_same = from == ty && mask.iter().copied().eq(0..mask.len() as i32);
        return if is_same {
            first
        } else {
            llvm::ShuffleVectorOp::build(builder, first, second, &mask)
        };
    }
    let start = llvm::PoisonOp::build(builder, ty);
    (0..)
        .zip(lanes)
        .filter_map(|(place, lane)| Some((place, (*lane)?)))
        .fold(start, |row, (place, (source, lane))| {
            let (element, place) = (
                lane_of(builder, source, lane),
                llvm::integer(builder, Type::I64, place),
            );
            llvm::InsertElementOp::build(builder, row, element, place)
        })
}

fn rearrange(builder: &mut Builder, converter: &mut LlvmConverter, op: Op) -> Result<Values> {
    let lanes = vector::lanes(builder, op)
        .ok_or_else(|| builder.error("its vectors are scalable, or too large"))?;
    let (originals, operands) = (
        Values::from(op.operands(builder)),
        Values::from(converter.operands()),
    );
    let positions = originals
        .iter()
        .map(|&it| row_positions(builder, it))
        .collect::<Result<Vec<_>>>()?;
    let (mut rows, mut lanes) = (FxHashMap::default(), lanes.into_iter());
    let mut row = |builder: &mut Builder, ty: Type, _| {
        let count = width(builder, ty);
        let mut locate = |Lane { operand, index }| {
            let width = dims(builder, originals[operand])
                .last()
                .map_or(1, |last| last.size as usize);
            let row = rows.entry((operands[operand], index / width));
            (
                *row.or_insert_with(|| {
                    part(
                        builder,
                        operands[operand],
                        &positions[operand][index / width],
                    )
                }),
                index % width,
            )
        };
        let sources: Vec<_> = lanes
            .by_ref()
            .take(count)
            .map(|lane| lane.map(&mut locate))
            .collect();
        gather_lanes(builder, ty, &sources)
    };
    op.results(builder)
        .map(|result| assemble(builder, converter, result, &mut row))
        .collect()
}

fn broadcast(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: BroadcastOp,
) -> Result<Values> {
    let (source, from, result) = (
        converter.adaptor(builder, op).source(),
        dims(builder, op.source(builder)),
        op.result(builder),
    );
    let (positions, mut rows) = (row_positions(builder, result)?, FxHashMap::default());
    one(assemble(
        builder,
        converter,
        result,
        |builder, ty, number| {
            let outer =
                &positions[number][positions[number].len() - from.len().saturating_sub(1)..];
            let position: Shape = outer
                .iter()
                .zip(&from)
                .map(|(index, dim)| index % dim.size)
                .collect();
            *rows.entry(position).or_insert_with_key(|position| {
                match part(builder, source, position) {
                    row if row.ty(builder) == ty => row,
                    single => {
                        let scalar = lane_of(builder, single, 0);
                        splat(builder, ty, scalar)
                    }
                }
            })
        },
    )?)
}

fn shape_cast(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: ShapeCastOp,
) -> Result<Values> {
    let (source, result) = (op.source(builder), op.result(builder));
    if dims(builder, source).last() != dims(builder, result).last() {
        return rearrange(builder, converter, *op);
    }
    let (positions, rows) = (
        row_positions(builder, source)?,
        converter.adaptor(builder, op).source(),
    );
    one(assemble(
        builder,
        converter,
        result,
        |builder, _, number| part(builder, rows, &positions[number]),
    )?)
}

fn interleave(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: InterleaveOp,
) -> Result<Values> {
    let result = op.result(builder);
    if !result.ty(builder).is_scalable(builder) {
        return rearrange(builder, converter, *op);
    }
    let (positions, adaptor) = (
        row_positions(builder, result)?,
        converter.adaptor(builder, op),
    );
    one(assemble(
        builder,
        converter,
        result,
        |builder, ty, number| {
            let rows =
                [adaptor.lhs(), adaptor.rhs()].map(|rows| part(builder, rows, &positions[number]));
            create(builder, llvm::VectorInterleave2::op_kind(), ty, &rows)
        },
    )?)
}

fn deinterleave(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: DeinterleaveOp,
) -> Result<Values> {
    if !op.source(builder).ty(builder).is_scalable(builder) {
        return rearrange(builder, converter, *op);
    }
    let (positions, source, mut odd) = (
        row_positions(builder, op.source(builder))?,
        converter.adaptor(builder, op).source(),
        Values::new(),
    );
    let even = assemble(
        builder,
        converter,
        op.res1(builder),
        |builder, ty, number| {
            let (row, pair) = (
                part(builder, source, &positions[number]),
                *llvm::StructType::literal(builder, &[ty, ty]),
            );
            let pair = create(builder, llvm::VectorDeinterleave2::op_kind(), pair, &[row]);
            let halves = fields(builder, pair);
            odd.push(halves[1]);
            halves[0]
        },
    )?;
    Ok([
        even,
        assemble(builder, converter, op.res2(builder), |_, _, number| {
            odd[number]
        })?,
    ]
    .into_iter()
    .collect())
}

/// The position of the rows that indices into `vector` pick, and the lane if they go as far as that.
fn split_position(
    builder: &mut Builder,
    vector: Value,
    numbers: &[i64],
    operands: &[Value],
) -> Result<(Shape, Option<Value>)> {
    let (rank, indices) = (
        dims(builder, vector).len(),
        OpFoldResult::list(numbers, operands),
    );
    let outer = &numbers[..numbers.len().min(rank.saturating_sub(1))];
    if outer.contains(&toy_ir::DYNAMIC) {
        return Err(builder.error("LLVM cannot pick a row by an operand; run 'lower-vector' first"));
    }
    let lane = (numbers.len() == rank).then(|| match indices.last().copied().unwrap_or(0.into()) {
        OpFoldResult::Static(lane) => llvm::integer(builder, Type::I64, lane),
        OpFoldResult::Dynamic(lane) => lane,
    });
    Ok((outer.into(), lane))
}

fn extract(builder: &mut Builder, converter: &mut LlvmConverter, op: ExtractOp) -> Result<Values> {
    let (ty, adaptor, numbers) = (
        result_type(builder, converter, *op)?,
        converter.adaptor(builder, op),
        op.static_position(builder).to_vec(),
    );
    if numbers.contains(&-1) {
        return one(llvm::PoisonOp::build(builder, ty));
    }
    let (position, lane) = split_position(
        builder,
        op.source(builder),
        &numbers,
        adaptor.dynamic_position(),
    )?;
    let rows = part(builder, adaptor.source(), &position);
    let picked = lane.map_or(rows, |lane| {
        llvm::ExtractElementOp::build(builder, rows, lane)
    });
    one(if picked.ty(builder) == ty {
        picked
    } else {
        splat(builder, ty, picked)
    })
}

fn insert(builder: &mut Builder, converter: &mut LlvmConverter, op: InsertOp) -> Result<Values> {
    let (adaptor, numbers) = (
        converter.adaptor(builder, op),
        op.static_position(builder).to_vec(),
    );
    if numbers.contains(&-1) {
        return one(llvm::PoisonOp::build(builder, adaptor.dest().ty(builder)));
    }
    let (position, lane) = split_position(
        builder,
        op.dest(builder),
        &numbers,
        adaptor.dynamic_position(),
    )?;
    let new = lane.map_or(adaptor.value_to_store(), |lane| {
        let row = part(builder, adaptor.dest(), &position);
        llvm::InsertElementOp::build(builder, row, adaptor.value_to_store(), lane)
    });
    one(with_part(builder, adaptor.dest(), new, &position))
}
