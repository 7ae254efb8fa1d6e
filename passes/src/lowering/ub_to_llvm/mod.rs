//! `convert-ub-to-llvm`.

use toy_ir::{Ir, Op, Result};
use toy_opdefs::{llvm, ub};

use super::elementwise;
use super::llvm::{Options, State};
use crate::lowering::refusal::refusal;
use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/ub_to_llvm/Lower.td");

impl Pass for ConvertUbToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        Options::with_index_bitwidth(self.index_bitwidth).run(ir, op, run, populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

pub(crate) fn populate(conversion: &mut Conversion<State>) {
    conversion.add(|builder, converter, op: ub::PoisonOp| {
        if !ub::is_poison(builder, op.value(builder)) {
            return Err(refusal(
                builder,
                *op,
                "LLVM has no value that is poison only in part",
            ));
        }
        let ty = elementwise::result_type(builder, converter, *op)?;
        let poison = llvm::PoisonOp::build(builder, ty);
        converter.replace(builder, *op, [poison]);
        Ok(())
    });
    conversion.add(|builder, _, op: ub::UnreachableOp| {
        llvm::UnreachableOp::create(builder);
        builder.erase_op(*op);
        Ok(())
    });
}
