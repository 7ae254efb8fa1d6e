//! Writes the parameters of a dialect type or attribute by following its format.

use super::hooks::{ParameterArguments, ParameterDirective, ParametricSyntaxFunctions};
use super::read_back::{Form, form_of, print_generic};
use super::value::{self, Slot};
use crate::decl::{ParameterElement, ParametricSyntax, Presence};
use crate::text::Printer;
use crate::{Parameter, Parametric};

pub(crate) fn print_body(printer: &mut Printer, parametric: &Parametric) {
    print_in(printer, parametric, form_of(printer.context(), parametric));
}

pub(super) fn print_in(printer: &mut Printer, parametric: &Parametric, form: Form) {
    match parametric.decl.syntax {
        ParametricSyntax::Bare => {}
        ParametricSyntax::Text if let Parameter::String(text) = &parametric.parameters[0] => {
            printer.write(text)
        }
        ParametricSyntax::Format(format) if form != Form::Generic => {
            elements(printer, parametric, form, format)
        }
        ParametricSyntax::Code(hook)
            if let Some(syntax) = hook.get::<ParametricSyntaxFunctions>() =>
        {
            (syntax.print)(printer, parametric)
        }
        _ => print_generic(printer, parametric),
    }
}

fn elements(
    printer: &mut Printer,
    parametric: &Parametric,
    form: Form,
    format: &[ParameterElement],
) {
    let (context, decl) = (printer.context(), parametric.decl);
    let value = |index: u8| &parametric.parameters[usize::from(index)];
    let is_given = |index: u8| match (&decl.parameters[usize::from(index)], value(index)) {
        (parameter, _) if matches!(parameter.presence, Presence::Required) => true,
        (_, Parameter::Absent) => false,
        (_, Parameter::Array(list)) if list.is_empty() => false,
        (parameter, value) => {
            form == Form::WithDefaults || *value != value::default_of(context, parameter)
        }
    };
    for element in format {
        match *element {
            ParameterElement::Token(_) => {}
            ParameterElement::Text(text) => printer.write(text),
            ParameterElement::Newline => printer.write("\n"),
            ParameterElement::SpaceIfAny(indices) => {
                if indices.iter().any(|&index| is_given(index)) {
                    printer.write(" ");
                }
            }
            ParameterElement::Parameter(usage) => {
                if is_given(usage.index) {
                    Slot::new(decl, usage).print(printer, value(usage.index));
                }
            }
            ParameterElement::List(usages) => {
                // A default before a value that is given is written, or that value would be read
                // in its place.
                let end = usages
                    .iter()
                    .rposition(|usage| is_given(usage.index))
                    .map_or(0, |last| last + 1);
                let written = usages[..end]
                    .iter()
                    .filter(|usage| *value(usage.index) != Parameter::Absent);
                printer.comma_list(written, |printer, &usage| {
                    Slot::listed(decl, usage).print(printer, value(usage.index));
                });
            }
            ParameterElement::Struct(fields) => {
                let given = fields.iter().filter(|field| is_given(field.0));
                printer.comma_list(given, |printer, &(index, element)| {
                    printer.write(decl.parameters[usize::from(index)].name);
                    printer.write(" = ");
                    match element {
                        ParameterElement::Parameter(usage) => {
                            Slot::listed(decl, usage).print(printer, value(index))
                        }
                        _ => elements(printer, parametric, form, &[element]),
                    }
                });
            }
            ParameterElement::Optional(group) => {
                let is_then = group.anchors.iter().any(|&index| is_given(index)) != group.inverted;
                elements(
                    printer,
                    parametric,
                    form,
                    if is_then { group.then } else { group.otherwise },
                );
            }
            ParameterElement::Custom(usage) => {
                if let Some(directive) = usage.hook.get::<ParameterDirective>() {
                    let (declared, values) = (usage.arguments, parametric.parameters().into());
                    (directive.print)(printer, &ParameterArguments { declared, values });
                }
            }
        }
    }
}
