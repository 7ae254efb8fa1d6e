//! The structures that stand for memrefs.

use smallvec::{SmallVec, smallvec};
use toy_ir::{Attr, Builder, Context, Type, Types, Value, Values};
use toy_opdefs::llvm::{
    self, AddOp, ArrayType, ExtractValueOp, InsertValueOp, MulOp, PoisonOp, StructType,
};

const ALLOCATED: i64 = 0;
const ALIGNED: i64 = 1;
const OFFSET: i64 = 2;
const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// The bytes of a pointer.
const POINTER: i64 = 8;

/// A ranked memref: the pointer to free, the aligned pointer to the data, an offset, and unless the
/// rank is 0 an array of sizes and one of strides. The offset and the strides count elements.
#[derive(Clone, Copy, Debug)]
pub struct MemRefDescriptor(pub Value);

/// An unranked memref: its rank, and the address of a [`MemRefDescriptor`] of that rank.
#[derive(Clone, Copy, Debug)]
pub struct UnrankedMemRefDescriptor(pub Value);

impl MemRefDescriptor {
    /// The struct for this rank, whose pointers and numbers have these types.
    pub fn ty(context: &Context, pointer: Type, index: Type, rank: usize) -> Type {
        let list = ArrayType::new(context, index, rank as u64).into();
        let fields = [pointer, pointer, index, list, list];
        StructType::literal(context, &fields[..if rank == 0 { 3 } else { 5 }]).into()
    }

    /// A descriptor of the converted type `ty`, from the allocated and the aligned pointer, the
    /// offset, the sizes and the strides.
    pub fn new(
        builder: &mut Builder,
        ty: Type,
        [allocated, aligned, offset]: [Value; 3],
        sizes: &[Value],
        strides: &[Value],
    ) -> Self {
        let fields = [&[allocated, aligned, offset], sizes, strides].concat();
        Self(pack(builder, ty, &fields))
    }

    /// The pointer to free.
    pub fn allocated(self, builder: &mut Builder) -> Value {
        extract(builder, self.0, &[ALLOCATED])
    }

    /// The pointer from which the offset counts.
    pub fn aligned(self, builder: &mut Builder) -> Value {
        extract(builder, self.0, &[ALIGNED])
    }

    /// How many elements lie before the first.
    pub fn offset(self, builder: &mut Builder) -> Value {
        extract(builder, self.0, &[OFFSET])
    }

    /// The length of a dimension.
    pub fn size(self, builder: &mut Builder, dimension: usize) -> Value {
        extract(builder, self.0, &[SIZES, dimension as i64])
    }

    /// How many elements apart two neighbours along a dimension are.
    pub fn stride(self, builder: &mut Builder, dimension: usize) -> Value {
        extract(builder, self.0, &[STRIDES, dimension as i64])
    }
}

impl UnrankedMemRefDescriptor {
    /// The struct, whose rank has the type `index`.
    pub fn ty(context: &Context, index: Type) -> Type {
        StructType::literal(context, &[index, llvm::pointer(context)]).into()
    }

    /// From the rank, and the address of a ranked descriptor.
    pub fn new(builder: &mut Builder, rank: Value, address: Value) -> Self {
        let ty = Self::ty(builder, rank.ty(builder));
        Self(pack(builder, ty, &[rank, address]))
    }

    /// The number of dimensions.
    pub fn rank(self, builder: &mut Builder) -> Value {
        extract(builder, self.0, &[0])
    }

    /// Where the ranked descriptor is.
    pub fn address(self, builder: &mut Builder) -> Value {
        extract(builder, self.0, &[1])
    }

    /// How many bytes a ranked descriptor of this rank takes, with the padding after it.
    pub(super) fn size(context: &Context, index: Type, rank: i64) -> i64 {
        let bytes = 2 * POINTER + (1 + 2 * rank) * bytes_of(context, index);
        (bytes + POINTER - 1) & -POINTER
    }

    /// How many bytes a ranked descriptor takes, for a rank that only the running program knows.
    pub fn bytes_for(builder: &mut Builder, rank: Value) -> Value {
        let word = bytes_of(builder, rank.ty(builder));
        let [fixed, each] = [2 * POINTER + word, 2 * word].map(|bytes| llvm::index(builder, bytes));
        let rank = resize(builder, rank, Type::I64);
        let lists = MulOp::build(builder, rank, each);
        AddOp::build(builder, lists, fixed)
    }

    /// How many indices take the room of one of the ranked descriptor's pointers.
    pub(crate) fn indices_per_pointer(context: &Context, index: Type) -> i64 {
        POINTER / bytes_of(context, index)
    }
}

/// The pointer to free, and the pointer from which the offset counts.
pub(crate) type Pointers = [Value; 2];

/// A size, a stride or an offset, as a constant of the type `ty`.
pub(crate) fn index(builder: &mut Builder, ty: Type, number: i64) -> Value {
    llvm::ConstantOp::build(builder, ty, Attr::index(builder, number))
}

/// A signed integer, as one of the type `ty`.
pub(crate) fn resize(builder: &mut Builder, value: Value, ty: Type) -> Value {
    let own = value.ty(builder);
    if own == ty {
        value
    } else if own.bit_width(builder) < ty.bit_width(builder) {
        llvm::SExtOp::build(builder, ty, value)
    } else {
        llvm::TruncOp::build(builder, ty, value)
    }
}

fn bytes_of(context: &Context, index: Type) -> i64 {
    index
        .bit_width(context)
        .map_or(POINTER, |bits| i64::from(bits / 8))
}

/// The types of the scalars in a descriptor of either kind, in order.
pub(super) fn scalar_types(context: &Context, ty: Type) -> Types {
    scalars(context, ty).into_iter().map(|(_, ty)| ty).collect()
}

/// A descriptor of either kind, from its scalars.
pub(super) fn pack(builder: &mut Builder, ty: Type, values: &[Value]) -> Value {
    let mut whole = PoisonOp::build(builder, ty);
    for ((position, _), &value) in scalars(builder, ty).into_iter().zip(values) {
        whole = InsertValueOp::build(builder, whole, value, &position[..]);
    }
    whole
}

/// A ranked descriptor whose two pointers are `pointer`. Its fields are filled in MLIR's order.
pub(super) fn with_static_layout(
    builder: &mut Builder,
    ty: Type,
    pointer: Value,
    offset: i64,
    sizes: &[i64],
    strides: &[i64],
) -> Value {
    let mut whole = PoisonOp::build(builder, ty);
    for field in [ALLOCATED, ALIGNED] {
        whole = InsertValueOp::build(builder, whole, pointer, &[field]);
    }
    let index_type = scalar_types(builder, ty)[OFFSET as usize];
    let mut set = |position: &[i64], number| {
        let number = index(builder, index_type, number);
        whole = InsertValueOp::build(builder, whole, number, position);
    };
    set(&[OFFSET], offset);
    for (dimension, (&size, &stride)) in (0..).zip(std::iter::zip(sizes, strides)) {
        set(&[SIZES, dimension], size);
        set(&[STRIDES, dimension], stride);
    }
    whole
}

/// The scalars in a descriptor of either kind.
pub(super) fn unpack(builder: &mut Builder, descriptor: Value) -> Values {
    let scalars = scalars(builder, descriptor.ty(builder)).into_iter();
    scalars
        .map(|(position, _)| extract(builder, descriptor, &position))
        .collect()
}

fn extract(builder: &mut Builder, container: Value, position: &[i64]) -> Value {
    ExtractValueOp::build(builder, container, position)
}

/// The position and the type of each field, or of each element of a field that is an array.
fn scalars(context: &Context, ty: Type) -> SmallVec<[(SmallVec<[i64; 2]>, Type); 12]> {
    let mut found = SmallVec::new();
    let fields = (0..).map_while(|field| Some((field, llvm::part_type(context, ty, field)?)));
    for (field, ty) in fields {
        match ArrayType::cast(context, ty) {
            Some(array) => {
                let (length, element) = (array.length(context) as i64, array.element(context));
                found.extend((0..length).map(|index| (smallvec![field, index], element)));
            }
            None => found.push((smallvec![field], ty)),
        }
    }
    found
}
