//! Integer arithmetic of any width up to 128 bits.
//!
//! The bits of a register above an integer's width are always clear.

use std::cmp::Ordering;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, TrapCode, types};
use smallvec::smallvec;
use toy_ir::{Result, Value};
use toy_opdefs::llvm::{ICmpOp, ICmpPredicate};

use super::{Leaf, Translator, unsupported};
use crate::native::layout::Scalar;
use crate::native::support;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Division {
    Quotient,
    Remainder,
}

impl Translator<'_, '_> {
    /// Translates the instruction or intrinsic `name`, whose first operand has `width` bits.
    pub(super) fn integer_operation(&mut self, name: &str, width: u32, inputs: &[Value]) -> Result {
        match *inputs {
            [_] => self.integer_unary(name, width),
            [_, _] if name.ends_with(".with.overflow") => self.with_overflow(name, width),
            [lhs, rhs] => {
                if let Some(leaf) = simplify(name, width, self.leaf(lhs), self.leaf(rhs)) {
                    return self.define(smallvec![leaf]);
                }
                let factor = self
                    .leaf(rhs)
                    .bits()
                    .filter(|_| name == "mul" && [32, 64].contains(&width));
                // A shift and a sum are one instruction, which is quicker than a product.
                if let Some(factor @ (3 | 5 | 9)) = factor {
                    let value = self.register(lhs)?;
                    let shifted = self.shift_left(value, factor.ilog2());
                    let product = self.ins().iadd(value, shifted);
                    return self.define_computed(&[product]);
                }
                let (lhs, rhs) = (self.register(lhs)?, self.register(rhs)?);
                let result = self.integer_binary(name, width, lhs, rhs)?;
                self.define_computed(&[result])
            }
            _ => Err(unsupported(self.ir, self.op)),
        }
    }

    fn integer_unary(&mut self, name: &str, width: u32) -> Result {
        let to = self.result_scalar()?;
        if matches!(name, "ptrtoint" | "inttoptr") && to.width() == width {
            return self.define(smallvec![self.leaf(self.op.operand(self.ir, 0))]);
        }
        let value = self.operand(0)?;
        let ty = self.type_of(value);
        let result = match (name, to) {
            ("zext" | "trunc" | "ptrtoint" | "inttoptr", _) => self.resize(value, to.register()),
            ("sext", _) => self.resize_signed(value, width, to.register()),
            ("sitofp", Scalar::Float(kind)) => {
                self.integer_to_float(value, width, Sign::Signed, kind)
            }
            ("uitofp", Scalar::Float(kind)) => {
                self.integer_to_float(value, width, Sign::Unsigned, kind)
            }
            ("llvm.ctpop", _) => self.ins().popcnt(value),
            ("llvm.abs", _) => {
                let value = self.resize_signed(value, width, ty);
                self.ins().iabs(value)
            }
            ("llvm.ctlz", _) => {
                let count = self.ins().clz(value);
                let unused = self.immediate(ty, (ty.bits() - width).into());
                self.ins().isub(count, unused)
            }
            ("llvm.cttz", _) => {
                let stop = self.immediate(ty, !to.mask());
                let stopped = self.ins().bor(value, stop);
                self.ins().ctz(stopped)
            }
            _ => return Err(unsupported(self.ir, self.op)),
        };
        let result = self.wrap(result, to.width());
        self.define_computed(&[result])
    }

    pub(super) fn integer_binary(
        &mut self,
        name: &str,
        width: u32,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> Result<clif::Value> {
        let result = match name {
            "add" => self.ins().iadd(lhs, rhs),
            "sub" => self.ins().isub(lhs, rhs),
            "mul" => self.ins().imul(lhs, rhs),
            "and" => self.ins().band(lhs, rhs),
            "or" => self.ins().bor(lhs, rhs),
            "xor" => self.ins().bxor(lhs, rhs),
            "shl" => self.ins().ishl(lhs, rhs),
            "lshr" => self.ins().ushr(lhs, rhs),
            "ashr" => {
                let lhs = self.resize_signed(lhs, width, self.type_of(lhs));
                self.ins().sshr(lhs, rhs)
            }
            "udiv" => self.divide(Division::Quotient, Sign::Unsigned, width, lhs, rhs),
            "sdiv" => self.divide(Division::Quotient, Sign::Signed, width, lhs, rhs),
            "urem" => self.divide(Division::Remainder, Sign::Unsigned, width, lhs, rhs),
            "srem" => self.divide(Division::Remainder, Sign::Signed, width, lhs, rhs),
            "llvm.smax" => self.choose(IntCC::SignedGreaterThan, width, lhs, rhs),
            "llvm.smin" => self.choose(IntCC::SignedLessThan, width, lhs, rhs),
            "llvm.umax" => self.choose(IntCC::UnsignedGreaterThan, width, lhs, rhs),
            "llvm.umin" => self.choose(IntCC::UnsignedLessThan, width, lhs, rhs),
            _ => return Err(unsupported(self.ir, self.op)),
        };
        Ok(self.wrap(result, width))
    }

    fn divide(
        &mut self,
        division: Division,
        sign: Sign,
        width: u32,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> clif::Value {
        let ty = self.type_of(lhs);
        let [lhs, rhs] = [lhs, rhs].map(|value| self.extend(value, width, sign, ty));
        if ty != types::I128 {
            return self.trapping(|this| match (division, sign) {
                (Division::Quotient, Sign::Signed) => this.ins().sdiv(lhs, rhs),
                (Division::Quotient, Sign::Unsigned) => this.ins().udiv(lhs, rhs),
                (Division::Remainder, Sign::Signed) => this.ins().srem(lhs, rhs),
                (Division::Remainder, Sign::Unsigned) => this.ins().urem(lhs, rhs),
            });
        }
        self.trapping(|this| this.ins().trapz(rhs, TrapCode::INTEGER_DIVISION_BY_ZERO));
        let function = match (division, sign) {
            (Division::Quotient, Sign::Signed) => support::DIVIDE_SIGNED,
            (Division::Quotient, Sign::Unsigned) => support::DIVIDE_UNSIGNED,
            (Division::Remainder, Sign::Signed) => support::REMAINDER_SIGNED,
            (Division::Remainder, Sign::Unsigned) => support::REMAINDER_UNSIGNED,
        };
        self.compute(function, &[lhs, rhs], ty)
    }

    /// With the first operand at the top of the register, an overflow is one of the register.
    fn with_overflow(&mut self, name: &str, width: u32) -> Result {
        let (lhs, rhs) = (self.operand(0)?, self.operand(1)?);
        let ty = self.type_of(lhs);
        let [high_lhs, high_rhs] =
            [lhs, rhs].map(|value| self.shift_left(value, ty.bits() - width));
        let signed_rhs = self.resize_signed(rhs, width, ty);
        let (operation, overflowed) = match name.trim_end_matches(".with.overflow") {
            "llvm.sadd" => ("add", self.ins().sadd_overflow(high_lhs, high_rhs).1),
            "llvm.uadd" => ("add", self.ins().uadd_overflow(high_lhs, high_rhs).1),
            "llvm.ssub" => ("sub", self.ins().ssub_overflow(high_lhs, high_rhs).1),
            "llvm.usub" => ("sub", self.ins().usub_overflow(high_lhs, high_rhs).1),
            "llvm.smul" => (
                "mul",
                self.product_overflows(Sign::Signed, high_lhs, signed_rhs),
            ),
            "llvm.umul" => ("mul", self.product_overflows(Sign::Unsigned, high_lhs, rhs)),
            _ => return Err(unsupported(self.ir, self.op)),
        };
        let result = self.integer_binary(operation, width, lhs, rhs)?;
        self.define_computed(&[result, overflowed])
    }

    fn product_overflows(&mut self, sign: Sign, lhs: clif::Value, rhs: clif::Value) -> clif::Value {
        let function = match (sign, self.type_of(lhs)) {
            (Sign::Signed, types::I128) => support::PRODUCT_OVERFLOWS_SIGNED,
            (Sign::Unsigned, types::I128) => support::PRODUCT_OVERFLOWS_UNSIGNED,
            (Sign::Signed, _) => return self.ins().smul_overflow(lhs, rhs).1,
            (Sign::Unsigned, _) => return self.ins().umul_overflow(lhs, rhs).1,
        };
        self.compute(function, &[lhs, rhs], types::I8)
    }

    pub(super) fn compare_integers(&mut self, op: ICmpOp) -> Result {
        let width = self.scalar(op.lhs(self.ir))?.width();
        let (lhs, rhs) = (self.operand(0)?, self.operand(1)?);
        let holds = self.compare(condition(op.predicate(self.ir)), width, lhs, rhs);
        self.define_computed(&[holds])
    }

    fn compare(
        &mut self,
        condition: IntCC,
        width: u32,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> clif::Value {
        let is_signed = condition.unsigned() != condition;
        let unused = if is_signed {
            self.type_of(lhs).bits() - width
        } else {
            0
        };
        let [lhs, rhs] = [lhs, rhs].map(|value| self.shift_left(value, unused));
        self.ins().icmp(condition, lhs, rhs)
    }

    /// `lhs` if the condition holds of the two, and else `rhs`.
    fn choose(
        &mut self,
        condition: IntCC,
        width: u32,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> clif::Value {
        let holds = self.compare(condition, width, lhs, rhs);
        self.ins().select(holds, lhs, rhs)
    }

    /// Clears the bits above `width`.
    pub(super) fn wrap(&mut self, value: clif::Value, width: u32) -> clif::Value {
        let ty = self.type_of(value);
        if width == ty.lane_bits() {
            return value;
        }
        let mask = self.immediate(ty, Scalar::Integer(width).mask());
        self.ins().band(value, mask)
    }

    pub(super) fn shift_left(&mut self, value: clif::Value, distance: u32) -> clif::Value {
        if distance == 0 {
            return value;
        }
        let distance = self.immediate(types::I32, distance.into());
        self.ins().ishl(value, distance)
    }

    /// Cuts `value`, or pads it with zeros.
    pub(super) fn resize(&mut self, value: clif::Value, ty: clif::Type) -> clif::Value {
        match ty.bits().cmp(&self.type_of(value).bits()) {
            Ordering::Less => self.ins().ireduce(ty, value),
            Ordering::Equal => value,
            Ordering::Greater => self.ins().uextend(ty, value),
        }
    }

    /// Cuts an integer of `width` bits, or fills all of `ty` with its sign.
    pub(super) fn resize_signed(
        &mut self,
        mut value: clif::Value,
        width: u32,
        ty: clif::Type,
    ) -> clif::Value {
        let bits = self.type_of(value).bits();
        if width < bits {
            let high = self.shift_left(value, bits - width);
            let distance = self.immediate(types::I32, (bits - width).into());
            value = self.ins().sshr(high, distance);
        }
        if ty.bits() > bits {
            self.ins().sextend(ty, value)
        } else {
            self.resize(value, ty)
        }
    }

    pub(super) fn extend(
        &mut self,
        value: clif::Value,
        width: u32,
        sign: Sign,
        ty: clif::Type,
    ) -> clif::Value {
        match sign {
            Sign::Signed => self.resize_signed(value, width, ty),
            Sign::Unsigned => self.resize(value, ty),
        }
    }
}

pub(super) fn condition(predicate: ICmpPredicate) -> IntCC {
    match predicate {
        ICmpPredicate::Eq => IntCC::Equal,
        ICmpPredicate::Ne => IntCC::NotEqual,
        ICmpPredicate::Slt => IntCC::SignedLessThan,
        ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
        ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
        ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
        ICmpPredicate::Ult => IntCC::UnsignedLessThan,
        ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
        ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
        ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
    }
}

/// The result of an operation that needs no code. Lowered memrefs are full of these.
fn simplify(name: &str, width: u32, lhs: Leaf, rhs: Leaf) -> Option<Leaf> {
    let wrapped = |bits| Some(Leaf::constant(bits & Scalar::Integer(width).mask()));
    match (name, lhs.bits(), rhs.bits()) {
        ("add", Some(lhs), Some(rhs)) => wrapped(lhs.wrapping_add(rhs)),
        ("mul", Some(lhs), Some(rhs)) => wrapped(lhs.wrapping_mul(rhs)),
        ("add", Some(0), _) | ("mul", Some(1), _) => Some(rhs),
        ("add", _, Some(0)) | ("mul", _, Some(1)) => Some(lhs),
        _ => None,
    }
}
