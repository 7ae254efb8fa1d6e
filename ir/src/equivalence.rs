//! Whether two ops compute the same thing.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::{Block, Ir, Op, OpFlag, Value, Values};

impl Op {
    /// A hash that is the same for [equivalent](Op::is_equivalent) ops.
    pub fn structural_hash(self, ir: &Ir) -> u64 {
        let mut hasher = FxHasher::default();
        (
            self.kind(ir),
            self.properties(ir),
            self.attribute_dictionary(ir),
        )
            .hash(&mut hasher);
        self.results(ir)
            .for_each(|result| result.ty(ir).hash(&mut hasher));
        if self.has(ir, OpFlag::Commutative) {
            let spread = |value: &Value| {
                (value.id() as u64 + 1)
                    .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                    .rotate_left(29)
            };
            self.operands(ir)
                .iter()
                .map(spread)
                .fold(0, u64::wrapping_add)
                .hash(&mut hasher);
        } else {
            self.operands(ir).hash(&mut hasher);
        }
        // Without this, all the `scf.if`s on one condition would collide.
        for inner in self.walk(ir).skip(1).take(16) {
            (inner.kind(ir), inner.properties(ir)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether the two ops are the same but for their locations, the values that they define, and
    /// the order of the operands of commutative ops.
    pub fn is_equivalent(self, ir: &Ir, other: Op) -> bool {
        let mut pairing = Pairing::default();
        if self.regions(ir).is_empty() {
            return have_same_parts(ir, self, other)
                && pairing.have_same_references(ir, self, other);
        }
        // The walks stay in step because paired blocks are checked to be equally long.
        let pairs = || self.walk(ir).zip(other.walk(ir));
        pairs().all(|(left, right)| {
            have_same_parts(ir, left, right) && pairing.pair_definitions(ir, left, right)
        }) && pairs().all(|(left, right)| pairing.have_same_references(ir, left, right))
    }
}

fn have_same_parts(ir: &Ir, left: Op, right: Op) -> bool {
    left.kind(ir) == right.kind(ir)
        && left.properties(ir) == right.properties(ir)
        && left.attribute_dictionary(ir) == right.attribute_dictionary(ir)
        && left.regions(ir).len() == right.regions(ir).len()
        && left
            .results(ir)
            .map(|value| value.ty(ir))
            .eq(right.results(ir).map(|value| value.ty(ir)))
}

/// The values and blocks of the right op that stand where those of the left one do.
#[derive(Default)]
struct Pairing {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Pairing {
    fn pair_definitions(&mut self, ir: &Ir, left: Op, right: Op) -> bool {
        self.values.extend(left.results(ir).zip(right.results(ir)));
        left.regions(ir)
            .iter()
            .zip(right.regions(ir))
            .all(|(left, right)| {
                left.blocks(ir).count() == right.blocks(ir).count()
                    && left.blocks(ir).zip(right.blocks(ir)).all(|(left, right)| {
                        self.blocks.insert(left, right);
                        self.values.extend(
                            left.arguments(ir)
                                .iter()
                                .copied()
                                .zip(right.arguments(ir).iter().copied()),
                        );
                        left.argument_types(ir) == right.argument_types(ir)
                            && left.ops(ir).count() == right.ops(ir).count()
                    })
            })
    }

    fn have_same_references(&self, ir: &Ir, left: Op, right: Op) -> bool {
        let paired = |value: &Value| *self.values.get(value).unwrap_or(value);
        let mut expected: Values = left.operands(ir).iter().map(paired).collect();
        let mut actual = Values::from(right.operands(ir));
        if left.has(ir, OpFlag::Commutative) {
            for values in [&mut expected, &mut actual] {
                values.sort_unstable_by_key(|value| value.id());
            }
        }
        let successors = left
            .successors(ir)
            .iter()
            .map(|block| self.blocks.get(block).unwrap_or(block));
        expected == actual && successors.eq(right.successors(ir))
    }
}
