//! The methods that follow from the trait `Bufferizes`.

use toy_ir::{Builder, Ir, Op, OpState, Result, Value, Values};

use super::{Buffers, TensorUse};
use crate::memref::CopyOp;

fn field(ir: &Ir, op: Op, name: &str) -> &'static str {
    op.kind(ir)
        .annotation("Bufferizes")
        .and_then(|it| it.string(name))
        .unwrap_or_default()
}

/// The position of the first destination among the operands, and all the destinations.
fn destinations(ir: &Ir, op: Op) -> (usize, &[Value]) {
    let (name, mut start) = (field(ir, op, "destination"), 0);
    for (group, declared) in op.kind(ir).decl().operands.iter().enumerate() {
        let values = op.operand_group(ir, group);
        if !name.is_empty() && declared.name == name {
            return (start, values);
        }
        start += values.len();
    }
    (start, &[])
}

pub(super) fn tensor_use(ir: &Ir, op: Op, operand: usize) -> TensorUse {
    let (start, values) = destinations(ir, op);
    let mut tensors = op.results(ir).filter(|result| result.ty(ir).is_tensor(ir));
    let position = operand
        .checked_sub(start)
        .filter(|&position| position < values.len());
    position
        .and_then(|it| tensors.nth(it))
        .map_or_else(TensorUse::read, |result| {
            TensorUse::destination(result, true)
        })
}

pub(super) fn bufferize(builder: &mut Builder, op: Op) -> Result<Values> {
    let destinations = Values::from(destinations(builder, op).1);
    without_tensor_results(builder, op, &destinations)
}

/// Bufferizes an op that counts the elements of its first operand in row-major order, and whose tensor result, if it has
/// one, is that operand changed. A buffer with another layout is copied, and copied back. The `mask` around the op has
/// no room for that.
pub(crate) fn on_row_major_buffer(
    builder: &mut Builder,
    buffers: &Buffers,
    op: Op,
    mask: Option<Op>,
) -> Result<Values> {
    let base = op.operand(builder, 0);
    let ty = base.ty(builder);
    let strides = |ty: toy_ir::Type| ty.strides_and_offset(builder).map(|it| it.0);
    let is_known = strides(ty).is_some_and(|all| !all.contains(&toy_ir::DYNAMIC));
    if ty.has_identity_layout(builder)
        || is_known && strides(ty) == strides(super::buffer_type(builder, ty))
    {
        return without_tensor_results(builder, op, &[base]);
    }
    let dense = buffers.duplicate(&mut Builder::before(builder, mask.unwrap_or(op)), base);
    builder.set_operand(op, 0, dense);
    let values = without_tensor_results(builder, op, &[base])?;
    if values.contains(&base) {
        CopyOp::create(builder, dense, base);
    }
    Ok(values)
}

/// Builds the op anew, with its regions but without its tensor results, for which the `destinations` stand.
pub(crate) fn without_tensor_results(
    builder: &mut Builder,
    op: Op,
    destinations: &[Value],
) -> Result<Values> {
    let (mut state, name) = (OpState::like(builder, op), field(builder, op, "bufferOp"));
    if !name.is_empty() {
        let kind = builder
            .op_kind(name)
            .filter(|kind| kind.decl().regions.len() == op.regions(builder).len());
        let kind = kind.ok_or_else(|| {
            op.error(
                builder,
                format_args!("bufferizes to '{name}', but there is no such op with its regions"),
            )
        })?;
        let old = std::mem::replace(&mut state, OpState::new(kind, builder.location()));
        (state.operands, state.result_types, state.attributes) =
            (old.operands, old.result_types, old.attributes);
        for (declared, value) in old.kind.decl().properties.iter().zip(old.properties) {
            value
                .into_iter()
                .for_each(|value| state.set_attribute(builder, declared.name, value));
        }
    }
    state.result_types.retain(|ty| !ty.is_tensor(builder));
    if op.results(builder).len() > state.result_types.len() + destinations.len() {
        return Err(op.error(
            builder,
            "has a tensor result with no destination, so it cannot be bufferized",
        ));
    }
    for index in 0..op.regions(builder).len() {
        let (old, new) = (op.region_at(builder, index), builder.create_region());
        builder.move_blocks(old, new, None);
        state.regions.push(new);
    }
    let (mut kept, mut buffers) = (
        builder.create(state).results(builder),
        destinations.iter().copied(),
    );
    let stand_in = |result: Value| {
        if result.ty(builder).is_tensor(builder) {
            buffers.next()
        } else {
            kept.next()
        }
    };
    Ok(op.results(builder).filter_map(stand_in).collect())
}
