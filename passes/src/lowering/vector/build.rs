//! Short ways to build the vector ops that move elements. Each builds nothing where nothing would change.

use toy_ir::{Builder, Ir, Op, Result, Shape, Type, Value, Values};
use toy_opdefs::shaped::each_index;
use toy_opdefs::vector::{self, Dimension, Dimensions, vector_or_scalar, vector_type};
use toy_opdefs::{arith, ub};

/// The most pieces that one op is taken apart into.
const MAX_PIECES: i64 = 1 << 16;
/// The most elements along a dimension. Lowering makes constants and masks of that length.
const MAX_LANES: i64 = 1 << 20;

/// Fails if one of the op's vectors is too long to be lowered.
pub(super) fn check_lanes(builder: &Builder, op: Op) -> Result {
    let mut values = op
        .operands(builder)
        .iter()
        .copied()
        .chain(op.results(builder));
    if values.any(|value| dims(builder, value).iter().any(|dim| dim.size > MAX_LANES)) {
        return Err(builder.error(format_args!(
            "a vector has more than {MAX_LANES} elements along a dimension"
        )));
    }
    Ok(())
}

pub(super) fn dims(ir: &Ir, value: Value) -> Dimensions {
    vector::dimensions(ir, value.ty(ir))
}

pub(super) fn element(ir: &Ir, value: Value) -> Type {
    value.ty(ir).element_or_self(ir)
}

pub(super) fn one(value: Value) -> Result<Values> {
    Ok(Values::from_elem(value, 1))
}

/// Every index of these dimensions, if they are fixed and there are not too many.
pub(super) fn positions(builder: &Builder, shape: &[Dimension]) -> Result<Vec<Shape>> {
    let sizes: Shape = shape.iter().map(|dim| dim.size).collect();
    if shape.iter().any(|dim| dim.is_scalable) {
        Err(builder.error("it would have to be unrolled along a scalable dimension"))
    } else if sizes
        .iter()
        .fold(1, |count: i64, &size| count.saturating_mul(size))
        > MAX_PIECES
    {
        Err(builder.error(format_args!(
            "its vectors would be taken apart into more than {MAX_PIECES} pieces"
        )))
    } else {
        Ok(each_index(&sizes).collect())
    }
}

pub(super) fn poison(builder: &mut Builder, ty: Type) -> Value {
    ub::PoisonOp::build(builder, ty)
}

/// The element or the smaller vector at this position. A scalar is its own element.
pub(super) fn extract(builder: &mut Builder, source: Value, position: &[i64]) -> Value {
    let ty = vector_or_scalar(
        builder,
        &dims(builder, source)[position.len()..],
        element(builder, source),
    );
    if ty == source.ty(builder) {
        source
    } else {
        vector::ExtractOp::build(builder, ty, source, &[], position)
    }
}

pub(super) fn insert(builder: &mut Builder, part: Value, dest: Value, position: &[i64]) -> Value {
    if part.ty(builder) == dest.ty(builder) {
        part
    } else {
        vector::InsertOp::build(builder, part, dest, &[], position)
    }
}

/// A vector of this type, each of whose parts at `positions` is what `part` builds.
pub(super) fn assemble(
    builder: &mut Builder,
    ty: Type,
    positions: &[Shape],
    mut part: impl FnMut(&mut Builder, &[i64]) -> Value,
) -> Value {
    let mut whole = None;
    for position in positions {
        let part = part(builder, position);
        whole = Some(if part.ty(builder) == ty {
            part
        } else {
            let dest = whole.unwrap_or_else(|| poison(builder, ty));
            insert(builder, part, dest, position)
        });
    }
    whole.unwrap_or_else(|| poison(builder, ty))
}

pub(super) fn broadcast(builder: &mut Builder, source: Value, shape: &[Dimension]) -> Value {
    let ty = vector_type(builder, shape, element(builder, source));
    if ty == source.ty(builder) {
        source
    } else {
        vector::BroadcastOp::build(builder, ty, source)
    }
}

pub(super) fn reshape(builder: &mut Builder, source: Value, shape: &[Dimension]) -> Value {
    let ty = vector_type(builder, shape, element(builder, source));
    if ty == source.ty(builder) {
        source
    } else {
        vector::ShapeCastOp::build(builder, ty, source)
    }
}

/// The vector with its dimensions in the order of their keys.
pub(super) fn sort_dims<Key: Ord>(builder: &mut Builder, source: Value, keys: &[Key]) -> Value {
    let (shape, mut order) = (
        dims(builder, source),
        Shape::from_iter(0..keys.len() as i64),
    );
    order.sort_by_key(|&dim| &keys[dim as usize]);
    if order.is_sorted() {
        return source;
    }
    let shape: Dimensions = order.iter().map(|&dim| shape[dim as usize]).collect();
    vector::TransposeOp::build(
        builder,
        vector_type(builder, &shape, element(builder, source)),
        source,
        &order[..],
    )
}

/// A vector of this shape, in which each dimension of `source` is at its place in `places`, and the elements repeat along the others.
pub(super) fn spread(
    builder: &mut Builder,
    source: Value,
    places: &[usize],
    shape: &[Dimension],
) -> Value {
    let mut sorted = sort_dims(builder, source, places);
    if let Some(&first) = places.iter().min() {
        let kept = (first..shape.len()).map(|dim| {
            if places.contains(&dim) {
                shape[dim]
            } else {
                Dimension::fixed(1)
            }
        });
        sorted = reshape(builder, sorted, &kept.collect::<Dimensions>());
    }
    broadcast(builder, sorted, shape)
}

/// `index + offset`.
pub(super) fn advance(builder: &mut Builder, index: Value, offset: i64) -> Value {
    if offset == 0 {
        return index;
    }
    let offset = arith::index(builder, offset);
    arith::AddIOp::build(builder, index, offset)
}

/// Whether both hold. What is absent holds, and a scalar holds for every lane of a vector.
pub(super) fn both(
    builder: &mut Builder,
    first: Option<Value>,
    second: Option<Value>,
) -> Option<Value> {
    let (Some(mut left), Some(right)) = (first, second) else {
        return first.or(second);
    };
    if right.ty(builder).is_vector(builder) {
        left = broadcast(builder, left, &dims(builder, right));
    }
    Some(arith::AndIOp::build(builder, left, right))
}
