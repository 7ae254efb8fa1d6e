//! The ops that take tensors apart and put them together.

use toy_ir::{Builder, Ir, Op, OpFlag, OpFoldResult, OpState, Result, Shape, Value, Values};

use super::elements::{fill, inline_body};
use super::{one, strided};
use crate::arith::{self, CmpIPredicate};
use crate::bufferization::{Aliasing, BufferizableOpInterfaceImpl, Buffers, TensorUse};
use crate::memref::{self, CopyOp, StoreOp, SubViewOp};
use crate::scf::{self, ForallOp};
use crate::shaped::{Extents, Slice, shape_of};
use crate::tensor::{self, ConcatOp, ExtractSliceOp, InsertSliceOp, PadOp, ParallelInsertSliceOp};

/// Copies `source` to a part of `dest`, unless it is that part already.
fn copy_into(builder: &mut Builder, op: Op, source: Value, dest: Value, slice: &Slice) -> Result {
    if !is_part(builder, source, dest, slice) {
        let shape = Shape::from(shape_of(builder, source));
        let part = memref::subview(builder, dest, slice, &shape);
        let part = strided(builder, op, part)?;
        CopyOp::create(builder, source, part);
    }
    Ok(())
}

fn is_part(ir: &Ir, part: Value, whole: Value, slice: &Slice) -> bool {
    let view = uncast(ir, part).defined_by::<SubViewOp>(ir);
    view.is_some_and(|view| {
        uncast(ir, view.source(ir)) == uncast(ir, whole)
            && Slice::of(ir, *view).with_constants(ir) == slice.with_constants(ir)
    })
}

fn uncast(ir: &Ir, buffer: Value) -> Value {
    let sources = std::iter::successors(Some(buffer), |it| {
        Some(it.defined_by::<memref::CastOp>(ir)?.source(ir))
    });
    sources.last().unwrap_or(buffer)
}

fn sum(builder: &mut Builder, left: OpFoldResult, right: OpFoldResult) -> OpFoldResult {
    match (left, right) {
        (OpFoldResult::Static(left), OpFoldResult::Static(right)) => {
            left.saturating_add(right).into()
        }
        (OpFoldResult::Static(0), other) | (other, OpFoldResult::Static(0)) => other,
        _ => {
            let [left, right] = [left, right].map(|it| arith::index_value(builder, it));
            arith::AddIOp::build(builder, left, right).into()
        }
    }
}

impl BufferizableOpInterfaceImpl for ExtractSliceOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse {
            slice: Some(Slice::of(ir, *self)),
            ..TensorUse::view(self.result(ir), Aliasing::View)
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (slice, shape) = (
            Slice::of(builder, *self),
            Shape::from(shape_of(builder, self.result(builder))),
        );
        let view = memref::subview(builder, self.source(builder), &slice, &shape);
        one(strided(builder, *self, view)?)
    }
}

impl BufferizableOpInterfaceImpl for InsertSliceOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        if operand == 0 {
            return TensorUse::read();
        }
        let slice = Slice::of(ir, *self);
        let reads = !slice.covers(ir, shape_of(ir, self.dest(ir)));
        TensorUse {
            slice: Some(slice),
            ..TensorUse::destination(self.result(ir), reads)
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        copy_into(
            builder,
            *self,
            self.source(builder),
            self.dest(builder),
            &Slice::of(builder, *self),
        )?;
        one(self.dest(builder))
    }
}

impl BufferizableOpInterfaceImpl for ParallelInsertSliceOp {
    /// It is the loop that writes the shared tensor, once all iterations have read it.
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        TensorUse {
            slice: (operand == 1).then(|| Slice::of(ir, *self)),
            ..TensorUse::read()
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (source, dest, slice) = (
            self.source(builder),
            self.dest(builder),
            Slice::of(builder, *self),
        );
        let end = self.parent(builder).unwrap_or(*self);
        let builder = &mut Builder::before(builder, end);
        copy_into(builder, *self, source, dest, &slice).map(|()| Values::new())
    }
}

impl BufferizableOpInterfaceImpl for ForallOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        let output = operand + self.outputs(ir).len() - self.operands(ir).len();
        let argument = Some(self.body(ir).argument(ir, self.rank(ir) + output));
        TensorUse {
            argument,
            ..TensorUse::destination(self.result_at(ir, output), true)
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (outputs, rank, body) = (
            Values::from(self.outputs(builder)),
            self.rank(builder),
            self.body(builder),
        );
        let mut state = OpState::like(builder, *self);
        let [lower, upper, step] = self.controls(builder).map(|control| control.1);
        state.set_operand_groups(builder, &[lower, upper, step, &[]]);
        state.result_types.clear();
        let region = builder.create(state).region_at(builder, 0);
        builder.erase_arguments(body, |index| index >= rank);
        builder.move_block(body, region, None);
        Ok(outputs)
    }
}

impl BufferizableOpInterfaceImpl for ConcatOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (inputs, dim) = (
            Values::from(self.inputs(builder)),
            self.dim(builder) as usize,
        );
        let (mut end, mut slices) = (OpFoldResult::Static(0), Vec::new());
        for &input in &inputs {
            let sizes = tensor::sizes(builder, input);
            let mut offsets = Extents::from_elem(0.into(), sizes.len());
            (offsets[dim], end) = (end, sum(builder, end, sizes[dim]));
            slices.push(Slice::contiguous(offsets, sizes));
        }
        let mut sizes = slices[0].sizes.clone();
        sizes[dim] = end;
        let buffer = buffers.allocate_sized(builder, self.result(builder).ty(builder), &sizes);
        for (input, slice) in inputs.into_iter().zip(slices) {
            if !shape_of(builder, input).contains(&0) {
                copy_into(builder, *self, input, buffer, &slice)?;
            }
        }
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for PadOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (source, body, [low, high]) = (
            self.source(builder),
            self.region(builder),
            self.padding(builder),
        );
        if low
            .iter()
            .chain(&high)
            .any(|amount| amount.constant(builder).is_some_and(|it| it < 0))
        {
            return Err(self.error(builder, "cannot be bufferized with a negative padding"));
        }
        let inner = tensor::sizes(builder, source);
        let ends: Extents = low
            .iter()
            .zip(&inner)
            .map(|(&low, &size)| sum(builder, low, size))
            .collect();
        let sizes: Extents = ends
            .iter()
            .zip(high)
            .map(|(&end, high)| sum(builder, end, high))
            .collect();
        let buffer = buffers.allocate_sized(builder, self.result(builder).ty(builder), &sizes);
        if body
            .ops(builder)
            .all(|op| op.has(builder, OpFlag::ConstantLike) || op.has(builder, OpFlag::Terminator))
        {
            fill(builder, buffer, |builder, indices| {
                inline_body(builder, body, indices)
            });
        } else {
            // The body may be undefined at the indices of the source.
            scf::build_loop_nest(builder, &sizes, |builder, indices| {
                let mut is_outside = arith::integer(builder, toy_ir::Type::I1, 0);
                for (predicate, limits) in [(CmpIPredicate::Slt, &low), (CmpIPredicate::Sge, &ends)]
                {
                    for (&index, &limit) in indices.iter().zip(limits) {
                        let limit = arith::index_value(builder, limit);
                        let is_beyond = arith::CmpIOp::build(builder, predicate, index, limit);
                        is_outside = arith::OrIOp::build(builder, is_outside, is_beyond);
                    }
                }
                scf::build_if(builder, is_outside, |builder| {
                    let element = inline_body(builder, body, indices);
                    StoreOp::create(builder, element, buffer, indices);
                });
            });
        }
        if !shape_of(builder, source).contains(&0) {
            copy_into(
                builder,
                *self,
                source,
                buffer,
                &Slice::contiguous(low, inner),
            )?;
        }
        one(buffer)
    }
}
