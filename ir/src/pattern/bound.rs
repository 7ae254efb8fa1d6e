//! What the variables of a pattern hold.

use smallvec::smallvec;

use crate::{Attr, Ir, Type, Types, Value, Values};

/// What a name in a pattern stands for, as a native gets it. Each accessor expects its own kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Bound {
    Unbound,
    Values(Values),
    /// A property, which may be absent.
    Attr(Option<Attr>),
    Type(Type),
}

/// The pattern compiler knows what each variable holds, so the accessors that panic are only ever
/// called on the right kind.
#[allow(missing_docs)]
impl Bound {
    pub fn values(&self) -> &[Value] {
        if let Self::Values(values) = self {
            values
        } else {
            &[]
        }
    }

    pub fn value(&self) -> Value {
        self.values()[0]
    }

    pub fn optional_attr(&self) -> Option<Attr> {
        if let Self::Attr(attr) = self {
            *attr
        } else {
            None
        }
    }

    pub fn attr(&self) -> Attr {
        self.optional_attr()
            .expect("the variable holds an attribute")
    }

    pub fn ty(&self) -> Type {
        if let Self::Type(ty) = self {
            *ty
        } else {
            panic!("the variable holds a type")
        }
    }

    pub(super) fn types(&self, ir: &Ir) -> Types {
        match self {
            Self::Values(values) => ir.types_of(values),
            Self::Attr(attr) => attr
                .and_then(|attr| crate::infer::property_type(ir, attr))
                .into_iter()
                .collect(),
            Self::Type(ty) => smallvec![*ty],
            Self::Unbound => Types::new(),
        }
    }
}

impl From<Value> for Bound {
    fn from(value: Value) -> Self {
        Self::Values(smallvec![value])
    }
}

impl From<Values> for Bound {
    fn from(values: Values) -> Self {
        Self::Values(values)
    }
}

impl From<Attr> for Bound {
    fn from(attr: Attr) -> Self {
        Self::Attr(Some(attr))
    }
}

impl From<Option<Attr>> for Bound {
    fn from(attr: Option<Attr>) -> Self {
        Self::Attr(attr)
    }
}

impl From<Type> for Bound {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<()> for Bound {
    fn from((): ()) -> Self {
        Self::Values(Values::new())
    }
}
