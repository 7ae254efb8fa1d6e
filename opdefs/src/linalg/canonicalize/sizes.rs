//! Moves what is known of the sizes of a structured op's tensors into their types.

use toy_ir::affine::AffineMap;
use toy_ir::{Builder, DYNAMIC, Ir, Rewritten, Shape, Value};

use crate::linalg::verify::verify_bounds;
use crate::linalg::{LinalgOp, LoopNest};
use crate::shaped::rewrite::{made_by, surely_reaches};
use crate::shaped::shape_of;
use crate::tensor::CastOp;
use crate::tensor::canonicalize::{best_known, follow_destinations, refine, set_operand};

/// The shapes of the operands as far as they are known, after they have told each other the bounds of the loops. There
/// are none if they contradict each other.
fn agreed_shapes(
    ir: &Ir,
    op: LinalgOp,
    nest: &LoopNest,
    stated: Option<(usize, &[i64])>,
) -> Option<Vec<Shape>> {
    let mut shapes: Vec<Shape> = op
        .operands(ir)
        .iter()
        .map(|&it| shape_of(ir, best_known(ir, it)).into())
        .collect();
    if let Some((position, shape)) = stated {
        shapes[position]
            .iter_mut()
            .zip(shape)
            .try_for_each(|(size, &stated)| refine(size, stated))?;
    }
    let mut bounds = Shape::from_elem(DYNAMIC, nest.iterators.len());
    // As in MLIR, the operands of a convolution tell each other nothing.
    let shares = nest.maps.iter().all(AffineMap::is_projected_permutation);
    for is_telling in [false, true] {
        for (map, shape) in nest.maps.iter().zip(&mut shapes) {
            for (each, size) in map
                .results()
                .iter()
                .zip(shape)
                .filter_map(|(it, size)| Some((it.as_dim()?, size)))
            {
                refine(&mut bounds[each as usize], *size)?;
                if is_telling && shares {
                    *size = bounds[each as usize];
                }
            }
        }
    }
    verify_bounds(ir, *op, nest, |operand| &shapes[operand]).ok()?;
    Some(shapes)
}

fn set_shapes(builder: &mut Builder, op: LinalgOp, shapes: &[Shape]) -> Option<Rewritten> {
    let mut changed = false;
    for (position, shape) in shapes.iter().enumerate() {
        let operand = best_known(builder, op.operand(builder, position));
        changed |= operand.ty(builder).is_tensor(builder)
            && set_operand(builder, *op, position, operand, shape);
    }
    changed.then(|| follow_destinations(builder, *op))?;
    Some(Rewritten)
}

pub(super) fn share_sizes(
    builder: &mut Builder,
    op: LinalgOp,
    nest: &LoopNest,
) -> Option<Rewritten> {
    let is_open =
        |&it: &Value| it.ty(builder).is_tensor(builder) && shape_of(builder, it).contains(&DYNAMIC);
    op.operands(builder).iter().any(is_open).then_some(())?;
    let shapes = agreed_shapes(builder, op, nest, None)?;
    set_shapes(builder, op, &shapes)
}

/// For a cast that surely follows a structured op and adds sizes to a result: that op, and the shapes that it gains.
pub(in crate::linalg) fn sharpened_shapes(
    ir: &Ir,
    sharper: Value,
) -> Option<(LinalgOp, Vec<Shape>)> {
    let cast = sharper.defined_by::<CastOp>(ir)?;
    let mut sizes = std::iter::zip(shape_of(ir, cast.source(ir)), shape_of(ir, sharper));
    sizes
        .any(|(&old, &new)| old == DYNAMIC && new != DYNAMIC)
        .then_some(())?;
    let op =
        made_by::<LinalgOp>(ir, cast.source(ir)).filter(|op| surely_reaches(ir, **op, *cast))?;
    let stated = (
        op.inputs(ir).len() + cast.source(ir).index(ir),
        shape_of(ir, sharper),
    );
    Some((
        op,
        agreed_shapes(ir, op, &op.loop_nest(ir).ok()?, Some(stated))?,
    ))
}

/// Gives the op those shapes, and returns what stands for the cast.
pub(in crate::linalg) fn take_cast(builder: &mut Builder, sharper: Value) -> Value {
    let (op, shapes) = sharpened_shapes(builder, sharper).expect("a pattern matched it");
    let result = sharper
        .defined_by::<CastOp>(builder)
        .expect("a pattern matched it")
        .source(builder);
    let early = &mut Builder::before(builder, *op);
    // MLIR casts this destination before the other operands.
    let position = op.inputs(early).len() + result.index(early);
    let init = best_known(early, op.operand(early, position));
    set_operand(early, *op, position, init, &shapes[position]);
    set_shapes(early, op, &shapes);
    follow_destinations(early, *op);
    crate::tensor::cast_to(builder, sharper.ty(builder), result)
}
