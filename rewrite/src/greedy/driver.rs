//! The greedy driver: erases dead ops, folds, and applies patterns until nothing changes.
//!
//! Ops are visited in MLIR's order, so that where rewrites compete the same one wins.

use toy_ir::{Builder, Change, FoldOutcome, Ir, Op, OpFlag, Region, Result, Value};

use super::constants::Constants;
use super::worklist::Worklist;
use super::{Patterns, merge_blocks, regions};
use crate::Report;
use crate::id_set::IdSet;

/// How many rewrites each op that was there at the start of a sweep may lead to, on average.
/// Patterns that undo each other run into this, and get an error instead of a hang.
const REWRITES_PER_OP: usize = 200;
/// How many rewrites are allowed however small the region.
const SPARE_REWRITES: usize = 100_000;
/// Few functions have more ops.
const USUAL_SIZE: usize = 256;
/// The error names the patterns of this many last steps.
const SUSPECT_STEPS: usize = 64;
/// Going up a chain redoes all that is below each op. After this many changes for each op, and the
/// spare ones, a sweep starts again from the top.
const UPWARD_CHANGES_PER_OP: usize = 20;

/// How [`apply_greedily`] goes about its work.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Whether the first ops are visited first.
    pub top_down: bool,
    /// What is done to blocks after each sweep.
    pub regions: RegionSimplification,
    /// The most sweeps to make.
    pub max_iterations: Option<usize>,
    /// The most patterns to apply in one sweep.
    pub max_rewrites: Option<usize>,
}

/// What is done to blocks after each sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// Nothing, but for erasing unreachable blocks, in which rewrites could go round for ever.
    Disabled,
    /// Dead block arguments and dead cycles of ops are erased too.
    Normal,
    /// Blocks that do the same are merged too, and arguments that always get one value are dropped.
    Aggressive,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: true,
            regions: RegionSimplification::Normal,
            max_iterations: Some(10),
            max_rewrites: None,
        }
    }
}

/// Rewrites the ops within `op`, and says whether they reached a fixed point within the limits.
/// `tracer` gets a line for each pattern and each fold that applies.
pub fn apply_greedily(
    ir: &mut Ir,
    op: Op,
    patterns: &Patterns,
    options: GreedyOptions,
    mut tracer: Option<&mut dyn FnMut(Report)>,
) -> Result<bool> {
    // Each function settles by itself, rather than being swept again until the last one has.
    let (mut converged, mut settled) = (true, IdSet::default());
    if op.has(ir, OpFlag::SymbolTable) && options.max_rewrites.is_none() {
        let members = op.regions(ir).iter().flat_map(|region| region.ops(ir));
        let is_isolated = |member: &Op| member.has(ir, OpFlag::IsolatedFromAbove);
        for member in Vec::from_iter(members.filter(is_isolated)) {
            if member.is_live(ir) {
                let tracer = tracer.as_mut().map(|tracer| &mut **tracer as _);
                converged &= apply_greedily(ir, member, patterns, options, tracer)?;
                settled.insert(member.id());
            }
        }
    }
    ir.with_journal(|ir| {
        for region in op.regions(ir).to_vec() {
            let tracer = tracer.as_mut().map(|tracer| &mut **tracer as _);
            let mut driver = Driver {
                ir,
                region,
                patterns,
                options,
                tracer,
                worklist: Worklist::default(),
                changes: Vec::new(),
                suspects: Vec::new(),
                settled: &mut settled,
            };
            converged &= driver.run()?;
        }
        Ok(converged)
    })
}

struct Driver<'a> {
    ir: &'a mut Ir,
    region: Region,
    patterns: &'a Patterns,
    options: GreedyOptions,
    tracer: Option<&'a mut dyn FnMut(Report)>,
    worklist: Worklist,
    changes: Vec<Change>,
    /// The patterns that applied just before the limit.
    suspects: Vec<String>,
    /// The ops directly in the region within which there is nothing to do.
    settled: &'a mut IdSet,
}

impl Driver<'_> {
    fn run(&mut self) -> Result<bool> {
        for _ in 0..self.options.max_iterations.unwrap_or(usize::MAX) {
            let (count, has_cycles) = self.seed();
            let mut changed = has_cycles && regions::erase_unreachable_blocks(self.ir, self.region);
            self.follow_changes();
            changed |= self.sweep(count)?;
            if self.options.regions != RegionSimplification::Disabled && (has_cycles || changed) {
                changed |= regions::simplify(self.ir, self.region);
                if self.options.regions == RegionSimplification::Aggressive {
                    changed |= merge_blocks::simplify(self.ir, self.region);
                }
            }
            if !changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts every op on the worklist, merging and hoisting constants on the way. Returns their
    /// number, and whether any region has branches or may have cycles.
    fn seed(&mut self) -> (usize, bool) {
        let ir = &mut *self.ir;
        let mut ops = Vec::with_capacity(USUAL_SIZE);
        for top in self.region.ops(ir) {
            if top.regions(ir).is_empty() || self.settled.contains(top.id()) {
                ops.push(top);
            } else if self.options.top_down {
                top.walk(ir).for_each(|op| ops.push(op));
            } else {
                ops.extend(top.post_order(ir));
            }
        }
        let mut constants = Constants::with_capacity(ops.len().min(USUAL_SIZE) / 4);
        let mut has_cycles = regions::may_have_cycles(ir, self.region);
        self.worklist.reset(&ops);
        for &op in &ops {
            if op.is_live(ir) && (!op.has(ir, OpFlag::ConstantLike) || constants.keep(ir, op)) {
                self.worklist.push(op);
                let mut regions = op.regions(ir).iter();
                has_cycles |= regions.any(|&region| regions::may_have_cycles(ir, region))
                    && !self.settled.contains(op.id());
            }
        }
        if self.options.top_down {
            self.worklist.reverse();
        }
        ir.take_changes(&mut self.changes);
        (ops.len(), has_cycles)
    }

    /// Works through the worklist, and says whether anything changed.
    fn sweep(&mut self, seeded: usize) -> Result<bool> {
        let limit = SPARE_REWRITES + REWRITES_PER_OP * seeded;
        let upward_limit = SPARE_REWRITES + UPWARD_CHANGES_PER_OP * seeded;
        let (mut steps, mut rewrites, mut changes) = (0, 0, 0);
        while self.options.max_rewrites.is_none_or(|most| rewrites < most)
            && let Some(op) = self.worklist.pop()
        {
            if !op.is_live(self.ir) {
                continue;
            }
            if steps > limit {
                let suspects = self.suspects.join(", ");
                let colon = if suspects.is_empty() {
                    ""
                } else {
                    ". The last to apply were "
                };
                let message = format_args!(
                    "is still being rewritten after {limit} steps: some patterns undo each other or grow the IR for ever{colon}{suspects}"
                );
                return Err(op.error(self.ir, message));
            }
            if !self.erase_or_fold(op) {
                if !self.rewrite(op, steps + SUSPECT_STEPS > limit)? {
                    continue;
                }
                rewrites += 1;
            }
            steps += 1;
            self.follow_changes();
            changes += self.changes.len();
            if !self.options.top_down && changes > upward_limit {
                self.options.top_down = true;
                self.seed();
            }
        }
        Ok(steps > 0)
    }

    fn erase_or_fold(&mut self, op: Op) -> bool {
        if op.is_trivially_dead(self.ir) {
            self.ir.erase_op(op);
            return true;
        }
        let (kind, location) = (op.kind(self.ir), op.location(self.ir));
        let is_folded = Builder::new(self.ir).fold(op) != FoldOutcome::Unchanged;
        if is_folded && let Some(tracer) = &mut self.tracer {
            let (name, location) = (kind.name(), location.display(self.ir));
            tracer(Report::Text(format!("// folded '{name}' at {location}\n")));
        }
        is_folded
    }

    fn rewrite(&mut self, op: Op, is_suspect: bool) -> Result<bool> {
        let (kind, location) = (op.kind(self.ir), op.location(self.ir));
        for rewrite in self.patterns.for_root(kind) {
            if rewrite.apply(&mut Builder::before(self.ir, op), op)? {
                if is_suspect && !self.suspects.contains(&rewrite.describe()) {
                    self.suspects.push(rewrite.describe());
                }
                if let Some(tracer) = &mut self.tracer {
                    let (name, location) = (kind.name(), location.display(self.ir));
                    tracer(Report::Text(format!(
                        "// {} rewrote '{name}' at {location}\n",
                        rewrite.describe()
                    )));
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts on the worklist each op for which the latest changes may have opened a chance.
    fn follow_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.changes);
        self.ir.take_changes(&mut changes);
        for &change in &changes {
            match change {
                Change::Inserted(op) | Change::Modified(op) if op.is_live(self.ir) => {
                    self.revisit(op)
                }
                Change::Released(value)
                    if value.is_live(self.ir) && has_one_user_at_most(self.ir, value) =>
                {
                    if let Some(op) = value.defining_op(self.ir) {
                        self.revisit(op);
                    }
                }
                _ => {}
            }
        }
        self.changes = changes;
    }

    /// Pushes `op` and the ops around it, if it is within the region.
    fn revisit(&mut self, op: Op) {
        let ir = &*self.ir;
        if op.parent_region(ir) == Some(self.region) {
            return self.worklist.push(op);
        }
        if let Some(depth) = op
            .ancestors(ir)
            .position(|op| op.parent_region(ir) == Some(self.region))
        {
            let mut top = op;
            for around in op.ancestors(ir).take(depth + 1) {
                self.worklist.push(around);
                top = around;
            }
            self.settled.remove(top.id());
        }
    }
}

/// Looks at the first uses only, since one op may have very many and release them all at once.
fn has_one_user_at_most(ir: &Ir, value: Value) -> bool {
    let mut users = value.users(ir).take(16);
    users
        .next()
        .is_none_or(|first| users.all(|user| user == first))
}
