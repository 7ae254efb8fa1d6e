//! The rules of the ops that only move elements.

use toy_ir::{
    Attr, DYNAMIC, Diagnostic, InferTypes, Ir, Op, OpFoldResult, OpState, Result, Shape, Type,
    Types, Value, Verify,
};

use super::types::{doubled, row_bits};
use super::{
    BitCastOp, BroadcastOp, DeinterleaveOp, Dimension, Dimensions, ExtractOp,
    ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp, MAX_ELEMENTS, ScalableExtractOp,
    ScalableInsertOp, ShapeCastOp, ShuffleOp, ToElementsOp, TransposeOp, dimensions,
    vector_or_scalar, vector_type,
};
use crate::rules::check;
use crate::shaped::{Extents, count_dynamic, distinct_dims, shape_of};

/// The index that gives poison.
pub(super) const POISON: i64 = -1;

pub(super) fn dims(ir: &Ir, value: Value) -> Dimensions {
    dimensions(ir, value.ty(ir))
}

/// The numbers in an array of integer attributes.
pub(super) fn numbers(ir: &Ir, array: Attr) -> Shape {
    array
        .as_array(ir)
        .unwrap_or_default()
        .iter()
        .filter_map(|number| number.as_i64(ir))
        .collect()
}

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

impl ExtractOp {
    /// The indices.
    pub fn position(self, ir: &Ir) -> Extents {
        OpFoldResult::list(self.static_position(ir), self.dynamic_position(ir))
    }
}

impl InsertOp {
    /// The indices.
    pub fn position(self, ir: &Ir) -> Extents {
        OpFoldResult::list(self.static_position(ir), self.dynamic_position(ir))
    }
}

/// Checks the indices into `whole`, which `noun` names in messages, and returns the type of what is there.
fn verify_position(
    ir: &Ir,
    op: Op,
    whole: Value,
    position: (&[i64], &[Value]),
    noun: &str,
) -> Result<Type> {
    let (shape, (numbers, operands)) = (dims(ir, whole), position);
    check!(
        ir,
        op,
        count_dynamic(numbers) == operands.len(),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position)"
    );
    check!(
        ir,
        op,
        numbers.len() <= shape.len(),
        "expected position attribute of rank no greater than {noun} rank"
    );
    for (number, (&index, dim)) in (1..).zip(numbers.iter().zip(&shape)) {
        let poison = if noun == "vector" {
            " or poison (-1)"
        } else {
            ""
        };
        check!(
            ir,
            op,
            index == DYNAMIC || (POISON..dim.size).contains(&index),
            "expected position attribute #{number} to be a non-negative integer smaller than the corresponding {noun} dimension{poison}"
        );
    }
    Ok(vector_or_scalar(
        ir,
        &shape[numbers.len()..],
        whole.ty(ir).element_or_self(ir),
    ))
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        let due = verify_position(
            ir,
            *self,
            self.source(ir),
            (self.static_position(ir), self.dynamic_position(ir)),
            "vector",
        )?;
        let found = self.result(ir).ty(ir);
        check!(
            ir,
            self,
            found.rank(ir) != Some(0),
            "expected a scalar instead of a 0-d vector as the result type"
        );
        let is_boxed = !due.is_vector(ir) && found == Type::vector(ir, &[1], due);
        check!(
            ir,
            self,
            found == due || is_boxed,
            "inferred type(s) '{}' are incompatible with return type(s) of operation '{}'",
            due.display(ir),
            found.display(ir)
        );
        Ok(())
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        let due = verify_position(
            ir,
            *self,
            self.dest(ir),
            (self.static_position(ir), self.dynamic_position(ir)),
            "dest vector",
        )?;
        let found = self.value_to_store(ir).ty(ir);
        check!(
            ir,
            self,
            found.rank(ir) != Some(0),
            "expected a scalar instead of a 0-d vector as the source operand"
        );
        let source = if found.is_vector(ir) {
            "+ source rank to match"
        } else {
            "to match the"
        };
        check!(
            ir,
            self,
            found.rank(ir) == due.rank(ir),
            "expected position attribute rank {source} dest vector rank"
        );
        check!(
            ir,
            self,
            found == due,
            "expected a source of type '{}'",
            due.display(ir)
        );
        Ok(())
    }
}

impl ExtractStridedSliceOp {
    /// The first index in each of the leading dimensions.
    pub fn start(self, ir: &Ir) -> Shape {
        numbers(ir, self.offsets(ir))
    }
}

impl InsertStridedSliceOp {
    /// The first index in each dimension of the destination.
    pub fn start(self, ir: &Ir) -> Shape {
        numbers(ir, self.offsets(ir))
    }
}

/// Checks that a part with these offsets and leading sizes lies within `whole`.
fn verify_part(
    ir: &Ir,
    op: Op,
    whole: &[Dimension],
    [offsets, sizes, strides]: [&[i64]; 3],
) -> Result {
    for (dim, (whole, (&offset, &size))) in whole.iter().zip(offsets.iter().zip(sizes)).enumerate()
    {
        let bound = whole.size;
        check!(
            ir,
            op,
            (0..bound).contains(&offset),
            "expected offsets dimension {dim} to be confined to [0, {bound})"
        );
        check!(
            ir,
            op,
            (1..=bound).contains(&size),
            "expected sizes dimension {dim} to be confined to [1, {})",
            bound.saturating_add(1)
        );
        check!(
            ir,
            op,
            size <= bound - offset,
            "expected sum(offsets, sizes) dimension {dim} to be confined to [1, {})",
            bound.saturating_add(1)
        );
    }
    check!(
        ir,
        op,
        strides.iter().all(|&stride| stride == 1),
        "expected strides to be confined to [1, 2)"
    );
    Ok(())
}

impl Verify for ExtractStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let [offsets, sizes, strides] =
            [self.offsets(ir), self.sizes(ir), self.strides(ir)].map(|it| numbers(ir, it));
        let mut shape = dims(ir, self.source(ir));
        check!(
            ir,
            self,
            offsets.len() == sizes.len() && offsets.len() == strides.len(),
            "expected offsets, sizes and strides attributes of same size"
        );
        check!(
            ir,
            self,
            offsets.len() <= shape.len(),
            "expected offsets attribute of rank no greater than vector rank"
        );
        verify_part(ir, *self, &shape, [&offsets, &sizes, &strides])?;
        for (position, (dim, size)) in shape.iter_mut().zip(sizes).enumerate() {
            check!(
                ir,
                self,
                !dim.is_scalable || dim.size == size,
                "expected size at idx={position} to match the corresponding base size from the input vector ({size} vs {})",
                dim.size
            );
            dim.size = size;
        }
        let due = vector_type(ir, &shape, self.source(ir).ty(ir).element_or_self(ir));
        check!(
            ir,
            self,
            self.result(ir).ty(ir) == due,
            "expected result type to be '{}'",
            due.display(ir)
        );
        Ok(())
    }
}

impl Verify for InsertStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (part, whole) = (dims(ir, self.value_to_store(ir)), dims(ir, self.dest(ir)));
        let (offsets, strides) = (self.start(ir), numbers(ir, self.strides(ir)));
        check!(
            ir,
            self,
            offsets.len() == whole.len(),
            "expected offsets of same size as destination vector rank"
        );
        check!(
            ir,
            self,
            strides.len() == part.len(),
            "expected strides of same size as source vector rank"
        );
        check!(
            ir,
            self,
            part.len() <= whole.len(),
            "expected source rank to be no greater than destination rank"
        );
        let mut sizes = Shape::from_elem(1, whole.len() - part.len());
        for (position, (part, whole)) in part.iter().zip(&whole[sizes.len()..]).enumerate() {
            check!(
                ir,
                self,
                part.is_scalable == whole.is_scalable,
                "mismatching scalable flags (at source vector idx={position})"
            );
            check!(
                ir,
                self,
                !part.is_scalable || part == whole,
                "expected size at idx={position} to match the corresponding base size from the input vector ({} vs {})",
                part.size,
                whole.size
            );
            sizes.push(part.size);
        }
        verify_part(ir, *self, &whole, [&offsets, &sizes, &strides])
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
                "'vector.shuffle' op needs vectors, and a mask that is not empty",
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

fn verify_multiple(ir: &Ir, op: Op, position: i64, part: Value, noun: &str) -> Result {
    check!(
        ir,
        op,
        position >= 0 && position % shape_of(ir, part)[0] == 0,
        "failed to verify that position is a multiple of the {noun} length."
    );
    Ok(())
}

impl Verify for ScalableExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_multiple(ir, *self, self.pos(ir), self.result(ir), "result")
    }
}

impl Verify for ScalableInsertOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_multiple(ir, *self, self.pos(ir), self.value_to_store(ir), "source")
    }
}
