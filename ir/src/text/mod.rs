//! MLIR's text format: [`parse_source`] reads a file, [`print_op`] writes one, and
//! [`format_source`] tidies one.
//!
//! The syntax of an op is read with an [`OpParser`] and written with an [`OpPrinter`]; that of a type
//! or an attribute, with a [`Parser`] and a [`Printer`].
//!
//! ```
//! use toy_ir::text::{ParseOptions, PrintOptions, parse_source, print_op};
//! use toy_ir::{Context, Ir, Source};
//!
//! let mut ir = Ir::new(&Context::new());
//! let source = Source::new("empty.mlir", "module @empty {}");
//! let module = parse_source(&mut ir, &source, &ParseOptions::default())?;
//!
//! let (mut options, mut text) = (PrintOptions::default(), Vec::new());
//! options.generic = true;
//! print_op(&ir, module, &options, &mut text)?;
//! assert!(text.starts_with(br#""builtin.module"() <{sym_name = "empty"}>"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod enums;
pub(crate) mod format;
mod formatter;
pub(crate) mod lexer;
mod mentions;
pub(crate) mod ops;
pub(crate) mod parametric;
pub(crate) mod parse;
pub(crate) mod print;

pub use format::{Directive, ParsedArguments, PrintedArguments, directives};
pub use formatter::{FormatOptions, format_source};
#[doc(hidden)]
pub use mentions::{Mention, Mentioned};
pub use ops::{
    Argument, Arguments, CustomSyntax, FUNCTION_SYNTAX, OpParser, OpPrinter, ParseOptions,
    RegionStyle, Signature, SyntaxFunctions, UnresolvedOperand, UnresolvedOperands, ValueNames,
    parse_source, print_op,
};
#[doc(hidden)]
pub use ops::{parse_with_mentions, parse_with_recovery};
pub use parametric::{
    CustomParameters, ParameterArguments, ParameterDirective, ParametricSyntaxFunctions,
};
pub(crate) use parse::AffineRole;
pub use parse::{Delimiter, MAX_NESTING, Parser};
pub use print::{PrintOptions, Printer};
