//! `reconcile-unrealized-casts`.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{Ir, Op, Result, Values};

use super::ReconcileUnrealizedCasts;
use crate::id_set::IdSet;
use crate::{Pass, PassRun};

/// How many casts back to look for the original values. It bounds the work on long chains, which
/// shrink as they are reconciled front to back, and on cycles.
const LOOK_BACK: usize = 64;

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        reconcile_casts(ir, root);
        Ok(())
    }
}

/// Bypasses the casts within `root` that lead back to where they started, and erases those that
/// nothing else needs. Returns those that are left.
pub fn reconcile_casts(ir: &mut Ir, root: Op) -> Vec<Op> {
    let mut casts: Vec<Op> = root
        .walk(ir)
        .filter(|op| op.is::<UnrealizedConversionCastOp>(ir))
        .collect();
    for &cast in &casts {
        let types = cast.result_types(ir);
        let mut chain =
            std::iter::successors(Some(cast), |&later| feeding_cast(ir, later)).take(LOOK_BACK);
        if let Some(first) = chain.find(|earlier| earlier.operand_types(ir) == types) {
            for (result, source) in cast.results(ir).zip(Values::from(first.operands(ir))) {
                ir.replace_all_uses(result, source);
            }
        }
    }
    let is_cast = |op: &Op| op.is::<UnrealizedConversionCastOp>(ir);
    let has_other_user = |cast: &Op| {
        cast.results(ir)
            .flat_map(|result| result.users(ir))
            .any(|user| !is_cast(&user))
    };
    let mut pending: Vec<Op> = casts.iter().copied().filter(has_other_user).collect();
    let mut needed = IdSet::default();
    while let Some(cast) = pending.pop() {
        if needed.insert(cast.id()) {
            pending.extend(
                cast.operands(ir)
                    .iter()
                    .filter_map(|operand| operand.defining_op(ir))
                    .filter(is_cast),
            );
        }
    }
    casts
        .extract_if(.., |cast| !needed.contains(cast.id()))
        .for_each(|cast| ir.erase_op(cast));
    casts
}

/// The cast whose results are exactly the operands of `cast`.
fn feeding_cast(ir: &Ir, cast: Op) -> Option<Op> {
    let source = *cast
        .operands(ir)
        .first()?
        .defined_by::<UnrealizedConversionCastOp>(ir)?;
    source
        .results(ir)
        .eq(cast.operands(ir).iter().copied())
        .then_some(source)
}
