//! How a rewrite within the `vector` dialect is added to a conversion.

use toy_ir::{Builder, DeclaredOp, Ir, Result, Values};
use toy_opdefs::vector::MaskOp;

use crate::{Conversion, Legality};

/// Adds a rewrite of the ops `T` to which it `applies`. It gives what stands for their results. An op within a
/// `vector.mask` is left to the rewrite of that.
pub(super) fn add<S, T: DeclaredOp + 'static>(
    conversion: &mut Conversion<S>,
    applies: fn(&Ir, T) -> bool,
    lower: fn(&mut Builder, T) -> Result<Values>,
) {
    conversion.mark_with(move |ir, op: T| {
        let is_masked = op
            .op()
            .parent(ir)
            .is_some_and(|parent| parent.is::<MaskOp>(ir));
        if applies(ir, op) && !is_masked {
            Legality::Illegal
        } else {
            Legality::Legal
        }
    });
    conversion.add(move |builder, _, op: T| {
        super::build::check_lanes(builder, op.op())?;
        let values = lower(builder, op)?;
        builder.replace_op(op.op(), values);
        Ok(())
    });
}

pub(super) fn always<T>(_: &Ir, _: T) -> bool {
    true
}
