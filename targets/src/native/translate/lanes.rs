//! Moves the lanes of vectors into 128-bit registers and out of them.
//!
//! A vector is a row of leaves like any other value, and a leaf may name a lane of a register. So
//! rearranging lanes takes no code until a register of them is needed, and then none if they
//! already lie in one.

use cranelift_codegen::ir::{self as clif, ConstantData, InstBuilder, types};
use smallvec::SmallVec;
use toy_ir::{Result, Value};

use super::values::Leaves;
use super::{Leaf, Translator};
use crate::native::layout::{Lanes, Scalar, Shape};

/// The bytes of a register, each where it is.
const IN_PLACE: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// One lane of a 128-bit register.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lane {
    register: clif::Value,
    /// The clock at the register's definition.
    clock: u32,
    index: u8,
    /// Whether it is an `i1`, which fills the lane however wide that is.
    is_mask: bool,
}

impl Translator<'_, '_> {
    /// The type of a vector, or of a scalar as one lane.
    pub(super) fn lanes(&mut self, value: Value) -> Result<Lanes> {
        match self.value_layout(value.ty(self.ir))?.shape {
            Shape::Vector(lanes) => Ok(lanes),
            _ => self.scalar(value).map(Lanes::one),
        }
    }

    pub(super) fn result_lanes(&mut self) -> Result<Lanes> {
        self.lanes(self.op.result_at(self.ir, 0))
    }

    /// Adds the leaves of a register, be it a scalar or a vector.
    pub(super) fn unpack(&mut self, register: clif::Value, leaves: &mut Leaves) {
        // Each register counts as an op, so that few are alive however long a vector is.
        self.clock += u32::from(!leaves.is_empty());
        if self.type_of(register).is_vector() {
            leaves.extend(self.lanes_in(register, false));
        } else {
            leaves.push(self.computed(register));
        }
    }

    pub(super) fn lanes_in(
        &self,
        register: clif::Value,
        is_mask: bool,
    ) -> impl Iterator<Item = Leaf> + use<> {
        let clock = self.clock;
        (0..self.type_of(register).lane_count() as u8).map(move |index| {
            Leaf::Lane(Lane {
                register,
                clock,
                index,
                is_mask,
            })
        })
    }

    /// The integer as wide as the lane that holds this `i1`, if one does.
    pub(super) fn mask_holder(&self, leaf: Leaf) -> Option<Scalar> {
        match leaf {
            Leaf::Lane(lane) => Some(Scalar::Integer(self.type_of(lane.register).lane_bits())),
            _ => None,
        }
    }

    pub(super) fn extract(&mut self, lane: Lane) -> clif::Value {
        let register = self.holder(lane);
        let value = self.ins().extractlane(register, lane.index);
        if !lane.is_mask {
            return value;
        }
        let byte = self.resize(value, types::I8);
        self.wrap(byte, 1)
    }

    fn holder(&mut self, lane: Lane) -> clif::Value {
        let leaf = Leaf::Computed(lane.register, lane.clock);
        self.materialize(leaf, self.type_of(lane.register))
    }

    /// The register of one of [`Lanes::groups`], whose leaves begin `leaves`.
    pub(super) fn group_register(&mut self, group: Lanes, leaves: &[Leaf]) -> clif::Value {
        match group.count {
            1 => self.materialize(leaves[0], group.register()),
            count => self.pack(&leaves[..count], group.scalar, group.register()),
        }
    }

    /// A register of the type `ty` whose first lanes are `leaves`. An `i1` fills its lane.
    pub(super) fn pack(&mut self, leaves: &[Leaf], scalar: Scalar, ty: clif::Type) -> clif::Value {
        let is_loose = |leaf: &Leaf| !matches!(leaf, Leaf::Constant(..) | Leaf::Lane(_));
        let mut packed = self.shuffle_together(leaves, scalar, ty);
        // The leaf that is in every lane to begin with.
        let mut filler = None;
        for (index, &leaf) in (0..).zip(leaves).filter(|(_, leaf)| is_loose(leaf)) {
            if filler == Some(leaf) {
                continue;
            }
            let mut value = self.materialize(leaf, scalar.register());
            if scalar == Scalar::BOOL {
                value = self.resize(value, ty.lane_type());
                value = self.ins().ineg(value);
            }
            packed = Some(match packed {
                Some(packed) => self.ins().insertlane(packed, value, index),
                None => {
                    filler = Some(leaf);
                    self.ins().splat(ty, value)
                }
            });
        }
        packed.expect("there is a leaf")
    }

    /// A register that has the constants among `leaves`, and the lanes of other registers, in their
    /// places, if there are any.
    fn shuffle_together(
        &mut self,
        leaves: &[Leaf],
        scalar: Scalar,
        ty: clif::Type,
    ) -> Option<clif::Value> {
        let size = ty.lane_type().bytes() as usize;
        let mut constants = None;
        let mut sources = SmallVec::<[Lane; 4]>::new();
        for (index, &leaf) in leaves.iter().enumerate() {
            if let Some(mut bits) = leaf.bits() {
                if scalar == Scalar::BOOL {
                    bits *= Scalar::Integer(ty.lane_bits()).mask();
                }
                *constants.get_or_insert(0) |= bits << (8 * size * index);
            } else if let Leaf::Lane(lane) = leaf
                && !sources.iter().any(|it| it.register == lane.register)
            {
                sources.push(lane);
            }
        }
        let mut packed = constants.map(|bits| self.immediate(ty, bits));
        // The first source is shuffled only together with the second, or else at the end.
        let mut picks = IN_PLACE;
        for source in sources {
            let register = self.holder(source);
            let source_size = self.type_of(register).lane_type().bytes() as u8;
            let first = if packed.is_some() { 16 } else { 0 };
            for (picks, leaf) in picks.chunks_mut(size).zip(leaves) {
                if let Leaf::Lane(lane) = leaf
                    && lane.register == source.register
                {
                    // Only a mask's lanes can be of another size, and their bytes are all alike.
                    for (byte, pick) in (0..).zip(picks) {
                        *pick = first + lane.index * source_size + byte % source_size;
                    }
                }
            }
            packed = Some(packed.map_or(register, |packed| {
                self.shuffle_bytes(packed, register, std::mem::replace(&mut picks, IN_PLACE))
            }));
        }
        let mut packed = packed?;
        if picks != IN_PLACE {
            packed = self.shuffle_bytes(packed, packed, picks);
        }
        Some(self.reinterpret(packed, ty))
    }

    fn shuffle_bytes(
        &mut self,
        low: clif::Value,
        high: clif::Value,
        picks: [u8; 16],
    ) -> clif::Value {
        let [low, high] = [low, high].map(|it| self.reinterpret(it, types::I8X16));
        let picks = (self.builder.func.dfg.immediates).push(ConstantData::from(&picks[..]));
        self.ins().shuffle(low, high, picks)
    }

    /// Packs the leaves that fill whole registers now, so that not every use has to.
    pub(super) fn settle(&mut self, leaves: &mut [Leaf], scalar: Scalar) {
        let Some(group) = scalar.full_register() else {
            return;
        };
        // The groups of a splat are all the same.
        let (mut before, mut after) = (Leaves::new(), Leaves::new());
        for leaves in leaves.chunks_exact_mut(group.count) {
            if leaves.iter().all(|leaf| leaf.bits().is_some()) {
                continue;
            }
            if *before != *leaves {
                let register = self.group_register(group, leaves);
                self.clock += 1;
                before = Leaves::from_slice(leaves);
                // A register that was there already keeps its age.
                after = match leaves[0] {
                    Leaf::Lane(lane) if lane.register == register => before.clone(),
                    _ => self.lanes_in(register, false).collect(),
                };
            }
            leaves.copy_from_slice(&after);
        }
    }

    pub(super) fn bitcast(&mut self) -> Result {
        let source = self.op.operand(self.ir, 0);
        let (from, to) = (self.lanes(source)?, self.result_lanes()?);
        if from.scalar.width() == to.scalar.width()
            && from.scalar.register() == to.scalar.register()
        {
            return self.forward();
        }
        let leaves = self.regroup(&self.values[&source].clone(), from.scalar, to);
        self.define(leaves)
    }

    /// The bits of `leaves`, from the lowest of the first, as other lanes. Missing ones are zero.
    pub(super) fn regroup(&mut self, leaves: &[Leaf], from: Scalar, to: Lanes) -> Leaves {
        let mut result = Leaves::new();
        if let (Some(source), Some(target)) = (from.full_register(), to.scalar.full_register()) {
            for leaves in leaves.chunks_exact(source.count) {
                let register = self.group_register(source, leaves);
                let register = self.reinterpret(register, target.register());
                self.unpack(register, &mut result);
            }
        }
        let (from_width, width) = (from.width() as usize, to.scalar.width() as usize);
        let ty = to.scalar.register();
        for start in (result.len()..to.count).map(|index| index * width) {
            let mut whole = None;
            let sources = leaves
                .iter()
                .enumerate()
                .take((start + width).div_ceil(from_width));
            for (index, &leaf) in sources.skip(start / from_width) {
                let bits = self.materialize(leaf, from.register());
                let mut bits = self.reinterpret(bits, from.register().as_int());
                let first = index * from_width;
                if first < start {
                    let distance = self.immediate(types::I32, (start - first) as u128);
                    bits = self.ins().ushr(bits, distance);
                }
                let bits = self.resize(bits, ty.as_int());
                let bits = self.shift_left(bits, first.saturating_sub(start) as u32);
                whole = Some(whole.map_or(bits, |whole| self.ins().bor(whole, bits)));
            }
            let whole = self.wrap(whole.expect("a lane starts within the bits"), width as u32);
            let lane = self.reinterpret(whole, ty);
            self.unpack(lane, &mut result);
        }
        result
    }
}
