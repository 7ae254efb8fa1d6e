//! The rules of `memref.reshape`, `memref.transpose` and `memref.view`.

use smallvec::SmallVec;
use toy_ir::{DYNAMIC, Ir, Result, Type, Verify};

use super::allocation::verify_size_operands;
use super::layout::Layout;
use super::{ReshapeOp, TransposeOp, ViewOp, shape_of};
use crate::rules::plain_error;

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let has_map = |ty: Type| ty.rank(ir).is_some() && !ty.has_identity_layout(ir);
        let message = match (result.rank(ir), shape_of(ir, self.shape(ir))) {
            _ if source.element_type(ir) != result.element_type(ir) => {
                "element types of source and destination memref types should be the same"
            }
            _ if has_map(source) => "source memref type should have identity affine map",
            _ if has_map(result) => "result memref type should have identity affine map",
            (Some(_), [DYNAMIC]) => {
                "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
            }
            (Some(rank), &[length]) if length != rank as i64 => {
                "length of shape operand differs from the result's memref rank"
            }
            _ => return Ok(()),
        };
        Err(self.error(ir, message))
    }
}

impl TransposeOp {
    /// For each dimension of the result, the dimension of the operand that it is.
    #[doc(hidden)]
    pub fn order(self, ir: &Ir) -> SmallVec<[usize; 4]> {
        let results = self.permutation(ir).results().iter();
        results
            .filter_map(|result| Some(result.as_dim()? as usize))
            .collect()
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.in_(ir).ty(ir), self.result(ir).ty(ir));
        if !self.permutation(ir).is_permutation() {
            return Err(self.error(ir, "expected a permutation map"));
        }
        let order = self.order(ir);
        let Some(layout) =
            Layout::of(ir, source).filter(|layout| layout.sizes.len() == order.len())
        else {
            return Err(self.error(ir, "expected a permutation map of same rank as the input"));
        };
        let expected = layout.select(&order);
        if Layout::of(ir, result).map(|layout| layout.to_type(ir, result))
            != Some(expected.to_type(ir, source))
        {
            let (result, expected) = (
                result.display(ir),
                expected.to_canonical_type(ir, source).display(ir),
            );
            let message = format!(
                "result type '{result}' is not equivalent to the canonical transposed input type '{expected}'"
            );
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let (from, to) = (source.display(ir), result.display(ir));
        let message = if !source.has_identity_layout(ir) {
            format!("unsupported map for base memref type '{from}'")
        } else if !result.has_identity_layout(ir) {
            format!("unsupported map for result memref type '{to}'")
        } else if source.memory_space(ir) != result.memory_space(ir) {
            format!(
                "different memory spaces specified for base memref type '{from}' and view memref type '{to}'"
            )
        } else {
            return verify_size_operands(ir, *self, self.sizes(ir));
        };
        Err(plain_error(ir, *self, message))
    }
}
