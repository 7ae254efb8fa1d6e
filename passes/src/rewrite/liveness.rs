//! Erases the ops and block arguments that nothing with an effect depends on, cycles included.

use toy_ir::{Block, Definition, Ir, Op, Region, Value, Values};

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

    for &block in &blocks {
        let keep: Vec<bool> = block
            .arguments(ir)
            .iter()
            .map(|argument| live.values.contains(argument.id()))
            .collect();
        for (branch, index) in block.branches(ir).collect::<Vec<_>>() {
            let passed = branch.successor_operands(ir, index).unwrap_or_default();
            let kept: Values = passed
                .iter()
                .zip(&keep)
                .filter(|(_, keep)| **keep)
                .map(|(value, _)| *value)
                .collect();
            ir.set_successor_operands(branch, index, &kept);
        }
        ir.erase_arguments(block, |index| !keep[index]);
    }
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
        let mut live = Self::default();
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
                    let passed = block.branches(ir).filter_map(|(branch, index)| {
                        branch.successor_operands(ir, index)?.get(position)
                    });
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
        for (index, successor) in op.successors(ir).iter().enumerate() {
            match op.successor_operand_range(ir, index) {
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
