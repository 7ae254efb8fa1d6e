//! The loops of `toy.reshape`, which no declaration can state.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, Shape, Value};

use super::{LoopLoweringImpl, ReshapeOp};
use crate::affine;
use crate::shaped::shape_of;

impl LoopLoweringImpl for ReshapeOp {
    fn lower_to_loops(self, builder: &mut Builder, inputs: &[Value], output: Value) {
        let (from, to) = (
            Shape::from(shape_of(builder, inputs[0])),
            shape_of(builder, output),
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
    let bounds = Shape::from(shape_of(builder, output));
    affine::build_loop_nest(builder, &bounds, |builder, indices| {
        let value = element(builder, indices);
        affine::store(builder, value, output, indices);
    });
}
