//! The C++ that existing ODS files are full of, read as data. Nothing outside this module knows a
//! C++ spelling.
//!
//! This is no C++ parser: each function knows a few forms exactly and declines everything else.

mod call;
mod expression;
mod literal;
mod types;

pub(super) use expression::{Receiver, Scope, along, entity};
pub(super) use literal::{float, integer, string};
use toy_decl::{OpFlag, ParameterKind};
pub(super) use types::{class_predicate, type_literal};

/// Whether code is plainly C++ rather than Rust or MLIR text.
pub(super) fn is_cpp(code: &str) -> bool {
    const SIGNS: &[&str] = &[
        "::llvm::",
        "::mlir::",
        "llvm::cast",
        "isa<",
        "cast<",
        "nullptr",
        "nullopt",
        "$_builder.get",
    ];
    // Rust has no functions such as `getType(`. Every other piece between quotes is a string.
    let callees = code
        .split('"')
        .step_by(2)
        .flat_map(|code| code.rsplit('(').skip(1));
    let calls_camel_case = callees
        .filter_map(|text| {
            text.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .next()
        })
        .any(|name| {
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.contains(|c: char| c.is_ascii_uppercase())
        });
    calls_camel_case || SIGNS.iter().any(|sign| code.contains(sign))
}

/// The innermost namespace and the name in `::a::b::Name`.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    let mut segments = path.trim().rsplit("::");
    let name = segments.next().unwrap_or_default();
    (segments.next().unwrap_or_default(), name)
}

/// Splits at each `separator` that is outside brackets and strings.
pub(super) fn split_outside_brackets<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut pieces, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0isize, false);
    let mut characters = text.char_indices();
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' if quoted => _ = characters.next(),
            '"' => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && index >= start && text[index..].starts_with(separator) => {
                pieces.push(&text[start..index]);
                start = index + separator.len();
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// The flag for a trait under our name for it or under MLIR's.
pub(super) fn op_flag(name: &str) -> Option<OpFlag> {
    let ours = match name {
        "Unregistered" | "KnownEffects" | "AllocatesOnStack" => return None,
        "IsCommutative"
        | "IsIdempotent"
        | "IsInvolution"
        | "IsIsolatedFromAbove"
        | "IsTerminator" => &name[2..],
        "HasRecursiveMemoryEffects" => &name[3..],
        _ => name,
    };
    OpFlag::from_name(ours)
}

/// Whether a default means that there is no value.
pub(super) fn is_absent(default: &str) -> bool {
    matches!(split_path(default).1, "" | "nullptr" | "nullopt" | "None")
}

const fn int(bits: u8, signed: bool) -> ParameterKind {
    ParameterKind::Integer { bits, signed }
}

/// Each scalar type's Rust name, then its C++ names.
const SCALARS: &[(&[&str], ParameterKind)] = &[
    (&["bool"], ParameterKind::Bool),
    (&["i8", "int8_t"], int(8, true)),
    (&["i16", "int16_t"], int(16, true)),
    (&["i32", "int32_t", "int"], int(32, true)),
    (&["i64", "int64_t", "long", "APInt"], int(64, true)),
    (&["u8", "uint8_t"], int(8, false)),
    (&["u16", "uint16_t"], int(16, false)),
    (
        &["u32", "uint32_t", "unsigned", "unsigned int"],
        int(32, false),
    ),
    (&["u64", "uint64_t"], int(64, false)),
    (&["usize", "size_t"], int(64, false)),
    (&["f64", "double", "float", "APFloat"], ParameterKind::Float),
    (&["String", "string", "StringRef"], ParameterKind::String),
];

/// The Rust name and the kind of a bool, number or string type.
pub(super) fn scalar_type(name: &str) -> Option<(&'static str, ParameterKind)> {
    let name = split_path(name).1;
    let (names, kind) = SCALARS.iter().find(|(names, _)| names.contains(&name))?;
    Some((names[0], *kind))
}

pub(super) fn scalar_type_names() -> impl Iterator<Item = &'static str> {
    SCALARS.iter().flat_map(|(names, _)| names.iter().copied())
}

/// The `T` of a list type such as `ArrayRef<T>` or `Vec<T>`.
pub(super) fn list_element(name: &str) -> Option<&str> {
    template_argument(name, &["ArrayRef", "SmallVector", "vector", "Vec"])
}

/// The `T` of `std::optional<T>` or `Option<T>`.
pub(super) fn optional_element(name: &str) -> Option<&str> {
    template_argument(name, &["optional", "Option"])
}

fn template_argument<'t>(name: &'t str, templates: &[&str]) -> Option<&'t str> {
    let (template, argument) = name.trim().strip_suffix('>')?.split_once('<')?;
    templates
        .contains(&split_path(template).1)
        .then_some(argument)
}

/// Whether the comparator of a `TypesMatchWith` is plain equality.
pub(super) fn is_equality(comparator: &str) -> bool {
    matches!(split_path(comparator).1, "" | "equal_to<>()")
}
