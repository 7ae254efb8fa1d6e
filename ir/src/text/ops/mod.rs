//! Ops, blocks and regions as text, on top of the text of types and attributes.
//!
//! An op is written in the generic form or in its own syntax, which is a compiled `assemblyFormat`
//! or a [`CustomSyntax`]. Both kinds read with an [`OpParser`] and write with an [`OpPrinter`].

mod affine;
mod function;
mod parse;
mod print;

pub use function::{FUNCTION_SYNTAX, Signature};
pub(crate) use parse::store_generic_attributes;
pub use parse::{
    Argument, Arguments, OpParser, ParseOptions, UnresolvedOperand, UnresolvedOperands,
    parse_source, parse_with_mentions, parse_with_recovery,
};
pub(crate) use print::{Item, Written, print_as_written};
pub use print::{OpPrinter, RegionStyle, ValueNames, print_op};

use crate::{Op, OpState, OpView, Result};

/// `hasCustomAssemblyFormat`: what follows the op's name, read and written in Rust.
pub trait CustomSyntax: OpView {
    /// Fills in `state`, which has the op's kind and location.
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result;

    /// Writes the op, which is valid. The text usually starts with a space.
    fn print(self, printer: &mut OpPrinter);
}

/// A syntax that several ops can share by naming it in `customSyntax`.
#[derive(Clone, Copy)]
pub struct SyntaxFunctions {
    /// As [`CustomSyntax::parse`].
    pub parse: fn(&mut OpParser, &mut OpState) -> Result,
    /// As [`CustomSyntax::print`].
    pub print: fn(&mut OpPrinter, Op),
}
