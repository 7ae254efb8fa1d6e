//! Dense arrays: `array<i32: 1, 2>`.

use smallvec::SmallVec;

use crate::{Attr, AttrKind, Context, Float, Int, Type};

/// The contents of a dense array. `i32` and `i64` always use their own variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DenseArray {
    /// `array<i32>`.
    I32(SmallVec<[i32; 6]>),
    /// `array<i64>`.
    I64(SmallVec<[i64; 3]>),
    /// An array of any other integer or float type.
    Other {
        /// The element type.
        element: Type,
        /// The elements, little-endian, each in a whole number of bytes.
        bytes: Box<[u8]>,
    },
}

impl DenseArray {
    /// The element type.
    pub fn element_type(&self) -> Type {
        match self {
            Self::I32(_) => Type::I32,
            Self::I64(_) => Type::I64,
            Self::Other { element, .. } => *element,
        }
    }

    /// The elements as integers. Those of a float type are their encodings.
    pub fn ints(&self, context: &Context) -> impl ExactSizeIterator<Item = Int> + use<'_> {
        let width = self.element_type().bit_width(context).unwrap_or(64);
        let size = width.div_ceil(8).max(1) as usize;
        let length = match self {
            Self::I32(values) => values.len(),
            Self::I64(values) => values.len(),
            Self::Other { bytes, .. } => bytes.len() / size,
        };
        (0..length).map(move |index| match self {
            Self::I32(values) => Int::from_i64(32, values[index].into()),
            Self::I64(values) => Int::from_i64(64, values[index]),
            Self::Other { bytes, .. } => Int::from_le_bytes(width, &bytes[index * size..][..size]),
        })
    }

    /// The elements of an array of floats.
    pub fn floats(
        &self,
        context: &Context,
    ) -> Option<impl ExactSizeIterator<Item = Float> + use<'_>> {
        let Self::Other { element, bytes } = self else {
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
            AttrKind::DenseArray(DenseArray::I32(values.into())),
        )
    }

    /// An `array<i64>`.
    pub fn i64_array(context: &Context, values: &[i64]) -> Self {
        Self::new(
            context,
            AttrKind::DenseArray(DenseArray::I64(values.into())),
        )
    }

    /// A dense array of little-endian elements, each in a whole number of bytes.
    pub fn dense_array(context: &Context, element: Type, bytes: &[u8]) -> Self {
        let array = match element {
            Type::I32 => DenseArray::I32(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(i32::from_le_bytes)
                    .collect(),
            ),
            Type::I64 => DenseArray::I64(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(i64::from_le_bytes)
                    .collect(),
            ),
            _ => DenseArray::Other {
                element,
                bytes: bytes.into(),
            },
        };
        Self::new(context, AttrKind::DenseArray(array))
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
        match self.as_dense_array(context)? {
            DenseArray::I32(values) => Some(values),
            _ => None,
        }
    }

    /// The elements of an `array<i64>`.
    pub fn as_i64_array(self, context: &Context) -> Option<&[i64]> {
        match self.as_dense_array(context)? {
            DenseArray::I64(values) => Some(values),
            _ => None,
        }
    }
}
