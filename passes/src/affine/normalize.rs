//! `affine-loop-normalize`.

use toy_ir::affine::AffineMap;
use toy_ir::{Attr, Builder, InsertPoint, Ir, Op, Result, Type, Value, Values};
use toy_opdefs::affine::{
    AffineApplyOp, AffineForOp, AffineParallelOp, AffineValueMap, Intervals, legalize_symbols,
};
use toy_opdefs::arith;

use super::AffineLoopNormalize;
use crate::{Pass, PassRun};

impl Pass for AffineLoopNormalize {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        // Inner loops come first, while the counters in their bounds still have known ranges.
        let loops = root
            .walk(ir)
            .filter(|op| op.is::<AffineForOp>(ir) || op.is::<AffineParallelOp>(ir));
        for op in Vec::from_iter(loops).into_iter().rev() {
            if let Some(parallel) = op.cast::<AffineParallelOp>(ir) {
                normalize_parallel(ir, parallel);
            } else if let Some(counted) = op.cast::<AffineForOp>(ir) {
                if self.promote_single_iter && counted.constant_trip_count(ir) == Some(1) {
                    promote(&mut Builder::before(ir, op), counted);
                } else {
                    normalize_for(ir, counted);
                }
            }
        }
        legalize_symbols(ir, root);
        Ok(())
    }
}

fn is_normal(lower: &AffineValueMap, step: i64) -> bool {
    step == 1 && lower.map.as_constant() == Some(0)
}

/// The number of iterations is the least of these results. `None` if that cannot be computed safely.
fn trip_count(
    ir: &Ir,
    lower: &AffineValueMap,
    upper: &AffineValueMap,
    step: i64,
) -> Option<AffineValueMap> {
    if lower.map.results().len() != 1 || step <= 0 {
        return None;
    }
    let mut count = upper.joined(lower);
    let (start, ends) = count.map.results().split_last()?;
    let counts = ends
        .iter()
        .map(|end| (end.clone() - start.clone()).ceil_div(step));
    count.map = count.map.with_results(counts);
    count.canonicalize(ir);
    count.map = count.map.simplify();
    count.canonicalize(ir);
    let mut intervals = Intervals::new(ir);
    for result in count.map.results() {
        intervals.of_expr(result, &count);
    }
    (!intervals.may_overflow).then_some(count)
}

/// Gives the users of `counter` the value that it had before it counted from 0.
fn restore_counter(builder: &mut Builder, counter: Value, lower: &AffineValueMap, step: i64) {
    let mut old = lower.joined(&AffineValueMap::new(AffineMap::identity(1), &[counter]));
    let [start, count] = [0, 1].map(|index| old.map.results()[index].clone());
    old.map = old.map.with_results([start + count * step]);
    old.canonicalize(builder);
    let apply = AffineApplyOp::create(builder, old.map, &old.operands);
    let value = apply.result_at(builder, 0);
    builder.replace_uses_if(counter, value, |_, used| used.op != *apply);
}

fn normalize_for(ir: &mut Ir, op: AffineForOp) -> Option<()> {
    let (lower, step) = (op.lower_bound(ir), op.step(ir));
    if is_normal(&lower, step) {
        return None;
    }
    let count = trip_count(ir, &lower, &op.upper_bound(ir), step)?;
    op.set_bounds(ir, &AffineValueMap::constant(0), &count);
    op.set_step(ir, 1);
    let (body, counter) = (op.body(ir), op.induction_variable(ir));
    restore_counter(
        &mut Builder::before(ir, *op).at_start(body),
        counter,
        &lower,
        step,
    );
    Some(())
}

fn normalize_parallel(ir: &mut Ir, op: AffineParallelOp) -> Option<()> {
    let ranges = op.dimensions(ir);
    if ranges
        .iter()
        .all(|range| is_normal(&range.lower_bound, range.step))
    {
        return None;
    }
    let counts = ranges
        .iter()
        .map(|range| trip_count(ir, &range.lower_bound, &range.upper_bound, range.step));
    let mut counts = counts
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .reduce(|all, next| all.joined(&next))?;
    counts.canonicalize(ir);
    let zeros = AffineMap::new(0, 0, vec![0.into(); ranges.len()]);
    let ones = Attr::array(ir, &vec![Attr::integer(ir, Type::I64, 1); ranges.len()]);
    op.set_lower_bounds_map(ir, zeros);
    op.set_upper_bounds_map(ir, counts.map);
    op.set_map_operands(ir, &counts.operands);
    op.set_steps(ir, ones);
    let body = op.body(ir);
    let mut builder = Builder::before(ir, *op);
    let builder = &mut builder.at_start(body);
    for (index, range) in ranges.iter().enumerate() {
        restore_counter(
            builder,
            body.argument(builder, index),
            &range.lower_bound,
            range.step,
        );
    }
    Some(())
}

/// Puts the body of a loop that runs once in its place.
fn promote(builder: &mut Builder, op: AffineForOp) -> Option<()> {
    let (start, body) = (op.lower_bound_map(builder).as_constant()?, op.body(builder));
    let end = body.last_op(builder)?;
    let mut arguments = Values::from(op.inits(builder));
    arguments.insert(0, arith::index(builder, start));
    builder.inline_block(body, InsertPoint::Before(*op), &arguments);
    let results = Values::from(end.operands(builder));
    builder.erase_op(end);
    builder.replace_op(*op, results);
    Some(())
}
