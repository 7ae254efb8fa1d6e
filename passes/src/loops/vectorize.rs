//! `affine-super-vectorize`.
//!
//! In a vectorized loop, the induction variable and the subscripts stand for the first lane. A value
//! that is the same in all lanes stays a scalar, and is broadcast where a vector is needed.

use rustc_hash::FxHashSet;
use toy_ir::{Builder, Ir, Op, Result, Type, Value, Values};
use toy_opdefs::affine::{
    AffineAccessOpInterface, AffineApplyOp, AffineForOp, AffineValueMap, AffineYieldOp,
};
use toy_opdefs::{arith, math, vector};

use super::nest::{Nest, innermost_loops, lane_bits, outwards};
use super::{AffineVectorize, REGISTERS_PER_VECTOR, edit};
use crate::affine::unroll::unroll_fully;
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

/// All loads of an iteration may be in registers at once, and some registers must be left to compute in.
const REGISTERS_FOR_LOADS: usize = 12;
/// A body with more ops has enough to do with one register for each value.
const MAX_WIDE_OPS: usize = 48;
const MAX_LANES: u32 = 1024;

/// What becomes vectors in a loop.
struct Plan {
    /// For each op of the loop, as it is walked, whether it works on vectors.
    is_wide: Vec<bool>,
    /// The widest lane, and how many registers a vector of those should fill.
    bits: u32,
    registers: u32,
}

impl Pass for AffineVectorize {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        // The loops that were tried, and those around or within a chosen one.
        let mut done = FxHashSet::default();
        let mut chosen = Vec::new();
        for innermost in innermost_loops(ir, root) {
            for counted in outwards(ir, innermost) {
                if !done.insert(*counted) {
                    break;
                }
                let Some(nest) = Nest::of(ir, aliases, counted) else {
                    break;
                };
                if let Some(plan) = Plan::of(ir, &nest) {
                    done.extend(
                        counted
                            .ancestors(ir)
                            .chain(nest.loops.iter().map(|it| **it)),
                    );
                    chosen.push((counted, plan));
                    break;
                }
            }
        }
        for (counted, plan) in chosen {
            self.vectorize(ir, counted, &plan);
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        if self.virtual_vector_size > MAX_LANES {
            return Err(format!("virtual-vector-size must be at most {MAX_LANES}"));
        }
        super::check_vector_bits(self.vector_bits)
    }
}

impl AffineVectorize {
    fn vectorize(&self, ir: &mut Ir, counted: AffineForOp, plan: &Plan) {
        let (least, most) = match self.virtual_vector_size {
            0 => (
                self.vector_bits / plan.bits,
                self.vector_bits / plan.bits * plan.registers,
            ),
            lanes => (lanes, lanes),
        };
        let (least, most) = (u64::from(least.max(2)), u64::from(most));
        for lanes in [most, least] {
            // A known number of iterations that are left fits one vector exactly.
            let count = counted.constant_trip_count(ir);
            let lanes = count.map_or(lanes, |count| count.min(most));
            if lanes < least {
                return;
            }
            let Some(main) = edit::split(ir, counted, lanes as i64) else {
                return;
            };
            plan.widen(ir, main, lanes as i64);
            if main.constant_trip_count(ir) == Some(1) {
                unroll_fully(ir, main, 1);
            }
            if most == least || count.is_some_and(|count| count % lanes == 0) {
                return;
            }
        }
    }
}

impl Plan {
    fn of(ir: &Ir, nest: &Nest) -> Option<Self> {
        let counted = nest.loops[0];
        (counted.step(ir) == 1 && nest.has_uniform_bounds(ir)).then_some(())?;
        let mut accesses = nest.accesses.iter();
        // The values that differ between lanes: those that become vectors, and indices, which do not.
        let mut vectors = FxHashSet::default();
        let mut indices = FxHashSet::from_iter([counted.induction_variable(ir)]);
        let (mut is_wide, mut types, mut loads, mut is_slow) = (Vec::new(), Vec::new(), 0, false);
        for op in counted.walk(ir) {
            let uses = |set: &FxHashSet<Value>| op.operands(ir).iter().any(|it| set.contains(it));
            let mut values: Values = op.results(ir).collect();
            let wide = if op.is::<AffineAccessOpInterface>(ir) {
                let access = accesses.next()?;
                let (value, moves) = (access.op.value(ir), access.uses(ir, counted));
                if moves || access.writes {
                    (access.is_contiguous(ir, counted) && !indices.contains(&value))
                        .then_some(())?;
                    types.push(lane_bits(ir, value.ty(ir))?);
                    loads += usize::from(!access.writes);
                }
                moves
            } else if op.is::<AffineApplyOp>(ir) && !uses(&vectors) {
                if uses(&indices) {
                    indices.extend(op.results(ir));
                }
                false
            } else if uses(&indices) {
                return None;
            } else if let Some(inner) = op.cast::<AffineForOp>(ir) {
                values.extend_from_slice(inner.iter_args(ir));
                true
            } else if op.is::<AffineYieldOp>(ir) {
                true
            } else if uses(&vectors) {
                let dialect = op.kind(ir).dialect();
                let is_arith = dialect == arith::dialect().name();
                let is_lanewise =
                    op.is::<arith::SelectOp>(ir) || op.kind(ir).has_trait("Vectorizable");
                (is_lanewise && (is_arith || dialect == math::dialect().name())).then_some(())?;
                is_slow |= !is_arith || !op.is_speculatable(ir);
                true
            } else {
                false
            };
            if wide {
                for ty in values
                    .iter()
                    .map(|it| it.ty(ir))
                    .filter(|&ty| ty != Type::I1)
                {
                    types.push(lane_bits(ir, ty)?);
                }
                vectors.extend(values);
            }
            is_wide.push(wide);
        }
        let fitting = (REGISTERS_FOR_LOADS / loads.max(1)).clamp(1, REGISTERS_PER_VECTOR as usize);
        let is_busy = is_slow || is_wide.len() > MAX_WIDE_OPS;
        let stores = nest.accesses.iter().any(|it| it.writes);
        (stores && nest.is_parallel(ir, counted)).then_some(Self {
            is_wide,
            bits: types.into_iter().max()?,
            registers: if is_busy { 1 } else { 1 << fitting.ilog2() },
        })
    }

    /// Turns a copy of the loop, which takes `lanes` steps at once, into one on vectors.
    fn widen(&self, ir: &mut Ir, counted: AffineForOp, lanes: i64) {
        let ops = counted.walk(ir).zip(&self.is_wide).filter(|it| *it.1);
        let wide = |ir: &Ir, value: Value| Type::vector(ir, &[lanes], value.ty(ir));
        let spread = |builder: &mut Builder, value: Value| {
            if value.ty(builder).is_vector(builder) {
                return value;
            }
            vector::BroadcastOp::build(builder, wide(builder, value), value)
        };
        for op in Vec::from_iter(ops.map(|it| it.0)) {
            let builder = &mut Builder::before(ir, op);
            if let Some(access) = op.cast::<AffineAccessOpInterface>(builder) {
                let (memref, value) = (access.memref(builder), access.value(builder));
                let at =
                    AffineValueMap::new(access.map(builder).clone(), access.map_operands(builder));
                if access.is_write(builder) {
                    let value = spread(builder, value);
                    edit::store(builder, value, memref, &at);
                    builder.erase_op(op);
                } else {
                    let loaded = edit::load(builder, wide(builder, value), memref, &at);
                    builder.replace_op(op, [loaded]);
                }
                continue;
            }
            let (count, mut values) = (
                op.operands(builder).len(),
                Values::from_iter(op.results(builder)),
            );
            let mut first = 0;
            if let Some(inner) = op.cast::<AffineForOp>(builder) {
                first = count - values.len();
                values.extend_from_slice(inner.iter_args(builder));
            }
            for position in first..count {
                let operand = spread(builder, op.operand(builder, position));
                builder.set_operand(op, position, operand);
            }
            for value in values {
                let ty = wide(builder, value);
                builder.set_type(value, ty);
            }
        }
    }
}
