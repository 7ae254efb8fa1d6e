//! Conversions between float formats, and between floats and integers.

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use toy_ir::{FloatKind, Result, Rounding};
use toy_opdefs::llvm::{ConstrainedFPTruncIntr, FPExceptionBehavior, RoundingMode};

use super::Translator;
use super::integer::Sign;
use crate::native::layout::Scalar;
use crate::native::support;

impl Translator<'_, '_> {
    pub(super) fn truncate_rounding(&mut self, op: ConstrainedFPTruncIntr) -> Result {
        let ir = self.ir;
        let rounding = match op.roundingmode(ir) {
            RoundingMode::TowardZero => Rounding::TowardZero,
            RoundingMode::TowardPositive => Rounding::Up,
            RoundingMode::TowardNegative => Rounding::Down,
            RoundingMode::NearestTiesToAway => Rounding::NearestAway,
            RoundingMode::NearestTiesToEven | RoundingMode::Dynamic => Rounding::NearestEven,
        };
        let (from, to) = (
            self.float_kind(op.operand(ir, 0))?,
            self.float_kind(op.res(ir))?,
        );
        let value = self.operand(0)?;
        let needs_processor = op.roundingmode(ir) == RoundingMode::Dynamic
            || op.fp_exception_behavior(ir) == FPExceptionBehavior::Strict;
        let result = match (from, to, rounding) {
            _ if !needs_processor => self.convert_rounding(value, from, to, rounding),
            // As a call, it keeps its place among those that set the mode or read the flags.
            (FloatKind::F64, FloatKind::F32, Rounding::NearestEven) => {
                self.compute(support::NARROW, &[value], types::F32)
            }
            _ => {
                let message = "can be 'dynamic' or 'strict' in the native back end only from f64 to f32, \
                               in the processor's rounding mode";
                return Err(op.error(ir, message));
            }
        };
        self.define_computed(&[result])
    }

    pub(super) fn convert(
        &mut self,
        value: clif::Value,
        from: FloatKind,
        to: FloatKind,
    ) -> clif::Value {
        match (from, to) {
            _ if from == to => value,
            (FloatKind::F32, FloatKind::F64) => self.ins().fpromote(types::F64, value),
            (FloatKind::F64, FloatKind::F32) => self.ins().fdemote(types::F32, value),
            _ => self.convert_rounding(value, from, to, Rounding::NearestEven),
        }
    }

    fn convert_rounding(
        &mut self,
        value: clif::Value,
        from: FloatKind,
        to: FloatKind,
        rounding: Rounding,
    ) -> clif::Value {
        let bits = self.reinterpret(value, self.type_of(value).as_int());
        let arguments = [
            self.resize(bits, types::I64),
            self.index_in(&support::FORMATS, from),
            self.index_in(&support::FORMATS, to),
            self.index_in(&support::ROUNDINGS, rounding),
        ];
        self.compute_bits(support::CONVERT, &arguments, to)
    }

    pub(super) fn integer_to_float(
        &mut self,
        value: clif::Value,
        width: u32,
        sign: Sign,
        kind: FloatKind,
    ) -> clif::Value {
        let to = Scalar::Float(kind);
        if width <= 64 && !to.is_half() {
            let value = self.extend(value, width, sign, types::I64);
            return match (sign, width) {
                (Sign::Unsigned, 64) => self.ins().fcvt_from_uint(to.register(), value),
                _ => self.ins().fcvt_from_sint(to.register(), value),
            };
        }
        let arguments = [
            self.extend(value, width, sign, types::I128),
            self.index_in(&support::FORMATS, kind),
        ];
        match sign {
            Sign::Signed => self.compute_bits(support::FROM_SIGNED, &arguments, kind),
            Sign::Unsigned => self.compute_bits(support::FROM_UNSIGNED, &arguments, kind),
        }
    }

    /// A float that does not fit is poison. It saturates, at 32 bits or more, and never traps.
    pub(super) fn float_to_integer(
        &mut self,
        value: clif::Value,
        kind: FloatKind,
        sign: Sign,
        to: Scalar,
    ) -> clif::Value {
        let wide = if to.width() > 64 {
            FloatKind::F64
        } else {
            computed_as(kind)
        };
        let value = self.convert(value, kind, wide);
        let ty = Scalar::Integer(to.width().max(32)).register();
        let result = match (sign, ty) {
            (Sign::Signed, types::I128) => self.compute(support::TO_SIGNED, &[value], ty),
            (Sign::Unsigned, types::I128) => self.compute(support::TO_UNSIGNED, &[value], ty),
            (Sign::Signed, _) => self.ins().fcvt_to_sint_sat(ty, value),
            (Sign::Unsigned, _) => self.ins().fcvt_to_uint_sat(ty, value),
        };
        let result = self.resize(result, to.register());
        self.wrap(result, to.width())
    }

    /// The float whose bits a helper returns.
    fn compute_bits(
        &mut self,
        function: &str,
        arguments: &[clif::Value],
        kind: FloatKind,
    ) -> clif::Value {
        let ty = Scalar::Float(kind).register();
        let bits = self.compute(function, arguments, types::I64);
        let bits = self.resize(bits, ty.as_int());
        self.reinterpret(bits, ty)
    }

    fn index_in<T: PartialEq>(&mut self, table: &[T], item: T) -> clif::Value {
        let index = table.iter().position(|known| *known == item);
        self.immediate(types::I64, index.expect("the table is complete") as u128)
    }
}

/// The format in which arithmetic on `kind` is done.
pub(super) fn computed_as(kind: FloatKind) -> FloatKind {
    if kind == FloatKind::F64 {
        kind
    } else {
        FloatKind::F32
    }
}
