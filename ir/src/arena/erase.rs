//! Erasing ops, blocks and arguments, and reusing their slots later.
//!
//! What is erased may still have uses, so that dead cycles can go in any order. Those uses must be
//! gone by the time the IR is verified.

use smallvec::SmallVec;

use super::pool::Span;
use super::{Block, Change, Ir, Op, Region, Value, Values};

/// What was erased since the last [`Ir::reclaim`].
#[derive(Default)]
pub(super) struct Erased {
    ops: Vec<Op>,
    /// Results that had no uses when their op was erased, and results that had.
    unused_results: Vec<Span>,
    used_results: Vec<Span>,
    blocks: Vec<Block>,
    regions: Vec<Region>,
    arguments: Vec<Value>,
}

impl Erased {
    pub(super) fn clear(&mut self) {
        self.ops.clear();
        self.unused_results.clear();
        self.used_results.clear();
        self.blocks.clear();
        self.regions.clear();
        self.arguments.clear();
    }
}

type Pending = SmallVec<[Block; 8]>;

impl Ir {
    /// Erases an op and everything within it.
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        self.detach_op(op);
        let mut pending = Pending::new();
        self.bury_op(op, &mut pending);
        if !pending.is_empty() {
            self.bury_blocks(pending);
        }
    }

    /// Replaces the results of `op` with `values`, and erases it.
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: impl IntoIterator<Item = Value>) {
        let (mut results, mut given) = (op.results(self), 0);
        let count = results.len();
        for value in values {
            given += 1;
            if let Some(result) = results.next() {
                self.replace_all_uses(result, value);
                self.pass_name(result, value);
            }
        }
        assert!(
            given == count,
            "expected a value for each of the {count} results of '{}', but got {given}",
            op.name(self)
        );
        self.erase_op(op);
    }

    /// Erases a block and everything within it.
    pub fn erase_block(&mut self, block: Block) {
        self.detach_block(block);
        self.bury_blocks(SmallVec::from_slice(&[block]));
    }

    /// Erases all the blocks of a region.
    pub fn clear_region(&mut self, region: Region) {
        while let Some(block) = region.last_block(self) {
            self.erase_block(block);
        }
    }

    /// Erases each argument of `block` whose position `doomed` accepts.
    pub fn erase_arguments(&mut self, block: Block, mut doomed: impl FnMut(usize) -> bool) {
        let data = block.data_mut(self);
        let arguments = std::mem::take(&mut data.arguments);
        let locations = std::mem::take(&mut data.argument_locations);
        for (index, (argument, location)) in arguments.into_iter().zip(locations).enumerate() {
            if doomed(index) {
                self.bury_argument(argument);
            } else {
                let data = block.data_mut(self);
                data.arguments.push(argument);
                data.argument_locations.push(location);
            }
        }
    }

    /// Lets new IR reuse the memory of what was erased. Nothing may still hold an erased handle:
    /// the pass manager calls this between passes. While a journal is on, it does nothing.
    #[doc(hidden)]
    pub fn reclaim(&mut self) {
        if self.journal.is_some() {
            return;
        }
        let mut erased = std::mem::take(&mut self.erased);
        let one = |id: usize| Span {
            start: id as u32,
            length: 1,
        };
        if let Some(names) = &mut self.names {
            let results = erased.unused_results.iter().chain(&erased.used_results);
            let results = results
                .flat_map(|span| span.range())
                .map(|id| Value::at(id as u32));
            for value in results.chain(erased.arguments.iter().copied()) {
                names.values.remove(&value);
            }
            erased
                .blocks
                .iter()
                .for_each(|block| _ = names.blocks.remove(block));
        }
        // Debug builds keep the slots dead, so that a stale handle is always caught.
        if !cfg!(debug_assertions) {
            for op in erased.ops.iter().rev() {
                self.ops.release(one(op.id()));
            }
            for &results in erased.unused_results.iter().rev() {
                self.values.release(results);
            }
            for &results in erased.used_results.iter().rev() {
                let values = self.values.run(results);
                if values.iter().all(|value| value.first_use.is_none()) {
                    self.values.release(results);
                }
            }
            for value in &erased.arguments {
                if self.values.items[value.id()].first_use.is_none() {
                    self.values.release(one(value.id()));
                }
            }
            for block in &erased.blocks {
                if self.blocks.items[block.id()].first_use.is_none() {
                    self.blocks.release(one(block.id()));
                }
            }
            erased
                .regions
                .iter()
                .for_each(|region| self.regions.release(one(region.id())));
        }
        erased.clear();
        self.erased = erased;
    }

    fn bury_blocks(&mut self, mut pending: Pending) {
        while let Some(block) = pending.pop() {
            let mut next = block.first_op(self);
            while let Some(op) = next {
                next = op.next(self);
                self.unindex_symbol(op);
                self.bury_op(op, &mut pending);
            }
            let arguments: Values = std::mem::take(&mut block.data_mut(self).arguments);
            arguments
                .into_iter()
                .for_each(|argument| self.bury_argument(argument));
            block.data_mut(self).live = false;
            self.erased.blocks.push(block);
        }
    }

    fn bury_op(&mut self, op: Op, pending: &mut Pending) {
        let data = op.data_mut(self);
        data.live = false;
        let (operands, successors, results, regions) =
            (data.operands, data.successors, data.results, data.regions);
        let properties = Span {
            start: data.properties,
            length: data.kind.decl().properties.len() as u32,
        };
        self.remove_uses::<Value>(operands);
        if successors.length > 0 {
            self.remove_uses::<Block>(successors);
        }
        let mut is_used = false;
        for result in &mut self.values.items[results.range()] {
            result.live = false;
            is_used |= result.first_use.is_some();
        }
        if is_used {
            self.erased.used_results.push(results);
        } else if results.length > 0 {
            self.erased.unused_results.push(results);
        }
        for slot in regions.range() {
            let region = self.region_lists.items[slot];
            region.blocks(self).for_each(|block| pending.push(block));
            region.data_mut(self).live = false;
            self.erased.regions.push(region);
        }
        self.region_lists.release(regions);
        self.properties.release(properties);
        self.erased.ops.push(op);
        self.record(Change::Erased(op));
    }

    fn bury_argument(&mut self, argument: Value) {
        argument.data_mut(self).live = false;
        self.erased.arguments.push(argument);
    }
}
