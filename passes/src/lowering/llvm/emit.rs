//! Small sequences of `llvm` ops.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Block, Builder, Context, InsertPoint, Type, Value, Values};
use toy_opdefs::llvm::{self, ICmpPredicate};

use super::{index, resize};
use crate::lowering::strided::Arithmetic;

/// For numbers of bytes, which have 64 bits however narrow an index is.
pub(crate) const BYTES: Arithmetic = Arithmetic {
    ty: Type::I64,
    constant: index,
    sum: llvm::AddOp::build,
    product: llvm::MulOp::build,
    if_equal: |builder, [left, right, then, otherwise]| {
        let is_equal = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, left, right);
        llvm::SelectOp::build(builder, is_equal, then, otherwise)
    },
};

/// For indices that have become the type `ty`.
pub(crate) fn indices(ty: Type) -> Arithmetic {
    Arithmetic { ty, ..BYTES }
}

/// An index, for use with [`BYTES`].
pub(crate) fn widen(builder: &mut Builder, extent: OpFoldResult) -> OpFoldResult {
    match extent {
        Static(_) => extent,
        Dynamic(value) => Dynamic(resize(builder, value, BYTES.ty)),
    }
}

/// The address `count` values of the type `element` after `base`.
pub(crate) fn advance(
    builder: &mut Builder,
    base: Value,
    element: Type,
    count: OpFoldResult,
) -> Value {
    if count == Static(0) {
        return base;
    }
    llvm::element_pointer(builder, base, element, &[count]).res(builder)
}

/// `pointer` in the address space of the pointer type `ty`.
pub(crate) fn in_space(builder: &mut Builder, pointer: Value, ty: Type) -> Value {
    if pointer.ty(builder) == ty {
        pointer
    } else {
        llvm::AddrSpaceCastOp::build(builder, ty, pointer)
    }
}

/// `pointer` in the default address space.
pub(crate) fn generic(builder: &mut Builder, pointer: Value) -> Value {
    in_space(builder, pointer, llvm::pointer(builder))
}

/// The distance in bytes between elements of the type `element`.
pub(crate) fn size_of(builder: &mut Builder, element: Type) -> OpFoldResult {
    if let Some(bits @ (1 | 8 | 16 | 32 | 64)) = element.bit_width(builder) {
        return Static(bits.div_ceil(8).into());
    }
    let null = llvm::ZeroOp::build(builder, llvm::pointer(builder));
    let second = advance(builder, null, element, Static(1));
    Dynamic(llvm::PtrToIntOp::build(builder, Type::I64, second))
}

/// The size of the `llvm` type `ty` in bytes on any target, or less.
pub(crate) fn least_size(context: &Context, ty: Type) -> i64 {
    if let Some(array) = llvm::ArrayType::cast(context, ty) {
        return least_size(context, array.element(context))
            .saturating_mul(array.length(context) as i64);
    }
    if let Some(structure) = llvm::StructType::cast(context, ty) {
        let sizes = structure
            .fields(context)
            .into_iter()
            .map(|field| least_size(context, field));
        return sizes.fold(0, i64::saturating_add);
    }
    let bits = ty.element_or_self(context).bit_width(context).unwrap_or(64);
    (i64::from(bits).saturating_mul(ty.element_count(context).unwrap_or(1)) - 1) / 8 + 1
}

/// Room on the stack, aligned for a pointer.
pub(super) fn stack_bytes(builder: &mut Builder, bytes: Value) -> Value {
    llvm::AllocaOp::create(builder, llvm::pointer(builder), bytes, Type::I8)
        .with_alignment(builder, 8)
        .res(builder)
}

pub(crate) fn copy_bytes(builder: &mut Builder, target: Value, source: Value, count: OpFoldResult) {
    let count = BYTES.value(builder, count);
    llvm::MemcpyOp::create(builder, target, source, count, 0);
}

/// A loop that counts from 0, in a function that is being built from start to end.
pub(crate) struct Loop {
    pub(crate) index: Value,
    /// What is carried from one iteration to the next.
    pub(crate) carried: Values,
    header: Block,
    exit: Block,
}

impl Loop {
    /// Ends the builder's block, and moves the builder into the loop's body.
    pub(crate) fn open(builder: &mut Builder, count: Value, initial: &[Value]) -> Self {
        let region = count
            .region(builder)
            .expect("the count is defined in the function");
        let start: Values = std::iter::once(index(builder, count.ty(builder), 0))
            .chain(initial.iter().copied())
            .collect();
        let header = builder.add_block(region, &builder.types_of(&start));
        let [body, exit] = [(); 2].map(|()| builder.add_block(region, &[]));
        llvm::BrOp::create(builder, &start, header);
        let (index, carried) = (
            header.argument(builder, 0),
            header.arguments(builder)[1..].into(),
        );
        builder.move_to(InsertPoint::End(header));
        let goes_on = llvm::ICmpOp::build(builder, ICmpPredicate::Slt, index, count);
        llvm::CondBrOp::create(builder, goes_on, &[], &[], body, exit);
        builder.move_to(InsertPoint::End(body));
        Self {
            index,
            carried,
            header,
            exit,
        }
    }

    /// Ends the body, and moves the builder past the loop.
    pub(crate) fn close(self, builder: &mut Builder, carried: &[Value]) {
        let one = index(builder, self.index.ty(builder), 1);
        let next: Values = std::iter::once(llvm::AddOp::build(builder, self.index, one))
            .chain(carried.iter().copied())
            .collect();
        llvm::BrOp::create(builder, &next, self.header);
        builder.move_to(InsertPoint::End(self.exit));
    }
}
