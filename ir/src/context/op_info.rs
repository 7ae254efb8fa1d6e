//! What a context knows of each registered op beyond its declaration.
//!
//! Registration makes an [`OpInfo`] for each op, and every op in an arena holds its index. An entry is
//! worked out when it is first asked for, since a run uses few of the registered ops and must start quickly.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use super::slots::Slots;
use crate::constraint::{Subject, accepts};
use crate::decl::Predicate;
use crate::natives::Code;
use crate::{Attr, Context, OpKind, Pattern, Type};

/// The tables of one kind of op.
pub(crate) struct OpInfo {
    kind: OpKind,
    /// By the id of a trait or an interface: its method table, if the op has it.
    interfaces: Slots<OnceLock<Option<Code>>>,
    /// Two bits for each of the first ids, to be asked quickly: whether the answer is known, and whether the op has it.
    known: AtomicU64,
    /// For each operand group, result group and property in turn: a bit for each type or attribute
    /// that its constraint has accepted.
    accepted: OnceLock<Box<[Bits]>>,
    patterns: OnceLock<Box<[Pattern]>>,
    /// Whether an op of the kind has been made, in any arena of the context.
    pub(super) is_used: AtomicBool,
}

/// The constraints of one kind of op, each numbered as in [`OpInfo::accepted`].
#[derive(Clone, Copy)]
pub(crate) struct Constraints<'a> {
    context: &'a Context,
    accepted: &'a [Bits],
}

/// A set of numbers. Those of the common types are in the first word.
#[derive(Default)]
struct Bits(AtomicU64, Slots<AtomicU64>);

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
            accepted: OnceLock::new(),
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

impl<'a> Constraints<'a> {
    /// Without an `info`, as for an op of a dialect that is not registered, nothing is remembered.
    #[inline(always)]
    pub(crate) fn new(context: &'a Context, info: Option<&'a OpInfo>) -> Self {
        let accepted = info.map(|info| {
            &**info.accepted.get_or_init(|| {
                let decl = info.kind.decl();
                let count = decl.operands.len() + decl.results.len() + decl.properties.len();
                (0..count).map(|_| Bits::default()).collect()
            })
        });
        let accepted = accepted.unwrap_or_default();
        Self { context, accepted }
    }

    /// [`accepts`], for a type and the constraint with this number.
    #[inline(always)]
    pub(crate) fn accept_type(self, index: usize, predicate: &Predicate, ty: Type) -> bool {
        self.recall(index, predicate, ty.number(), Subject::Type(ty))
    }

    /// The same for an attribute.
    #[inline(always)]
    pub(crate) fn accept_attr(self, index: usize, predicate: &Predicate, attr: Attr) -> bool {
        self.recall(index, predicate, attr.number(), Subject::Attr(attr))
    }

    #[inline(always)]
    fn recall(self, index: usize, predicate: &Predicate, number: u64, subject: Subject) -> bool {
        let word =
            self.accepted
                .get(index)
                .map(|bits| match (number as usize / 64).checked_sub(1) {
                    None => &bits.0,
                    Some(later) => bits.1.get(later),
                });
        let bit = 1 << (number % 64);
        word.is_some_and(|word| word.load(Ordering::Relaxed) & bit != 0)
            || evaluate(self.context, predicate, subject, word, bit)
    }
}

#[inline(never)]
fn evaluate(
    context: &Context,
    predicate: &Predicate,
    subject: Subject,
    word: Option<&AtomicU64>,
    bit: u64,
) -> bool {
    let is_accepted = accepts(context, predicate, subject);
    if let Some(word) = word.filter(|_| is_accepted) {
        word.fetch_or(bit, Ordering::Relaxed);
    }
    is_accepted
}
