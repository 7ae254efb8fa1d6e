//! Verifying one large scope on several threads.
//!
//! This finds some fault, if the scope has any. The usual sweeps then find the one that comes first.

use rayon::prelude::*;

use super::{
    Known, Scope, Survey, rules, verify_block_on_entry, verify_block_on_exit, verify_region,
};
use crate::{Op, OpFlag, Result};

/// Fewer ops than this, directly in the scope, are not worth waking a thread for.
const LARGE: usize = 4096;
/// Each share of the ops builds its own dominator trees, so there are few shares.
const SHARES_PER_THREAD: usize = 4;

/// None if the scope is not large.
pub(super) fn verify(scope: Scope) -> Option<Result> {
    let Scope { ir, root, .. } = scope;
    let ops = || root.regions(ir).iter().flat_map(|region| region.ops(ir));
    // The ops in a symbol table are mostly scopes, which get their threads anyway.
    if root.has(ir, OpFlag::SymbolTable) || ops().nth(LARGE).is_none() || !ir.is_threaded() {
        return None;
    }
    let ops: Vec<Op> = ops().collect();
    Some(ir.in_parallel(|| verify_in_shares(scope, &ops)))
}

fn verify_in_shares(scope: Scope, ops: &[Op]) -> Result {
    let ir = scope.ir;
    let size = ops
        .len()
        .div_ceil(SHARES_PER_THREAD * rayon::current_num_threads());
    let surveys = ops.par_chunks(size).map(|ops| Survey::of_ops(scope, ops));
    let surveys: Vec<Survey> = surveys.collect::<Result<_>>()?;
    rules::verify_on_entry(ir, scope.root, Known::Structure)?;
    let finish = |survey| scope.finish(survey).map_err(|mut all| all.swap_remove(0));
    let (blocks, ops) = rayon::join(
        || verify_blocks(scope),
        || surveys.par_iter().try_for_each(finish),
    );
    blocks.and(ops)?;
    rules::verify_on_exit(ir, scope.root)
}

fn verify_blocks(Scope { ir, root, .. }: Scope) -> Result {
    for (index, &region) in root.regions(ir).iter().enumerate() {
        verify_region(ir, root, index, region)?;
        for block in region.blocks(ir) {
            verify_block_on_entry(ir, block)?;
            verify_block_on_exit(ir, block)?;
        }
    }
    Ok(())
}
