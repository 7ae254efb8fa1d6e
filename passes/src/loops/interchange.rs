//! `affine-loop-interchange`.

use toy_ir::{Ir, Op, Result};
use toy_opdefs::affine::AffineForOp;

use super::nest::{Nest, bands};
use super::{AffineLoopInterchange, edit};
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};

impl Pass for AffineLoopInterchange {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        for band in bands(ir, root) {
            if let Some(nest) = Nest::of(ir, aliases, band.loops[0])
                && let Some(order) = best_order(ir, &nest, &band.loops)
                && !order
                    .iter()
                    .map(|it| **it)
                    .eq(band.loops.iter().map(|it| **it))
            {
                edit::permute(ir, &band.loops, &order);
            }
        }
        Ok(())
    }
}

/// Only parallel loops move past others.
fn best_order(ir: &Ir, nest: &Nest, loops: &[AffineForOp]) -> Option<Vec<AffineForOp>> {
    let (mut parallel, sequential): (Vec<_>, Vec<_>) =
        loops.iter().partition(|&&it| nest.is_parallel(ir, it));
    // A store counts as a load too, since the line that it writes to must be fetched.
    let directness = |counted: AffineForOp| -> usize {
        let direct = nest
            .accesses
            .iter()
            .filter(|it| it.is_contiguous(ir, counted));
        direct.map(|it| 1 + usize::from(it.writes)).sum()
    };
    let last: AffineForOp = *parallel.last()?;
    let chosen = parallel.remove((0..parallel.len()).max_by_key(|&it| directness(parallel[it]))?);
    let is_reused = (nest.accesses.iter())
        .any(|it| it.uses(ir, chosen) && parallel.iter().any(|&other| !it.uses(ir, other)));
    if is_reused {
        return Some([parallel, vec![chosen], sequential].concat());
    }
    let place = loops.iter().position(|it| **it == *last)?;
    let mut order = Vec::from_iter(loops.iter().copied().filter(|it| **it != *chosen));
    order.insert(place, chosen);
    Some(order)
}
