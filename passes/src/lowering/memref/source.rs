//! Reads the parts of a memref from its type where that tells them, and else from its descriptor.

use smallvec::SmallVec;
use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Builder, DYNAMIC, Op, Result, Type, Value};
use toy_opdefs::llvm;
use toy_opdefs::shaped::Extents;

use super::unranked::{Field, Words};
use crate::lowering::llvm::emit::{advance, indices};
use crate::lowering::llvm::{
    LlvmConverter, MemRefDescriptor, Pointers, UnrankedMemRefDescriptor, element_pointer_type,
};
use crate::lowering::strided::{Arithmetic, Strided, type_numbers};

/// A memref type, and what it is made of in `llvm`.
#[derive(Clone, Copy)]
pub(super) struct MemRefType {
    pub(super) original: Type,
    pub(super) descriptor: Type,
    pub(super) element: Type,
    pub(super) pointer: Type,
    pub(super) index: Type,
}

/// A memref operand, ranked or not.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) ty: MemRefType,
    pub(super) descriptor: Value,
}

impl MemRefType {
    pub(super) fn new(
        builder: &Builder,
        converter: &mut LlvmConverter,
        original: Type,
    ) -> Result<Self> {
        let descriptor = converter.convert_type(builder, original)?;
        let element = converter.convert_type(builder, original.element_or_self(builder))?;
        let pointer = element_pointer_type(builder, original).expect("the type was converted");
        Ok(Self {
            original,
            descriptor,
            element,
            pointer,
            index: converter.state.options.index,
        })
    }

    /// For its sizes, its strides and its offset.
    pub(super) fn arithmetic(self) -> Arithmetic {
        indices(self.index)
    }

    /// The name of an internal function on descriptors like its own, and on values of the type `ty`.
    pub(super) fn helper_name(self, builder: &Builder, stem: &str, ty: Type) -> String {
        let ty = ty.display(builder);
        if self.index == Type::I64 {
            format!("{stem}.{ty}")
        } else {
            format!("{stem}.{ty}.{}", self.index.display(builder))
        }
    }

    pub(super) fn of_result(
        builder: &Builder,
        converter: &mut LlvmConverter,
        op: Op,
    ) -> Result<Self> {
        Self::new(builder, converter, op.result_at(builder, 0).ty(builder))
    }

    /// The descriptor of a ranked memref. The numbers in the type come before those of `layout`.
    pub(super) fn pack(self, builder: &mut Builder, pointers: Pointers, layout: &Strided) -> Value {
        let numbers = type_numbers(builder, self.original).unwrap_or_default();
        let extents: SmallVec<[OpFoldResult; 9]> = layout
            .extents()
            .zip(numbers)
            .map(|(computed, number)| {
                if number == DYNAMIC {
                    computed
                } else {
                    Static(number)
                }
            })
            .collect();
        let mut values = SmallVec::<[Value; 9]>::new();
        for (position, &extent) in extents.iter().enumerate() {
            // Equal numbers that stand close together share a constant.
            let earlier = (0..position)
                .rev()
                .take(8)
                .find(|&earlier| extents[earlier] == extent);
            values.push(earlier.map_or_else(
                || self.arithmetic().value(builder, extent),
                |earlier| values[earlier],
            ));
        }
        let (sizes, strides) = values[1..].split_at(layout.sizes.len());
        MemRefDescriptor::new(
            builder,
            self.descriptor,
            [pointers[0], pointers[1], values[0]],
            sizes,
            strides,
        )
        .0
    }
}

impl Source {
    /// `memref`, an operand of the op that is being converted.
    pub(super) fn new(
        builder: &Builder,
        converter: &mut LlvmConverter,
        memref: Value,
    ) -> Result<Self> {
        let ty = MemRefType::new(builder, converter, memref.ty(builder))?;
        Ok(Self {
            ty,
            descriptor: converter.operand(memref),
        })
    }

    pub(super) fn rank(self, builder: &Builder) -> Option<usize> {
        self.ty.original.rank(builder)
    }

    /// The ranked descriptor of an unranked memref.
    pub(super) fn words(self, builder: &mut Builder) -> Words {
        Words {
            start: UnrankedMemRefDescriptor(self.descriptor).address(builder),
            index: self.ty.index,
        }
    }

    pub(super) fn allocated(self, builder: &mut Builder) -> Value {
        match self.rank(builder) {
            Some(_) => MemRefDescriptor(self.descriptor).allocated(builder),
            None => self
                .words(builder)
                .read(builder, Field::Allocated, self.ty.pointer),
        }
    }

    pub(super) fn aligned(self, builder: &mut Builder) -> Value {
        match self.rank(builder) {
            Some(_) => MemRefDescriptor(self.descriptor).aligned(builder),
            None => self
                .words(builder)
                .read(builder, Field::Aligned, self.ty.pointer),
        }
    }

    pub(super) fn pointers(self, builder: &mut Builder) -> Pointers {
        [self.allocated(builder), self.aligned(builder)]
    }

    pub(super) fn offset(self, builder: &mut Builder) -> OpFoldResult {
        match self.ty.original.strides_and_offset(builder) {
            None => Dynamic(
                self.words(builder)
                    .read(builder, Field::Offset, self.ty.index),
            ),
            Some((_, DYNAMIC)) => Dynamic(MemRefDescriptor(self.descriptor).offset(builder)),
            Some((_, offset)) => Static(offset),
        }
    }

    /// The size of a dimension of a ranked memref.
    pub(super) fn size(self, builder: &mut Builder, dim: usize) -> OpFoldResult {
        match self.ty.original.shape(builder).unwrap_or_default()[dim] {
            DYNAMIC => Dynamic(MemRefDescriptor(self.descriptor).size(builder, dim)),
            size => Static(size),
        }
    }

    pub(super) fn sizes(self, builder: &mut Builder) -> Extents {
        (0..self.rank(builder).unwrap_or_default())
            .map(|dim| self.size(builder, dim))
            .collect()
    }

    pub(super) fn strides(self, builder: &mut Builder) -> Extents {
        let (strides, _) = self
            .ty
            .original
            .strides_and_offset(builder)
            .unwrap_or_default();
        let read = |(dim, stride)| match stride {
            DYNAMIC => Dynamic(MemRefDescriptor(self.descriptor).stride(builder, dim)),
            _ => Static(stride),
        };
        strides.into_iter().enumerate().map(read).collect()
    }

    pub(super) fn layout(self, builder: &mut Builder) -> Strided {
        Strided {
            offset: self.offset(builder),
            sizes: self.sizes(builder),
            strides: self.strides(builder),
        }
    }

    /// The address of the first element.
    pub(super) fn start(self, builder: &mut Builder) -> Value {
        let (aligned, offset) = (self.aligned(builder), self.offset(builder));
        advance(builder, aligned, self.ty.element, offset)
    }

    /// The address of an element of a ranked memref.
    pub(super) fn address(self, builder: &mut Builder, indices: &[Value]) -> Value {
        let start = self.start(builder);
        if let Some(row) = self.row_type(builder) {
            let indices: SmallVec<[_; 4]> =
                indices.iter().copied().map(OpFoldResult::Dynamic).collect();
            return llvm::element_pointer(builder, start, row, &indices).res(builder);
        }
        let (indices, strides): (Extents, _) = (
            indices.iter().copied().map(Dynamic).collect(),
            self.strides(builder),
        );
        let position = self
            .ty
            .arithmetic()
            .position(builder, Static(0), &indices, &strides);
        advance(builder, start, self.ty.element, position)
    }

    /// The array type that the first index steps over, with which one op finds an address.
    fn row_type(self, builder: &Builder) -> Option<Type> {
        let (_, inner) = self.ty.original.shape(builder)?.split_first()?;
        let is_array = self.ty.original.has_identity_layout(builder)
            && inner.len() <= MAX_ARRAY_DEPTH
            && !inner.contains(&DYNAMIC);
        is_array.then(|| array_type(builder, self.ty.element, inner))
    }
}

/// Each level is a type, and the nesting of types is limited.
const MAX_ARRAY_DEPTH: usize = 16;

pub(super) fn array_type(builder: &Builder, element: Type, shape: &[i64]) -> Type {
    shape.iter().rfold(element, |inner, &size| {
        llvm::ArrayType::new(builder, inner, size as u64).into()
    })
}

/// Operands of the op that is being converted, in their converted form.
pub(super) fn converted(converter: &LlvmConverter, mut extents: Extents) -> Extents {
    for extent in &mut extents {
        if let Dynamic(value) = extent {
            *value = converter.operand(*value);
        }
    }
    extents
}
