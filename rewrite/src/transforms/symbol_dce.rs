//! `symbol-dce`: marks what can be reached from the symbols that must stay, and erases the rest.

use toy_ir::{Attr, Ir, Op, OpFlag, Result, Visibility};

use super::SymbolDce;
use crate::id_set::IdSet;
use crate::{Pass, PassRun};

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        if !root.has(ir, OpFlag::SymbolTable) {
            return Err(root.error(
                ir,
                " was scheduled to run under SymbolDCE, but does not define a symbol table",
            ));
        }
        let live = live_ops(ir, root);
        let is_dead = |op: &Op| is_discardable(ir, root, *op) && !live.contains(op.id());
        let dead: Vec<Op> = root.walk(ir).skip(1).filter(is_dead).collect();
        run.count("num-dce'd", dead.len());
        dead.into_iter().rev().for_each(|op| ir.erase_op(op));
        Ok(())
    }
}

/// Whether `op` is a symbol that nothing outside `root` can refer to.
pub(crate) fn is_discardable(ir: &Ir, root: Op, op: Op) -> bool {
    let is_in_table = |op: Op| {
        op.parent(ir)
            .is_some_and(|parent| parent.has(ir, OpFlag::SymbolTable))
    };
    if !op.has(ir, OpFlag::Symbol)
        || op.symbol_name(ir).is_none()
        || !is_in_table(op)
        || op.is_used(ir)
    {
        return false;
    }
    match op.visibility(ir) {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => {
            let is_hidden = |table: Op| {
                table.symbol_name(ir).is_none() || table.visibility(ir) == Visibility::Private
            };
            root.parent(ir).is_none()
                || op
                    .ancestors(ir)
                    .skip(1)
                    .take_while(|&table| table != root)
                    .chain([root])
                    .any(is_hidden)
        }
    }
}

/// Calls `visit` with each symbol that the attributes of `op` name, the tables on the way included.
/// A reference within an op of unknown meaning counts as one to the tables around that op.
pub(crate) fn for_each_referenced(ir: &Ir, op: Op, mut visit: impl FnMut(Op)) {
    op.for_each_symbol_ref(ir, |reference: Attr| {
        let mut table = op
            .ancestors(ir)
            .skip(1)
            .find(|table| table.has(ir, OpFlag::SymbolTable));
        for &name in reference.as_symbol_ref(ir).unwrap_or_default() {
            table = table.and_then(|table| table.symbol(ir, name));
            table.into_iter().for_each(&mut visit);
        }
    });
}

fn live_ops(ir: &Ir, root: Op) -> IdSet {
    let (mut live, mut pending) = (IdSet::default(), vec![root]);
    // The root's own attributes can only mean the symbols within it.
    root.for_each_symbol_ref(ir, |reference| {
        pending.extend(root.resolve_symbol(ir, reference))
    });
    while let Some(owner) = pending.pop() {
        if !live.insert(owner.id()) {
            continue;
        }
        let mut walk = owner.walk(ir);
        while let Some(op) = walk.next() {
            if op != owner && is_discardable(ir, root, op) {
                walk.skip_regions();
            } else if op != root {
                for_each_referenced(ir, op, |symbol| pending.push(symbol));
            }
        }
    }
    live
}
