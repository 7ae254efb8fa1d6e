//! Reductions, scans and products, as element-wise ops on slices. Elements are combined in row-major order.

use toy_ir::{Attr, Builder, Int, Ir, Result, Value, Values};
use toy_opdefs::arith;
use toy_opdefs::vector::{
    self, CombiningKind, ContractionOp, Dimension, Dimensions, MultiDimReductionOp, OuterProductOp,
    ReductionOp, ScanOp,
};

use super::build::{
    assemble, broadcast, dims, element, extract, one, positions, reshape, sort_dims, spread,
};
use super::rewrites::{add, always};
use crate::Conversion;

pub(super) fn populate(conversion: &mut Conversion) {
    add(conversion, always, |builder, op| {
        contract(builder, op, None)
    });
    add(conversion, always, |builder, op| {
        multi_reduction(builder, op, None)
    });
    add(conversion, always, |builder, op| {
        outer_product(builder, op, None)
    });
    add(conversion, always, scan);
    add(conversion, has_loose_start, start_apart);
}

pub(super) fn combine(
    builder: &mut Builder,
    kind: CombiningKind,
    left: Value,
    right: Value,
) -> Value {
    let is_float = element(builder, left).is_float(builder);
    let build: fn(&mut Builder, Value, Value) -> Value = match kind {
        CombiningKind::Add if is_float => arith::AddFOp::build,
        CombiningKind::Mul if is_float => arith::MulFOp::build,
        CombiningKind::Add => arith::AddIOp::build,
        CombiningKind::Mul => arith::MulIOp::build,
        CombiningKind::Minui => arith::MinUIOp::build,
        CombiningKind::Minsi => arith::MinSIOp::build,
        CombiningKind::Maxui => arith::MaxUIOp::build,
        CombiningKind::Maxsi => arith::MaxSIOp::build,
        CombiningKind::And => arith::AndIOp::build,
        CombiningKind::Or => arith::OrIOp::build,
        CombiningKind::Xor => arith::XOrIOp::build,
        CombiningKind::Minnumf => arith::MinNumFOp::build,
        CombiningKind::Maxnumf => arith::MaxNumFOp::build,
        CombiningKind::Minimumf => arith::MinimumFOp::build,
        CombiningKind::Maximumf => arith::MaximumFOp::build,
    };
    build(builder, left, right)
}

/// The scalar that changes nothing when it is combined with an element of `like`.
pub(super) fn neutral(ir: &Ir, kind: CombiningKind, like: Value) -> Attr {
    use CombiningKind::*;
    let ty = element(ir, like);
    let Some(width) = ty.int_width(ir) else {
        return Attr::float(
            ir,
            ty,
            match kind {
                Add => -0.0,
                Mul => 1.0,
                Minimumf => f64::INFINITY,
                Maximumf => f64::NEG_INFINITY,
                _ => f64::NAN,
            },
        );
    };
    Attr::of_int(
        ir,
        ty,
        match kind {
            Mul => Int::from_u64(width, 1),
            And | Minui => Int::all_ones(width),
            Minsi => Int::signed_max(width),
            Maxsi => Int::signed_min(width),
            _ => Int::zero(width),
        },
    )
}

/// The terms, with the neutral element wherever the mask is not set.
pub(super) fn masked_terms(
    builder: &mut Builder,
    kind: CombiningKind,
    terms: Value,
    mask: Option<Value>,
) -> Value {
    let Some(mask) = mask else { return terms };
    let neutral = arith::constant(builder, neutral(builder, kind, terms));
    let neutral = broadcast(builder, neutral, &dims(builder, terms));
    arith::SelectOp::build(builder, mask, terms, neutral)
}

/// Combines all the terms into `acc`, which has one element.
fn reduce_all(builder: &mut Builder, kind: CombiningKind, terms: Value, acc: Value) -> Value {
    let shape = dims(builder, terms);
    let flat = Dimension {
        size: shape.iter().map(|it| it.size).fold(1, i64::saturating_mul),
        is_scalable: shape.iter().any(|it| it.is_scalable),
    };
    let (terms, start) = (reshape(builder, terms, &[flat]), extract(builder, acc, &[]));
    let total = ReductionOp::build(builder, start.ty(builder), kind, terms, Some(start));
    if acc.ty(builder).is_vector(builder) {
        broadcast(builder, total, &[])
    } else {
        total
    }
}

/// Whether the start of a reduction can be combined with its result afterwards, which changes no bit.
fn has_loose_start(ir: &Ir, op: ReductionOp) -> bool {
    let is_ordered = matches!(op.kind(ir), CombiningKind::Add | CombiningKind::Mul)
        && element(ir, op.vector(ir)).is_float(ir);
    op.acc(ir).is_some() && !is_ordered
}

fn start_apart(builder: &mut Builder, op: ReductionOp) -> Result<Values> {
    let (kind, ty) = (op.kind(builder), op.dest(builder).ty(builder));
    let flags = op.fastmath(builder);
    let total = ReductionOp::create(builder, ty, kind, op.vector(builder), None)
        .with_fastmath(builder, flags)
        .dest(builder);
    one(op
        .acc(builder)
        .map_or(total, |acc| combine(builder, kind, acc, total)))
}

pub(super) fn multi_reduction(
    builder: &mut Builder,
    op: MultiDimReductionOp,
    mask: Option<Value>,
) -> Result<Values> {
    let (kind, acc, source) = (op.kind(builder), op.acc(builder), op.source(builder));
    let (shape, reduced) = (dims(builder, source), op.reduction_dims(builder).to_vec());
    if !acc.ty(builder).is_vector(builder) {
        let terms = masked_terms(builder, kind, source, mask);
        return one(reduce_all(builder, kind, terms, acc));
    }
    let is_kept: Vec<bool> = (0..shape.len() as i64)
        .map(|dim| !reduced.contains(&dim))
        .collect();
    let steps = positions(
        builder,
        &shape
            .iter()
            .zip(&is_kept)
            .filter(|it| !it.1)
            .map(|it| *it.0)
            .collect::<Dimensions>(),
    )?;
    let terms = masked_terms(builder, kind, source, mask);
    let terms = sort_dims(builder, terms, &is_kept);
    one(steps.iter().fold(acc, |acc, step| {
        let term = extract(builder, terms, step);
        combine(builder, kind, acc, term)
    }))
}

/// The operand with the wider element type of `like`.
fn widen(builder: &mut Builder, operand: Value, like: Value) -> Value {
    let ty = operand
        .ty(builder)
        .with_element_type(builder, element(builder, like));
    match element(builder, like) {
        _ if ty == operand.ty(builder) => operand,
        wide if wide.is_float(builder) => arith::ExtFOp::build(builder, ty, operand),
        _ => arith::ExtSIOp::build(builder, ty, operand),
    }
}

pub(super) fn contract(
    builder: &mut Builder,
    op: ContractionOp,
    mask: Option<Value>,
) -> Result<Values> {
    let (kind, acc, loops) = (op.kind(builder), op.acc(builder), op.loops(builder));
    let bounds = op
        .bounds(builder)
        .ok_or_else(|| builder.error("its operands do not agree on the loops"))?;
    let (narrow, wide) = (element(builder, op.lhs(builder)), element(builder, acc));
    if narrow != wide
        && (narrow.is_float(builder) != wide.is_float(builder)
            || narrow.bit_width(builder) >= wide.bit_width(builder))
    {
        return Err(
            builder.error("its accumulator's elements are not a wider kind of the operands'")
        );
    }
    let (kept, shape) = (&loops[2], dims(builder, acc));
    let reduced: Vec<usize> = (0..bounds.len())
        .filter(|each| !kept.contains(each))
        .collect();
    let steps = if kept.is_empty() {
        Vec::new()
    } else {
        positions(
            builder,
            &reduced
                .iter()
                .map(|&each| bounds[each])
                .collect::<Dimensions>(),
        )?
    };
    let [lhs, rhs] = [op.lhs(builder), op.rhs(builder)].map(|operand| widen(builder, operand, acc));
    if kept.is_empty() {
        let [lhs, rhs] = [(lhs, &loops[0]), (rhs, &loops[1])]
            .map(|(operand, places)| spread(builder, operand, places, &bounds));
        let products = combine(builder, CombiningKind::Mul, lhs, rhs);
        let terms = masked_terms(builder, kind, products, mask);
        return one(reduce_all(builder, kind, terms, acc));
    }
    let all: Vec<usize> = (0..bounds.len()).collect();
    let operands = [(lhs, &loops[0][..]), (rhs, &loops[1][..])]
        .into_iter()
        .chain(mask.map(|mask| (mask, &all[..])));
    // Each has its reduced dimensions first, and then the others in the accumulator's order.
    let sort = |(operand, along): (Value, &[usize])| {
        let mut keys: Vec<_> = along
            .iter()
            .map(|each| (kept.iter().position(|it| it == each), *each))
            .collect();
        let sorted = sort_dims(builder, operand, &keys);
        keys.sort();
        (sorted, keys)
    };
    let operands: Vec<_> = operands.map(sort).collect();
    one(steps.iter().fold(acc, |acc, step| {
        let slice = |(operand, keys): &(Value, Vec<(Option<usize>, usize)>)| {
            let position = keys
                .iter()
                .filter_map(|key| Some(step[reduced.iter().position(|&it| it == key.1)?]));
            let part = extract(builder, *operand, &position.collect::<Vec<_>>());
            spread(
                builder,
                part,
                &keys.iter().filter_map(|key| key.0).collect::<Vec<_>>(),
                &shape,
            )
        };
        let slices: Values = operands.iter().map(slice).collect();
        let products = combine(builder, CombiningKind::Mul, slices[0], slices[1]);
        let terms = masked_terms(builder, kind, products, slices.get(2).copied());
        combine(builder, kind, acc, terms)
    }))
}

pub(super) fn outer_product(
    builder: &mut Builder,
    op: OuterProductOp,
    mask: Option<Value>,
) -> Result<Values> {
    let (kind, shape) = (op.kind(builder), dims(builder, op.result(builder)));
    let lhs = spread(builder, op.lhs(builder), &[0], &shape);
    let rhs = broadcast(builder, op.rhs(builder), &shape);
    let Some(acc) = op.acc(builder) else {
        return one(combine(builder, CombiningKind::Mul, lhs, rhs));
    };
    let next = if kind == CombiningKind::Add && element(builder, acc).is_float(builder) {
        vector::FMAOp::build(builder, lhs, rhs, acc)
    } else {
        let products = combine(builder, CombiningKind::Mul, lhs, rhs);
        combine(builder, kind, acc, products)
    };
    one(mask.map_or(next, |mask| {
        arith::SelectOp::build(builder, mask, next, acc)
    }))
}

fn scan(builder: &mut Builder, op: ScanOp) -> Result<Values> {
    let (kind, along, shape) = (
        op.kind(builder),
        op.reduction_dim(builder) as usize,
        dims(builder, op.source(builder)),
    );
    let steps = positions(builder, &shape[along..=along])?;
    let order: Vec<usize> = std::iter::once(along)
        .chain((0..shape.len()).filter(|&dim| dim != along))
        .collect();
    let source = sort_dims(
        builder,
        op.source(builder),
        &Vec::from_iter((0..shape.len()).map(|dim| dim != along)),
    );
    let lag = i64::from(!op.inclusive(builder));
    let mut total = if lag == 0 {
        extract(builder, source, &[0])
    } else {
        extract(builder, op.initial_value(builder), &[])
    };
    let totals = assemble(builder, source.ty(builder), &steps, |builder, step| {
        if step[0] > 0 {
            let term = extract(builder, source, &[step[0] - lag]);
            total = combine(builder, kind, total, term);
        }
        total
    });
    let last = broadcast(builder, total, &dims(builder, op.initial_value(builder)));
    Ok([sort_dims(builder, totals, &order), last]
        .into_iter()
        .collect())
}
