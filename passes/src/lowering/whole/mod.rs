//! `lower-to-llvm`: every lowering, in three sweeps.

use toy_ir::builtin::{ModuleOp, UnrealizedConversionCastOp};
use toy_ir::{Builder, Ir, Op, Result, Type};
use toy_opdefs::llvm::{self as llvm_ops, FunctionType};
use toy_opdefs::toy::PrintOp;

use super::llvm::{self, LlvmConverter, RuntimeFunction, State};
use super::toy::{self, Printed};
use super::{affine, memref, scf_to_cf};
use crate::transforms::reconcile_casts;
use crate::{Conversion, Legality, Pass, PassRun};

toy_ir::include_td!("src/lowering/whole/Passes.td");

impl Pass for LowerToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        run.run_lowerings(ir, op)?;
        toy::lower_to_buffers(ir, op, run)?;
        let mut state = State::default();
        for sweep in run.prepared(sweeps) {
            sweep.apply_in_batches(ir, op, &mut state, run)?;
        }
        reconcile_casts(ir, op);
        let Some(cast) = op
            .walk(ir)
            .find(|inner| inner.is::<UnrealizedConversionCastOp>(ir))
        else {
            return Ok(());
        };
        Err(cast.error(
            ir,
            "cannot be lowered: it converts between types that differ in the llvm dialect too",
        ))
    }
}

/// To structured loops, to branches, and to `llvm`.
fn sweeps() -> [Conversion<State>; 3] {
    let (mut loops, mut branches) = (Conversion::partial(), Conversion::partial());
    affine::populate(loops.mark::<PrintOp>(Legality::Illegal).add(print));
    memref::populate_scopes(&mut loops);
    scf_to_cf::populate(branches.backwards());
    let mut instructions = llvm::target(Conversion::full());
    llvm::populate(instructions.mark::<ModuleOp>(Legality::Legal));
    [loops, branches, instructions]
}

fn print(builder: &mut Builder, converter: &mut LlvmConverter, op: PrintOp) -> Result {
    let ty = FunctionType::new(builder, Type::I32, &[llvm_ops::pointer(builder)], true);
    let printf = RuntimeFunction::declare(builder, "printf", ty)?;
    toy::expand_print(builder, op, &mut |builder, piece| {
        match piece {
            Printed::Element(element) => {
                let format = converter.state.string(builder, "frmt_spec", b"%f ")?;
                printf.call(builder, converter, &[format, element])
            }
            Printed::Newline => {
                let format = converter.state.string(builder, "nl", b"\n")?;
                printf.call(builder, converter, &[format])
            }
        };
        Ok(())
    })
}
