//! Ops that act on some lanes only: masked access to memory, and the `vp` intrinsics.
//!
//! A lane that is masked off reads or writes a spare place on the stack, so it needs no branch.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use smallvec::smallvec;
use toy_ir::{Result, Value};

use super::values::Leaves;
use super::vector::scalar_operation;
use super::{Leaf, Translator};
use crate::native::attributes::refuse;
use crate::native::layout::{Lanes, Scalar};

/// Where the lanes of an access lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// As in a vector at the address.
    Whole,
    /// Each at its own address.
    Scattered,
    /// From the address on, but only those that the mask sets.
    Compressed,
    /// From the address on, as many bytes apart as the next operand says.
    Strided,
}

/// Gives the address of one lane after another.
enum Addresses {
    Listed(smallvec::IntoIter<[Leaf; 1]>),
    Stepping {
        next: Leaf,
        stride: Leaf,
        is_compressed: bool,
    },
}

impl Translator<'_, '_> {
    /// The lanes that a `vp` intrinsic acts on: those of its mask, at `index`, below its length.
    fn active_lanes(&mut self, index: usize) -> Result<Leaves> {
        let mut mask = self.operand_leaves(index);
        let &length = self.op.operands(self.ir).last().expect("it has a length");
        if let Some(length) = self.leaf(length).bits() {
            let inactive = mask.iter_mut().skip(length as usize);
            inactive.for_each(|lane| *lane = Leaf::constant(0));
            return Ok(mask);
        }
        let length = self.register(length)?;
        let below = self.lanes_below(length, mask.len());
        self.combine("and", Scalar::BOOL, &below, &mask)
    }

    pub(super) fn active_lane_mask(&mut self) -> Result {
        let count = self.result_lanes()?.count;
        let (base, bound) = (self.operand(0)?, self.operand(1)?);
        let distance = self.ins().isub(bound, base);
        let zero = self.immediate(self.type_of(base), 0);
        let length = self.if_below(base, bound, distance, zero);
        let mask = self.lanes_below(length, count);
        self.define(mask)
    }

    /// A mask of `count` lanes, of which the first `length` are set.
    fn lanes_below(&mut self, length: clif::Value, count: usize) -> Leaves {
        let length = self.at_most(length, count);
        let length = self.resize(length, types::I32);
        let lengths = self.ins().splat(types::I32X4, length);
        let mut mask = Leaves::new();
        for first in (0..count as u128).step_by(4) {
            let numbers = (0..4).map(|lane| (first + lane) << (32 * lane)).sum();
            let numbers = self.immediate(types::I32X4, numbers);
            let below = self.ins().icmp(IntCC::SignedLessThan, numbers, lengths);
            self.clock += 1;
            mask.extend(self.lanes_in(below, true));
        }
        mask.truncate(count);
        mask
    }

    /// Translates the `vp` intrinsic whose name ends in `word`, if it does not touch memory.
    pub(super) fn predicated(&mut self, word: &str) -> Result {
        let operands = self.op.operands(self.ir);
        let inputs = &operands[..operands.len() - 2];
        if let Some(word) = word.strip_prefix("reduce.") {
            return self.predicated_reduce(scalar_operation(word), inputs[0], inputs[1]);
        }
        let scalar = self.result_lanes()?.scalar;
        let leaves = match word {
            "select" | "merge" => {
                let (mask, set, clear) = (
                    self.active_lanes(0)?,
                    self.operand_leaves(1),
                    self.operand_leaves(2),
                );
                self.blend(&mask, scalar, &set, &clear)
            }
            // A lane that is not active must not trap.
            "sdiv" | "udiv" | "srem" | "urem" => {
                let (mask, lhs, rhs) = (
                    self.active_lanes(2)?,
                    self.operand_leaves(0),
                    self.operand_leaves(1),
                );
                let rhs = self.blend(&mask, scalar, &rhs, &vec![Leaf::constant(1); rhs.len()]);
                self.combine(word, scalar, &lhs, &rhs)?
            }
            // Any value will do for the others.
            _ => return self.operation(scalar_operation(word), inputs),
        };
        self.define(leaves)
    }

    fn predicated_reduce(&mut self, name: &str, start: Value, vector: Value) -> Result {
        let (scalar, mask) = (self.scalar(start)?, self.active_lanes(2)?);
        let mut result: Leaves = smallvec![self.leaf(start)];
        for (lane, is_set) in self.values[&vector].clone().into_iter().zip(mask) {
            let next = self.combine(name, scalar, &result, &[lane])?;
            result = self.blend(&[is_set], scalar, &next, &result);
        }
        self.define(result)
    }

    /// Reads the lanes that the mask sets. The others are passed through, or else poison.
    pub(super) fn masked_load(&mut self, access: Access) -> Result {
        let (ir, lanes) = (self.ir, self.result_lanes()?);
        let rest = match *self.op.operands(ir) {
            [_, _, rest] if rest.ty(ir).is_vector(ir) => self.operand_leaves(2),
            _ => smallvec![Leaf::constant(0); lanes.count],
        };
        let (mut addresses, mask) = self.prepare(access, lanes.scalar, 0)?;
        let spare = Leaf::Slot(self.stack_slot(16, 16));
        let mut leaves = Leaves::new();
        for group in groups(access, lanes) {
            let (mask, rest) = (&mask[leaves.len()..], &rest[leaves.len()..]);
            let loaded = self.access_group(
                group,
                mask,
                &mut addresses,
                |this, address| Some(this.load_group(group, address, 0)),
                |this, addresses| {
                    let mut lanes = Leaves::from_slice(&rest[..group.count]);
                    for (lane, &is_set) in lanes.iter_mut().zip(mask) {
                        if let Some(address) = this.next_address(addresses, is_set, spare) {
                            let loaded = this.load_scalar(group.scalar, address, 0);
                            let loaded = [this.computed(loaded)];
                            *lane = this.blend(&[is_set], group.scalar, &loaded, &[*lane])[0];
                        }
                    }
                    Some(this.group_register(group, &lanes))
                },
            );
            self.unpack(loaded.expect("both ways give a value"), &mut leaves);
        }
        self.define(leaves)
    }

    /// Writes the lanes that the mask sets of the first operand.
    pub(super) fn masked_store(&mut self, access: Access) -> Result {
        let (lanes, leaves) = (
            self.lanes(self.op.operand(self.ir, 0))?,
            self.operand_leaves(0),
        );
        let (mut addresses, mask) = self.prepare(access, lanes.scalar, 1)?;
        let spare = Leaf::Slot(self.stack_slot(16, 16));
        let mut start = 0;
        for group in groups(access, lanes) {
            let (mask, leaves) = (&mask[start..], &leaves[start..][..group.count]);
            self.access_group(
                group,
                mask,
                &mut addresses,
                |this, address| {
                    this.store_lanes(group, leaves, address, 0);
                    None
                },
                |this, addresses| {
                    for (&leaf, &is_set) in leaves.iter().zip(mask) {
                        if let Some(address) = this.next_address(addresses, is_set, spare) {
                            this.store_lanes(Lanes::one(group.scalar), &[leaf], address, 0);
                        }
                    }
                    None
                },
            );
            (start, self.clock) = (start + group.count, self.clock + 1);
        }
        Ok(())
    }

    /// Reads the operands from `index` on: the address, any stride, the mask, and then a length or the
    /// lanes to pass through, if there is either. Gives the addresses and the mask.
    fn prepare(
        &mut self,
        access: Access,
        scalar: Scalar,
        index: usize,
    ) -> Result<(Addresses, Leaves)> {
        let (ir, op) = (self.ir, self.op);
        // LLVM itself finds such lanes in one place under a constant mask, and else in another.
        if access == Access::Whole && scalar.width() != scalar.register().bits() {
            let what = format_args!("a mask over 'i{}' lanes in memory", scalar.width());
            return Err(refuse(ir, op, what));
        }
        let mut stride = Leaf::constant(scalar.register().bytes().into());
        if access == Access::Strided {
            let (width, bytes) = (
                self.scalar(op.operand(ir, index + 1))?.width(),
                self.operand(index + 1)?,
            );
            let bytes = self.resize_signed(bytes, width, types::I64);
            stride = self.computed(bytes);
        }
        let addresses = match access {
            Access::Scattered => Addresses::Listed(self.operand_leaves(index).into_iter()),
            _ => Addresses::Stepping {
                next: self.leaf(op.operand(ir, index)),
                stride,
                is_compressed: access == Access::Compressed,
            },
        };
        let mask = index + 1 + usize::from(access == Access::Strided);
        let mask = match op.operands(ir).get(mask + 1) {
            Some(length) if length.ty(ir).is_integer(ir) => self.active_lanes(mask)?,
            _ => self.operand_leaves(mask),
        };
        Ok((addresses, mask))
    }

    /// Accesses a register's worth of lanes `at_once` if the mask sets them all, and else `by_lane`.
    /// Both give the register that was read, if any.
    fn access_group(
        &mut self,
        group: Lanes,
        mask: &[Leaf],
        addresses: &mut Addresses,
        at_once: impl FnOnce(&mut Self, clif::Value) -> Option<clif::Value>,
        by_lane: impl FnOnce(&mut Self, &mut Addresses) -> Option<clif::Value>,
    ) -> Option<clif::Value> {
        let (
            2..,
            &mut Addresses::Stepping {
                ref mut next,
                stride,
                ..
            },
        ) = (group.count, &mut *addresses)
        else {
            return by_lane(self, addresses);
        };
        let (mask, first) = (&mask[..group.count], self.materialize(*next, types::I64));
        let mut within = Addresses::Stepping {
            next: self.computed(first),
            stride,
            is_compressed: false,
        };
        let after = self.ins().iadd_imm_s(first, 16);
        *next = self.computed(after);
        if mask.iter().all(|lane| lane.bits() == Some(1)) {
            return at_once(self, first);
        } else if mask.iter().any(|lane| lane.bits() == Some(0)) {
            return by_lane(self, &mut within);
        }
        let [all, some, done] = [(); 3].map(|()| self.builder.create_block());
        let mask = self.pack(mask, Scalar::BOOL, group.register().as_int());
        let is_full = self.ins().vall_true(mask);
        self.ins().brif(is_full, all, &[], some, &[]);
        self.builder.switch_to_block(all);
        let read = at_once(self, first);
        self.ins().jump(done, read.map(BlockArg::from).as_slice());
        self.builder.switch_to_block(some);
        self.builder.set_cold_block(some);
        // What only this way does brings no value nearer to the stack.
        let clock = self.clock;
        let read = by_lane(self, &mut within);
        self.clock = clock;
        self.ins().jump(done, read.map(BlockArg::from).as_slice());
        self.builder.switch_to_block(done);
        read.map(|_| self.builder.append_block_param(done, group.register()))
    }

    /// The address to use for the next lane, unless that is known to be masked off.
    fn next_address(
        &mut self,
        addresses: &mut Addresses,
        is_set: Leaf,
        spare: Leaf,
    ) -> Option<clif::Value> {
        let address = match addresses {
            Addresses::Listed(list) => list.next()?,
            Addresses::Stepping {
                next,
                stride,
                is_compressed,
            } => {
                let address = *next;
                let [from, stride] = [address, *stride].map(|it| self.materialize(it, types::I64));
                let after = self.ins().iadd(from, stride);
                *next = self.computed(after);
                if *is_compressed {
                    *next = self.blend(&[is_set], Scalar::POINTER, &[*next], &[address])[0];
                }
                address
            }
        };
        if is_set.bits() == Some(0) {
            return None;
        }
        let address = self.blend(&[is_set], Scalar::POINTER, &[address], &[spare])[0];
        Some(self.materialize(address, types::I64))
    }
}

/// The lanes that may be accessed together.
fn groups(access: Access, lanes: Lanes) -> Vec<Lanes> {
    match access {
        Access::Whole => lanes.groups().collect(),
        _ => vec![Lanes::one(lanes.scalar); lanes.count],
    }
}
