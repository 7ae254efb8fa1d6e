//! `affine-loop-unroll-jam`.

use rustc_hash::FxHashSet;
use toy_ir::{Builder, InsertPoint, Ir, Mapping, Op, Result, Value, Values};
use toy_opdefs::affine::AffineForOp;

use super::nest::{Nest, innermost_loops, iterations, lane_bits, outwards};
use super::{AffineLoopUnrollAndJam, edit};
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

/// Below this many iterations of the innermost loop, the copies take longer to compile than they save.
const MIN_ITERATIONS: u64 = 1 << 12;
const MAX_CHOSEN_FACTOR: u64 = 4;
const MAX_FACTOR: u32 = 64;

impl Pass for AffineLoopUnrollAndJam {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        // No chosen loop is within another.
        let (mut taken, mut chosen) = (FxHashSet::default(), Vec::new());
        for innermost in innermost_loops(ir, root) {
            let loops = outwards(ir, innermost);
            let is_repeated = loops[loops.len() - 1].parent(ir) != Some(root);
            if self.unroll_jam_factor == 0
                && !is_repeated
                && iterations(ir, &loops) < MIN_ITERATIONS
            {
                continue;
            }
            for &counted in &loops[1..] {
                let nest = (!taken.contains(&*counted)).then(|| Nest::of(ir, aliases, counted));
                let Some(nest) = nest.flatten() else {
                    break;
                };
                let factor = self.factor(ir, &nest, innermost);
                if factor > 1 && nest.has_uniform_bounds(ir) && nest.is_parallel(ir, counted) {
                    taken.extend(
                        counted
                            .ancestors(ir)
                            .chain(nest.loops.iter().map(|it| **it)),
                    );
                    chosen.push((counted, factor as i64));
                    break;
                }
            }
        }
        for (counted, factor) in chosen {
            let step = counted.step(ir);
            let Some(main) = edit::split(ir, counted, factor) else {
                continue;
            };
            let (body, variable) = (main.body(ir), main.induction_variable(ir));
            let (ops, start) = (edit::body_ops(ir, body), InsertPoint::start(ir, body));
            let copy = |number: i64| {
                let mut mapping = Mapping::new();
                let builder = &mut Builder::before(ir, *main);
                mapping.map(
                    variable,
                    edit::sum(&mut builder.at(start), &[variable], number * step),
                );
                mapping
            };
            let mut copies = Vec::from_iter((1..factor).map(copy));
            jam(ir, ops, &mut copies);
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        if self.unroll_jam_factor > MAX_FACTOR {
            return Err(format!("unroll-jam-factor must be at most {MAX_FACTOR}"));
        }
        super::check_vector_bits(self.vector_bits)
    }
}

impl AffineLoopUnrollAndJam {
    /// How many iterations of the nest's outermost loop should share `innermost`.
    fn factor(&self, ir: &Ir, nest: &Nest, innermost: AffineForOp) -> u64 {
        let count = iterations(ir, &nest.loops[..1]);
        if self.unroll_jam_factor > 0 {
            return count.min(self.unroll_jam_factor.into());
        }
        let mut sums: u64 = innermost
            .inits(ir)
            .iter()
            .map(|&it| self.registers_for(ir, it))
            .sum();
        // One register holds the term that is being computed.
        let (mut own, mut shared) = (0, 1);
        for access in nest
            .accesses
            .iter()
            .filter(|it| innermost.contains(ir, *it.op))
        {
            let tally = match (access.writes, access.uses(ir, innermost)) {
                (true, false) => &mut sums,
                (false, true) if access.uses(ir, nest.loops[0]) => &mut own,
                (false, true) => &mut shared,
                _ => continue,
            };
            *tally += self.registers_for(ir, access.op.value(ir));
        }
        if sums == 0 {
            return 1;
        }
        let fitting = u64::from(self.registers).saturating_sub(shared) / (sums + own);
        fitting.min(MAX_CHOSEN_FACTOR).min(count)
    }

    /// How many registers a value takes, if each lane that fills none has its own.
    fn registers_for(&self, ir: &Ir, value: Value) -> u64 {
        let ty = value.ty(ir);
        let lanes = ty.element_count(ir).unwrap_or(1) as u32;
        let each = lane_bits(ir, ty.element_or_self(ir)).map_or(1, |bits| self.vector_bits / bits);
        (lanes / each + lanes % each).into()
    }
}

/// Puts the copies of each op right after it. A loop is not copied, but carries the values of all.
fn jam(ir: &mut Ir, ops: Vec<Op>, copies: &mut [Mapping]) {
    let copied = |values: &[Value], copies: &[Mapping]| -> Values {
        (copies
            .iter()
            .flat_map(|copy| values.iter().map(|&it| copy.value(it))))
        .collect()
    };
    for op in ops {
        let Some(inner) = op.cast::<AffineForOp>(ir) else {
            // What does not depend on the iteration is shared. No iteration writes what such a load reads.
            if op.operands(ir).iter().any(|&it| copies[0].value(it) != it) {
                let after = InsertPoint::after(ir, op);
                for copy in copies.iter_mut() {
                    Builder::before(ir, op).at(after).insert_clone(op, copy);
                }
            }
            continue;
        };
        let (count, more) = (inner.inits(ir).len(), copied(inner.inits(ir), copies));
        let inner = edit::carry(ir, inner, &more);
        for values in [
            Values::from(inner.iter_args(ir)),
            (*inner).results(ir).collect(),
        ] {
            for (position, &value) in values[count..].iter().enumerate() {
                copies[position / count].map(values[position % count], value);
            }
        }
        let body = inner.body(ir);
        jam(ir, edit::body_ops(ir, body), copies);
        let end = body.last_op(ir).expect("a body has a terminator");
        edit::yield_more(ir, inner, &copied(end.operands(ir), copies));
    }
}
