//! The first way to write a dialect type or attribute that reads back, and the last resort, which
//! names each parameter: `<...{rows = 2, names = ["a", "b"]}>`.

use super::print::print_in;
use super::value::Slot;
use crate::decl::{ParameterKind, ParameterUse, ParametricDecl};
use crate::text::parse::parse_all;
use crate::text::print::display;
use crate::text::{Delimiter, Parser, Printer};
use crate::{Context, Parameter, Parametric, Result, Type};

const OPEN: &str = "<...{";

/// A way to write the parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// As the declaration says.
    Declared,
    /// The same, but with the parameters that hold their default.
    WithDefaults,
    /// Each by its name.
    Generic,
}

pub(super) fn form_of(context: &Context, parametric: &Parametric) -> Form {
    if parametric.decl.is_syntax_exact {
        return Form::Declared;
    }
    let answers = &context.read_back().parametrics;
    answers.get_or_insert(parametric.clone(), |parametric| {
        let mut forms = [Form::Declared, Form::WithDefaults, Form::Generic].into_iter();
        let found = forms.find(|&form| reads_back(context, parametric, form));
        found.unwrap_or(Form::Declared)
    })
}

fn reads_back(context: &Context, parametric: &Parametric, form: Form) -> bool {
    let is_type = context
        .type_decl(parametric.name())
        .is_some_and(|decl| parametric.is(decl));
    let (dialect, mnemonic) = parametric.name().split_once('.').unwrap_or_default();
    let text = display(context, |printer| {
        write!(
            printer,
            "{}{dialect}<{mnemonic}",
            if is_type { '!' } else { '#' }
        );
        print_in(printer, parametric, form);
        printer.write(">");
        if let Some(ty) = parametric.self_type().filter(|&ty| ty != Type::NONE) {
            printer.write(" : ");
            printer.ty(ty);
        }
    });
    let read = parse_all(context, &text.to_string(), |parser| {
        let copy = if is_type {
            parser.ty()?.as_parametric(context)
        } else {
            parser.attribute()?.as_parametric(context)
        };
        // A distinct attribute or a resource is another one each time that it is read.
        Ok(copy == Some(parametric) || parser.has_identities())
    });
    read.unwrap_or(false)
}

pub(super) fn at_generic(parser: &Parser) -> bool {
    parser.lexer.bytes[parser.token.start..].starts_with(OPEN.as_bytes())
}

pub(super) fn parse_generic(
    parser: &mut Parser,
    decl: &ParametricDecl,
    values: &mut [Parameter],
) -> Result {
    parser.expect("<")?;
    parser.expect("...")?;
    parser.comma_list(Delimiter::Brace, |parser| {
        let (location, key) = (parser.location(), parser.keyword()?);
        let index = decl.parameters.iter().position(|it| it.name == key);
        let Some(index) = index.filter(|&index| values[index] == Parameter::Absent) else {
            return Err(parser.error_at(
                location,
                format_args!("duplicate or unknown parameter name: {key}"),
            ));
        };
        parser.expect("=")?;
        values[index] = parse_value(parser, slot(decl, index), decl.parameters[index].kind)?;
        Ok(())
    })?;
    parser.expect(">")
}

fn parse_value(parser: &mut Parser, slot: Slot, kind: ParameterKind) -> Result<Parameter> {
    let ParameterKind::Array(element) = kind else {
        return slot.parse(parser);
    };
    let mut list = Vec::new();
    parser.comma_list(Delimiter::Square, |parser| {
        list.push(parse_value(parser, slot.element(element), *element)?);
        Ok(())
    })?;
    Ok(Parameter::Array(list.into()))
}

pub(super) fn print_generic(printer: &mut Printer, parametric: &Parametric) {
    let decl = parametric.decl;
    let written = parametric
        .parameters
        .iter()
        .enumerate()
        .filter(|&(index, value)| {
            *value != Parameter::Absent && decl.self_type.map(usize::from) != Some(index)
        });
    printer.write(OPEN);
    printer.comma_list(written, |printer, (index, value)| {
        write!(printer, "{} = ", decl.parameters[index].name);
        print_value(
            printer,
            slot(decl, index),
            decl.parameters[index].kind,
            value,
        );
    });
    printer.write("}>");
}

fn print_value(printer: &mut Printer, slot: Slot, kind: ParameterKind, value: &Parameter) {
    let (ParameterKind::Array(element), Parameter::Array(list)) = (kind, value) else {
        return slot.print(printer, value);
    };
    printer.write("[");
    printer.comma_list(list, |printer, value| {
        print_value(printer, slot.element(element), *element, value)
    });
    printer.write("]");
}

fn slot(decl: &ParametricDecl, index: usize) -> Slot {
    let (index, qualified) = (index as u8, true);
    Slot::listed(decl, ParameterUse { index, qualified })
}
