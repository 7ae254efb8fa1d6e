//! Checks the traits of an op whose structure is sound, and runs its hooks.

use super::{attributes, symbols};
use crate::constraint::{Subject, accepts};
use crate::decl::{
    Aspect, Check, Entity, Hook, Measure, OpFlags, Part, Predicate, ResultTypes, TypeRule,
    TypeTransform, same_name,
};
use crate::infer::{property_type, transform_type};
use crate::signatures::{PredicateFn, VerifyFn};
use crate::{Attr, Diagnostic, Ir, Op, OpFlag, OpState, Result, Type, TypeKind, Types};

/// What is known of an op before its rules are checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Known {
    /// Its structure is sound.
    Structure,
    /// The rules that depend on its signature alone hold too.
    Signature,
    /// It has no other rules, except that a terminator comes last.
    Everything,
}

impl Known {
    /// What holds for every op with the signature of `op`, whose structure is sound.
    pub(super) fn of(ir: &Ir, op: Op) -> Self {
        let decl = op.kind(ir).decl();
        let holds = |check| !is_of_signature(check) || verify_declared(ir, op, check).is_ok();
        // A rule may rely on a predicate before it.
        let is_guard = |check: &&Check| {
            matches!(check, Check::Holds(..) | Check::Requires(..)) && !is_of_signature(check)
        };
        let mut guarded = decl.checks.iter().skip_while(|check| !is_guard(check));
        if guarded.any(is_of_signature)
            || !decl.checks.iter().all(holds)
            || verify_sameness(ir, op).is_err()
        {
            return Self::Structure;
        }
        let has_more = !decl.checks.iter().all(is_of_signature)
            || decl.verifier.is_some()
            || decl.region_verifier.is_some()
            || matches!(decl.result_types, ResultTypes::Code(_))
            || op.has(ir, OpFlag::Symbol)
            || op.has(ir, OpFlag::SymbolTable)
            || op.attribute_dictionary(ir) != Attr::EMPTY_DICTIONARY
            || op.regions(ir).len() + op.successors(ir).len() > 0;
        if has_more {
            Self::Signature
        } else {
            Self::Everything
        }
    }
}

#[inline]
fn is_of_signature(check: &Check) -> bool {
    match check {
        Check::AllMatch(..) | Check::TypeIs(..) => true,
        Check::Holds(_, predicate) | Check::Requires(_, predicate) => is_about_types(predicate),
        Check::HasParent(_) | Check::Verify(_) | Check::VerifyRegions(_) => false,
    }
}

/// Whether it asks only about types and attributes, and not where a value is from or who uses it.
fn is_about_types(predicate: &Predicate) -> bool {
    match *predicate {
        Predicate::All(parts) | Predicate::Any(parts) => parts.iter().all(is_about_types),
        Predicate::InRange(Measure::Uses, ..) | Predicate::Part(Part::Splat, _) => false,
        Predicate::Not(inner) | Predicate::Part(_, inner) => is_about_types(inner),
        Predicate::Code(hook) => matches!(
            hook.get(),
            None | Some(PredicateFn::Type(_) | PredicateFn::Attr(_))
        ),
        _ => true,
    }
}

/// What is checked before the ops within `op`.
pub(super) fn verify_on_entry(ir: &Ir, op: Op, known: Known) -> Result {
    let decl = op.kind(ir).decl();
    if op.attribute_dictionary(ir) != Attr::EMPTY_DICTIONARY {
        attributes::verify(ir, op)?;
    }
    for check in decl.checks {
        if known == Known::Structure || !is_of_signature(check) {
            verify_declared(ir, op, check)?;
        }
    }
    if op.has(ir, OpFlag::Terminator) && (op.next(ir).is_some() || op.block(ir).is_none()) {
        return Err(op.error(ir, "must be the last operation in the parent block"));
    }
    if op.has(ir, OpFlag::NoRegionArguments) {
        verify_no_region_arguments(ir, op)?;
    }
    if op.has(ir, OpFlag::Symbol) {
        symbols::verify_symbol(ir, op)?;
    }
    if !op.successors(ir).is_empty() {
        verify_successor_operands(ir, op)?;
    }
    if known == Known::Structure {
        verify_sameness(ir, op)?;
    }
    for check in decl.checks {
        if let Check::Verify(hook) = check {
            run(ir, op, Some(*hook))?;
        }
    }
    run(ir, op, decl.verifier)
}

/// What is checked after the ops within `op`.
#[inline]
pub(super) fn verify_on_exit(ir: &Ir, op: Op) -> Result {
    let decl = op.kind(ir).decl();
    if let Some(expected) = decl.implicit_terminator {
        verify_terminators(ir, op, expected)?;
    }
    if op.has(ir, OpFlag::SymbolTable) {
        symbols::verify_table(ir, op)?;
    }
    if matches!(decl.result_types, ResultTypes::Code(hook) if hook.run.is_some()) {
        verify_inferred_types(ir, op)?;
    }
    for check in decl.checks {
        if let Check::VerifyRegions(hook) = check {
            run(ir, op, Some(*hook))?;
        }
    }
    run(ir, op, decl.region_verifier)
}

#[inline]
fn run(ir: &Ir, op: Op, hook: Option<Hook>) -> Result {
    hook.and_then(|hook| hook.get::<VerifyFn>())
        .map_or(Ok(()), |verify| verify(ir, op))
}

#[inline(never)]
fn verify_declared(ir: &Ir, op: Op, check: &Check) -> Result {
    let (summary, holds) = match *check {
        Check::AllMatch(summary, aspect, entities) => {
            let mut first = None;
            let mut agrees = |ty| agree(ir, aspect, *first.get_or_insert(ty), ty);
            let all_agree = |&entity| all_types(ir, op, entity, &mut agrees);
            (summary, entities.iter().all(all_agree))
        }
        Check::TypeIs(summary, entity, rule) => (summary, follows(ir, op, entity, rule)),
        Check::Holds(summary, ref predicate) => {
            (summary, accepts(ir, predicate, Subject::Op(ir, op)))
        }
        Check::Requires(message, ref predicate) if !accepts(ir, predicate, Subject::Op(ir, op)) => {
            return Err(op.error(ir, super::message::fill_in(ir, op, message, None)));
        }
        Check::Requires(..) => return Ok(()),
        Check::HasParent(names)
            if !op.parent(ir).is_some_and(|parent| {
                names.iter().any(|name| same_name(name, parent.name(ir)))
            }) =>
        {
            let choice = if names.len() == 1 {
                ""
            } else {
                "to be one of "
            };
            return Err(op.error(
                ir,
                format_args!("expects parent op {choice}'{}'", names.join(", ")),
            ));
        }
        Check::HasParent(_) | Check::Verify(_) | Check::VerifyRegions(_) => return Ok(()),
    };
    if holds {
        Ok(())
    } else {
        Err(op.error(ir, format_args!("failed to verify that {summary}")))
    }
}

/// Whether `test` holds for each type of the entity.
#[inline(always)]
fn all_types(ir: &Ir, op: Op, entity: Entity, mut test: impl FnMut(Type) -> bool) -> bool {
    match entity {
        Entity::Operand(group) => op
            .operand_group(ir, group.into())
            .iter()
            .all(|operand| test(operand.ty(ir))),
        Entity::Result(group) => op
            .result_group(ir, group.into())
            .all(|result| test(result.ty(ir))),
        Entity::Property(index) => op
            .property(ir, index.into())
            .and_then(|attr| property_type(ir, attr))
            .is_none_or(test),
    }
}

fn types_of(ir: &Ir, op: Op, entity: Entity) -> Types {
    let mut types = Types::new();
    all_types(ir, op, entity, |ty| {
        types.push(ty);
        true
    });
    types
}

#[inline]
fn agree(ir: &Ir, aspect: Aspect, left: Type, right: Type) -> bool {
    left == right
        || match aspect {
            Aspect::Type => false,
            _ if left.has_hidden_shape(ir) || right.has_hidden_shape(ir) => true,
            Aspect::ElementType => left.element_or_self(ir) == right.element_or_self(ir),
            Aspect::Shape => left.shape(ir) == right.shape(ir),
            Aspect::Rank => left.rank(ir) == right.rank(ir),
            Aspect::ElementCount => left.element_count(ir) == right.element_count(ir),
        }
}

fn follows(ir: &Ir, op: Op, entity: Entity, rule: TypeRule) -> bool {
    let expected = match rule {
        TypeRule::Fixed(text) => ir.literal_type(text),
        TypeRule::RangeOf(source) => return types_of(ir, op, entity) == types_of(ir, op, source),
        TypeRule::From(_, TypeTransform::Code(hook)) if hook.run.is_none() => return true,
        TypeRule::From(source, transform) => {
            let mut first = None;
            all_types(ir, op, source, |ty| first.replace(ty).is_some());
            let Some(first) = first else { return true };
            let is_hidden = first.has_hidden_shape(ir)
                || first.as_parametric(ir).is_some_and(|it| it.is_text());
            if is_hidden && !matches!(transform, TypeTransform::Same | TypeTransform::Code(_)) {
                return true;
            }
            transform_type(ir, transform, first)
        }
    };
    all_types(ir, op, entity, |ty| Some(ty) == expected)
}

#[inline(never)]
fn verify_no_region_arguments(ir: &Ir, op: Op) -> Result {
    let has_arguments = |region: &crate::Region| {
        region
            .entry(ir)
            .is_some_and(|entry| !entry.arguments(ir).is_empty())
    };
    match op.regions(ir).iter().position(has_arguments) {
        Some(_) if op.regions(ir).len() == 1 => {
            Err(op.error(ir, "region should have no arguments"))
        }
        Some(index) => Err(op.error(ir, format_args!("region #{index} should have no arguments"))),
        None => Ok(()),
    }
}

#[inline(never)]
fn verify_successor_operands(ir: &Ir, op: Op) -> Result {
    let ranges = op.successor_operand_ranges(ir);
    for (index, (successor, range)) in op.successors(ir).iter().zip(ranges).enumerate() {
        if successor.region(ir) != op.parent_region(ir) {
            return Err(Diagnostic::error(
                op.location(ir),
                "reference to block defined in another region",
            ));
        }
        let Some(passed) = range.map(|range| &op.operands(ir)[range]) else {
            continue;
        };
        let arguments = successor.arguments(ir);
        let message = if passed.len() != arguments.len() {
            format!(
                "branch has {} operands for successor #{index}, but target block has {}",
                passed.len(),
                arguments.len()
            )
        } else if let Some(position) = passed
            .iter()
            .zip(arguments)
            .position(|(a, b)| a.ty(ir) != b.ty(ir))
        {
            format!("type mismatch for bb argument #{position} of successor #{index}")
        } else {
            continue;
        };
        return Err(Diagnostic::error(op.location(ir), message));
    }
    Ok(())
}

/// The traits that compare the types of operands and results.
#[inline(never)]
fn verify_sameness(ir: &Ir, op: Op) -> Result {
    const OF_TYPES: OpFlags = OpFlags(0)
        .with(OpFlag::SameTypeOperands)
        .with(OpFlag::SameOperandsAndResultType)
        .with(OpFlag::SameOperandsElementType)
        .with(OpFlag::SameOperandsAndResultElementType);
    const OF_SHAPES: OpFlags = OpFlags(0)
        .with(OpFlag::SameOperandsShape)
        .with(OpFlag::SameOperandsAndResultShape)
        .with(OpFlag::SameOperandsAndResultRank)
        .with(OpFlag::Elementwise);
    let has_any = |flags: OpFlags| op.kind(ir).decl().flags.0 & flags.0 != 0;
    if !has_any(OF_TYPES) && !has_any(OF_SHAPES) {
        return Ok(());
    }
    let mut first = None;
    if all_values(ir, op, |ty| *first.get_or_insert(ty) == ty)
        || !has_any(OF_TYPES) && all_values(ir, op, |ty| !ty.is_shaped(ir))
    {
        return Ok(());
    }
    verify_unequal_types(ir, op)
}

#[inline(always)]
fn all_values(ir: &Ir, op: Op, mut test: impl FnMut(Type) -> bool) -> bool {
    op.operands(ir).iter().all(|operand| test(operand.ty(ir)))
        && op.results(ir).all(|result| test(result.ty(ir)))
}

#[inline(never)]
fn verify_unequal_types(ir: &Ir, op: Op) -> Result {
    let operand_types = || op.operands(ir).iter().map(|operand| operand.ty(ir));
    let types: Types = operand_types()
        .chain(op.results(ir).map(|result| result.ty(ir)))
        .collect();
    let operands = &types[..op.operands(ir).len()];
    let same = |types: &[Type], aspect| types.iter().all(|&ty| agree(ir, aspect, types[0], ty));
    let same_rank = || {
        let ranked: Types = types
            .iter()
            .copied()
            .filter(|ty| ty.rank(ir).is_some())
            .collect();
        same(&ranked, Aspect::Rank)
    };
    let compatible = |types: &[Type]| Type::compatible_shapes(ir, types);
    let has = |flag| op.has(ir, flag);
    let message = if has(OpFlag::SameTypeOperands) && !same(operands, Aspect::Type) {
        "requires all operands to have the same type"
    } else if has(OpFlag::SameOperandsAndResultType)
        && !(same(&types, Aspect::ElementType) && compatible(&types))
    {
        "requires the same type for all operands and results"
    } else if has(OpFlag::SameOperandsAndResultType) && !same_encoding(ir, &types) {
        "requires the same encoding for all operands and results"
    } else if has(OpFlag::SameOperandsShape) && !compatible(operands) {
        "requires the same shape for all operands"
    } else if has(OpFlag::SameOperandsAndResultShape) && !compatible(&types) {
        "requires the same shape for all operands and results"
    } else if has(OpFlag::SameOperandsElementType) && !same(operands, Aspect::ElementType) {
        "requires the same element type for all operands"
    } else if has(OpFlag::SameOperandsAndResultElementType) && !same(&types, Aspect::ElementType) {
        "requires the same element type for all operands and results"
    } else if has(OpFlag::SameOperandsAndResultRank) && !same_rank() {
        "operands don't have matching ranks"
    } else if has(OpFlag::Elementwise) {
        return verify_elementwise(ir, op, operands, &types[operands.len()..]);
    } else {
        return Ok(());
    };
    Err(op.error(ir, message))
}

fn same_encoding(ir: &Ir, types: &[Type]) -> bool {
    let mut encodings = types.iter().filter_map(|ty| match ty.kind(ir) {
        TypeKind::Tensor { encoding, .. } => Some(*encoding),
        _ => None,
    });
    encodings
        .next()
        .is_none_or(|first| encodings.all(|encoding| encoding == first))
}

fn verify_elementwise(ir: &Ir, op: Op, operands: &[Type], results: &[Type]) -> Result {
    let mapped = |types: &[Type]| -> Types {
        types
            .iter()
            .copied()
            .filter(|ty| ty.is_vector(ir) || ty.is_tensor(ir))
            .collect()
    };
    let (mut inputs, outputs) = (mapped(operands), mapped(results));
    let message = match (inputs.is_empty(), outputs.is_empty()) {
        (true, true) => return Ok(()),
        (true, false) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (false, true) => {
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        }
        _ if outputs.len() != results.len() => {
            "if an operand is non-scalar, then all results must be non-scalar"
        }
        _ => {
            inputs.extend(outputs);
            let base = |ty: &Type| std::mem::discriminant(ty.kind(ir));
            if inputs.iter().all(|ty| base(ty) == base(&inputs[0]))
                && Type::compatible_shapes(ir, &inputs)
            {
                return Ok(());
            }
            "all non-scalar operands/results must have the same shape and base type"
        }
    };
    Err(op.error(ir, message))
}

#[inline(never)]
fn verify_terminators(ir: &Ir, op: Op, expected: &str) -> Result {
    let mut last_ops = op
        .regions(ir)
        .iter()
        .filter_map(|region| region.entry(ir)?.last_op(ir));
    let Some(found) = last_ops.find(|last| !same_name(last.name(ir), expected)) else {
        return Ok(());
    };
    let error = op.error(
        ir,
        format_args!(
            "expects regions to end with '{expected}', found '{}'",
            found.name(ir)
        ),
    );
    let note =
        format_args!("in custom textual format, the absence of terminator implies '{expected}'");
    Err(error.with_note(op.location(ir), note))
}

#[inline(never)]
fn verify_inferred_types(ir: &Ir, op: Op) -> Result {
    let mut state = OpState::like(ir, op);
    state.regions = op.regions(ir).into();
    let inferred = state.infer_types(ir)?;
    if inferred == state.result_types {
        return Ok(());
    }
    let list = |types: &[Type]| Type::quoted_list(ir, types);
    let (inferred, actual) = (list(&inferred), list(&state.result_types));
    Err(op.error(
        ir,
        format_args!(
            "inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"
        ),
    ))
}
