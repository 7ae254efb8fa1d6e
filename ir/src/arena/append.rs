//! Moving the whole contents of one arena into another.
//!
//! Each table goes to the end of its counterpart, and the numbers in it grow by the counterpart's
//! length. That is far quicker than making each op again.

use std::num::NonZeroU32;

use super::pool::Span;
use super::{Block, BlockData, Ir, Op, OpData, Region, RegionData, Value, ValueData};

/// How the handles of an arena changed when it was appended to another.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Shift {
    ops: u32,
    blocks: u32,
    regions: u32,
    values: u32,
}

impl Shift {
    /// What `op` has become.
    #[inline]
    pub fn op(self, op: Op) -> Op {
        Op(op.0.saturating_add(self.ops))
    }

    #[inline]
    pub(crate) fn block(self, block: Block) -> Block {
        Block(block.0.saturating_add(self.blocks))
    }

    #[inline]
    fn region(self, region: Region) -> Region {
        Region(region.0.saturating_add(self.regions))
    }

    #[inline]
    pub(crate) fn value(self, value: Value) -> Value {
        Value(value.0.saturating_add(self.values))
    }
}

impl Ir {
    /// Takes over all that `other`, an arena of the same context, holds, and leaves that empty.
    #[doc(hidden)]
    pub fn append(&mut self, other: &mut Ir) -> Shift {
        let shift = Shift {
            ops: self.ops.end(),
            blocks: self.blocks.end(),
            regions: self.regions.end(),
            values: self.values.end(),
        };
        let op = |op: Option<Op>| op.map(|op| shift.op(op));
        let block = |block: Option<Block>| block.map(|block| shift.block(block));
        let head = |head: Option<NonZeroU32>, by| head.map(|slot| slot.saturating_add(by));
        let span = |span: Span, by: u32| Span {
            start: span.start + by,
            ..span
        };

        let operands = self
            .operands
            .append(&mut other.operands, shift, |value| shift.value(value));
        let successors = self
            .successors
            .append(&mut other.successors, shift, |block| shift.block(block));
        let properties = self.properties.append(&mut other.properties, |attr| attr);
        let region_lists = self
            .region_lists
            .append(&mut other.region_lists, |region| shift.region(region));
        self.ops.append(&mut other.ops, |data| OpData {
            parent: block(data.parent),
            previous: op(data.previous),
            next: op(data.next),
            operands: span(data.operands, operands),
            results: span(data.results, shift.values),
            successors: span(data.successors, successors),
            regions: span(data.regions, region_lists),
            properties: data.properties + properties,
            ..data
        });
        self.blocks.append(&mut other.blocks, |mut data| {
            for argument in &mut data.arguments {
                *argument = shift.value(*argument);
            }
            BlockData {
                parent: data.parent.map(|region| shift.region(region)),
                previous: block(data.previous),
                next: block(data.next),
                first: op(data.first),
                last: op(data.last),
                first_use: head(data.first_use, successors),
                ..data
            }
        });
        self.regions.append(&mut other.regions, |data| RegionData {
            parent: op(data.parent),
            next: data.next.map(|region| shift.region(region)),
            first: block(data.first),
            last: block(data.last),
            ..data
        });
        self.values.append(&mut other.values, |data| ValueData {
            first_use: head(data.first_use, operands),
            owner: data.owner.saturating_add(if data.is_argument {
                shift.blocks
            } else {
                shift.ops
            }),
            ..data
        });
        for ((block, name), ops) in other.symbols.drain() {
            let ops = ops.iter().map(|&op| shift.op(op)).collect();
            self.symbols.insert((shift.block(block), name), ops);
        }
        if let Some(given) = other.names.take() {
            let names = self.names.get_or_insert_default();
            let values = given.values.into_iter();
            names
                .values
                .extend(values.map(|(value, name)| (shift.value(value), name)));
            let blocks = given.blocks.into_iter();
            names
                .blocks
                .extend(blocks.map(|(block, label)| (shift.block(block), label)));
        }
        other.clear();
        self.revision += 1;
        shift
    }
}
