//! Erases the ops and block arguments that nothing with an effect depends on, cycles included.

use toy_ir::{Block, Definition, Ir, Op, Region, Value};

use super::branches::{Passed, erase_arguments};
use super::regions::nested_regions;
use crate::id_set::IdSet;

/// Says whether anything was erased.
pub(super) fn erase_dead_code(ir: &mut Ir, root: Region) -> bool {
    let live = Liveness::of(ir, root);
    let blocks = nested_regions(ir, root).flat_map(|region| region.blocks(ir).skip(1));
    let has_dead_argument = |block: &Block| {
        block
            .arguments(ir)
            .iter()
            .any(|argument| !live.values.contains(argument.id()))
    };
    let blocks: Vec<Block> = blocks.filter(has_dead_argument).collect();
    let ops: Vec<Op> = root
        .walk(ir)
        .filter(|op| !live.ops.contains(op.id()))
        .collect();

    erase_arguments(ir, &blocks, |argument| !live.values.contains(argument.id()));
    ops.iter().rev().for_each(|&op| ir.erase_op(op));
    !blocks.is_empty() || !ops.is_empty()
}

#[derive(Default)]
struct Liveness {
    ops: IdSet,
    values: IdSet,
    pending: Vec<Value>,
}

impl Liveness {
    fn of(ir: &Ir, root: Region) -> Self {
        let (mut live, mut lists) = (Self::default(), Passed::default());
        for op in root.walk(ir).filter(|op| !op.is_removable(ir)) {
            live.mark_op(ir, op);
        }
        while let Some(value) = live.pending.pop() {
            if !live.values.insert(value.id()) {
                continue;
            }
            match value.definition(ir) {
                Definition::Result(op) => live.mark_op(ir, op),
                Definition::Argument(block) => {
                    let position = value.index(ir);
                    let passed = block
                        .branches(ir)
                        .filter_map(|(branch, index)| lists.get(ir, branch, index)?.get(position));
                    live.pending.extend(passed);
                }
            }
        }
        live
    }

    /// What a branch passes on is live only if the argument that it becomes is.
    fn mark_op(&mut self, ir: &Ir, op: Op) {
        if !self.ops.insert(op.id()) {
            return;
        }
        let (operands, mut next) = (op.operands(ir), 0);
        for (successor, range) in op
            .successors(ir)
            .iter()
            .zip(op.successor_operand_ranges(ir))
        {
            match range {
                Some(range) if range.start >= next => {
                    self.pending.extend(&operands[next..range.start]);
                    next = range.end;
                }
                _ => self.pending.extend(successor.arguments(ir)),
            }
        }
        self.pending.extend(&operands[next..]);
    }
}
