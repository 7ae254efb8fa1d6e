//! Keeps one op for each constant, at the start of the enclosing isolated region.
//!
//! The order in which constants end up is MLIR's, because people's tests depend on it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use toy_ir::{Attr, Block, InsertPoint, Ir, Location, Op, OpFlag, OpKind, Type};

use crate::id_set::IdSet;

/// All that describes a constant.
type Properties = SmallVec<[Option<Attr>; 2]>;

pub(super) struct Constants {
    known: FxHashMap<(Block, OpKind, Properties, Type), Op>,
    kept: IdSet,
}

impl Constants {
    pub(super) fn with_capacity(count: usize) -> Self {
        let mut kept = IdSet::default();
        kept.make_room(count);
        let known = FxHashMap::with_capacity_and_hasher(count, Default::default());
        Self { known, kept }
    }

    /// Hoists a constant op, or replaces it with an equal one; says whether it is still there.
    pub(super) fn keep(&mut self, ir: &mut Ir, op: Op) -> bool {
        let Some(result) = op.results(ir).next() else {
            return true;
        };
        let Some(home) = home_of(ir, op).filter(|_| op.regions(ir).is_empty()) else {
            return true;
        };
        let properties = Properties::from_slice(op.properties(ir));
        let first = *self
            .known
            .entry((home, op.kind(ir), properties, result.ty(ir)))
            .or_insert(op);
        // A constant that was moved or merged no longer stands for any one place in the source.
        if first != op {
            ir.replace_op(op, first.results(ir));
            ir.set_location(first, Location::UNKNOWN);
            return false;
        }
        let is_in_place = op.block(ir) == Some(home)
            && op
                .previous(ir)
                .is_none_or(|previous| self.kept.contains(previous.id()));
        if !is_in_place {
            ir.move_op(op, InsertPoint::start(ir, home));
            ir.set_location(op, Location::UNKNOWN);
        }
        self.kept.insert(op.id());
        true
    }
}

/// The entry block of the nearest region that may be isolated.
fn home_of(ir: &Ir, op: Op) -> Option<Block> {
    let is_boundary = |owner: Op| {
        owner.has(ir, OpFlag::IsolatedFromAbove)
            || owner.has(ir, OpFlag::Unregistered)
            || owner.block(ir).is_none()
    };
    op.parent_region(ir)?
        .ancestors(ir)
        .find(|region| region.parent(ir).is_none_or(is_boundary))?
        .entry(ir)
}
