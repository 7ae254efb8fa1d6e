//! The shapes of results, and the checks of them.

use smallvec::smallvec;
use toy_ir::interfaces::{ShapeInference, ShapeInferenceImpl};
use toy_ir::{Attr, Context, Ir, Op, Result, Type, Types, Verify};

use super::{ConstantOp, HasLoops, LoopNest, ReshapeOp};

impl ShapeInferenceImpl for ConstantOp {
    fn infer_shapes(self, ir: &Ir) -> Result<Types> {
        Ok(self.value(ir).ty(ir).into_iter().collect())
    }
}

impl ShapeInferenceImpl for HasLoops {
    fn infer_shapes(self, ir: &Ir) -> Result<Types> {
        let shape = LoopNest::of(ir, *self)?.result_shape();
        Ok(smallvec![Type::tensor(ir, &shape, Type::F64)])
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.input(ir).ty(ir), self.result(ir).ty(ir));
        let shown = to.display(ir);
        match (from.element_count(ir), to.element_count(ir)) {
            (_, None) => Err(self.error(
                ir,
                format_args!("cannot make '{shown}', which has too many elements to count"),
            )),
            (Some(count), Some(wanted)) if count != wanted && from.rank(ir) != Some(0) => Err(self
                .error(
                    ir,
                    format_args!(
                        "cannot reshape {count} elements to '{shown}', which has {wanted}"
                    ),
                )),
            _ => Ok(()),
        }
    }
}

/// Checks that an op's result has the shape that its operands give it, once they have theirs.
pub fn verify_shape(ir: &Ir, op: Op) -> Result {
    let are_ranked = op
        .operands(ir)
        .iter()
        .all(|operand| operand.ty(ir).rank(ir).is_some());
    let Some(inference) = op.cast::<ShapeInference>(ir).filter(|_| are_ranked) else {
        return Ok(());
    };
    for (inferred, actual) in inference
        .infer_shapes(ir)?
        .into_iter()
        .zip(op.result_types(ir))
    {
        if !Type::compatible_shapes(ir, &[inferred, actual]) {
            let (inferred, actual) = (inferred.display(ir), actual.display(ir));
            return Err(op.error(
                ir,
                format_args!("gives '{inferred}', but its result has the type '{actual}'"),
            ));
        }
    }
    Ok(())
}

/// The dense elements `value` with the type `ty`, by the rules of `toy.reshape`.
pub(super) fn reshaped(context: &Context, value: Attr, ty: Type) -> Option<Attr> {
    let dense = value.as_dense(context)?;
    if dense.ty().rank(context) == Some(0) {
        Attr::splat(context, ty, dense.splat_value(context)?)
    } else {
        dense.reshape(context, ty)
    }
}
