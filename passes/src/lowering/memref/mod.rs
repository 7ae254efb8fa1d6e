//! `finalize-memref-to-llvm`, `expand-strided-metadata` and `memref-expand`.
//!
//! Every number that a memref's type tells is also in its descriptor, so a cast changes nothing and
//! a reader may use either.

mod access;
mod allocation;
mod atomic;
mod copy;
mod expand;
mod reshape;
mod source;
mod unranked;
mod view;

use toy_ir::{Builder, Ir, Op, Result};
use toy_opdefs::memref;

pub(super) use access::address;
pub(crate) use allocation::lower_scope;

use super::llvm::{Options, State};
use crate::{Conversion, Legality, Pass, PassRun};

toy_ir::include_td!("src/lowering/memref/Passes.td");

impl Pass for FinalizeMemRefToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let options = Options {
            aligned_alloc: self.use_aligned_alloc,
            generic_functions: self.use_generic_functions,
            ..Options::with_index_bitwidth(self.index_bitwidth)
        };
        options.run(ir, op, run, populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

pub(crate) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .mark_dialect(memref::dialect(), Legality::Illegal)
        .add(|builder, _, _: memref::DmaStartOp| no_dma(builder))
        .add(|builder, _, _: memref::DmaWaitOp| no_dma(builder));
    access::populate(conversion);
    allocation::populate(conversion);
    atomic::populate(conversion);
    conversion.add(copy::lower);
    view::populate(conversion);
    populate_scopes(conversion);
}

/// Lowers `memref.alloca_scope`, which has room for one block only. So it must go before the loops
/// in it can become branches.
pub(crate) fn populate_scopes(conversion: &mut Conversion<State>) {
    conversion.add(|builder, _, op| lower_scope(builder, op));
}

fn no_dma(builder: &Builder) -> Result {
    Err(builder.error("LLVM has no instruction for DMA transfers"))
}
