//! `linalg-reuse-inputs`: lets a structured op write over an input that nothing else reads.

use toy_ir::interfaces::LoopLikeOpInterface;
use toy_ir::{Ir, Value};
use toy_opdefs::linalg::{LinalgOp, LoopNest};
use toy_opdefs::tensor::EmptyOp;

pub(super) fn reuse_input(ir: &mut Ir, op: LinalgOp) -> Option<()> {
    let (&[init], position) = (op.inits(ir), op.inputs(ir).len()) else {
        return None;
    };
    let empty = init.defined_by::<EmptyOp>(ir)?;
    let nest = op.loop_nest(ir).ok().filter(LoopNest::is_parallel)?;
    let written = Some(&nest.maps[position]).filter(|map| map.is_permutation())?;
    // Any other tensor may be a constant, a slice or an argument, whose buffer is not ours to write to.
    let is_temporary = |input: Value| match input.defining_op(ir) {
        Some(producer) => producer.is::<LinalgOp>(ir),
        None => op
            .parent(ir)
            .is_some_and(|it| it.is::<LoopLikeOpInterface>(ir)),
    };
    let input = op.inputs(ir).iter().copied().find(|&input| {
        input.ty(ir) == init.ty(ir)
            && input.block(ir) == op.block(ir)
            && is_temporary(input)
            && (input.uses(ir)).all(|it| it.op == *op && nest.maps[it.index] == *written)
    })?;
    (!op.body(ir).argument(ir, position).is_used(ir)).then_some(())?;
    ir.set_operand(*op, position, input);
    if !empty.is_used(ir) {
        ir.erase_op(*empty);
    }
    Some(())
}
