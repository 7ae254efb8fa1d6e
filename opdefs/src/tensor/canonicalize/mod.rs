//! Folders and canonicalizations. Many move what is known into types: an op gets a more static type, and a cast
//! gives its users the old one, until they absorb it in turn.

mod casts;
mod elements;
mod reshapes;
mod slices;

use toy_ir::{Attr, Builder, DYNAMIC, Folded, InsertPoint, Ir, Op, Rewritten, Type, Value};

pub(super) use elements::absorb_sizes;
pub(super) use reshapes::{fold_reshape, join_reshapes, reshape_elements};
pub(super) use slices::sharpen_insertion;

use super::shapes::knows_as_much;
use super::{CastOp, cast_to};
use crate::shaped::rewrite::{made_by, replace, splat_element};

/// Builds a constant, which for an element of a tensor may be complex.
pub(super) fn materialize(builder: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
    match ty.as_complex(builder).and(builder.dialect("complex")) {
        Some(complex) => builder.materialize(complex, value, ty),
        None => crate::arith::materialize(builder, value, ty),
    }
}

/// The operand that `result` is a changed copy of, by the trait `HasDestination`.
pub(crate) fn destination(ir: &Ir, result: Value) -> Option<Value> {
    let op = result.defining_op(ir)?;
    let name = op.kind(ir).annotation("HasDestination")?.string("group")?;
    let mut groups = op.kind(ir).decl().operands.iter();
    let group = groups.rposition(|group| name.is_empty() || group.name == name)?;
    op.operand_group(ir, group).get(result.index(ir)).copied()
}

/// The operand of the cast that makes `tensor` if that cast only forgets things, and else `tensor`.
pub(crate) fn best_known(ir: &Ir, tensor: Value) -> Value {
    let source = made_by::<CastOp>(ir, tensor).map(|cast| cast.source(ir));
    let is_better = |source: &Value| {
        source.ty(ir).rank(ir).is_some() && knows_as_much(ir, source.ty(ir), tensor.ty(ir))
    };
    source.filter(is_better).unwrap_or(tensor)
}

/// Makes `size` tell what `other` does too, unless they contradict each other.
pub(crate) fn refine(size: &mut i64, other: i64) -> Option<()> {
    if *size == DYNAMIC {
        *size = other;
    }
    (other == DYNAMIC || other == *size).then_some(())
}

/// Gives a result this shape. Its users get the old type through a cast.
pub(crate) fn set_shape(builder: &mut Builder, result: Value, shape: &[i64]) {
    let old = result.ty(builder);
    let (new, point) = (
        old.with_shape(builder, shape),
        InsertPoint::after_value(builder, result),
    );
    if new != old {
        builder.set_type(result, new);
        let cast = CastOp::create(&mut builder.at(point), old, result);
        let forgetful = cast.dest(builder);
        builder.replace_uses_if(result, forgetful, |_, used| used.op != *cast);
    }
}

/// Makes `tensor`, cast to this shape, an operand of `op`. Returns whether it was not that already.
pub(crate) fn set_operand(
    builder: &mut Builder,
    op: Op,
    position: usize,
    tensor: Value,
    shape: &[i64],
) -> bool {
    let ty = tensor.ty(builder).with_shape(builder, shape);
    let new = cast_to(builder, ty, tensor);
    let is_new = op.operand(builder, position) != new;
    builder.set_operand(op, position, new);
    is_new
}

/// Gives each result the shape of its destination.
pub(crate) fn follow_destinations(builder: &mut Builder, op: Op) {
    for result in op.results(builder) {
        if let Some(shape) =
            destination(builder, result).and_then(|it| it.ty(builder).shape(builder))
        {
            let shape = toy_ir::Shape::from(shape);
            set_shape(builder, result, &shape);
        }
    }
}

/// Bypasses the casts that forget sizes, for an op that is valid whatever the sizes of its tensors are.
pub(crate) fn absorb_casts(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let mut rewritten = None;
    for position in 0..op.operands(builder).len() {
        let operand = op.operand(builder, position);
        let source = best_known(builder, operand);
        if source != operand {
            builder.set_operand(op, position, source);
            rewritten = Some(Rewritten);
        }
    }
    rewritten.inspect(|_| follow_destinations(builder, op))
}

/// Replaces the one result of `op` with a tensor that has its elements, through a cast if its type is another.
pub(crate) fn replace_through_cast(
    builder: &mut Builder,
    op: Op,
    tensor: Value,
) -> Option<Rewritten> {
    let ty = op.result_at(builder, 0).ty(builder);
    can_stand_for(builder, tensor.ty(builder), ty).then_some(())?;
    let tensor = cast_to(builder, ty, tensor);
    replace(builder, op, tensor)
}

/// Whether a cast between two tensor types is valid, and changes nothing but what is known.
pub(crate) fn can_stand_for(ir: &Ir, from: Type, to: Type) -> bool {
    from.is_tensor(ir)
        && from.element_type(ir) == to.element_type(ir)
        && from.encoding(ir) == to.encoding(ir)
        && Type::compatible_shapes(ir, &[from, to])
}

/// The folder of an op that takes all elements of its result from its first operand, if that is a splat.
pub(crate) fn fold_splat(ir: &Ir, op: Op) -> Option<Folded> {
    let element = splat_element(ir, op.operand(ir, 0))?;
    Attr::splat(ir, op.result_at(ir, 0).ty(ir), element).map(Folded::Constant)
}
