//! Numbers the ops of a function, and finds where the elements of each tensor are needed.
//!
//! A read within a loop, of a tensor from outside it, counts as one at the loop's end. So does a read in another
//! block than the tensor's, at the end of the op around both. A tensor is then dead after its last read.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use toy_ir::interfaces::{CallableOpInterface, CountedLoop, LoopLikeOpInterface};
use toy_ir::{Block, Ir, Op, OpFlag, Region, Value, Values};
use toy_opdefs::shaped::Slice;

use super::flow::ordered_blocks;
use super::roles::{Roles, is_tensor, runs_once};

/// A place in the order of the ops.
pub(super) type Position = u32;

/// A part of one tensor. Equal parts have one number.
pub(super) type Part = u32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Read {
    pub(super) position: Position,
    /// The part that is not needed, since the op replaces it.
    pub(super) spared: Option<Part>,
}

#[derive(Default)]
pub(super) struct Liveness {
    pub(super) reads: FxHashMap<Value, SmallVec<[Read; 2]>>,
    /// Where each op starts, and where it ends.
    pub(super) spans: FxHashMap<Op, (Position, Position)>,
    pub(super) block_starts: FxHashMap<Block, Position>,
    pub(super) region_ends: FxHashMap<Region, Position>,
    /// The part that an op takes or replaces.
    pub(super) parts: FxHashMap<Op, Part>,
}

/// A use that may be a read.
struct Event {
    value: Value,
    read: Read,
    /// The op to whose end it lasts.
    until: Option<Op>,
    /// If it only passes the elements on, the tensors that get them. It is a read if one of those is read.
    views: Option<Values>,
}

struct Numbering<'a> {
    ir: &'a Ir,
    roles: &'a Roles<'a>,
    liveness: Liveness,
    next: Position,
    definitions: FxHashMap<Value, Position>,
    /// The open blocks that may run again: where each starts, and its op.
    repeating: Vec<(Position, Op)>,
    events: Vec<Event>,
    part_numbers: FxHashMap<(Value, Slice), Part>,
    inserted_into: FxHashSet<Value>,
}

/// The tensors that may get the elements of an operand, if that starts a counted loop.
pub(super) fn receivers(ir: &Ir, op: Op, position: usize) -> Option<Values> {
    let counted = op
        .cast::<LoopLikeOpInterface>(ir)
        .filter(|_| op.is::<CountedLoop>(ir))?;
    let index = (position + counted.inits(ir).len()).checked_sub(op.operands(ir).len())?;
    let ends = counted.bounds(ir).and_then(|all| {
        all.first()?
            .lower
            .constant(ir)
            .zip(all.first()?.upper.constant(ir))
    });
    let may_be_skipped = ends.is_none_or(|(lower, upper)| lower < 0 || lower >= upper);
    Some(
        [counted.region_iter_args(ir)[index]]
            .into_iter()
            .chain(may_be_skipped.then(|| op.result_at(ir, index)))
            .collect(),
    )
}

impl Liveness {
    pub(super) fn is_any_read(&self, tensors: &[Value]) -> bool {
        tensors.iter().any(|tensor| self.reads.contains_key(tensor))
    }

    /// Looks at all that is within `scope`, but for other functions.
    pub(super) fn of(ir: &Ir, scope: Op, roles: &Roles) -> Self {
        let mut numbering = Numbering {
            ir,
            roles,
            liveness: Self::default(),
            next: 0,
            definitions: FxHashMap::default(),
            repeating: Vec::new(),
            events: Vec::new(),
            part_numbers: FxHashMap::default(),
            inserted_into: FxHashSet::default(),
        };
        numbering.regions(scope, false);
        let end = numbering.advance();
        let mut liveness = numbering.liveness;
        liveness.spans.insert(scope, (0, end));
        for Event {
            value,
            read,
            until,
            views,
        } in numbering.events.into_iter().rev()
        {
            if views.is_none_or(|views| liveness.is_any_read(&views)) {
                // The part may be another one in the next iteration.
                let read = until.map_or(read, |op| Read {
                    position: liveness.spans[&op].1,
                    spared: None,
                });
                liveness.reads.entry(value).or_default().push(read);
            }
        }
        liveness
    }
}

impl Numbering<'_> {
    fn advance(&mut self) -> Position {
        self.next += 1;
        self.next
    }

    fn define(&mut self, values: impl Iterator<Item = Value>, position: Position) {
        let ir = self.ir;
        self.definitions.extend(
            values
                .filter(|&value| is_tensor(ir, value))
                .map(|value| (value, position)),
        );
    }

    fn regions(&mut self, op: Op, repeats: bool) {
        let ir = self.ir;
        for &region in op.regions(ir) {
            let blocks = ordered_blocks(ir, region);
            for &block in &blocks {
                let (start, depth) = (self.advance(), self.repeating.len());
                self.liveness.block_starts.insert(block, start);
                self.define(block.arguments(ir).iter().copied(), start);
                self.repeating
                    .extend((repeats || blocks.len() > 1).then_some((start, op)));
                block
                    .ops(ir)
                    .filter(|op| !op.is::<CallableOpInterface>(ir))
                    .for_each(|op| self.op(op));
                self.repeating.truncate(depth);
            }
            self.liveness.region_ends.insert(region, self.next);
        }
    }

    fn op(&mut self, op: Op) {
        let (ir, start) = (self.ir, self.advance());
        let has_tensors = op
            .operands(ir)
            .iter()
            .any(|&operand| is_tensor(ir, operand));
        let uses = has_tensors.then(|| self.roles.uses(ir, op, self.roles.role(ir, op)));
        let uses = uses.as_deref().unwrap_or_default();
        for (position, used) in uses {
            let (value, count) = (op.operand(ir, *position), self.part_numbers.len() as Part);
            let part = used.slice.as_ref().map(|it| {
                *self
                    .part_numbers
                    .entry((value, it.with_constants(ir)))
                    .or_insert(count)
            });
            self.liveness.parts.extend(part.map(|part| (op, part)));
            let views = match used.alias {
                Some((view, _)) if !used.reads && !used.writes => Some(Values::from_elem(view, 1)),
                _ => receivers(ir, op, *position),
            };
            if used.reads || views.is_some() {
                let defined = self.definitions.get(&value).copied().unwrap_or_default();
                let until = self
                    .repeating
                    .get(self.repeating.partition_point(|open| open.0 <= defined))
                    .map(|open| open.1);
                let read = Read {
                    position: start,
                    spared: part.filter(|_| used.reads),
                };
                self.inserted_into.extend(read.spared.map(|_| value));
                self.events.push(Event {
                    value,
                    read,
                    until,
                    views,
                });
            }
        }
        if !op.regions(ir).is_empty() {
            self.regions(op, !runs_once(ir, op) && !op.has(ir, OpFlag::Terminator));
        }
        let end = self.advance();
        // The op's results are what its block arguments hold in the end. Any insertion has said so already.
        for value in uses
            .iter()
            .filter_map(|it| it.1.argument)
            .filter(|it| !self.inserted_into.contains(it))
        {
            self.events.push(Event {
                value,
                read: Read {
                    position: end,
                    spared: None,
                },
                until: None,
                views: None,
            });
        }
        self.liveness.spans.insert(op, (start, end));
        self.define(op.results(ir), end);
    }
}
