//! `fixed-check-precision`.

use toy_ir::{Diagnostic, Ir, Op, Result, Severity};
use toy_passes::{Pass, PassRun};

use super::{CheckPrecision, fraction};
use crate::fixed::FromFloatOp;

impl Pass for CheckPrecision {
    fn run(&self, ir: &mut Ir, function: Op, run: &mut PassRun) -> Result {
        for op in function
            .walk(ir)
            .filter_map(|op| op.cast::<FromFloatOp>(ir))
        {
            let bits = fraction(ir, op.result(ir));
            if bits < self.least {
                let message = format!("only {bits} bits of the fraction are kept");
                run.report(Diagnostic::new(Severity::Warning, op.location(ir), message));
            }
        }
        Ok(())
    }
}
