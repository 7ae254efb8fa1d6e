//! The `scf` dialect: loops and conditionals whose bodies are regions.

mod build;
mod canonicalize;
mod choice;
mod forall;
mod loops;
mod parallel;
mod promotion;
mod syntax;

use toy_ir::{Block, Ir, Op, Region, Value};

pub use build::{build_if, build_loop_nest};

toy_ir::include_td!("src/scf/Dialect.td");

/// The block of a region that is declared to have one.
fn block_of(ir: &Ir, region: Region) -> Block {
    region
        .entry(ir)
        .expect("the region is declared to have a block")
}

/// The terminator of a verified block.
fn end_of(ir: &Ir, block: Block) -> Op {
    block
        .last_op(ir)
        .expect("a verified block has a terminator")
}

/// The operands of the terminator of `block`.
fn yielded(ir: &Ir, block: Block) -> &[Value] {
    block.terminator(ir).map_or(&[], |end| end.operands(ir))
}
