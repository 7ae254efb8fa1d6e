//! The `memref` dialect: buffers in memory, and views of them.
//!
//! An op that gives another view of its operand's memory implements
//! [`ViewLikeOpInterface`](toy_ir::interfaces::ViewLikeOpInterface).

mod access;
mod allocation;
mod canonicalize;
mod cast;
mod dma;
mod extent;
mod layout;
mod query;
mod reassociation;
mod slice;
mod stack;
mod syntax;
mod view;

use toy_ir::{Effect, EffectKind, Ir, Op, Value};

pub(crate) use canonicalize::bypass_casts;
use canonicalize::{erase_if_never_read, simplify_allocation};
use cast::Alias;
pub use extent::Extent;
pub use stack::{may_take_stack, ops_sharing_stack, restores_stack};
use syntax::{BARE_AFFINE_MAP, SCOPE_RESULTS, TYPE_AND_INITIAL_VALUE};

toy_ir::include_td!("src/memref/Dialect.td");

/// Whether the op itself may end the program, as a call or an assertion can: its effects are not
/// known, or it writes without saying to what.
#[doc(hidden)]
pub fn may_end_program(ir: &Ir, op: Op) -> bool {
    let is_open = |effect: &Effect| effect.kind == EffectKind::Write && effect.value.is_none();
    op.own_effects(ir)
        .is_none_or(|effects| effects.iter().any(is_open))
}

/// The sizes in the type of a ranked memref.
fn shape_of(ir: &Ir, memref: Value) -> &[i64] {
    memref.ty(ir).shape(ir).unwrap_or_default()
}
