//! Checks symbols, symbol tables and the ops that refer to symbols.

use rayon::prelude::*;

use super::PARALLEL_SCOPES;
use crate::interfaces::SymbolUserOpInterface;
use crate::symbols::VISIBILITY;
use crate::{Diagnostic, Ir, Op, OpFlag, Result, Visibility};

#[inline(never)]
pub(super) fn verify_symbol(ir: &Ir, op: Op) -> Result {
    if op.symbol_name(ir).is_none() {
        if op.has(ir, OpFlag::OptionalSymbol) {
            return Ok(());
        }
        return Err(op.error(ir, "requires string attribute 'sym_name'"));
    }
    if let Some(visibility) = op.attribute(ir, VISIBILITY) {
        let text = visibility.display(ir);
        let Some(keyword) = visibility.as_str(ir) else {
            return Err(op.error(ir, format_args!("requires visibility attribute '{VISIBILITY}' to be a string attribute, but got {text}")));
        };
        if Visibility::from_keyword(keyword).is_none() {
            return Err(op.error(ir, format_args!(r#"visibility expected to be one of ["public", "private", "nested"], but got {text}"#)));
        }
    }
    if op.parent(ir).is_some_and(|parent| {
        !parent.has(ir, OpFlag::SymbolTable) && !parent.has(ir, OpFlag::Unregistered)
    }) {
        return Err(op.error(ir, "symbol's parent must have the SymbolTable trait"));
    }
    Ok(())
}

#[inline(never)]
pub(super) fn verify_table(ir: &Ir, table: Op) -> Result {
    let &[region] = table.regions(ir) else {
        return Err(table.error(
            ir,
            "Operations with a 'SymbolTable' must have exactly one region",
        ));
    };
    let Some(block) = region.only_block(ir) else {
        return Err(table.error(
            ir,
            "Operations with a 'SymbolTable' must have exactly one block",
        ));
    };
    for (op, name) in block
        .ops(ir)
        .filter_map(|op| Some((op, op.symbol_name(ir)?)))
    {
        if let Some(first) = ir
            .symbols_named(block, name)
            .iter()
            .find(|other| other.is_before(ir, op))
        {
            let name = String::from_utf8_lossy(name.as_bytes(ir).unwrap_or_default());
            let error = Diagnostic::error(
                op.location(ir),
                format_args!("redefinition of symbol named '{name}'"),
            );
            return Err(error.with_note(first.location(ir), "see existing symbol definition here"));
        }
    }
    let ops: Vec<Op> = block.ops(ir).collect();
    let fault = |&op: &Op| verify_uses(ir, op).err();
    let first = if ops.len() >= PARALLEL_SCOPES && ir.is_threaded() {
        ir.in_parallel(|| ops.par_iter().find_map_first(fault))
    } else {
        ops.iter().find_map(fault)
    };
    first.map_or(Ok(()), Err)
}

/// Checks the references of `root`, and of the ops within it that have the same symbol table.
fn verify_uses(ir: &Ir, root: Op) -> Result {
    let mut walk = root.walk(ir);
    while let Some(op) = walk.next() {
        if let Some(user) = op.cast::<SymbolUserOpInterface>(ir) {
            user.verify_symbol_uses(ir)?;
        }
        if op.has(ir, OpFlag::SymbolTable) {
            walk.skip_regions();
        }
    }
    Ok(())
}
