//! The loops of the ops that are not element-wise.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Builder, Shape, Type, Value, Values};

use super::shapes::shape;
use super::{LoopLoweringImpl, MatMulOp, ReshapeOp, TransposeOp};
use crate::{affine, arith};

impl LoopLoweringImpl for TransposeOp {
    fn lower_to_loops(self, builder: &mut Builder, inputs: &[Value], output: Value) {
        fill(builder, output, |builder, indices| {
            affine::load(
                builder,
                inputs[0],
                &indices.iter().rev().copied().collect::<Values>(),
            )
        });
    }
}

impl LoopLoweringImpl for MatMulOp {
    fn lower_to_loops(self, builder: &mut Builder, inputs: &[Value], output: Value) {
        let zero = arith::constant(builder, Attr::float(builder, Type::F64, 0.0));
        fill(builder, output, |_, _| zero);
        // With the columns innermost, both large matrices are read along their rows.
        let bounds = [
            shape(builder, inputs[0])[0],
            shape(builder, inputs[0])[1],
            shape(builder, output)[1],
        ];
        affine::build_loop_nest(builder, &bounds, |builder, indices| {
            let (row, inner, column) = (indices[0], indices[1], indices[2]);
            let left = affine::load(builder, inputs[0], &[row, inner]);
            let right = affine::load(builder, inputs[1], &[inner, column]);
            let so_far = affine::load(builder, output, &[row, column]);
            let product = arith::MulFOp::build(builder, left, right);
            let sum = arith::AddFOp::build(builder, so_far, product);
            affine::store(builder, sum, output, &[row, column]);
        });
    }
}

impl LoopLoweringImpl for ReshapeOp {
    fn lower_to_loops(self, builder: &mut Builder, inputs: &[Value], output: Value) {
        let (from, to) = (
            Shape::from(shape(builder, inputs[0])),
            shape(builder, output),
        );
        let mut position = to
            .iter()
            .zip(0..)
            .fold(AffineExpr::constant(0), |sum, (&size, dim)| {
                sum * size + AffineExpr::dim(dim)
            });
        let mut subscripts = vec![AffineExpr::constant(0); from.len()];
        for (dim, &size) in from.iter().enumerate().rev() {
            subscripts[dim] = if dim == 0 {
                position.clone()
            } else {
                position.modulo(size.max(1))
            };
            position = position.floor_div(size.max(1));
        }
        let map = AffineMap::new(to.len() as u32, 0, subscripts);
        fill(builder, output, |builder, indices| {
            affine::AffineLoadOp::build(builder, inputs[0], indices, &map)
        });
    }
}

/// Stores into each element of the memref `output` what `element` builds for its indices.
pub fn fill(
    builder: &mut Builder,
    output: Value,
    mut element: impl FnMut(&mut Builder, &[Value]) -> Value,
) {
    let bounds = Shape::from(shape(builder, output));
    affine::build_loop_nest(builder, &bounds, |builder, indices| {
        let value = element(builder, indices);
        affine::store(builder, value, output, indices);
    });
}
