//! MLIR's text format: [`parse_source`] reads a file and [`print_op`] writes one.
//!
//! The syntax of an op is read with an [`OpParser`] and written with an [`OpPrinter`]; that of a type
//! or an attribute, with a [`Parser`] and a [`Printer`].

pub(crate) mod enums;
mod format;
pub(crate) mod lexer;
mod mentions;
pub(crate) mod ops;
pub(crate) mod parametric;
pub(crate) mod parse;
pub(crate) mod print;

pub use format::{Directive, ParsedArguments, PrintedArguments, directives};
#[doc(hidden)]
pub use mentions::{Mention, Mentioned};
#[doc(hidden)]
pub use ops::parse_with_mentions;
pub use ops::{
    Argument, Arguments, CustomSyntax, FUNCTION_SYNTAX, OpParser, OpPrinter, ParseOptions,
    RegionStyle, Signature, SyntaxFunctions, UnresolvedOperand, UnresolvedOperands, ValueNames,
    parse_source, print_op,
};
pub use parametric::{
    CustomParameters, ParameterArguments, ParameterDirective, ParametricSyntaxFunctions,
};
pub(crate) use parse::AffineRole;
pub use parse::{Delimiter, MAX_NESTING, Parser};
pub use print::{PrintOptions, Printer};
