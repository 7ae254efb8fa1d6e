//! `mem2reg`, in three steps that each take all the variables at once.
//!
//! [`plan`] finds the variables that can be promoted, and where their values may meet. [`trace`] walks the code
//! once, and notes what each variable holds at each time. [`rewrite`] makes block arguments and results for the
//! meetings that some load needs. So the work is in proportion to the accesses and the meetings, and not to the
//! number of variables times the length of the code.

mod plan;
mod rewrite;
mod trace;

use toy_ir::dataflow::PromotableAllocationOpInterface;
use toy_ir::{Ir, Op, Result};

use super::Mem2Reg;
use crate::{Pass, PassRun};
use plan::Plan;
use trace::Trace;

/// Promoting a variable that holds the address of another may free that one. This many levels are followed.
const ROUNDS: usize = 8;

impl Pass for Mem2Reg {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        for _ in 0..ROUNDS {
            let plan = Plan::new(ir, root);
            if plan.variables.is_empty() {
                break;
            }
            let mut operands = plan.accesses.keys().flat_map(|op| op.operands(ir));
            let holds_address = operands.any(|value| {
                let allocation = value.defined_by::<PromotableAllocationOpInterface>(ir);
                allocation.is_some_and(|it| !plan.numbers.contains_key(&*it))
            });
            let trace = Trace::new(ir, root, &plan);
            rewrite::apply(ir, &plan, &trace);
            run.count("promoted slots", plan.variables.len());
            if !holds_address {
                break;
            }
        }
        Ok(())
    }
}
