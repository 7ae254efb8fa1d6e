//! The ops that ask about a memref.

use toy_ir::interfaces::ConditionallySpeculatableImpl;
use toy_ir::{Diagnostic, InferTypes, Ir, OpState, Result, Type, Types};

use super::layout::memref_like;
use super::{DimOp, ExtractStridedMetadataOp, shape_of};

impl DimOp {
    /// The dimension that is asked for, if it is a constant that the source's type has.
    pub fn dimension(self, ir: &Ir) -> Option<usize> {
        let index = self.index(ir).constant(ir)?.as_i64(ir)?;
        usize::try_from(index)
            .ok()
            .filter(|&index| index < shape_of(ir, self.source(ir)).len())
    }
}

impl ConditionallySpeculatableImpl for DimOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.dimension(ir).is_some()
    }
}

impl InferTypes for ExtractStridedMetadataOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        let source = state.operands[0].ty(ir);
        let Some(rank) = source.rank(ir).filter(|_| source.is_memref(ir)) else {
            return Err(Diagnostic::error(
                state.location,
                "expected a ranked memref",
            ));
        };
        let mut types = Types::from_elem(Type::INDEX, 2 + 2 * rank);
        types[0] = memref_like(ir, source, &[], None);
        Ok(types)
    }
}
