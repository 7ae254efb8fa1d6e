//! `affine-loop-unroll`.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, Diagnostic, InsertPoint, Ir, Mapping, Op, Result, Severity, Value, Values};
use toy_opdefs::affine::{
    AffineApplyOp, AffineForOp, AffineValueMap, Intervals, LoopIntervals, legalize_symbols,
};

use super::AffineLoopUnroll;
use crate::{Pass, PassRun};

/// The most ops that the copies of one loop's body may hold.
const MAX_OPS: u64 = 100_000;
/// The most ops that all copies may hold, besides `GROWTH_PER_OP` for each op of the function.
const MAX_GROWTH: u64 = 1_000_000;
const GROWTH_PER_OP: u64 = 16;

impl Pass for AffineLoopUnroll {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let factor = u64::try_from(self.unroll_factor).ok();
        let by_threshold = factor.is_none() && self.unroll_full_threshold > 0;
        let is_chosen = |counted: &AffineForOp| {
            if by_threshold {
                counted
                    .constant_trip_count(ir)
                    .is_some_and(|count| count <= self.unroll_full_threshold)
            } else {
                !counted
                    .body(ir)
                    .walk(ir)
                    .any(|inner| inner.is::<AffineForOp>(ir))
            }
        };
        let loops: Vec<AffineForOp> = root
            .post_order(ir)
            .into_iter()
            .filter_map(|op| op.cast(ir))
            .filter(|counted: &AffineForOp| counted.step(ir) > 0)
            .filter(is_chosen)
            .collect();
        let mut room = MAX_GROWTH + GROWTH_PER_OP * root.walk(ir).count() as u64;
        for counted in loops {
            let count = counted.constant_trip_count(ir);
            let (copies, is_full) = match (count, factor) {
                (Some(count), None) => (count, true),
                (Some(count), Some(factor)) if count <= factor => {
                    if count < factor && !self.unroll_up_to_factor {
                        continue;
                    }
                    (count, true)
                }
                (_, Some(factor @ 2..)) => (factor, false),
                _ => continue,
            };
            let size = copies.saturating_mul(counted.walk(ir).count() as u64);
            if size > MAX_OPS.min(room) {
                let message = format_args!(
                    "the loop is not unrolled: the limit is {MAX_OPS} ops for a loop, and about {MAX_GROWTH} for a function"
                );
                run.report(Diagnostic::new(
                    Severity::Warning,
                    counted.location(ir),
                    message,
                ));
                continue;
            }
            room -= size;
            if is_full {
                unroll_fully(ir, counted, copies);
            } else {
                _ = unroll(ir, counted, copies as i64);
            }
        }
        legalize_symbols(ir, root);
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        if self.unroll_factor == 0 || self.unroll_factor < -1 {
            Err("unroll-factor must be positive, or -1".to_owned())
        } else {
            Ok(())
        }
    }
}

pub(crate) fn unroll_fully(ir: &mut Ir, counted: AffineForOp, count: u64) {
    let Some(mut position) = counted.lower_bound_map(ir).as_constant() else {
        return;
    };
    let builder = &mut Builder::before(ir, *counted);
    let mut carried = Values::from(counted.inits(builder));
    for _ in 0..count {
        let variable = apply(builder, AffineMap::constant(position), &[]);
        carried = copy_body(builder, counted, variable, &carried);
        position = position.saturating_add(counted.step(builder));
    }
    builder.replace_op(*counted, carried);
}

fn unroll(ir: &mut Ir, counted: AffineForOp, factor: i64) -> Option<()> {
    let (unrolled, step) = (split(ir, counted, factor)?, counted.step(ir));
    let exit = unrolled.body(ir).last_op(ir)?;
    let mut carried = Values::from(exit.operands(ir));
    let builder = &mut Builder::before(ir, *counted);
    for copy in 1..factor {
        let builder = &mut builder.at(InsertPoint::Before(exit));
        let shifted = AffineMap::new(1, 0, [AffineExpr::dim(0) + copy * step]);
        let variable = apply(builder, shifted, &[unrolled.induction_variable(builder)]);
        carried = copy_body(builder, counted, variable, &carried);
    }
    ir.set_operands(exit, &carried);
    erase_if_idle(ir, counted);
    Some(())
}

pub(crate) fn erase_if_idle(ir: &mut Ir, counted: AffineForOp) {
    if counted.constant_trip_count(ir) == Some(0) {
        let inits = Values::from(counted.inits(ir));
        ir.replace_op(*counted, inits);
    }
}

/// Makes a copy of the loop that takes `factor` steps at once, and whose body the caller must make do
/// their work. The old loop finishes what that leaves.
pub(crate) fn split(ir: &mut Ir, counted: AffineForOp, factor: i64) -> Option<AffineForOp> {
    let count = counted.constant_trip_count(ir);
    let (lower, upper, step) = (
        counted.lower_bound(ir),
        counted.upper_bound(ir),
        counted.step(ir),
    );
    let stride = step.checked_mul(factor)?;
    let both = lower.joined(&upper);
    let [start, end] = both.map.results() else {
        return None;
    };
    let after = |rounds: AffineExpr| {
        let map = both.map.with_results([start + rounds * stride]);
        AffineValueMap::new(map.simplify(), &both.operands)
    };
    let mut split = after((end - start).ceil_div(step).floor_div(factor));
    let mut intervals = Intervals::new(ir);
    intervals.of_expr(&split.map.results()[0], &split);
    let mut limit = split.clone();
    if intervals.may_overflow {
        if count.is_some() || LoopIntervals::of_affine(ir, counted).may_outrun_type() {
            return None;
        }
        // This split stays within a loop that runs. In one that does not, it may wrap round.
        split = after((end - start).floor_div(stride));
        limit = split.joined(&upper);
    }

    let builder = &mut Builder::before(ir, *counted);
    let unrolled = builder
        .insert_clone(*counted, &mut Mapping::new())
        .cast::<AffineForOp>(builder)?;
    unrolled.set_bounds(builder, &lower, &limit);
    unrolled.set_step(builder, stride);
    // Where the loop does not run at all, the split lies before its start.
    let rest = if count.is_some() {
        split
    } else {
        split.joined(&lower)
    };
    let results: Values = (*unrolled).results(builder).collect();
    counted.set_bounds(builder, &rest, &upper);
    counted.set_inits(builder, &results);
    Some(unrolled)
}

fn apply(builder: &mut Builder, map: AffineMap, operands: &[Value]) -> Value {
    let mut applied = AffineValueMap::new(map, operands);
    applied.canonicalize(builder);
    let value = AffineApplyOp::build(builder, &applied.map, &applied.operands);
    builder.folded(value)
}

/// Builds one iteration, and returns the values that it carries on.
fn copy_body(
    builder: &mut Builder,
    counted: AffineForOp,
    variable: Value,
    carried: &[Value],
) -> Values {
    let (body, mut mapping) = (counted.body(builder), Mapping::new());
    for (&argument, &value) in body
        .arguments(builder)
        .iter()
        .zip([variable].iter().chain(carried))
    {
        mapping.map(argument, value);
    }
    let mut ops: Vec<Op> = body.ops(builder).collect();
    let exit = ops.pop().expect("a loop's body has a terminator");
    ops.into_iter()
        .for_each(|op| _ = builder.insert_clone(op, &mut mapping));
    exit.operands(builder)
        .iter()
        .map(|&value| mapping.value(value))
        .collect()
}
