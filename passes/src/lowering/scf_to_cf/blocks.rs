//! The steps that the patterns share: moving a region's blocks out, and joining them with branches.

use toy_ir::{Block, Builder, Ir, Op, Region, Values};
use toy_opdefs::cf;

/// Moves the blocks of `region` before `block`, and returns the first of them and the last op.
pub(super) fn splice(ir: &mut Ir, region: Region, block: Block) -> (Block, Op) {
    let first = region.entry(ir);
    let end = region.last_block(ir).and_then(|last| last.last_op(ir));
    ir.move_blocks(
        region,
        block.region(ir).expect("the op is in a region"),
        Some(block),
    );
    first
        .zip(end)
        .expect("the region has a block with a terminator")
}

/// Replaces the terminator `end` with a branch that passes its operands to `target`.
pub(super) fn branch_instead(builder: &mut Builder, end: Op, target: Block) -> cf::BranchOp {
    let operands = Values::from(end.operands(builder));
    let branch = cf::BranchOp::create(
        &mut builder.at(toy_ir::InsertPoint::Before(end)),
        &operands,
        target,
    );
    builder.erase_op(end);
    branch
}

/// Gives `block` an argument for each result of `op`, which they replace.
pub(super) fn replace_with_arguments(ir: &mut Ir, op: Op, block: Block) {
    let location = op.location(ir);
    let arguments: Values = op
        .result_types(ir)
        .into_iter()
        .map(|ty| ir.add_argument(block, ty, location))
        .collect();
    ir.replace_op(op, arguments);
}
