//! `affine-promote-accumulators`.

use toy_ir::{Builder, InsertPoint, Ir, Op, Result, Values};
use toy_opdefs::affine::{AffineForOp, legalize_symbols};

use super::nest::{Access, Nest, innermost_loops, outwards};
use super::{AffinePromoteAccumulators, edit};
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

impl Pass for AffinePromoteAccumulators {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        for innermost in innermost_loops(ir, root) {
            let Some(nest) = Nest::of(ir, aliases, innermost) else {
                continue;
            };
            let groups = accumulators(ir, &nest);
            let loops = reduction_loops(ir, innermost, &groups);
            if !groups.is_empty() && !loops.is_empty() {
                promote(ir, &loops, &groups);
            }
        }
        legalize_symbols(ir, root);
        Ok(())
    }
}

/// For each place that the loop keeps writing to, and touches in no other way, its accesses in order.
fn accumulators<'a>(ir: &Ir, nest: &'a Nest) -> Vec<Vec<&'a Access>> {
    let mut groups: Vec<Vec<&Access>> = Vec::new();
    for store in &nest.accesses {
        if !store.writes
            || store.uses(ir, nest.loops[0])
            || groups.iter().any(|group| group[0].coincides(ir, store))
        {
            continue;
        }
        let (same, others): (Vec<_>, Vec<_>) =
            nest.accesses.iter().partition(|it| it.coincides(ir, store));
        if others
            .iter()
            .all(|it| !it.may_alias(ir, store) || it.is_apart(ir, store))
        {
            groups.push(same);
        }
    }
    groups
}

/// The perfect nest around `innermost` that moves no accumulator, from the inside out.
fn reduction_loops(ir: &Ir, innermost: AffineForOp, groups: &[Vec<&Access>]) -> Vec<AffineForOp> {
    let mut loops: Vec<AffineForOp> = Vec::new();
    for counted in outwards(ir, innermost) {
        let (count, carries) = (
            counted.constant_trip_count(ir),
            !counted.inits(ir).is_empty(),
        );
        let wraps = |inner: &AffineForOp| {
            !carries
                && inner.inits(ir).is_empty()
                && counted.body(ir).ops(ir).nth(2).is_none()
                && counted.step(ir) > 0
                && loops
                    .iter()
                    .all(|&it| edit::has_bounds_outside(ir, it, counted))
                && groups.iter().all(|group| !group[0].uses(ir, counted))
        };
        // Only a loop without results can be put under a condition as it is.
        if count.map_or(carries, |count| count == 0) || !loops.last().is_none_or(wraps) {
            break;
        }
        loops.push(counted);
    }
    loops
}

fn promote(ir: &mut Ir, loops: &[AffineForOp], groups: &[Vec<&Access>]) {
    let outermost = loops[loops.len() - 1];
    // The accumulators may be out of bounds if the loops do not run.
    edit::guard(ir, outermost, loops);
    let builder = &mut Builder::before(ir, *outermost);
    let load = |group: &Vec<&Access>| {
        let ty = group[0].op.value(builder).ty(builder);
        edit::load(builder, ty, group[0].memref, &group[0].subscripts)
    };
    let mut values: Values = groups.iter().map(load).collect();

    let mut carriers = Vec::new();
    for &counted in loops.iter().rev() {
        let (kept, carrier) = (counted.inits(ir).len(), edit::carry(ir, counted, &values));
        values = carrier.iter_args(ir)[kept..].into();
        carriers.push((carrier, kept));
    }
    // Each place is done before the next, so a stored value may be a load that has yet to go.
    for (group, mut current) in groups.iter().zip(values) {
        for access in group {
            if access.writes {
                current = access.op.value(ir);
                ir.erase_op(*access.op);
            } else {
                ir.replace_op(*access.op, [current]);
            }
        }
        edit::yield_more(ir, carriers[carriers.len() - 1].0, &[current]);
    }
    for pair in carriers.windows(2) {
        let results: Values = (*pair[1].0).results(ir).collect();
        edit::yield_more(ir, pair[0].0, &results);
    }
    let (outermost, kept) = carriers[0];
    let after = InsertPoint::after(ir, *outermost);
    for (position, group) in groups.iter().enumerate() {
        let value = outermost.result_at(ir, kept + position);
        let builder = &mut Builder::before(ir, *outermost);
        edit::store(
            &mut builder.at(after),
            value,
            group[0].memref,
            &group[0].subscripts,
        );
    }
}
