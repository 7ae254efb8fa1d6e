//! Reads through nests that only copy: the loads from the copy become loads from the original.
//!
//! Merging loops cannot serve a nest that needs a buffer both as it is and transposed. This can.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, Value, Values};
use toy_opdefs::affine::{AffineForOp, AffineLoadOp, AffineStoreOp};
use toy_opdefs::memref;

use crate::affine::band::Band;
use crate::analysis::{Aliases, Buffer};

pub(super) fn read_through(ir: &mut Ir, aliases: &mut Aliases, block: Block) {
    for op in block.ops(ir).collect::<Vec<_>>() {
        if op.is_live(ir)
            && let Some(copy) = Transfer::of(ir, aliases, op)
        {
            copy.bypass(ir, block);
        }
    }
}

/// A nest that fills all of a private buffer from another one, which nothing writes afterwards.
struct Transfer {
    nest: Op,
    source: Value,
    target: Value,
    /// From the target's subscripts to the source's.
    map: AffineMap,
    /// The loads from the target, all of which come after the nest.
    loads: Vec<AffineLoadOp>,
}

impl Transfer {
    fn of(ir: &Ir, aliases: &mut Aliases, nest: Op) -> Option<Self> {
        let (band, block) = (Band::of(ir, nest)?, nest.block(ir)?);
        let &[load, store, _] = &band.body(ir).ops(ir).take(4).collect::<Vec<_>>()[..] else {
            return None;
        };
        let (load, store) = (
            load.cast::<AffineLoadOp>(ir)?,
            store.cast::<AffineStoreOp>(ir)?,
        );
        let (source, target, variables) = (load.memref(ir), store.memref(ir), band.variables(ir));
        let covers = |(counted, &size): (&AffineForOp, &i64)| {
            counted.step(ir) == 1
                && counted.lower_bound_map(ir).as_constant() == Some(0)
                && counted.upper_bound_map(ir).as_constant() == Some(size)
        };
        let is_local = |aliases: &mut Aliases, buffer: Value| {
            aliases.buffer(ir, buffer) == Buffer::Private(buffer)
                && buffer.block(ir) == Some(block)
                && buffer.ty(ir).has_identity_layout(ir)
        };
        let is_copy = store.value(ir) == load.result(ir)
            && source != target
            && store.map(ir).is_identity()
            && store.indices(ir) == variables
            && band.loops.iter().zip(target.ty(ir).shape(ir)?).all(covers)
            && is_local(aliases, source)
            && is_local(aliases, target);
        is_copy.then_some(())?;

        let is_later = |user: Op| {
            block
                .ancestor_of(ir, user)
                .is_some_and(|user| nest.is_before(ir, user))
        };
        let stays_the_same = source.users(ir).all(|user| {
            user.is::<AffineLoadOp>(ir)
                || is_final(ir, user, block)
                || user.is::<AffineStoreOp>(ir) && !is_later(user)
        });
        stays_the_same.then_some(())?;
        let others = target
            .users(ir)
            .filter(|&user| user != *store && !is_final(ir, user, block));
        let loads = others
            .map(|user| user.cast::<AffineLoadOp>(ir).filter(|_| is_later(user)))
            .collect::<Option<Vec<_>>>()?;

        let position = |index: &Value| {
            variables
                .iter()
                .position(|variable| variable == index)
                .map(|position| AffineExpr::dim(position as u32))
        };
        let inputs = load
            .indices(ir)
            .iter()
            .map(position)
            .collect::<Option<Vec<_>>>()?;
        let (dims, symbols) = inputs.split_at(load.map(ir).dim_count() as usize);
        let map = load
            .map(ir)
            .replace(dims, symbols, variables.len() as u32, 0);
        (symbols.is_empty() && map.is_projected_permutation()).then_some(Self {
            nest,
            source,
            target,
            map,
            loads,
        })
    }

    fn bypass(self, ir: &mut Ir, block: Block) {
        let mut last = self.nest;
        for load in self.loads {
            let subscripts = load.map(ir);
            let map = subscripts.with_results(
                self.map
                    .results()
                    .iter()
                    .map(|result| result.replace(subscripts.results(), &[])),
            );
            let builder = &mut Builder::before(ir, *load);
            let value = AffineLoadOp::build(
                builder,
                self.source,
                &Values::from(load.indices(builder)),
                map,
            );
            let reader = value
                .defining_op(builder)
                .and_then(|new| block.ancestor_of(builder, new));
            last = reader
                .filter(|&reader| last.is_before(builder, reader))
                .unwrap_or(last);
            builder.replace_op(*load, [value]);
        }
        // The source must now last as long as the target's readers.
        let point = InsertPoint::after(ir, last);
        for free in self
            .source
            .users(ir)
            .filter(|&user| is_final(ir, user, block) && user.is_before(ir, last))
            .collect::<Vec<_>>()
        {
            ir.move_op(free, point);
        }
        ir.erase_op(self.nest);
        self.target
            .users(ir)
            .chain(self.target.defining_op(ir))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|op| ir.erase_op(op));
    }
}

/// Whether `user` frees its buffer, directly in `block`.
fn is_final(ir: &Ir, user: Op, block: Block) -> bool {
    user.is::<memref::DeallocOp>(ir) && user.block(ir) == Some(block)
}
