//! Reads and edits what branches pass to blocks, in time that stays linear for a switch of any size.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toy_ir::{Block, Ir, Op, Value, Values};

use crate::id_set::IdSet;

/// The operands of so many successors are found quicker than they are looked up.
const FEW_SUCCESSORS: usize = 8;

/// Remembers where each successor's operands are, for as long as no branch gains or loses any.
#[derive(Default)]
pub(super) struct Passed(FxHashMap<Op, Vec<Option<Range<usize>>>>);

impl Passed {
    /// As [`Op::successor_operands`].
    pub(super) fn get<'a>(&mut self, ir: &'a Ir, branch: Op, index: usize) -> Option<&'a [Value]> {
        if index < FEW_SUCCESSORS {
            return branch.successor_operands(ir, index);
        }
        let ranges = self
            .0
            .entry(branch)
            .or_insert_with(|| branch.successor_operand_ranges(ir).collect());
        Some(&branch.operands(ir)[ranges[index].clone()?])
    }
}

/// Calls `edit` with each successor of each branch to one of `blocks`, and what is passed to it.
pub(super) fn edit_passed(ir: &mut Ir, blocks: &[Block], edit: impl Fn(&Ir, Block, &mut Values)) {
    let mut seen = IdSet::default();
    let branches = blocks
        .iter()
        .flat_map(|block| block.branches(ir))
        .map(|(branch, _)| branch);
    for branch in branches
        .filter(|branch| seen.insert(branch.id()))
        .collect::<Vec<_>>()
    {
        ir.edit_successor_operands(branch, &edit);
    }
}

/// Erases the arguments that `is_doomed` accepts, which are all in `blocks`, and what is passed to them.
pub(super) fn erase_arguments(ir: &mut Ir, blocks: &[Block], is_doomed: impl Fn(Value) -> bool) {
    edit_passed(ir, blocks, |ir, block, passed| {
        let mut arguments = block.arguments(ir).iter();
        passed.retain(|_| {
            arguments
                .next()
                .is_none_or(|&argument| !is_doomed(argument))
        });
    });
    for &block in blocks {
        let arguments = Values::from(block.arguments(ir));
        ir.erase_arguments(block, |index| is_doomed(arguments[index]));
    }
}
