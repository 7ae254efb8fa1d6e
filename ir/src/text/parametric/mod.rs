//! What follows the mnemonic of a dialect type or attribute.
//!
//! Where a format already says which type or attribute comes next, it is written *stripped*: as its
//! body alone, `<f32, 8000>` for `!signal.stream<f32, 8000>`. The full form is read there too.

mod hooks;
mod parse;
mod print;
mod read_back;
mod value;

pub use hooks::{
    CustomParameters, ParameterArguments, ParameterDirective, ParametricSyntaxFunctions,
};
pub(crate) use parse::parse_body;
pub(crate) use print::print_body;
pub(crate) use read_back::Form;
pub(crate) use value::default_of;

use super::lexer::TokenKind;
use super::{Parser, Printer};
use crate::decl::{ParametricDecl, ParametricSyntax};
use crate::{Attr, Parameter, Parametric, Result, Type};

/// The type with this full name, stripped; or any type in full.
pub(super) fn parse_stripped_type(parser: &mut Parser, name: &str) -> Result<Type> {
    match parser
        .context()
        .type_decl(name)
        .filter(|decl| has_body(decl))
    {
        Some(decl) if !parser.is(TokenKind::Exclamation) => {
            let location = parser.location();
            let parametric = parser.nested(|parser| parse_body(parser, decl, None))?;
            parser.verified_type(parametric, location)
        }
        _ => parser.ty(),
    }
}

/// The attribute with this full name, stripped; or any attribute in full.
pub(super) fn parse_stripped_attr(parser: &mut Parser, name: &str) -> Result<Attr> {
    match parser
        .context()
        .attr_decl(name)
        .filter(|decl| has_body(decl))
    {
        Some(decl) if !parser.is(TokenKind::Hash) => {
            let location = parser.location();
            let parametric = parser.nested(|parser| parse_body(parser, decl, None))?;
            parser.verified_attr(parametric, location)
        }
        _ => parser.attribute(),
    }
}

/// Whether the type with this full name seems to be next, stripped or in full.
fn at_stripped_type(parser: &Parser, name: &str) -> bool {
    let decl = parser.context().type_decl(name);
    parser.is(TokenKind::Exclamation) || decl.is_some_and(|decl| parse::at_body(parser, decl))
}

/// Whether the attribute with this full name seems to be next, stripped or in full.
pub(super) fn at_stripped_attr(parser: &Parser, name: &str) -> bool {
    let decl = parser.context().attr_decl(name);
    parser.is(TokenKind::Hash) || decl.is_some_and(|decl| parse::at_body(parser, decl))
}

pub(super) fn print_stripped_type(printer: &mut Printer, ty: Type) {
    let parametric = ty.as_parametric(printer.context());
    if !print_any_body(printer, parametric) {
        printer.ty(ty);
    }
}

pub(super) fn print_stripped_attr(printer: &mut Printer, attr: Attr) {
    // Only the full form has a place for the attribute's own type.
    let parametric = attr
        .as_parametric(printer.context())
        .filter(|parametric| parametric.self_type().is_none_or(|ty| ty == Type::NONE));
    if !print_any_body(printer, parametric) {
        printer.attribute(attr);
    }
}

/// Prints the body, and says whether it has any text. If not, only the full form can be read back.
fn print_any_body(printer: &mut Printer, parametric: Option<&Parametric>) -> bool {
    let start = printer.out.len();
    // The end of text that is not in angle brackets could not be found again.
    let is_delimited = |it: &&Parametric| match &it.parameters[..] {
        [Parameter::String(text), ..] if it.is_text() => {
            text.starts_with('<') && text.ends_with('>')
        }
        _ => true,
    };
    if let Some(parametric) = parametric.filter(is_delimited) {
        print_body(printer, parametric);
    }
    printer.out.len() != start
}

fn has_body(decl: &ParametricDecl) -> bool {
    !matches!(decl.syntax, ParametricSyntax::Bare)
}

impl Parser<'_> {
    /// Any type. One of `dialect` may lack its prefix, as `ptr` does in `!llvm.array<2 x ptr>`.
    pub fn type_within(&mut self, dialect: &str) -> Result<Type> {
        let decl = self
            .peek_keyword()
            .and_then(|mnemonic| self.context().type_decl(&format!("{dialect}.{mnemonic}")));
        let Some(decl) = decl else {
            return self.ty();
        };
        self.bump();
        let location = self.location();
        let parametric = self.nested(|parser| parse_body(parser, decl, None))?;
        self.verified_type(parametric, location)
    }
}

impl Printer<'_> {
    /// Prints a type, without its prefix if it is one of `dialect`.
    pub fn type_within(&mut self, dialect: &str, ty: Type) {
        let own = ty.as_parametric(self.context()).and_then(|parametric| {
            let mnemonic = parametric.name().strip_prefix(dialect)?.strip_prefix('.')?;
            Some((mnemonic, parametric))
        });
        match own {
            Some((mnemonic, parametric)) => {
                self.write(mnemonic);
                print_body(self, parametric);
            }
            None => self.ty(ty),
        }
    }
}
