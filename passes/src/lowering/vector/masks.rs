//! Computes masks with `arith`, and takes ops out of `vector.mask`.

use toy_ir::{Attr, Builder, Int, Ir, Result, Type, Value, Values};
use toy_opdefs::arith::{self, CmpIPredicate};
use toy_opdefs::vector::{
    self, ConstantMaskOp, CreateMaskOp, Dimension, GatherOp, MaskOp, ReductionOp, StepOp, Transfer,
    TransferReadOp,
};

use super::build::{assemble, both, broadcast, dims, one, positions, spread};
use super::products;
use super::rewrites::{add, always};
use crate::Conversion;

pub(super) fn populate(conversion: &mut Conversion) {
    add(conversion, always, constant_mask);
    add(conversion, always, create_mask);
    add(
        conversion,
        |ir: &Ir, op: StepOp| !op.result(ir).ty(ir).is_scalable(ir),
        step,
    );
}

fn step(builder: &mut Builder, op: StepOp) -> Result<Values> {
    let numbers = positions(builder, &dims(builder, op.result(builder)))?
        .into_iter()
        .map(|at| Int::from_i64(64, at[0]));
    let numbers = Attr::dense_ints(builder, op.result(builder).ty(builder), numbers);
    Ok(numbers
        .into_iter()
        .map(|numbers| arith::constant(builder, numbers))
        .collect())
}

fn constant_mask(builder: &mut Builder, op: ConstantMaskOp) -> Result<Values> {
    let (ty, shape, bounds) = (
        op.result(builder).ty(builder),
        dims(builder, op.result(builder)),
        op.mask_dim_sizes(builder).to_vec(),
    );
    // A scalable dimension is set throughout, or not at all.
    let bound = |(dim, &bound): (usize, &i64)| {
        if bound > 0 && shape.get(dim).is_some_and(|it| it.is_scalable) {
            i64::MAX
        } else {
            bound
        }
    };
    let bounds: Values = bounds
        .iter()
        .enumerate()
        .map(bound)
        .map(|bound| arith::index(builder, bound))
        .collect();
    one(CreateMaskOp::build(builder, ty, &bounds))
}

fn create_mask(builder: &mut Builder, op: CreateMaskOp) -> Result<Values> {
    let (ty, shape, bounds) = (
        op.result(builder).ty(builder),
        dims(builder, op.result(builder)),
        Values::from(op.bounds(builder)),
    );
    let is_below = |builder: &mut Builder, index: i64, bound: Value| {
        let index = arith::index(builder, index);
        let is_below = arith::CmpIOp::build(builder, CmpIPredicate::Slt, index, bound);
        builder.folded(is_below)
    };
    let Some((&last, outer)) = shape.split_last() else {
        let is_set = is_below(builder, 0, bounds[0]);
        return one(broadcast(builder, is_set, &[]));
    };
    let rows = positions(builder, outer)?;
    let lanes = StepOp::build(builder, vector::vector_type(builder, &[last], Type::INDEX));
    let bound = broadcast(builder, bounds[outer.len()], &[last]);
    let row = arith::CmpIOp::build(builder, CmpIPredicate::Slt, lanes, bound);
    one(assemble(builder, ty, &rows, |builder, position| {
        position
            .iter()
            .zip(&bounds)
            .fold(row, |row, (&index, &bound)| {
                let is_set = is_below(builder, index, bound);
                both(builder, Some(is_set), Some(row)).unwrap_or(row)
            })
    }))
}

pub(super) fn unmask(builder: &mut Builder, op: MaskOp) -> Result<Values> {
    let (mask, passthru) = (op.mask(builder), op.passthru(builder));
    let Some(masked) = op.masked_op(builder) else {
        let yielded = Values::from(op.end(builder).operands(builder));
        return match (passthru, &yielded[..]) {
            (Some(passthru), &[value]) => {
                one(arith::SelectOp::build(builder, mask, value, passthru))
            }
            _ => Ok(yielded),
        };
    };
    if let Some(inner) = masked.cast(builder) {
        return products::contract(builder, inner, Some(mask));
    } else if let Some(inner) = masked.cast(builder) {
        return products::multi_reduction(builder, inner, Some(mask));
    } else if let Some(inner) = masked.cast(builder) {
        return products::outer_product(builder, inner, Some(mask));
    }
    let mut lanes = mask;
    if let Some(inner) = masked.cast::<ReductionOp>(builder) {
        let terms = products::masked_terms(
            builder,
            inner.kind(builder),
            inner.vector(builder),
            Some(mask),
        );
        inner.set_vector(builder, terms);
    } else if let Some(inner) = masked.cast::<GatherOp>(builder) {
        let all = both(builder, Some(inner.mask(builder)), Some(mask)).unwrap_or(mask);
        inner.set_mask(builder, all);
    } else if let Some(transfer) = masked.cast::<Transfer>(builder) {
        let all = both(builder, transfer.mask(builder), Some(mask));
        let last = masked.kind(builder).decl().operands.len() - 1;
        builder.set_operand_group(masked, last, all.as_slice());
        if passthru.is_some() && masked.is::<TransferReadOp>(builder) {
            let (places, shape): (Vec<usize>, Vec<Dimension>) = (
                super::transfers::sorted_dims(builder, transfer),
                dims(builder, transfer.vector(builder)).to_vec(),
            );
            lanes = if places.is_empty() {
                super::build::extract(builder, mask, &[0])
            } else {
                spread(builder, mask, &places, &shape)
            };
        }
    }
    // A copy, unlike the op itself, has yet to be lowered.
    let results: Values = builder
        .insert_clone(masked, &mut toy_ir::Mapping::new())
        .results(builder)
        .collect();
    passthru.map_or(Ok(results.clone()), |passthru| {
        one(arith::SelectOp::build(builder, lanes, results[0], passthru))
    })
}
