//! Affine accesses to variables, and the regions through which `mem2reg` carries them.

use toy_ir::dataflow::*;
use toy_ir::{Builder, Context, Ir, Op, Value};

use super::{AffineForOp, AffineIfOp, AffineLoadOp, AffineStoreOp, AffineYieldOp, load, store};
use crate::memref::promotion::{constants, element_at};

pub(super) fn attach(context: &mut Context) {
    context
        .attach::<PromotableMemOpInterface, AffineLoadOp>()
        .attach::<PromotableMemOpInterface, AffineStoreOp>()
        .attach::<PromotableRegionOpInterface, AffineForOp>()
        .attach::<PromotableRegionOpInterface, AffineIfOp>()
        .attach::<DestructurableAccessorOpInterface, AffineLoadOp>()
        .attach::<DestructurableAccessorOpInterface, AffineStoreOp>();
}

impl PromotableMemOpInterfaceImpl for AffineLoadOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        (self.memref(ir) == slot.pointer).then(|| SlotAccess::Load(self.result(ir)))
    }
}

impl PromotableMemOpInterfaceImpl for AffineStoreOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        (self.memref(ir) == slot.pointer).then(|| SlotAccess::Store(self.value(ir)))
    }
}

impl PromotableRegionOpInterfaceImpl for AffineForOp {
    fn build_terminator(self, builder: &mut Builder) -> Op {
        *AffineYieldOp::create(builder, &[])
    }
}

impl PromotableRegionOpInterfaceImpl for AffineIfOp {
    fn build_terminator(self, builder: &mut Builder) -> Op {
        *AffineYieldOp::create(builder, &[])
    }
}

impl DestructurableAccessorOpInterfaceImpl for AffineLoadOp {
    fn accessed_part(self, ir: &Ir, slot: MemorySlot) -> Option<usize> {
        let position = self.map(ir).evaluate(&constants(ir, self.indices(ir))?)?;
        element_at(ir, slot, self.memref(ir), position)
    }

    fn rewire(self, builder: &mut Builder, _: MemorySlot, part: Value) {
        let value = load(builder, part, &[]);
        builder.replace_op(*self, [value]);
    }
}

impl DestructurableAccessorOpInterfaceImpl for AffineStoreOp {
    fn accessed_part(self, ir: &Ir, slot: MemorySlot) -> Option<usize> {
        let position = self.map(ir).evaluate(&constants(ir, self.indices(ir))?)?;
        element_at(ir, slot, self.memref(ir), position)
    }

    fn rewire(self, builder: &mut Builder, _: MemorySlot, part: Value) {
        store(builder, self.value(builder), part, &[]);
        builder.erase_op(*self);
    }
}
