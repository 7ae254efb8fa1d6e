//! The rules of the ops that take a part out of a vector, or put one in.

use toy_ir::{Attr, DYNAMIC, Ir, Op, OpFoldResult, Result, Shape, Type, Value, Verify};

use super::types::dims;
use super::{
    Dimension, ExtractOp, ExtractStridedSliceOp, InsertOp, InsertStridedSliceOp, ScalableExtractOp,
    ScalableInsertOp, vector_or_scalar, vector_type,
};
use crate::rules::check;
use crate::shaped::{Extents, count_dynamic, shape_of};

/// The index that gives poison.
pub(super) const POISON: i64 = -1;

/// The numbers in an array of integer attributes.
pub(super) fn numbers(ir: &Ir, array: Attr) -> Shape {
    array
        .as_array(ir)
        .unwrap_or_default()
        .iter()
        .filter_map(|number| number.as_i64(ir))
        .collect()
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
