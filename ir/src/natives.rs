//! Natives: compiled code that a declaration asks for by name.
//!
//! A compiled file calls the item at that path. A loaded one finds it here, among the core's own,
//! those that the registered dialects' declarations name, and those that a tool has added.

use std::any::Any;

use crate::signatures::{
    FoldFn, GuardFn, NativeCallFn, PredicateFn, RewriteFn, TypeTransformFn, VerifyFn,
};
use crate::text::{Directive, FUNCTION_SYNTAX, ParameterDirective, SyntaxFunctions, directives};
use crate::{
    Attr, Bound, Builder, Context, Folded, Ir, Op, Result, Rewritten, Type, Value, interfaces,
};

/// Code of any of the kinds, told apart by its type.
pub(crate) type Code = &'static (dyn Any + Send + Sync);

/// Compiled code for [`Context::register_native`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Native {
    /// A `verifier` or a `regionVerifier`.
    Verifier(fn(&Ir, Op) -> Result),
    /// A `folder`.
    Folder(fn(&mut Ir, Op, &[Option<Attr>]) -> Option<Folded>),
    /// A `canonicalizer`.
    Canonicalizer(fn(&mut Builder, Op) -> Option<Rewritten>),
    /// A `CPred` on a type.
    TypePredicate(fn(&Context, Type) -> bool),
    /// A `CPred` on an attribute.
    AttrPredicate(fn(&Context, Attr) -> bool),
    /// A `CPred` on a value.
    ValuePredicate(fn(&Ir, Value) -> bool),
    /// A `CPred` on an op.
    OpPredicate(fn(&Ir, Op) -> bool),
    /// The transformer of a `TypesMatchWith`.
    TypeTransform(fn(&Context, Type) -> Option<Type>),
    /// A `CPred` among a pattern's conditions.
    Condition(fn(&Ir, &[Bound]) -> bool),
    /// A `NativeCodeCall`.
    Call(fn(&mut Builder, &[Bound]) -> Bound),
    /// An op's `customSyntax`.
    Syntax(SyntaxFunctions),
    /// A `custom` directive of ops. Its name is what stands between the angle brackets.
    Directive(Directive),
    /// A `custom` directive of types and attributes, named likewise.
    ParameterDirective(ParameterDirective),
}

/// What the base library and the manual name, apart from the shared directives.
static CORE: [(&str, Code); 4] = [
    (
        "::toy_ir::interfaces::verify_cast",
        &(interfaces::verify_cast as VerifyFn),
    ),
    (
        "::toy_ir::interfaces::verify_flow",
        &(interfaces::verify_flow as VerifyFn),
    ),
    (
        "::toy_ir::interfaces::verify_function",
        &(interfaces::verify_function as VerifyFn),
    ),
    ("::toy_ir::text::FUNCTION_SYNTAX", &FUNCTION_SYNTAX),
];

impl Native {
    pub(crate) fn leak(self) -> Code {
        fn leak<T: Any + Send + Sync>(code: T) -> Code {
            Box::leak(Box::new(code))
        }
        match self {
            Self::Verifier(code) => leak::<VerifyFn>(code),
            Self::Folder(code) => leak::<FoldFn>(code),
            Self::Canonicalizer(code) => leak::<RewriteFn>(code),
            Self::TypePredicate(code) => leak(PredicateFn::Type(code)),
            Self::AttrPredicate(code) => leak(PredicateFn::Attr(code)),
            Self::ValuePredicate(code) => leak(PredicateFn::Value(code)),
            Self::OpPredicate(code) => leak(PredicateFn::Op(code)),
            Self::TypeTransform(code) => leak::<TypeTransformFn>(code),
            Self::Condition(code) => leak::<GuardFn>(code),
            Self::Call(code) => leak::<NativeCallFn>(code),
            Self::Syntax(code) => leak(code),
            Self::Directive(code) => leak(code),
            Self::ParameterDirective(code) => leak(code),
        }
    }
}

impl std::fmt::Debug for Native {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Native").finish_non_exhaustive()
    }
}

impl Context {
    /// The natives with this name. Directives of ops and of types can share one.
    #[doc(hidden)]
    pub fn natives(&self, name: &str) -> impl Iterator<Item = Code> {
        let declared = self.dialects().flat_map(|dialect| dialect.decl().natives);
        let declared = declared.filter_map(|native| Some((native.name, native.code.run?)));
        let all = self.added_natives().iter().chain(&CORE).copied();
        let all = all.chain(directives::natives()).chain(declared);
        all.filter(move |native| native.0 == name)
            .map(|native| native.1)
    }
}
