//! TableGen's types and the conversions between them.

use std::sync::Arc;

use super::{FieldData, Kind, Name, RecordId, Store, Term};

/// The type of a field or a term.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// The type of `?`, and of the elements of a `[]` with no context. It converts to every type.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(Arc<Type>),
    /// A record that has all of these classes, none of which inherits from another.
    Record(Arc<[RecordId]>),
}

impl Type {
    pub(crate) fn list_of(element: Type) -> Self {
        Self::List(Arc::new(element))
    }

    pub(crate) fn class(class: RecordId) -> Self {
        Self::Record(Arc::new([class]))
    }

    /// The type inside all lists.
    pub(crate) fn innermost(&self) -> &Type {
        self.element().map_or(self, Self::innermost)
    }

    pub(crate) fn element(&self) -> Option<&Type> {
        match self {
            Self::List(element) => Some(element),
            _ => None,
        }
    }
}

impl Store {
    pub(crate) fn type_of(&self, term: &Term) -> Type {
        match term.kind() {
            Kind::Unset => Type::Any,
            Kind::Bit(_) | Kind::BitOf(..) => Type::Bit,
            Kind::Bits(bits) => Type::Bits(bits.len() as u32),
            Kind::Int(_) => Type::Int,
            Kind::Text(_) | Kind::AnonymousName(_) => Type::String,
            Kind::List(_, element) => Type::list_of(element.clone()),
            Kind::Dag(_) => Type::Dag,
            Kind::Def(def) => Type::Record(self.record(*def).body.parents.as_slice().into()),
            Kind::Instance(class, ..) => Type::class(*class),
            Kind::Variable(_, ty) | Kind::FieldOf(_, _, ty) => ty.clone(),
            Kind::Operation(operation) => operation.ty.clone(),
        }
    }

    /// Whether every value of type `from` is, unchanged, a value of type `to`.
    pub(crate) fn is_subtype(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Any, _) | (_, Type::Any) => true,
            (Type::List(from), Type::List(to)) => self.is_subtype(from, to),
            (Type::Record(from), Type::Record(to)) => to.iter().all(|&c| self.implies(from, c)),
            _ => from == to,
        }
    }

    /// Whether some values of type `from` convert to `to`.
    pub(crate) fn is_convertible(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Bit, Type::Int | Type::Bits(1))
            | (Type::Bits(1) | Type::Int, Type::Bit)
            | (Type::Bits(_), Type::Int)
            | (Type::Int, Type::Bits(_)) => true,
            (Type::List(from), Type::List(to)) => self.is_convertible(from, to),
            _ => self.is_subtype(from, to),
        }
    }

    /// The most specific type that both types convert to.
    pub(crate) fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        match (a, b) {
            _ if a == b => Some(a.clone()),
            (Type::Any, other) | (other, Type::Any) => Some(other.clone()),
            (Type::Record(a), Type::Record(b)) => Some(self.common_classes(a, b)),
            (Type::List(a), Type::List(b)) => self.common_type(a, b).map(Type::list_of),
            _ if self.is_convertible(a, b) => Some(b.clone()),
            _ if self.is_convertible(b, a) => Some(a.clone()),
            _ => None,
        }
    }

    /// The declaration of the field `name` that every record with these classes has.
    pub(crate) fn class_field(&self, classes: &[RecordId], name: Name) -> Option<&FieldData> {
        classes
            .iter()
            .find_map(|&class| self.record(class).body.field(name))
    }

    /// Whether a record with all of `classes` also has `class`.
    fn implies(&self, classes: &[RecordId], class: RecordId) -> bool {
        classes
            .iter()
            .any(|&own| own == class || self.inherits(own, class))
    }

    fn common_classes(&self, a: &[RecordId], b: &[RecordId]) -> Type {
        let mut common = Vec::new();
        let mut pending = a.to_vec();
        while let Some(class) = pending.pop() {
            if self.implies(b, class) {
                common.push(class);
            } else {
                pending.extend(&self.record(class).body.parents);
            }
        }
        common.sort_unstable();
        common.dedup();
        Type::Record(common.into())
    }
}
