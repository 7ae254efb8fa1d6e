//! Which functions refer to which, and how many references each has.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface};
use toy_ir::{Ir, Op};

use crate::analysis::components;
use crate::transforms::symbol_dce::{for_each_referenced, is_discardable};

pub(super) struct CallGraph {
    functions: Vec<Op>,
    /// The number of references to each function that may be erased once it has none.
    uses: FxHashMap<Op, usize>,
    recursive: FxHashSet<Op>,
    postponed: Vec<Op>,
}

impl CallGraph {
    /// The graph of the functions within `root`, and those functions, each after the ones that it
    /// refers to. Any reference counts, since canonicalization may turn it into a call.
    pub(super) fn new(ir: &Ir, root: Op) -> (Self, Vec<Op>) {
        let functions: Vec<Op> = root
            .walk(ir)
            .skip(1)
            .filter(|op| op.is::<CallableOpInterface>(ir))
            .collect();
        let uses = functions
            .iter()
            .filter(|&&op| is_discardable(ir, root, op))
            .map(|&op| (op, 0))
            .collect();
        let mut graph = Self {
            functions,
            uses,
            recursive: FxHashSet::default(),
            postponed: Vec::new(),
        };
        graph.count_references(ir, root);

        let numbers: FxHashMap<Op, usize> = graph.functions.iter().copied().zip(0..).collect();
        let targets = |&function: &Op| {
            referenced(ir, function)
                .iter()
                .filter_map(|target| numbers.get(target).copied())
                .collect()
        };
        let edges: Vec<Vec<usize>> = graph.functions.iter().map(targets).collect();
        let mut order = Vec::new();
        for component in components(&edges) {
            let members = component.iter().map(|&number| graph.functions[number]);
            if component.len() > 1 || edges[component[0]].contains(&component[0]) {
                graph.recursive.extend(members.clone());
            }
            order.extend(members.filter(|op| {
                op.cast::<CallableOpInterface>(ir)
                    .and_then(|it| it.callable_region(ir))
                    .is_some()
            }));
        }
        (graph, order)
    }

    pub(super) fn is_recursive(&self, function: Op) -> bool {
        self.recursive.contains(&function)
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
        let mut pending = self.functions.clone();
        while let Some(function) = pending.pop() {
            let has_body = || {
                function
                    .cast::<CallableOpInterface>(ir)
                    .and_then(|it| it.callable_region(ir))
                    .is_some()
            };
            if function.is_live(ir) && self.uses.get(&function) == Some(&0) && has_body() {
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

/// The symbols that `owner` and the ops within it refer to, once for each reference.
pub(super) fn referenced(ir: &Ir, owner: Op) -> Vec<Op> {
    let mut symbols = Vec::new();
    owner
        .walk(ir)
        .for_each(|op| for_each_referenced(ir, op, |symbol| symbols.push(symbol)));
    symbols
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
