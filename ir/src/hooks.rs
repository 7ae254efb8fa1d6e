//! The Rust that a declaration can ask for. Setting `hasVerifier`, say, on an op makes it a compile
//! error not to implement [`Verify`] for its wrapper.

use crate::{Attr, Builder, Context, Ir, Op, OpState, OpView, Result, Type, Types, Value};

/// `hasVerifier`: checks that run once the op is known to have its declared operands, results,
/// properties and regions, and before the ops within it are verified.
pub trait Verify: OpView {
    /// Fails with the reason if the op is not valid.
    fn verify(self, ir: &Ir) -> Result;
}

/// `hasRegionVerifier`: checks that run after the ops within the op were verified.
pub trait VerifyRegions: OpView {
    /// Fails with the reason if the op is not valid.
    fn verify_regions(self, ir: &Ir) -> Result;
}

/// `hasFolder`: simplifies the op without making other ops.
pub trait Fold: OpView {
    /// `constants` holds the value of each operand that is a constant. The folder may change the
    /// op itself, and then answers [`Folded::InPlace`].
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded>;
}

/// `hasCanonicalizer`: rewrites that a declared pattern cannot express.
pub trait Canonicalize: OpView {
    /// The builder stands before the op, with its location. A rewrite that answers `None` must not
    /// have changed anything.
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten>;
}

/// `InferTypeOpInterface` with declared methods: finds the result types from the rest of the op.
pub trait InferTypes {
    /// The result types. The op has not been verified: it has the declared number of operands and
    /// its required properties, but they may be of any type.
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types>;
}

/// `genVerifyDecl` on a type or an attribute.
pub trait VerifyParameters: Copy {
    /// Fails with the reason if the parameters are not valid.
    fn verify(self, context: &Context) -> Result<(), String>;
}

/// `hasConstantMaterializer` on a dialect.
pub trait Materialize {
    /// Builds a `ConstantLike` op with this value and type, if the dialect has one.
    fn materialize(builder: &mut Builder, value: Attr, ty: Type) -> Option<Op>;
}

/// What an op folds to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folded {
    /// Its one result is this existing value.
    Value(Value),
    /// Its one result is this constant.
    Constant(Attr),
    /// One value or constant for each result.
    Each(Vec<Folded>),
    /// The op was changed, and stays.
    InPlace,
}

/// Says that a rewrite applied. Rewrites return an `Option` of it, so that matching can use `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewritten;

impl From<Value> for Folded {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Folded {
    fn from(constant: Attr) -> Self {
        Self::Constant(constant)
    }
}

/// The types of the functions behind a descriptor's hooks.
#[doc(hidden)]
pub mod signatures {
    use super::{Folded, Rewritten};
    use crate::{
        Attr, Bound, Builder, Context, Dialect, Ir, NamedAttr, Op, OpState, Region, Result, Type,
        Types, Value,
    };

    pub type VerifyFn = fn(&Ir, Op) -> Result;
    pub type FoldFn = fn(&mut Ir, Op, &[Option<Attr>]) -> Option<Folded>;
    pub type RewriteFn = fn(&mut Builder, Op) -> Option<Rewritten>;
    pub type InferFn = fn(&Ir, &OpState) -> Result<Types>;
    pub type MaterializeFn = fn(&mut Builder, Attr, Type) -> Option<Op>;
    pub type DialectFn = fn() -> Dialect;
    pub type InitializeFn = fn(&mut Context);
    pub type VerifyAttributeFn = fn(&Ir, Op, NamedAttr) -> Result;
    pub type TypeTransformFn = fn(&Context, Type) -> Option<Type>;
    pub type GuardFn = fn(&Ir, &[Bound]) -> bool;
    pub type NativeCallFn = fn(&mut Builder, &[Bound]) -> Bound;

    /// `Predicate::Code`, by the kind of its subject.
    #[derive(Debug)]
    pub enum PredicateFn {
        Type(fn(&Context, Type) -> bool),
        Attr(fn(&Context, Attr) -> bool),
        Value(fn(&Ir, Value) -> bool),
        Region(fn(&Ir, Region) -> bool),
        Op(fn(&Ir, Op) -> bool),
    }

    /// The verifier of a dialect type or attribute.
    #[derive(Debug)]
    pub enum VerifyParametersFn {
        Type(fn(&Context, Type) -> Result<(), String>),
        Attr(fn(&Context, Attr) -> Result<(), String>),
    }
}
