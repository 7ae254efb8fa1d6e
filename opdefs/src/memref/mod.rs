//! The `memref` dialect: buffers in memory, and views of them.
//!
//! An op that gives another view of its operand's memory implements
//! [`ViewLikeOpInterface`](toy_ir::interfaces::ViewLikeOpInterface).

mod access;
mod allocation;
mod build;
mod canonicalize;
mod cast;
mod dma;
pub(crate) mod indexed;
mod layout;
pub(crate) mod promotion;
mod query;
mod reassociation;
mod slice;
mod syntax;
mod view;

use crate::shaped::shape_of;

pub(crate) use build::can_forget;
pub use build::{cast_to, collapse_shape, expand_shape, subview, with_dynamic_layout};
pub(crate) use canonicalize::bypass_casts;
use canonicalize::{erase_if_never_read, simplify_allocation};
use cast::Alias;
pub(crate) use cast::can_cast;
pub use indexed::Axis;
use syntax::{BARE_AFFINE_MAP, SCOPE_RESULTS, TYPE_AND_INITIAL_VALUE};

toy_ir::include_td!("src/memref/Dialect.td");
