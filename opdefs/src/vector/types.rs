//! The shapes of vectors, whose sizes may be scalable.

use smallvec::SmallVec;
use toy_ir::{Context, Ir, Type, TypeKind, Value};

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimension {
    /// Its size or, if it is scalable, its least size.
    pub size: i64,
    /// Whether the machine multiplies the size.
    pub is_scalable: bool,
}

/// The shape of a vector.
pub type Dimensions = SmallVec<[Dimension; 4]>;

impl Dimension {
    /// A dimension that is not scalable.
    pub const fn fixed(size: i64) -> Self {
        Self {
            size,
            is_scalable: false,
        }
    }
}

/// The shape of a vector type. Any other type has no dimensions.
pub fn dimensions(context: &Context, ty: Type) -> Dimensions {
    let TypeKind::Vector {
        shape, scalable, ..
    } = ty.kind(context)
    else {
        return Dimensions::new();
    };
    let dimension = |(dim, &size): (usize, &i64)| Dimension {
        size,
        is_scalable: scalable.get(dim) == Some(&true),
    };
    shape.iter().enumerate().map(dimension).collect()
}

/// The vector type of this shape.
pub fn vector_type(context: &Context, shape: &[Dimension], element: Type) -> Type {
    let (shape, scalable) = shape.iter().map(|it| (it.size, it.is_scalable)).unzip();
    Type::new(
        context,
        TypeKind::Vector {
            shape,
            scalable,
            element,
        },
    )
}

/// The same, or the element type itself if there are no dimensions.
pub fn vector_or_scalar(context: &Context, shape: &[Dimension], element: Type) -> Type {
    if shape.is_empty() {
        element
    } else {
        vector_type(context, shape, element)
    }
}

/// The vector type with a last dimension of twice the size.
pub(super) fn doubled(context: &Context, ty: Type) -> Option<Type> {
    let mut shape = dimensions(context, ty);
    let last = shape.pop().unwrap_or(Dimension::fixed(1));
    shape.push(Dimension {
        size: last.size.checked_mul(2)?,
        ..last
    });
    ty.is_vector(context)
        .then(|| vector_type(context, &shape, ty.element_or_self(context)))
}

/// How many bits the last dimension of a vector takes, or a scalar does.
pub(super) fn row_bits(context: &Context, ty: Type) -> i128 {
    let width = ty.element_or_self(context).bit_width(context).unwrap_or(64);
    i128::from(width) * i128::from(dimensions(context, ty).last().map_or(1, |last| last.size))
}

pub(super) fn dims(ir: &Ir, value: Value) -> Dimensions {
    dimensions(ir, value.ty(ir))
}
