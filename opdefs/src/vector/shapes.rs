//! The rules of the ops that give a vector's elements another shape or order.

use toy_ir::{Diagnostic, InferTypes, Ir, OpState, Result, Types, Value, Verify};

use super::parts::POISON;
use super::rearrange::MAX_ELEMENTS;
use super::types::{dims, doubled, row_bits};
use super::{
    BitCastOp, BroadcastOp, DeinterleaveOp, Dimension, Dimensions, ShapeCastOp, ShuffleOp,
    ToElementsOp, TransposeOp, dimensions, vector_type,
};
use crate::rules::check;
use crate::shaped::{distinct_dims, shape_of};

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, from, to) = (
            self.source(ir).ty(ir),
            dims(ir, self.source(ir)),
            dims(ir, self.result(ir)),
        );
        check!(
            ir,
            self,
            source.is_vector(ir) || !source.is_shaped(ir),
            "source type is not a vector"
        );
        check!(
            ir,
            self,
            from.len() <= to.len(),
            "source rank higher than destination rank"
        );
        let show = |it: &Dimension| {
            if it.is_scalable {
                format!("[{}]", it.size)
            } else {
                it.size.to_string()
            }
        };
        for (from, to) in from.iter().zip(&to[to.len() - from.len()..]) {
            check!(
                ir,
                self,
                from == to || *from == Dimension::fixed(1),
                "dimension mismatch ({} vs. {})",
                show(from),
                show(to)
            );
        }
        Ok(())
    }
}

impl Verify for ShapeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.result(ir)];
        check!(
            ir,
            self,
            from.ty(ir).element_type(ir) == to.ty(ir).element_type(ir),
            "has different source and result element types"
        );
        let count = |it: Value| {
            shape_of(ir, it)
                .iter()
                .fold(1, |count: i128, &size| count.saturating_mul(size.into()))
        };
        check!(
            ir,
            self,
            count(from) == count(to),
            "has different number of elements at source ({}) and result ({})",
            count(from),
            count(to)
        );
        let [from, to] =
            [from, to].map(|it| dims(ir, it).iter().filter(|dim| dim.is_scalable).count());
        check!(
            ir,
            self,
            from == to,
            "has different number of scalable dims at source ({from}) and result ({to})"
        );
        Ok(())
    }
}

impl Verify for BitCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (dims(ir, self.source(ir)), dims(ir, self.result(ir)));
        for (dim, (old, new)) in from.iter().zip(&to).enumerate() {
            let agrees = old.is_scalable == new.is_scalable
                && (old.size == new.size || dim + 1 == from.len());
            check!(ir, self, agrees, "dimension size mismatch at: {dim}");
        }
        let part = if from.is_empty() {
            "0-D vector element types"
        } else {
            "minor 1-D vectors"
        };
        check!(
            ir,
            self,
            row_bits(ir, self.source(ir).ty(ir)) == row_bits(ir, self.result(ir).ty(ir)),
            "source/result bitwidth of the {part} must be equal"
        );
        Ok(())
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to, order) = (
            dims(ir, self.vector(ir)),
            dims(ir, self.result(ir)),
            self.permutation(ir),
        );
        check!(
            ir,
            self,
            from.len() == to.len(),
            "vector result rank mismatch: {}",
            to.len()
        );
        check!(
            ir,
            self,
            from.len() == order.len(),
            "transposition length mismatch: {}",
            order.len()
        );
        for (position, (&dim, found)) in order.iter().zip(to).enumerate() {
            check!(
                ir,
                self,
                (0..from.len() as i64).contains(&dim),
                "transposition index out of range: {dim}"
            );
            check!(
                ir,
                self,
                distinct_dims(&order[..=position], from.len()).is_some(),
                "duplicate position index: {dim}"
            );
            check!(
                ir,
                self,
                from[dim as usize] == found,
                "dimension size mismatch at: {dim}"
            );
        }
        Ok(())
    }
}

impl InferTypes for ShuffleOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        let (first, mask) = (
            state.operands[0].ty(ir),
            state
                .attribute(ir, "mask")
                .and_then(|it| it.as_i64_array(ir)),
        );
        let length = mask.map_or(0, <[_]>::len) as i64;
        if length == 0 || !first.is_vector(ir) {
            return Err(Diagnostic::error(
                state.location,
                "'vector.shuffle' op invalid mask length",
            ));
        }
        let shape: Dimensions = [Dimension::fixed(length)]
            .into_iter()
            .chain(dimensions(ir, first).into_iter().skip(1))
            .collect();
        Ok(Types::from_elem(
            vector_type(ir, &shape, first.element_or_self(ir)),
            1,
        ))
    }
}

impl Verify for ShuffleOp {
    fn verify(self, ir: &Ir) -> Result {
        let [first, second] = [self.v1(ir), self.v2(ir)].map(|it| shape_of(ir, it));
        check!(ir, self, first.len() == second.len(), "rank mismatch");
        check!(
            ir,
            self,
            first.get(1..) == second.get(1..),
            "dimension mismatch"
        );
        let count = first
            .first()
            .unwrap_or(&1)
            .saturating_add(*second.first().unwrap_or(&1));
        for (number, index) in (1..).zip(self.mask(ir)) {
            check!(
                ir,
                self,
                (POISON..count).contains(index),
                "mask index #{number} out of range"
            );
        }
        Ok(())
    }
}

impl Verify for DeinterleaveOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_half = doubled(ir, self.res1(ir).ty(ir)) == Some(self.source(ir).ty(ir));
        check!(
            ir,
            self,
            is_half,
            "failed to verify that the trailing dimension of the results is half the width of source trailing dimension"
        );
        Ok(())
    }
}

impl InferTypes for ToElementsOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
        let ty = state.operands[0].ty(ir);
        let count = ty
            .element_count(ir)
            .filter(|&count| count <= MAX_ELEMENTS && !ty.is_scalable(ir));
        let message = format!(
            "'vector.to_elements' op needs a vector with a fixed number of elements, at most {MAX_ELEMENTS}"
        );
        Ok(Types::from_elem(
            ty.element_or_self(ir),
            count.ok_or_else(|| Diagnostic::error(state.location, message))? as usize,
        ))
    }
}
