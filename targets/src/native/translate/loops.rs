//! Gives loops the form from which Cranelift hoists what is invariant, such as address arithmetic.
//!
//! It hoists no load, so the values that a loop needs from the stack are read before the loop. And it
//! hoists nothing from a body that it meets after the loop's exit, so the test must name the exit first.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::CondCode;
use cranelift_codegen::ir::{self as clif, InstBuilder, InstructionData, StackSlot, types};
use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Block, DominatorTree, Ir};

use super::Translator;
use super::values::REGISTER_REACH;

#[derive(Default)]
pub(super) struct Loops {
    headers: FxHashSet<Block>,
    /// For the blocks of innermost loops, the one block that jumps into the loop.
    preheaders: FxHashMap<Block, Block>,
    /// The last instruction of each that has been translated, and the clock there.
    ends: FxHashMap<Block, Option<(clif::Inst, u32)>>,
    loads: FxHashMap<(clif::Inst, StackSlot), clif::Value>,
}

impl Loops {
    pub(super) fn new(ir: &Ir, tree: &DominatorTree) -> Self {
        let mut found = Self::default();
        for (header, _) in Vec::from_iter(tree.pre_order()).into_iter().rev() {
            let (mut pending, entries): (Vec<_>, Vec<_>) =
                (header.predecessors(ir)).partition(|&it| tree.dominates(header, it));
            if let [preheader] = entries[..]
                && !pending.is_empty()
                && preheader.successors(ir).len() == 1
            {
                found.headers.insert(header);
                found.ends.insert(preheader, None);
                while let Some(block) = pending.pop() {
                    if found.preheaders.contains_key(&block) {
                        continue;
                    }
                    found.preheaders.insert(block, preheader);
                    pending.extend(block.predecessors(ir).filter(|_| block != header));
                }
            }
        }
        found
    }
}

impl Translator<'_, '_> {
    /// The opposite of the present branch's condition, if that is a comparison at the head of a loop.
    pub(super) fn exit_condition(&mut self, condition: clif::Value) -> Option<clif::Value> {
        self.loops.headers.get(&self.op.block(self.ir)?)?;
        let graph = &self.builder.func.dfg;
        match graph.insts[graph.value_def(condition).inst()?] {
            InstructionData::IntCompare { cond, args, .. } => {
                Some(self.ins().icmp(cond.complement(), args[0], args[1]))
            }
            _ => None,
        }
    }

    /// Notes where a block that has just been translated ends.
    pub(super) fn leave_block(&mut self, block: Block) {
        if let Some(end) = self.loops.ends.get_mut(&block) {
            let current = self.builder.current_block();
            let jump = current.and_then(|it| self.builder.func.layout.last_inst(it));
            *end = jump.map(|jump| (jump, self.clock));
        }
    }

    /// Loads the slot of a value that was defined when the clock said `defined`.
    pub(super) fn reload(&mut self, slot: StackSlot, ty: clif::Type, defined: u32) -> clif::Value {
        let Loops {
            preheaders,
            ends,
            loads,
            ..
        } = &mut self.loops;
        let end = self
            .op
            .block(self.ir)
            .and_then(|it| ends[preheaders.get(&it)?]);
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
