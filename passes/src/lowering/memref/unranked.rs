//! The ranked descriptor that an unranked memref points at, as a row of indices. Each of its two
//! pointers takes the room of one index, or of several narrow ones.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Builder, Type, Value};
use toy_opdefs::llvm;

use crate::lowering::llvm::emit::{advance, indices};
use crate::lowering::llvm::{Pointers, UnrankedMemRefDescriptor};

#[derive(Clone, Copy)]
pub(super) enum Field {
    Allocated,
    Aligned,
    Offset,
    Size(OpFoldResult),
}

/// Where such a descriptor is, and the type of its numbers.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub(super) start: Value,
    pub(super) index: Type,
}

impl Words {
    fn address(self, builder: &mut Builder, field: Field) -> Value {
        let pointer = UnrankedMemRefDescriptor::indices_per_pointer(builder, self.index);
        let position = match field {
            Field::Allocated => Static(0),
            Field::Aligned => Static(pointer),
            Field::Offset => Static(2 * pointer),
            Field::Size(dim) => indices(self.index).add(builder, dim, Static(2 * pointer + 1)),
        };
        advance(builder, self.start, self.index, position)
    }

    pub(super) fn read(self, builder: &mut Builder, field: Field, ty: Type) -> Value {
        let address = self.address(builder, field);
        llvm::LoadOp::build(builder, ty, address)
    }

    pub(super) fn write(self, builder: &mut Builder, field: Field, value: Value) {
        let address = self.address(builder, field);
        llvm::StoreOp::create(builder, value, address);
    }

    pub(super) fn write_pointers(self, builder: &mut Builder, [allocated, aligned]: Pointers) {
        self.write(builder, Field::Allocated, allocated);
        self.write(builder, Field::Aligned, aligned);
    }

    /// The addresses of the sizes and of the strides.
    pub(super) fn lists(self, builder: &mut Builder, rank: Value) -> [Value; 2] {
        let sizes = self.address(builder, Field::Size(Static(0)));
        [sizes, advance(builder, sizes, self.index, Dynamic(rank))]
    }
}
