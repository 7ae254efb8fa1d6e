//! The part of MLIR's `llvm` dialect that lowering the core dialects produces.
//!
//! An op that is exactly one LLVM instruction or intrinsic says so in an `Instruction` or
//! `Intrinsic` [annotation](toy_ir::OpKind::annotation), so that a back end needs no list of them.

mod aggregate;
mod attributes;
mod build;
mod call;
mod constant;
mod control;
mod directives;
mod flow;
mod fold;
mod function;
mod global;
mod memory;
mod promotion;
mod types;
mod vector;
mod verify;

use aggregate::{PART_TYPE, SHUFFLED_TYPE};
#[doc(hidden)]
pub use attributes::{Passthrough, is_meant_for_llvm, stated_attributes};
pub use build::{call, element_pointer, index, integer, pointer, void};
use constant::materialize;
pub use constant::{check_constant, resize_constant};
use control::CASES;
use directives::{BUNDLES, FLOAT_PREDICATE, INTEGER_PREDICATE, NO_WRAP_FLAGS, OVERFLOW_FLAGS};
pub use types::{is_compatible, part_type};
use types::{is_sized, with_flag};

toy_ir::include_td!("src/llvm/Dialect.td");
