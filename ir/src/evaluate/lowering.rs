//! `FoldsByLowering`: running an op's lowering, and turning what it gives back into constants.

use super::{Evaluator, part_types};
use crate::{
    Attr, Context, Dialect, Folded, Ir, Location, Op, OpFlag, OpKind, OpState, Type, Value,
};

#[inline(never)]
pub(crate) fn fold_by_lowering(ir: &Ir, op: Op) -> Option<Folded> {
    let constant = |operand: &Value| {
        let source = operand
            .defining_op(ir)
            .filter(|it| it.has(ir, OpFlag::ConstantLike))?;
        Some(OpState::like(ir, source))
    };
    let constants: Vec<OpState> = op
        .operands(ir)
        .iter()
        .map(constant)
        .collect::<Option<_>>()?;
    (op.regions(ir).is_empty() && op.successors(ir).is_empty() && !op.results(ir).is_empty())
        .then_some(())?;
    let evaluator = &mut Evaluator::within(ir)?;
    let results = evaluator.call(&[], |builder, _| {
        let mut state = OpState::like(ir, op);
        for (operand, constant) in state.operands.iter_mut().zip(constants) {
            *operand = builder.create(constant).result_at(builder, 0);
        }
        Some(builder.create(state).results(builder).collect())
    })?;
    let result = |(value, ty)| match part_types(ir, ty) {
        Some(_) => constant_with_parts(ir, evaluator, value, ty).map(Folded::Constant),
        None => Some(Folded::Constant(value)),
    };
    let folded = results.into_iter().zip(op.result_types(ir)).map(result);
    Some(Folded::Each(folded.collect::<Option<_>>()?))
}

/// The value of the `DialectConstant` whose attributes are `parts`, if it is lowered to just those.
fn constant_with_parts(ir: &Ir, evaluator: &mut Evaluator, parts: Attr, ty: Type) -> Option<Attr> {
    let attrs = parts.as_array(ir)?;
    let fits = |kind: &OpKind| {
        kind.has(OpFlag::DialectConstant) && kind.decl().properties.len() == attrs.len()
    };
    ir.op_kinds().filter(fits).find_map(|kind| {
        let mut value = None;
        let lowered = evaluator.call(&[], |builder, _| {
            let mut state = OpState::new(kind, Location::UNKNOWN);
            state.properties = attrs.iter().copied().map(Some).collect();
            state.result_types.push(ty);
            let constant = builder.create(state);
            crate::verify_outer(builder, constant).ok()?;
            value = constant.result_at(builder, 0).constant(builder);
            Some(constant.results(builder).collect())
        })?;
        value.filter(|_| lowered[..] == [parts])
    })
}

/// The dialects whose ops the lowerings of `dialect` build.
pub(crate) fn lowering_products<'a>(
    context: &'a Context,
    dialect: &str,
) -> impl Iterator<Item = Dialect> + use<'a> {
    let set = format!("{}{dialect}", crate::decl::LOWERING_SET);
    let built: Vec<_> = context
        .patterns(&set)
        .flat_map(|pattern| pattern.built_ops())
        .collect();
    built
        .into_iter()
        .filter_map(|name| context.dialect(name.split('.').next()?))
}
