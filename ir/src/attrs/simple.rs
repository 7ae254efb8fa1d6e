//! Constructors and accessors of numbers, arrays, maps and the other small attributes.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::affine::{AffineMap, IntegerSet};
use crate::{Attr, AttrKind, Context, Float, Int, Location, Type};

impl Attr {
    /// An integer, cut or sign-extended to the width of `ty`.
    ///
    /// Panics unless `ty` is an integer type or `index`.
    pub fn integer(context: &Context, ty: Type, value: i64) -> Self {
        let width = ty
            .int_width(context)
            .expect("the type is an integer type or index");
        Self::of_int(context, ty, Int::from_i64(width, value))
    }

    /// An integer whose value is as wide as `ty`.
    pub fn of_int(context: &Context, ty: Type, value: Int) -> Self {
        debug_assert_eq!(ty.int_width(context), Some(value.width()));
        Self::new(context, AttrKind::Integer { value, ty })
    }

    /// An integer of type `index`.
    pub fn index(context: &Context, value: i64) -> Self {
        Self::of_int(context, Type::INDEX, Int::from_i64(64, value))
    }

    /// `true` or `false`.
    pub fn boolean(_context: &Context, value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// The float of type `ty` nearest to `value`.
    ///
    /// Panics unless `ty` is a float type.
    pub fn float(context: &Context, ty: Type, value: f64) -> Self {
        let kind = ty.as_float(context).expect("the type is a float type");
        let value = Float::from_f64(kind, value);
        Self::new(context, AttrKind::Float { value, ty })
    }

    /// A float, whose type is that of its format.
    pub fn of_float(context: &Context, value: Float) -> Self {
        let ty = Type::float(context, value.kind());
        Self::new(context, AttrKind::Float { value, ty })
    }

    /// The zero of an integer, index or float type, or of a static vector or tensor of them.
    pub fn zero(context: &Context, ty: Type) -> Option<Self> {
        let element = ty.element_or_self(context);
        let zero = match element.int_width(context) {
            Some(width) => Self::of_int(context, element, Int::zero(width)),
            None => Self::of_float(context, Float::from_f64(element.as_float(context)?, 0.0)),
        };
        if element == ty {
            Some(zero)
        } else {
            Self::splat(context, ty, zero)
        }
    }

    /// An array.
    pub fn array(context: &Context, elements: &[Attr]) -> Self {
        Self::new(context, AttrKind::Array(elements.into()))
    }

    /// An affine map.
    pub fn affine_map(context: &Context, map: AffineMap) -> Self {
        Self::new(context, AttrKind::AffineMap(map))
    }

    /// An integer set.
    pub fn integer_set(context: &Context, set: IntegerSet) -> Self {
        Self::new(context, AttrKind::IntegerSet(set))
    }

    /// A strided layout.
    pub fn strided(context: &Context, strides: &[i64], offset: i64) -> Self {
        Self::new(
            context,
            AttrKind::Strided {
                offset,
                strides: strides.into(),
            },
        )
    }

    /// A location as an attribute.
    pub fn of_location(context: &Context, location: Location) -> Self {
        Self::new(context, AttrKind::Location(location))
    }

    /// A new attribute that refers to `referenced` and is equal to no other.
    pub fn distinct(context: &Context, referenced: Attr) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self::new(context, AttrKind::Distinct { id, referenced })
    }

    /// The type of an attribute that has one. That of a string without one is `none`.
    pub fn ty(self, context: &Context) -> Option<Type> {
        match self.kind(context) {
            AttrKind::Integer { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::Sparse { ty, .. }
            | AttrKind::DenseResource { ty, .. } => Some(*ty),
            AttrKind::Dense(dense) => Some(dense.ty()),
            AttrKind::Dialect(parametric) => parametric.self_type(),
            AttrKind::String { ty, .. } | AttrKind::Opaque { ty, .. } => {
                Some(ty.unwrap_or(Type::NONE))
            }
            _ => None,
        }
    }

    /// The value of an integer.
    pub fn as_int(self, context: &Context) -> Option<&Int> {
        match self.kind(context) {
            AttrKind::Integer { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The value of an integer, if it fits. It is read as signed unless its type is unsigned.
    pub fn as_i64(self, context: &Context) -> Option<i64> {
        match self.kind(context) {
            AttrKind::Integer { value, ty } if ty.is_unsigned_integer(context) => {
                value.to_u64()?.try_into().ok()
            }
            AttrKind::Integer { value, .. } => value.to_i64(),
            _ => None,
        }
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self, _context: &Context) -> Option<bool> {
        (self == Self::TRUE || self == Self::FALSE).then_some(self == Self::TRUE)
    }

    /// The value of a float.
    pub fn as_float(self, context: &Context) -> Option<Float> {
        match self.kind(context) {
            AttrKind::Float { value, .. } => Some(*value),
            _ => None,
        }
    }

    /// The value of a float, as the nearest `f64`.
    pub fn as_f64(self, context: &Context) -> Option<f64> {
        self.as_float(context).map(Float::to_f64)
    }

    /// The map that an affine map attribute holds.
    pub fn as_affine_map(self, context: &Context) -> Option<&AffineMap> {
        match self.kind(context) {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    /// The set that an integer set attribute holds.
    pub fn as_integer_set(self, context: &Context) -> Option<&IntegerSet> {
        match self.kind(context) {
            AttrKind::IntegerSet(set) => Some(set),
            _ => None,
        }
    }

    /// The location that a location attribute holds.
    pub fn as_location(self, context: &Context) -> Option<Location> {
        match self.kind(context) {
            AttrKind::Location(location) => Some(*location),
            _ => None,
        }
    }

    /// The value for `name` in a dictionary.
    pub fn entry(self, context: &Context, name: &str) -> Option<Attr> {
        let entries = self.as_dictionary(context)?;
        let found = entries
            .binary_search_by_key(&Some(name.as_bytes()), |entry| entry.name.as_bytes(context));
        Some(entries[found.ok()?].value)
    }
}
