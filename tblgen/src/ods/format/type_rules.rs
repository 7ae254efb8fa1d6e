//! Works out how the parser finds the types that a format does not write.

use toy_decl::{
    Argument, Arity, Aspect, Check, Entity, Group, OpDecl, OpFlag, ResultTypes, TypeGroup,
    TypeRule, TypeTransform,
};

use super::bindings::Bindings;
use super::{FormatError, Result};
use crate::ods::ValueGroup;

/// The rules in the order to apply them, and whether the op then infers its result types.
pub(super) fn find(
    bindings: &Bindings,
    operands: &[ValueGroup],
    results: &[ValueGroup],
) -> Result<(Vec<(Entity, TypeRule)>, bool)> {
    let decl = bindings.decl;
    let entities = |make: fn(u8) -> Entity, count| (0..=u8::MAX).take(count).map(make);
    let values =
        entities(Entity::Operand, operands.len()).chain(entities(Entity::Result, results.len()));
    let (written, mut unknown): (Vec<_>, Vec<_>) =
        values.partition(|&value| bindings.is_bound(types_of(value)));
    let writes_results = written
        .iter()
        .any(|value| matches!(value, Entity::Result(_)));
    // `type(operands)` and `type(results)` do not say which type is whose.
    let is_pooled = |value: &Entity| match value {
        Entity::Operand(_) => {
            operands.len() > 1
                && bindings.is_bound(Argument::Types(TypeGroup::Operands(Group::All)))
        }
        _ => {
            results.len() > 1 && bindings.is_bound(Argument::Types(TypeGroup::Results(Group::All)))
        }
    };
    let mut known: Vec<_> = written
        .into_iter()
        .filter(|value| !is_pooled(value))
        .collect();
    // A single value always has a type to give; a list may be empty.
    known.sort_by_key(|&value| arity(decl, value) != Arity::One);
    known.extend(entities(Entity::Property, decl.properties.len()));

    let fixed = |value| {
        let details = match value {
            Entity::Operand(index) => &operands[usize::from(index)],
            Entity::Result(index) if arity(decl, value) == Arity::One => {
                &results[usize::from(index)]
            }
            _ => return None,
        };
        details.buildable.map(TypeRule::Fixed)
    };
    let mut rules = Vec::new();
    loop {
        let first_with = |rule: &dyn Fn(Entity) -> Option<TypeRule>| {
            unknown
                .iter()
                .find_map(|&value| Some((value, rule(value)?)))
        };
        let found =
            first_with(&|value| derived(decl, value, &known)).or_else(|| first_with(&fixed));
        let Some((value, rule)) = found else { break };
        unknown.retain(|&other| other != value);
        known.push(value);
        rules.push((value, rule));
    }

    let is_result = |value: &Entity| matches!(value, Entity::Result(_));
    let infers = !writes_results
        && unknown.iter().any(is_result)
        && !matches!(decl.result_types, ResultTypes::Given);
    match unknown.iter().find(|value| !(infers && is_result(value))) {
        Some(&value) => Err(cannot_infer(bindings, value)),
        None => Ok((rules, infers)),
    }
}

fn cannot_infer(bindings: &Bindings, value: Entity) -> FormatError {
    let what = bindings.describe(types_of(value));
    let directive = match (bindings.name(types_of(value)), value) {
        ("", Entity::Operand(_)) => "type(operands)".to_owned(),
        ("", _) => "type(results)".to_owned(),
        (name, _) => format!("type(${name})"),
    };
    let error = FormatError::new(0, format!("{what} is not written and cannot be inferred")).with_help(format!(
        "add '{directive}' to the format, or tie the type to another with a trait such as 'AllTypesMatch'"
    ));
    FormatError {
        lacks_type: true,
        ..error
    }
}

/// A rule from the op's traits that gives the types of `value` from one of `known`.
fn derived(decl: &OpDecl, value: Entity, known: &[Entity]) -> Option<TypeRule> {
    // The number of operands is known from the text, but that of results only from their types.
    let takes_one_type = matches!(value, Entity::Operand(_)) || arity(decl, value) == Arity::One;
    let same_as = |source| takes_one_type.then_some(TypeRule::From(source, TypeTransform::Same));
    let matching = |source| {
        if arity(decl, source) != Arity::One && arity(decl, value) != Arity::One {
            Some(TypeRule::RangeOf(source))
        } else {
            same_as(source)
        }
    };
    let from_checks = decl.checks.iter().find_map(|check| match *check {
        Check::AllMatch(_, Aspect::Type, group) if group.contains(&value) => known
            .iter()
            .filter(|source| group.contains(source))
            .find_map(|&source| matching(source)),
        Check::TypeIs(_, target, rule) if target == value => match rule {
            TypeRule::From(source, TypeTransform::Same) if known.contains(&source) => {
                matching(source)
            }
            // C++ may give a list, which the parser then leaves to the generic form.
            TypeRule::From(source, TypeTransform::Code(_)) => {
                known.contains(&source).then_some(rule)
            }
            TypeRule::From(source, _) => {
                (takes_one_type && known.contains(&source)).then_some(rule)
            }
            TypeRule::RangeOf(source) => known.contains(&source).then_some(rule),
            TypeRule::Fixed(_) => takes_one_type.then_some(rule),
        },
        _ => None,
    });
    let shares_type = |entity: Entity| match entity {
        Entity::Property(_) => false,
        _ if decl.flags.has(OpFlag::SameOperandsAndResultType) => true,
        Entity::Operand(_) => decl.flags.has(OpFlag::SameTypeOperands),
        Entity::Result(_) => false,
    };
    from_checks.or_else(|| {
        let source = known
            .iter()
            .find(|&&source| shares_type(source) && shares_type(value))?;
        same_as(*source)
    })
}

fn arity(decl: &OpDecl, entity: Entity) -> Arity {
    match entity {
        Entity::Operand(index) => decl.operands[usize::from(index)].arity,
        Entity::Result(index) => decl.results[usize::from(index)].arity,
        Entity::Property(_) => Arity::One,
    }
}

fn types_of(entity: Entity) -> Argument {
    match entity {
        Entity::Operand(index) => Argument::Types(TypeGroup::Operands(Group::Declared(index))),
        Entity::Result(index) => Argument::Types(TypeGroup::Results(Group::Declared(index))),
        Entity::Property(index) => Argument::Property(index),
    }
}
