//! What fusion asks of each op in a block. Many nests look at the same op, so it is worked out once.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use toy_ir::{Ir, Op};

use crate::analysis::{AliasAnalysis, Buffer, Footprint};

/// An op, with all that it holds.
pub(super) struct Summary {
    /// The number of ops.
    pub(super) size: usize,
    pub(super) footprint: Footprint,
    pub(super) buffers: Buffers,
    pub(super) is_speculatable: bool,
    /// The ops in the same block whose results it uses.
    pub(super) definers: Vec<Op>,
}

pub(super) struct Summaries {
    max_size: usize,
    known: FxHashMap<Op, Option<Rc<Summary>>>,
}

impl Summaries {
    pub(super) fn new(max_size: usize) -> Self {
        Self {
            max_size,
            known: FxHashMap::default(),
        }
    }

    /// `None` if the op is too large.
    pub(super) fn of(
        &mut self,
        ir: &Ir,
        aliases: &mut AliasAnalysis,
        op: Op,
    ) -> Option<Rc<Summary>> {
        let summarize = || {
            let size = op.walk(ir).take(self.max_size + 1).count();
            (size <= self.max_size).then(|| {
                let footprint = Footprint::of(ir, aliases, op);
                let mut buffers = Buffers::default();
                for access in &footprint.accesses {
                    buffers.insert(access.buffer, access.writes);
                }
                let definers = op
                    .walk(ir)
                    .flat_map(|inner| inner.operands(ir))
                    .filter_map(|operand| operand.defining_op(ir))
                    .filter(|definer| definer.block(ir) == op.block(ir));
                Rc::new(Summary {
                    size,
                    footprint,
                    buffers,
                    is_speculatable: op.is_speculatable(ir),
                    definers: definers.collect(),
                })
            })
        };
        self.known.entry(op).or_insert_with(summarize).clone()
    }

    /// For an op that has changed, is gone, or is not needed again.
    pub(super) fn forget(&mut self, op: Op) {
        self.known.remove(&op);
    }
}

/// The buffers that are touched, and whether each is written.
#[derive(Default)]
pub(super) struct Buffers {
    /// Each of these aliases itself alone.
    private: FxHashMap<Buffer, bool>,
    shared: FxHashMap<Buffer, bool>,
}

impl Buffers {
    pub(super) fn extend(&mut self, other: &Self) {
        for (&buffer, &writes) in other.private.iter().chain(&other.shared) {
            self.insert(buffer, writes);
        }
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        self.private.keys().any(|it| other.private.contains_key(it))
            || self.shared.keys().any(|it| other.shared.contains_key(it))
    }

    /// Whether one writes to memory that the other may touch.
    pub(super) fn conflicts(&self, other: &Self) -> bool {
        self.private.iter().any(|(buffer, ours)| {
            other
                .private
                .get(buffer)
                .is_some_and(|theirs| ours | theirs)
        }) || self.shared.iter().any(|(buffer, ours)| {
            let mut rivals = other.shared.iter();
            rivals.any(|(&rival, theirs)| ours | theirs && buffer.may_alias(rival))
        })
    }

    fn insert(&mut self, buffer: Buffer, writes: bool) {
        let buffers = if buffer.is_private() {
            &mut self.private
        } else {
            &mut self.shared
        };
        *buffers.entry(buffer).or_default() |= writes;
    }
}
