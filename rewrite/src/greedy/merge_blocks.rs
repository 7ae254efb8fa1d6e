//! The aggressive simplifications: one block for several that do the same, and no argument for a
//! value that is always the same. Every block must be reachable.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toy_ir::{Attr, Block, Ir, Op, OpKind, Region, Type, Value, Values};

use super::branches::{Passed, edit_passed, erase_arguments};
use super::regions::nested_regions;
use crate::id_set::IdSet;

/// Says whether anything within `root` changed.
pub(super) fn simplify(ir: &mut Ir, root: Region) -> bool {
    let blocks: Vec<Block> = nested_regions(ir, root)
        .flat_map(|region| region.blocks(ir).skip(1))
        .collect();
    let mut changed = false;
    let positions: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let mut candidates = blocks.clone();
    while !candidates.is_empty() {
        let leaders = merge_alike(ir, &candidates);
        changed |= !leaders.is_empty();
        // Blocks that are alike have the same successors, so only these can have become so.
        let predecessors = leaders.iter().flat_map(|leader| leader.predecessors(ir));
        candidates = predecessors.filter(|block| !block.is_entry(ir)).collect();
        candidates.sort_by_key(|block| positions[block]);
        candidates.dedup();
    }
    drop_redundant_arguments(ir, blocks) || changed
}

/// A piece of the description of a block, which leaves out which outer values it uses.
#[derive(PartialEq, Eq, Hash)]
enum Piece {
    Op(OpKind, Attr),
    Property(Option<Attr>),
    Successor(Block),
    Defines(Type),
    UsesOwn(usize),
    UsesOuter(Type),
}

/// The description of `block`, if it can be merged: it has no regions, and keeps its values to itself.
fn describe(ir: &Ir, block: Block) -> Option<Vec<Piece>> {
    let (mut pieces, mut numbers) = (Vec::new(), FxHashMap::default());
    let results = block.ops(ir).flat_map(|op| op.results(ir));
    for value in block.arguments(ir).iter().copied().chain(results) {
        if value.users(ir).any(|user| user.block(ir) != Some(block)) {
            return None;
        }
        numbers.insert(value, numbers.len());
    }
    pieces.extend(block.argument_types(ir).into_iter().map(Piece::Defines));
    for op in block.ops(ir) {
        if op.regions(ir).iter().any(|region| !region.is_empty(ir)) {
            return None;
        }
        pieces.push(Piece::Op(op.kind(ir), op.attribute_dictionary(ir)));
        pieces.extend(op.properties(ir).iter().copied().map(Piece::Property));
        pieces.extend(op.successors(ir).iter().copied().map(Piece::Successor));
        pieces.extend(op.result_types(ir).into_iter().map(Piece::Defines));
        pieces.extend(
            op.operands(ir)
                .iter()
                .map(|operand| match numbers.get(operand) {
                    Some(&number) => Piece::UsesOwn(number),
                    None => Piece::UsesOuter(operand.ty(ir)),
                }),
        );
    }
    Some(pieces)
}

/// Merges the blocks that are alike into the first of them, and returns those that so remain.
fn merge_alike(ir: &mut Ir, blocks: &[Block]) -> Vec<Block> {
    let mut groups: IndexMap<_, Vec<Block>, FxBuildHasher> = IndexMap::default();
    for &block in blocks {
        if let Some(description) = describe(ir, block) {
            groups
                .entry((block.region(ir), description))
                .or_default()
                .push(block);
        }
    }
    let mut leaders = Vec::new();
    for ((_, description), mut group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
        // An earlier merge may have changed a block's terminator.
        group.retain(|&block| describe(ir, block).as_ref() == Some(&description));
        if group.len() > 1 && merge(ir, &group) {
            leaders.push(group[0]);
        }
    }
    leaders
}

/// The outer values in which the blocks differ become arguments of the first.
fn merge(ir: &mut Ir, group: &[Block]) -> bool {
    let operands_of = |block: &Block| {
        block
            .ops(ir)
            .flat_map(|op| op.operands(ir))
            .copied()
            .collect()
    };
    let (leader, operands): (_, Vec<Values>) = (group[0], group.iter().map(operands_of).collect());
    let slots = leader
        .ops(ir)
        .flat_map(|op| (0..op.operands(ir).len()).map(move |index| (op, index)));
    // For each new argument: what it stands for in each block, and the operands that it replaces.
    let mut arguments: IndexMap<Values, Vec<(Op, usize)>, FxBuildHasher> = IndexMap::default();
    for (position, slot) in slots.enumerate() {
        let values: Values = operands.iter().map(|operands| operands[position]).collect();
        if values[0].block(ir) != Some(leader) && values.iter().any(|&value| value != values[0]) {
            arguments.entry(values).or_default().push(slot);
        }
    }
    let mut lists = Passed::default();
    let can_pass = |(member, block): (usize, &Block)| {
        block.branches(ir).all(|(branch, index)| {
            lists.get(ir, branch, index).is_some()
                && arguments.keys().map(|values| values[member]).all(|value| {
                    value.defining_op(ir) != Some(branch)
                        && branch.can_pass_to_successor(ir, index, value.ty(ir))
                })
        })
    };
    if !arguments.is_empty() && !group.iter().enumerate().all(can_pass) {
        return false;
    }
    for (values, slots) in &arguments {
        let argument = ir.add_argument(leader, values[0].ty(ir), values[0].location(ir));
        slots
            .iter()
            .for_each(|&(op, index)| ir.set_operand(op, index, argument));
    }
    if !arguments.is_empty() {
        let members: FxHashMap<Block, usize> = group.iter().copied().zip(0..).collect();
        edit_passed(ir, group, |_, block, passed| {
            if let Some(&member) = members.get(&block) {
                passed.extend(arguments.keys().map(|values| values[member]));
            }
        });
    }
    group[1..]
        .iter()
        .for_each(|&block| ir.replace_all_branches(block, leader));
    group[1..].iter().for_each(|&block| ir.erase_block(block));
    true
}

fn drop_redundant_arguments(ir: &mut Ir, mut blocks: Vec<Block>) -> bool {
    let (mut lists, mut redundant) = (Passed::default(), IdSet::default());
    blocks.retain(|block| block.is_live(ir));
    blocks.retain(|&block| {
        let mut has_any = false;
        for position in 0..block.arguments(ir).len() {
            let argument = block.argument(ir, position);
            if let Some(value) =
                common_value(ir, &mut lists, block, position).filter(|&value| value != argument)
            {
                ir.replace_all_uses(argument, value);
                has_any |= redundant.insert(argument.id());
            }
        }
        has_any
    });
    erase_arguments(ir, &blocks, |argument| redundant.contains(argument.id()));
    !blocks.is_empty()
}

/// What every branch passes to one argument of `block`, if that is the same.
fn common_value(ir: &Ir, lists: &mut Passed, block: Block, position: usize) -> Option<Value> {
    let mut passed = block.branches(ir).map(|(branch, index)| {
        let value = *lists.get(ir, branch, index)?.get(position)?;
        (value.defining_op(ir) != Some(branch)).then_some(value)
    });
    let first = passed.next()??;
    passed.all(|value| value == Some(first)).then_some(first)
}
