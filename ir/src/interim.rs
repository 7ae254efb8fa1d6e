//! Stand-ins that let the arena compile. Delete each when its real definition lands.
#![allow(missing_docs)]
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
