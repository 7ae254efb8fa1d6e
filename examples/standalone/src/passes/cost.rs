//! `fixed-cost`.

use toy_ir::{Diagnostic, Severity};
use toy_passes::FnPass;

use crate::fixed::Costed;

/// A pass that reports the cycles of each function's ops, as far as they know them.
pub fn cost() -> FnPass {
    let pass = FnPass::new("fixed-cost", "Add up the cycles", |ir, function, run| {
        let ops = function.walk(ir).filter_map(|op| op.cast::<Costed>(ir));
        let total: u32 = ops.map(|op| op.cycles(ir)).sum();
        let (location, message) = (function.location(ir), format!("{total} cycles"));
        run.report(Diagnostic::new(Severity::Remark, location, message));
        Ok(())
    });
    pass.on("func.func")
}
