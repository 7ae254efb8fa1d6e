//! Atomic accesses. All are sequentially consistent, which satisfies every ordering.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use toy_ir::{Result, Value};
use toy_opdefs::llvm::{AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp, LoadOp, StoreOp};

use super::Translator;
use super::memory::ACCESS;
use crate::native::attributes::refuse;
use crate::native::layout::Scalar;

impl Translator<'_, '_> {
    pub(super) fn atomic_load(&mut self, op: LoadOp) -> Result {
        let (ty, address) = (self.atomic_type(op.res(self.ir))?, self.operand(0)?);
        let bits = self.ins().atomic_load(ty.as_int(), ACCESS, address);
        let value = self.reinterpret(bits, ty);
        self.define_computed(&[value])
    }

    pub(super) fn atomic_store(&mut self, op: StoreOp) -> Result {
        let ty = self.atomic_type(op.value(self.ir))?;
        let (value, address) = (self.operand(0)?, self.operand(1)?);
        let bits = self.reinterpret(value, ty.as_int());
        self.ins().atomic_store(ACCESS, bits, address);
        Ok(())
    }

    pub(super) fn compare_exchange(&mut self, op: AtomicCmpXchgOp) -> Result {
        self.atomic_type(op.val(self.ir))?;
        let (address, expected, new) = (self.operand(0)?, self.operand(1)?, self.operand(2)?);
        let found = self.ins().atomic_cas(ACCESS, address, expected, new);
        let stored = self.ins().icmp(IntCC::Equal, found, expected);
        self.define_computed(&[found, stored])
    }

    /// Computes the new value from the old, again and again until memory has not changed meanwhile.
    pub(super) fn atomic_update(&mut self, op: AtomicRMWOp) -> Result {
        let ir = self.ir;
        let (ty, scalar) = (self.atomic_type(op.val(ir))?, self.scalar(op.val(ir))?);
        let (address, operand) = (self.operand(0)?, self.operand(1)?);
        let (attempt, done) = (self.builder.create_block(), self.builder.create_block());
        self.ins().jump(attempt, &[]);
        self.builder.switch_to_block(attempt);
        let old_bits = self.ins().atomic_load(ty.as_int(), ACCESS, address);
        let old = self.reinterpret(old_bits, ty);
        let new = self.updated(op.bin_op(ir), scalar, old, operand)?;
        let new_bits = self.reinterpret(new, ty.as_int());
        let found = self.ins().atomic_cas(ACCESS, address, old_bits, new_bits);
        let stored = self.ins().icmp(IntCC::Equal, found, old_bits);
        self.ins().brif(stored, done, &[], attempt, &[]);
        self.builder.switch_to_block(done);
        self.define_computed(&[old])
    }

    fn updated(
        &mut self,
        update: AtomicBinOp,
        scalar: Scalar,
        old: clif::Value,
        operand: clif::Value,
    ) -> Result<clif::Value> {
        let name = match update {
            AtomicBinOp::Add => "add",
            AtomicBinOp::Sub => "sub",
            AtomicBinOp::And => "and",
            AtomicBinOp::Or => "or",
            AtomicBinOp::Xor => "xor",
            AtomicBinOp::Max => "llvm.smax",
            AtomicBinOp::Min => "llvm.smin",
            AtomicBinOp::Umax => "llvm.umax",
            AtomicBinOp::Umin => "llvm.umin",
            AtomicBinOp::Fadd => "fadd",
            AtomicBinOp::Fsub => "fsub",
            AtomicBinOp::Fmax => "llvm.maxnum",
            AtomicBinOp::Fmin => "llvm.minnum",
            AtomicBinOp::Fmaximum => "llvm.maximum",
            AtomicBinOp::Fminimum => "llvm.minimum",
            AtomicBinOp::Xchg => return Ok(operand),
            AtomicBinOp::Nand => {
                let both = self.ins().band(old, operand);
                return Ok(self.ins().bnot(both));
            }
            AtomicBinOp::UincWrap => {
                let next = self.ins().iadd_imm_s(old, 1);
                let zero = self.immediate(scalar.register(), 0);
                return Ok(self.if_below(old, operand, next, zero));
            }
            AtomicBinOp::UdecWrap => {
                // Before zero comes the greatest number, which is below no operand.
                let previous = self.ins().iadd_imm_s(old, -1);
                return Ok(self.if_below(previous, operand, previous, operand));
            }
            AtomicBinOp::UsubCond => {
                let difference = self.ins().isub(old, operand);
                return Ok(self.if_below(old, operand, old, difference));
            }
            AtomicBinOp::UsubSat => {
                let difference = self.ins().isub(old, operand);
                let zero = self.immediate(scalar.register(), 0);
                return Ok(self.if_below(old, operand, zero, difference));
            }
        };
        self.binary(name, scalar, old, operand)
    }

    pub(super) fn if_below(
        &mut self,
        value: clif::Value,
        limit: clif::Value,
        below: clif::Value,
        otherwise: clif::Value,
    ) -> clif::Value {
        let is_below = self.ins().icmp(IntCC::UnsignedLessThan, value, limit);
        self.ins().select(is_below, below, otherwise)
    }

    fn atomic_type(&mut self, value: Value) -> Result<clif::Type> {
        let scalar = self.scalar(value)?;
        if value.ty(self.ir).is_vector(self.ir) {
            return Err(refuse(self.ir, self.op, "an atomic access to a vector"));
        }
        if !matches!(scalar.width(), 8 | 16 | 32 | 64) {
            return Err(self.op.error(
                self.ir,
                "must access 8, 16, 32 or 64 bits to be atomic in the native back end",
            ));
        }
        let alignment = self.op.attribute(self.ir, "alignment");
        let alignment = alignment.and_then(|bytes| bytes.as_int(self.ir)?.to_u64());
        if alignment.is_some_and(|bytes| (1..scalar.stored_size().into()).contains(&bytes)) {
            let message = "must be aligned to its size to be atomic in the native back end";
            return Err(self.op.error(self.ir, message));
        }
        Ok(scalar.register())
    }
}
