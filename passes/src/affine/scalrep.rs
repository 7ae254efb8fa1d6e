//! `affine-scalrep`: walks each block with a table of the elements whose values are known.

mod subscripts;

use rustc_hash::FxHashMap;
use toy_ir::{Block, Ir, Op, OpFlag, Result, Value};
use toy_opdefs::affine::{AffineStoreOp, legalize_symbols};
use toy_opdefs::memref;

use super::AffineScalarReplacement;
use crate::analysis::{AffineAccess, AliasAnalysis, Buffer, Dependence, Footprint, MemoryAccess};
use crate::{Pass, PassRun};
use subscripts::{Subscripts, Sums};

/// How many elements are remembered for each private buffer, and for all other memory together.
const CAPACITY: usize = 64;

impl Pass for AffineScalarReplacement {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let mut forwarder = Forwarder::default();
        forwarder.regions_of(ir, root);
        erase_unread_buffers(ir, root, &mut forwarder.aliases);
        legalize_symbols(ir, root);
        Ok(())
    }
}

#[derive(Default)]
struct Forwarder {
    aliases: AliasAnalysis,
    sums: Sums,
    /// Private buffers each have their own list; `None` is the rest of memory.
    known: FxHashMap<Option<Buffer>, Vec<Known>>,
}

/// An element and its value.
struct Known {
    element: Element,
    buffer: Buffer,
    value: Value,
    block: Block,
    /// Whether the access is a store whose element nothing may have read since.
    is_unread: bool,
}

/// An element, as an access names it.
struct Element {
    access: AffineAccess,
    subscripts: Subscripts,
}

impl Element {
    /// Whether the two are the same, if that is plain to see. The values in their subscripts must
    /// not have changed between them.
    fn compare(&self, ir: &Ir, other: &Self) -> Option<bool> {
        let (ours, theirs) = (self.access, other.access);
        (ours.memref(ir) == theirs.memref(ir)).then_some(())?;
        self.subscripts.compare(&other.subscripts).or_else(|| {
            (ours.map_operands(ir) == theirs.map_operands(ir) && ours.map(ir) == theirs.map(ir))
                .then_some(true)
        })
    }

    /// Whether the two may be the same, under the same assumption. Their buffers may alias.
    fn may_overlap(&self, ir: &Ir, other: &Self) -> bool {
        self.compare(ir, other).unwrap_or_else(|| {
            Dependence::new(ir, [self.access, other.access], [None, None]).is_feasible()
        })
    }
}

impl Forwarder {
    fn regions_of(&mut self, ir: &mut Ir, op: Op) {
        // What is known outside holds within an op that runs its regions at once, if at all.
        let outer = (!op.has(ir, OpFlag::RecursiveMemoryEffects)
            || op.has(ir, OpFlag::IsolatedFromAbove))
        .then(|| std::mem::take(&mut self.known));
        let blocks: Vec<Block> = op
            .regions(ir)
            .iter()
            .filter(|region| !region.is_graph(ir))
            .flat_map(|region| region.blocks(ir))
            .collect();
        for block in blocks {
            let mut lists = Vec::new();
            for inner in block.ops(ir).collect::<Vec<_>>() {
                lists.extend(self.step(ir, inner, block));
            }
            for list in lists {
                self.known
                    .entry(list)
                    .or_default()
                    .retain(|known| known.block != block);
            }
        }
        if let Some(outer) = outer {
            self.known = outer;
        }
    }

    /// Takes account of one op, and returns the list to which that added.
    fn step(&mut self, ir: &mut Ir, op: Op, block: Block) -> Option<Option<Buffer>> {
        let Some(access) = AffineAccess::of(ir, op) else {
            if let Some(apply) = op.cast(ir) {
                self.sums.learn(ir, apply);
            }
            if !self.known.is_empty() {
                Footprint::of(ir, &mut self.aliases, op)
                    .accesses
                    .iter()
                    .for_each(|access| self.disturb(ir, access, None));
            }
            self.regions_of(ir, op);
            return None;
        };
        let (buffer, value, writes) = (
            self.aliases.buffer(ir, access.memref(ir)),
            access.value(ir),
            access.is_write(ir),
        );
        let element = Element {
            access,
            subscripts: self.sums.subscripts(ir, access),
        };
        let key = buffer.is_private().then_some(buffer);
        let list = self.known.entry(key).or_default();
        match list
            .iter()
            .rposition(|known| known.element.compare(ir, &element) == Some(true))
        {
            Some(position) if !writes => {
                ir.replace_op(op, [list[position].value]);
                return None;
            }
            Some(position) if list[position].is_unread && list[position].block == block => {
                ir.erase_op(**list.remove(position).element.access)
            }
            _ => {}
        }
        self.disturb(
            ir,
            &MemoryAccess {
                op,
                buffer,
                writes,
                element: Some(access),
            },
            Some(&element),
        );
        let list = self.known.entry(key).or_default();
        if list.len() == CAPACITY {
            list.remove(0);
        }
        list.push(Known {
            element,
            buffer,
            value,
            block,
            is_unread: writes,
        });
        Some(key)
    }

    /// Forgets what a write may change, and notes what a read may see. Subscripts count only for
    /// the op at hand, with its `element`: those within a loop take many values.
    fn disturb(&mut self, ir: &Ir, access: &MemoryAccess, element: Option<&Element>) {
        let Some(list) = self
            .known
            .get_mut(&access.buffer.is_private().then_some(access.buffer))
        else {
            return;
        };
        let may_overlap = |known: &Known| {
            known.buffer.may_alias(access.buffer)
                && element.is_none_or(|element| known.element.may_overlap(ir, element))
        };
        if access.writes {
            list.retain(|known| !may_overlap(known));
        } else {
            list.iter_mut()
                .filter(|known| known.is_unread && may_overlap(known))
                .for_each(|known| known.is_unread = false);
        }
    }
}

fn erase_unread_buffers(ir: &mut Ir, root: Op, aliases: &mut AliasAnalysis) {
    let results = root
        .walk(ir)
        .flat_map(|op| op.results(ir))
        .filter(|result| result.ty(ir).is_memref(ir));
    let buffers: Vec<Value> = results
        .filter(|&result| aliases.buffer(ir, result) == Buffer::Private(result))
        .collect();
    // Later buffers go first: the loads that fed their stores may be all that reads earlier ones.
    for buffer in buffers.into_iter().rev() {
        let only_changes = |user: Op| {
            user.is::<AffineStoreOp>(ir)
                || user.is::<memref::StoreOp>(ir)
                || user.is::<memref::DeallocOp>(ir)
        };
        if !buffer.is_live(ir) || !buffer.users(ir).all(only_changes) {
            continue;
        }
        let mut operands = Vec::new();
        for user in buffer.users(ir).collect::<Vec<_>>() {
            operands.extend_from_slice(user.operands(ir));
            ir.erase_op(user);
        }
        erase_unused(ir, operands);
    }
}

/// Erases the ops that define these values, and in turn their operands, where nothing needs them.
pub(crate) fn erase_unused(ir: &mut Ir, mut values: Vec<Value>) {
    while let Some(value) = values.pop() {
        if value.is_live(ir)
            && let Some(dead) = value.defining_op(ir).filter(|op| op.is_trivially_dead(ir))
        {
            values.extend_from_slice(dead.operands(ir));
            ir.erase_op(dead);
        }
    }
}
