//! Stack buffers as variables, for `mem2reg` and `sroa`.

use toy_ir::dataflow::*;
use toy_ir::{Attr, Builder, Context, Ir, Op, Type, Value};

use super::{AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, LoadOp, StoreOp};
use crate::{arith, ub};

pub(super) fn attach(context: &mut Context) {
    context
        .attach::<PromotableAllocationOpInterface, AllocaOp>()
        .attach::<PromotableMemOpInterface, LoadOp>()
        .attach::<PromotableMemOpInterface, StoreOp>()
        .attach::<PromotableRegionOpInterface, AllocaScopeOp>()
        .attach::<DestructurableAllocationOpInterface, AllocaOp>()
        .attach::<DestructurableAccessorOpInterface, LoadOp>()
        .attach::<DestructurableAccessorOpInterface, StoreOp>();
}

impl PromotableAllocationOpInterfaceImpl for AllocaOp {
    fn slot(self, ir: &Ir) -> Option<MemorySlot> {
        let pointer = self.result_at(ir, 0);
        let ty = pointer.ty(ir).element_type(ir)?;
        (pointer.ty(ir).element_count(ir)? == 1).then_some(MemorySlot { pointer, ty })
    }

    /// A number starts as zero, since poison would let later passes do anything with a read that comes too early.
    fn default_value(self, builder: &mut Builder, slot: MemorySlot) -> Value {
        let zero = Attr::zero(builder, slot.ty);
        let constant = zero.and_then(|zero| arith::materialize(builder, zero, slot.ty));
        constant
            .unwrap_or_else(|| *ub::PoisonOp::create(builder, slot.ty))
            .result_at(builder, 0)
    }
}

impl PromotableMemOpInterfaceImpl for LoadOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        (self.memref(ir) == slot.pointer).then(|| SlotAccess::Load(self.result(ir)))
    }
}

impl PromotableMemOpInterfaceImpl for StoreOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        (self.memref(ir) == slot.pointer).then(|| SlotAccess::Store(self.value(ir)))
    }
}

impl PromotableRegionOpInterfaceImpl for AllocaScopeOp {
    fn build_terminator(self, builder: &mut Builder) -> Op {
        *AllocaScopeReturnOp::create(builder, &[])
    }
}

impl DestructurableAllocationOpInterfaceImpl for AllocaOp {
    fn aggregate_slot(self, ir: &Ir) -> Option<MemorySlot> {
        let pointer = self.result_at(ir, 0);
        let ty = pointer.ty(ir);
        // Under another layout, two positions may be one element.
        (ty.element_count(ir)? > 1 && ty.has_identity_layout(ir))
            .then_some(MemorySlot { pointer, ty })
    }

    fn allocate_part(self, builder: &mut Builder, _: usize) -> Value {
        let element = self
            .result_at(builder, 0)
            .ty(builder)
            .element_or_self(builder);
        let ty = Type::memref(builder, &[], element);
        AllocaOp::create(builder, ty, &[], &[]).result_at(builder, 0)
    }
}

impl DestructurableAccessorOpInterfaceImpl for LoadOp {
    fn accessed_part(self, ir: &Ir, slot: MemorySlot) -> Option<usize> {
        element_at(ir, slot, self.memref(ir), constants(ir, self.indices(ir))?)
    }

    fn rewire(self, builder: &mut Builder, _: MemorySlot, part: Value) {
        let value = LoadOp::build(builder, part, &[]);
        builder.replace_op(*self, [value]);
    }
}

impl DestructurableAccessorOpInterfaceImpl for StoreOp {
    fn accessed_part(self, ir: &Ir, slot: MemorySlot) -> Option<usize> {
        element_at(ir, slot, self.memref(ir), constants(ir, self.indices(ir))?)
    }

    fn rewire(self, builder: &mut Builder, _: MemorySlot, part: Value) {
        StoreOp::create(builder, self.value(builder), part, &[]);
        builder.erase_op(*self);
    }
}

/// The values of `indices`, if all are constants.
pub(crate) fn constants(ir: &Ir, indices: &[Value]) -> Option<Vec<i64>> {
    indices
        .iter()
        .map(|&index| arith::constant_i64(ir, index))
        .collect()
}

/// The number of the element at `position` of `memref`, if that is within `slot`.
pub(crate) fn element_at(
    ir: &Ir,
    slot: MemorySlot,
    memref: Value,
    position: Vec<i64>,
) -> Option<usize> {
    let sizes = slot.ty.shape(ir).filter(|_| memref == slot.pointer)?;
    let step = |number: i64, (index, &size): (i64, &i64)| {
        (0..size).contains(&index).then(|| number * size + index)
    };
    position
        .into_iter()
        .zip(sizes)
        .try_fold(0, step)?
        .try_into()
        .ok()
}
