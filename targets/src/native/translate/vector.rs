//! Ops that rearrange a vector's lanes, or combine them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use smallvec::smallvec;
use toy_ir::{Result, Value};
use toy_opdefs::llvm::{
    ExtractElementOp, FastmathFlags, FastmathFlagsAttr, InsertElementOp, MatrixMultiplyOp,
    MatrixTransposeOp, ShuffleVectorOp, VectorExtract, VectorInsert,
};

use super::memory::ACCESS;
use super::values::Leaves;
use super::{Leaf, Translator};
use crate::native::layout::{Lanes, Scalar};

/// What stands for poison.
const POISON: Leaf = Leaf::Constant(0, 0);

/// The most products in one `llvm.intr.matrix.multiply`.
const MAX_PRODUCTS: usize = 1 << 18;

impl Translator<'_, '_> {
    pub(super) fn extract_element(&mut self, op: ExtractElementOp) -> Result {
        let (vector, position) = (op.vector(self.ir), op.position(self.ir));
        let leaf = if let Some(index) = self.known_lane(position) {
            self.values[&vector].get(index).copied().unwrap_or(POISON)
        } else {
            let ty = self.scalar(vector)?.register();
            let (_, address) = self.lane_on_stack(vector, position)?;
            let lane = self.ins().load(ty, ACCESS, address, 0);
            self.computed(lane)
        };
        self.define(smallvec![leaf])
    }

    pub(super) fn insert_element(&mut self, op: InsertElementOp) -> Result {
        let ir = self.ir;
        let (vector, position, value) = (op.vector(ir), op.position(ir), op.value(ir));
        let lanes = self.lanes(vector)?;
        let Some(index) = self.known_lane(position) else {
            let (copy, address) = self.lane_on_stack(vector, position)?;
            let value = self.register(value)?;
            self.ins().store(ACCESS, value, address, 0);
            let registers = self.copied_registers(lanes.groups(), copy);
            return self.define_computed(&registers);
        };
        let mut leaves = self.take(vector);
        if index < lanes.count {
            leaves[index] = self.leaf(value);
            // A splat is an insertion and a shuffle, and needs only the scalar.
            let is_shuffled = op.res(ir).users(ir).all(|it| it.is::<ShuffleVectorOp>(ir));
            if let Some(group) = lanes.scalar.full_register().filter(|_| !is_shuffled) {
                let group = leaves.chunks_mut(group.count).nth(index / group.count);
                self.settle(group.unwrap_or_default(), lanes.scalar);
            }
        }
        self.define(leaves)
    }

    fn known_lane(&self, position: Value) -> Option<usize> {
        let bits = self.leaf(position).bits()?;
        Some(bits.try_into().unwrap_or(usize::MAX))
    }

    /// Copies a vector's registers to the stack. Gives the address of the copy, and that of the lane at
    /// `position`, or of the last if that is out of range.
    fn lane_on_stack(
        &mut self,
        vector: Value,
        position: Value,
    ) -> Result<(clif::Value, clif::Value)> {
        let lanes = self.lanes(vector)?;
        let size = lanes.scalar.register().bytes();
        let copy = self.copy_to_stack(vector)?;
        let index = self.register(position)?;
        let index = self.at_most(index, lanes.count - 1);
        let offset = self.ins().imul_imm_s(index, i64::from(size));
        Ok((copy, self.ins().iadd(copy, offset)))
    }

    /// The lesser of an unsigned integer and `limit`, in 64 bits.
    pub(super) fn at_most(&mut self, value: clif::Value, limit: usize) -> clif::Value {
        let ty = Scalar::Integer(self.type_of(value).bits().max(64)).register();
        let (value, limit) = (self.resize(value, ty), self.immediate(ty, limit as u128));
        let is_less = self.ins().icmp(IntCC::UnsignedLessThan, value, limit);
        let lesser = self.ins().select(is_less, value, limit);
        self.resize(lesser, types::I64)
    }

    /// Defines each lane of the result as the one that `pick` names among those of all the operands.
    fn rearrange(&mut self, pick: impl Fn(usize) -> Option<usize>) -> Result {
        let (ir, op) = (self.ir, self.op);
        let count = self.value_layout(op.result_at(ir, 0).ty(ir))?.leaf_count as usize;
        let (first, last) = (
            op.operand(ir, 0),
            op.operands(ir)[op.operands(ir).len() - 1],
        );
        let scalar = self.scalar(first)?;
        let (first, last) = (&self.values[&first], &self.values[&last]);
        let leaf = |index: usize| {
            *first
                .get(index)
                .unwrap_or_else(|| &last[index - first.len()])
        };
        let mut leaves: Leaves = (0..count)
            .map(|lane| pick(lane).map_or(POISON, leaf))
            .collect();
        self.settle(&mut leaves, scalar);
        self.define(leaves)
    }

    pub(super) fn shuffle(&mut self, op: ShuffleVectorOp) -> Result {
        let mask = op.mask(self.ir);
        self.rearrange(|lane| mask[lane].try_into().ok())
    }

    pub(super) fn extract_part(&mut self, op: VectorExtract) -> Result {
        let start = op.pos(self.ir) as usize;
        self.rearrange(|lane| Some(start + lane))
    }

    pub(super) fn insert_part(&mut self, op: VectorInsert) -> Result {
        let (start, count) = (op.pos(self.ir) as usize, self.result_lanes()?.count);
        let part = start..start + self.lanes(op.srcvec(self.ir))?.count;
        self.rearrange(|lane| {
            Some(if part.contains(&lane) {
                count + lane - start
            } else {
                lane
            })
        })
    }

    pub(super) fn interleave(&mut self) -> Result {
        let half = self.result_lanes()?.count / 2;
        self.rearrange(|lane| Some(lane % 2 * half + lane / 2))
    }

    pub(super) fn deinterleave(&mut self) -> Result {
        let half = self.lanes(self.op.operand(self.ir, 0))?.count / 2;
        self.rearrange(|lane| Some(lane % half * 2 + lane / half))
    }

    pub(super) fn transpose(&mut self, op: MatrixTransposeOp) -> Result {
        let (rows, columns) = (op.rows(self.ir) as usize, op.columns(self.ir) as usize);
        self.rearrange(|lane| Some(lane % columns * rows + lane / columns))
    }

    pub(super) fn step_vector(&mut self) -> Result {
        let Lanes { scalar, count } = self.result_lanes()?;
        self.define(
            (0..count as u128)
                .map(|lane| Leaf::constant(lane & scalar.mask()))
                .collect(),
        )
    }

    /// Each column of the product is a sum of the columns of `lhs`, in their order.
    pub(super) fn multiply_matrices(&mut self, op: MatrixMultiplyOp) -> Result {
        let ir = self.ir;
        let Lanes { scalar, count } = self.result_lanes()?;
        let (rows, depth) = (op.lhs_rows(ir) as usize, op.lhs_columns(ir) as usize);
        if count * depth > MAX_PRODUCTS {
            let message =
                format!("has more than {MAX_PRODUCTS} products, the native back end's limit");
            return Err(op.error(ir, message));
        }
        let (multiply, add) = match scalar {
            Scalar::Integer(_) => ("mul", "add"),
            Scalar::Float(_) => ("fmul", "fadd"),
        };
        let [lhs, rhs] = [op.lhs(ir), op.rhs(ir)].map(|it| self.values[&it].clone());
        let mut leaves = Leaves::new();
        for factors in rhs.chunks(depth) {
            let mut sum = Leaves::new();
            for (column, &factor) in lhs.chunks(rows).zip(factors) {
                let product = self.combine(multiply, scalar, column, &vec![factor; rows])?;
                sum = if sum.is_empty() {
                    product
                } else {
                    self.combine(add, scalar, &sum, &product)?
                };
            }
            leaves.extend(sum);
        }
        self.define(leaves)
    }

    /// Combines the lanes with the binary operation `name`. Only the float reductions that have a
    /// start value depend on the order.
    pub(super) fn reduce(&mut self, name: &str) -> Result {
        let (ir, op) = (self.ir, self.op);
        let (&vector, start) = op.operands(ir).split_last().expect("it has a vector");
        let (scalar, mut leaves) = (self.scalar(vector)?, self.values[&vector].clone());
        let flags = op
            .attribute(ir, "fastmathFlags")
            .and_then(|it| FastmathFlagsAttr::cast(ir, it));
        if start.is_empty() || flags.is_some_and(|it| it.value(ir).contains(FastmathFlags::REASSOC))
        {
            while leaves.len() > 1 {
                let half = leaves.len() / 2;
                let mut fewer =
                    self.combine(name, scalar, &leaves[..half], &leaves[half..][..half])?;
                fewer.extend_from_slice(&leaves[2 * half..]);
                leaves = fewer;
            }
        }
        leaves.insert_many(0, start.iter().map(|&start| self.leaf(start)));
        let mut result = Leaves::from_slice(&leaves[..1]);
        for &leaf in &leaves[1..] {
            result = self.combine(name, scalar, &result, &[leaf])?;
        }
        self.define(result)
    }
}

/// The operation on scalars that a reduction or a `vp` intrinsic has at the end of its name.
pub(super) fn scalar_operation(word: &str) -> &str {
    match word {
        "smax" => "llvm.smax",
        "smin" => "llvm.smin",
        "umax" => "llvm.umax",
        "umin" => "llvm.umin",
        "fmax" => "llvm.maxnum",
        "fmin" => "llvm.minnum",
        "fmaximum" => "llvm.maximum",
        "fminimum" => "llvm.minimum",
        "fma" => "llvm.fma",
        "fmuladd" => "llvm.fmuladd",
        instruction => instruction,
    }
}
