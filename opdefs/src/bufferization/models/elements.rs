//! The ops that make tensors, and those that read and write elements.

use toy_ir::{Builder, InsertPoint, Ir, Op, Region, Result, Type, Value, Values};

use super::one;
use crate::bufferization::{BufferizableOpInterfaceImpl, Buffers, NewBuffer, TensorUse};
use crate::memref::{LoadOp, StoreOp};
use crate::shaped::{each_index, shape_of};
use crate::tensor::{
    self, BitcastOp, EmptyOp, ExtractOp, FromElementsOp, GatherOp, GenerateOp, InsertOp, ScatterOp,
    SplatOp,
};
use crate::{arith, scf};

/// A buffer for the op's result, given the operands of one group for its dynamic sizes.
fn allocate(builder: &mut Builder, buffers: &Buffers, op: Op, group: usize) -> Value {
    let (ty, sizes) = (
        op.result_at(builder, 0).ty(builder),
        Values::from(op.operand_group(builder, group)),
    );
    buffers.allocate(builder, ty, &sizes)
}

/// Stores into each element of `buffer` what `element` builds for its indices.
pub(crate) fn fill(
    builder: &mut Builder,
    buffer: Value,
    element: impl FnOnce(&mut Builder, &[Value]) -> Value,
) {
    let sizes = tensor::sizes(builder, buffer);
    scf::build_loop_nest(builder, &sizes, |builder, indices| {
        let element = element(builder, indices);
        StoreOp::create(builder, element, buffer, indices);
    });
}

/// Moves the ops of a verified body that computes an element to the builder, and returns that element.
pub(super) fn inline_body(builder: &mut Builder, body: Region, indices: &[Value]) -> Value {
    let parts = body
        .entry(builder)
        .and_then(|block| Some((block, block.last_op(builder)?)));
    let ((block, end), point): (_, InsertPoint) = parts
        .zip(builder.point())
        .expect("the body ends in a yield");
    builder.inline_block(block, point, indices);
    let element = end.operand(builder, 0);
    builder.erase_op(end);
    element
}

impl BufferizableOpInterfaceImpl for EmptyOp {
    fn new_buffer(self, _: &Ir) -> NewBuffer {
        NewBuffer::Undefined
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        one(allocate(builder, buffers, *self, 0))
    }
}

impl BufferizableOpInterfaceImpl for SplatOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let buffer = allocate(builder, buffers, *self, 1);
        fill(builder, buffer, |builder, _| self.input(builder));
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for GenerateOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let buffer = allocate(builder, buffers, *self, 0);
        fill(builder, buffer, |builder, indices| {
            inline_body(builder, self.body(builder), indices)
        });
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for FromElementsOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let buffer = buffers.allocate(builder, self.result(builder).ty(builder), &[]);
        let (shape, elements) = (
            toy_ir::Shape::from(shape_of(builder, buffer)),
            Values::from(self.elements(builder)),
        );
        let longest = shape
            .iter()
            .copied()
            .max()
            .unwrap_or(0)
            .min(elements.len() as i64);
        let numbers: Values = (0..longest)
            .map(|number| arith::index(builder, number))
            .collect();
        for (index, element) in each_index(&shape).zip(elements) {
            let indices: Values = index
                .iter()
                .map(|&number| numbers[number as usize])
                .collect();
            StoreOp::create(builder, element, buffer, &indices);
        }
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for ExtractOp {
    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let indices = Values::from(self.indices(builder));
        one(LoadOp::build(builder, self.tensor(builder), &indices))
    }
}

impl BufferizableOpInterfaceImpl for InsertOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse::destination(self.result(ir), true)
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let indices = Values::from(self.indices(builder));
        StoreOp::create(builder, self.scalar(builder), self.dest(builder), &indices);
        one(self.dest(builder))
    }
}

impl BufferizableOpInterfaceImpl for BitcastOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (source, ty) = (self.source(builder), self.dest(builder).ty(builder));
        let [from, to] = [source.ty(builder), ty].map(|ty| ty.element_or_self(builder));
        if source
            .ty(builder)
            .rank(builder)
            .and(ty.rank(builder))
            .is_none()
        {
            return Err(self.error(builder, "cannot be bufferized without a rank"));
        }
        let sizes = tensor::sizes(builder, source);
        let buffer = buffers.allocate_sized(builder, ty, &sizes);
        let signless = |builder: &Builder, ty: Type| {
            ty.as_integer(builder)
                .map_or(ty, |(width, _)| Type::integer(builder, width))
        };
        let retype = |builder: &mut Builder, value: Value, ty: Type| {
            if value.ty(builder) == ty {
                return value;
            }
            toy_ir::builtin::UnrealizedConversionCastOp::create(builder, &[ty], &[value])
                .result_at(builder, 0)
        };
        fill(builder, buffer, |builder, indices| {
            let element = LoadOp::build(builder, source, indices);
            let element = retype(builder, element, signless(builder, from));
            let element = arith::BitcastOp::build(builder, signless(builder, to), element);
            retype(builder, element, to)
        });
        one(buffer)
    }
}

/// Where the element at `at` of the picked `parts` is in a buffer of this rank.
fn picked_indices(
    builder: &mut Builder,
    at: &[Value],
    coordinates: Value,
    dims: &[i64],
    rank: usize,
) -> Values {
    let (list, rest) = at.split_at(shape_of(builder, coordinates).len() - 1);
    let (is_reduced, mut rest) = (rest.len() < rank, rest.iter().copied());
    let index = |dim: i64| {
        let Some(position) = dims.iter().position(|&it| it == dim) else {
            return rest.next();
        };
        if !is_reduced {
            rest.next();
        }
        let entry = [list, &[arith::index(builder, position as i64)]].concat();
        let coordinate = LoadOp::build(builder, coordinates, &entry);
        let is_index = coordinate.ty(builder) == Type::INDEX;
        Some(if is_index {
            coordinate
        } else {
            arith::IndexCastOp::build(builder, Type::INDEX, coordinate)
        })
    };
    (0..rank as i64).filter_map(index).collect()
}

impl BufferizableOpInterfaceImpl for GatherOp {
    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (source, coordinates, dims) = (
            self.source(builder),
            self.indices(builder),
            self.gather_dims(builder).to_vec(),
        );
        let (ty, rank) = (
            self.result(builder).ty(builder),
            shape_of(builder, source).len(),
        );
        let mut sizes = tensor::sizes(builder, coordinates);
        sizes.pop();
        let picked = (ty.rank(builder) == Some(sizes.len() + rank)).then_some(1.into());
        let rest = (0..).zip(tensor::sizes(builder, source));
        sizes.extend(rest.filter_map(|(dim, size)| {
            if dims.contains(&dim) {
                picked
            } else {
                Some(size)
            }
        }));
        let buffer = buffers.allocate_sized(builder, ty, &sizes);
        fill(builder, buffer, |builder, at| {
            let indices = picked_indices(builder, at, coordinates, &dims, rank);
            LoadOp::build(builder, source, &indices)
        });
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for ScatterOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        if operand == 1 {
            TensorUse::destination(self.result(ir), true)
        } else {
            TensorUse::read()
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (source, dest, dims) = (
            self.source(builder),
            self.dest(builder),
            self.scatter_dims(builder).to_vec(),
        );
        let (sizes, rank) = (
            tensor::sizes(builder, source),
            shape_of(builder, dest).len(),
        );
        scf::build_loop_nest(builder, &sizes, |builder, at| {
            let indices = picked_indices(builder, at, self.indices(builder), &dims, rank);
            let element = LoadOp::build(builder, source, at);
            StoreOp::create(builder, element, dest, &indices);
        });
        one(super::views::cast_shape(
            builder,
            dest,
            self.result(builder).ty(builder),
        ))
    }
}
