//! Affine expressions, maps and integer sets.
//!
//! These are plain values that need no context. Expressions are simplified as they are built, by
//! MLIR's rules; a rule whose arithmetic would overflow is not applied.
//!
//! ```
//! use toy_ir::affine::{AffineExpr, AffineMap};
//!
//! let (row, column) = (AffineExpr::dim(0), AffineExpr::dim(1));
//! let offset = AffineMap::new(2, 0, [row * 8 + column]);
//! assert_eq!(offset.to_string(), "(d0, d1) -> (d0 * 8 + d1)");
//! assert_eq!(offset.evaluate(&[2, 3]), Some(vec![19]));
//! ```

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
