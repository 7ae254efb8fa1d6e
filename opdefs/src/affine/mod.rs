//! The `affine` dialect: loops, conditions and memory accesses whose indices are affine.
//!
//! Besides the ops, this module has what passes need in order to keep them valid: [`is_valid_dim`]
//! and [`is_valid_symbol`], and [`AffineValueMap`], a map together with its operands.

mod basis;
mod build;
mod control;
mod dma;
mod fold;
mod interval;
mod promotion;
mod roles;
mod slots;
mod speculation;
mod subscripts;
mod syntax;
mod value_map;
mod verify;

use toy_ir::affine::AffineMap;

pub use basis::BasisSize;
pub use build::{apply, build_loop_nest, load, store, store_at};
pub use control::ParallelDimension;
pub use fold::legalize_symbols;
pub use interval::{Interval, Intervals, LoopIntervals};
pub use roles::{is_valid_dim, is_valid_symbol};
pub use speculation::division_by_non_positive;
#[doc(hidden)]
pub use subscripts::{compose_subscripts, has_subscripts};
pub use value_map::AffineValueMap;
#[doc(hidden)]
pub use verify::verify_access;

toy_ir::include_td!("src/affine/Dialect.td");
