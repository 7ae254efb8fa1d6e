//! `shape-infer`: gives each unranked result its shape, once its op's operands have theirs.

use std::collections::VecDeque;

use toy_ir::interfaces::{CallOpInterface, ShapeInference};
use toy_ir::{Diagnostic, Ir, Op, Result, Value};

use super::ShapeInferer;
use crate::{Pass, PassRun};

impl Pass for ShapeInferer {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let mut pending: VecDeque<Op> = root.walk(ir).filter(|&op| lacks_shape(ir, op)).collect();
        while let Some(op) = pending.pop_front() {
            if lacks_shape(ir, op)
                && !op
                    .operands(ir)
                    .iter()
                    .any(|&operand| is_unranked(ir, operand))
                && infer(ir, op)?
            {
                pending.extend(op.results(ir).flat_map(|result| result.users(ir)));
            }
        }
        root.walk(ir)
            .find(|&op| lacks_shape(ir, op))
            .map_or(Ok(()), |op| Err(explain(ir, op)))
    }
}

fn is_unranked(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is_tensor(ir) && value.ty(ir).rank(ir).is_none()
}

fn lacks_shape(ir: &Ir, op: Op) -> bool {
    op.results(ir).any(|result| is_unranked(ir, result))
}

/// Says whether the op's results now have shapes.
fn infer(ir: &mut Ir, op: Op) -> Result<bool> {
    let Some(inference) = op.cast::<ShapeInference>(ir) else {
        return Ok(false);
    };
    let types = inference.infer_shapes(ir)?;
    op.results(ir)
        .zip(types)
        .for_each(|(result, ty)| ir.set_type(result, ty));
    Ok(!lacks_shape(ir, op))
}

fn explain(ir: &Ir, op: Op) -> Diagnostic {
    if op.is::<CallOpInterface>(ir) {
        return op.error(ir, "has a result of unknown shape: shapes do not cross calls, so the call must be inlined first");
    }
    match op.operands(ir).iter().position(|&operand| is_unranked(ir, operand)) {
        Some(index) => op
            .error(ir, format_args!("has a result of unknown shape, because the shape of operand #{index} is unknown"))
            .with_note(op.operand(ir, index).location(ir), "the operand is defined here"),
        None => op.error(ir, "has a result of unknown shape, and no shape inference interface that gives it one"),
    }
}
