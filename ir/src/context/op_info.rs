//! What a context knows of each registered op beyond its declaration.
//!
//! Registration makes an [`OpInfo`] for each op, and every op in an arena holds its index. An entry is
//! worked out when it is first asked for, since a run uses few of the registered ops and must start quickly.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::slots::Slots;
use crate::natives::Code;
use crate::{Context, OpKind, Pattern};

/// The tables of one kind of op.
pub(crate) struct OpInfo {
    kind: OpKind,
    /// By the id of a trait or an interface: its method table, if the op has it.
    interfaces: Slots<OnceLock<Option<Code>>>,
    /// Two bits for each of the first ids, to be asked quickly: whether the answer is known, and whether the op has it.
    known: AtomicU64,
    patterns: OnceLock<Box<[Pattern]>>,
    /// Whether an op of the kind has been made, in any arena of the context.
    pub(super) is_used: AtomicBool,
}

/// A number that no other trait or interface in the process has.
pub fn new_interface_id() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl OpInfo {
    pub(super) fn new(kind: OpKind) -> Self {
        Self {
            kind,
            interfaces: Slots::default(),
            known: AtomicU64::new(0),
            patterns: OnceLock::new(),
            is_used: AtomicBool::new(false),
        }
    }

    /// Whether the op has the trait or interface `id`, if [`Self::interface`] has found that out.
    #[inline(always)]
    pub(crate) fn has(&self, id: usize) -> Option<bool> {
        let bits = (id < 32).then(|| self.known.load(Ordering::Relaxed) >> (2 * id))?;
        (bits & 2 != 0).then_some(bits & 1 != 0)
    }

    /// What `find` answered the first time that the trait or interface `id` was asked for.
    #[inline]
    pub(crate) fn interface(&self, id: usize, find: impl FnOnce() -> Option<Code>) -> Option<Code> {
        *self.interfaces.get(id).get_or_init(|| {
            let found = find();
            if id < 32 {
                let bits = 2 | u64::from(found.is_some());
                self.known.fetch_or(bits << (2 * id), Ordering::Relaxed);
            }
            found
        })
    }

    /// The patterns of every set with the op at their root, the highest benefit first.
    pub(crate) fn patterns(&self, context: &Context) -> &[Pattern] {
        self.patterns.get_or_init(|| {
            let rooted = context
                .all_patterns()
                .filter(|it| it.root() == self.kind.name());
            let mut patterns: Box<[Pattern]> = rooted.collect();
            patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.benefit()));
            patterns
        })
    }

    pub(super) fn forget_patterns(&mut self) {
        self.patterns.take();
    }

    /// Forgets every answer, since an external model can change them.
    pub(super) fn reset(&mut self) {
        // Every answer is about an op, so a kind that has had none is spared.
        if *self.is_used.get_mut() {
            *self = Self {
                is_used: true.into(),
                ..Self::new(self.kind)
            };
        }
    }
}

/// A context's registry is copied only to be changed, so the copy starts with no answers.
impl Clone for OpInfo {
    fn clone(&self) -> Self {
        Self::new(self.kind)
    }
}
