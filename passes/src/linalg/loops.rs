//! Turns structured ops on memrefs into loops.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, InsertPoint, Ir, Op, OpFoldResult, Result, Type, Value, Values};
use toy_opdefs::affine::{self, AffineApplyOp, AffineForOp, AffineValueMap};
use toy_opdefs::linalg::{IndexOp, IteratorType, LinalgOp, LoopNest, SoftmaxOp};
use toy_opdefs::shaped::Extents;
use toy_opdefs::{arith, memref, scf, tensor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopKind {
    Sequential,
    Affine,
    /// One `scf.parallel` for each run of parallel loops.
    Parallel,
}

pub(super) fn lower(ir: &mut Ir, root: Op, kind: LoopKind) -> Result {
    let on_buffers = |op: &SoftmaxOp| {
        op.operands(ir)
            .iter()
            .all(|it| it.ty(ir).is_memref(ir) && it.ty(ir).rank(ir).is_some())
    };
    for op in Vec::from_iter(
        root.walk(ir)
            .filter_map(|op| op.cast(ir))
            .filter(on_buffers),
    ) {
        super::softmax::decompose(&mut Builder::before(ir, *op), op)?;
    }
    let structured = root
        .walk(ir)
        .filter_map(|op| op.cast::<LinalgOp>(ir))
        .filter(|op| op.has_buffer_semantics(ir));
    Vec::from_iter(structured)
        .into_iter()
        .try_for_each(|op| lower_op(&mut Builder::before(ir, *op), op, kind))
}

/// The index that `expression` gives for these counters.
pub(super) fn apply(builder: &mut Builder, expression: &AffineExpr, counters: &[Value]) -> Value {
    if let Some(dim) = expression.as_dim() {
        return counters[dim as usize];
    }
    let mut applied = AffineValueMap::new(
        AffineMap::new(counters.len() as u32, 0, [expression.clone()]),
        counters,
    );
    applied.canonicalize(builder);
    match applied.map.as_constant() {
        Some(number) => arith::index(builder, number),
        None => AffineApplyOp::build(builder, &applied.map, &applied.operands),
    }
}

/// Opens the loops, and leaves the builder in the innermost. Returns their counters.
fn open_loops(
    builder: &mut Builder,
    nest: &LoopNest,
    bounds: &[OpFoldResult],
    kind: LoopKind,
) -> Values {
    let mut counters = Values::new();
    let is_joined = |a: &IteratorType, b: &IteratorType| {
        kind == LoopKind::Parallel && [*a, *b] == [IteratorType::Parallel; 2]
    };
    for run in nest.iterators.chunk_by(is_joined) {
        let bounds = &bounds[counters.len()..][..run.len()];
        let body = if kind == LoopKind::Affine {
            let upper = match bounds[0] {
                OpFoldResult::Static(number) => AffineValueMap::constant(number),
                OpFoldResult::Dynamic(size) => {
                    AffineValueMap::new(AffineMap::symbol_identity(), &[size])
                }
            };
            AffineForOp::create_with_body(builder, &AffineValueMap::constant(0), &upper, 1)
                .body(builder)
        } else {
            let [zero, one] = [0, 1].map(|number| arith::index(builder, number));
            let uppers: Values = bounds
                .iter()
                .map(|&bound| arith::index_value(builder, bound))
                .collect();
            if kind == LoopKind::Parallel && run[0] == IteratorType::Parallel {
                let op = scf::ParallelOp::create(
                    builder,
                    &[],
                    &vec![zero; run.len()],
                    &uppers,
                    &vec![one; run.len()],
                    &[],
                );
                let body = builder.add_block(op.region(builder), &vec![Type::INDEX; run.len()]);
                scf::ReduceOp::create(&mut builder.at_end(body), &[], 0);
                body
            } else {
                scf::ForOp::create_with(builder, [zero, uppers[0], one], &[], |_, _, _| [])
                    .body(builder)
            }
        };
        counters.extend_from_slice(body.arguments(builder));
        builder.move_to(InsertPoint::before_terminator(builder, body));
    }
    counters
}

fn lower_op(builder: &mut Builder, op: LinalgOp, mut kind: LoopKind) -> Result {
    let (nest, body, operands) = (
        op.loop_nest(builder)?,
        op.body(builder),
        Values::from(op.operands(builder)),
    );
    let sources = nest
        .bound_sources()
        .ok_or_else(|| op.error(builder, "has a loop with no bound"))?;
    let mut order: Vec<usize> = (0..sources.len()).collect();
    order.sort_by_key(|&each| sources[each]);
    let mut bounds = Extents::from_elem(0.into(), sources.len());
    order.into_iter().for_each(|each| {
        bounds[each] = tensor::size(builder, operands[sources[each].0], sources[each].1)
    });
    let may_be_affine = |bound: &OpFoldResult| !matches!(*bound, OpFoldResult::Dynamic(size) if !affine::is_valid_symbol(builder, size));
    if kind == LoopKind::Affine && !bounds.iter().all(may_be_affine) {
        kind = LoopKind::Sequential;
    }
    let counters = open_loops(builder, &nest, &bounds, kind);
    let indices = |builder: &mut Builder, operand: usize| -> Values {
        nest.maps[operand]
            .results()
            .iter()
            .map(|index| apply(builder, index, &counters))
            .collect()
    };
    let element = |(position, &operand): (usize, &Value)| {
        if !operand.ty(builder).is_memref(builder)
            || !body.argument(builder, position).is_used(builder)
        {
            return operand;
        }
        let indices = indices(builder, position);
        if kind == LoopKind::Affine {
            affine::load(builder, operand, &indices)
        } else {
            memref::LoadOp::build(builder, operand, &indices)
        }
    };
    let elements: Values = operands.iter().enumerate().map(element).collect();
    let outputs: Vec<_> = (op.inputs(builder).len()..operands.len())
        .map(|it| (operands[it], indices(builder, it)))
        .collect();
    for index in Vec::from_iter(
        body.ops(builder)
            .filter_map(|op| op.cast::<IndexOp>(builder)),
    ) {
        builder.replace_op(*index, [counters[index.dim(builder) as usize]]);
    }
    let (Some(end), Some(point)) = (body.last_op(builder), builder.point()) else {
        return Ok(());
    };
    builder.inline_block(body, point, &elements);
    for ((output, indices), value) in outputs.into_iter().zip(Values::from(end.operands(builder))) {
        if kind == LoopKind::Affine {
            affine::store(builder, value, output, &indices);
        } else {
            memref::StoreOp::create(builder, value, output, &indices);
        }
    }
    builder.erase_op(end);
    builder.erase_op(*op);
    Ok(())
}
