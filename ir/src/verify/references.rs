//! Checks that each operand is defined within the scope, and dominates its use.

use super::Scope;
use crate::{Definition, Diagnostic, Dominance, Ir, Op, OpFlag, Result, Value};

/// As in MLIR, a breach of isolation is reported before any fault of dominance.
pub(super) fn verify(Scope { ir, root, .. }: Scope, users: &[Op]) -> Result {
    let (mut dominance, mut first_fault) = (Dominance::new(), Ok(()));
    for &op in users {
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            if root.has(ir, OpFlag::IsolatedFromAbove) && !root.defines_inside(ir, operand) {
                let error = op.error(ir, "using value defined outside the region");
                let note = "required by region isolation constraints";
                return Err(error.with_note(root.location(ir), note));
            }
            if first_fault.is_ok()
                && !dominance.is_available(ir, operand, op)
                && (op.block(ir)).is_some_and(|block| dominance.is_reachable(ir, block))
            {
                first_fault = Err(not_dominated(ir, op, index, operand));
            }
        }
    }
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
