//! Affine expressions, maps and integer sets.
//!
//! These are plain values that need no context. Expressions are simplified as they are built, by
//! MLIR's rules; a rule whose arithmetic would overflow is not applied.

mod build;
mod expr;
mod flatten;
mod map;
mod print;
mod set;

pub use expr::{AffineExpr, AffineKind, AffineOperator, Variable};
pub use flatten::{Flattener, LinearForm, Local, Unknown};
pub use map::AffineMap;
pub use set::{AffineConstraint, IntegerSet};
