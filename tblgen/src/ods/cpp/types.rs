//! C++ that names a class of types or attributes, or that builds a type.

use toy_decl::{AttrClass, Part, Predicate, TypeClass};

use super::call::{Call, compact};
use super::expression::{Step, along};
use super::{integer, is_cpp, split_path};
use crate::ods::classes::Classes;
use crate::ods::logic::{all, any, not};
use crate::ods::predicate::{self};
use crate::ods::{Carrier, leak_text};

/// Whether a class is of types or of attributes, and the test for it.
pub(in crate::ods) fn class_predicate(
    path: &str,
    classes: &Classes,
) -> Option<(Carrier, Predicate)> {
    if let Some(class) = classes.find(path, None) {
        return Some((class.carrier, Predicate::Named(class.full_name)));
    }
    let ("" | "mlir", name) = split_path(path) else {
        return None;
    };
    if let Some(family) = name.strip_suffix("Type") {
        use TypeClass::*;
        let test = match (family, float_type(family)) {
            ("", _) => Predicate::True,
            ("Tensor", _) => one_of(&[RankedTensor, UnrankedTensor]),
            ("BaseMemRef", _) => one_of(&[MemRef, UnrankedMemRef]),
            ("FixedVector", _) => all([one_of(&[Vector]), not(one_of(&[ScalableVector]))]),
            (_, Some(float)) => Predicate::Equals(leak_text(float)),
            _ => Predicate::Type(predicate::type_class(family)?),
        };
        return Some((Carrier::Type, test));
    }
    let dense = |class, way: &[Step], element| all([Predicate::Attr(class), along(way, element)]);
    let elements = [Step::Part(Part::TypeOf), Step::Part(Part::ElementType)];
    let test = match name
        .strip_suffix("Attr")
        .or(name.strip_suffix("Attribute"))?
    {
        "" => Predicate::True,
        "DenseIntElements" => dense(
            AttrClass::DenseElements,
            &elements,
            one_of(&[TypeClass::Integer, TypeClass::Index]),
        ),
        "DenseFPElements" => dense(
            AttrClass::DenseElements,
            &elements,
            one_of(&[TypeClass::Float]),
        ),
        family => match predicate::attr_class(family) {
            Some(class) => Predicate::Attr(class),
            None => {
                let element = family.strip_prefix("Dense")?.strip_suffix("Array")?;
                let element = scalar_literal(element.replace("Bool", "I1").as_str())?;
                dense(
                    AttrClass::DenseArray,
                    &elements[1..],
                    Predicate::Equals(leak_text(element)),
                )
            }
        },
    };
    Some((Carrier::Attr, test))
}

/// The type that C++ builds, or that is given in MLIR's syntax already.
pub(in crate::ods) fn type_literal(text: &str, classes: &Classes) -> Option<String> {
    if !text.contains('$') && !text.contains("::") && !is_cpp(text) {
        return Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    }
    let text = compact(text)?;
    let call = Call::new(&text)?;
    let is_context = |text| matches!(text, "" | "$_ctxt" | "$_builder.getContext()");
    let class = match (call.receiver, call.name) {
        (Some("$_builder"), "getIntegerType") => {
            let (width, signed) = call
                .arguments
                .split_once(',')
                .unwrap_or((call.arguments, ""));
            let prefix = match signed.rsplit("*/").next()? {
                "" => "i",
                "true" => "si",
                "false" => "ui",
                _ => return None,
            };
            return Some(format!("{prefix}{}", integer(width)?));
        }
        _ if !is_context(call.arguments) => return None,
        (Some("$_builder"), "getType") => call.template,
        (Some("$_builder"), getter) => {
            return scalar_literal(getter.strip_prefix("get")?.strip_suffix("Type")?);
        }
        (None, "get") => call.qualifier.strip_suffix("::")?,
        _ => return None,
    };
    match classes.find(class, None) {
        Some(class) => class
            .parameters()
            .is_empty()
            .then(|| format!("!{}", class.full_name)),
        None => {
            let family = split_path(class).1.strip_suffix("Type")?;
            float_type(family).or_else(|| scalar_literal(family))
        }
    }
}

pub(super) fn one_of(classes: &[TypeClass]) -> Predicate {
    any(classes.iter().copied().map(Predicate::Type))
}

/// `f32` for `Float32`, and so on.
fn float_type(family: &str) -> Option<String> {
    match (family, family.strip_prefix("Float")) {
        ("BFloat16", _) => Some("bf16".to_owned()),
        ("FloatTF32", _) => Some("tf32".to_owned()),
        (_, Some(format)) if format.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(format!("f{format}"))
        }
        _ => None,
    }
}

/// `i32` for `I32`, and so on.
fn scalar_literal(name: &str) -> Option<String> {
    let is_sized = matches!(
        name.trim_end_matches(|c: char| c.is_ascii_digit()),
        "I" | "F" | "BF" | "TF"
    );
    (is_sized || matches!(name, "Index" | "None")).then(|| name.to_lowercase())
}
