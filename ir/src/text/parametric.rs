//! What follows the mnemonic of a dialect type or attribute.

use super::{Parser, Printer};
use crate::decl::ParametricDecl;
use crate::{Parametric, Result};

pub(crate) fn parse_body(_: &mut Parser, decl: &'static ParametricDecl) -> Result<Parametric> {
    Ok(Parametric::new(decl, []))
}

pub(crate) fn print_body(_: &mut Printer, _: &Parametric) {}
