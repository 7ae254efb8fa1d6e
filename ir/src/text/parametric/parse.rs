//! Reads the parameters of a dialect type or attribute by following its format.

use super::hooks::{ParameterArguments, ParameterDirective, ParametricSyntaxFunctions};
use super::read_back::{at_generic, parse_generic};
use super::value::{self, Slot};
use crate::decl::{
    ParameterDirectiveUse, ParameterElement, ParameterGroup, ParameterUse, ParametricDecl,
    ParametricSyntax, Presence,
};
use crate::text::Parser;
use crate::{Diagnostic, Parameter, Parametric, Result, Type};

/// `self_type` is the type that is written after an attribute, or that its place implies.
pub(crate) fn parse_body(
    parser: &mut Parser,
    decl: &'static ParametricDecl,
    self_type: Option<Type>,
) -> Result<Parametric> {
    let location = parser.location();
    let mut values = vec![Parameter::Absent; decl.parameters.len()];
    match decl.syntax {
        ParametricSyntax::Bare => {}
        ParametricSyntax::Text => values[0] = Parameter::String(parser.kept_body()?.into()),
        _ if at_generic(parser) => parse_generic(parser, decl, &mut values)?,
        ParametricSyntax::Format(elements) => Reader {
            parser,
            decl,
            values: &mut values,
        }
        .elements(elements)?,
        ParametricSyntax::Code(hook) => match hook.get::<ParametricSyntaxFunctions>() {
            Some(syntax) => values = (syntax.parse)(parser)?,
            None => return Err(uncompiled(parser, decl, "a parser")),
        },
    }
    values.resize(decl.parameters.len(), Parameter::Absent);
    if let (Some(index), Some(ty)) = (decl.self_type, self_type)
        && values[usize::from(index)] == Parameter::Absent
    {
        values[usize::from(index)] = Parameter::Type(ty);
    }
    for (value, parameter) in values.iter_mut().zip(decl.parameters) {
        if matches!(value, Parameter::Absent) {
            *value = value::default_of(parser.context(), parameter);
        }
        value::check(parser.context(), parameter, value)
            .map_err(|fault| parser.error_at(location, fault))?;
    }
    Ok(Parametric::new(decl, values))
}

/// Whether the next token starts the body, as far as its first element tells.
pub(super) fn at_body(parser: &Parser, decl: &ParametricDecl) -> bool {
    match decl.syntax {
        ParametricSyntax::Bare => false,
        ParametricSyntax::Format(elements) => at_elements(parser, decl, elements),
        ParametricSyntax::Code(_) | ParametricSyntax::Text => parser.at("<"),
    }
}

fn at_elements(parser: &Parser, decl: &ParametricDecl, elements: &[ParameterElement]) -> bool {
    match elements.iter().find(|element| is_parsed(element)) {
        Some(ParameterElement::Token(spelling)) => parser.at(spelling),
        Some(&(ParameterElement::Parameter(usage) | ParameterElement::List(&[usage, ..]))) => {
            Slot::new(decl, usage).is_next_here(parser)
        }
        Some(ParameterElement::Struct(fields)) => field_at(parser, decl, fields).is_some(),
        Some(ParameterElement::Optional(group)) => at_elements(parser, decl, group.then),
        _ => false,
    }
}

fn is_parsed(element: &ParameterElement) -> bool {
    use ParameterElement::{Newline, SpaceIfAny, Text};
    !matches!(element, Text(_) | Newline | SpaceIfAny(_))
}

/// The position among `fields` of the one whose name is next.
fn field_at(
    parser: &Parser,
    decl: &ParametricDecl,
    fields: &[(u8, ParameterElement)],
) -> Option<usize> {
    let key = parser.peek_keyword()?;
    fields
        .iter()
        .position(|field| decl.parameters[usize::from(field.0)].name == key)
}

#[cold]
fn uncompiled(parser: &Parser, decl: &ParametricDecl, what: &str) -> Diagnostic {
    parser.error(format_args!(
        "'{}' needs {what} that is not compiled into this tool",
        decl.name
    ))
}

struct Reader<'r, 'a> {
    parser: &'r mut Parser<'a>,
    decl: &'static ParametricDecl,
    values: &'r mut Vec<Parameter>,
}

impl Reader<'_, '_> {
    fn elements(&mut self, elements: &[ParameterElement]) -> Result {
        for element in elements {
            match *element {
                ParameterElement::Text(_)
                | ParameterElement::Newline
                | ParameterElement::SpaceIfAny(_) => {}
                ParameterElement::Token(spelling) => self.parser.expect(spelling)?,
                ParameterElement::Parameter(usage) => {
                    self.parameter_if_there(usage, Slot::new(self.decl, usage))?
                }
                ParameterElement::List(usages) => self.list(usages)?,
                ParameterElement::Struct(fields) => self.fields(fields)?,
                ParameterElement::Optional(group) => self.optional(group)?,
                ParameterElement::Custom(usage) => self.custom(usage)?,
            }
        }
        Ok(())
    }

    fn is_required(&self, index: u8) -> bool {
        matches!(
            self.decl.parameters[usize::from(index)].presence,
            Presence::Required
        )
    }

    fn parameter_if_there(&mut self, usage: ParameterUse, slot: Slot) -> Result {
        if self.is_required(usage.index) || slot.is_next(self.parser) {
            self.parameter(usage, slot)?;
        }
        Ok(())
    }

    fn parameter(&mut self, usage: ParameterUse, slot: Slot) -> Result {
        let index = usize::from(usage.index);
        self.values[index] = slot.parse(self.parser).map_err(|error| {
            if !error.notes().is_empty() {
                return error;
            }
            let (location, owner, name) = (
                error.location(),
                self.decl.name,
                self.decl.parameters[index].name,
            );
            error.with_hint(
                location,
                format_args!("failed to parse parameter '{name}' of '{owner}'"),
            )
        })?;
        Ok(())
    }

    fn list(&mut self, usages: &[ParameterUse]) -> Result {
        let start = self.parser.token.start;
        let mut after_comma = false;
        for (position, &usage) in usages.iter().enumerate() {
            let is_needed = usages[position..]
                .iter()
                .any(|usage| self.is_required(usage.index));
            if self.parser.token.start != start && !after_comma {
                if !is_needed && !self.parser.at(",") {
                    return Ok(());
                }
                self.parser.expect(",")?;
                after_comma = true;
            }
            let (before, slot) = (self.parser.token.start, Slot::listed(self.decl, usage));
            if after_comma && position + 1 == usages.len() {
                return self.parameter(usage, slot);
            }
            self.parameter_if_there(usage, slot)?;
            after_comma &= self.parser.token.start == before;
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[(u8, ParameterElement)]) -> Result {
        let all_required = fields.iter().all(|field| self.is_required(field.0));
        let mut seen = smallvec::SmallVec::<[u8; 8]>::new();
        let mut has_next = all_required || self.parser.peek_keyword().is_some();
        while has_next {
            let field = field_at(self.parser, self.decl, fields).map(|position| fields[position]);
            let key = self.parser.keyword()?;
            self.parser.expect("=")?;
            let Some((index, element)) = field.filter(|field| !seen.contains(&field.0)) else {
                let names = fields
                    .iter()
                    .map(|field| self.decl.parameters[usize::from(field.0)].name);
                let error = self.parser.error(format_args!(
                    "duplicate or unknown struct parameter name: {key}"
                ));
                return Err(error.with_suggestion(key, names));
            };
            seen.push(index);
            match element {
                ParameterElement::Parameter(usage) => {
                    self.parameter(usage, Slot::listed(self.decl, usage))?
                }
                _ => self.elements(&[element])?,
            }
            has_next = if !all_required {
                self.parser.eat(",")
            } else if seen.len() == fields.len() {
                false
            } else {
                self.parser.expect(",")?;
                true
            };
        }
        match fields
            .iter()
            .find(|field| self.is_required(field.0) && !seen.contains(&field.0))
        {
            Some(field) => {
                let name = self.decl.parameters[usize::from(field.0)].name;
                Err(self
                    .parser
                    .error(format_args!("struct is missing required parameter: {name}")))
            }
            None => Ok(()),
        }
    }

    fn optional(&mut self, group: &ParameterGroup) -> Result {
        let mut then = group.then.iter();
        let start = self.parser.token.start;
        match then.find(|element| is_parsed(element)) {
            Some(ParameterElement::Token(spelling)) => _ = self.parser.eat(spelling),
            Some(&guard) => self.elements(&[guard])?,
            None => {}
        }
        self.elements(if self.parser.token.start == start {
            group.otherwise
        } else {
            then.as_slice()
        })
    }

    fn custom(&mut self, usage: &ParameterDirectiveUse) -> Result {
        let Some(directive) = usage.hook.get::<ParameterDirective>() else {
            return Err(uncompiled(
                self.parser,
                self.decl,
                &format!("a directive 'custom<{}>'", usage.name),
            ));
        };
        let mut arguments = ParameterArguments {
            declared: usage.arguments,
            values: std::mem::take(self.values).into(),
        };
        (directive.parse)(self.parser, &mut arguments)?;
        *self.values = arguments.values.into_owned();
        Ok(())
    }
}
