//! The lowering of the `toy` dialect.

mod affine;
mod outline;
mod print;

use toy_ir::{Diagnostic, Ir, Op, Result};
use toy_opdefs::{scf, toy};

pub(crate) use print::{Printed, expand_print};

use crate::{Legality, Pass, PassRun, Pipeline, Registry};

toy_ir::include_td!("src/lowering/toy/Passes.td", crates = [toy_opdefs]);

pub(super) fn register(registry: &mut Registry) {
    registry
        .register::<LowerToAffine>()
        .register::<LowerToy>()
        .register::<ToyOutline>()
        .add_lowering(toy::dialect(), &[scf::dialect()], |conversion| {
            conversion
                .mark::<toy::PrintOp>(Legality::Illegal)
                .add(print::to_printf);
        });
}

impl Pass for LowerToy {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        lower_to_buffers(ir, op, run)
    }
}

fn lower_to_buffers(ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
    let dialect = toy::dialect().name();
    let mut toy_ops = op
        .walk(ir)
        .filter(|inner| inner.kind(ir).dialect() == dialect)
        .peekable();
    if toy_ops.peek().is_none() {
        return Ok(());
    }
    let is_generic = |inner: Op| {
        let mut values = inner.operands(ir).iter().copied().chain(inner.results(ir));
        inner.is::<toy::GenericCallOp>(ir)
            || inner.is::<toy::FuncOp>(ir) && inner.visibility(ir) == toy_ir::Visibility::Private
            || values.any(|value| value.ty(ir).rank(ir).is_none())
    };
    if toy_ops.any(is_generic) {
        let pipeline = Pipeline::parse("inline,shape-infer,canonicalize", run.registry(), ir);
        run.run_pipeline(
            &pipeline.map_err(|error| Diagnostic::error(op.location(ir), error))?,
            ir,
            op,
        )?;
        // The shapes that were just inferred may contradict those that were written.
        toy_ir::verify(ir, op)?;
    }
    affine::conversion(ir).apply(ir, op)
}
