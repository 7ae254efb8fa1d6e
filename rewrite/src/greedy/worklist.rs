//! A stack of ops in which no op stands twice.

use toy_ir::Op;

use crate::id_set::IdSet;

#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    members: IdSet,
}

impl Worklist {
    /// Empties it, and makes room for `ops`.
    pub(super) fn reset(&mut self, ops: &[Op]) {
        self.stack.clear();
        self.stack.reserve(ops.len());
        self.members = IdSet::default();
        // Clearing some thousands of bits costs less than hashing the ops of a small function.
        let last = ops.last().map_or(0, |op| op.id());
        self.members
            .make_room(ops.len() + 256 + (last / 8).min(8192));
    }

    #[inline]
    pub(super) fn push(&mut self, op: Op) {
        if self.members.insert(op.id()) {
            self.stack.push(op);
        }
    }

    /// The op may have been erased since it was pushed.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Op> {
        let op = self.stack.pop()?;
        self.members.remove(op.id());
        Some(op)
    }

    pub(super) fn reverse(&mut self) {
        self.stack.reverse();
    }
}
