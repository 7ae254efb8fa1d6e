//! Turning Rust values into the attributes that an op's properties hold.

use crate::affine::{AffineMap, IntegerSet};
use crate::decl::PropertyKind;
use crate::generated::present;
use crate::{Attr, Context, Type};

/// What a builder or a setter takes for a property that holds a `T`: a `T`, a reference to one, or
/// the attribute itself. A symbol's name may also be given as a string attribute.
///
/// It is not for implementing by hand.
pub trait IntoProperty<T: ?Sized> {
    #[doc(hidden)]
    fn into_property(self, context: &Context, kind: &PropertyKind) -> Attr;
}

fn fixed_type(context: &Context, kind: &PropertyKind) -> Type {
    present(match *kind {
        PropertyKind::Integer(ty) | PropertyKind::Float(ty) => {
            ty.and_then(|ty| context.literal_type(ty))
        }
        PropertyKind::IntegerEnum(_, ty) => context.literal_type(ty),
        _ => None,
    })
}

/// An integer of the type that the property declares.
pub fn integer(context: &Context, value: i64, kind: &PropertyKind) -> Attr {
    Attr::integer(context, fixed_type(context, kind), value)
}

impl<T: ?Sized> IntoProperty<T> for Attr {
    fn into_property(self, context: &Context, kind: &PropertyKind) -> Attr {
        match kind {
            PropertyKind::FlatSymbolRef if self.as_bytes(context).is_some() => {
                Attr::symbol_ref(context, self)
            }
            PropertyKind::SymbolName | PropertyKind::String => symbol_name(context, self),
            _ => self,
        }
    }
}

macro_rules! conversions {
    ($([$($generics:tt)*] $from:ty => $to:ty, |$value:ident, $context:tt, $kind:tt| $attr:expr;)*) => {$(
        impl<$($generics)*> IntoProperty<$to> for $from {
            #[inline]
            fn into_property(self, $context: &Context, $kind: &PropertyKind) -> Attr {
                let $value = self;
                $attr
            }
        }
    )*};
}

conversions! {
    [] bool => bool, |value, _, _| if value { Attr::TRUE } else { Attr::FALSE };
    [] i64 => i64, |value, context, kind| integer(context, value, kind);
    [] f64 => f64, |value, context, kind| Attr::float(context, fixed_type(context, kind), value);
    [] Type => Type, |ty, context, _| Attr::of_type(context, ty);
    [] AffineMap => AffineMap, |map, context, _| Attr::affine_map(context, map);
    [] &AffineMap => AffineMap, |map, context, _| Attr::affine_map(context, map.clone());
    [] IntegerSet => IntegerSet, |set, context, _| Attr::integer_set(context, set);
    [] &IntegerSet => IntegerSet, |set, context, _| Attr::integer_set(context, set.clone());
    [T: AsRef<[i64]> + ?Sized] &T => [i64], |list, context, _| Attr::i64_array(context, list.as_ref());
    [T: AsRef<[i32]> + ?Sized] &T => [i32], |list, context, _| Attr::i32_array(context, list.as_ref());
    [T: AsRef<str> + ?Sized] &T => str, |text, context, kind| {
        IntoProperty::<str>::into_property(Attr::string(context, text.as_ref()), context, kind)
    };
}

/// The name in a flat symbol reference, or else `attr` itself.
pub(crate) fn symbol_name(context: &Context, attr: Attr) -> Attr {
    match attr.as_symbol_ref(context) {
        Some(&[name]) => name,
        _ => attr,
    }
}
