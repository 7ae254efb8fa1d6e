//! How many references each function has, as inlining changes that.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface};
use toy_ir::{Ir, Op};

use crate::analysis::{Analysis, CallGraph, referenced};
use crate::transforms::is_discardable;

pub(super) struct UseCounts {
    /// The graph from before any inlining.
    calls: CallGraph,
    /// The number of references to each function that may be erased once it has none.
    uses: FxHashMap<Op, usize>,
    postponed: Vec<Op>,
}

impl UseCounts {
    /// The counts of the functions within `root`, and those that have a body, callees first.
    pub(super) fn new(ir: &Ir, root: Op) -> (Self, Vec<Op>) {
        let calls = CallGraph::compute(ir, root);
        let discardable = calls
            .functions()
            .iter()
            .filter(|&&op| is_discardable(ir, root, op));
        let uses = discardable.map(|&op| (op, 0)).collect();
        let order = calls
            .callees_first()
            .iter()
            .copied()
            .filter(|&op| has_body(ir, op))
            .collect();
        let mut counts = Self {
            calls,
            uses,
            postponed: Vec::new(),
        };
        counts.count_references(ir, root);
        (counts, order)
    }

    pub(super) fn is_recursive(&self, function: Op) -> bool {
        self.calls.is_recursive(function)
    }

    /// Whether inlining the function's one use can take its body rather than a copy.
    pub(super) fn will_move(&self, ir: &Ir, function: Op) -> bool {
        self.uses.get(&function) == Some(&1)
            && !self.is_recursive(function)
            && function.attribute(ir, "no_inline").is_none()
    }

    pub(super) fn postpone(&mut self, function: Op) {
        self.postponed.push(function);
    }

    /// The functions that postponed calls and are still there, callers first.
    pub(super) fn postponed(&self, ir: &Ir) -> Vec<Op> {
        self.postponed
            .iter()
            .rev()
            .copied()
            .filter(|function| function.is_live(ir))
            .collect()
    }

    /// Counts the references within `owner` once more.
    pub(super) fn count_references(&mut self, ir: &Ir, owner: Op) {
        self.adjust(&referenced(ir, owner), 1);
    }

    /// Takes the references within `owner` off the counts.
    pub(super) fn drop_references(&mut self, ir: &Ir, owner: Op) {
        self.adjust(&referenced(ir, owner), -1);
    }

    /// Brings the counts up to date after `owner`, which had the references `before`, was changed.
    pub(super) fn recount(&mut self, ir: &Ir, owner: Op, before: &[Op]) {
        self.count_references(ir, owner);
        self.adjust(before, -1);
    }

    /// Erases the functions with no references, and those that only they referred to.
    pub(super) fn erase_unused(&mut self, ir: &mut Ir) {
        let mut pending = self.calls.functions().to_vec();
        while let Some(function) = pending.pop() {
            if function.is_live(ir)
                && self.uses.get(&function) == Some(&0)
                && has_body(ir, function)
            {
                let targets = referenced(ir, function);
                self.adjust(&targets, -1);
                pending.extend(targets);
                ir.erase_op(function);
            }
        }
    }

    fn adjust(&mut self, targets: &[Op], change: isize) {
        for target in targets {
            self.uses
                .entry(*target)
                .and_modify(|count| *count = count.saturating_add_signed(change));
        }
    }
}

fn has_body(ir: &Ir, function: Op) -> bool {
    function
        .cast::<CallableOpInterface>(ir)
        .is_some_and(|it| it.callable_region(ir).is_some())
}

/// The calls within `owner`, apart from those of the functions within it.
pub(super) fn calls_within(ir: &Ir, owner: Op) -> Vec<CallOpInterface> {
    let (mut calls, mut walk) = (Vec::new(), owner.walk(ir));
    while let Some(op) = walk.next() {
        calls.extend(op.cast::<CallOpInterface>(ir));
        if op != owner && op.is::<CallableOpInterface>(ir) {
            walk.skip_regions();
        }
    }
    calls
}
