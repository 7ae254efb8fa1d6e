//! The ops whose results have the elements of their operands at the same indices.

use toy_ir::interfaces::{
    CastOpInterfaceImpl, ConditionallySpeculatableImpl, ViewLikeOpInterfaceImpl,
};
use toy_ir::{Context, InferTypes, Ir, OpState, Result, Type, Types, Value, Verify};

use super::layout::Layout;
use super::{AssumeAlignmentOp, CastOp, DistinctObjectsOp, MemorySpaceCastOp};
use crate::shaped::may_be_equal;

crate::rules::shared_model! {
    /// An op each of whose results is the operand at the same position.
    pub(super) Alias
}

impl ViewLikeOpInterfaceImpl for Alias {
    fn view_source(self, ir: &Ir, result: Value) -> Option<Value> {
        self.0.operands(ir).get(result.index(ir)).copied()
    }

    fn keeps_indices(self, _: &Ir) -> bool {
        true
    }
}

/// Whether `memref.cast` can turn one memref type into the other.
pub(crate) fn can_cast(context: &Context, from: Type, to: Type) -> bool {
    if from.element_type(context) != to.element_type(context)
        || from.memory_space(context) != to.memory_space(context)
    {
        return false;
    }
    match (from.rank(context), to.rank(context)) {
        (None, None) => return false,
        (None, _) | (_, None) => return true,
        _ if !Type::compatible_shapes(context, &[from, to]) => return false,
        _ if from.layout(context) == to.layout(context) => return true,
        _ => {}
    }
    let (Some(from), Some(to)) = (Layout::of(context, from), Layout::of(context, to)) else {
        return false;
    };
    from.numbers()
        .zip(to.numbers())
        .all(|(from, to)| may_be_equal(from, to))
}

impl CastOpInterfaceImpl for CastOp {
    fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        matches!((inputs, outputs), (&[from], &[to]) if can_cast(ir, from, to))
    }
}

impl ConditionallySpeculatableImpl for CastOp {
    /// A cast to a rank that the memref does not have reads past the end of its descriptor.
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.source(ir).ty(ir).rank(ir).is_some()
    }
}

impl CastOpInterfaceImpl for MemorySpaceCastOp {
    fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let parts = |ty: Type| (ty.element_type(ir), ty.shape(ir), ty.layout(ir));
        matches!((inputs, outputs), (&[from], &[to]) if parts(from) == parts(to))
    }
}

impl Verify for AssumeAlignmentOp {
    fn verify(self, ir: &Ir) -> Result {
        if self.alignment(ir).count_ones() != 1 {
            return Err(self.error(ir, "alignment must be power of 2"));
        }
        Ok(())
    }
}

impl InferTypes for DistinctObjectsOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        Ok(ir.types_of(&state.operands))
    }
}
