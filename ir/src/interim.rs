//! Stand-ins that let the arena compile. Delete each when its real definition lands.
#![allow(missing_docs)]
use crate::{Attr, Context, Type};

impl Attr {
    pub fn i32_array(_: &Context, _: &[i32]) -> Self {
        unreachable!()
    }
    pub fn as_i32_array(self, _: &Context) -> Option<&[i32]> {
        None
    }
    pub fn ty(self, _: &Context) -> Option<Type> {
        None
    }
}
impl Type {
    pub fn element_type(self, _: &Context) -> Option<Type> {
        None
    }
    pub fn is_shaped(self, _: &Context) -> bool {
        false
    }
    pub fn with_element(self, _: &Context, element: Type) -> Type {
        element
    }
}
impl crate::Location {
    pub fn fused(_: &Context, locations: &[Self], _: Option<Attr>) -> Self {
        locations[0]
    }
}
pub(crate) mod constraint {
    #[allow(dead_code)]
    pub(crate) enum Subject<'a> {
        Type(crate::Type),
        Attr(crate::Attr),
        Value(&'a crate::Ir, crate::Value),
    }
    pub(crate) fn evaluate(
        _: &crate::Context,
        _: &crate::decl::Predicate,
        _: Subject,
    ) -> Option<bool> {
        None
    }
}
