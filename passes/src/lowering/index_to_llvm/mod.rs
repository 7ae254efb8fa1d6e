//! `convert-index-to-llvm`. The dialect's way down is through `arith`; this one goes straight to
//! `llvm`, and also takes the casts of signed and unsigned integers, which `arith` lacks.

use smallvec::smallvec;
use toy_ir::{Ir, Op, Result, Type};
use toy_opdefs::{index, llvm};

use super::arith_to_llvm::resize;
use super::elementwise;
use super::llvm::State;
use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/index_to_llvm/Lower.td", crates = [toy_opdefs]);

impl Pass for ConvertIndexToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        super::llvm::run(ir, op, run, populate)
    }
}

pub(crate) fn populate(conversion: &mut Conversion<State>) {
    elementwise::add_declared(conversion, index::dialect(), patterns());
    elementwise::add(conversion, |builder, _, op: index::ConstantOp| {
        let value = op.value(builder);
        Ok(smallvec![llvm::integer(builder, Type::I64, value)])
    });
    elementwise::add(conversion, |builder, converter, op: index::CastSOp| {
        resize(builder, converter, *op, llvm::SExtOp::build)
    });
    elementwise::add(conversion, |builder, converter, op: index::CastUOp| {
        resize(builder, converter, *op, llvm::ZExtOp::build)
    });
}
