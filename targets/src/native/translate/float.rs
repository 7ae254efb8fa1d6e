//! Float arithmetic. As in LLVM, 16-bit floats are computed as `f32` and then rounded.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use toy_ir::{FloatKind, Result, Value};
use toy_opdefs::llvm::{FCmpOp, FCmpPredicate, IsFPClass};

use super::float_casts::computed_as;
use super::integer::Sign;
use super::values::Registers;
use super::{Translator, unsupported};
use crate::native::layout::Scalar;
use crate::native::support;

impl Translator<'_, '_> {
    /// Translates the instruction or intrinsic `name`, whose first operand is a float of `kind`.
    pub(super) fn float_operation(
        &mut self,
        name: &str,
        kind: FloatKind,
        inputs: &[Value],
    ) -> Result {
        let operands = inputs.iter().map(|&input| self.register(input));
        let operands = operands.collect::<Result<Registers>>()?;
        let value = operands[0];
        if name == "llvm.sincos" {
            let sine = self.float_function("llvm.sin", kind, &operands)?;
            let cosine = self.float_function("llvm.cos", kind, &operands)?;
            return self.define_computed(&[sine, cosine]);
        }
        let result = match (name, self.result_scalar()?) {
            ("fpext" | "fptrunc", Scalar::Float(to)) => self.convert(value, kind, to),
            ("fptosi", to) => self.float_to_integer(value, kind, Sign::Signed, to),
            ("fptoui", to) => self.float_to_integer(value, kind, Sign::Unsigned, to),
            ("llvm.powi", _) => self.power(value, kind, operands[1])?,
            _ => self.float_function(name, kind, &operands)?,
        };
        self.define_computed(&[result])
    }

    /// An operation whose operands and result are all floats of `kind`.
    pub(super) fn float_function(
        &mut self,
        name: &str,
        kind: FloatKind,
        operands: &[clif::Value],
    ) -> Result<clif::Value> {
        if let Some(result) = self.half_sign_function(name, kind, operands) {
            return Ok(result);
        }
        // The product of two `f32`s is exact only in an `f64`.
        let is_fused = operands.len() == 3 && Scalar::Float(kind).is_half();
        let wide = if is_fused {
            FloatKind::F64
        } else {
            computed_as(kind)
        };
        let operands = operands
            .iter()
            .map(|&value| self.convert(value, kind, wide));
        let operands: Registers = operands.collect();
        let result = match (name, &*operands) {
            ("fadd", &[lhs, rhs]) => self.ins().fadd(lhs, rhs),
            ("fsub", &[lhs, rhs]) => self.ins().fsub(lhs, rhs),
            ("fmul", &[lhs, rhs]) => self.ins().fmul(lhs, rhs),
            ("fdiv", &[lhs, rhs]) => self.ins().fdiv(lhs, rhs),
            ("frem", _) => self.call_math("fmod", &operands)?,
            ("fneg", &[value]) => self.ins().fneg(value),
            ("llvm.fabs", &[value]) => self.ins().fabs(value),
            ("llvm.sqrt", &[value]) => self.ins().sqrt(value),
            ("llvm.ceil", &[value]) => self.ins().ceil(value),
            ("llvm.floor", &[value]) => self.ins().floor(value),
            ("llvm.trunc", &[value]) => self.ins().trunc(value),
            ("llvm.roundeven" | "llvm.rint" | "llvm.nearbyint", &[value]) => {
                self.ins().nearest(value)
            }
            ("llvm.copysign", &[lhs, rhs]) => self.ins().fcopysign(lhs, rhs),
            ("llvm.maximum", &[lhs, rhs]) => self.extreme(true, lhs, rhs),
            ("llvm.minimum", &[lhs, rhs]) => self.extreme(false, lhs, rhs),
            ("llvm.maxnum", &[lhs, rhs]) => {
                let (lhs, rhs) = self.without_nan(lhs, rhs);
                self.extreme(true, lhs, rhs)
            }
            ("llvm.minnum", &[lhs, rhs]) => {
                let (lhs, rhs) = self.without_nan(lhs, rhs);
                self.extreme(false, lhs, rhs)
            }
            ("llvm.fma" | "llvm.fmuladd", &[a, b, c]) if is_fused => {
                let product = self.ins().fmul(a, b);
                self.add_rounding_to_odd(product, c)
            }
            ("llvm.fma" | "llvm.fmuladd", &[a, b, c]) => self.ins().fma(a, b, c),
            // The other intrinsics have the names of libm's functions.
            _ => self.call_math(name.trim_start_matches("llvm."), &operands)?,
        };
        Ok(self.convert(result, wide, kind))
    }

    /// The greater or the lesser. A NaN is passed on in a lane as it is in a scalar, sign and all, though
    /// Cranelift's instructions for the vectors of x86-64 make one of their own.
    fn extreme(&mut self, is_greater: bool, lhs: clif::Value, rhs: clif::Value) -> clif::Value {
        let extreme = if is_greater {
            self.ins().fmax(lhs, rhs)
        } else {
            self.ins().fmin(lhs, rhs)
        };
        if !self.type_of(lhs).is_vector() {
            return extreme;
        }
        let (has_nan, nan) = (
            self.ins().fcmp(FloatCC::Unordered, lhs, rhs),
            self.ins().fadd(lhs, rhs),
        );
        self.choose_by(has_nan, nan, extreme)
    }

    /// An operation on only the sign of a 16-bit float, which keeps even a NaN's other bits.
    fn half_sign_function(
        &mut self,
        name: &str,
        kind: FloatKind,
        operands: &[clif::Value],
    ) -> Option<clif::Value> {
        const SIGN: i64 = 0x8000;
        Some(match (name, operands) {
            _ if !Scalar::Float(kind).is_half() => return None,
            ("fneg", &[value]) => self.ins().bxor_imm_u(value, SIGN),
            ("llvm.fabs", &[value]) => self.ins().band_imm_u(value, SIGN - 1),
            ("llvm.copysign", &[magnitude, sign]) => {
                let mask = self.immediate(types::I16, SIGN as u128);
                self.ins().bitselect(mask, sign, magnitude)
            }
            _ => return None,
        })
    }

    /// Replaces each that is a NaN with the other.
    fn without_nan(&mut self, lhs: clif::Value, rhs: clif::Value) -> (clif::Value, clif::Value) {
        let mut or_else = |value, other| {
            let is_nan = self.ins().fcmp(FloatCC::Unordered, value, value);
            self.choose_by(is_nan, other, value)
        };
        (or_else(lhs, rhs), or_else(rhs, lhs))
    }

    fn call_math(&mut self, name: &str, operands: &[clif::Value]) -> Result<clif::Value> {
        let ty = self.type_of(operands[0]);
        let name = format!("{name}{}", if ty == types::F32 { "f" } else { "" });
        let Some(function) = self.program.linker.library_function(&name) else {
            return Err(self
                .op
                .error(self.ir, format!("needs '{name}', which libm does not have")));
        };
        let call = self.call_simple(function, operands, Some(ty));
        Ok(self.builder.inst_results(call)[0])
    }

    fn power(
        &mut self,
        base: clif::Value,
        kind: FloatKind,
        exponent: clif::Value,
    ) -> Result<clif::Value> {
        let width = self.scalar(self.op.operand(self.ir, 1))?.width();
        if width > 32 {
            return Err(self
                .op
                .error(self.ir, "needs an exponent of at most 32 bits"));
        }
        let wide = computed_as(kind);
        let arguments = [
            self.convert(base, kind, wide),
            self.resize_signed(exponent, width, types::I32),
        ];
        let result = match wide {
            FloatKind::F32 => self.compute(support::POWER_F32, &arguments, types::F32),
            _ => self.compute(support::POWER_F64, &arguments, types::F64),
        };
        Ok(self.convert(result, wide, kind))
    }

    pub(super) fn compare_floats(&mut self, op: FCmpOp) -> Result {
        let kind = self.float_kind(op.lhs(self.ir))?;
        let operands = [self.operand(0)?, self.operand(1)?];
        let [lhs, rhs] = operands.map(|value| self.convert(value, kind, computed_as(kind)));
        let holds = self.test_floats(op.predicate(self.ir), lhs, rhs);
        self.define_computed(&[holds])
    }

    /// Compares two scalars, or two registers lane by lane.
    pub(super) fn test_floats(
        &mut self,
        predicate: FCmpPredicate,
        lhs: clif::Value,
        rhs: clif::Value,
    ) -> clif::Value {
        // A predicate holds if any of some conditions does, or if none does. Every target has these.
        use FloatCC::{Equal, GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual};
        let (conditions, is_negated): (&[FloatCC], _) = match predicate {
            FCmpPredicate::False => (&[], false),
            FCmpPredicate::Oeq => (&[Equal], false),
            FCmpPredicate::Ogt => (&[GreaterThan], false),
            FCmpPredicate::Oge => (&[GreaterThanOrEqual], false),
            FCmpPredicate::Olt => (&[LessThan], false),
            FCmpPredicate::Ole => (&[LessThanOrEqual], false),
            FCmpPredicate::One => (&[LessThan, GreaterThan], false),
            FCmpPredicate::Ord => (&[FloatCC::Ordered], false),
            FCmpPredicate::Ueq => (&[LessThan, GreaterThan], true),
            FCmpPredicate::Ugt => (&[LessThanOrEqual], true),
            FCmpPredicate::Uge => (&[LessThan], true),
            FCmpPredicate::Ult => (&[GreaterThanOrEqual], true),
            FCmpPredicate::Ule => (&[GreaterThan], true),
            FCmpPredicate::Une => (&[FloatCC::NotEqual], false),
            FCmpPredicate::Uno => (&[FloatCC::Unordered], false),
            FCmpPredicate::True => (&[], true),
        };
        let tests = conditions
            .iter()
            .map(|&condition| self.ins().fcmp(condition, lhs, rhs));
        let tests: Registers = tests.collect();
        let ty = self.type_of(lhs).as_truthy();
        let any = self.any(&tests, ty);
        if !is_negated {
            any
        } else if ty.is_vector() {
            self.ins().bnot(any)
        } else {
            self.ins().bxor_imm_u(any, 1)
        }
    }

    /// Each class of floats is a range of their bits.
    pub(super) fn classify(&mut self, op: IsFPClass) -> Result {
        let kind = self.float_kind(op.operand(self.ir, 0))?;
        let value = self.operand(0)?;
        let ty = self.type_of(value).as_int();
        let bits = self.reinterpret(value, ty);
        let sign = 1_u128 << (kind.width() - 1);
        let infinity = toy_ir::Float::from_f64(kind, f64::INFINITY).to_bits();
        let least_normal = 1 << infinity.trailing_zeros();
        let quiet = infinity + least_normal / 2;
        // The first magnitude of each class, and its bit in the mask if positive and if negative.
        let classes = [
            (0, 6, 5),
            (1, 7, 4),
            (least_normal, 8, 3),
            (infinity, 9, 2),
            (infinity + 1, 0, 0),
            (quiet, 1, 1),
        ];
        let mut tests = Registers::new();
        for (index, &(start, positive, negative)) in classes.iter().enumerate() {
            let end = classes.get(index + 1).map_or(sign, |next| next.0);
            for (bit, first) in [(positive, start), (negative, sign + start)] {
                if op.bit(self.ir) >> bit & 1 != 0 {
                    let [first, count] = [first, end - start].map(|bits| self.immediate(ty, bits));
                    let distance = self.ins().isub(bits, first);
                    tests.push(self.ins().icmp(IntCC::UnsignedLessThan, distance, count));
                }
            }
        }
        let holds = self.any(&tests, types::I8);
        self.define_computed(&[holds])
    }

    fn any(&mut self, tests: &[clif::Value], ty: clif::Type) -> clif::Value {
        let any = tests
            .iter()
            .copied()
            .reduce(|any, test| self.ins().bor(any, test));
        any.unwrap_or_else(|| self.immediate(ty, 0))
    }

    pub(super) fn float_kind(&mut self, value: Value) -> Result<FloatKind> {
        match self.scalar(value)? {
            Scalar::Float(kind) => Ok(kind),
            Scalar::Integer(_) => Err(unsupported(self.ir, self.op)),
        }
    }

    /// The sum of two `f64`s, with its last bit set if it is inexact. Rounding that to a narrower
    /// float gives what rounding the exact sum would.
    fn add_rounding_to_odd(&mut self, a: clif::Value, b: clif::Value) -> clif::Value {
        // Knuth's two-sum gives the error of the addition exactly.
        let sum = self.ins().fadd(a, b);
        let b_part = self.ins().fsub(sum, a);
        let a_part = self.ins().fsub(sum, b_part);
        let (a_error, b_error) = (self.ins().fsub(a, a_part), self.ins().fsub(b, b_part));
        let error = self.ins().fadd(a_error, b_error);

        let [bits, error_bits] = [sum, error].map(|it| self.reinterpret(it, types::I64));
        let signs = self.ins().bxor(bits, error_bits);
        let step_to_zero = self.ins().sshr_imm_u(signs, 63);
        let truncated = self.ins().iadd(bits, step_to_zero);
        let odd = self.ins().bor_imm_u(truncated, 1);
        let zero = self.ins().f64const(0.0);
        let below = self.ins().fcmp(FloatCC::LessThan, error, zero);
        let above = self.ins().fcmp(FloatCC::GreaterThan, error, zero);
        let is_inexact = self.ins().bor(below, above);
        let bits = self.ins().select(is_inexact, odd, bits);
        self.reinterpret(bits, types::F64)
    }
}
