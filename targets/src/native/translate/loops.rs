//! Reads the values that a loop needs from the stack once, before the loop. Cranelift moves no load
//! out of a loop, and so none of the address arithmetic that depends on one.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{self as clif, InstBuilder, StackSlot, types};
use rustc_hash::FxHashMap;
use toy_ir::{Block, DominatorTree, Ir};

use super::Translator;
use super::values::REGISTER_REACH;

#[derive(Default)]
pub(super) struct Preheaders {
    /// For the blocks of innermost loops, the one block that jumps into the loop.
    of_blocks: FxHashMap<Block, Block>,
    /// The last instruction of each that has been translated, and the clock there.
    ends: FxHashMap<Block, Option<(clif::Inst, u32)>>,
    loads: FxHashMap<(clif::Inst, StackSlot), clif::Value>,
}

impl Preheaders {
    pub(super) fn new(ir: &Ir, tree: &DominatorTree) -> Self {
        let mut found = Self::default();
        for (header, _) in Vec::from_iter(tree.pre_order()).into_iter().rev() {
            let (mut pending, entries): (Vec<_>, Vec<_>) =
                (header.predecessors(ir)).partition(|&it| tree.dominates(header, it));
            if let [preheader] = entries[..]
                && !pending.is_empty()
                && preheader.successors(ir).len() == 1
            {
                found.ends.insert(preheader, None);
                while let Some(block) = pending.pop() {
                    if found.of_blocks.contains_key(&block) {
                        continue;
                    }
                    found.of_blocks.insert(block, preheader);
                    pending.extend(block.predecessors(ir).filter(|_| block != header));
                }
            }
        }
        found
    }
}

impl Translator<'_, '_> {
    /// Notes where a block that has just been translated ends.
    pub(super) fn leave_block(&mut self, block: Block) {
        if let Some(end) = self.preheaders.ends.get_mut(&block) {
            let current = self.builder.current_block();
            let jump = current.and_then(|it| self.builder.func.layout.last_inst(it));
            *end = jump.map(|jump| (jump, self.clock));
        }
    }

    /// Loads the slot of a value that was defined when the clock said `defined`.
    pub(super) fn reload(&mut self, slot: StackSlot, ty: clif::Type, defined: u32) -> clif::Value {
        let Preheaders {
            of_blocks,
            ends,
            loads,
        } = &mut self.preheaders;
        let end = self
            .op
            .block(self.ir)
            .and_then(|it| ends[of_blocks.get(&it)?]);
        match end {
            Some((jump, clock)) if defined < clock && self.clock - clock <= REGISTER_REACH => {
                *loads.entry((jump, slot)).or_insert_with(|| {
                    let mut cursor = FuncCursor::new(self.builder.func).at_inst(jump);
                    cursor.ins().stack_load(types::I64, ty, slot, 0)
                })
            }
            _ => self.ins().stack_load(types::I64, ty, slot, 0),
        }
    }
}
