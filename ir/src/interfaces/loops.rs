//! The parts of a loop, as far as the trait `CountedLoop` tells them.

use super::CountedLoop;
use crate::decl::Arity;
use crate::{Block, Ir, Op, OpFoldResult, Value};

/// The range of one induction variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopBounds {
    /// Its first value.
    pub lower: OpFoldResult,
    /// What it stays below.
    pub upper: OpFoldResult,
    /// What it counts by.
    pub step: OpFoldResult,
}

impl<T: Into<OpFoldResult>> From<[T; 3]> for LoopBounds {
    fn from(bounds: [T; 3]) -> Self {
        let [lower, upper, step] = bounds.map(Into::into);
        Self { lower, upper, step }
    }
}

fn counted_body(ir: &Ir, op: Op) -> Option<Block> {
    op.cast::<CountedLoop>(ir)?.regions(ir).first()?.entry(ir)
}

/// The induction variables, and the carried values.
pub(super) fn split_arguments(ir: &Ir, op: Op) -> (&[Value], &[Value]) {
    let arguments = counted_body(ir, op).and_then(|body| body.arguments(ir).split_at_checked(1));
    arguments.unwrap_or_default()
}

pub(super) fn inits(ir: &Ir, op: Op) -> &[Value] {
    match op.kind(ir).decl().operands {
        [before @ .., last] if last.arity == Arity::Variadic && op.is::<CountedLoop>(ir) => {
            op.operand_group(ir, before.len())
        }
        _ => &[],
    }
}

pub(super) fn yielded_values(ir: &Ir, op: Op) -> &[Value] {
    let end = counted_body(ir, op).and_then(|body| body.terminator(ir));
    end.map_or(&[], |end| end.operands(ir))
}
