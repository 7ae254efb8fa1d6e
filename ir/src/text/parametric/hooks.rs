//! Syntax of dialect types and attributes that is written in Rust.

use std::borrow::Cow;

use crate::decl::ParameterArgument;
use crate::text::{Parser, Printer};
use crate::{Parameter, Parametric, Result};

/// `hasCustomAssemblyFormat` on a type or an attribute: what follows its mnemonic.
pub trait CustomParameters {
    /// Reads the parameters, and returns them in declared order.
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>>;

    /// Writes the parameters.
    fn print(printer: &mut Printer, parametric: &Parametric);
}

/// A syntax that several types or attributes can share by naming it in `customSyntax`.
#[derive(Clone, Copy)]
pub struct ParametricSyntaxFunctions {
    /// As [`CustomParameters::parse`].
    pub parse: fn(&mut Parser) -> Result<Vec<Parameter>>,
    /// As [`CustomParameters::print`].
    pub print: fn(&mut Printer, &Parametric),
}

/// The code of `custom<Name>(...)` in the format of a type or an attribute, found as the constant
/// `NAME`. It follows the conventions of [`Directive`](crate::text::Directive).
#[derive(Clone, Copy)]
pub struct ParameterDirective {
    /// Reads the text, and sets the arguments.
    pub parse: fn(&mut Parser, &mut ParameterArguments) -> Result,
    /// Writes the arguments.
    pub print: fn(&mut Printer, &ParameterArguments),
}

/// The arguments of a [`ParameterDirective`], by their position from 0.
pub struct ParameterArguments<'a> {
    pub(super) declared: &'static [ParameterArgument],
    pub(super) values: Cow<'a, [Parameter]>,
}

impl ParameterArguments<'_> {
    /// The value of `$parameter` or `ref($parameter)`. Any other argument is absent.
    pub fn get(&self, position: usize) -> &Parameter {
        match self.declared.get(position) {
            Some(&ParameterArgument::Parameter(index)) => self.values.get(usize::from(index)),
            _ => None,
        }
        .unwrap_or(&Parameter::Absent)
    }

    /// Sets `$parameter`. One that is never set takes its default; without one, that is an error.
    pub fn set(&mut self, position: usize, value: Parameter) {
        if let Some(&ParameterArgument::Parameter(index)) = self.declared.get(position) {
            self.values.to_mut()[usize::from(index)] = value;
        }
    }

    /// The text of a string argument.
    pub fn string(&self, position: usize) -> Option<&'static str> {
        match self.declared.get(position)? {
            ParameterArgument::String(text) => Some(text),
            ParameterArgument::Parameter(_) => None,
        }
    }
}
