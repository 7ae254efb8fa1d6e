//! Folders and canonicalizations. Most of them move what is known into types: an op is built anew
//! with a more static type, and a cast gives its users the old one, until they absorb it in turn.

mod allocation;
mod cast;
mod query;
mod reassociation;
mod slice;
mod view;

use toy_ir::{Builder, DYNAMIC, Folded, Ir, Op, Rewritten, Type, Value};

pub(super) use allocation::{erase_if_never_read, simplify_allocation};

use super::CastOp;
use super::cast::can_cast;
use super::layout::Layout;

/// Makes the operands of `op`, from the one at `start` on, bypass any `memref.cast` of a ranked
/// memref. It is the folder of an op that only accesses those memrefs.
pub(crate) fn bypass_casts(ir: &mut Ir, op: Op, start: usize) -> Option<Folded> {
    let mut folded = None;
    for position in start..op.operands(ir).len() {
        if let Some(source) = ranked_cast_source(ir, op.operand(ir, position)) {
            ir.set_operand(op, position, source);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

fn ranked_cast_source(ir: &Ir, value: Value) -> Option<Value> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    // In a graph region, a cast can be its own operand.
    (source != value && source.ty(ir).rank(ir).is_some()).then_some(source)
}

/// The operand of the cast that makes `value`, if that cast only forgets things.
fn better_known_source(ir: &Ir, value: Value) -> Option<Value> {
    let source = ranked_cast_source(ir, value)?;
    let (from, to) = (
        Layout::of(ir, source.ty(ir))?,
        Layout::of(ir, value.ty(ir))?,
    );
    let forgets = |(from, to)| from == to || to == DYNAMIC;
    from.numbers()
        .zip(to.numbers())
        .all(forgets)
        .then_some(source)
}

fn can_stand_for(ir: &Ir, ty: Type, op: Op) -> bool {
    can_cast(ir, ty, op.result_at(ir, 0).ty(ir))
}

/// Replaces the one result of `op` with `memref`, through a cast if its type is another.
fn replace_through_cast(builder: &mut Builder, op: Op, mut memref: Value) -> Option<Rewritten> {
    let ty = op.result_at(builder, 0).ty(builder);
    if memref.ty(builder) != ty {
        memref = CastOp::build(builder, ty, memref);
    }
    builder.replace_op(op, [memref]);
    Some(Rewritten)
}
