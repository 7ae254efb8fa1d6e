//! The rules of the statements that hold other statements.

use toy_ir::{Ir, Op, Result, Type, Verify};

use super::{DoOp, ExpressionOp, SwitchOp, YieldOp};
use crate::rules::{plain_error, require, verify_cases};

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(parent) = self.parent(ir).filter(|parent| !parent.is::<DoOp>(ir)) else {
            return Ok(());
        };
        let is_wanted = self.result(ir).is_none() || parent.results(ir).len() == 1;
        require(
            ir,
            *self,
            is_wanted,
            "yields a value not returned by parent",
        )
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_cases(ir, *self, self.cases(ir), self.case_regions(ir))?;
        for (index, region) in self.regions(ir).iter().enumerate() {
            let last = region.entry(ir).and_then(|block| block.last_op(ir));
            let Some(last) = last else { continue };
            if !last.is::<YieldOp>(ir) {
                let message = format!(
                    "expected region to end with emitc.yield, but got {}",
                    last.name(ir)
                );
                return Err(self.error(ir, message));
            }
            if last.operands(ir).is_empty() {
                continue;
            }
            let name = match index {
                0 => "default region".into(),
                _ => format!("case region #{}", index - 1),
            };
            let count = last.operands(ir).len();
            let message =
                format!("expected each region to return 0 values, but {name} returns {count}");
            return Err(self
                .error(ir, message)
                .with_note(last.location(ir), "see yield operation here"));
        }
        Ok(())
    }
}

impl Verify for DoOp {
    fn verify(self, ir: &Ir) -> Result {
        let fail = |message: String| Err(self.error(ir, message));
        let condition: Vec<Op> = self.condition_region(ir).ops(ir).collect();
        let [first, last] = condition[..] else {
            return fail(format!(
                "condition region must contain exactly two operations: 'emitc.expression' followed by 'emitc.yield', but found {} operations",
                condition.len()
            ));
        };
        if !first.is::<ExpressionOp>(ir) {
            return fail(format!(
                "expected first op in condition region to be 'emitc.expression', but got {}",
                first.name(ir)
            ));
        }
        if let Some(ty) = first.result_types(ir).iter().find(|&&ty| ty != Type::I1) {
            return fail(format!(
                "emitc.expression in condition region must return 'i1', but returns '{}'",
                ty.display(ir)
            ));
        }
        if !last.is::<YieldOp>(ir) {
            return fail(format!(
                "expected last op in condition region to be 'emitc.yield', but got {}",
                last.name(ir)
            ));
        }
        let &[yielded] = last.operands(ir) else {
            return fail(format!(
                "expected condition region to return 1 value, but it returns {} values",
                last.operands(ir).len()
            ));
        };
        if yielded.defining_op(ir) != Some(first) {
            let message =
                "'emitc.yield' must return result of 'emitc.expression' from this condition region";
            return Err(plain_error(ir, *self, message));
        }
        match self
            .body_region(ir)
            .entry(ir)
            .and_then(|body| body.terminator(ir))
        {
            Some(_) => fail("body region must not contain terminator".into()),
            None => Ok(()),
        }
    }
}
