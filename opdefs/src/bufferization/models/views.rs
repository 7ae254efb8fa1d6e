//! The ops that ask for a shape, and those that give the same buffer another.

use toy_ir::{Builder, DYNAMIC, Ir, OpFoldResult, Result, Type, Value, Values};

use super::{one, strided};
use crate::bufferization::{
    Aliasing, BufferizableOpInterfaceImpl, Buffers, TensorUse, buffer_type,
};
use crate::shaped::{Extents, shape_of};
use crate::tensor::{CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, RankOp, ReshapeOp};
use crate::{arith, memref};

/// The buffer with the shape of the type `like`, and with what is known of its layout.
pub(super) fn cast_shape(builder: &mut Builder, buffer: Value, like: Type) -> Value {
    let from = buffer.ty(builder);
    let (element, space) = (from.element_or_self(builder), from.memory_space(builder));
    let ty = match like.shape(builder) {
        None => Type::unranked_memref(builder, element, space),
        Some(shape) if from.rank(builder).is_some() => from.with_shape(builder, shape),
        Some(shape) => memref::with_dynamic_layout(
            builder,
            Type::memref_with(builder, shape, element, None, space),
        ),
    };
    memref::cast_to(builder, ty, buffer)
}

impl BufferizableOpInterfaceImpl for DimOp {
    fn tensor_use(self, _: &Ir, _: usize) -> TensorUse {
        TensorUse::default()
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        one(memref::DimOp::build(
            builder,
            self.source(builder),
            self.index(builder),
        ))
    }
}

impl BufferizableOpInterfaceImpl for RankOp {
    fn tensor_use(self, _: &Ir, _: usize) -> TensorUse {
        TensorUse::default()
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        one(memref::RankOp::build(builder, self.tensor(builder)))
    }
}

impl BufferizableOpInterfaceImpl for CastOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse::view(self.dest(ir), Aliasing::Equivalent)
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        one(cast_shape(
            builder,
            self.source(builder),
            self.dest(builder).ty(builder),
        ))
    }
}

impl BufferizableOpInterfaceImpl for CollapseShapeOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse::view(self.result(ir), Aliasing::View)
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (mut source, groups) = (self.src(builder), self.groups(builder));
        if groups.is_empty() {
            let ones = Type::tensor(builder, &vec![1; shape_of(builder, source).len()], Type::I1);
            source = cast_shape(builder, source, ones);
        }
        let view = memref::collapse_shape(builder, source, &groups).or_else(|| {
            let contiguous = buffers.duplicate(builder, source);
            memref::collapse_shape(builder, contiguous, &groups)
        });
        one(strided(builder, *self, view)?)
    }
}

impl BufferizableOpInterfaceImpl for ExpandShapeOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse::view(self.result(ir), Aliasing::View)
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (ty, groups) = (self.result(builder).ty(builder), self.groups(builder));
        let shape = toy_ir::Shape::from(shape_of(builder, self.result(builder)));
        let sizes = self
            .extents(builder)
            .into_iter()
            .zip(shape)
            .map(|(size, known)| match known {
                _ if groups.is_empty() => OpFoldResult::Static(1),
                DYNAMIC => arith::index_value(builder, size).into(),
                _ => known.into(),
            });
        let sizes: Extents = sizes.collect();
        let view = memref::expand_shape(builder, self.src(builder), &groups, &sizes);
        let view = strided(builder, *self, view)?;
        one(cast_shape(builder, view, ty))
    }
}

impl BufferizableOpInterfaceImpl for ReshapeOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        if operand == 0 {
            TensorUse::view(self.result(ir), Aliasing::View)
        } else {
            TensorUse::read()
        }
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let [source, shape] = [self.source(builder), self.shape(builder)].map(|buffer| {
            let ty = buffer.ty(builder);
            let is_contiguous = ty.rank(builder).is_some() && ty.has_identity_layout(builder);
            if is_contiguous {
                buffer
            } else {
                buffers.duplicate(builder, buffer)
            }
        });
        let ty = buffer_type(builder, self.result(builder).ty(builder));
        one(memref::ReshapeOp::build(builder, ty, source, shape))
    }
}
