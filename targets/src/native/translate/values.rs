//! What each value of the IR has become, and the ops that only rearrange values.
//!
//! A register allocator's time grows with the number of values that are alive times the length of
//! the code they span. So constants and addresses are made anew at each use, aggregates exist only
//! here, and a use that is far from its definition reads a copy on the stack.

use std::ops::Range;
use std::rc::Rc;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{
    self as clif, ConstantData, Endianness, InstBuilder, MemFlagsData, StackSlot, StackSlotData,
    StackSlotKind, ValueDef, types,
};
use cranelift_module::{DataId, FuncId};
use smallvec::{SmallVec, smallvec};
use toy_ir::{Result, Type, Value};
use toy_opdefs::llvm::{ConstantOp, ExtractValueOp, InsertValueOp, SelectOp};

use super::lanes::Lane;
use super::{Translator, unsupported, unsupported_value};
use crate::native::constant;
use crate::native::layout::{Lanes, Layout, Scalar, Shape};

/// The most ops across which a value stays in a register.
pub(super) const REGISTER_REACH: u32 = 256;

/// The most leaves of a value that are kept after its last use.
const MAX_KEPT_LEAVES: usize = 16;

/// One scalar of a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leaf {
    /// The low and the high half of a constant.
    Constant(u64, u64),
    Function(FuncId),
    /// The address of a global in an object file.
    Data(DataId),
    Slot(StackSlot),
    /// A value of Cranelift's, and the clock at its definition.
    Computed(clif::Value, u32),
    Lane(Lane),
}

pub(super) type Leaves = SmallVec<[Leaf; 1]>;
pub(super) type Registers = SmallVec<[clif::Value; 8]>;

impl Leaf {
    pub(crate) fn address(address: usize) -> Self {
        Self::Constant(address as u64, 0)
    }

    pub(super) fn constant(bits: u128) -> Self {
        Self::Constant(bits as u64, (bits >> 64) as u64)
    }

    pub(super) fn bits(self) -> Option<u128> {
        match self {
            Self::Constant(low, high) => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        }
    }
}

impl Translator<'_, '_> {
    /// The layout of a type whose values are to be held as leaves.
    pub(super) fn value_layout(&mut self, ty: Type) -> Result<Rc<Layout>> {
        self.program.value_layout(self.op, ty)
    }

    /// The type of a scalar, or of a vector's lanes.
    pub(super) fn scalar(&mut self, value: Value) -> Result<Scalar> {
        match self.program.layout(self.op, value.ty(self.ir))?.shape {
            Shape::Scalar(scalar) | Shape::Vector(Lanes { scalar, .. }) => Ok(scalar),
            _ => Err(unsupported(self.ir, self.op)),
        }
    }

    pub(super) fn result_scalar(&mut self) -> Result<Scalar> {
        self.scalar(self.op.result_at(self.ir, 0))
    }

    /// The leaf of a scalar, or the present lane of a vector.
    pub(super) fn leaf(&self, value: Value) -> Leaf {
        match &*self.values[&value] {
            [only] => *only,
            lanes => lanes[self.lane],
        }
    }

    /// A scalar, in a register.
    pub(super) fn register(&mut self, value: Value) -> Result<clif::Value> {
        let ty = self.scalar(value)?.register();
        Ok(self.materialize(self.leaf(value), ty))
    }

    pub(super) fn operand(&mut self, index: usize) -> Result<clif::Value> {
        self.register(self.op.operand(self.ir, index))
    }

    pub(super) fn operand_leaves(&self, index: usize) -> Leaves {
        self.values[&self.op.operand(self.ir, index)].clone()
    }

    /// The leaves of an operand, to be changed. A chain of insertions passes one list along.
    pub(super) fn take(&mut self, value: Value) -> Leaves {
        if value.has_one_use(self.ir) || self.uses_left.get(&value) == Some(&1) {
            self.values.remove(&value).unwrap_or_default()
        } else {
            self.values[&value].clone()
        }
    }

    /// Drops the leaves of the large values that the present op was the last to use.
    pub(super) fn release_operands(&mut self) {
        for operand in self.op.operands(self.ir) {
            if let Some(left) = self.uses_left.get_mut(operand) {
                *left -= 1;
                if *left == 0 {
                    self.uses_left.remove(operand);
                    self.values.remove(operand);
                }
            }
        }
    }

    /// All the leaves of `values`, in registers.
    pub(super) fn registers(&mut self, values: &[Value]) -> Result<Registers> {
        let mut registers = Registers::new();
        for &value in values {
            self.for_each_register(value, |_, register| registers.push(register))?;
        }
        Ok(registers)
    }

    /// Makes the registers of a value one at a time.
    pub(super) fn for_each_register(
        &mut self,
        value: Value,
        mut visit: impl FnMut(&mut Self, clif::Value),
    ) -> Result {
        let (leaves, mut start) = (self.values[&value].clone(), 0);
        for group in self.value_layout(value.ty(self.ir))?.groups() {
            let register = self.group_register(group, &leaves[start..]);
            visit(self, register);
            start += group.count;
        }
        Ok(())
    }

    pub(super) fn materialize(&mut self, leaf: Leaf, ty: clif::Type) -> clif::Value {
        match leaf {
            Leaf::Constant(low, high) => {
                self.immediate(ty, u128::from(high) << 64 | u128::from(low))
            }
            Leaf::Function(id) => {
                let function = self.function_reference(id);
                self.ins().func_addr(ty, function)
            }
            Leaf::Data(id) => {
                let symbol = self.data_reference(id);
                self.ins().symbol_value(ty, symbol)
            }
            Leaf::Lane(lane) => self.extract(lane),
            Leaf::Slot(slot) => self.ins().stack_addr(ty, slot, 0),
            Leaf::Computed(value, clock) if self.clock - clock <= REGISTER_REACH => value,
            Leaf::Computed(value, clock) => {
                let slot = self.spill(value, ty);
                self.reload(slot, ty, clock)
            }
        }
    }

    /// Makes the code that this point dominates read all earlier values from the stack.
    pub(super) fn forget_registers(&mut self) {
        self.clock += REGISTER_REACH + 1;
    }

    /// A constant of the low bits of `bits`.
    pub(super) fn immediate(&mut self, ty: clif::Type, bits: u128) -> clif::Value {
        match ty {
            types::F32 => self.ins().f32const(Ieee32::with_bits(bits as u32)),
            types::F64 => self.ins().f64const(Ieee64::with_bits(bits as u64)),
            types::I128 => {
                let [low, high] = [bits, bits >> 64].map(|half| self.immediate(types::I64, half));
                self.ins().iconcat(low, high)
            }
            _ if ty.is_vector() => {
                let bytes = ConstantData::from(&bits.to_le_bytes()[..]);
                let constant = self.builder.func.dfg.constants.insert(bytes);
                self.ins().vconst(ty, constant)
            }
            _ => self
                .ins()
                .iconst(ty, (bits & Scalar::Integer(ty.bits()).mask()) as i64),
        }
    }

    /// The same bits as a value of another type of their size.
    pub(super) fn reinterpret(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        if self.type_of(value) == ty {
            return value;
        }
        let order = MemFlagsData::new().with_endianness(Endianness::Little);
        self.ins().bitcast(ty, order, value)
    }

    pub(super) fn type_of(&self, value: clif::Value) -> clif::Type {
        self.builder.func.dfg.value_type(value)
    }

    pub(super) fn computed(&self, value: clif::Value) -> Leaf {
        Leaf::Computed(value, self.clock)
    }

    /// Gives the present op's result its leaves.
    pub(super) fn define(&mut self, leaves: Leaves) -> Result {
        self.assign(self.op.result_at(self.ir, 0), leaves);
        Ok(())
    }

    fn assign(&mut self, value: Value, leaves: Leaves) {
        if leaves.len() > MAX_KEPT_LEAVES {
            self.uses_left.insert(value, value.uses(self.ir).count());
        }
        self.values.insert(value, leaves);
    }

    pub(super) fn define_computed(&mut self, registers: &[clif::Value]) -> Result {
        let mut leaves = Leaves::new();
        registers
            .iter()
            .for_each(|&it| self.unpack(it, &mut leaves));
        self.define(leaves)
    }

    /// Shares `registers` out among `values`.
    pub(super) fn bind(&mut self, values: &[Value], registers: &[clif::Value]) -> Result {
        let mut registers = registers.iter();
        for &value in values {
            let count = self.value_layout(value.ty(self.ir))?.leaf_count as usize;
            let mut leaves = Leaves::new();
            while leaves.len() < count {
                self.unpack(*registers.next().expect("each leaf has one"), &mut leaves);
            }
            self.assign(value, leaves);
        }
        Ok(())
    }

    pub(super) fn stack_slot(&mut self, size: u32, alignment: u64) -> StackSlot {
        let data = StackSlotData::new(StackSlotKind::ExplicitSlot, size, alignment.ilog2() as u8);
        self.builder.create_sized_stack_slot(data)
    }

    /// The slot that holds a copy of `value` from its definition on.
    fn spill(&mut self, value: clif::Value, ty: clif::Type) -> StackSlot {
        if let Some(&slot) = self.spills.get(&value) {
            return slot;
        }
        let slot = self.stack_slot(ty.bytes(), ty.bytes().into());
        self.spills.insert(value, slot);
        self.builder.ensure_inserted_block();
        let definition = self.builder.func.dfg.value_def(value);
        let mut cursor = FuncCursor::new(self.builder.func);
        match definition {
            ValueDef::Param(block, _) => cursor.goto_first_insertion_point(block),
            _ => cursor.goto_after_inst(definition.unwrap_inst()),
        }
        cursor.ins().stack_store(types::I64, value, slot, 0);
        slot
    }

    pub(super) fn constant(&mut self, op: ConstantOp) -> Result {
        let ir = self.ir;
        let layout = self.value_layout(op.res(ir).ty(ir))?;
        if let Shape::Scalar(scalar) = layout.shape
            && let Some(bits) = constant::bits(ir, op.value(ir), scalar)
        {
            return self.define(smallvec![Leaf::constant(bits)]);
        }
        let mut bytes = vec![0; layout.size as usize];
        constant::write(ir, op.value(ir), &layout, &mut bytes)
            .ok_or_else(|| unsupported_value(ir, *op))?;
        let mut leaves = Leaves::new();
        layout.for_each_leaf(|start, scalar| {
            leaves.push(Leaf::constant(constant::read(&bytes, start, scalar)));
        });
        self.define(leaves)
    }

    pub(super) fn blank(&mut self) -> Result {
        let layout = self.value_layout(self.op.result_at(self.ir, 0).ty(self.ir))?;
        self.define(smallvec![Leaf::constant(0); layout.leaf_count as usize])
    }

    /// Makes the result the same as the first operand.
    pub(super) fn forward(&mut self) -> Result {
        self.define(self.values[&self.op.operand(self.ir, 0)].clone())
    }

    pub(super) fn extract_value(&mut self, op: ExtractValueOp) -> Result {
        let container = op.container(self.ir);
        let range = self.leaf_range(container, op.position(self.ir))?;
        self.define(Leaves::from_slice(&self.values[&container][range]))
    }

    pub(super) fn insert_value(&mut self, op: InsertValueOp) -> Result {
        let container = op.container(self.ir);
        let range = self.leaf_range(container, op.position(self.ir))?;
        let mut leaves = self.take(container);
        leaves[range].copy_from_slice(&self.values[&op.value(self.ir)]);
        self.define(leaves)
    }

    fn leaf_range(&mut self, container: Value, position: &[i64]) -> Result<Range<usize>> {
        let mut layout = self.value_layout(container.ty(self.ir))?;
        let mut start = 0;
        for &index in position {
            let part = layout.part(index as u64).expect("the position is verified");
            start += part.first_leaf as usize;
            layout = part.layout;
        }
        Ok(start..start + layout.leaf_count as usize)
    }

    pub(super) fn select(&mut self, op: SelectOp) -> Result {
        let ir = self.ir;
        let (set, clear) = (self.operand_leaves(1), self.operand_leaves(2));
        if op.condition(ir).ty(ir).is_vector(ir) {
            let (mask, scalar) = (self.operand_leaves(0), self.result_scalar()?);
            let leaves = self.blend(&mask, scalar, &set, &clear);
            return self.define(leaves);
        }
        let (condition, mut leaves) = (self.operand(0)?, Leaves::new());
        for group in self.value_layout(op.res(ir).ty(ir))?.groups() {
            let [set, clear] =
                [&set, &clear].map(|it| self.group_register(group, &it[leaves.len()..]));
            let chosen = self.ins().select(condition, set, clear);
            self.unpack(chosen, &mut leaves);
        }
        self.define(leaves)
    }
}
