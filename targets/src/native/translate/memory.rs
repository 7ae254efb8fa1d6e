//! Addresses, allocas, loads and stores.

use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use smallvec::smallvec;
use toy_ir::OpFoldResult;
use toy_ir::{Region, Result, Value};
use toy_opdefs::llvm::{AddressOfOp, AllocaOp, AtomicOrdering, GEPOp, GlobalOp, LoadOp, StoreOp};

use super::values::{Leaves, Registers};
use super::{Leaf, Translator};
use crate::native::layout::{Lanes, Layout, Scalar, Shape};
use crate::native::program::Body;
use crate::native::{constant, support};

/// A fault needs no record of the instruction: the signal handler reports the address.
pub(super) const ACCESS: MemFlagsData = MemFlagsData::new().with_notrap();

/// The largest alloca, and the largest alignment, that gets a place in the function's frame.
const MAX_SLOT_SIZE: u64 = 64 << 10;
const MAX_SLOT_ALIGNMENT: u64 = 16;

impl Translator<'_, '_> {
    pub(super) fn address_of(&mut self, op: AddressOfOp) -> Result {
        let symbol = self
            .program
            .symbol(*op, op.global_name_attr(self.ir).into())?;
        let address = self.program.address(*op, symbol)?;
        let global = symbol.cast::<GlobalOp>(self.ir);
        if !global.is_some_and(|global| global.thread_local(self.ir)) {
            return self.define(smallvec![address]);
        }
        if matches!(self.body, Body::Initializer(..)) {
            let message = "cannot be in an initializer: each thread has its own copy of the global";
            return Err(op.error(self.ir, message));
        }
        let copy = if let Leaf::Data(id) = address {
            let symbol = self.data_reference(id);
            self.ins().tls_value(types::I64, symbol)
        } else {
            let global = self.materialize(address, types::I64);
            self.compute(support::THREAD_LOCAL_COPY, &[global], types::I64)
        };
        self.define_computed(&[copy])
    }

    /// Notes the top of the second stack, if some alloca of the function will move it.
    pub(super) fn mark_stack(&mut self, body: Region) -> Result {
        let ir = self.ir;
        for op in body.ops(ir).filter_map(|op| op.cast::<AllocaOp>(ir)) {
            if self.alloca_size(op)?.in_frame.is_none() {
                let mark = self.compute(support::STACK_SAVE, &[], types::I64);
                self.stack_mark = Some(self.computed(mark));
                break;
            }
        }
        Ok(())
    }

    pub(super) fn alloca(&mut self, op: AllocaOp) -> Result {
        let size = self.alloca_size(op)?;
        if let Some(bytes) = size.in_frame {
            let slot = self.stack_slot(bytes, size.alignment);
            return self.define(smallvec![Leaf::Slot(slot)]);
        }
        let count = self.operand(0)?;
        let arguments = [
            self.resize(count, types::I64),
            self.immediate(types::I64, size.element.into()),
            self.immediate(types::I64, size.alignment.into()),
        ];
        let address = self.compute(support::STACK_ALLOCATE, &arguments, types::I64);
        self.define_computed(&[address])
    }

    fn alloca_size(&mut self, op: AllocaOp) -> Result<AllocaSize> {
        let ir = self.ir;
        let layout = self.program.layout(*op, op.elem_type(ir))?;
        let alignment = layout
            .alignment
            .max(op.alignment(ir).map_or(1, |bytes| bytes as u64));
        let (count, scalar) = (op.array_size(ir), self.scalar(op.array_size(ir))?);
        let count = count
            .constant(ir)
            .and_then(|count| constant::bits(ir, count, scalar));
        let bytes = count.and_then(|count| count.checked_mul(layout.size.into()));
        // Any other block may run again, and must then get new memory.
        let runs_once = op.block(ir).is_some_and(|block| block.is_entry(ir));
        let fits = runs_once && alignment <= MAX_SLOT_ALIGNMENT;
        Ok(AllocaSize {
            element: layout.size,
            alignment,
            in_frame: (bytes.filter(|&bytes| fits && bytes <= MAX_SLOT_SIZE.into()))
                .map(|bytes| bytes as u32),
        })
    }

    pub(super) fn stack_save(&mut self) -> Result {
        let mark = self.compute(support::STACK_SAVE, &[], types::I64);
        self.define_computed(&[mark])
    }

    pub(super) fn stack_restore(&mut self) -> Result {
        let mark = self.operand(0)?;
        self.call_native(support::STACK_RESTORE, &[mark], None);
        Ok(())
    }

    pub(super) fn element_address(&mut self, op: GEPOp) -> Result {
        let ir = self.ir;
        self.result_scalar()?;
        let mut layout = self.program.layout(*op, op.elem_type(ir))?;
        let mut address = self.leaf(op.base(ir));
        let mut offset = 0_u64;
        for (depth, index) in op.indices(ir).enumerate() {
            let known = match index {
                OpFoldResult::Dynamic(index) => self.known_index(index)?,
                OpFoldResult::Static(index) => Some(index as u64),
            };
            match &layout.shape {
                _ if depth == 0 => {}
                Shape::Array(element, _) => layout = element.clone(),
                Shape::Vector(lanes) => layout = Layout::of_scalar(lanes.scalar).into(),
                _ => {
                    let field = known.and_then(|index| layout.part(index));
                    let field =
                        field.ok_or_else(|| op.error(ir, "has an index that names no field"))?;
                    offset = offset.wrapping_add(field.offset);
                    layout = field.layout;
                    continue;
                }
            }
            if let Some(known) = known {
                offset = offset.wrapping_add(known.wrapping_mul(layout.size));
            } else if let OpFoldResult::Dynamic(index) = index {
                address = self.step(address, index, layout.size)?;
            }
        }
        if let Some(base) = address.bits() {
            address = Leaf::address((base as u64).wrapping_add(offset) as usize);
        } else if offset != 0 {
            let base = self.materialize(address, types::I64);
            let sum = self.ins().iadd_imm_s(base, offset as i64);
            address = self.computed(sum);
        }
        self.define(smallvec![address])
    }

    /// The value of a constant index, sign-extended.
    fn known_index(&mut self, index: Value) -> Result<Option<u64>> {
        let unused = 128 - self.scalar(index)?.width();
        Ok(self
            .leaf(index)
            .bits()
            .map(|bits| ((bits << unused) as i128 >> unused) as u64))
    }

    /// `address + index * size`.
    fn step(&mut self, address: Leaf, index: Value, size: u64) -> Result<Leaf> {
        let (width, index) = (self.scalar(index)?.width(), self.register(index)?);
        let index = self.resize_signed(index, width, types::I64);
        let distance = if size.is_power_of_two() {
            self.ins().ishl_imm_u(index, i64::from(size.ilog2()))
        } else {
            self.ins().imul_imm_s(index, size as i64)
        };
        let base = self.materialize(address, types::I64);
        let sum = self.ins().iadd(base, distance);
        Ok(self.computed(sum))
    }

    pub(super) fn load(&mut self, op: LoadOp) -> Result {
        let ir = self.ir;
        if op.ordering(ir) != AtomicOrdering::NotAtomic {
            return self.atomic_load(op);
        }
        let (layout, address) = (self.value_layout(op.res(ir).ty(ir))?, self.operand(0)?);
        let leaves = self.accessing(op.volatile(ir), |this| this.load_value(&layout, address));
        self.define(leaves)
    }

    pub(super) fn store(&mut self, op: StoreOp) -> Result {
        let ir = self.ir;
        if op.ordering(ir) != AtomicOrdering::NotAtomic {
            return self.atomic_store(op);
        }
        let address = self.register(op.addr(ir))?;
        self.accessing(op.volatile(ir), |this| {
            this.store_value(op.value(ir), address)
        })
    }

    /// Emits loads or stores. Volatile ones are set between fences, so that none is merged with
    /// another, and are said to trap, so that none is dropped.
    fn accessing<T>(&mut self, is_volatile: bool, emit: impl FnOnce(&mut Self) -> T) -> T {
        if !is_volatile {
            return emit(self);
        }
        self.ins().fence();
        self.access = MemFlagsData::new();
        let emitted = emit(self);
        self.access = ACCESS;
        self.ins().fence();
        emitted
    }

    pub(super) fn load_value(&mut self, layout: &Layout, address: clif::Value) -> Leaves {
        let mut leaves = Leaves::new();
        layout.for_each_row(0, &mut |offset, lanes| {
            self.load_lanes(lanes, address, offset as i32, &mut leaves);
        });
        leaves
    }

    pub(super) fn store_value(&mut self, value: Value, address: clif::Value) -> Result {
        let (leaves, mut start) = (self.values[&value].clone(), 0);
        self.value_layout(value.ty(self.ir))?
            .for_each_row(0, &mut |offset, lanes| {
                self.store_lanes(
                    lanes,
                    &leaves[start..][..lanes.count],
                    address,
                    offset as i32,
                );
                start += lanes.count;
            });
        Ok(())
    }

    /// The address of a copy of the value's registers, each right after the one before.
    pub(super) fn copy_to_stack(&mut self, value: Value) -> Result<clif::Value> {
        let groups = self.value_layout(value.ty(self.ir))?.groups();
        let slot = self.stack_slot(groups.iter().map(|it| it.register().bytes()).sum(), 16);
        let (copy, mut offset) = (self.materialize(Leaf::Slot(slot), types::I64), 0);
        self.for_each_register(value, |this, register| {
            this.ins().store(ACCESS, register, copy, offset);
            offset += this.type_of(register).bytes() as i32;
        })?;
        Ok(copy)
    }

    /// The reverse of [`Self::copy_to_stack`].
    pub(super) fn copied_registers(
        &mut self,
        groups: impl IntoIterator<Item = Lanes>,
        copy: clif::Value,
    ) -> Registers {
        let (mut registers, mut offset) = (Registers::new(), 0);
        for ty in groups.into_iter().map(Lanes::register) {
            registers.push(self.ins().load(ty, ACCESS, copy, offset));
            offset += ty.bytes() as i32;
        }
        registers
    }

    /// Adds the leaves of a scalar or a vector in memory.
    pub(super) fn load_lanes(
        &mut self,
        lanes: Lanes,
        address: clif::Value,
        mut offset: i32,
        leaves: &mut Leaves,
    ) {
        if let Some(bytes) = lanes.shared_bytes() {
            let mut loaded = Leaves::new();
            self.load_lanes(bytes, address, offset, &mut loaded);
            return leaves.extend(self.regroup(&loaded, bytes.scalar, lanes));
        }
        for group in lanes.groups() {
            let register = self.load_group(group, address, offset);
            self.unpack(register, leaves);
            offset += group.count as i32 * group.scalar.stored_size() as i32;
        }
    }

    pub(super) fn store_lanes(
        &mut self,
        lanes: Lanes,
        mut leaves: &[Leaf],
        address: clif::Value,
        mut offset: i32,
    ) {
        if let Some(bytes) = lanes.shared_bytes() {
            let leaves = self.regroup(leaves, lanes.scalar, bytes);
            return self.store_lanes(bytes, &leaves, address, offset);
        }
        for group in lanes.groups() {
            let (register, access) = (self.group_register(group, leaves), self.access);
            match group.count {
                1 => self.store_scalar(group.scalar, register, address, offset),
                _ => _ = self.ins().store(access, register, address, offset),
            }
            leaves = &leaves[group.count..];
            offset += group.count as i32 * group.scalar.stored_size() as i32;
        }
    }

    pub(super) fn load_group(
        &mut self,
        group: Lanes,
        address: clif::Value,
        offset: i32,
    ) -> clif::Value {
        let access = self.access;
        match group.count {
            1 => self.load_scalar(group.scalar, address, offset),
            _ => self.ins().load(group.register(), access, address, offset),
        }
    }

    pub(super) fn load_scalar(
        &mut self,
        scalar: Scalar,
        address: clif::Value,
        offset: i32,
    ) -> clif::Value {
        let (ty, access) = (scalar.register(), self.access);
        if scalar.width() == ty.bits() {
            return self.ins().load(ty, access, address, offset);
        }
        let mut whole = self.immediate(ty, 0);
        for (start, piece) in pieces(scalar) {
            let piece = self.ins().load(piece, access, address, offset + start);
            let piece = self.resize(piece, ty);
            let piece = self.shift_left(piece, 8 * start as u32);
            whole = self.ins().bor(whole, piece);
        }
        self.wrap(whole, scalar.width())
    }

    fn store_scalar(
        &mut self,
        scalar: Scalar,
        value: clif::Value,
        address: clif::Value,
        offset: i32,
    ) {
        let access = self.access;
        if scalar.stored_size() == scalar.register().bytes() {
            self.ins().store(access, value, address, offset);
            return;
        }
        for (start, piece) in pieces(scalar) {
            let distance = self.immediate(types::I32, 8 * start as u128);
            let shifted = self.ins().ushr(value, distance);
            let piece = self.resize(shifted, piece);
            self.ins().store(access, piece, address, offset + start);
        }
    }

    /// Calls `memmove` or `memset` with the present op's operands.
    pub(super) fn fill_memory(&mut self, function: &str) -> Result {
        let operands = [self.operand(0)?, self.operand(1)?, self.operand(2)?];
        let arguments = operands.map(|operand| self.resize(operand, types::I64));
        self.call_native(function, &arguments, None);
        Ok(())
    }
}

struct AllocaSize {
    element: u64,
    alignment: u64,
    /// The whole size, if the memory is part of the function's frame.
    in_frame: Option<u32>,
}

/// The offsets and types of the machine integers that together cover an odd one in memory.
fn pieces(scalar: Scalar) -> impl Iterator<Item = (i32, clif::Type)> {
    let size = scalar.stored_size();
    let all = [types::I128, types::I64, types::I32, types::I16, types::I8].into_iter();
    all.filter(move |ty| size & ty.bytes() != 0)
        .map(move |ty| ((size & !(2 * ty.bytes() - 1)) as i32, ty))
}
