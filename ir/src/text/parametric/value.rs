//! The value of one parameter as text.

use crate::constraint::{Subject, accepts};
use crate::decl::{
    AttrClass, EnumDecl, Literal, ParameterDecl, ParameterKind, ParameterUse, ParametricDecl, Part,
    Predicate, Presence,
};
use crate::text::lexer::{TokenKind, is_identifier};
use crate::text::parse::parse_all;
use crate::text::{Delimiter, Parser, Printer, enums};
use crate::{Context, Float, FloatKind, Parameter, Result, Type};

/// A parameter's place in a format, which decides how its value is written.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    kind: ParameterKind,
    /// The one dialect type or attribute that it can hold, which is read stripped or in full.
    stripped: Option<&'static str>,
    /// The element type of the dense array that it holds, which is likewise stripped to `[1, 2]`.
    dense: Option<Literal>,
    /// Whether that is written in full.
    is_qualified: bool,
    /// Whether a comma after it belongs to the list around it.
    is_listed: bool,
}

impl Slot {
    pub(super) fn new(decl: &ParametricDecl, usage: ParameterUse) -> Self {
        Self::of(&decl.parameters[usize::from(usage.index)], usage.qualified)
    }

    /// A parameter within `params` or `struct`.
    pub(super) fn listed(decl: &ParametricDecl, usage: ParameterUse) -> Self {
        Self {
            is_listed: true,
            ..Self::new(decl, usage)
        }
    }

    fn of(parameter: &ParameterDecl, qualified: bool) -> Self {
        let stripped = required_name(&parameter.constraint.predicate);
        Self {
            kind: parameter.kind,
            stripped,
            dense: dense_element(&parameter.constraint.predicate),
            is_qualified: qualified,
            is_listed: false,
        }
    }

    pub(super) fn element(self, kind: &ParameterKind) -> Self {
        Self {
            kind: *kind,
            is_listed: true,
            ..self
        }
    }

    /// Whether the next token starts a value.
    pub(super) fn is_next(self, parser: &Parser) -> bool {
        match (self.kind, self.stripped) {
            (ParameterKind::Type, Some(name)) => super::at_stripped_type(parser, name),
            (ParameterKind::Attr, Some(name)) => super::at_stripped_attr(parser, name),
            (ParameterKind::Array(kind), _) => self.element(kind).is_next(parser),
            _ => self.is_next_here(parser),
        }
    }

    /// The same without looking into another declaration, which might lead back to this one.
    pub(super) fn is_next_here(self, parser: &Parser) -> bool {
        let at_integer = parser.is(TokenKind::Integer) || parser.is(TokenKind::Minus);
        match self.kind {
            ParameterKind::Type => parser.at_type(),
            ParameterKind::Attr => {
                parser.at_attribute()
                    || ["array", "strided", "distinct"]
                        .iter()
                        .any(|word| parser.at(word))
            }
            ParameterKind::Integer { .. } => at_integer,
            ParameterKind::Float => at_integer || parser.is(TokenKind::Float),
            ParameterKind::Bool => at_integer || parser.at("true") || parser.at("false"),
            ParameterKind::String => parser.is(TokenKind::String),
            ParameterKind::Enum(decl) => match parser.peek_keyword() {
                Some(keyword) => enums::value_of(decl, keyword).is_some(),
                None => {
                    parser.is(TokenKind::String)
                        && enums::value_of(decl, parser.text().trim_matches('"')).is_some()
                }
            },
            ParameterKind::Array(kind) => self.element(kind).is_next_here(parser),
        }
    }

    pub(super) fn parse(self, parser: &mut Parser) -> Result<Parameter> {
        Ok(match (self.kind, self.stripped) {
            (ParameterKind::Type, Some(name)) => {
                Parameter::Type(super::parse_stripped_type(parser, name)?)
            }
            (ParameterKind::Type, None) => Parameter::Type(parser.ty()?),
            (ParameterKind::Attr, Some(name)) => {
                Parameter::Attr(super::parse_stripped_attr(parser, name)?)
            }
            (ParameterKind::Attr, None)
                if let Some(element) = self.dense.filter(|_| parser.at("[")) =>
            {
                let element = parser.context().literal_type(element).unwrap_or(Type::I64);
                Parameter::Attr(parser.bracketed_dense_array(element)?)
            }
            (ParameterKind::Attr, None) => Parameter::Attr(parser.attribute()?),
            (ParameterKind::Integer { bits, signed }, _) => {
                Parameter::Integer(integer(parser, bits, signed)?)
            }
            (ParameterKind::Bool, _) => Parameter::Integer(integer(parser, 1, false)?),
            (ParameterKind::Float, _) => Parameter::Integer(parser.float()?.to_bits() as i64),
            (ParameterKind::String, _) => Parameter::String(parser.string()?.into()),
            (ParameterKind::Enum(decl), _) => {
                Parameter::Integer(self.parse_enum(parser, decl)? as i64)
            }
            (ParameterKind::Array(kind), _) => {
                let mut list = Vec::new();
                parser.comma_list(Delimiter::None, |parser| {
                    list.push(self.element(kind).parse(parser)?);
                    Ok(())
                })?;
                Parameter::Array(list.into())
            }
        })
    }

    pub(super) fn print(self, printer: &mut Printer, value: &Parameter) {
        let strips = self.stripped.is_some() && !self.is_qualified;
        match (value, self.kind) {
            (Parameter::Absent, _) => {}
            (&Parameter::Type(ty), _) if strips => super::print_stripped_type(printer, ty),
            (&Parameter::Type(ty), _) => printer.ty(ty),
            (&Parameter::Attr(attr), _) if strips => super::print_stripped_attr(printer, attr),
            (&Parameter::Attr(attr), _)
                if self.dense.is_some()
                    && !self.is_qualified
                    && let Some(array) = attr.as_dense_array(printer.context()) =>
            {
                printer.write("[");
                printer.dense_array_elements(array);
                printer.write("]");
            }
            (&Parameter::Attr(attr), _) => printer.attribute(attr),
            (Parameter::String(text), _) => printer.string(&**text),
            (&Parameter::Integer(bits), ParameterKind::Enum(decl)) => {
                self.print_enum(printer, decl, bits as u64)
            }
            (&Parameter::Integer(bits), ParameterKind::Float) => {
                printer.float(Float::from_f64(FloatKind::F64, f64::from_bits(bits as u64)));
            }
            (&Parameter::Integer(value), ParameterKind::Bool) => {
                printer.write(if value == 0 { "false" } else { "true" })
            }
            (&Parameter::Integer(value), ParameterKind::Integer { signed: false, .. }) => {
                printer.integer(value as u64)
            }
            (&Parameter::Integer(value), _) => printer.integer(value),
            (Parameter::Array(list), kind) => {
                let slot = if let ParameterKind::Array(kind) = kind {
                    self.element(kind)
                } else {
                    self
                };
                printer.comma_list(list, |printer, element| slot.print(printer, element));
            }
        }
    }

    /// What joins the cases of a bit enum here. Where nothing can, they share one string.
    fn separator(self, decl: &EnumDecl) -> Option<&'static str> {
        enums::separator_token(decl).filter(|&token| !(self.is_listed && token == ","))
    }

    fn parse_enum(self, parser: &mut Parser, decl: &EnumDecl) -> Result<u64> {
        let location = parser.location();
        let mut bits = 0;
        loop {
            let value = match parser.optional_keyword() {
                Some(keyword) => enums::value_of(decl, keyword),
                None => enums::value_of(decl, &parser.keyword_or_string()?),
            };
            bits |= value.ok_or_else(|| {
                let (name, cases) = (decl.name, enums::list_cases(decl));
                parser.error_at(
                    location,
                    format_args!("expected {name} to be one of: {cases}"),
                )
            })?;
            if !self.separator(decl).is_some_and(|token| parser.eat(token)) {
                return Ok(bits);
            }
        }
    }

    fn print_enum(self, printer: &mut Printer, decl: &EnumDecl, bits: u64) {
        let text = enums::text_of(decl, bits);
        let is_keyword = |text: &str| is_identifier(text.trim().as_bytes());
        match self.separator(decl) {
            Some(token) if text.split(token).all(is_keyword) => printer.write(&text),
            _ => printer.keyword_or_string(&*text),
        }
    }
}

/// What the parameter holds if it is not written.
pub(crate) fn default_of(context: &Context, parameter: &ParameterDecl) -> Parameter {
    let (Presence::Default(text) | Presence::OptionalDefault(text)) = parameter.presence else {
        return Parameter::Absent;
    };
    match (parameter.kind, text.parse()) {
        (ParameterKind::Integer { .. }, Ok(value)) => Parameter::Integer(value),
        (ParameterKind::Array(_), _) if text.is_empty() => Parameter::Array([].into()),
        _ => parse_all(context, text, |parser| {
            Slot::of(parameter, false).parse(parser)
        })
        .unwrap_or(Parameter::Absent),
    }
}

/// Refuses a value that the parameter's declaration does not allow.
pub(super) fn check(
    context: &Context,
    parameter: &ParameterDecl,
    value: &Parameter,
) -> Result<(), String> {
    let (name, constraint) = (parameter.name, &parameter.constraint);
    let subject = match value {
        Parameter::Absent if matches!(parameter.presence, Presence::Required) => {
            return Err(format!("no value was given for parameter '{name}'"));
        }
        Parameter::Array(list) => {
            return list
                .iter()
                .try_for_each(|element| check(context, parameter, element));
        }
        &Parameter::Type(ty) => Subject::Type(ty),
        &Parameter::Attr(attr) => Subject::Attr(attr),
        _ => return Ok(()),
    };
    if accepts(context, &constraint.predicate, subject) {
        return Ok(());
    }
    Err(format!("failed to verify '{name}': {}", constraint.summary))
}

fn integer(parser: &mut Parser, bits: u8, signed: bool) -> Result<i64> {
    let location = parser.location();
    let value: i128 = parser.integer()?;
    let range = if signed {
        -(1 << (bits - 1))..1 << (bits - 1)
    } else {
        0..1 << bits
    };
    if !range.contains(&value) {
        return Err(parser.error_at(location, "integer value too large"));
    }
    Ok(value as i64)
}

/// The one dialect type or attribute that satisfies `predicate`, if there is just one.
fn required_name(predicate: &Predicate) -> Option<&'static str> {
    match *predicate {
        Predicate::Named(name) => Some(name),
        Predicate::All(parts) => parts.iter().find_map(required_name),
        _ => None,
    }
}

/// The element type of the dense arrays that satisfy `predicate`, if they all have one.
fn dense_element(predicate: &Predicate) -> Option<Literal> {
    match *predicate {
        Predicate::All(
            &[
                Predicate::Attr(AttrClass::DenseArray),
                Predicate::Part(Part::ElementType, &Predicate::Equals(element)),
                ..,
            ],
        ) => Some(element),
        _ => None,
    }
}
