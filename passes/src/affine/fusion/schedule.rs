//! The ops between two nests that must stay after the first, and so move behind the merged nest.

use rustc_hash::FxHashSet;
use toy_ir::{InsertPoint, Ir, Op};

use super::summary::{Buffers, Summary};

#[derive(Default)]
pub(super) struct Followers {
    ops: Vec<Op>,
    members: FxHashSet<Op>,
    buffers: Buffers,
    may_not_return: bool,
}

impl Followers {
    pub(super) fn add(&mut self, op: Op, summary: &Summary) {
        self.ops.push(op);
        self.members.insert(op);
        self.buffers.extend(&summary.buffers);
        self.may_not_return |= summary.footprint.may_not_return;
    }

    /// Whether an op must stay after one of them: for a value, for memory, or because it may trap
    /// in a run that they would have ended.
    pub(super) fn hold_back(&self, op: &Summary) -> bool {
        self.may_not_return && !op.is_speculatable
            || op.buffers.conflicts(&self.buffers)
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
