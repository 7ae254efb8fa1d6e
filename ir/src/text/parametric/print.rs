//! Writes the parameters of a dialect type or attribute by following its format.

use super::hooks::{self, ParameterArguments, ParametricSyntaxFunctions};
use super::value::{self, Slot};
use crate::decl::{ParameterArgument, ParameterElement, ParameterUse, ParametricSyntax, Presence};
use crate::text::Printer;
use crate::{Parameter, Parametric};

/// Code that cannot run is replaced by a plain list of its parameters. Only a program can have
/// built such a type or attribute, since its text cannot be read.
pub(crate) fn print_body(printer: &mut Printer, parametric: &Parametric) {
    match parametric.decl.syntax {
        ParametricSyntax::Bare => {}
        ParametricSyntax::Format(format) => elements(printer, parametric, format),
        ParametricSyntax::Code(hook) => match hook.get::<ParametricSyntaxFunctions>() {
            Some(syntax) => (syntax.print)(printer, parametric),
            None => {
                printer.write("<");
                plain_list(
                    printer,
                    parametric,
                    (0..=u8::MAX).take(parametric.parameters.len()),
                );
                printer.write(">");
            }
        },
    }
}

fn elements(printer: &mut Printer, parametric: &Parametric, format: &[ParameterElement]) {
    let (context, decl) = (printer.context(), parametric.decl);
    let value = |index: u8| &parametric.parameters[usize::from(index)];
    let is_given = |index: u8| match (&decl.parameters[usize::from(index)], value(index)) {
        (parameter, _) if matches!(parameter.presence, Presence::Required) => true,
        (_, Parameter::Absent) => false,
        (_, Parameter::Array(list)) if list.is_empty() => false,
        (parameter, value) => *value != value::default_of(context, parameter),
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
                        _ => elements(printer, parametric, &[element]),
                    }
                });
            }
            ParameterElement::Optional(group) => {
                let is_then = group.anchors.iter().any(|&index| is_given(index)) != group.inverted;
                elements(
                    printer,
                    parametric,
                    if is_then { group.then } else { group.otherwise },
                );
            }
            ParameterElement::Custom(usage) => match hooks::code_of(usage) {
                Some(directive) => {
                    let values = parametric.parameters().into();
                    (directive.print)(
                        printer,
                        &ParameterArguments {
                            declared: usage.arguments,
                            values,
                        },
                    );
                }
                None => {
                    let indices = usage
                        .arguments
                        .iter()
                        .filter_map(|argument| match *argument {
                            ParameterArgument::Parameter(index) => Some(index),
                            ParameterArgument::String(_) => None,
                        });
                    plain_list(printer, parametric, indices);
                }
            },
        }
    }
}

fn plain_list(printer: &mut Printer, parametric: &Parametric, indices: impl Iterator<Item = u8>) {
    printer.comma_list(indices, |printer, index| {
        let slot = Slot::listed(
            parametric.decl,
            ParameterUse {
                index,
                qualified: true,
            },
        );
        slot.print(printer, &parametric.parameters[usize::from(index)]);
    });
}
