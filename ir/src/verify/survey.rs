//! The first sweep of a scope, which checks each op's structure and lists what is left to check.
//!
//! Each thread remembers the signatures that it has found sound. So for most ops the sweep looks at
//! the operands once, finds the signature, and leaves nothing for later.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::rules::Known;
use super::{Scope, structure};
use crate::arena::Signature;
use crate::{Block, Definition, Op, OpFlag, Result, Value};

/// A thread forgets the signatures that it knows when there are this many.
const MAX_SIGNATURES: usize = 2048;

thread_local! {
    /// With the version of their context. A sweep takes them out, since a predicate may verify too.
    static SIGNATURES: Cell<(u64, FxHashMap<Signature, Known>)> = Cell::default();
}

/// What is left to check.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) steps: Vec<Step>,
    /// The ops with an operand that is not defined before them in their block or in one around it.
    pub(super) far_users: Vec<Op>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// An op with no regions.
    Op(Op, Known),
    EnterOp(Op, Known),
    LeaveOp(Op),
    EnterBlock(Block),
    LeaveBlock(Block),
    /// An isolated op, which is a scope of its own.
    Scope(Op),
}

enum Pending {
    Ops(Op),
    Blocks(Block),
    LeaveOp(Op),
    LeaveBlock(Block),
}

struct Sweep<'a> {
    scope: Scope<'a>,
    signatures: FxHashMap<Signature, Known>,
    /// The ops of the scope around the current one.
    around: SmallVec<[Op; 8]>,
    pending: SmallVec<[Pending; 32]>,
    survey: Survey,
}

impl Survey {
    /// Sweeps the whole scope, from entering its root to leaving it.
    pub(super) fn of_root(scope: Scope) -> Result<Self> {
        Self::of(scope, |sweep| {
            sweep.survey.steps.reserve(64);
            sweep.enter(scope.root, Known::Structure);
            sweep.finish_pending()
        })
    }

    /// Sweeps some ops that are directly in the scope's root.
    pub(super) fn of_ops(scope: Scope, ops: &[Op]) -> Result<Self> {
        Self::of(scope, |sweep| {
            ops.iter().try_for_each(|&op| {
                sweep.op(op)?;
                sweep.finish_pending()
            })
        })
    }

    fn of(scope: Scope, run: impl FnOnce(&mut Sweep) -> Result) -> Result<Self> {
        let (version, mut signatures) = SIGNATURES.take();
        if version != scope.ir.version() {
            signatures.clear();
        }
        let mut sweep = Sweep {
            scope,
            signatures,
            around: SmallVec::new(),
            pending: SmallVec::new(),
            survey: Self::default(),
        };
        let result = run(&mut sweep);
        SIGNATURES.set((scope.ir.version(), sweep.signatures));
        result.map(|()| sweep.survey)
    }
}

impl Sweep<'_> {
    fn finish_pending(&mut self) -> Result {
        let ir = self.scope.ir;
        while let Some(pending) = self.pending.pop() {
            match pending {
                Pending::Ops(first) => {
                    let mut next = Some(first);
                    while let Some(op) = next {
                        next = op.next(ir);
                        if !op.regions(ir).is_empty()
                            && let Some(later) = next.take()
                        {
                            self.pending.push(Pending::Ops(later));
                        }
                        self.op(op)?;
                    }
                }
                Pending::Blocks(block) => {
                    self.survey.steps.push(Step::EnterBlock(block));
                    if let Some(next) = block.next(ir) {
                        self.pending.push(Pending::Blocks(next));
                    }
                    self.pending.push(Pending::LeaveBlock(block));
                    if let Some(first) = block.first_op(ir) {
                        self.pending.push(Pending::Ops(first));
                    }
                }
                Pending::LeaveBlock(block) => self.survey.steps.push(Step::LeaveBlock(block)),
                Pending::LeaveOp(op) => {
                    self.around.pop();
                    self.survey.steps.push(Step::LeaveOp(op));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn op(&mut self, op: Op) -> Result {
        let ir = self.scope.ir;
        if !op.operands(ir).iter().all(|&it| self.is_near(it, op)) {
            structure::verify_links(ir, op)?;
            self.survey.far_users.push(op);
        }
        let signature = op.signature(ir);
        let has_regions = !op.regions(ir).is_empty();
        let known = match signature.as_ref().and_then(|it| self.signatures.get(it)) {
            Some(&known) if !has_regions && op.successors(ir).is_empty() => known,
            Some(&known) => structure::verify_beyond_signature(ir, op).map(|()| known)?,
            None => self.learn(op)?,
        };
        if !has_regions {
            if known != Known::Everything || op.has(ir, OpFlag::Terminator) {
                self.survey.steps.push(Step::Op(op, known));
            }
        } else if op.has(ir, OpFlag::IsolatedFromAbove) {
            self.survey.steps.push(Step::Scope(op));
        } else {
            self.around.push(op);
            self.enter(op, known);
        }
        Ok(())
    }

    #[inline(never)]
    fn learn(&mut self, op: Op) -> Result<Known> {
        let ir = self.scope.ir;
        structure::verify(ir, op)?;
        let Some(signature) = op.signature(ir) else {
            return Ok(Known::Structure);
        };
        if self.signatures.len() == MAX_SIGNATURES {
            self.signatures.clear();
        }
        let known = Known::of(ir, op);
        self.signatures.insert(signature, known);
        Ok(known)
    }

    fn enter(&mut self, op: Op, known: Known) {
        let ir = self.scope.ir;
        self.survey.steps.push(Step::EnterOp(op, known));
        self.pending.push(Pending::LeaveOp(op));
        for entry in op.regions(ir).iter().rev().filter_map(|it| it.entry(ir)) {
            self.pending.push(Pending::Blocks(entry));
        }
    }

    #[inline(always)]
    fn is_near(&self, value: Value, user: Op) -> bool {
        let ir = self.scope.ir;
        if !value.is_live(ir) {
            return false;
        }
        let (block, definer) = match value.definition(ir) {
            Definition::Result(op) => (op.block(ir), Some(op)),
            Definition::Argument(block) => (Some(block), None),
        };
        let is_peer = |op: &Op| op.block(ir) == block;
        let peer = Some(user).filter(is_peer);
        peer.or_else(|| self.around.iter().copied().rfind(is_peer))
            .is_some_and(|peer| definer.is_none_or(|op| op.is_before(ir, peer)))
    }
}
