//! `remove-dead-values`: liveness, solved backward.
//!
//! Code that cannot run stays valid, so it counts as running here. Whatever cannot be given fewer operands or
//! results is opaque, which keeps all that goes into it.

use rustc_hash::FxHashSet;
use toy_ir::dataflow::PromotableRegionOpInterface;
use toy_ir::decl::Arity;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface, FunctionOpInterface};
use toy_ir::{Attr, Builder, Ir, Op, Result, Value, Values};

use super::RemoveDeadValues;
use super::carried::edit_last_operands;
use crate::dataflow::calls::exits;
use crate::dataflow::graph::{FlowGraph, Role};
use crate::dataflow::propagation::Reached;
use crate::dataflow::sparse::solve_backward;
use crate::dataflow::{Direction, SparseAnalysis, SparseFacts};
use crate::{Pass, PassRun};

struct Liveness;

impl SparseAnalysis for Liveness {
    type Fact = bool;
    const DIRECTION: Direction = Direction::Backward;

    fn unknown(&self, _: &Ir, _: Value) -> bool {
        true
    }

    fn transfer(&self, ir: &Ir, op: Op, _: Value, live: &SparseFacts<bool>) -> bool {
        is_needed(ir, op, live)
    }
}

fn is_needed(ir: &Ir, op: Op, live: &SparseFacts<bool>) -> bool {
    op.results(ir).any(|result| live.get(result) == Some(&true)) || !op.is_removable(ir)
}

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let graph = FlowGraph::through(ir, root, &|op| can_shrink(ir, op));
        let live = solve_backward(ir, &graph, Reached::everything(ir, &graph), &Liveness);
        let doomed = Doomed::new(ir, &graph, &live);
        let ops = graph.nodes.iter().map(|node| node.op);
        let (needed, dead): (Vec<Op>, Vec<Op>) = ops.partition(|&op| is_needed(ir, op, &live));
        needed.iter().for_each(|&op| doomed.erase_operands(ir, op));
        dead.into_iter().rev().for_each(|op| ir.erase_op(op));
        let needed = Vec::from_iter(needed.into_iter().filter(|op| op.is_live(ir)));
        needed.iter().for_each(|&op| doomed.erase_arguments(ir, op));
        needed.iter().for_each(|&op| doomed.erase_results(ir, op));
        Ok(())
    }
}

/// Whether the function, the call or the op with regions can do with fewer values.
fn can_shrink(ir: &Ir, op: Op) -> bool {
    let passes_list =
        |op: Op| matches!(op.kind(ir).decl().operands, [only] if only.arity == Arity::Variadic);
    if op.is::<CallOpInterface>(ir) {
        passes_list(op)
            && matches!(op.kind(ir).decl().results, [only] if only.arity == Arity::Variadic)
    } else if op.is::<FunctionOpInterface>(ir) {
        op.regions(ir)
            .iter()
            .all(|&body| exits(ir, body).all(passes_list))
    } else {
        op.is::<PromotableRegionOpInterface>(ir)
    }
}

/// The dead inputs that can go, and the operands that are passed to them. One operand may be passed to several
/// inputs, which can only go together.
struct Doomed {
    inputs: FxHashSet<Value>,
    operands: FxHashSet<(Op, usize)>,
}

impl Doomed {
    fn new(ir: &Ir, graph: &FlowGraph, live: &SparseFacts<bool>) -> Self {
        let mut operands = FxHashSet::default();
        for node in graph.nodes.iter().filter(|node| node.role != Role::Exit) {
            for index in 0..node.op.operands(ir).len() {
                let receivers = graph.receivers(node.op, index);
                if !receivers.is_empty() && receivers.iter().all(|it| live.get(it.1) != Some(&true))
                {
                    operands.insert((node.op, index));
                }
            }
        }
        let receivers = operands
            .iter()
            .flat_map(|&(op, index)| graph.receivers(op, index));
        let inputs = receivers.map(|&(_, input)| input).collect();
        Self { inputs, operands }
    }

    fn erase_operands(&self, ir: &mut Ir, op: Op) {
        let count = op.operands(ir).len();
        let kept = Vec::from_iter((0..count).map(|index| !self.operands.contains(&(op, index))));
        if !kept.contains(&false) {
            return;
        }
        if !op.successors(ir).is_empty() {
            return ir.edit_successor_operands(op, |ir, block, passed| {
                *passed = only(passed, &self.kept(block.arguments(ir).iter().copied()));
            });
        }
        edit_last_operands(ir, op, |passed| {
            *passed = only(passed, &kept[count - passed.len()..])
        });
        if op.is::<CallOpInterface>(ir) {
            keep_dictionaries(ir, op, "arg_attrs", &kept);
        } else if let Some(function) = op
            .parent(ir)
            .and_then(|it| it.cast::<CallableOpInterface>(ir))
        {
            // The first return to lose operands changes the signature for all.
            let (inputs, results) = function.signature(ir);
            if op.next(ir).is_none() && results.len() == count {
                let results: Vec<_> = only(&results, &kept);
                function.set_signature(&mut Builder::new(ir), &inputs, &results);
                keep_dictionaries(ir, *function, "res_attrs", &kept);
            }
        }
    }

    fn erase_arguments(&self, ir: &mut Ir, op: Op) {
        for block in Vec::from_iter(op.regions(ir).iter().flat_map(|region| region.blocks(ir))) {
            let kept = self.kept(block.arguments(ir).iter().copied());
            if !kept.contains(&false) {
                continue;
            }
            ir.erase_arguments(block, |index| !kept[index]);
            if let Some(function) = op
                .cast::<CallableOpInterface>(ir)
                .filter(|_| block.is_entry(ir))
            {
                let (inputs, results) = (block.argument_types(ir), function.signature(ir).1);
                function.set_signature(&mut Builder::new(ir), &inputs, &results);
                keep_dictionaries(ir, op, "arg_attrs", &kept);
            }
        }
    }

    fn erase_results(&self, ir: &mut Ir, op: Op) {
        let kept = self.kept(op.results(ir));
        if !kept.contains(&false) {
            return;
        }
        let results: Values = only(&Values::from_iter(op.results(ir)), &kept);
        let types = ir.types_of(&results);
        let new = Builder::before(ir, op).create_like(op, &types);
        keep_dictionaries(ir, new, "res_attrs", &kept);
        for (old, new) in results.into_iter().zip(new.results(ir)) {
            ir.replace_all_uses(old, new);
        }
        ir.erase_op(op);
    }

    fn kept(&self, inputs: impl Iterator<Item = Value>) -> Vec<bool> {
        inputs.map(|input| !self.inputs.contains(&input)).collect()
    }
}

fn only<T: Copy, List: FromIterator<T>>(items: &[T], kept: &[bool]) -> List {
    items
        .iter()
        .zip(kept)
        .filter(|pair| *pair.1)
        .map(|pair| *pair.0)
        .collect()
}

/// Keeps the attributes of the arguments or results that stay.
fn keep_dictionaries(ir: &mut Ir, op: Op, name: &str, kept: &[bool]) {
    if let Some(all) = op.attribute(ir, name).and_then(|it| it.as_array(ir)) {
        let left: Vec<Attr> = only(all, kept);
        let says_anything = left.iter().any(|&it| it != Attr::EMPTY_DICTIONARY);
        ir.set_attribute(op, name, says_anything.then(|| Attr::array(ir, &left)));
    }
}
