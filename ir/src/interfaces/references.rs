//! Checks the references to symbols that an op declares with `RefersTo`.

use crate::verify::message::fill_in;
use crate::{Ir, Op, Result};

pub(super) fn verify_declared(ir: &Ir, op: Op) -> Result {
    for rule in op.kind(ir).annotations() {
        let Some(reference) = rule
            .string("symbolAttribute")
            .and_then(|it| op.attribute(ir, it))
        else {
            continue;
        };
        let field = |name| rule.string(name).unwrap_or_default();
        let symbol = op.resolve_symbol(ir, reference);
        let Some(symbol) = symbol.filter(|symbol| symbol.name(ir) == field("symbolOp")) else {
            return Err(op.error(ir, fill_in(ir, op, field("notFound"), None)));
        };
        let ty = symbol
            .attribute(ir, field("typeAttribute"))
            .and_then(|it| it.as_type(ir));
        if ty.is_some_and(|ty| op.results(ir).any(|result| result.ty(ir) != ty)) {
            return Err(op.error(ir, fill_in(ir, op, field("otherType"), ty)));
        }
    }
    Ok(())
}
