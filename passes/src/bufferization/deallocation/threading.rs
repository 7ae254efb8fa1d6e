//! Makes each block take the memrefs that it needs from other blocks as arguments, so that ownership can follow them.

use rustc_hash::FxHashMap;
use toy_ir::{Block, Ir, Region, Value, Values};

use super::classes::Classes;

pub(super) fn pass_as_arguments(ir: &mut Ir, region: Region, classes: &mut Classes) {
    if region.entry(ir) == region.last_block(ir) {
        return;
    }
    for home in Vec::from_iter(region.blocks(ir)) {
        let defined = home
            .arguments(ir)
            .iter()
            .copied()
            .chain(home.ops(ir).flat_map(|op| op.results(ir)));
        for value in Vec::from_iter(defined.filter(|&value| classes.is_tracked(value))) {
            thread(ir, value, home, classes);
        }
    }
}

fn thread(ir: &mut Ir, value: Value, home: Block, classes: &mut Classes) {
    let block_of = |op: toy_ir::Op| {
        std::iter::once(op)
            .chain(op.ancestors(ir))
            .filter_map(|it| it.block(ir))
            .find(|it| it.region(ir) == home.region(ir))
    };
    let uses: Vec<_> = value
        .uses(ir)
        .filter_map(|used| Some((used, block_of(used.op)?)))
        .collect();
    let (mut names, mut needy) = (FxHashMap::from_iter([(home, value)]), Vec::new());
    let mut pending: Vec<Block> = uses.iter().map(|it| it.1).collect();
    while let Some(block) = pending.pop() {
        if !names.contains_key(&block) && !block.is_entry(ir) {
            let argument = ir.add_argument(block, value.ty(ir), value.location(ir));
            classes.join(value, argument);
            names.insert(block, argument);
            needy.push(block);
            pending.extend(block.predecessors(ir));
        }
    }
    for (used, block) in uses {
        ir.set_operand(
            used.op,
            used.index,
            names.get(&block).copied().unwrap_or(value),
        );
    }
    for (branch, index) in Vec::from_iter(needy.into_iter().flat_map(|block| block.branches(ir))) {
        let mut operands = Values::from(branch.successor_operands(ir, index).unwrap_or_default());
        operands.push(
            branch
                .block(ir)
                .and_then(|block| names.get(&block).copied())
                .unwrap_or(value),
        );
        ir.set_successor_operands(branch, index, &operands);
    }
}
