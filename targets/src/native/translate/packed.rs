//! Ops that work lane by lane. They take a 128-bit register at a time where every target has an
//! instruction for that, and otherwise each lane is translated as a scalar.

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use toy_ir::{FloatKind, Result, Value};
use toy_opdefs::llvm::{FCmpOp, ICmpOp};

use super::integer::{Sign, condition};
use super::values::{Leaves, Registers};
use super::{Leaf, Translator};
use crate::native::layout::{Scalar, Shape};

const F32: Scalar = Scalar::Float(FloatKind::F32);

/// The lanes of an operand, and their type.
type Row<'a> = (Scalar, &'a [Leaf]);

impl Translator<'_, '_> {
    /// Translates the present op, which is the instruction or intrinsic `name` of `inputs`.
    /// `on_scalars` does so for one lane.
    pub(super) fn lanewise(
        &mut self,
        name: &str,
        inputs: &[Value],
        on_scalars: impl Fn(&mut Self) -> Result,
    ) -> Result {
        let ir = self.ir;
        let Some(&vector) = inputs.iter().find(|input| input.ty(ir).is_vector(ir)) else {
            return on_scalars(self);
        };
        let (count, result) = (self.lanes(vector)?.count, self.op.result_at(ir, 0));
        let layout = self.value_layout(result.ty(ir))?;
        let mut leaves = Leaves::new();
        if let Shape::Vector(to) = layout.shape {
            let rows = inputs
                .iter()
                .map(|&it| Ok((self.scalar(it)?, self.values[&it].clone())));
            let rows = rows.collect::<Result<Vec<_>>>()?;
            let rows = Vec::from_iter(rows.iter().map(|(scalar, leaves)| (*scalar, &leaves[..])));
            leaves = self.packed(name, &rows, to.scalar);
        }
        let rest = leaves.len()..count;
        leaves.resize(layout.leaf_count as usize, Leaf::constant(0));
        for lane in rest {
            (self.lane, self.clock) = (lane, self.clock + 1);
            on_scalars(self)?;
            // A result that is a structure has a vector in each field.
            for (field, &leaf) in self.values[&result].iter().enumerate() {
                leaves[field * count + lane] = leaf;
            }
        }
        self.lane = 0;
        self.define(leaves)
    }

    /// The binary operation `name` on two rows of lanes.
    pub(super) fn combine(
        &mut self,
        name: &str,
        scalar: Scalar,
        lhs: &[Leaf],
        rhs: &[Leaf],
    ) -> Result<Leaves> {
        let mut leaves = self.packed(name, &[(scalar, lhs), (scalar, rhs)], scalar);
        for lane in leaves.len()..lhs.len() {
            let [lhs, rhs] = [lhs, rhs].map(|row| self.materialize(row[lane], scalar.register()));
            let result = self.binary(name, scalar, lhs, rhs)?;
            self.clock += 1;
            leaves.push(self.computed(result));
        }
        Ok(leaves)
    }

    /// The lanes of `set` where the mask is set, and elsewhere those of `clear`.
    pub(super) fn blend(
        &mut self,
        mask: &[Leaf],
        scalar: Scalar,
        set: &[Leaf],
        clear: &[Leaf],
    ) -> Leaves {
        let rows = [(Scalar::BOOL, mask), (scalar, set), (scalar, clear)];
        let mut leaves = self.packed("select", &rows, scalar);
        for lane in leaves.len()..mask.len() {
            if let Some(bit) = mask[lane].bits() {
                leaves.push(if bit == 0 { clear[lane] } else { set[lane] });
                continue;
            }
            let [mask, set, clear] =
                rows.map(|(ty, row)| self.materialize(row[lane], ty.register()));
            let chosen = self.ins().select(mask, set, clear);
            self.unpack(chosen, &mut leaves);
        }
        leaves
    }

    /// As many of the first lanes of the result as whole registers can compute.
    fn packed(&mut self, name: &str, rows: &[Row], to: Scalar) -> Leaves {
        let (mut leaves, count) = (Leaves::new(), rows[0].1.len());
        let widest = self.widest(rows, to).and_then(Scalar::full_register);
        let Some(widest) = widest.filter(|_| rows.iter().all(|row| row.1.len() == count)) else {
            return leaves;
        };
        while leaves.len() + widest.count <= count {
            let range = leaves.len()..leaves.len() + widest.count;
            let rows = Vec::from_iter(rows.iter().map(|row| (row.0, &row.1[range.clone()])));
            let Some(result) = self.on_registers(name, &rows, to, widest.register()) else {
                break;
            };
            self.clock += 1;
            // A truncated lane is the low end of the lane that it was.
            let step = match name {
                "trunc" => widest.scalar.width() / to.width(),
                _ => 1,
            };
            let lanes = self.lanes_in(result, to == Scalar::BOOL);
            leaves.extend(lanes.step_by(step as usize).take(widest.count));
        }
        leaves
    }

    /// The lane type of which a register holds the fewest, if registers can hold all. Masks take the
    /// width of the other lanes, or keep the one that they have.
    fn widest(&self, rows: &[Row], to: Scalar) -> Option<Scalar> {
        let scalars = rows.iter().map(|row| row.0).chain([to]);
        let numbers = scalars.filter(|&scalar| scalar != Scalar::BOOL);
        if numbers
            .clone()
            .any(|scalar| scalar.full_register().is_none())
        {
            return None;
        }
        (numbers.max_by_key(|scalar| scalar.width()))
            .or_else(|| rows.iter().find_map(|row| self.mask_holder(row.1[0])))
    }

    /// The register whose first lanes are the result, if there are instructions for it.
    fn on_registers(
        &mut self,
        name: &str,
        rows: &[Row],
        to: Scalar,
        widest: clif::Type,
    ) -> Option<clif::Value> {
        let ty = |scalar: Scalar| {
            scalar
                .full_register()
                .map_or(widest.as_int(), |it| it.register())
        };
        let operands = rows
            .iter()
            .map(|&(scalar, row)| self.pack(row, scalar, ty(scalar)));
        let (operands, from): (Registers, _) = (operands.collect(), rows[0].0);
        Some(match (name, &*operands) {
            ("select", &[mask, set, clear]) => self.choose_by(mask, set, clear),
            ("and", &[lhs, rhs]) => self.ins().band(lhs, rhs),
            ("or", &[lhs, rhs]) => self.ins().bor(lhs, rhs),
            ("xor", &[lhs, rhs]) => self.ins().bxor(lhs, rhs),
            ("sext", &[mask]) if from == Scalar::BOOL => mask,
            ("zext", &[mask]) if from == Scalar::BOOL => self.ins().ineg(mask),
            _ if from == Scalar::BOOL => return None,
            ("icmp", &[lhs, rhs]) => {
                let predicate = self.op.cast::<ICmpOp>(self.ir)?.predicate(self.ir);
                self.ins().icmp(condition(predicate), lhs, rhs)
            }
            ("fcmp", &[lhs, rhs]) => {
                let predicate = self.op.cast::<FCmpOp>(self.ir)?.predicate(self.ir);
                self.test_floats(predicate, lhs, rhs)
            }
            _ if to == Scalar::BOOL => return None,
            (_, &[value]) if from != to => self.cast_register(name, value, from, to, ty(to))?,
            _ => match from {
                Scalar::Integer(_) => self.on_integer_registers(name, &operands, rows)?,
                Scalar::Float(kind) => self.on_float_registers(name, &operands, kind)?,
            },
        })
    }

    fn on_integer_registers(
        &mut self,
        name: &str,
        operands: &[clif::Value],
        rows: &[Row],
    ) -> Option<clif::Value> {
        Some(match (name, operands) {
            ("add", &[lhs, rhs]) => self.ins().iadd(lhs, rhs),
            ("sub", &[lhs, rhs]) => self.ins().isub(lhs, rhs),
            ("mul", &[lhs, rhs]) if rows[0].0.width() > 8 => self.ins().imul(lhs, rhs),
            ("llvm.smax", &[lhs, rhs]) => self.ins().smax(lhs, rhs),
            ("llvm.smin", &[lhs, rhs]) => self.ins().smin(lhs, rhs),
            ("llvm.umax", &[lhs, rhs]) => self.ins().umax(lhs, rhs),
            ("llvm.umin", &[lhs, rhs]) => self.ins().umin(lhs, rhs),
            ("llvm.abs", &[value]) => self.ins().iabs(value),
            ("shl" | "lshr" | "ashr", &[value, _]) => {
                let (scalar, distances) = rows[1];
                if distances.iter().any(|&distance| distance != distances[0]) {
                    return None;
                }
                let distance = self.materialize(distances[0], scalar.register());
                match name {
                    "shl" => self.ins().ishl(value, distance),
                    "lshr" => self.ins().ushr(value, distance),
                    _ => self.ins().sshr(value, distance),
                }
            }
            _ => return None,
        })
    }

    fn on_float_registers(
        &mut self,
        name: &str,
        operands: &[clif::Value],
        kind: FloatKind,
    ) -> Option<clif::Value> {
        match (name.trim_start_matches("llvm."), operands) {
            ("copysign", &[magnitude, sign]) => {
                let ty = self.type_of(sign);
                let bit = self.immediate(ty.lane_type(), 1 << (kind.width() - 1));
                let bits = self.ins().splat(ty, bit);
                Some(self.ins().bitselect(bits, sign, magnitude))
            }
            (
                "fadd" | "fsub" | "fmul" | "fdiv" | "fneg" | "fabs" | "sqrt" | "ceil" | "floor"
                | "trunc" | "roundeven" | "rint" | "nearbyint" | "maximum" | "minimum" | "maxnum"
                | "minnum" | "fma" | "fmuladd",
                _,
            ) => self.float_function(name, kind, operands).ok(),
            _ => None,
        }
    }

    fn cast_register(
        &mut self,
        name: &str,
        value: clif::Value,
        from: Scalar,
        to: Scalar,
        ty: clif::Type,
    ) -> Option<clif::Value> {
        Some(match (name, from.width(), to.width()) {
            ("trunc", ..) => self.reinterpret(value, ty),
            ("sext", ..) => self.widen(value, Sign::Signed, ty),
            ("zext", ..) => self.widen(value, Sign::Unsigned, ty),
            ("fpext", ..) => self.ins().fvpromote_low(value),
            ("fptrunc", ..) => self.ins().fvdemote(value),
            ("sitofp", ..=32, _) if to == F32 => {
                let value = self.widen(value, Sign::Signed, types::I32X4);
                self.ins().fcvt_from_sint(ty, value)
            }
            ("uitofp", ..=32, _) if to == F32 => {
                let value = self.widen(value, Sign::Unsigned, types::I32X4);
                self.ins().fcvt_from_uint(ty, value)
            }
            ("fptosi", 32, 32) => self.ins().fcvt_to_sint_sat(ty, value),
            _ => return None,
        })
    }

    /// Extends the first lanes until they are those of `ty`.
    fn widen(&mut self, mut value: clif::Value, sign: Sign, ty: clif::Type) -> clif::Value {
        while self.type_of(value) != ty {
            value = match sign {
                Sign::Signed => self.ins().swiden_low(value),
                Sign::Unsigned => self.ins().uwiden_low(value),
            };
        }
        value
    }

    /// One of two scalars, or lane by lane one of two registers.
    pub(super) fn choose_by(
        &mut self,
        condition: clif::Value,
        set: clif::Value,
        clear: clif::Value,
    ) -> clif::Value {
        if !self.type_of(condition).is_vector() {
            return self.ins().select(condition, set, clear);
        }
        let mask = self.reinterpret(condition, self.type_of(set));
        self.ins().bitselect(mask, set, clear)
    }
}
