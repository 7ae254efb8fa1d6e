//! Verifying one large scope on several threads.
//!
//! This only says whether the scope is sound. If it is not, the usual sweeps find the fault that
//! comes first.

use rayon::prelude::*;

use super::references::References;
use super::{Scope, rules, structure, verify_block_on_entry, verify_block_on_exit, verify_region};
use crate::{Op, OpFlag, Result};

/// Fewer ops than this, directly in the scope, are not worth waking a thread for.
const LARGE: usize = 4096;
/// Each share of the ops builds its own dominator trees, so there are few shares.
const SHARES_PER_THREAD: usize = 4;

/// Whether the scope is large and sound.
pub(super) fn is_sound(scope: Scope) -> bool {
    let Scope { ir, root, .. } = scope;
    let ops = || root.regions(ir).iter().flat_map(|region| region.ops(ir));
    // The ops in a symbol table are mostly scopes, which get their threads anyway.
    if root.has(ir, OpFlag::SymbolTable) || ops().nth(LARGE).is_none() || !ir.is_threaded() {
        return false;
    }
    let ops: Vec<Op> = ops().collect();
    ir.in_parallel(|| verify(scope, &ops)).is_some()
}

fn verify(scope: Scope, ops: &[Op]) -> Option<()> {
    let ir = scope.ir;
    let size = ops
        .len()
        .div_ceil(SHARES_PER_THREAD * rayon::current_num_threads());
    ops.par_chunks(size).try_for_each(|share| {
        let sweep = |&op: &Op| scope.for_each_in(op, |op| structure::verify(ir, op));
        share.iter().try_for_each(sweep).ok()
    })?;
    rules::verify_on_entry(ir, scope.root).ok()?;
    let (blocks, ops) = rayon::join(
        || verify_blocks(scope).ok(),
        || (ops.par_chunks(size)).try_for_each(|share| verify_share(scope, share)),
    );
    blocks.and(ops)?;
    rules::verify_on_exit(ir, scope.root).ok()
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

fn verify_share(scope: Scope, ops: &[Op]) -> Option<()> {
    let mut references = References::new(scope);
    for &op in ops {
        if op.regions(scope.ir).is_empty() {
            rules::verify_alone(scope.ir, op).ok()?;
        } else {
            scope.verify_rules(op).ok()?;
        }
        scope.for_each_in(op, |op| references.verify(op)).ok()?;
    }
    references.finish().ok()
}
