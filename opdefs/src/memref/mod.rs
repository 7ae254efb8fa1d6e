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
mod syntax;
mod view;

use toy_ir::{Ir, Value};

pub(crate) use canonicalize::bypass_casts;
use canonicalize::{erase_if_never_read, simplify_allocation};
use cast::Alias;
use syntax::{BARE_AFFINE_MAP, SCOPE_RESULTS, TYPE_AND_INITIAL_VALUE};

toy_ir::include_td!("src/memref/Dialect.td");

/// The sizes in the type of a ranked memref.
fn shape_of(ir: &Ir, memref: Value) -> &[i64] {
    memref.ty(ir).shape(ir).unwrap_or_default()
}
