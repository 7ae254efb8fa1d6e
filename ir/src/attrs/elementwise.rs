//! Computing with constants element by element, whether they are scalars, splats or dense elements.

use crate::{Attr, Context, Float, FloatKind, Int, Type};

/// The value of one element of a constant: an [`Int`] or a [`Float`].
pub trait Element: sealed::Stored {}

impl Element for Int {}
impl Element for Float {}

mod sealed {
    use crate::{Attr, Context, Type};

    pub trait Stored: Clone {
        /// What a type says about its values: a width or a format.
        type Format: Copy + PartialEq;

        fn format_of(context: &Context, ty: Type) -> Option<Self::Format>;
        fn format(&self) -> Self::Format;
        fn read(format: Self::Format, bytes: &[u8]) -> Self;
        fn store(&self, out: &mut Vec<u8>);
        fn from_attr(context: &Context, attr: Attr) -> Option<Self>;
        fn into_attr(self, context: &Context, ty: Type) -> Attr;
    }
}

impl sealed::Stored for Int {
    type Format = u32;

    fn format_of(context: &Context, ty: Type) -> Option<u32> {
        ty.int_width(context)
    }

    fn format(&self) -> u32 {
        self.width()
    }

    fn read(width: u32, bytes: &[u8]) -> Self {
        Self::from_le_bytes(width, bytes)
    }

    fn store(&self, out: &mut Vec<u8>) {
        self.write_le_bytes(out);
    }

    fn from_attr(context: &Context, attr: Attr) -> Option<Self> {
        attr.as_int(context).cloned()
    }

    fn into_attr(self, context: &Context, ty: Type) -> Attr {
        Attr::of_int(context, ty, self)
    }
}

impl sealed::Stored for Float {
    type Format = FloatKind;

    fn format_of(context: &Context, ty: Type) -> Option<FloatKind> {
        ty.as_float(context)
    }

    fn format(&self) -> FloatKind {
        self.kind()
    }

    fn read(kind: FloatKind, bytes: &[u8]) -> Self {
        Self::from_le_bytes(kind, bytes)
    }

    fn store(&self, out: &mut Vec<u8>) {
        self.write_le_bytes(out);
    }

    fn from_attr(context: &Context, attr: Attr) -> Option<Self> {
        attr.as_float(context)
    }

    fn into_attr(self, context: &Context, _: Type) -> Attr {
        Attr::of_float(context, self)
    }
}

impl Attr {
    /// The value of a scalar, or of every element of a splat.
    pub fn as_uniform<T: Element>(self, context: &Context) -> Option<T> {
        match Operand::new(context, self)? {
            Operand::Uniform(value) => Some(value),
            Operand::Each(..) => None,
        }
    }

    /// The constant of type `ty` made by applying `function` to each element. A splat stays one.
    ///
    /// None if `function` declines an element, or the elements or results are of the wrong kind.
    pub fn map_elements<T: Element, R: Element>(
        self,
        context: &Context,
        ty: Type,
        mut function: impl FnMut(&T) -> Option<R>,
    ) -> Option<Self> {
        let operand = Operand::new(context, self)?;
        collect(context, ty, operand.len(), |index| {
            function(&operand.get(index))
        })
    }

    /// As [`map_elements`](Self::map_elements), for pairs from two constants of one type.
    pub fn zip_elements<T: Element, R: Element>(
        self,
        context: &Context,
        other: Self,
        ty: Type,
        mut function: impl FnMut(&T, &T) -> Option<R>,
    ) -> Option<Self> {
        if self.ty(context) != other.ty(context) {
            return None;
        }
        let (left, right) = (Operand::new(context, self)?, Operand::new(context, other)?);
        let len = if left.len() == 1 {
            right.len()
        } else {
            left.len()
        };
        collect(context, ty, len, |index| {
            function(&left.get(index), &right.get(index))
        })
    }
}

enum Operand<'a, T: Element> {
    Uniform(T),
    /// The elements' format, the size of each, and their bytes.
    Each(T::Format, usize, &'a [u8]),
}

impl<'a, T: Element> Operand<'a, T> {
    fn new(context: &'a Context, attr: Attr) -> Option<Self> {
        let Some(dense) = attr.as_dense(context) else {
            return T::from_attr(context, attr).map(Self::Uniform);
        };
        let element = dense.ty().element_type(context)?;
        let format = T::format_of(context, element)?;
        Some(if dense.is_splat() {
            Self::Uniform(T::read(format, dense.bytes()))
        } else {
            Self::Each(
                format,
                super::DenseElements::element_size(context, element)?,
                dense.bytes(),
            )
        })
    }

    fn len(&self) -> usize {
        match self {
            Self::Uniform(_) => 1,
            Self::Each(_, size, bytes) => bytes.len() / size,
        }
    }

    fn get(&self, index: usize) -> T {
        match self {
            Self::Uniform(value) => value.clone(),
            Self::Each(format, size, bytes) => T::read(*format, &bytes[index * size..][..*size]),
        }
    }
}

fn collect<R: Element>(
    context: &Context,
    ty: Type,
    len: usize,
    mut element: impl FnMut(usize) -> Option<R>,
) -> Option<Attr> {
    let format = R::format_of(context, ty.element_or_self(context))?;
    let mut checked = |index| element(index).filter(|value| value.format() == format);
    if !ty.is_shaped(context) {
        return (len == 1).then(|| Some(checked(0)?.into_attr(context, ty)))?;
    }
    let mut bytes = Vec::new();
    for index in 0..len {
        checked(index)?.store(&mut bytes);
    }
    Attr::dense(context, ty, bytes)
}
