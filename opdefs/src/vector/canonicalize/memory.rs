//! Simplifies the ops that move vectors to and from buffers and tensors.

use toy_ir::affine::AffineExpr;
use toy_ir::{
    Attr, Builder, DYNAMIC, DeclaredOp, Folded, Ir, Op, OpKind, OpState, OpView, Rewritten, Value,
};

use super::is_masked;
use super::masks::uniform_mask;
use crate::arith::constant_i64;
use crate::shaped::rewrite::{follow_within, made_by};
use crate::shaped::shape_of;
use crate::tensor::canonicalize::absorb_casts;
use crate::vector::memory::{operand, operands};
use crate::vector::types::dims;
use crate::vector::{
    CompressStoreOp, ExpandLoadOp, LoadOp, MaskedLoadOp, MaskedStoreOp, StepOp, StoreOp, Transfer,
    TransferReadOp, TransferWriteOp,
};

/// The most writes that a transfer looks past. To compare two takes longer than other steps along a chain.
const REACH: usize = 8;

/// Whether the elements of `indices` are 0, 1, 2 and so on.
fn counts_up(ir: &Ir, indices: Value) -> bool {
    let numbers = indices.constant(ir).and_then(|it| it.as_dense(ir)?.ints());
    made_by::<StepOp>(ir, indices).is_some()
        || !indices.ty(ir).is_scalable(ir)
            && numbers.is_some_and(|all| (0..).zip(all).all(|(due, it)| it.to_i64() == Some(due)))
}

/// Replaces `op` with an access of another kind, which takes its operands of the same names.
fn change_kind(builder: &mut Builder, op: Op, kind: OpKind) -> Option<Rewritten> {
    let mut state = OpState::new(kind, builder.location());
    for group in kind.decl().operands {
        let offsets = operands(builder, op, "offsets").filter(|_| group.name == "indices");
        state
            .operands
            .extend_from_slice(offsets.or(operands(builder, op, group.name))?);
    }
    state.result_types = op.result_types(builder);
    if let Some(alignment) = op.attribute(builder, "alignment") {
        state.set_attribute(builder, "alignment", alignment);
    }
    let new = builder.create(state);
    builder.replace_with_op(op, new);
    Some(Rewritten)
}

/// Erases an access whose mask is set nowhere, and makes one that touches consecutive elements a plainer one.
pub(in crate::vector) fn simplify_access(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (base, mask) = (operand(builder, op, "base")?, operand(builder, op, "mask")?);
    let (pass_thru, is_set) = (
        operand(builder, op, "pass_thru"),
        uniform_mask(builder, mask),
    );
    let either = |load, store| if pass_thru.is_some() { load } else { store };
    if is_masked(builder, op) {
        return None;
    } else if is_set == Some(false) {
        let kept =
            Some(pass_thru.unwrap_or(base)).filter(|it| it.defining_op(builder) != Some(op))?;
        builder.replace_op(op, op.results(builder).map(|_| kept));
        return Some(Rewritten);
    }
    let (strides, _) = base.ty(builder).strides_and_offset(builder)?;
    let rank = Some(dims(builder, mask).len())
        .filter(|&rank| rank <= strides.len() && strides.last() == Some(&1))?;
    let kind = if operands(builder, op, "offsets").is_some() {
        (strides.len() == 1 && counts_up(builder, operand(builder, op, "indices")?))
            .then(|| either(MaskedLoadOp::op_kind(), MaskedStoreOp::op_kind()))
    } else {
        let packs = op.is::<ExpandLoadOp>(builder) || op.is::<CompressStoreOp>(builder);
        (is_set == Some(true) && (rank == 1 || !packs))
            .then(|| either(LoadOp::op_kind(), StoreOp::op_kind()))
    };
    change_kind(builder, op, kind?)
}

impl Transfer {
    /// The indices of a dimension of the base that it spans, if they are known.
    fn span(self, ir: &Ir, dim: usize) -> Option<std::ops::Range<i64>> {
        let along = self
            .map(ir)
            .results()
            .iter()
            .position(|it| it.as_dim() == Some(dim as u32));
        let size = along.map(|it| dims(ir, self.vector(ir))[it]);
        let start = constant_i64(ir, self.indices(ir)[dim])
            .filter(|_| size.is_none_or(|it| !it.is_scalable))?;
        self.keeps_elements(ir)
            .then_some(start..start.checked_add(size.map_or(1, |it| it.size))?)
    }

    /// Whether the vector has the elements of the base, and not just their bits.
    fn keeps_elements(self, ir: &Ir) -> bool {
        self.base(ir).ty(ir).element_type(ir) == self.vector(ir).ty(ir).element_type(ir)
    }

    fn is_apart_from(self, ir: &Ir, other: Self) -> bool {
        let spans = |dim| self.span(ir, dim).zip(other.span(ir, dim));
        (0..self.indices(ir).len())
            .filter_map(spans)
            .any(|(a, b)| a.end <= b.start || b.end <= a.start)
    }

    /// Whether each lane of both is at the same indices, be it masked or not.
    fn has_places_of(self, ir: &Ir, other: Self) -> bool {
        self.indices(ir) == other.indices(ir)
            && self.map(ir) == other.map(ir)
            && self.vector(ir).ty(ir) == other.vector(ir).ty(ir)
    }

    fn is_unmasked(self, ir: &Ir) -> bool {
        self.mask(ir).is_none() && !is_masked(ir, self.op())
    }

    fn is_in_bounds(self, ir: &Ir) -> bool {
        !self.in_bounds(ir).contains(&false)
    }

    fn infer_in_bounds(self, ir: &mut Ir) -> Option<Folded> {
        let (old, shape, indices) = (
            self.in_bounds(ir),
            shape_of(ir, self.base(ir)),
            self.map(ir).results(),
        );
        let fits = |dim: usize| {
            self.span(ir, dim)
                .is_some_and(|it| shape[dim] != DYNAMIC && it.start >= 0 && it.end <= shape[dim])
        };
        let known = |(index, &old): (&AffineExpr, &bool)| {
            index.as_dim().map(|dim| old || fits(dim as usize))
        };
        let known: Vec<Option<bool>> = indices.iter().zip(&old).map(known).collect();
        // As in MLIR, a dimension that repeats elements is marked once all the others are.
        let repeats_fit = !shape.is_empty() && !known.contains(&Some(false));
        let new: Vec<bool> = known
            .iter()
            .zip(&old)
            .map(|(known, &old)| known.unwrap_or(old || repeats_fit))
            .collect();
        let flags: Vec<Attr> = (new != old)
            .then_some(new)?
            .into_iter()
            .map(|it| Attr::boolean(ir, it))
            .collect();
        ir.set_attribute(self.op(), "in_bounds", Some(Attr::array(ir, &flags)));
        Some(Folded::InPlace)
    }
}

/// The `vector.transfer_write` that makes a tensor.
fn write_of(ir: &Ir, tensor: Value) -> Option<Transfer> {
    made_by::<TransferWriteOp>(ir, tensor)?.cast(ir)
}

/// The vector that was written to the tensor just where `read` reads.
fn forwarded(ir: &Ir, read: Transfer) -> Option<Value> {
    let past_others = follow_within(REACH, &read.base(ir), |&it| {
        Some(
            write_of(ir, it)
                .filter(|it| it.is_apart_from(ir, read))?
                .base(ir),
        )
    });
    let write = write_of(ir, past_others.unwrap_or(read.base(ir)))?;
    let is_inside = read.is_in_bounds(ir) || write.is_in_bounds(ir);
    (is_inside && write.is_unmasked(ir) && write.has_places_of(ir, read)).then(|| write.vector(ir))
}

/// The tensor that `write` gives, if it only writes what was read from that one.
fn written_back(ir: &Ir, write: Transfer) -> Option<Value> {
    let read: Transfer = made_by::<TransferReadOp>(ir, write.vector(ir))?.cast(ir)?;
    let (from, to) = (read.base(ir), write.base(ir));
    let fits = from.ty(ir) == to.ty(ir)
        && to.ty(ir).is_tensor(ir)
        && read.is_unmasked(ir)
        && read.has_places_of(ir, write);
    (fits && (from == to || write.keeps_elements(ir) && write.covers_base(ir))).then_some(from)
}

/// The folder of both transfers.
pub(in crate::vector) fn fold_transfer(ir: &mut Ir, op: Op) -> Option<Folded> {
    let transfer: Transfer = op.cast(ir)?;
    let earlier = if op.is::<TransferReadOp>(ir) {
        forwarded
    } else {
        written_back
    };
    let earlier = transfer
        .is_unmasked(ir)
        .then(|| earlier(ir, transfer))
        .flatten();
    earlier
        .map(Folded::Value)
        .or_else(|| transfer.infer_in_bounds(ir))
        .or_else(|| crate::memref::bypass_casts(ir, op, 0))
}

/// Drops a mask that is set everywhere, absorbs a cast of a tensor, and bypasses a write that is overwritten.
pub(in crate::vector) fn simplify_transfer(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let transfer = op
        .cast::<Transfer>(builder)
        .filter(|_| !is_masked(builder, op))?;
    if transfer
        .mask(builder)
        .is_some_and(|mask| uniform_mask(builder, mask) == Some(true))
    {
        let group = op.kind(builder).decl().operands.len() - 1;
        builder.set_operand_group(op, group, &[]);
        return Some(Rewritten);
    }
    absorb_casts(builder, op).or_else(|| {
        op.is::<TransferWriteOp>(builder)
            .then(|| bypass_dead_write(builder, transfer))?
    })
}

fn bypass_dead_write(ir: &mut Ir, last: Transfer) -> Option<Rewritten> {
    let mut later = last;
    for _ in 0..REACH {
        let (tensor, earlier) = (later.base(ir), write_of(ir, later.base(ir))?);
        if earlier.has_places_of(ir, last)
            && last
                .mask(ir)
                .is_none_or(|mask| earlier.mask(ir) == Some(mask))
        {
            ir.set_operand(later.op(), 1, earlier.base(ir));
            return Some(Rewritten);
        }
        // Only `last` may see that the write before this one is gone.
        later = tensor.has_one_use(ir).then_some(earlier)?;
    }
    None
}
