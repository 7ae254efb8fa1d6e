//! Changes to the subscripts of accesses.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Builder, Ir, Op, OpView, Use, Value, Values};

use super::{AffineAccessOpInterface, AffineValueMap, apply, fold, slots};
use crate::arith;
use crate::memref::{Axis, IndexedAccessOpInterfaceImpl, indexed};

/// The position, among the op's maps, of the one that gives subscripts for the memref `used`.
fn slot_after(ir: &Ir, used: Use) -> Option<usize> {
    let slots = slots::of(ir, used.op);
    slots
        .iter()
        .position(|slot| slot.inputs.start == used.index + 1)
}

/// Whether an affine map gives subscripts for this use of a memref.
pub fn has_subscripts(ir: &Ir, used: Use) -> bool {
    slot_after(ir, used).is_some()
}

/// Sends the subscripts for this use of a memref through `outer`, which has no symbols.
pub fn compose_subscripts(ir: &mut Ir, used: Use, outer: &AffineMap) {
    let wanted = slot_after(ir, used);
    slots::update_if(
        ir,
        used.op,
        |_, _| true,
        |ir, position, applied| {
            if Some(position) == wanted {
                let inner = applied.map.results();
                applied.map = applied.map.with_results(
                    outer
                        .results()
                        .iter()
                        .map(|result| result.replace(inner, &[])),
                );
                applied.canonicalize(ir);
                fold::compose(ir, applied);
            }
        },
    );
}

/// An affine load or store.
#[derive(Clone, Copy)]
pub(super) struct Access(AffineAccessOpInterface);

impl OpView for Access {
    fn cast(ir: &Ir, op: Op) -> Option<Self> {
        op.cast(ir).map(Self)
    }

    fn op(self) -> Op {
        *self.0
    }
}

impl IndexedAccessOpInterfaceImpl for Access {
    fn accessed_memref(self, ir: &Ir) -> Option<Value> {
        Some(self.0.memref(ir))
    }

    fn access_indices(self, builder: &mut Builder) -> Values {
        let map = self.0.map(builder).clone();
        let operands = Values::from(self.0.map_operands(builder));
        let index = |result: &AffineExpr| {
            let applied = AffineValueMap::new(map.with_results([result.clone()]), &operands);
            let index = apply(builder, applied);
            arith::index_value(builder, index)
        };
        map.results().iter().map(index).collect()
    }

    /// The indices must be valid dimensions.
    fn move_access(self, builder: &mut Builder, to: Value, indices: &[Value], _: &[Axis]) {
        indexed::set_place(builder, *self.0, to, indices);
        let map = Attr::affine_map(builder, AffineMap::identity(indices.len() as u32));
        builder.set_attribute(*self.0, "map", Some(map));
    }
}
