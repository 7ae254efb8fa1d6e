//! The ops between two nests that must stay after the first, and so move behind the merged nest.

use rustc_hash::FxHashSet;
use toy_ir::{InsertPoint, Ir, Op};

use crate::analysis::Footprint;

#[derive(Default)]
pub(super) struct Followers {
    ops: Vec<Op>,
    members: FxHashSet<Op>,
    footprint: Footprint,
}

impl Followers {
    pub(super) fn add(&mut self, op: Op, footprint: Footprint) {
        self.ops.push(op);
        self.members.insert(op);
        self.footprint.touches.extend(footprint.touches);
    }

    /// Whether `op` must stay after one of them, for a value or for memory.
    pub(super) fn hold_back(&self, ir: &Ir, op: Op, footprint: &Footprint) -> bool {
        let mut definers = op
            .walk(ir)
            .flat_map(|inner| inner.operands(ir))
            .filter_map(|operand| operand.defining_op(ir));
        !self.ops.is_empty()
            && (definers.any(|definer| self.members.contains(&definer))
                || footprint.conflicts(&self.footprint).next().is_some())
    }

    pub(super) fn move_after(self, ir: &mut Ir, op: Op) {
        let point = InsertPoint::after(ir, op);
        self.ops
            .into_iter()
            .for_each(|follower| ir.move_op(follower, point));
    }
}
