//! Which functions refer to which.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Ir, Op};

use super::{Analysis, components};
use crate::transforms::for_each_referenced;

/// The functions within an op, and their references to each other. Any reference counts as a call, since
/// canonicalization may turn it into one.
#[derive(Debug)]
pub struct CallGraph {
    functions: Vec<Op>,
    numbers: FxHashMap<Op, usize>,
    edges: Vec<Vec<usize>>,
    order: Vec<Op>,
    recursive: FxHashSet<Op>,
}

impl Analysis for CallGraph {
    fn compute(ir: &Ir, root: Op) -> Self {
        let within = root.walk(ir).skip(1);
        let functions: Vec<Op> = within
            .filter(|op| op.is::<CallableOpInterface>(ir))
            .collect();
        let numbers: FxHashMap<Op, usize> = functions.iter().copied().zip(0..).collect();
        let targets = |&function: &Op| {
            let symbols = referenced(ir, function).into_iter();
            symbols
                .filter_map(|target| numbers.get(&target).copied())
                .collect()
        };
        let edges: Vec<Vec<usize>> = functions.iter().map(targets).collect();
        let (mut order, mut recursive) = (Vec::new(), FxHashSet::default());
        for component in components(&edges) {
            let members = component.iter().map(|&number| functions[number]);
            if component.len() > 1 || edges[component[0]].contains(&component[0]) {
                recursive.extend(members.clone());
            }
            order.extend(members);
        }
        Self {
            functions,
            numbers,
            edges,
            order,
            recursive,
        }
    }
}

impl CallGraph {
    /// The functions, in the order of the IR.
    pub fn functions(&self) -> &[Op] {
        &self.functions
    }

    /// The functions, each after those that it refers to, but for cycles.
    pub fn callees_first(&self) -> &[Op] {
        &self.order
    }

    /// The functions that `function` refers to, once for each reference.
    pub fn callees(&self, function: Op) -> impl Iterator<Item = Op> {
        let edges = self
            .numbers
            .get(&function)
            .map(|&number| &self.edges[number]);
        edges
            .into_iter()
            .flatten()
            .map(|&number| self.functions[number])
    }

    /// Whether references lead from `function` back to it.
    pub fn is_recursive(&self, function: Op) -> bool {
        self.recursive.contains(&function)
    }
}

/// The symbols that `owner` and the ops within it refer to, once for each reference.
pub(crate) fn referenced(ir: &Ir, owner: Op) -> Vec<Op> {
    let mut symbols = Vec::new();
    owner
        .walk(ir)
        .for_each(|op| for_each_referenced(ir, op, |symbol| symbols.push(symbol)));
    symbols
}
