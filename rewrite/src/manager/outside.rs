//! Notices when a nested pass changes anything outside its op.
//!
//! Such a change would be lost in a private arena, which only the op's own attributes and regions are
//! copied back from. It is an error in place too, so that the number of ops makes no difference.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};
use toy_ir::{Block, Ir, Op};

/// A hash of IR that must stay as it is.
#[derive(PartialEq)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// Covers the place of `op`, its neighbours and its parent, which is all that a private arena has
    /// around it. None if the op was erased or detached.
    pub(super) fn near(ir: &Ir, op: Op) -> Option<Self> {
        let block = op.is_live(ir).then(|| op.block(ir))??;
        let (region, parent) = (block.region(ir)?, block.parent(ir)?);
        let mut hasher = FxHasher::default();
        hash_connections(ir, op, &mut hasher);
        hash_contents(ir, parent, &mut hasher);
        (op.previous(ir), op.next(ir), block.next(ir)).hash(&mut hasher);
        (region.entry(ir), region.last_block(ir)).hash(&mut hasher);
        for &block in op.successors(ir).iter().chain([&block]) {
            hash_block(ir, block, &mut hasher);
        }
        Some(Self(hasher.finish()))
    }

    /// Covers all of `parent` but the attributes and regions of `targets`.
    pub(super) fn around(ir: &Ir, parent: Op, targets: &[Op]) -> Self {
        let targets: FxHashSet<Op> = targets.iter().copied().collect();
        let (mut hasher, mut walk) = (FxHasher::default(), parent.walk(ir));
        while let Some(op) = walk.next() {
            hash_connections(ir, op, &mut hasher);
            if targets.contains(&op) {
                walk.skip_regions();
                continue;
            }
            hash_contents(ir, op, &mut hasher);
            for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
                hash_block(ir, block, &mut hasher);
            }
        }
        Self(hasher.finish())
    }
}

fn hash_connections(ir: &Ir, op: Op, hasher: &mut impl Hasher) {
    (op, op.block(ir), op.operands(ir), op.successors(ir)).hash(hasher);
    op.results(ir).for_each(|result| result.ty(ir).hash(hasher));
}

fn hash_contents(ir: &Ir, op: Op, hasher: &mut impl Hasher) {
    (op.properties(ir), op.attribute_dictionary(ir)).hash(hasher);
    op.location(ir).hash(hasher);
}

fn hash_block(ir: &Ir, block: Block, hasher: &mut impl Hasher) {
    (block, block.first_op(ir), block.last_op(ir)).hash(hasher);
    (block.argument_types(ir), block.argument_locations(ir)).hash(hasher);
}
