//! Pieces of verifiers that several dialects share.

use std::fmt::Display;

use rustc_hash::FxHashSet;
use toy_ir::{Diagnostic, Ir, Op, Region, Result};

/// Fails with `message`, after the op's name, unless the condition holds.
pub(crate) fn require(ir: &Ir, op: Op, holds: bool, message: impl Display) -> Result {
    if holds {
        Ok(())
    } else {
        Err(op.error(ir, message))
    }
}

/// An error that does not start with the op's name, as some of MLIR's do not.
pub(crate) fn plain_error(ir: &Ir, op: Op, message: impl Display) -> Diagnostic {
    Diagnostic::error(op.location(ir), message)
}

/// Like [`require`], with a [`plain_error`].
pub(crate) fn require_plain(ir: &Ir, op: Op, holds: bool, message: impl Display) -> Result {
    if holds {
        Ok(())
    } else {
        Err(plain_error(ir, op, message))
    }
}

/// A switch has one region for each of its values, which are distinct.
pub(crate) fn verify_cases(ir: &Ir, op: Op, values: &[i64], regions: &[Region]) -> Result {
    let (region_count, value_count) = (regions.len(), values.len());
    let message = format_args!("has {region_count} case regions but {value_count} case values");
    require(ir, op, region_count == value_count, message)?;
    let mut seen = FxHashSet::default();
    match values.iter().find(|&&value| !seen.insert(value)) {
        Some(value) => Err(op.error(ir, format_args!("has duplicate case value: {value}"))),
        None => Ok(()),
    }
}

/// Returns from a verifier with a message, after the op's name, unless the condition holds.
macro_rules! check {
    ($ir:expr, $op:expr, $holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(::toy_ir::Op::error(::toy_ir::OpView::op($op), $ir, format_args!($($message)+)));
        }
    };
}
pub(crate) use check;

/// Defines a view of any op, for the models of interfaces that several ops share.
macro_rules! shared_model {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name(pub(crate) ::toy_ir::Op);

        impl ::toy_ir::OpView for $name {
            fn cast(_: &::toy_ir::Ir, op: ::toy_ir::Op) -> Option<Self> {
                Some(Self(op))
            }

            fn op(self) -> ::toy_ir::Op {
                self.0
            }
        }
    };
}
pub(crate) use shared_model;
