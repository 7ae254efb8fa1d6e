//! The ops that only move elements, each as the place that every element of its results comes from.
//!
//! That one description serves to fold them, to lower them to shuffles, and to take them apart into scalars.

use toy_ir::{DYNAMIC, Ir, Op, Shape, Value};

use super::{
    BroadcastOp, DeinterleaveOp, ExtractOp, ExtractStridedSliceOp, FromElementsOp, InsertOp,
    InsertStridedSliceOp, InterleaveOp, ShapeCastOp, ShuffleOp, ToElementsOp, TransposeOp,
};
use crate::shaped::{each_index, shape_of};

/// The most elements of a vector that is taken apart.
pub(crate) const MAX_ELEMENTS: i64 = 1 << 20;

/// An element of one of an op's operands. A scalar has one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The position of the operand.
    pub operand: usize,
    /// The position of the element, in row-major order.
    pub index: usize,
}

fn flat(shape: &[i64], index: impl IntoIterator<Item = i64>) -> usize {
    shape
        .iter()
        .zip(index)
        .fold(0, |position, (size, index)| position * size + index) as usize
}

/// Where each element of the op's results comes from, one result after the other; `None` stands for poison.
///
/// There is no answer for other ops, for indices that are operands, and for vectors that are scalable or have more
/// than 2^20 elements.
pub fn lanes(ir: &Ir, op: Op) -> Option<Vec<Option<Lane>>> {
    let count = |value: Value| match value.ty(ir) {
        ty if ty.is_vector(ir) => ty
            .element_count(ir)
            .filter(|&it| it <= MAX_ELEMENTS && !ty.is_scalable(ir))
            .map(|it| it as usize),
        _ => Some(1),
    };
    op.operands(ir)
        .iter()
        .copied()
        .chain(op.results(ir))
        .try_for_each(|value| count(value).map(drop))?;
    let (&first, result) = (op.operands(ir).first()?, op.results(ir).next()?);
    let (from, to, source_count, result_count) = (
        shape_of(ir, first),
        shape_of(ir, result),
        count(first)?,
        count(result)?,
    );
    let lane = |operand, index| Some(Lane { operand, index });
    let by_position = |source: &dyn Fn(usize) -> Option<Lane>| {
        (0..result_count * op.results(ir).len())
            .map(source)
            .collect()
    };
    let by_index = |source: &dyn Fn(Shape) -> Option<Lane>| each_index(to).map(source).collect();
    let start = |shape: &[i64], position: &[i64]| {
        let padded = position.iter().copied().chain(std::iter::repeat(0));
        (!position.contains(&DYNAMIC))
            .then(|| (!position.contains(&-1)).then(|| flat(shape, padded)))
    };
    Some(if op.is::<ShapeCastOp>(ir) || op.is::<ToElementsOp>(ir) {
        by_position(&|at| lane(0, at))
    } else if op.is::<FromElementsOp>(ir) {
        by_position(&|at| lane(at, 0))
    } else if op.is::<InterleaveOp>(ir) {
        by_position(&|at| lane(at % 2, at / 2))
    } else if op.is::<DeinterleaveOp>(ir) {
        by_position(&|at| lane(0, at % result_count * 2 + at / result_count))
    } else if let Some(op) = op.cast::<ExtractOp>(ir) {
        let start = start(from, op.static_position(ir))?;
        by_position(&|at| lane(0, start? + at))
    } else if let Some(op) = op.cast::<InsertOp>(ir) {
        let start = start(to, op.static_position(ir))?;
        by_position(&|at| {
            at.checked_sub(start?)
                .filter(|&it| it < source_count)
                .map_or(lane(1, at), |it| lane(0, it))
        })
    } else if let Some(op) = op.cast::<ShuffleOp>(ir) {
        let (mask, width) = (op.mask(ir), result_count / op.mask(ir).len());
        by_position(&|at| {
            let position = usize::try_from(mask[at / width]).ok()? * width + at % width;
            position
                .checked_sub(source_count)
                .map_or(lane(0, position), |it| lane(1, it))
        })
    } else if op.is::<BroadcastOp>(ir) {
        by_index(&|at| {
            lane(
                0,
                flat(
                    from,
                    at[to.len() - from.len()..]
                        .iter()
                        .zip(from)
                        .map(|(index, size)| index % size),
                ),
            )
        })
    } else if let Some(op) = op.cast::<TransposeOp>(ir) {
        by_index(&|at| {
            let mut index = at.clone();
            op.permutation(ir)
                .iter()
                .zip(at)
                .for_each(|(&dim, at)| index[dim as usize] = at);
            lane(0, flat(from, index))
        })
    } else if let Some(op) = op.cast::<ExtractStridedSliceOp>(ir) {
        let offsets = op.start(ir);
        by_index(&|at| {
            lane(
                0,
                flat(
                    from,
                    at.iter()
                        .enumerate()
                        .map(|(dim, at)| at + offsets.get(dim).unwrap_or(&0)),
                ),
            )
        })
    } else {
        let offsets = op.cast::<InsertStridedSliceOp>(ir)?.start(ir);
        let mut all: Vec<_> = by_position(&|at| lane(1, at));
        for (position, at) in each_index(from).enumerate() {
            let padded = std::iter::repeat_n(0, to.len() - from.len()).chain(at);
            all[flat(to, padded.zip(&offsets).map(|(at, offset)| at + offset))] = lane(0, position);
        }
        all
    })
}
