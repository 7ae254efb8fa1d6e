//! Stand-ins that let the text format compile. Each yields to its real definition when that lands.
use crate::decl::ParametricDecl;
use crate::{Attr, Context, FloatKind, Location, LocationKind, Type};

pub(crate) enum VerifyParametersFn {
    Type(fn(&Context, Type) -> Result<(), String>),
    Attr(fn(&Context, Attr) -> Result<(), String>),
}
pub(crate) trait Registry {
    fn has_dialect(&self, _: &str) -> bool {
        false
    }
    fn allows_unregistered(&self) -> bool {
        true
    }
    fn type_decl(&self, _: &str) -> Option<&'static ParametricDecl> {
        None
    }
    fn attr_decl(&self, _: &str) -> Option<&'static ParametricDecl> {
        None
    }
    fn dialects(&self) -> std::iter::Empty<FloatKind> {
        std::iter::empty()
    }
}
impl Registry for Context {}
pub(crate) trait Names: Sized {
    fn name(self) -> &'static str {
        "bf16"
    }
    fn from_name(name: &str) -> Option<FloatKind> {
        (name == "bf16").then_some(FloatKind::BF16)
    }
}
impl Names for FloatKind {}
pub(crate) trait Fuse {
    fn fused(context: &Context, locations: &[Location], metadata: Option<Attr>) -> Location {
        Location::new(
            context,
            LocationKind::Fused {
                locations: locations.into(),
                metadata,
            },
        )
    }
}
impl Fuse for Location {}
