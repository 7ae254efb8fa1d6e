//! Folders and canonicalizations.
//!
//! An op that stands in a `vector.mask` is changed only in place: the region must keep holding just that op.

mod masks;
mod memory;
mod moves;
mod parts;
mod reductions;
mod shapes;

use toy_ir::{Ir, Op};

pub(super) use masks::move_mask;
pub(super) use memory::{fold_transfer, simplify_access, simplify_transfer};
pub(super) use moves::{fold_moves, simplify_moves};
pub(super) use reductions::reduce_one_element;

fn is_masked(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some_and(|it| it.is::<super::MaskOp>(ir))
}
