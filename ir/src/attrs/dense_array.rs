//! Dense arrays: `array<i32: 1, 2>`.

use smallvec::SmallVec;

use crate::{Attr, AttrKind, Context, Float, Int, Type};

/// The contents of a dense array.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray(Storage);

/// `i32` and `i64` always use their own variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    I32(SmallVec<[i32; 6]>),
    I64(SmallVec<[i64; 3]>),
    /// The elements are little-endian, each in a whole number of bytes.
    Other {
        element: Type,
        bytes: Box<[u8]>,
    },
}

impl DenseArray {
    /// The element type.
    pub fn element_type(&self) -> Type {
        match &self.0 {
            Storage::I32(_) => Type::I32,
            Storage::I64(_) => Type::I64,
            Storage::Other { element, .. } => *element,
        }
    }

    /// The bytes of one element of this type, if a dense array may hold it.
    pub(crate) fn element_size(context: &Context, element: Type) -> Option<usize> {
        let width = element.as_float(context).map(|kind| kind.width());
        let width = width.or(element.int_width(context))?;
        (width == 1 || width > 0 && width % 8 == 0).then_some(width.div_ceil(8) as usize)
    }

    /// How many numbers or bytes it stores.
    pub(crate) fn stored_len(&self) -> usize {
        match &self.0 {
            Storage::I32(values) => values.len(),
            Storage::I64(values) => values.len(),
            Storage::Other { bytes, .. } => bytes.len(),
        }
    }

    /// The elements as integers. Those of a float type are their encodings.
    pub fn ints(&self, context: &Context) -> impl ExactSizeIterator<Item = Int> + use<'_> {
        let width = self.element_type().bit_width(context).unwrap_or(64);
        let size = width.div_ceil(8).max(1) as usize;
        let length = match &self.0 {
            Storage::I32(values) => values.len(),
            Storage::I64(values) => values.len(),
            Storage::Other { bytes, .. } => bytes.len() / size,
        };
        (0..length).map(move |index| match &self.0 {
            Storage::I32(values) => Int::from_i64(32, values[index].into()),
            Storage::I64(values) => Int::from_i64(64, values[index]),
            Storage::Other { bytes, .. } => {
                Int::from_le_bytes(width, &bytes[index * size..][..size])
            }
        })
    }

    /// The elements of an array of floats.
    pub fn floats(
        &self,
        context: &Context,
    ) -> Option<impl ExactSizeIterator<Item = Float> + use<'_>> {
        let Storage::Other { element, bytes } = &self.0 else {
            return None;
        };
        let kind = element.as_float(context)?;
        let elements = bytes.chunks_exact(kind.width().div_ceil(8) as usize);
        Some(elements.map(move |bytes| Float::from_le_bytes(kind, bytes)))
    }
}

impl Attr {
    /// An `array<i32>`.
    pub fn i32_array(context: &Context, values: &[i32]) -> Self {
        Self::new(
            context,
            AttrKind::DenseArray(DenseArray(Storage::I32(values.into()))),
        )
    }

    /// An `array<i64>`.
    pub fn i64_array(context: &Context, values: &[i64]) -> Self {
        Self::new(
            context,
            AttrKind::DenseArray(DenseArray(Storage::I64(values.into()))),
        )
    }

    /// A dense array of little-endian elements, each in a whole number of bytes.
    pub fn dense_array(context: &Context, element: Type, bytes: &[u8]) -> Self {
        let array = match element {
            Type::I32 => Storage::I32(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(i32::from_le_bytes)
                    .collect(),
            ),
            Type::I64 => Storage::I64(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(i64::from_le_bytes)
                    .collect(),
            ),
            _ => Storage::Other {
                element,
                bytes: bytes.into(),
            },
        };
        Self::new(context, AttrKind::DenseArray(DenseArray(array)))
    }

    /// The contents of a dense array.
    pub fn as_dense_array(self, context: &Context) -> Option<&DenseArray> {
        match self.kind(context) {
            AttrKind::DenseArray(array) => Some(array),
            _ => None,
        }
    }

    /// The elements of an `array<i32>`.
    pub fn as_i32_array(self, context: &Context) -> Option<&[i32]> {
        match &self.as_dense_array(context)?.0 {
            Storage::I32(values) => Some(values),
            _ => None,
        }
    }

    /// The elements of an `array<i64>`.
    pub fn as_i64_array(self, context: &Context) -> Option<&[i64]> {
        match &self.as_dense_array(context)?.0 {
            Storage::I64(values) => Some(values),
            _ => None,
        }
    }
}
