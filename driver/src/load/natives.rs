//! Finds the compiled code that a loaded file names.

use std::any::Any;

use toy_ir::Context;
use toy_ir::signatures::*;
use toy_ir::text::{Directive, ParameterDirective, ParametricSyntaxFunctions, SyntaxFunctions};
use toy_tblgen::ods::{Fragment, FragmentKind, FragmentSource, Owner, Subject};

type Code = &'static (dyn Any + Send + Sync);

/// The native that the fragment names, if there is one of the right kind.
pub(super) fn resolve(context: &Context, fragment: &Fragment) -> Option<Code> {
    let name = match &fragment.source {
        FragmentSource::Native(name) | FragmentSource::Model(_, name) => *name,
        FragmentSource::Path(name) if fragment.kind == FragmentKind::Directive => name,
        _ => return None,
    };
    context.natives(name).find(|code| serves(*code, fragment))
}

fn serves(code: Code, fragment: &Fragment) -> bool {
    use FragmentKind as Kind;
    match (&fragment.kind, &fragment.owner) {
        (Kind::Predicate(subject), _) => matches!(
            (code.downcast_ref(), subject),
            (Some(PredicateFn::Type(_)), Subject::Type)
                | (Some(PredicateFn::Attr(_)), Subject::Attr)
                | (Some(PredicateFn::Value(_)), Subject::Value)
                | (Some(PredicateFn::Region(_)), Subject::Region)
                | (Some(PredicateFn::Op(_)), Subject::Op)
        ),
        (Kind::VerifyParameters, owner) => matches!(
            (code.downcast_ref(), owner),
            (Some(VerifyParametersFn::Type(_)), Owner::Type(_))
                | (Some(VerifyParametersFn::Attr(_)), Owner::Attr(_))
        ),
        (Kind::TypeTransform, _) => code.is::<TypeTransformFn>(),
        (Kind::Verify | Kind::VerifyRegions, _) => code.is::<VerifyFn>(),
        (Kind::Fold, _) => code.is::<FoldFn>(),
        (Kind::Canonicalize, _) => code.is::<RewriteFn>(),
        (Kind::Materialize, _) => code.is::<MaterializeFn>(),
        (Kind::Initialize, _) => code.is::<InitializeFn>(),
        (Kind::Dependency, _) => code.is::<DialectFn>(),
        (Kind::VerifyAttribute, _) => code.is::<VerifyAttributeFn>(),
        (Kind::OpSyntax, _) => code.is::<SyntaxFunctions>(),
        (Kind::ParametricSyntax, _) => code.is::<ParametricSyntaxFunctions>(),
        (Kind::Directive, Owner::Op(_)) => code.is::<Directive>(),
        (Kind::Directive, _) => code.is::<ParameterDirective>(),
        (Kind::Guard(_), _) => code.is::<GuardFn>(),
        (Kind::NativeCall(_), _) => code.is::<NativeCallFn>(),
        (Kind::InterfaceMethods(_), _) => true,
        (Kind::Infer | Kind::Ignored, _) => false,
    }
}
