//! The ops between two nests that must stay after the first, and so move behind the merged nest.

use rustc_hash::FxHashSet;
use toy_ir::{InsertPoint, Ir, Op};

use super::summary::{Buffers, Summary};

#[derive(Default)]
pub(super) struct Followers {
    ops: Vec<Op>,
    members: FxHashSet<Op>,
    buffers: Buffers,
}

impl Followers {
    pub(super) fn add(&mut self, op: Op, summary: &Summary) {
        self.ops.push(op);
        self.members.insert(op);
        self.buffers.extend(&summary.buffers);
    }

    /// Whether an op must stay after one of them, for a value or for memory.
    pub(super) fn hold_back(&self, op: &Summary) -> bool {
        op.buffers.conflicts(&self.buffers)
            || op
                .definers
                .iter()
                .any(|definer| self.members.contains(definer))
    }

    pub(super) fn move_after(self, ir: &mut Ir, op: Op) {
        let point = InsertPoint::after(ir, op);
        self.ops
            .into_iter()
            .for_each(|follower| ir.move_op(follower, point));
    }
}
