//! A property in an op's format, where whatever its declaration implies is left out.

use crate::constraint::{Subject, accepts};
use crate::decl::{AttrClass, EnumDecl, Predicate, PropertyDecl, PropertyKind, PropertyUse};
use crate::text::lexer::{TokenKind, is_identifier};
use crate::text::{OpParser, OpPrinter, enums, parametric};
use crate::{Attr, Context, Op, OpState, Result, Type};

pub(super) fn parse(parser: &mut OpParser, usage: PropertyUse, state: &mut OpState) -> Result {
    let index = usize::from(usage.index);
    let property = &state.kind.decl().properties[index];
    if usage.optional && !is_next(parser, property) {
        return Ok(());
    }
    let (context, location) = (parser.context(), parser.location());
    let value = match property.kind {
        PropertyKind::SymbolName => parser.symbol_name()?,
        PropertyKind::IntegerEnum(cases, ty) => {
            let value = enum_value(parser, property.name, cases)?;
            Attr::integer(
                context,
                context.literal_type(ty).unwrap_or(Type::I64),
                value as i64,
            )
        }
        PropertyKind::Dialect(name) => parametric::parse_stripped_attr(parser, name)?,
        PropertyKind::DenseArray(element) if !parser.is(TokenKind::Hash) && !parser.at("array") => {
            parser.bracketed_dense_array(context.literal_type(element).unwrap_or(Type::I64))?
        }
        kind => parser.attribute_with(implied_type(context, kind))?,
    };
    if !is_of_kind(context, property, value) {
        return Err(parser.error_at(location, "invalid kind of attribute specified"));
    }
    state.properties[index] = Some(value);
    Ok(())
}

pub(super) fn print(printer: &mut OpPrinter, usage: PropertyUse, op: Op) {
    let (ir, index) = (printer.ir(), usize::from(usage.index));
    let Some(value) = op.property_or_default(ir, index) else {
        return;
    };
    match op.kind(ir).decl().properties[index].kind {
        PropertyKind::SymbolName => printer.symbol_name(value),
        PropertyKind::IntegerEnum(cases, _) => {
            let bits = value
                .as_int(ir)
                .and_then(|int| int.to_u64())
                .unwrap_or_default();
            let text = enums::text_of(cases, bits);
            if cases.separator.is_some() && bits.count_ones() != 1 {
                printer.string(&*text);
            } else {
                printer.keyword_or_string(&*text);
            }
        }
        PropertyKind::Dialect(_) if !usage.qualified => {
            parametric::print_stripped_attr(printer, value)
        }
        PropertyKind::DenseArray(_)
            if !usage.qualified
                && let Some(array) = value.as_dense_array(ir) =>
        {
            printer.write("[");
            printer.dense_array_elements(array);
            printer.write("]");
        }
        PropertyKind::Integer(Some(_)) | PropertyKind::Float(Some(_)) | PropertyKind::String => {
            printer.attribute_without_type(value);
        }
        _ => printer.attribute(value),
    }
}

/// The type that the parser is told, so that it does not take a `:` that follows the value.
fn implied_type(context: &Context, kind: PropertyKind) -> Option<Type> {
    match kind {
        PropertyKind::Integer(ty) | PropertyKind::Float(ty) => context.literal_type(ty?),
        PropertyKind::Bool => Some(Type::I1),
        PropertyKind::String | PropertyKind::FlatSymbolRef | PropertyKind::Type => Some(Type::NONE),
        _ => None,
    }
}

/// Whether the next token starts a value of the property.
fn is_next(parser: &OpParser, property: &PropertyDecl) -> bool {
    match property.kind {
        PropertyKind::SymbolName | PropertyKind::FlatSymbolRef => parser.is(TokenKind::Symbol),
        PropertyKind::String => parser.is(TokenKind::String),
        PropertyKind::IntegerEnum(cases, _) => {
            parser.is(TokenKind::String) || case_at(parser, cases).is_some()
        }
        PropertyKind::DenseArray(_) => {
            parser.at("[") || parser.at("array") || parser.is(TokenKind::Hash)
        }
        PropertyKind::Dialect(name) => parametric::at_stripped_attr(parser, name),
        _ => match storage_class(property) {
            Some(AttrClass::Array) => parser.at("["),
            Some(AttrClass::SymbolRef) => parser.is(TokenKind::Symbol),
            None | Some(AttrClass::Dictionary) => parser.at_attribute(),
            // A `{` is left to the `attr-dict` or the region that may follow.
            Some(_) => parser.at_attribute() && !parser.at("{"),
        },
    }
}

fn case_at(parser: &OpParser, cases: &EnumDecl) -> Option<u64> {
    let keyword = parser.peek_keyword()?;
    cases
        .cases
        .iter()
        .find(|case| case.0 == keyword)
        .map(|case| case.1)
}

fn enum_value(parser: &mut OpParser, name: &str, cases: &EnumDecl) -> Result<u64> {
    if let Some(value) = case_at(parser, cases) {
        parser.bump();
        return Ok(value);
    }
    let location = parser.location();
    let Some(text) = parser.optional_string()? else {
        let keywords = cases.cases.iter().map(|case| case.0);
        let keywords: Vec<_> = keywords
            .filter(|keyword| is_identifier(keyword.as_bytes()))
            .collect();
        let message = format_args!(
            "expected string or keyword containing one of the following enum values for attribute '{name}' [{}]",
            keywords.join(", ")
        );
        return Err(parser.error_at(location, message));
    };
    enums::value_of(cases, &text).ok_or_else(|| {
        parser.error_at(
            location,
            format_args!("invalid {name} attribute specification: \"{text}\""),
        )
    })
}

/// Whether `value` can be stored in the property. The rest of its constraint is the verifier's job.
fn is_of_kind(context: &Context, property: &PropertyDecl, value: Attr) -> bool {
    let predicate = match (property.kind, storage_class(property)) {
        (PropertyKind::Dialect(name), _) => Predicate::Named(name),
        (_, Some(class)) => Predicate::Attr(class),
        (_, None) => return true,
    };
    accepts(context, &predicate, Subject::Attr(value))
}

fn storage_class(property: &PropertyDecl) -> Option<AttrClass> {
    Some(match property.kind {
        PropertyKind::Attr | PropertyKind::Dialect(_) => {
            return property.constraint.predicate.attr_class();
        }
        PropertyKind::Unit => AttrClass::Unit,
        PropertyKind::Bool => AttrClass::Bool,
        PropertyKind::Integer(_) | PropertyKind::IntegerEnum(..) => AttrClass::Integer,
        PropertyKind::Float(_) => AttrClass::Float,
        PropertyKind::String | PropertyKind::SymbolName => AttrClass::String,
        PropertyKind::FlatSymbolRef => AttrClass::FlatSymbolRef,
        PropertyKind::Type => AttrClass::Type,
        PropertyKind::AffineMap => AttrClass::AffineMap,
        PropertyKind::IntegerSet => AttrClass::IntegerSet,
        PropertyKind::DenseArray(_) => AttrClass::DenseArray,
    })
}
