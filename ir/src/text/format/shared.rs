//! The names of the shared `custom` directives, and the arguments that each takes.

use std::ptr::fn_addr_eq;

use super::Directive;
use super::directives::*;
use crate::decl::{
    Argument, Arity, CustomDirective, Group, OpDecl, OpFormat, PropertyKind, ResultTypes,
};
use crate::natives::Code;

/// What matters about an argument.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Operands,
    Types,
    Regions,
    Integers,
    NarrowIntegers,
    Flags,
    Flag,
    Name,
    Map,
    Set,
    Text,
    Other,
}

struct Shared {
    name: &'static str,
    code: &'static Directive,
    /// Whether it takes these arguments, followed by so many strings.
    takes: fn(&[Kind], usize) -> bool,
    /// What it takes, in words.
    expected: &'static str,
}

static SHARED: [Shared; 9] = {
    use Kind::*;
    [
        Shared {
            name: "AffineMapOfOperands",
            code: &AFFINE_MAP_OF_OPERANDS,
            takes: |parts, _| parts == [Operands, Map],
            expected: "operands and an AffineMapAttr",
        },
        Shared {
            name: "DimensionList",
            code: &DIMENSION_LIST,
            takes: |parts, _| parts == [Integers],
            expected: "a DenseI64ArrayAttr",
        },
        Shared {
            name: "DimsAndSymbols",
            code: &DIMS_AND_SYMBOLS,
            takes: |parts, _| matches!(parts, [Operands, Operands | Map | Set]),
            expected: "operands, and then more operands or a 'ref' to a map or a set",
        },
        Shared {
            name: "DynamicIndexList",
            code: &DYNAMIC_INDEX_LIST,
            takes: |parts, _| {
                matches!(parts, [Operands, Integers | NarrowIntegers, rest @ ..]
                    if matches!(rest, [] | [Flags] | [Types] | [Flags | Text, Types] | [Types, Flags]))
            },
            expected: "operands and a DenseI64ArrayAttr, and optionally a DenseBoolArrayAttr and the operands' types",
        },
        Shared {
            name: "EitherKeyword",
            code: &EITHER_KEYWORD,
            takes: |parts, strings| parts == [Flag] && strings >= 2,
            expected: "a BoolAttr and a string for each of its values",
        },
        Shared {
            name: "OptionalArrowTypeList",
            code: &OPTIONAL_ARROW_TYPE_LIST,
            takes: |parts, _| parts == [Types],
            expected: "one 'type(...)'",
        },
        Shared {
            name: "SameOrFunctionalType",
            code: &SAME_OR_FUNCTIONAL_TYPE,
            takes: |parts, strings| {
                strings == 0 && !parts.is_empty() && parts.iter().all(|&kind| kind == Types)
            },
            expected: "a 'type(...)' for each operand and one for the result",
        },
        Shared {
            name: "SwitchCases",
            code: &SWITCH_CASES,
            takes: |parts, _| parts == [Integers, Regions],
            expected: "a DenseI64ArrayAttr and regions",
        },
        Shared {
            name: "SymbolVisibility",
            code: &SYMBOL_VISIBILITY,
            takes: |parts, _| parts == [Name],
            expected: "a StrAttr",
        },
    ]
};

/// Every shared directive, of ops and of types and attributes, with its name.
pub(crate) fn natives() -> impl Iterator<Item = (&'static str, Code)> {
    static OF_PARAMETERS: Code = &parameters::DIMENSION_LIST;
    let of_ops = SHARED.iter().map(|it| (it.name, it.code as Code));
    of_ops.chain([("DimensionList", OF_PARAMETERS)])
}

pub(super) fn is_shared(usage: &CustomDirective) -> bool {
    SHARED.iter().any(|shared| shared.name == usage.name)
}

/// Whether the text of an op and its signature follow from each other, but for the names of its
/// operands. Rust in a format may look further.
pub(in crate::text) fn is_self_contained(decl: &OpDecl, format: &OpFormat) -> bool {
    // A closure may have another address in each crate, so the common directives are functions.
    let is_ours = |usage: &&CustomDirective| {
        let is_code = |used: &Directive| {
            SHARED.iter().any(|shared| {
                fn_addr_eq(shared.code.parse, used.parse)
                    && fn_addr_eq(shared.code.print, used.print)
            })
        };
        usage.hook.get().is_some_and(is_code)
    };
    let infers = format.infers_results && matches!(decl.result_types, ResultTypes::Code(_));
    !infers && format.directives.iter().all(is_ours)
}

/// What the shared directive of this name takes, if `op` gives it something else. Its print would
/// then lose a part of the op.
pub fn misused(op: &OpDecl, usage: &CustomDirective) -> Option<&'static str> {
    let shared = SHARED.iter().find(|shared| shared.name == usage.name)?;
    let kinds: Vec<_> = usage.arguments.iter().map(|it| kind(op, it)).collect();
    let strings = kinds
        .iter()
        .rev()
        .take_while(|&&it| it == Kind::Text)
        .count();
    let fits = (shared.takes)(&kinds[..kinds.len() - strings], strings);
    (!fits).then_some(shared.expected)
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
            PropertyKind::DenseArray("i32") => Kind::NarrowIntegers,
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
