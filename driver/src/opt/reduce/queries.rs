//! What several edits ask about ops of any dialect.

use std::collections::HashMap;

use toy_ir::{Block, Ir, Op, OpFlag};

/// The ops that refer to each symbol.
pub(super) type SymbolUsers = HashMap<Op, Vec<Op>>;

pub(super) fn blocks_of(ir: &Ir, op: Op) -> impl Iterator<Item = Block> {
    op.regions(ir).iter().flat_map(|region| region.blocks(ir))
}

/// Whether it is a terminator, or an unregistered op in the place of one.
pub(super) fn may_be_terminator(ir: &Ir, op: Op) -> bool {
    let needs_one = |parent: Op| !parent.has(ir, OpFlag::NoTerminator);
    op.has(ir, OpFlag::Terminator)
        || op.has(ir, OpFlag::Unregistered)
            && op.next(ir).is_none()
            && op.parent(ir).is_some_and(needs_one)
}
