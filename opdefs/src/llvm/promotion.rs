//! Stack memory as variables, for `mem2reg` and `sroa`.
//!
//! An aggregate is split only if every access through it is to one whole scalar. So splitting goes on until
//! each access has a variable of its own type, whose alignment is the natural one.

use toy_ir::dataflow::*;
use toy_ir::{Builder, Context, Ir, Op, OpFoldResult, Type, Value};

use super::{
    AllocaOp, AtomicOrdering, GEPOp, LoadOp, StoreOp, UndefOp, element_pointer, part_type,
};

pub(super) fn attach(context: &mut Context) {
    context
        .attach::<PromotableAllocationOpInterface, AllocaOp>()
        .attach::<PromotableMemOpInterface, LoadOp>()
        .attach::<PromotableMemOpInterface, StoreOp>()
        .attach::<DestructurableAllocationOpInterface, AllocaOp>()
        .attach::<DestructurableAccessorOpInterface, GEPOp>()
        .attach::<DestructurableAccessorOpInterface, LoadOp>()
        .attach::<DestructurableAccessorOpInterface, StoreOp>();
}

impl PromotableAllocationOpInterfaceImpl for AllocaOp {
    fn slot(self, ir: &Ir) -> Option<MemorySlot> {
        let is_one = self.array_size(ir).constant(ir)?.as_int(ir)?.is_one();
        let (pointer, ty) = (self.res(ir), self.elem_type(ir));
        (is_one && !self.inalloca(ir)).then_some(MemorySlot { pointer, ty })
    }

    fn default_value(self, builder: &mut Builder, slot: MemorySlot) -> Value {
        UndefOp::build(builder, slot.ty)
    }
}

impl PromotableMemOpInterfaceImpl for LoadOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        let is_plain = !self.volatile(ir) && self.ordering(ir) == AtomicOrdering::NotAtomic;
        let value = self.res(ir);
        (is_plain && value.ty(ir) == slot.ty).then_some(SlotAccess::Load(value))
    }
}

impl PromotableMemOpInterfaceImpl for StoreOp {
    fn slot_access(self, ir: &Ir, slot: MemorySlot) -> Option<SlotAccess> {
        let is_plain = !self.volatile(ir) && self.ordering(ir) == AtomicOrdering::NotAtomic;
        let value = self.value(ir);
        (is_plain && value != slot.pointer && value.ty(ir) == slot.ty)
            .then_some(SlotAccess::Store(value))
    }
}

impl DestructurableAllocationOpInterfaceImpl for AllocaOp {
    fn aggregate_slot(self, ir: &Ir) -> Option<MemorySlot> {
        self.slot(ir)
            .filter(|slot| part_type(ir, slot.ty, 0).is_some())
    }

    fn allocate_part(self, builder: &mut Builder, part: usize) -> Value {
        let ty = part_type(builder, self.elem_type(builder), part as i64)
            .expect("the part was found in this type");
        AllocaOp::build(
            builder,
            self.res(builder).ty(builder),
            self.array_size(builder),
            ty,
        )
    }
}

macro_rules! accessors {
    ($($op:ident),*) => {
        $(impl DestructurableAccessorOpInterfaceImpl for $op {
            fn accessed_part(self, ir: &Ir, slot: MemorySlot) -> Option<usize> {
                accessed_part(ir, *self, slot)
            }

            fn rewire(self, builder: &mut Builder, slot: MemorySlot, part: Value) {
                rewire(builder, *self, slot, part);
            }
        })*
    };
}

accessors!(GEPOp, LoadOp, StoreOp);

/// `op`, if it computes an address within a value of type `ty`.
fn step_into(ir: &Ir, op: Op, ty: Type) -> Option<GEPOp> {
    op.cast::<GEPOp>(ir).filter(|step| step.elem_type(ir) == ty)
}

/// The parts, from the outside in, that `step` goes into, if it stays within the value at its base.
fn path(ir: &Ir, step: GEPOp) -> Option<Vec<i64>> {
    let indices = step.indices(ir).map(|index| index.constant(ir));
    match &indices.collect::<Option<Vec<i64>>>()?[..] {
        [0, path @ ..] if !path.is_empty() => Some(path.to_vec()),
        _ => None,
    }
}

fn accessed_part(ir: &Ir, op: Op, slot: MemorySlot) -> Option<usize> {
    let Some(step) = step_into(ir, op, slot.ty) else {
        // The first part has the address of the whole.
        let ty = part_type(ir, slot.ty, 0)?;
        return stays_within(ir, op, MemorySlot { ty, ..slot }).then_some(0);
    };
    let (path, pointer) = (path(ir, step)?, step.res(ir));
    let ty = path
        .iter()
        .try_fold(slot.ty, |ty, &index| part_type(ir, ty, index))?;
    let mut users = pointer.users(ir);
    users
        .all(|user| stays_within(ir, user, MemorySlot { pointer, ty }))
        .then_some(path[0] as usize)
}

fn stays_within(ir: &Ir, op: Op, slot: MemorySlot) -> bool {
    if part_type(ir, slot.ty, 0).is_some() {
        return accessed_part(ir, op, slot).is_some();
    }
    let access = op.cast::<PromotableMemOpInterface>(ir);
    access.is_some_and(|access| access.slot_access(ir, slot).is_some())
}

fn rewire(builder: &mut Builder, op: Op, slot: MemorySlot, part: Value) {
    let Some(step) = step_into(builder, op, slot.ty) else {
        let index = usize::from(op.is::<StoreOp>(builder));
        builder.set_operand(op, index, part);
        return builder.set_attribute(op, "alignment", None);
    };
    let mut path = path(builder, step).expect("the step has an accessed part");
    let ty = part_type(builder, slot.ty, std::mem::take(&mut path[0]))
        .expect("the part is in this type");
    let pointer = if path.len() == 1 {
        part
    } else {
        let indices = Vec::from_iter(path.into_iter().map(OpFoldResult::Static));
        element_pointer(builder, part, ty, &indices).res(builder)
    };
    for user in Vec::from_iter(step.res(builder).users(builder)) {
        builder.set_attribute(user, "alignment", None);
    }
    builder.replace_op(op, [pointer]);
}
