//! Dense elements: `dense<[1, 2]> : tensor<2xi32>`.
//!
//! Elements that are all equal are always stored once, and padding bits are always zero, so equal
//! values make one attribute.

use std::borrow::Cow;

use crate::{Attr, AttrKind, Context, Float, FloatKind, Int, Type};

/// The numbers in a dense elements attribute.
///
/// Each is stored little-endian in a whole number of bytes, `i1` too. A complex element is two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    ty: Type,
    format: Format,
    len: usize,
    bytes: Box<[u8]>,
}

/// How one element is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Format {
    width: u32,
    float: Option<FloatKind>,
    complex: bool,
}

impl Format {
    fn of(context: &Context, element: Type) -> Option<Self> {
        let part = element.as_complex(context).unwrap_or(element);
        let float = part.as_float(context);
        let width = float.map(FloatKind::width).or(part.int_width(context))?;
        Some(Self {
            width,
            float,
            complex: part != element,
        })
    }

    fn is_boolean(self) -> bool {
        self.width == 1 && !self.complex
    }

    fn part_size(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    fn size(self) -> usize {
        self.part_size() << u8::from(self.complex)
    }
}

impl DenseElements {
    /// The number of bytes that store an element of this type, if it is a number.
    pub fn element_size(context: &Context, element: Type) -> Option<usize> {
        Format::of(context, element).map(Format::size)
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements in the type, or `usize::MAX` for a splat with more.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the type has no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes.len() == self.format.size()
    }

    /// The stored elements: only one for a splat.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The stored elements as MLIR keeps them: a bit for each `i1`, and nothing for an `i0`.
    pub(crate) fn packed(&self) -> Cow<'_, [u8]> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        match self.format {
            Format { width: 0, .. } => Cow::Borrowed(&[]),
            format if !format.is_boolean() => Cow::Borrowed(&self.bytes),
            _ if self.is_splat() => Cow::Owned(vec![self.bytes[0].wrapping_neg()]),
            _ => self.bytes.chunks(8).map(pack).collect(),
        }
    }

    /// The stored integers: only one element for a splat, and two parts for a complex element.
    pub(crate) fn stored_ints(&self) -> Option<impl ExactSizeIterator<Item = Int> + Clone> {
        let Format { width, float, .. } = self.format;
        let parts = self.bytes.chunks_exact(self.format.part_size());
        float
            .is_none()
            .then(|| parts.map(move |bytes| Int::from_le_bytes(width, bytes)))
    }

    /// The stored floats: only one element for a splat, and two parts for a complex element.
    #[doc(hidden)]
    pub fn stored_floats(&self) -> Option<impl ExactSizeIterator<Item = Float> + Clone> {
        let kind = self.format.float?;
        let parts = self.bytes.chunks_exact(self.format.part_size());
        Some(parts.map(move |bytes| Float::from_le_bytes(kind, bytes)))
    }

    /// Every element in row-major order, if they are integers.
    pub fn ints(&self) -> Option<impl ExactSizeIterator<Item = Int> + Clone> {
        let Format {
            width,
            float: None,
            complex: false,
        } = self.format
        else {
            return None;
        };
        Some((0..self.len).map(move |index| Int::from_le_bytes(width, self.element_bytes(index))))
    }

    /// Every element in row-major order, if they are floats.
    pub fn floats(&self) -> Option<impl ExactSizeIterator<Item = Float> + Clone> {
        let kind = self.format.float.filter(|_| !self.format.complex)?;
        Some((0..self.len).map(move |index| Float::from_le_bytes(kind, self.element_bytes(index))))
    }

    /// Every element in row-major order as the nearest `f64`, if they are floats.
    pub fn f64s(&self) -> Option<impl ExactSizeIterator<Item = f64> + Clone> {
        Some(self.floats()?.map(Float::to_f64))
    }

    /// Every element in row-major order. A complex one is an array of its two parts.
    pub fn attrs(&self, context: &Context) -> impl ExactSizeIterator<Item = Attr> {
        (0..self.len).map(move |index| self.to_attr(context, self.element_bytes(index)))
    }

    /// The element at a row-major position.
    pub fn get(&self, context: &Context, index: usize) -> Option<Attr> {
        (index < self.len).then(|| self.to_attr(context, self.element_bytes(index)))
    }

    /// The one element of a splat.
    pub fn splat_value(&self, context: &Context) -> Option<Attr> {
        self.is_splat().then(|| self.to_attr(context, &self.bytes))
    }

    /// The same bytes as elements of `ty`, if they fit it. A splat fits any static shape.
    pub fn reshape(&self, context: &Context, ty: Type) -> Option<Attr> {
        let same_size =
            Self::element_size(context, ty.element_type(context)?)? == self.format.size();
        same_size.then(|| Attr::dense(context, ty, self.bytes.to_vec()))?
    }

    fn element_bytes(&self, index: usize) -> &[u8] {
        let size = self.format.size();
        if self.is_splat() {
            &self.bytes
        } else {
            &self.bytes[index * size..][..size]
        }
    }

    fn to_attr(&self, context: &Context, bytes: &[u8]) -> Attr {
        let element = self.ty.element_or_self(context);
        let ty = element.as_complex(context).unwrap_or(element);
        let part = |bytes| match self.format.float {
            Some(kind) => Attr::of_float(context, Float::from_le_bytes(kind, bytes)),
            None => Attr::of_int(context, ty, Int::from_le_bytes(self.format.width, bytes)),
        };
        if !self.format.complex {
            return part(bytes);
        }
        let (real, imaginary) = bytes.split_at(self.format.part_size());
        Attr::array(context, &[part(real), part(imaginary)])
    }
}

impl Attr {
    /// Dense elements from their [stored form](DenseElements).
    ///
    /// None unless `ty` is a static shape of numbers and `bytes` holds one element or all of them.
    pub fn dense(context: &Context, ty: Type, mut bytes: Vec<u8>) -> Option<Self> {
        let format = Format::of(context, ty.element_type(context)?)?;
        let (len, size) = (static_len(context, ty)?, format.size());
        if bytes.len() != size && Some(bytes.len()) != len.checked_mul(size) {
            return None;
        }
        let padding = format.part_size() as u32 * 8 - format.width;
        if padding > 0 {
            let last_bytes = bytes
                .iter_mut()
                .skip(format.part_size() - 1)
                .step_by(format.part_size());
            last_bytes.for_each(|byte| *byte &= (0xFFu16 >> padding) as u8);
        }
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        let bytes = bytes.into();
        Some(Self::new(
            context,
            AttrKind::Dense(DenseElements {
                ty,
                format,
                len,
                bytes,
            }),
        ))
    }

    /// Dense elements from what [`DenseElements::packed`] gives.
    pub(crate) fn dense_from_packed(
        context: &Context,
        ty: Type,
        mut data: Vec<u8>,
    ) -> Option<Self> {
        let format = Format::of(context, ty.element_type(context)?)?;
        let len = static_len(context, ty)?;
        if format.width == 0 && data.is_empty() && len > 0 {
            data.resize(format.size(), 0);
        } else if format.is_boolean() && !matches!(data[..], [0 | 0xFF]) {
            if data.len() != len.div_ceil(8) {
                return None;
            }
            let bits = |&byte: &u8| (0..8).map(move |bit| byte >> bit & 1);
            data = data.iter().flat_map(bits).take(len).collect();
        }
        Self::dense(context, ty, data)
    }

    /// Dense elements from one integer or all of them, as wide as the element type.
    pub fn dense_ints(
        context: &Context,
        ty: Type,
        values: impl IntoIterator<Item = Int>,
    ) -> Option<Self> {
        let width = ty.element_type(context)?.int_width(context)?;
        let mut bytes = Vec::new();
        for value in values {
            (value.width() == width).then(|| value.write_le_bytes(&mut bytes))?;
        }
        Self::dense(context, ty, bytes)
    }

    /// Dense elements from one float or all of them, in the element type's format.
    pub fn dense_floats(
        context: &Context,
        ty: Type,
        values: impl IntoIterator<Item = Float>,
    ) -> Option<Self> {
        let kind = ty.element_type(context)?.as_float(context)?;
        let mut bytes = Vec::new();
        for value in values {
            (value.kind() == kind).then(|| value.write_le_bytes(&mut bytes))?;
        }
        Self::dense(context, ty, bytes)
    }

    /// Dense elements from one number or all of them, rounded to the element type's format.
    pub fn dense_f64s(
        context: &Context,
        ty: Type,
        values: impl IntoIterator<Item = f64>,
    ) -> Option<Self> {
        let kind = ty.element_type(context)?.as_float(context)?;
        Self::dense_floats(
            context,
            ty,
            values.into_iter().map(|value| Float::from_f64(kind, value)),
        )
    }

    /// Dense elements from one attribute of the element type or all of them.
    pub fn dense_attrs(
        context: &Context,
        ty: Type,
        values: impl IntoIterator<Item = Attr>,
    ) -> Option<Self> {
        let element = ty.element_type(context)?;
        let mut bytes = Vec::new();
        for value in values {
            let (parts, part_type) = match element.as_complex(context) {
                Some(part) => (
                    value.as_array(context).filter(|parts| parts.len() == 2)?,
                    part,
                ),
                None => (std::slice::from_ref(&value), element),
            };
            for part in parts {
                match part.kind(context) {
                    AttrKind::Integer { value, ty } if *ty == part_type => {
                        value.write_le_bytes(&mut bytes)
                    }
                    AttrKind::Float { value, ty } if *ty == part_type => {
                        value.write_le_bytes(&mut bytes)
                    }
                    _ => return None,
                }
            }
        }
        Self::dense(context, ty, bytes)
    }

    /// Dense elements that all equal `value`, an attribute of the element type.
    pub fn splat(context: &Context, ty: Type, value: Attr) -> Option<Self> {
        Self::dense_attrs(context, ty, [value])
    }

    /// Dense elements from one string or all of them.
    pub fn dense_strings(context: &Context, ty: Type, mut strings: Vec<Box<[u8]>>) -> Option<Self> {
        let len = static_len(context, ty)?;
        if strings.len() != 1 && strings.len() != len {
            return None;
        }
        if strings.windows(2).all(|pair| pair[0] == pair[1]) {
            strings.truncate(1);
        }
        Some(Self::new(
            context,
            AttrKind::DenseStrings {
                ty,
                strings: strings.into(),
            },
        ))
    }

    /// The numbers in a dense elements attribute.
    pub fn as_dense(self, context: &Context) -> Option<&DenseElements> {
        match self.kind(context) {
            AttrKind::Dense(dense) => Some(dense),
            _ => None,
        }
    }
}

fn static_len(context: &Context, ty: Type) -> Option<usize> {
    let count = ty
        .element_count(context)
        .and_then(|count| count.try_into().ok());
    ty.has_static_shape(context)
        .then(|| count.unwrap_or(usize::MAX))
}
