//! Decides which writes may happen in the buffer of their destination.
//!
//! It goes through the ops once, from the top. Tensors that may share a buffer form a class, which knows all the places
//! where those of its members that exist so far are read. A write is in place if none of those can come after it.
//! What a loop or a block is given is its own, as if it were written: nothing else that lives is in that buffer.

mod classes;
mod summary;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::interfaces::{
    CallableOpInterface, CountedLoop, LoopLikeOpInterface, ParallelLoop, RegionBranchOpInterface,
};
use toy_ir::{Ir, Op, Result, Value};
use toy_opdefs::bufferization::{Aliasing, NewBuffer, TensorUse};
use toy_opdefs::tensor::ParallelInsertSliceOp;

use super::flow::{forwarded, ordered_blocks};
use super::liveness::{Liveness, Part, Position, Read, receivers};
use super::roles::{Role, Roles, Summary, inserts_in_parallel, is_tensor, runs_once};

#[derive(Default)]
pub(super) struct Decisions {
    /// The operands that get a new buffer, and whether the elements are copied to it.
    pub(super) copies: FxHashMap<(Op, usize), bool>,
    /// The results of loops that stay in the buffer in which they start.
    pub(super) settled: FxHashSet<Value>,
}

/// Tensors that may share a buffer.
#[derive(Default)]
struct Class {
    /// The class that it has become a part of, or itself.
    parent: usize,
    reads: BTreeSet<Read>,
    /// Where its first member is defined.
    born: Position,
    is_read_only: bool,
    /// Whether a loop or a block has taken the buffer over.
    is_given_away: bool,
    is_written: bool,
    escapes: bool,
}

#[derive(Clone, Copy)]
struct Tensor {
    class: usize,
    /// The first tensor that had just these elements of the buffer, at these indices.
    origin: Value,
    /// The innermost of the parts that it lies within, as an index into `Analysis::nesting`.
    within: Option<usize>,
    is_undefined: bool,
}

struct Analysis<'a> {
    ir: &'a Ir,
    roles: &'a Roles<'a>,
    liveness: Liveness,
    classes: Vec<Class>,
    tensors: FxHashMap<Value, Tensor>,
    /// Parts, each with the one that it lies within.
    nesting: Vec<(Part, Option<usize>)>,
    /// The places that cannot be reached from here, since they are in the other regions of a choice.
    excluded: Vec<(Position, Position)>,
    /// A buffer from before this place is shared with other threads or blocks, and must not be written.
    floor: Position,
    returns: Vec<Op>,
    decisions: Decisions,
}

/// Analyses a function or, apart from its functions, a module.
pub(super) fn analyze(ir: &Ir, scope: Op, roles: &Roles) -> Result<(Decisions, Option<Summary>)> {
    let mut analysis = Analysis {
        ir,
        roles,
        liveness: Liveness::of(ir, scope, roles),
        classes: Vec::new(),
        tensors: FxHashMap::default(),
        nesting: Vec::new(),
        excluded: Vec::new(),
        floor: 0,
        returns: Vec::new(),
        decisions: Decisions::default(),
    };
    analysis.regions(scope, &|value| {
        roles.may_write_argument(ir, scope, value.index(ir))
    })?;
    let entry = scope
        .cast::<CallableOpInterface>(ir)
        .and_then(|it| it.callable_region(ir)?.entry(ir));
    let summary = entry.map(|entry| analysis.summary(entry.arguments(ir)));
    Ok((analysis.decisions, summary))
}

impl Analysis<'_> {
    /// Goes through the regions of `op`. `is_own` says whether an argument of an entry block has a buffer to itself.
    fn regions(&mut self, op: Op, is_own: &dyn Fn(Value) -> bool) -> Result {
        let (ir, floor, is_choice) = (self.ir, self.floor, runs_once(self.ir, op));
        let is_sequential =
            is_choice || op.is::<RegionBranchOpInterface>(ir) && !op.is::<ParallelLoop>(ir);
        for &region in op.regions(ir) {
            let (blocks, depth) = (ordered_blocks(ir, region), self.excluded.len());
            self.excluded.extend(is_choice.then(|| {
                (
                    self.liveness.region_ends[&region],
                    self.liveness.spans[&op].1,
                )
            }));
            for &block in &blocks {
                let start = self.liveness.block_starts[&block];
                self.floor = if is_sequential && blocks.len() == 1 {
                    floor
                } else {
                    start
                };
                for &argument in block.arguments(ir).iter().filter(|&&it| is_tensor(ir, it)) {
                    let is_own = !block.is_entry(ir) || is_own(argument);
                    self.define_new(
                        argument,
                        start,
                        if is_own {
                            NewBuffer::Written
                        } else {
                            NewBuffer::ReadOnly
                        },
                    );
                }
                block
                    .ops(ir)
                    .filter(|op| !op.is::<CallableOpInterface>(ir))
                    .try_for_each(|op| self.op(op))?;
            }
            self.excluded.truncate(depth);
        }
        self.floor = floor;
        Ok(())
    }

    fn is_in_place(&self, op: Op, position: usize) -> bool {
        !self.decisions.copies.contains_key(&(op, position))
    }

    /// Whether the op's first operand is in the very part of `dest` that it is to replace.
    fn is_inserted_already(&mut self, op: Op, dest: Value) -> bool {
        let (ir, source) = (self.ir, op.operand(self.ir, 0));
        is_tensor(ir, source)
            && self.class_of(source) == self.class_of(dest)
            && self
                .tensor(source)
                .origin
                .defining_op(ir)
                .is_some_and(|view| {
                    self.liveness.parts.get(&view) == self.liveness.parts.get(&op)
                        && view.operand(ir, 0) == dest
                })
    }

    /// The insertions within `op` happen at once, so none may read a buffer that one of them writes.
    fn decide_parallel_insertions(&mut self, op: Op) {
        let ir = self.ir;
        let insertions = Vec::from_iter(
            op.walk(ir)
                .filter_map(|it| it.cast::<ParallelInsertSliceOp>(ir)),
        );
        let written = FxHashSet::from_iter(insertions.iter().map(|it| self.class_of(it.dest(ir))));
        // Any tensor may be in a buffer that a loop has taken over.
        let is_lost = written
            .iter()
            .any(|&class| self.classes[class].is_given_away);
        for it in insertions {
            if (is_lost || written.contains(&self.class_of(it.source(ir))))
                && !self.is_inserted_already(*it, it.dest(ir))
            {
                self.decisions.copies.insert((*it, 0), true);
            }
        }
    }

    fn decide_writes(&mut self, op: Op, role: Role, uses: &[(usize, TensorUse)]) -> Result {
        let (ir, start) = (self.ir, self.liveness.spans[&op].0);
        let tensors: Vec<(Tensor, usize)> = uses
            .iter()
            .map(|it| op.operand(ir, it.0))
            .map(|it| (self.tensor(it), self.class_of(it)))
            .collect();
        let block_start = op
            .block(ir)
            .map_or(0, |block| self.liveness.block_starts[&block]);
        // A buffer from outside could be written again while the next iteration holds it.
        let floor = if matches!(role, Role::Transfer) {
            block_start
        } else {
            self.floor
        };
        for (index, (position, used)) in uses.iter().enumerate().filter(|it| it.1.1.writes) {
            let (value, (tensor, class)) = (op.operand(ir, *position), tensors[index]);
            if used.slice.is_some() && index > 0 && self.is_inserted_already(op, value) {
                continue;
            }
            let Class {
                born,
                is_read_only,
                is_given_away,
                escapes,
                ..
            } = self.classes[class];
            let is_barred = is_read_only
                || is_given_away
                || escapes
                || born < floor
                || self.is_needed_after(value, start);
            let is_rival = |&other: &usize| {
                let (theirs, (its, its_class)) = (&uses[other].1, tensors[other]);
                let is_in_step = !theirs.writes
                    && its.origin == tensor.origin
                    && used.element_map.is_some()
                    && used.element_map == theirs.element_map;
                its_class == class
                    && other != index
                    && self.is_in_place(op, uses[other].0)
                    && !is_in_step
                    && (theirs.reads && !its.is_undefined || theirs.writes && other < index)
            };
            let rival = (0..uses.len()).find(is_rival);
            if used.must_be_in_place {
                if is_barred {
                    return Err(op.error(ir, "not bufferizable under the given constraints: its destination is read later, or is read-only"));
                }
                self.decisions
                    .copies
                    .extend(rival.map(|other| ((op, uses[other].0), true)));
            } else if is_barred || rival.is_some() || self.roles.options.copy_before_write {
                self.decisions
                    .copies
                    .insert((op, *position), used.reads && !tensor.is_undefined);
                continue;
            }
            self.classes[class].is_written = true;
        }
        Ok(())
    }

    /// In a graph region or an unreachable block, a tensor may be used before it is defined. Buffers
    /// need an order, so that will do only between ops that stay as they are.
    fn check_order(&self, op: Op, role: Role, position: usize) -> Result {
        let (ir, spans) = (self.ir, &self.liveness.spans);
        let is_later = |maker: &Op| {
            (spans.get(maker)).is_some_and(|it| it.0 >= spans[&op].0 || it.1 >= spans[&op].1)
        };
        let Some(maker) = op.operand(ir, position).defining_op(ir).filter(is_later) else {
            return Ok(());
        };
        if let (Role::Unknown, Role::Unknown) = (role, self.roles.role(ir, maker)) {
            return Ok(());
        }
        let message =
            format_args!("was not bufferized: operand #{position} is used before it is defined");
        Err((op.error(ir, message)).with_note(maker.location(ir), "operand defined here"))
    }

    fn op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if op.regions(ir).is_empty() && !super::roles::has_tensors(ir, op) {
            return Ok(());
        }
        let (role, end) = (self.roles.role(ir, op), self.liveness.spans[&op].1);
        let mut uses = self.roles.uses(ir, op, role).to_vec();
        (uses.iter()).try_for_each(|it| self.check_order(op, role, it.0))?;
        for (position, used) in &mut uses {
            used.reads &=
                receivers(ir, op, *position).is_none_or(|all| self.liveness.is_any_read(&all));
        }
        self.decide_writes(op, role, &uses)?;
        if inserts_in_parallel(ir, op) {
            self.decide_parallel_insertions(op);
        }
        let shared: Vec<_> = uses
            .iter()
            .filter(|it| self.is_in_place(op, it.0))
            .map(|it| (op.operand(ir, it.0), it.0, &it.1))
            .collect();
        for &(operand, _, used) in &shared {
            let class = self.class(operand);
            class.escapes |= used.escapes;
            class.is_given_away |=
                matches!(role, Role::Loop(_) | Role::Transfer) || used.argument.is_some();
        }
        let is_own = |argument| {
            matches!(role, Role::Loop(_)) || uses.iter().any(|it| it.1.argument == Some(argument))
        };
        self.regions(op, &is_own)?;
        let results: Vec<Value> = op
            .results(ir)
            .filter(|&result| is_tensor(ir, result))
            .collect();
        let operands: Vec<Value> = shared.iter().map(|it| it.0).collect();
        match role {
            _ if runs_once(ir, op) && !matches!(role, Role::Unknown) => {
                let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
                let exits: Vec<&[Value]> = blocks
                    .filter_map(|block| forwarded(ir, block.last_op(ir)?))
                    .collect();
                for result in results {
                    let sources: Vec<Value> = exits
                        .iter()
                        .filter_map(|exit| exit.get(result.index(ir)).copied())
                        .collect();
                    self.define_any_of(result, end, &sources);
                }
            }
            Role::Bufferizable(op) => {
                shared
                    .iter()
                    .for_each(|&(operand, _, used)| self.define_alias(*op, operand, used));
                for result in results {
                    if !self.tensors.contains_key(&result) {
                        self.define_new(result, end, op.new_buffer(ir));
                    }
                }
            }
            Role::Loop(_) => results
                .into_iter()
                .for_each(|result| self.define_loop_result(op, result)),
            Role::Select => results
                .into_iter()
                .for_each(|result| self.define_any_of(result, end, &operands)),
            Role::Exit
                if op
                    .parent(ir)
                    .is_some_and(|it| it.is::<CallableOpInterface>(ir)) =>
            {
                self.returns.push(op)
            }
            Role::Call(callee) if let Some(summary) = self.roles.summaries.get(&*callee) => {
                let mut members = FxHashMap::default();
                for &result in &results {
                    let is_writable = summary.is_writable.get(result.index(ir)) != Some(&false);
                    self.define_new(
                        result,
                        end,
                        if is_writable {
                            NewBuffer::Written
                        } else {
                            NewBuffer::ReadOnly
                        },
                    );
                }
                let outputs = results
                    .iter()
                    .map(|&result| (result, op.operands(ir).len() + result.index(ir)));
                for (value, position) in shared.iter().map(|it| (it.0, it.1)).chain(outputs) {
                    let earlier = summary
                        .classes
                        .get(position)
                        .and_then(|&class| members.insert(class, value));
                    earlier
                        .into_iter()
                        .for_each(|earlier| self.join(earlier, value));
                }
            }
            _ => {
                for &result in &results {
                    self.define_new(result, end, NewBuffer::ReadOnly);
                    self.join(result, results[0]);
                }
                results.first().into_iter().for_each(|&first| {
                    operands
                        .iter()
                        .for_each(|&operand| self.join(first, operand))
                });
            }
        }
        Ok(())
    }

    fn define_alias(&mut self, op: Op, operand: Value, used: &TensorUse) {
        let Some((result, aliasing)) = used.alias else {
            return;
        };
        let mut tensor = self.tensor(operand);
        tensor.is_undefined &= !used.writes;
        if aliasing == Aliasing::View {
            tensor.origin = result;
            if let Some(&part) = self.liveness.parts.get(&op) {
                self.nesting.push((part, tensor.within));
                tensor.within = Some(self.nesting.len() - 1);
            }
        }
        self.class(operand).is_given_away &= used.argument.is_none();
        self.define(result, tensor);
    }

    fn define_loop_result(&mut self, op: Op, result: Value) {
        let (ir, index, born) = (self.ir, result.index(self.ir), self.liveness.spans[&op].1);
        let counted = op
            .cast::<LoopLikeOpInterface>(ir)
            .filter(|_| op.is::<CountedLoop>(ir));
        let carried = counted.and_then(|it| {
            let end = op.region_at(ir, 0).only_block(ir)?.last_op(ir)?;
            Some((
                *it.inits(ir).get(index)?,
                it.region_iter_args(ir)[index],
                end,
                it.inits(ir).len(),
            ))
        });
        let Some((init, argument, end, count)) = carried else {
            return self.define_new(result, born, NewBuffer::Written);
        };
        if self.tensor(end.operand(ir, index)).origin != argument || !self.is_in_place(end, index) {
            return self.define_new(result, born, NewBuffer::Written);
        }
        self.decisions.settled.insert(result);
        if self.is_in_place(op, op.operands(ir).len() - count + index) {
            self.class(init).is_given_away = false;
            let tensor = Tensor {
                is_undefined: false,
                ..self.tensor(init)
            };
            self.define(result, tensor);
        } else {
            self.define_new(result, born, NewBuffer::Written);
        }
    }
}
