//! What an attribute constraint holds, and its constants as MLIR text.

use toy_decl::{Literal, ParameterKind, PropertyKind};

use super::builder::Builder;
use super::{cpp, leak_text};
use crate::Record;

/// Why some text is not a constant of the kind that was asked for.
type Reason = String;

/// How deep wrappers such as `OptionalAttr`, and arrays of arrays, are followed.
const MAX_DEPTH: usize = 64;

impl<'r> Builder<'r> {
    /// The one type that a constraint allows, if it says so in a way that can be read.
    pub(super) fn buildable_type(&self, constraint: Record<'r>) -> Option<Literal> {
        let text = constraint.string("builderCall");
        if constraint.is_a("TypeDef") && text == format!("!{}", constraint.string("typeName")) {
            let class = self
                .classes
                .of(constraint)
                .filter(|class| class.parameters().is_empty())?;
            return Some(leak_text(format!("!{}", class.full_name)));
        }
        cpp::type_literal(text, &self.classes).map(leak_text)
    }

    /// What an `Attr` record holds.
    pub(super) fn property_kind(&self, attr: Record<'r>) -> PropertyKind {
        let value_type = attr
            .record("valueType")
            .and_then(|ty| self.buildable_type(ty));
        if let Some(class) = wrapped(attr).find_map(|attr| self.classes.of(attr)) {
            return PropertyKind::Dialect(class.full_name);
        }
        if let Some((index, ty)) = self.attr_enum(attr).zip(value_type) {
            return PropertyKind::IntegerEnum(self.model.enums[index].decl, ty);
        }
        match cpp::split_path(attr.string("storageType")).1 {
            "UnitAttr" => PropertyKind::Unit,
            "BoolAttr" => PropertyKind::Bool,
            "IntegerAttr" => PropertyKind::Integer(value_type),
            "FloatAttr" => PropertyKind::Float(value_type),
            "StringAttr" => PropertyKind::String,
            "SymbolNameAttr" => PropertyKind::SymbolName,
            "FlatSymbolRefAttr" => PropertyKind::FlatSymbolRef,
            "TypeAttr" => PropertyKind::Type,
            "AffineMapAttr" => PropertyKind::AffineMap,
            "IntegerSetAttr" => PropertyKind::IntegerSet,
            "DenseArrayAttr" => value_type.map_or(PropertyKind::Attr, PropertyKind::DenseArray),
            _ => PropertyKind::Attr,
        }
    }

    /// The index of the enum whose case an `Attr` record holds.
    pub(super) fn attr_enum(&self, attr: Record<'r>) -> Option<usize> {
        wrapped(attr).find_map(|attr| self.enum_of(attr))
    }

    /// The attribute that a default or a `ConstantAttr` spells as `text`, in C++ or as it would be
    /// written in a format.
    pub(super) fn constant_attr(&self, attr: Record<'r>, text: &str) -> Result<Literal, Reason> {
        self.constant_text(attr, text.trim(), 0).map(leak_text)
    }

    fn constant_text(&self, attr: Record<'r>, text: &str, depth: usize) -> Result<String, Reason> {
        let template = attr.string("constBuilderCall");
        if template.contains("$0") && !template.contains("$_") && !cpp::is_cpp(template) {
            return Ok(template.replace("$0", text));
        }
        let enumeration = self.attr_enum(attr).map(|index| &self.model.enums[index]);
        match (self.property_kind(attr), enumeration) {
            (PropertyKind::IntegerEnum(_, ty), Some(enumeration)) => {
                Ok(format!("{} : {ty}", enumeration.value_of(text)?))
            }
            (PropertyKind::Dialect(name), Some(enumeration)) if !text.starts_with('#') => {
                let definition = wrapped(attr).find(|attr| attr.is_a("AttrDef"));
                let format = definition.unwrap_or(attr).string("assemblyFormat");
                Ok(enum_attr(name, format, &enumeration.keywords_of(text)?))
            }
            (PropertyKind::Unit, _) => match text {
                "" | "true" | "unit" => Ok("unit".to_owned()),
                _ => Err(format!("'{text}' is not a unit attribute")),
            },
            (PropertyKind::Bool, _) => number("i1", text),
            (PropertyKind::Integer(Some(ty)) | PropertyKind::Float(Some(ty)), _) => {
                let value = number(ty, text)?;
                Ok(if ty == "i1" {
                    value
                } else {
                    format!("{value} : {ty}")
                })
            }
            (PropertyKind::String | PropertyKind::SymbolName, _) => {
                scalar(ParameterKind::String, text)
            }
            (PropertyKind::FlatSymbolRef, _) if !text.starts_with('@') => {
                Ok(format!("@{}", scalar(ParameterKind::String, text)?))
            }
            (PropertyKind::Type, _) => cpp::type_literal(text, &self.classes)
                .ok_or_else(|| format!("'{text}' is not a type in MLIR's syntax")),
            (PropertyKind::DenseArray(ty), _) if !text.starts_with("array") => {
                let elements = list(text, |element| number(ty, element))?;
                let colon = if elements.is_empty() { "" } else { ": " };
                Ok(format!("array<{ty}{colon}{elements}>"))
            }
            _ if attr.string("storageType").ends_with("ArrayAttr") && text.starts_with('{') => {
                let element = wrapped(attr).find_map(|attr| attr.record("elementAttr"));
                let elements = list(text, |text| match element.filter(|_| depth < MAX_DEPTH) {
                    Some(element) => self.constant_text(element, text, depth + 1),
                    None => verbatim(text),
                })?;
                Ok(format!("[{elements}]"))
            }
            _ => verbatim(text),
        }
    }
}

/// The attribute, then each one that it wraps.
pub(super) fn wrapped(attr: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    std::iter::successors(Some(attr), |attr| attr.record("baseAttr")).take(MAX_DEPTH)
}

/// A bool, a number or a string, as MLIR text writes it without a type. No text is its zero.
pub(super) fn scalar(kind: ParameterKind, text: &str) -> Result<String, Reason> {
    let text = if matches!(text, "{}") { "" } else { text };
    match kind {
        ParameterKind::Bool => match text {
            "true" | "1" => Ok("true".to_owned()),
            "false" | "0" | "" => Ok("false".to_owned()),
            _ => Err(format!("'{text}' is neither 'true' nor 'false'")),
        },
        ParameterKind::Integer { bits, signed } => {
            let span = 1i128 << bits;
            integer(text, if signed { -span / 2..span / 2 } else { 0..span })
        }
        ParameterKind::Float => {
            let value = if text.is_empty() {
                Some(0.0)
            } else {
                cpp::float(text)
            };
            let value = value.ok_or_else(|| format!("'{text}' is not a finite number"))?;
            // MLIR wants a point even before an exponent.
            let text = format!("{value:?}");
            Ok(if text.contains('.') {
                text
            } else {
                text.replace('e', ".0e")
            })
        }
        _ => {
            let escape = |byte| match byte {
                b'"' | b'\\' | ..b' ' | 0x7F.. => format!("\\{byte:02X}"),
                plain => char::from(plain).to_string(),
            };
            let escaped: String = cpp::string(text)?.into_iter().map(escape).collect();
            Ok(format!("\"{escaped}\""))
        }
    }
}

/// The elements of `{a, b}` or `[a, b]`, each converted, joined by commas.
pub(super) fn list(
    text: &str,
    convert: impl FnMut(&str) -> Result<String, Reason>,
) -> Result<String, Reason> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let elements = inside('{', '}').or(inside('[', ']'));
    let elements = elements.ok_or_else(|| format!("'{text}' is not a list such as '{{1, 2}}'"))?;
    let elements = cpp::split_outside_brackets(elements, ",").into_iter();
    let elements = elements
        .map(str::trim)
        .filter(|element| !element.is_empty());
    Ok(elements
        .map(convert)
        .collect::<Result<Vec<_>, _>>()?
        .join(", "))
}

/// Text that is taken to be in MLIR's syntax already.
pub(super) fn verbatim(text: &str) -> Result<String, Reason> {
    if text.is_empty() || cpp::is_cpp(text) {
        return Err(format!("'{text}' is not an attribute in MLIR's syntax"));
    }
    Ok(text.to_owned())
}

/// A value of the integer, index or float type `ty`.
fn number(ty: &str, text: &str) -> Result<String, Reason> {
    let width = |prefix| ty.strip_prefix(prefix)?.parse::<u32>().ok();
    let span = |width: u32| 1i128 << width.min(126);
    if ty == "i1" {
        scalar(ParameterKind::Bool, text)
    } else if let Some(width) = width("i").or((ty == "index").then_some(64)) {
        integer(text, -span(width) / 2..span(width))
    } else if let Some(width) = width("si") {
        integer(text, -span(width) / 2..span(width) / 2)
    } else if let Some(width) = width("ui") {
        integer(text, 0..span(width))
    } else {
        scalar(ParameterKind::Float, text)
    }
}

fn integer(text: &str, range: std::ops::Range<i128>) -> Result<String, Reason> {
    match if text.is_empty() {
        Some(0)
    } else {
        cpp::integer(text)
    } {
        Some(value) if range.contains(&value) => Ok(value.to_string()),
        Some(value) => Err(format!(
            "{value} is outside {} to {}",
            range.start,
            range.end - 1
        )),
        None => Err(format!("'{text}' is not an integer")),
    }
}

/// An `EnumAttr` with this full name and format, holding `keywords`.
fn enum_attr(name: &str, format: &str, keywords: &str) -> String {
    let tokens = format.split_whitespace().map(|token| match token {
        "$value" => keywords,
        literal => literal.trim_matches('`'),
    });
    let body: String = tokens.collect();
    match name.split_once('.') {
        Some((dialect, mnemonic)) if !(body.starts_with('<') && body.ends_with('>')) => {
            format!("#{dialect}<{mnemonic} {body}>")
        }
        _ => format!("#{name}{body}"),
    }
}
