//! The error of a lowering that cannot take an op.

use std::fmt::Display;

use toy_ir::{Diagnostic, Ir, Op};

/// Why `op` cannot be lowered. The conversion driver puts the op's name before the reason.
pub(super) fn refusal(ir: &Ir, op: Op, reason: impl Display) -> Diagnostic {
    Diagnostic::error(op.location(ir), reason)
}
