//! The ops at the border between tensors and buffers.

use toy_ir::{Builder, Ir, Result, Type, Values};

use super::one;
use crate::bufferization::{
    AllocTensorOp, BufferizableOpInterfaceImpl, Buffers, DeallocTensorOp,
    MaterializeInDestinationOp, NewBuffer, TensorUse, ToBufferOp, ToTensorOp,
};
use crate::memref::{CopyOp, DeallocOp};
use crate::{arith, tensor};

impl BufferizableOpInterfaceImpl for arith::ConstantOp {
    fn new_buffer(self, _: &Ir) -> NewBuffer {
        NewBuffer::ReadOnly
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        one(buffers.constant(builder, *self, self.value(builder))?)
    }
}

impl BufferizableOpInterfaceImpl for AllocTensorOp {
    fn new_buffer(self, ir: &Ir) -> NewBuffer {
        if self.copy(ir).is_some() {
            NewBuffer::Written
        } else {
            NewBuffer::Undefined
        }
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let (ty, source) = (self.result(builder).ty(builder), self.copy(builder));
        let space = self
            .memory_space(builder)
            .or_else(|| source?.ty(builder).memory_space(builder));
        let Some(shape) = ty.shape(builder) else {
            return Ok(source
                .into_iter()
                .map(|source| buffers.duplicate(builder, source))
                .collect());
        };
        let ty = Type::memref_with(builder, shape, ty.element_or_self(builder), None, space);
        let Some(source) = source else {
            let sizes = Values::from(self.dynamic_sizes(builder));
            return one(buffers.allocate(builder, ty, &sizes));
        };
        let sizes = tensor::sizes(builder, source);
        let buffer = buffers.allocate_sized(builder, ty, &sizes);
        CopyOp::create(builder, source, buffer);
        one(buffer)
    }
}

impl BufferizableOpInterfaceImpl for DeallocTensorOp {
    /// To free a buffer is to overwrite it for good.
    fn tensor_use(self, _: &Ir, _: usize) -> TensorUse {
        TensorUse {
            writes: true,
            escapes: true,
            ..TensorUse::default()
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        DeallocOp::create(builder, self.tensor(builder));
        Ok(Values::new())
    }
}

impl BufferizableOpInterfaceImpl for MaterializeInDestinationOp {
    fn tensor_use(self, ir: &Ir, operand: usize) -> TensorUse {
        let element_map = self
            .source(ir)
            .ty(ir)
            .rank(ir)
            .map(|rank| toy_ir::affine::AffineMap::identity(rank as u32));
        match self.result(ir).filter(|_| operand == 1) {
            Some(result) => TensorUse {
                must_be_in_place: true,
                element_map,
                ..TensorUse::destination(result, false)
            },
            None => TensorUse {
                element_map,
                ..TensorUse::read()
            },
        }
    }

    fn bufferize(self, builder: &mut Builder, _: &mut Buffers) -> Result<Values> {
        let (source, dest) = (self.source(builder), self.dest(builder));
        if source != dest {
            CopyOp::create(builder, source, dest);
        }
        Ok(self.result(builder).map(|_| dest).into_iter().collect())
    }
}

impl BufferizableOpInterfaceImpl for ToTensorOp {
    fn new_buffer(self, ir: &Ir) -> NewBuffer {
        if self.restrict(ir) && !self.writable(ir) {
            NewBuffer::ReadOnly
        } else {
            NewBuffer::Written
        }
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let buffer = self.buffer(builder);
        let ty = buffer.ty(builder);
        let is_strided = ty.rank(builder).is_none() || ty.strides_and_offset(builder).is_some();
        one(if self.restrict(builder) && is_strided {
            buffer
        } else {
            buffers.duplicate(builder, buffer)
        })
    }
}

impl BufferizableOpInterfaceImpl for ToBufferOp {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        TensorUse {
            writes: !self.read_only(ir),
            escapes: true,
            ..TensorUse::read()
        }
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        let ty = self.buffer(builder).ty(builder);
        let buffer = self.tensor(builder);
        one(buffers.convert(builder, buffer, ty)?)
    }
}
