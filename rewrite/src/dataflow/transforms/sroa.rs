//! `sroa`: splits variables into their parts, and those into theirs.

use std::collections::BTreeMap;

use toy_ir::dataflow::{DestructurableAccessorOpInterface, DestructurableAllocationOpInterface};
use toy_ir::{Builder, Ir, Op, Result, Use, Value};

use super::Sroa;
use crate::{Pass, PassRun};

impl Pass for Sroa {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let mut pending = Vec::from_iter(root.walk(ir).skip(1).filter_map(|op| op.cast(ir)));
        let mut count = 0;
        while let Some(allocation) = pending.pop() {
            if let Some(parts) = split(ir, allocation) {
                pending.extend(
                    parts.into_iter().filter_map(|part| {
                        part.defined_by::<DestructurableAllocationOpInterface>(ir)
                    }),
                );
                count += 1;
            }
        }
        run.count("destructured slots", count);
        Ok(())
    }
}

/// Replaces the variable with one for each part that is used, if each use keeps to one part.
fn split(ir: &mut Ir, allocation: DestructurableAllocationOpInterface) -> Option<Vec<Value>> {
    let slot = allocation.aggregate_slot(ir)?;
    let mut accessors = BTreeMap::<usize, Vec<DestructurableAccessorOpInterface>>::new();
    for Use { op, index, .. } in slot.pointer.uses(ir) {
        let is_repeated = op.operands(ir)[..index].contains(&slot.pointer);
        let accessor = op
            .cast::<DestructurableAccessorOpInterface>(ir)
            .filter(|_| !is_repeated)?;
        accessors
            .entry(accessor.accessed_part(ir, slot)?)
            .or_default()
            .push(accessor);
    }
    let mut parts = Vec::new();
    for (number, accessors) in accessors {
        let part = allocation.allocate_part(&mut Builder::before(ir, *allocation), number);
        for accessor in accessors {
            accessor.rewire(&mut Builder::before(ir, *accessor), slot, part);
        }
        parts.push(part);
    }
    ir.erase_op(*allocation);
    Some(parts)
}
