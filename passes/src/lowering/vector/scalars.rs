//! Takes each vector apart into its elements, for a target that has none. It follows `lower-vector`.

use toy_ir::{
    Builder, DYNAMIC, DeclaredOp, Ir, Op, OpFlag, OpState, Result, Type, Types, Value, Values,
};
use toy_opdefs::vector::{
    self, BitCastOp, CompressStoreOp, ExpandLoadOp, ExtractOp, FMAOp, GatherOp, InsertOp, LoadOp,
    MaskedLoadOp, MaskedStoreOp, ReductionOp, ScatterOp, StoreOp,
};
use toy_opdefs::{arith, math, memref, scf, ub};

use super::build::{advance, element};
use super::rewrites::add;
use super::{products, rows};
use crate::{Conversion, Converter, Legality};

/// The most elements of a vector that is taken apart.
const MAX_SCALARS: i64 = 4096;

fn has_vectors(ir: &Ir, op: Op) -> bool {
    op.operands(ir)
        .iter()
        .copied()
        .chain(op.results(ir))
        .any(|value| value.ty(ir).is_vector(ir))
}

pub(in crate::lowering) fn take_apart(ir: &mut Ir, module: Op) -> Result {
    let mut kinds: Vec<_> = module
        .walk(ir)
        .filter(|&op| has_vectors(ir, op))
        .map(|op| op.kind(ir))
        .collect();
    if kinds.is_empty() {
        return Ok(());
    }
    let mut choices: Conversion = Conversion::partial();
    add(
        &mut choices,
        |ir, op: ExtractOp| op.static_position(ir).contains(&DYNAMIC),
        rows::extract_by_choice,
    );
    add(
        &mut choices,
        |ir, op: InsertOp| op.static_position(ir).contains(&DYNAMIC),
        rows::insert_by_choice,
    );
    choices.apply(ir, module)?;

    let mut conversion: Conversion = Conversion::partial();
    conversion
        .convert_structure()
        .types()
        .add(|_, context, ty| {
            let count = ty
                .element_count(context)
                .filter(|&count| count <= MAX_SCALARS);
            count
                .filter(|_| ty.is_vector(context) && !ty.is_scalable(context))
                .map(|count| Types::from_elem(ty.element_or_self(context), count as usize))
        });
    kinds.extend([
        ExtractOp::op_kind(),
        InsertOp::op_kind(),
        vector::BroadcastOp::op_kind(),
        arith::SelectOp::op_kind(),
        ub::PoisonOp::op_kind(),
    ]);
    kinds.sort_by_key(|kind| kind.name());
    kinds.dedup();
    for kind in kinds.into_iter().filter(|kind| {
        kind.dialect() == vector::dialect().name()
            || kind.has(OpFlag::Elementwise)
            || kind.has(OpFlag::ConstantLike)
    }) {
        conversion.add_for_kind(kind, split);
    }
    conversion.mark_with(|ir, op: vector::PrintOp| {
        if has_vectors(ir, *op) {
            Legality::Illegal
        } else {
            Legality::Legal
        }
    });
    conversion
        .mark_dialect(vector::dialect(), Legality::Illegal)
        .apply(ir, module)
}

fn split(builder: &mut Builder, converter: &mut Converter, op: Op) -> Result {
    let (operands, results) = (op.operand_types(builder), op.result_types(builder));
    for &ty in operands.iter().chain(&results) {
        if converter
            .part_types(builder, ty)?
            .iter()
            .any(|part| part.is_vector(builder))
        {
            return Err(builder.error(format_args!(
                    "a vector that is scalable, or has more than {MAX_SCALARS} elements, cannot be taken apart"
                ),
            ));
        }
    }
    if !has_vectors(builder, op) {
        return Err(builder.error("it has no meaning without vectors"));
    }
    let parts: Vec<Values> = (0..operands.len())
        .map(|index| converter.parts_at(index).into())
        .collect();
    let first = results
        .first()
        .map_or(Type::NONE, |ty| ty.element_or_self(builder));
    let count = results
        .first()
        .and_then(|ty| ty.element_count(builder))
        .unwrap_or(1) as usize;
    let scalars: Values = if let Some(lanes) = vector::lanes(builder, op) {
        lanes
            .into_iter()
            .map(|lane| {
                lane.map_or_else(
                    || ub::PoisonOp::build(builder, first),
                    |it| parts[it.operand][it.index],
                )
            })
            .collect()
    } else if op.has(builder, OpFlag::ConstantLike) {
        let value = op.result_at(builder, 0).constant(builder);
        let constant = |index| match value.and_then(|it| it.as_dense(builder)?.get(builder, index))
        {
            Some(element) => Ok(arith::constant(builder, element)),
            None if op.is::<ub::PoisonOp>(builder) => Ok(ub::PoisonOp::build(builder, first)),
            None => Err(builder.error("its elements are not dense")),
        };
        (0..count).map(constant).collect::<Result<_>>()?
    } else if op.has(builder, OpFlag::Elementwise) {
        let copies: Vec<Op> = (0..count)
            .map(|lane| on_lane(builder, op, &parts, lane))
            .collect();
        (0..results.len())
            .flat_map(|result| copies.iter().map(move |copy| (copy, result)))
            .map(|(copy, result)| copy.result_at(builder, result))
            .collect()
    } else if let Some(op) = op.cast::<ReductionOp>(builder) {
        let (kind, terms) = (
            op.kind(builder),
            op.acc(builder).into_iter().chain(parts[0].clone()),
        );
        terms
            .reduce(|total, term| products::combine(builder, kind, total, term))
            .into_iter()
            .collect()
    } else if op.is::<BitCastOp>(builder) {
        regroup_bits(builder, &parts[0], first, count)?
    } else {
        access(builder, op, &parts)?
    };
    converter.replace_with_parts(builder, op, &Vec::from_iter(scalars.chunks(count)));
    Ok(())
}

/// A copy of an element-wise op for one lane.
fn on_lane(builder: &mut Builder, op: Op, parts: &[Values], lane: usize) -> Op {
    let mut state = if op.is::<FMAOp>(builder) {
        OpState::new(math::FmaOp::op_kind(), builder.location())
    } else {
        OpState::like(builder, op)
    };
    state.operands = parts
        .iter()
        .map(|parts| parts[lane % parts.len()])
        .collect();
    state.result_types = op
        .results(builder)
        .map(|result| element(builder, result))
        .collect();
    builder.create(state)
}

/// So many scalars of the type `to` with the bits of `parts`, the lowest first.
fn regroup_bits(builder: &mut Builder, parts: &[Value], to: Type, count: usize) -> Result<Values> {
    let widths = parts[0]
        .ty(builder)
        .bit_width(builder)
        .zip(to.bit_width(builder));
    let (old, new) = widths
        .filter(|(old, new)| old % new == 0 || new % old == 0)
        .ok_or_else(|| builder.error("neither width divides the other"))?;
    let [narrow, wide, result] =
        [old, old.max(new), new].map(|width| Type::integer(builder, width));
    let retype = |builder: &mut Builder,
                  value: Value,
                  ty: Type,
                  build: fn(&mut Builder, Type, Value) -> Value| {
        if value.ty(builder) == ty {
            value
        } else {
            build(builder, ty, value)
        }
    };
    let scalar = |index: usize| {
        let start = index * new as usize;
        let pieces =
            (start / old as usize..(start + new as usize).div_ceil(old as usize)).map(|piece| {
                let bits = retype(builder, parts[piece], narrow, arith::BitcastOp::build);
                let (bits, shift) = (
                    retype(builder, bits, wide, arith::ExtUIOp::build),
                    (piece * old as usize) as i64 - start as i64,
                );
                let amount = arith::integer(builder, wide, shift.abs());
                if shift < 0 {
                    arith::ShRUIOp::build(builder, bits, amount)
                } else {
                    arith::ShLIOp::build(builder, bits, amount)
                }
            });
        let bits = Values::from_iter(pieces)
            .into_iter()
            .reduce(|all, piece| arith::OrIOp::build(builder, all, piece))?;
        let bits = retype(builder, bits, result, arith::TruncIOp::build);
        Some(retype(builder, bits, to, arith::BitcastOp::build))
    };
    Ok((0..count).filter_map(scalar).collect())
}

/// The loads or stores of each lane of a row.
fn access(builder: &mut Builder, op: Op, parts: &[Values]) -> Result<Values> {
    let is_indirect = op.is::<GatherOp>(builder) || op.is::<ScatterOp>(builder);
    let is_packed = op.is::<ExpandLoadOp>(builder) || op.is::<CompressStoreOp>(builder);
    let is_masked = is_indirect
        || is_packed
        || op.is::<MaskedLoadOp>(builder)
        || op.is::<MaskedStoreOp>(builder);
    if !is_masked && !op.is::<LoadOp>(builder) && !op.is::<StoreOp>(builder) {
        return Err(builder.error("it has no meaning without vectors"));
    }
    let (position, vector) = rows::parts(builder, op);
    let (base, count) = (
        op.operand(builder, position),
        vector.ty(builder).element_count(builder).unwrap_or(1),
    );
    let shape = toy_ir::Shape::from(toy_opdefs::shaped::shape_of(builder, base));
    if element(builder, base).is_vector(builder)
        || is_indirect && shape.len() > 1 && shape[1..].contains(&DYNAMIC)
    {
        return Err(builder.error("its memref cannot be accessed one element at a time"));
    }
    let start = Values::from(&op.operands(builder)[position + 1..][..shape.len()]);
    let values = if is_masked {
        parts.last()
    } else {
        parts.first()
    }
    .cloned()
    .unwrap_or_default();
    let (mut next, mut loaded) = (start.last().copied(), Values::new());
    for lane in 0..count as usize {
        let (mut indices, is_set) = (
            start.clone(),
            is_masked.then(|| parts[parts.len() - 2][lane]),
        );
        if let Some((last, first)) = indices.last_mut().zip(next) {
            *last = if is_packed || is_indirect {
                first
            } else {
                advance(builder, first, lane as i64)
            };
        }
        if is_indirect {
            offset_by(builder, &mut indices, &shape, parts[parts.len() - 3][lane]);
        } else if let Some((index, is_set)) = next.zip(is_set).filter(|_| is_packed) {
            let step = arith::IndexCastUIOp::build(builder, Type::INDEX, is_set);
            next = Some(arith::AddIOp::build(builder, index, step));
        }
        let load = |builder: &mut Builder| [memref::LoadOp::build(builder, base, &indices)];
        let store = |builder: &mut Builder| {
            _ = memref::StoreOp::create(builder, values[lane], base, &indices)
        };
        match (op.results(builder).is_empty(), is_set) {
            (true, None) => store(builder),
            (true, Some(is_set)) => scf::build_if(builder, is_set, store),
            (false, None) => loaded.push(load(builder)[0]),
            (false, Some(is_set)) => loaded.push(
                scf::IfOp::create_with(builder, is_set, load, |_| [values[lane]])
                    .result_at(builder, 0),
            ),
        }
    }
    Ok(loaded)
}

/// Moves the indices on by so many elements, in row-major order.
fn offset_by(builder: &mut Builder, indices: &mut [Value], shape: &[i64], mut offset: Value) {
    if offset.ty(builder) != Type::INDEX {
        offset = arith::IndexCastOp::build(builder, Type::INDEX, offset);
    }
    for (dim, index) in indices.iter_mut().enumerate().rev() {
        *index = arith::AddIOp::build(builder, *index, offset);
        if dim > 0 {
            let size = arith::index(builder, shape[dim].max(1));
            offset = arith::FloorDivSIOp::build(builder, *index, size);
            let carried = arith::MulIOp::build(builder, offset, size);
            *index = arith::SubIOp::build(builder, *index, carried);
        }
    }
}
