//! Blocks and branches.

use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder};
use cranelift_frontend::Switch;
use smallvec::SmallVec;
use toy_ir::{Block, Result};
use toy_opdefs::llvm::SwitchOp;

use super::{Translator, UNREACHABLE};
use crate::jit::constant;

impl Translator<'_, '_> {
    /// The counterpart of a block, with a parameter for each leaf of its arguments.
    pub(super) fn block(&mut self, block: Block) -> Result<clif::Block> {
        if let Some(&known) = self.blocks.get(&block) {
            return Ok(known);
        }
        let created = self.builder.create_block();
        for ty in block.argument_types(self.ir) {
            self.value_layout(ty)?.for_each_leaf(0, &mut |_, scalar| {
                self.builder.append_block_param(created, scalar.register());
            });
        }
        self.blocks.insert(block, created);
        Ok(created)
    }

    /// One of the present op's successors, and what is passed to it.
    fn edge(&mut self, index: usize) -> Result<(clif::Block, SmallVec<[BlockArg; 4]>)> {
        let (ir, op) = (self.ir, self.op);
        let arguments = self.registers(op.successor_operands(ir, index).unwrap_or_default())?;
        let target = self.block(op.successors(ir)[index])?;
        Ok((target, arguments.into_iter().map(BlockArg::from).collect()))
    }

    pub(super) fn jump(&mut self, successor: usize) -> Result {
        let (target, arguments) = self.edge(successor)?;
        self.ins().jump(target, &arguments);
        Ok(())
    }

    pub(super) fn branch(&mut self) -> Result {
        let condition = self.operand(0)?;
        let (taken, other) = (self.edge(0)?, self.edge(1)?);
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
        for (successor, edge) in edges.into_iter().enumerate() {
            self.builder.switch_to_block(edge);
            self.jump(successor)?;
        }
        Ok(())
    }

    pub(super) fn unreachable(&mut self) -> Result {
        self.trapping(|this| this.ins().trap(UNREACHABLE));
        Ok(())
    }
}
