//! The contents of dialect types and attributes: a declaration and its parameters.

use std::hash::{Hash, Hasher};

use crate::decl::{ParametricDecl, ParametricSyntax};
use crate::{Attr, Type};

/// A dialect type or attribute.
#[derive(Clone)]
pub struct Parametric {
    pub(crate) decl: &'static ParametricDecl,
    pub(crate) parameters: Box<[Parameter]>,
}

/// The value of one parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Parameter {
    /// An optional parameter that was left out.
    Absent,
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// An integer, a boolean, an enum's value, or the bits of a float.
    Integer(i64),
    /// A string.
    String(Box<str>),
    /// A list.
    Array(Box<[Parameter]>),
}

impl Parametric {
    #[doc(hidden)]
    pub fn new(decl: &'static ParametricDecl, parameters: impl Into<Box<[Parameter]>>) -> Self {
        Self {
            decl,
            parameters: parameters.into(),
        }
    }

    #[doc(hidden)]
    pub fn is(&self, decl: &'static ParametricDecl) -> bool {
        std::ptr::eq(self.decl, decl)
    }

    /// The full name, such as `toy.struct`.
    pub fn name(&self) -> &'static str {
        self.decl.name
    }

    /// The parameters, in declared order.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Whether it is kept as its text, in the place of its parameters.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.decl.syntax, ParametricSyntax::Text)
    }

    /// An attribute's own type, if it declares one.
    pub(crate) fn self_type(&self) -> Option<Type> {
        match self.parameters.get(usize::from(self.decl.self_type?))? {
            Parameter::Type(ty) => Some(*ty),
            _ => None,
        }
    }

    /// Whether the declaration lists this trait or interface.
    pub fn has_trait(&self, name: &str) -> bool {
        self.decl.traits.contains(&name)
    }
}

impl PartialEq for Parametric {
    fn eq(&self, other: &Self) -> bool {
        self.is(other.decl) && self.parameters == other.parameters
    }
}

impl Eq for Parametric {}

impl Hash for Parametric {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.decl, state);
        self.parameters.hash(state);
    }
}

impl std::fmt::Debug for Parametric {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{:?}", self.name(), self.parameters)
    }
}
