//! Checks that each operand is defined within the scope, and dominates its use.

use super::Scope;
use crate::{Definition, Diagnostic, Dominance, Ir, Op, OpFlag, Result, Value};

pub(super) fn verify(scope: Scope) -> Result {
    let Scope { ir, root, .. } = scope;
    let is_isolated = root.has(ir, OpFlag::IsolatedFromAbove);
    let mut dominance = Dominance::new();
    // As in MLIR, a breach of isolation is reported before any fault of dominance.
    let mut first_fault = Ok(());
    scope.for_each_inner(|op| {
        let block = op.block(ir);
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            if operand.block(ir) == block {
                if operand
                    .defining_op(ir)
                    .is_none_or(|definer| definer.is_before(ir, op))
                {
                    continue;
                }
            } else if is_isolated && !root.defines_inside(ir, operand) {
                let error = op.error(ir, "using value defined outside the region");
                return Err(error.with_note(
                    root.location(ir),
                    "required by region isolation constraints",
                ));
            }
            if first_fault.is_ok()
                && !dominance.is_available(ir, operand, op)
                && block.is_some_and(|block| dominance.is_reachable(ir, block))
            {
                first_fault = Err(not_dominated(ir, op, index, operand));
            }
        }
        Ok(())
    })?;
    first_fault
}

#[cold]
fn not_dominated(ir: &Ir, op: Op, index: usize, operand: Value) -> Diagnostic {
    let error = Diagnostic::error(
        op.location(ir),
        format_args!("operand #{index} does not dominate this use"),
    );
    let (Some(used), Some(defined)) = (op.parent_region(ir), operand.region(ir)) else {
        return error;
    };
    let place = if operand.block(ir) == op.block(ir) {
        "in the same block"
    } else if used == defined {
        "in the same region"
    } else if defined.contains(ir, used) {
        "in a parent region"
    } else if used.contains(ir, defined) {
        "in a child region"
    } else {
        "is neither in a parent nor in a child region"
    };
    match operand.definition(ir) {
        Definition::Result(definer) => error.with_note(
            definer.location(ir),
            format_args!("operand defined here (op {place})"),
        ),
        Definition::Argument(block) => {
            let number = defined
                .blocks(ir)
                .take_while(|&other| other != block)
                .count();
            let place = place
                .trim_start_matches("is ")
                .replace("same block", "same region");
            let location = defined
                .parent(ir)
                .map_or(op.location(ir), |parent| parent.location(ir));
            error.with_note(
                location,
                format_args!("operand defined as a block argument (block #{number} {place})"),
            )
        }
    }
}
