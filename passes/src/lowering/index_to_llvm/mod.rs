//! `convert-index-to-llvm`. The dialect's way down is through `arith`; this one goes straight to
//! `llvm`, and also takes the casts of signed and unsigned integers, which `arith` lacks.

use smallvec::smallvec;
use toy_ir::{Attr, Builder, Ir, Op, Result, Value};
use toy_opdefs::{index, llvm};

use super::arith_to_llvm::resize;
use super::elementwise;
use super::llvm::{Options, State};
use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/index_to_llvm/Lower.td", crates = [toy_opdefs]);

impl Pass for ConvertIndexToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        Options::with_index_bitwidth(self.index_bitwidth).run(ir, op, run, populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

pub(crate) fn populate(conversion: &mut Conversion<State>) {
    elementwise::add_declared(conversion, index::dialect(), patterns());
    elementwise::add(conversion, |builder, converter, op: index::ConstantOp| {
        let (value, options) = (op.value(builder), converter.state.options);
        // A number that does not fit stays an index, so that it is reported at the end.
        let value = if options.fits(builder, value.into()) {
            Attr::integer(builder, options.index, value)
        } else {
            op.value_attr(builder)
        };
        Ok(smallvec![llvm::ConstantOp::build(
            builder,
            options.index,
            value
        )])
    });
    elementwise::add(conversion, |builder, converter, _: index::SizeOfOp| {
        let options = converter.state.options;
        let bits = options.index_bitwidth(builder).into();
        Ok(smallvec![llvm::integer(builder, options.index, bits)])
    });
    elementwise::add(conversion, |builder, converter, op: index::CastSOp| {
        resize(builder, converter, *op, llvm::SExtOp::build)
    });
    elementwise::add(conversion, |builder, converter, op: index::CastUOp| {
        resize(builder, converter, *op, llvm::ZExtOp::build)
    });
}

fn word_like(builder: &mut Builder, other: Value, number: i64) -> Value {
    llvm::integer(builder, other.ty(builder), number)
}
