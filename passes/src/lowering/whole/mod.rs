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
        let sweeps = sweeps.map_err(|cycle| Diagnostic::error(op.location(ir), cycle))?;
        // A share that fails says nothing. Its error is found again in the whole module, in order.
        let lower_share = |ir: &mut Ir, share: Op| {
            let mut state = State::of_share();
            lower(ir, share, sweeps, &mut state, true).is_ok() && !state.concerns_whole_module()
        };
        if run.registry().are_lowerings_local::<State>(ir) && run.in_shares(ir, op, lower_share) {
            return Ok(());
        }
        lower(ir, op, sweeps, &mut State::default(), run.may_reclaim())
    }
}

fn lower(
    ir: &mut Ir,
    module: Op,
    sweeps: &[Conversion<State>],
    state: &mut State,
    may_reclaim: bool,
) -> Result {
    for sweep in sweeps {
        sweep.apply_in_batches(ir, module, state, may_reclaim)?;
    }
    let Some(&cast) = reconcile_casts(ir, module).first() else {
        return Ok(());
    };
    Err(cast.error(
        ir,
        "cannot be lowered: it converts between types that differ in the llvm dialect too",
    ))
}

fn sweeps(registry: &Registry) -> Result<Vec<Conversion<State>>, String> {
    let mut last = llvm::target(Conversion::full());
    last.mark::<ModuleOp>(Legality::Legal);
    registry.sweeps(last)
}
