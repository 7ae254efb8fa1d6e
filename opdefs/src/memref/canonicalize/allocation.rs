//! Simplifies allocations and their scopes.

use toy_ir::OpFoldResult;
use toy_ir::{Builder, Canonicalize, InsertPoint, Ir, Op, OpState, Rewritten, Use, Values};

use super::replace_through_cast;
use crate::memref::{AllocaScopeOp, DeallocOp, StoreOp, shape_of};
use crate::shaped::{absorb_constants, is_size};

/// Erases an allocation, with its users, if they only write to it and free it.
pub(in crate::memref) fn erase_if_never_read(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let buffer = op.result_at(builder, 0);
    let is_harmless = |used: Use| match used.op.cast::<StoreOp>(builder) {
        Some(store) => store.value(builder) != buffer,
        None => used.op.is::<DeallocOp>(builder),
    };
    if !buffer.uses(builder).all(is_harmless) {
        return None;
    }
    for user in buffer.users(builder).collect::<Vec<_>>() {
        builder.erase_op(user);
    }
    builder.erase_op(op);
    Some(Rewritten)
}

/// Erases a `memref.alloc` or `memref.alloca` that is never read, or else moves its constant sizes
/// into its type.
pub(in crate::memref) fn simplify_allocation(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    erase_if_never_read(builder, op).or_else(|| {
        let buffer = op.result_at(builder, 0);
        let mut sizes = OpFoldResult::list(shape_of(builder, buffer), op.operand_group(builder, 0));
        absorb_constants(builder, &mut sizes, is_size).then_some(())?;
        let (shape, sizes) = OpFoldResult::split(&sizes);
        let mut state = OpState::like(builder, op);
        state.result_types[0] = buffer.ty(builder).with_shape(builder, &shape);
        state.set_operand_groups(builder, &[&sizes, op.operand_group(builder, 1)]);
        let buffer = builder.create(state).result_at(builder, 0);
        replace_through_cast(builder, op, buffer)
    })
}

impl Canonicalize for AllocaScopeOp {
    /// Puts the body in the scope's place, if no stack memory then lives any longer.
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let ends_with_parent =
            self.parent(builder)?.restores_stack(builder) && is_last(builder, *self);
        let needs_scope = |op: Op| op.may_take_stack(builder) || op.own_effects(builder).is_none();
        if !ends_with_parent
            && self
                .body_region(builder)
                .ops_sharing_stack(builder)
                .any(needs_scope)
        {
            return None;
        }
        let body = self.body_region(builder).entry(builder)?;
        let end = body.last_op(builder)?;
        let results = Values::from(end.operands(builder));
        builder.erase_op(end);
        builder.inline_block(body, InsertPoint::Before(*self), &[]);
        builder.replace_op(*self, results);
        Some(Rewritten)
    }
}

/// Whether only a terminator follows the op in its region.
fn is_last(ir: &Ir, op: Op) -> bool {
    let block = op
        .parent_region(ir)
        .and_then(|region| region.only_block(ir));
    block.is_some_and(|block| {
        op.next(ir)
            .is_some_and(|next| block.last_op(ir) == Some(next))
    })
}
