//! Attributes: handles to interned [`AttrKind`]s. Two are equal exactly if their handles are.

mod dense;
mod dense_array;
mod elementwise;
mod resource;
mod simple;
mod sparse;

use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::affine::{AffineMap, IntegerSet};
use crate::context::constant_handles;
use crate::{Context, Float, Int, Location, Nesting, Parametric, Shape, Type};

pub use dense::DenseElements;
pub use dense_array::DenseArray;
pub use elementwise::Element;
pub use resource::{Blob, Resource};

/// An attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attr(NonZeroU32);

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttr {
    /// The key: a string attribute.
    pub name: Attr,
    /// The value.
    pub value: Attr,
}

/// What an attribute is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AttrKind {
    /// `unit`.
    Unit,
    /// `5 : i32`, `true`. The value is as wide as the type; an `index` has 64 bits.
    Integer { value: Int, ty: Type },
    /// `1.5 : f32`.
    Float { value: Float, ty: Type },
    /// `"text"`, which need not be UTF-8.
    String {
        bytes: SmallVec<[u8; 24]>,
        ty: Option<Type>,
    },
    /// A type.
    Type(Type),
    /// `[1, "a"]`.
    Array(SmallVec<[Attr; 4]>),
    /// `{a = 1}`, sorted by name, with no name twice.
    Dictionary(SmallVec<[NamedAttr; 3]>),
    /// `@a::@b`: one string attribute for each name.
    SymbolRef(SmallVec<[Attr; 4]>),
    /// `affine_map<(d0) -> (d0)>`.
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`.
    Strided { offset: i64, strides: Shape },
    /// `dense<[1, 2]> : tensor<2xi32>`.
    Dense(DenseElements),
    /// `dense<["a", "b"]> : tensor<2x!d.string>`. A splat is one string.
    DenseStrings { ty: Type, strings: Box<[Box<[u8]>]> },
    /// `array<i32: 1, 2>`.
    DenseArray(DenseArray),
    /// `dense_resource<name> : tensor<2xi32>`.
    DenseResource { ty: Type, resource: Resource },
    /// `sparse<[[0]], [1]> : tensor<2xi32>`. The indices and values are dense attributes.
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    /// `distinct[0]<unit>`. The id tells it from others and is not the printed number.
    Distinct { id: u64, referenced: Attr },
    /// `loc(...)`.
    Location(Location),
    /// An attribute that a dialect declares.
    Dialect(Parametric),
    /// An attribute of a dialect that is not registered, kept as text.
    Opaque {
        dialect: Box<str>,
        text: Box<[u8]>,
        ty: Option<Type>,
    },
}

constant_handles!(Attr {
    /// `unit`.
    UNIT = AttrKind::Unit;
    /// `false`.
    FALSE = AttrKind::Integer { value: Int::from_i64(1, 0), ty: Type::I1 };
    /// `true`.
    TRUE = AttrKind::Integer { value: Int::from_i64(1, 1), ty: Type::I1 };
    /// `{}`.
    EMPTY_DICTIONARY = AttrKind::Dictionary(SmallVec::new());
});

impl Attr {
    /// The attribute of this kind.
    pub fn new(context: &Context, kind: AttrKind) -> Self {
        Self(context.0.attrs.intern(kind, |kind| kind.measure(context)))
    }

    /// A string.
    pub fn string(context: &Context, text: impl AsRef<[u8]>) -> Self {
        Self::new(
            context,
            AttrKind::String {
                bytes: SmallVec::from_slice(text.as_ref()),
                ty: None,
            },
        )
    }

    /// A type as an attribute.
    pub fn of_type(context: &Context, ty: Type) -> Self {
        Self::new(context, AttrKind::Type(ty))
    }

    /// A reference to the symbol whose name is the string attribute `name`.
    pub fn symbol_ref(context: &Context, name: Attr) -> Self {
        Self::new(context, AttrKind::SymbolRef(SmallVec::from_slice(&[name])))
    }

    /// A dictionary. Of two entries with one name, the later is kept.
    pub fn dictionary(context: &Context, entries: impl IntoIterator<Item = NamedAttr>) -> Self {
        let mut entries: SmallVec<[NamedAttr; 3]> = entries.into_iter().collect();
        if entries.is_empty() {
            return Self::EMPTY_DICTIONARY;
        }
        entries.reverse();
        entries.sort_by_key(|entry| entry.name.as_bytes(context));
        entries.dedup_by_key(|entry| entry.name);
        Self::new(context, AttrKind::Dictionary(entries))
    }

    /// Facts about the attribute and all that it contains, in constant time.
    #[inline]
    #[doc(hidden)]
    pub(crate) fn nesting(self, context: &Context) -> Nesting {
        context.0.attrs.nesting(self.0)
    }

    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0.get()
    }

    /// What the attribute is made of.
    #[inline]
    pub fn kind(self, context: &Context) -> &AttrKind {
        context.0.attrs.get(self.0)
    }

    /// The bytes of a string.
    pub fn as_bytes(self, context: &Context) -> Option<&[u8]> {
        match self.kind(context) {
            AttrKind::String { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    /// The text of a string that is UTF-8.
    pub fn as_str(self, context: &Context) -> Option<&str> {
        std::str::from_utf8(self.as_bytes(context)?).ok()
    }

    /// The type that a type attribute holds.
    pub fn as_type(self, context: &Context) -> Option<Type> {
        match self.kind(context) {
            AttrKind::Type(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The elements of an array.
    pub fn as_array(self, context: &Context) -> Option<&[Attr]> {
        match self.kind(context) {
            AttrKind::Array(elements) => Some(elements),
            _ => None,
        }
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self, context: &Context) -> Option<&[NamedAttr]> {
        match self.kind(context) {
            AttrKind::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// The names in a symbol reference, outermost first, as string attributes.
    pub fn as_symbol_ref(self, context: &Context) -> Option<&[Attr]> {
        match self.kind(context) {
            AttrKind::SymbolRef(names) => Some(names),
            _ => None,
        }
    }

    /// The declaration and parameters of a dialect attribute.
    pub fn as_parametric(self, context: &Context) -> Option<&Parametric> {
        match self.kind(context) {
            AttrKind::Dialect(parametric) => Some(parametric),
            _ => None,
        }
    }
}
