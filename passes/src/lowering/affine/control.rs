//! Loops and conditions.

use toy_ir::{Attr, Builder, Ir, Op, Region, Result, Type, Value, Values};
use toy_opdefs::affine::{AffineForOp, AffineIfOp, AffineParallelOp, AffineValueMap};
use toy_opdefs::arith::{self, AtomicRMWKind, CmpIPredicate};
use toy_opdefs::scf;

use super::expand;
use crate::lowering::refusal::refusal;

/// Moves the blocks of `from` to `to`, and lets `end` build a terminator from what they yield.
fn move_body(ir: &mut Ir, from: Region, to: Region, end: impl FnOnce(&mut Builder, &[Value])) {
    ir.move_blocks(from, to, None);
    if let Some(terminator) = to.last_block(ir).and_then(|block| block.last_op(ir)) {
        let yielded = Values::from(terminator.operands(ir));
        end(&mut Builder::before(ir, terminator), &yielded);
        ir.erase_op(terminator);
    }
}

/// Gives each region of `new` the blocks of the same region of `op`, and returns its results.
fn take_regions(ir: &mut Ir, op: Op, new: Op) -> Values {
    for index in 0..op.regions(ir).len() {
        move_body(
            ir,
            op.region_at(ir, index),
            new.region_at(ir, index),
            |builder, yielded| _ = scf::YieldOp::create(builder, yielded),
        );
    }
    new.results(ir).collect()
}

pub(super) fn lower_for(builder: &mut Builder, op: AffineForOp) -> Result<Values> {
    let (lower, upper) = (op.lower_bound(builder), op.upper_bound(builder));
    let (lower, upper) = (
        expand::greatest(builder, &lower),
        expand::least(builder, &upper),
    );
    let step = arith::index(builder, op.step(builder));
    let (types, inits) = (op.result_types(builder), Values::from(op.inits(builder)));
    let new = scf::ForOp::create(builder, &types, lower, upper, step, &inits);
    Ok(take_regions(builder, *op, *new))
}

pub(super) fn lower_if(builder: &mut Builder, op: AffineIfOp) -> Result<Values> {
    let set = op.condition(builder).clone();
    let applied = AffineValueMap::new(set.to_map(), op.map_operands(builder));
    let zero = arith::index(builder, 0);
    let mut all = None;
    for constraint in set.constraints() {
        // All are evaluated, though one may be there to rule out another's divisor.
        let value = if set.constraints().len() > 1 {
            expand::speculated_value(builder, &constraint.expr, &applied)
        } else {
            expand::value(builder, &constraint.expr, &applied)
        };
        let predicate = if constraint.is_equality {
            CmpIPredicate::Eq
        } else {
            CmpIPredicate::Sge
        };
        let holds = arith::CmpIOp::build(builder, predicate, value, zero);
        all = Some(all.map_or(holds, |earlier| {
            arith::AndIOp::build(builder, earlier, holds)
        }));
    }
    let (types, condition) = (
        op.result_types(builder),
        all.unwrap_or_else(|| arith::integer(builder, Type::I1, 1)),
    );
    let new = scf::IfOp::create(builder, &types, condition);
    Ok(take_regions(builder, *op, *new))
}

type Combine = fn(&mut Builder, Value, Value) -> Value;

pub(super) fn lower_parallel(builder: &mut Builder, op: AffineParallelOp) -> Result<Values> {
    let (dimensions, types) = (op.dimensions(builder), op.result_types(builder));
    if dimensions.is_empty() || dimensions.iter().any(|range| range.step <= 0) {
        return Err(refusal(
            builder,
            *op,
            "'scf.parallel' needs at least one dimension, and positive steps",
        ));
    }
    let reductions = op
        .reduction_kinds(builder)
        .into_iter()
        .zip(&types)
        .map(|(kind, &ty)| {
            let reason = || {
                format!(
                    "no 'arith' op reduces '{}' by \"{kind}\"",
                    ty.display(builder)
                )
            };
            reduction(builder, kind, ty).ok_or_else(|| refusal(builder, *op, reason()))
        });
    let reductions: Vec<(Attr, Combine)> = reductions.collect::<Result<_>>()?;

    let (mut lowers, mut uppers) = (Values::new(), Values::new());
    for range in &dimensions {
        lowers.push(expand::greatest(builder, &range.lower_bound));
        uppers.push(expand::least(builder, &range.upper_bound));
    }
    let steps: Values = dimensions
        .iter()
        .map(|range| arith::index(builder, range.step))
        .collect();
    let inits: Values = reductions
        .iter()
        .map(|&(identity, _)| arith::constant(builder, identity))
        .collect();
    let new = scf::ParallelOp::create(builder, &types, &lowers, &uppers, &steps, &inits);
    let (from, to) = (op.region(builder), new.region(builder));
    move_body(builder, from, to, |builder, yielded| {
        let reduce = scf::ReduceOp::create(builder, yielded, yielded.len());
        for (index, (&(_, combine), &ty)) in reductions.iter().zip(&types).enumerate() {
            let block = builder.add_block(reduce.region_at(builder, index), &[ty, ty]);
            let (left, right) = (block.argument(builder, 0), block.argument(builder, 1));
            let combined = combine(&mut builder.at_end(block), left, right);
            scf::ReduceReturnOp::create(&mut builder.at_end(block), combined);
        }
    });
    Ok(new.results(builder).collect())
}

/// The identity of a reduction, and how to build one step of it.
fn reduction(ir: &Ir, kind: AtomicRMWKind, ty: Type) -> Option<(Attr, Combine)> {
    let float = |identity, combine: Combine| {
        ty.is_float(ir)
            .then(|| (Attr::float(ir, ty, identity), combine))
    };
    let integer = |identity, combine: Combine| {
        ty.is_signless_integer(ir)
            .then(|| (Attr::integer(ir, ty, identity), combine))
    };
    match kind {
        AtomicRMWKind::Addf => float(0.0, arith::AddFOp::build),
        AtomicRMWKind::Mulf => float(1.0, arith::MulFOp::build),
        AtomicRMWKind::Maximumf => float(f64::NEG_INFINITY, arith::MaximumFOp::build),
        AtomicRMWKind::Minimumf => float(f64::INFINITY, arith::MinimumFOp::build),
        AtomicRMWKind::Addi => integer(0, arith::AddIOp::build),
        AtomicRMWKind::Muli => integer(1, arith::MulIOp::build),
        AtomicRMWKind::Andi => integer(-1, arith::AndIOp::build),
        AtomicRMWKind::Ori => integer(0, arith::OrIOp::build),
        _ => None,
    }
}
