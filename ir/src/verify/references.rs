//! Checks that each operand is defined within the scope, and dominates its use.

use super::Scope;
use crate::{Definition, Diagnostic, Dominance, Ir, Op, OpFlag, Result, Value};

pub(super) struct References<'a> {
    scope: Scope<'a>,
    dominance: Dominance,
    /// As in MLIR, a breach of isolation is reported before any fault of dominance.
    first_fault: Result,
}

impl<'a> References<'a> {
    pub(super) fn new(scope: Scope<'a>) -> Self {
        Self {
            scope,
            dominance: Dominance::new(),
            first_fault: Ok(()),
        }
    }

    /// Fails if `op` breaches the scope's isolation.
    #[inline]
    pub(super) fn verify(&mut self, op: Op) -> Result {
        let ir = self.scope.ir;
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            let is_near = match operand.definition(ir) {
                Definition::Result(definer) => {
                    definer.block(ir) == op.block(ir) && definer.is_before(ir, op)
                }
                Definition::Argument(block) => Some(block) == op.block(ir),
            };
            if !is_near {
                self.verify_far(op, index, operand)?;
            }
        }
        Ok(())
    }

    /// Fails with the first fault of dominance.
    pub(super) fn finish(self) -> Result {
        self.first_fault
    }

    fn verify_far(&mut self, op: Op, index: usize, operand: Value) -> Result {
        let Scope { ir, root, .. } = self.scope;
        if root.has(ir, OpFlag::IsolatedFromAbove) && !root.defines_inside(ir, operand) {
            let error = op.error(ir, "using value defined outside the region");
            return Err(error.with_note(
                root.location(ir),
                "required by region isolation constraints",
            ));
        }
        if self.first_fault.is_ok()
            && !self.dominance.is_available(ir, operand, op)
            && (op.block(ir)).is_some_and(|block| self.dominance.is_reachable(ir, block))
        {
            self.first_fault = Err(not_dominated(ir, op, index, operand));
        }
        Ok(())
    }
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
