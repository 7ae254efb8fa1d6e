//! `lower-to-llvm`: every lowering that is registered, in as few sweeps as their order allows.

use toy_ir::builtin::ModuleOp;
use toy_ir::{Diagnostic, Ir, Op, Result};

use super::llvm::{self, State};
use crate::transforms::reconcile_casts;
use crate::{Conversion, Legality, Pass, PassRun, Registry};

toy_ir::include_td!("src/lowering/whole/Passes.td");

impl Pass for LowerToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        run.run_lowerings(ir, op)?;
        let sweeps = run.prepared(|| sweeps(run.registry())).as_ref();
        let mut state = State::default();
        for sweep in sweeps.map_err(|cycle| Diagnostic::error(op.location(ir), cycle))? {
            sweep.apply_in_batches(ir, op, &mut state, run)?;
        }
        let Some(&cast) = reconcile_casts(ir, op).first() else {
            return Ok(());
        };
        Err(cast.error(
            ir,
            "cannot be lowered: it converts between types that differ in the llvm dialect too",
        ))
    }
}

fn sweeps(registry: &Registry) -> Result<Vec<Conversion<State>>, String> {
    let mut last = llvm::target(Conversion::full());
    last.mark::<ModuleOp>(Legality::Legal);
    registry.sweeps(last)
}
