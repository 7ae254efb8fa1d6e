//! Checks each discardable attribute that carries a dialect's prefix, as that dialect declares.

use crate::constraint::{Subject, accepts};
use crate::signatures::VerifyAttributeFn;
use crate::{Ir, Op, Result};

#[inline(never)]
pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    for &attribute in op.attributes(ir) {
        let name = attribute.name.as_str(ir).unwrap_or_default();
        let prefix = name.split_once('.').map(|parts| parts.0);
        let Some(dialect) = prefix
            .and_then(|prefix| ir.dialect(prefix))
            .map(|it| it.decl())
        else {
            continue;
        };
        if let Some((_, constraint)) = dialect.discardable_attrs.iter().find(|it| it.0 == name)
            && !accepts(ir, &constraint.predicate, Subject::Attr(attribute.value))
        {
            let summary = constraint.summary;
            return Err(op.error(
                ir,
                format_args!("attribute '{name}' failed to satisfy constraint: {summary}"),
            ));
        }
        if let Some(verify) = dialect
            .attribute_verifier
            .and_then(|hook| hook.get::<VerifyAttributeFn>())
        {
            verify(ir, op, attribute)?;
        }
    }
    Ok(())
}
