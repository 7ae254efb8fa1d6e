//! The edits that simplify control flow.

use std::collections::HashSet;

use toy_ir::decl::{Arity, Presence};
use toy_ir::{Block, InsertPoint, Ir, Op, OpFlag, OpKind, OpState, Region};

/// Replaces `branch` with one that always goes to the successor with this number.
pub(super) fn choose_successor(ir: &mut Ir, branch: Op, number: usize) {
    let Some(kind) = plain_branch(ir, branch) else {
        return;
    };
    let target = branch.successors(ir)[number];
    let mut state = OpState::new(kind, branch.location(ir));
    state.successors.push(target);
    let operands = branch.successor_operands(ir, number);
    state.operands = operands.unwrap_or_default().into();
    let plain = ir.create_op(&state);
    ir.move_op(plain, InsertPoint::Before(branch));
    ir.erase_op(branch);
}

/// The op of the same dialect that has one successor, and only the operands that it passes there.
fn plain_branch(ir: &Ir, branch: Op) -> Option<OpKind> {
    let own = branch.kind(ir);
    let is_plain = |kind: &OpKind| {
        let decl = kind.decl();
        let mut presences = decl.properties.iter().map(|it| &it.presence);
        kind.dialect() == own.dialect()
            && decl.successors.len() == 1
            && decl.results.is_empty()
            && (decl.operands.iter()).all(|it| matches!(it.arity, Arity::Variadic))
            && !presences.any(|it| matches!(it, Presence::Required))
    };
    if own.has(OpFlag::Unregistered) {
        return Some(own).filter(|_| !branch.is_used(ir));
    }
    ir.op_kinds().filter(is_plain).min_by_key(|it| it.name())
}

/// The one successor of `branch`, if nothing else leads there and its arguments are known.
pub(super) fn mergeable_successor(ir: &Ir, branch: Op) -> Option<Block> {
    let &[target] = branch.successors(ir) else {
        return None;
    };
    let operands = branch.successor_operands(ir, 0).unwrap_or_default();
    let is_mergeable = target.branches(ir).count() == 1
        && Some(target) != branch.block(ir)
        && !branch.is_used(ir)
        && operands.len() == target.arguments(ir).len();
    is_mergeable.then_some(target)
}

pub(super) fn merge(ir: &mut Ir, branch: Op) {
    if let Some(target) = mergeable_successor(ir, branch) {
        let operands = branch
            .successor_operands(ir, 0)
            .unwrap_or_default()
            .to_vec();
        let point = InsertPoint::after(ir, branch);
        ir.erase_op(branch);
        ir.inline_block(target, point, &operands);
    }
}

pub(super) fn erase_unreachable(ir: &mut Ir, region: Region) {
    let (mut reached, mut pending) = (HashSet::new(), Vec::from_iter(region.entry(ir)));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(block.successors(ir));
        }
    }
    for block in region.blocks(ir).collect::<Vec<_>>() {
        if !reached.contains(&block) {
            ir.erase_block(block);
        }
    }
}
