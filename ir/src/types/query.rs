//! Questions about any type, and constructors of the unshaped ones.

use crate::{Context, FloatKind, Signedness, Type, TypeKind};

impl Type {
    /// The float type of this format.
    pub fn float(context: &Context, kind: FloatKind) -> Self {
        match kind {
            FloatKind::F32 => Self::F32,
            FloatKind::F64 => Self::F64,
            _ => Self::new(context, TypeKind::Float(kind)),
        }
    }

    /// A complex type.
    pub fn complex(context: &Context, part: Type) -> Self {
        Self::new(context, TypeKind::Complex(part))
    }

    /// A tuple type.
    pub fn tuple(context: &Context, elements: &[Type]) -> Self {
        Self::new(context, TypeKind::Tuple(elements.into()))
    }

    /// The width and signedness of an integer type.
    pub fn as_integer(self, context: &Context) -> Option<(u32, Signedness)> {
        match *self.kind(context) {
            TypeKind::Integer { width, signedness } => Some((width, signedness)),
            _ => None,
        }
    }

    /// The format of a float type.
    pub fn as_float(self, context: &Context) -> Option<FloatKind> {
        match *self.kind(context) {
            TypeKind::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The type of a complex type's parts.
    pub fn as_complex(self, context: &Context) -> Option<Type> {
        match *self.kind(context) {
            TypeKind::Complex(part) => Some(part),
            _ => None,
        }
    }

    /// The elements of a tuple type.
    pub fn as_tuple(self, context: &Context) -> Option<&[Type]> {
        match self.kind(context) {
            TypeKind::Tuple(elements) => Some(elements),
            _ => None,
        }
    }

    /// Whether this is an integer type. `index` is not one.
    pub fn is_integer(self, context: &Context) -> bool {
        self.as_integer(context).is_some()
    }

    /// Whether this is an integer type such as `i32`.
    pub fn is_signless_integer(self, context: &Context) -> bool {
        matches!(self.as_integer(context), Some((_, Signedness::Signless)))
    }

    /// Whether this is an integer type such as `ui32`.
    pub fn is_unsigned_integer(self, context: &Context) -> bool {
        matches!(self.as_integer(context), Some((_, Signedness::Unsigned)))
    }

    /// Whether this is a float type.
    pub fn is_float(self, context: &Context) -> bool {
        self.as_float(context).is_some()
    }

    /// The width of an integer or float type. `index` has none.
    pub fn bit_width(self, context: &Context) -> Option<u32> {
        match *self.kind(context) {
            TypeKind::Integer { width, .. } => Some(width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The width of the constants of an integer type or of `index`, which has 64 bits.
    pub fn int_width(self, context: &Context) -> Option<u32> {
        match *self.kind(context) {
            TypeKind::Integer { width, .. } => Some(width),
            TypeKind::Index => Some(64),
            _ => None,
        }
    }
}
