//! Reads through nests that only copy: the loads from the copy become loads from the original.
//!
//! Merging loops cannot serve a nest that needs a buffer both as it is and transposed. This can.

use rustc_hash::FxHashMap;
use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, Value, Values};
use toy_opdefs::affine::{AffineForOp, AffineLoadOp, AffineStoreOp};
use toy_opdefs::memref;

use crate::affine::band::Band;
use crate::analysis::{AliasAnalysis, Buffer};

pub(super) fn read_through(ir: &mut Ir, aliases: &mut AliasAnalysis, block: Block) {
    let mut writers = Writers::default();
    for op in block.ops(ir).collect::<Vec<_>>() {
        if op.is_live(ir)
            && let Some(copy) = Transfer::of(ir, aliases, &mut writers, op)
        {
            writers.0.remove(&copy.target);
            copy.bypass(ir, block);
        }
    }
}

/// The ops that change each buffer. Many nests may copy one source, so its users are gone through
/// once. A bypass gives it only more loads, and changes no other buffer but the one that it erases.
#[derive(Default)]
struct Writers(FxHashMap<Value, Option<Writes>>);

/// How a buffer is changed.
#[derive(Clone, Copy, Default)]
struct Writes {
    stores: usize,
    /// The last op of the buffer's block that holds a store.
    last: Option<Op>,
    free: Option<Op>,
}

impl Writers {
    /// `None` if anything else is done with the buffer than affine loads and stores, and one
    /// `dealloc` directly in its block.
    fn of(&mut self, ir: &Ir, buffer: Value) -> Option<Writes> {
        *self.0.entry(buffer).or_insert_with(|| {
            let (block, mut writes) = (buffer.block(ir)?, Writes::default());
            for user in buffer.users(ir) {
                let holder = block.ancestor_of(ir, user)?;
                if user.is::<AffineStoreOp>(ir) {
                    writes.stores += 1;
                    let later = writes.last.filter(|&last| holder.is_before(ir, last));
                    writes.last = later.or(Some(holder));
                } else if user.is::<memref::DeallocOp>(ir) && user == holder {
                    writes.free.replace(user).is_none().then_some(())?;
                } else {
                    user.cast::<AffineLoadOp>(ir)?;
                }
            }
            Some(writes)
        })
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
    /// The `dealloc` of the source.
    free: Option<Op>,
}

impl Transfer {
    fn of(ir: &Ir, aliases: &mut AliasAnalysis, writers: &mut Writers, nest: Op) -> Option<Self> {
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
        let is_local = |aliases: &mut AliasAnalysis, buffer: Value| {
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
        let (of_source, of_target) = (writers.of(ir, source)?, writers.of(ir, target)?);
        (of_target.stores == 1 && !of_source.last.is_some_and(is_later)).then_some(())?;
        let others = target
            .users(ir)
            .filter(|&user| user != *store && Some(user) != of_target.free);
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
            free: of_source.free,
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
        if let Some(free) = self.free.filter(|free| free.is_before(ir, last)) {
            ir.move_op(free, InsertPoint::after(ir, last));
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
