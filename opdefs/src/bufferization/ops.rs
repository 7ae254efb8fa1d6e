//! The rules and folds of the dialect's own ops.

use toy_ir::interfaces::MemoryEffectOpInterfaceImpl;
use toy_ir::{
    Attr, Effect, EffectKind, Effects, Fold, Folded, InferTypes, Ir, Op, OpState, Result, Type,
    Types, Verify,
};

use super::{AllocTensorOp, DeallocOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp};
use crate::rules::{check, plain_error};
use crate::shaped::{count_dynamic, shape_of};

impl Verify for AllocTensorOp {
    fn verify(self, ir: &Ir) -> Result {
        let (found, due) = (
            self.dynamic_sizes(ir).len(),
            count_dynamic(shape_of(ir, self.result(ir))),
        );
        match self.copy(ir) {
            Some(_) if found > 0 => Err(plain_error(
                ir,
                *self,
                "dynamic sizes not needed when copying a tensor",
            )),
            None if self.result(ir).ty(ir).rank(ir).is_none() => {
                Err(self.error(ir, "needs a ranked result, or a tensor to copy"))
            }
            None if found != due => Err(plain_error(
                ir,
                *self,
                format_args!("expected {due} dynamic sizes"),
            )),
            _ => Ok(()),
        }
    }
}

impl Verify for MaterializeInDestinationOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, dest) = (self.source(ir).ty(ir), self.dest(ir).ty(ir));
        let (result, is_memref) = (self.result(ir).map(|it| it.ty(ir)), dest.is_memref(ir));
        check!(
            ir,
            self,
            is_memref || dest.is_tensor(ir),
            "'dest' must be a tensor or a memref"
        );
        check!(
            ir,
            self,
            is_memref || result.is_some(),
            "tensor 'dest' implies exactly one tensor result"
        );
        check!(
            ir,
            self,
            is_memref || result == Some(dest),
            "result and 'dest' types must match"
        );
        check!(
            ir,
            self,
            !is_memref || result.is_none(),
            "memref 'dest' implies zero results"
        );
        check!(
            ir,
            self,
            is_memref || !self.restrict(ir),
            "'restrict' is valid only for memref destinations"
        );
        check!(
            ir,
            self,
            is_memref == self.writable(ir),
            "'writable' must be specified if and only if the destination is of memref type"
        );
        check!(
            ir,
            self,
            source.rank(ir) == dest.rank(ir),
            "rank mismatch between source and destination shape"
        );
        check!(
            ir,
            self,
            Type::compatible_shapes(ir, &[source, dest]),
            "source/destination shapes are incompatible"
        );
        Ok(())
    }
}

impl MemoryEffectOpInterfaceImpl for MaterializeInDestinationOp {
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let buffer = Some(self.dest(ir)).filter(|dest| dest.ty(ir).is_memref(ir));
        Some(
            buffer
                .into_iter()
                .map(|it| Effect::new(EffectKind::Write, Some(it)))
                .collect(),
        )
    }
}

/// A tensor and its buffer agree in every size, even in which are dynamic, and in their elements.
pub(super) fn verify_same_contents(ir: &Ir, op: Op) -> Result {
    let (from, to) = (op.operand(ir, 0).ty(ir), op.result_at(ir, 0).ty(ir));
    let parts = if from.shape(ir) != to.shape(ir) {
        "shapes"
    } else if from.element_type(ir) != to.element_type(ir) {
        "element types"
    } else {
        return Ok(());
    };
    Err(plain_error(ir, op, format_args!("{parts} do not match")))
}

impl MemoryEffectOpInterfaceImpl for ToBufferOp {
    /// Two buffers that may be written are not the same one, even if they start with the same tensor.
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let fresh = Effect::new(EffectKind::Allocate, Some(self.buffer(ir)));
        Some((!self.read_only(ir)).then_some(fresh).into_iter().collect())
    }
}

impl Fold for ToTensorOp {
    /// Nothing can have changed a buffer that is read-only, or that has no other use.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let maker = self.buffer(ir).defined_by::<ToBufferOp>(ir)?;
        (maker.read_only(ir) || self.buffer(ir).has_one_use(ir)).then(|| maker.tensor(ir).into())
    }
}

impl Fold for ToBufferOp {
    /// The tensor must be allowed to share its buffer, and to write it if this op's users may.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let maker = self.tensor(ir).defined_by::<ToTensorOp>(ir)?;
        let may_write = maker.writable(ir)
            && self.tensor(ir).has_one_use(ir)
            && maker.block(ir) == self.block(ir);
        (maker.restrict(ir) && (self.read_only(ir) || may_write)).then(|| maker.buffer(ir).into())
    }
}

impl InferTypes for DeallocOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        Ok(Types::from_elem(Type::I1, state.operand_group(ir, 2).len()))
    }
}

impl Verify for DeallocOp {
    fn verify(self, ir: &Ir) -> Result {
        check!(
            ir,
            self,
            self.memrefs(ir).len() == self.conditions(ir).len(),
            "must have the same number of conditions as memrefs to deallocate"
        );
        Ok(())
    }
}
