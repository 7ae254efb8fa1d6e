//! Verifies the ops that read and write elements.

use toy_ir::{Ir, Result, Verify};

use super::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, shape_of};
use crate::arith::AtomicRMWKind;
use crate::rules::{plain_error, require};

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, given) = (shape_of(ir, self.memref(ir)).len(), self.indices(ir).len());
        if given != rank {
            return Err(self.error(
                ir,
                format!("incorrect number of indices for load, expected {rank} but got {given}"),
            ));
        }
        Ok(())
    }
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicRMWKind::*;
        let (kind, is_float) = (self.kind(ir), self.value(ir).ty(ir).is_float(ir));
        let expected = match kind {
            Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf if !is_float => {
                "a floating-point"
            }
            Addi | Muli | Andi | Ori | Xori | Maxs | Maxu | Mins | Minu if is_float => "an integer",
            _ => return Ok(()),
        };
        Err(self.error(ir, format!("with kind '{kind}' expects {expected} type")))
    }
}

impl Verify for GenericAtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        let body = self.atomic_body(ir);
        let Some(&[element]) = body.entry(ir).map(|block| block.arguments(ir)) else {
            return Err(self.error(ir, "expected single number of entry block arguments"));
        };
        if element.ty(ir) != self.result(ir).ty(ir) {
            return Err(self.error(ir, "expected block argument of the same type result type"));
        }
        if let Some(op) = body.ops(ir).find(|op| !op.is_effect_free(ir)) {
            let message = "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects";
            return Err(plain_error(ir, op, message));
        }
        let is_indexed = self.indices(ir).len() == shape_of(ir, self.memref(ir)).len();
        let message = "expects the number of subscripts to be equal to memref rank";
        require(ir, *self, is_indexed, message)
    }
}

impl Verify for AtomicYieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let given = self.result(ir).ty(ir);
        let expected = self.parent(ir).and_then(|parent| parent.results(ir).next());
        match expected.map(|result| result.ty(ir)) {
            Some(expected) if expected != given => {
                let (given, expected) = (given.display(ir), expected.display(ir));
                Err(self.error(
                    ir,
                    format!(
                        "types mismatch between yield op: '{given}' and its parent: '{expected}'"
                    ),
                ))
            }
            _ => Ok(()),
        }
    }
}
