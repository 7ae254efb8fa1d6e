//! Blocks and branches.

use std::ops::Range;

use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, StackSlot, types};
use cranelift_frontend::Switch;
use smallvec::SmallVec;
use toy_ir::{Block, Result};
use toy_opdefs::llvm::SwitchOp;

use super::values::Registers;
use super::{Translator, UNREACHABLE};
use crate::native::constant;
use crate::native::layout::Lanes;

/// The most edges into one block, or out of one, across which values stay in registers. For each of
/// them, the register allocator looks at all the others.
const MAX_REGISTER_EDGES: usize = 256;

/// The most registers that a block takes as parameters, all of which are alive at once.
const MAX_BLOCK_PARAMETERS: usize = 256;

/// The counterpart of a block.
#[derive(Clone)]
pub(super) struct Destination {
    block: clif::Block,
    /// If it has too many edges or arguments, a slot for each register of those. Otherwise they are
    /// the block's parameters.
    slots: Vec<(StackSlot, clif::Type)>,
}

/// A jump that is yet to be emitted, with the positions of the operands that it passes.
type Edge = (Block, Range<usize>);

impl Translator<'_, '_> {
    fn destination(&mut self, block: Block) -> Result<Destination> {
        if let Some(known) = self.blocks.get(&block) {
            return Ok(known.clone());
        }
        let (created, mut slots) = (self.builder.create_block(), Vec::new());
        let mut groups = Vec::new();
        for ty in block.argument_types(self.ir) {
            groups.extend(self.value_layout(ty)?.groups());
        }
        let is_crowded = groups.len() > MAX_BLOCK_PARAMETERS
            || block.branches(self.ir).nth(MAX_REGISTER_EDGES).is_some();
        for ty in groups.into_iter().map(Lanes::register) {
            if is_crowded {
                slots.push((self.stack_slot(ty.bytes(), ty.bytes().into()), ty));
            } else {
                self.builder.append_block_param(created, ty);
            }
        }
        let destination = Destination {
            block: created,
            slots,
        };
        self.blocks.insert(block, destination.clone());
        Ok(destination)
    }

    /// Starts a block other than the entry.
    pub(super) fn enter_block(&mut self, block: Block) -> Result {
        let destination = self.destination(block)?;
        self.builder.switch_to_block(destination.block);
        let mut leaves = Registers::from_slice(self.builder.block_params(destination.block));
        for (slot, ty) in destination.slots {
            leaves.push(self.ins().stack_load(types::I64, ty, slot, 0));
        }
        self.bind(block.arguments(self.ir), &leaves)
    }

    fn edges(&self) -> Vec<Edge> {
        let ranges = self.op.successor_operand_ranges(self.ir);
        let successors = self.op.successors(self.ir).iter().copied();
        successors
            .zip(ranges.map(Option::unwrap_or_default))
            .collect()
    }

    /// Stores the arguments that go through slots, and returns the block and the others.
    fn pass(&mut self, (block, range): Edge) -> Result<(clif::Block, SmallVec<[BlockArg; 4]>)> {
        let destination = self.destination(block)?;
        let (mut slots, mut arguments) = (destination.slots.iter(), SmallVec::new());
        for &value in &self.op.operands(self.ir)[range] {
            self.for_each_register(value, |this, register| match slots.next() {
                Some(&(slot, _)) => _ = this.ins().stack_store(types::I64, register, slot, 0),
                None => arguments.push(register.into()),
            })?;
        }
        Ok((destination.block, arguments))
    }

    fn jump_along(&mut self, edge: Edge) -> Result {
        let (target, arguments) = self.pass(edge)?;
        self.ins().jump(target, &arguments);
        Ok(())
    }

    /// Fills a block of its own for each edge of the present op.
    fn jump_from_each(&mut self, blocks: &[clif::Block]) -> Result {
        for (&block, edge) in blocks.iter().zip(self.edges()) {
            self.builder.switch_to_block(block);
            self.jump_along(edge)?;
        }
        Ok(())
    }

    pub(super) fn jump(&mut self) -> Result {
        self.jump_along(self.edges().remove(0))
    }

    pub(super) fn branch(&mut self) -> Result {
        let condition = self.operand(0)?;
        let [taken, other] = self.edges().try_into().expect("it has two successors");
        // Two edges to one block would store to the same slots.
        if taken.0 == other.0 {
            let blocks = [self.builder.create_block(), self.builder.create_block()];
            self.ins().brif(condition, blocks[0], &[], blocks[1], &[]);
            return self.jump_from_each(&blocks);
        }
        let (taken, other) = (self.pass(taken)?, self.pass(other)?);
        let (condition, taken, other) = match self.exit_condition(condition) {
            Some(opposite) => (opposite, other, taken),
            None => (condition, taken, other),
        };
        self.ins()
            .brif(condition, taken.0, &taken.1, other.0, &other.1);
        Ok(())
    }

    pub(super) fn switch(&mut self, op: SwitchOp) -> Result {
        let ir = self.ir;
        let (key, mask) = (self.operand(0)?, self.scalar(op.value(ir))?.mask());
        // A jump table passes no arguments, so each edge gets a block that does.
        let edges = op
            .successors(ir)
            .iter()
            .map(|_| self.builder.create_block());
        let edges: Vec<_> = edges.collect();
        let mut switch = Switch::new();
        for (case, &edge) in op.values(ir).zip(&edges[1..]) {
            let case = constant::int_bits(&case) & mask;
            if !switch.entries().contains_key(&case) {
                switch.set_entry(case, edge);
            }
        }
        switch.emit(&mut self.builder, key, edges[0]);
        if edges.len() > MAX_REGISTER_EDGES {
            self.forget_registers();
        }
        self.jump_from_each(&edges)
    }

    pub(super) fn unreachable(&mut self) -> Result {
        self.trapping(|this| this.ins().trap(UNREACHABLE));
        Ok(())
    }
}
