//! Ways round and through blocks: skipping those that only branch on, and joining two in a row.

use rustc_hash::FxHashSet;
use toy_ir::{Block, Definition, InsertPoint, Ir, Op, Value, Values};

use super::{BranchOp, Target};

/// How many unconditional branches are followed in search of an endless loop.
const LOOK_AHEAD: usize = 16;

/// Makes `target` skip the blocks that only branch on, and says whether there were any.
///
/// Those blocks are made to skip each other too, so that a long chain is followed only once.
pub(super) fn skip_forwarders(ir: &mut Ir, target: &mut Target) -> bool {
    let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
    let mut block = target.0;
    while let Some(branch) = forwarding_branch(ir, block) {
        if !seen.insert(block) {
            return false;
        }
        chain.push(branch);
        block = branch.dest(ir);
    }
    let Some(&first) = chain.first().filter(|_| !never_leaves(ir, block)) else {
        return false;
    };
    for pair in chain.windows(2).rev() {
        let (_, operands) = through(ir, pair[1], pair[0].dest(ir), pair[0].dest_operands(ir));
        ir.set_successor(*pair[0], 0, block);
        ir.set_operands(*pair[0], &operands);
    }
    *target = through(ir, first, target.0, &target.1);
    true
}

/// The branch that is all there is to `block`, if nothing else needs the block's arguments.
fn forwarding_branch(ir: &Ir, block: Block) -> Option<BranchOp> {
    let branch = block.first_op(ir)?.cast::<BranchOp>(ir)?;
    let mut users = block
        .arguments(ir)
        .iter()
        .flat_map(|argument| argument.users(ir));
    users.all(|user| user == *branch).then_some(branch)
}

/// Whether `block` soon leads into an endless loop. Branches to such blocks stay as in MLIR.
fn never_leaves(ir: &Ir, block: Block) -> bool {
    let next = |block: &Block| Some(block.last_op(ir)?.cast::<BranchOp>(ir)?.dest(ir));
    let path: Vec<Block> = std::iter::successors(Some(block), next)
        .take(LOOK_AHEAD)
        .collect();
    path.split_last()
        .is_some_and(|(last, earlier)| earlier.contains(last))
}

/// Where `branch`, the only op of `block`, goes when the block is entered with `passed`.
fn through(ir: &Ir, branch: BranchOp, block: Block, passed: &[Value]) -> Target {
    let substitute = |&value: &Value| match value.definition(ir) {
        Definition::Argument(owner) if owner == block => passed[value.index(ir)],
        _ => value,
    };
    (
        branch.dest(ir),
        branch.dest_operands(ir).iter().map(substitute).collect(),
    )
}

/// The branch to `block`, and the position of the block among its successors, if there is only one.
pub(super) fn only_branch(ir: &Ir, block: Block) -> Option<(Op, usize)> {
    let mut branches = block.branches(ir);
    branches.next().filter(|_| branches.next().is_none())
}

/// Makes one block of `first`, which ends with `branch`, and the block that only it leads to.
pub(super) fn join(ir: &mut Ir, first: Block, branch: BranchOp) {
    let (second, passed) = (branch.dest(ir), Values::from(branch.dest_operands(ir)));
    ir.erase_op(*branch);
    // The shorter block moves, so that a long chain is quick to join from either end.
    let first_is_shorter = {
        let mut later = second.ops(ir);
        first.ops(ir).all(|_| later.next().is_some()) && later.nth(LOOK_AHEAD).is_some()
    };
    let Some(region) = first.region(ir).filter(|_| first_is_shorter) else {
        return ir.inline_block(second, InsertPoint::End(first), &passed);
    };
    for (index, &value) in passed.iter().enumerate() {
        ir.replace_all_uses(second.argument(ir, index), value);
    }
    ir.erase_arguments(second, |_| true);
    let old = Values::from(first.arguments(ir));
    let new: Values = old
        .iter()
        .map(|old| ir.add_argument(second, old.ty(ir), old.location(ir)))
        .collect();
    ir.move_block(second, region, Some(first));
    ir.replace_all_branches(first, second);
    ir.inline_block(first, InsertPoint::start(ir, second), &new);
}
