//! The passes on `tensor.empty`.

use toy_ir::{Builder, DeclaredOp, Dominance, Ir, Op, Result, Value, Values};
use toy_opdefs::bufferization::{Aliasing, AllocTensorOp, BufferizableOpInterface};
use toy_opdefs::shaped::Slice;
use toy_opdefs::tensor::{EmptyOp, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp};

use super::{EliminateEmptyTensors, EmptyTensorToAllocTensor};
use crate::{GreedyOptions, Pass, PassRun, Patterns, apply_greedily};

impl Pass for EmptyTensorToAllocTensor {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let patterns = run.prepared(|| {
            let mut patterns = Patterns::new();
            patterns.add(|builder, op: EmptyOp| {
                let (ty, sizes) = (
                    op.result(builder).ty(builder),
                    Values::from(op.dynamic_sizes(builder)),
                );
                let new = AllocTensorOp::create(builder, ty, &sizes, None, None);
                builder.replace_with_op(*op, *new);
                Some(toy_ir::Rewritten)
            });
            patterns
        });
        apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
    }
}

/// The op that gives `value` by writing to a destination that only it uses, and that operand's position.
fn writer(ir: &Ir, value: Value) -> Option<(Op, usize)> {
    let op = value
        .defined_by::<BufferizableOpInterface>(ir)
        .filter(|_| value.has_one_use(ir))?;
    let is_destination = |&position: &usize| {
        op.operand(ir, position).ty(ir) == value.ty(ir)
            && op.tensor_use(ir, position).alias == Some((value, Aliasing::Equivalent))
    };
    Some((*op, (0..op.operands(ir).len()).find(is_destination)?))
}

impl Pass for EliminateEmptyTensors {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let is_insertion =
            |op: &Op| op.is::<InsertSliceOp>(ir) || op.is::<ParallelInsertSliceOp>(ir);
        let (insertions, mut dominance) = (
            Vec::from_iter(root.walk(ir).filter(is_insertion)),
            Dominance::new(),
        );
        for insertion in insertions {
            let (source, dest) = (insertion.operand(ir, 0), insertion.operand(ir, 1));
            let earlier = |&(op, position): &(Op, usize)| {
                writer(ir, op.operand(ir, position))
                    .filter(|it| it.0.block(ir) != op.block(ir) || it.0.is_before(ir, op))
            };
            let Some((first, position)) = std::iter::successors(writer(ir, source), earlier).last()
            else {
                continue;
            };
            let Some(empty) = first.operand(ir, position).defined_by::<EmptyOp>(ir) else {
                continue;
            };
            // The slice must be taken just where it would be put back, and no more often.
            let is_beside = first.block(ir).is_some_and(|block| {
                insertion.block(ir) == Some(block) || insertion.parent(ir) == block.terminator(ir)
            });
            if is_beside
                && insertion.operands(ir)[1..]
                    .iter()
                    .all(|&value| dominance.is_available(ir, value, first))
            {
                let (slice, ty) = (Slice::of(ir, insertion), source.ty(ir));
                let part = slice.create(
                    &mut Builder::before(ir, first),
                    ExtractSliceOp::op_kind(),
                    &[dest],
                    Some(ty),
                );
                ir.set_operand(first, position, part.result_at(ir, 0));
                if !empty.is_used(ir) {
                    ir.erase_op(*empty);
                }
            }
        }
        Ok(())
    }
}
