//! The arguments that the shared `custom` directives take. A loaded dialect has no directives of
//! its own, so one of these names with other arguments would lose part of an op in print.

use toy_ir::decl::{Argument, Arity, Group, OpDecl, OpSyntax, PropertyKind};
use toy_tblgen::ods::Model;
use toy_tblgen::{Error, Result};

/// What matters about an argument.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Operands,
    Types,
    Regions,
    Integers,
    Flags,
    Flag,
    Name,
    Map,
    Set,
    Text,
    Other,
}

/// Refuses the first shared directive in the format of `op` that has the wrong arguments.
pub(super) fn check(model: &Model, op: &OpDecl) -> Result<()> {
    let OpSyntax::Format(format) = op.syntax else {
        return Ok(());
    };
    for usage in format.directives {
        let kinds = usage.arguments.iter().map(|argument| kind(op, argument));
        if let Some(expected) = mismatch(usage.name, &kinds.collect::<Vec<_>>()) {
            return Err(Error::new(
                model.fragments[usage.hook.id as usize].position.clone(),
                format!(
                    "'custom<{}>' in the format of '{}' takes {expected}",
                    usage.name, op.name
                ),
            ));
        }
    }
    Ok(())
}

/// What the shared directive `name` takes, if there is one and that is not `kinds`.
fn mismatch(name: &str, kinds: &[Kind]) -> Option<&'static str> {
    use Kind::*;

    let trailing = kinds.iter().rev().take_while(|&&kind| kind == Text).count();
    let parts = &kinds[..kinds.len() - trailing];
    let (fits, expected) = match name {
        "AffineMapOfOperands" => (parts == [Operands, Map], "operands and an AffineMapAttr"),
        "DimensionList" => (parts == [Integers], "a DenseI64ArrayAttr"),
        "DimsAndSymbols" => (
            matches!(parts, [Operands, Operands | Map | Set]),
            "operands, and then more operands or a 'ref' to a map or a set",
        ),
        "DynamicIndexList" => (
            matches!(parts, [Operands, Integers, rest @ ..]
                if matches!(rest, [] | [Flags] | [Types] | [Flags | Text, Types] | [Types, Flags])),
            "operands and a DenseI64ArrayAttr, and optionally a DenseBoolArrayAttr and the operands' types",
        ),
        "EitherKeyword" => (
            parts == [Flag] && trailing >= 2,
            "a BoolAttr and a string for each of its values",
        ),
        "OptionalArrowTypeList" => (parts == [Types], "one 'type(...)'"),
        "SameOrFunctionalType" => (
            !kinds.is_empty() && kinds.iter().all(|&kind| kind == Types),
            "a 'type(...)' for each operand and one for the result",
        ),
        "SwitchCases" => (
            parts == [Integers, Regions],
            "a DenseI64ArrayAttr and regions",
        ),
        "SymbolVisibility" => (parts == [Name], "a StrAttr"),
        _ => return None,
    };
    (!fits).then_some(expected)
}

fn kind(op: &OpDecl, argument: &Argument) -> Kind {
    match *argument {
        Argument::Operands(Group::Declared(index))
            if matches!(op.operands[usize::from(index)].arity, Arity::Nested(_)) =>
        {
            Kind::Other
        }
        Argument::Operands(_) => Kind::Operands,
        Argument::Types(_) => Kind::Types,
        Argument::Regions(_) => Kind::Regions,
        Argument::String(_) => Kind::Text,
        Argument::Property(index) => match op.properties[usize::from(index)].kind {
            PropertyKind::DenseArray("i64") => Kind::Integers,
            PropertyKind::DenseArray("i1") => Kind::Flags,
            PropertyKind::Bool => Kind::Flag,
            PropertyKind::String | PropertyKind::SymbolName => Kind::Name,
            PropertyKind::AffineMap => Kind::Map,
            PropertyKind::IntegerSet => Kind::Set,
            _ => Kind::Other,
        },
        _ => Kind::Other,
    }
}
