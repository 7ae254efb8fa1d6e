//! `cse`: walks each region down its dominator tree with a table of the ops that are in scope.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::MasksOps;
use toy_ir::{Block, DominatorTree, EffectKind, Effects, Ir, Op, OpFlag, Region, Result};

use super::Cse;
use crate::id_set::IdSet;
use crate::{Pass, PassRun};

impl Pass for Cse {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let mut eliminator = Eliminator::default();
        eliminator.regions_of(ir, op);
        run.count("num-cse'd", eliminator.replaced);
        run.count(
            "num-dce'd",
            eliminator.doomed.len() - eliminator.replaced.min(eliminator.doomed.len()),
        );
        for op in eliminator.doomed {
            if op.is_live(ir) {
                ir.erase_op(op);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Eliminator {
    /// The ops in scope, the innermost last.
    known: Vec<Known>,
    /// For each hash, the position of the last op in `known` that has it.
    latest: FxHashMap<u64, usize>,
    /// Ops before this position lie outside the current isolated or masked region.
    floor: usize,
    /// As in MLIR, nothing is erased until the end, so an op that only dead ops use is kept.
    doomed: Vec<Op>,
    replaced: usize,
}

struct Known {
    op: Op,
    hash: u64,
    /// The position of the op before it with the same hash.
    shadowed: Option<usize>,
    /// How many ops of its block before it may write to memory.
    writes: usize,
}

enum Behaviour {
    EffectFree,
    OnlyReads,
    MayWrite,
    Other,
}

impl Eliminator {
    fn regions_of(&mut self, ir: &mut Ir, op: Op) {
        let floor = self.floor;
        if op.has(ir, OpFlag::IsolatedFromAbove)
            || op.has(ir, OpFlag::Unregistered)
            || op.is::<MasksOps>(ir)
        {
            self.floor = self.known.len();
        }
        for index in 0..op.regions(ir).len() {
            self.region(ir, op.region_at(ir, index));
        }
        self.floor = floor;
    }

    fn region(&mut self, ir: &mut Ir, region: Region) {
        let start = self.known.len();
        if let Some(block) = region.only_block(ir) {
            self.block(ir, block);
        } else {
            // For each open subtree, the position at which it ends and the scope to go back to.
            let mut open: Vec<(usize, usize)> = Vec::new();
            for (position, (block, dominated)) in
                DominatorTree::new(ir, region).pre_order().enumerate()
            {
                while let Some((_, scope)) = open.pop_if(|(end, _)| *end < position) {
                    self.leave_scope(scope);
                }
                open.push((position + dominated, self.known.len()));
                self.block(ir, block);
            }
        }
        self.leave_scope(start);
    }

    fn leave_scope(&mut self, length: usize) {
        for known in self.known.drain(length..).rev() {
            match known.shadowed {
                Some(position) => self.latest.insert(known.hash, position),
                None => self.latest.remove(&known.hash),
            };
        }
    }

    fn block(&mut self, ir: &mut Ir, block: Block) {
        // In a graph region an op that is in the table may use a later op, and must not change.
        let mut visited = block
            .region(ir)
            .is_some_and(|region| region.is_graph(ir))
            .then(IdSet::default);
        let (mut next, mut writes) = (block.first_op(ir), 0);
        while let Some(op) = next {
            next = op.next(ir);
            if !op.regions(ir).is_empty() {
                self.regions_of(ir, op);
            }
            if op.is_trivially_dead(ir) {
                self.doomed.push(op);
                continue;
            }
            let reads = match behaviour(ir, op) {
                Behaviour::EffectFree => false,
                Behaviour::OnlyReads => true,
                Behaviour::MayWrite => {
                    writes += 1;
                    continue;
                }
                Behaviour::Other => continue,
            };
            if op.has(ir, OpFlag::Terminator)
                || op
                    .regions(ir)
                    .iter()
                    .any(|region| region.blocks(ir).nth(1).is_some())
            {
                continue;
            }
            let hash = op.structural_hash(ir);
            let is_current = |known: &&Known| {
                !reads || known.op.block(ir) == Some(block) && known.writes == writes
            };
            if let Some(existing) = self
                .find(ir, op, hash)
                .filter(is_current)
                .map(|known| known.op)
            {
                self.replace(ir, op, existing, visited.as_ref());
            } else {
                let shadowed = self.latest.insert(hash, self.known.len());
                self.known.push(Known {
                    op,
                    hash,
                    shadowed,
                    writes,
                });
                visited.as_mut().map(|visited| visited.insert(op.id()));
            }
        }
    }

    fn find(&self, ir: &Ir, op: Op, hash: u64) -> Option<&Known> {
        std::iter::successors(self.latest.get(&hash).copied(), |&position| {
            self.known[position].shadowed
        })
        .take_while(|&position| position >= self.floor)
        .map(|position| &self.known[position])
        .find(|known| known.op.is_equivalent(ir, op))
    }

    fn replace(&mut self, ir: &mut Ir, op: Op, existing: Op, visited: Option<&IdSet>) {
        for (old, new) in op.results(ir).zip(existing.results(ir)) {
            match visited {
                Some(visited) => {
                    ir.replace_uses_if(old, new, |_, used| !visited.contains(used.op.id()))
                }
                None => ir.replace_all_uses(old, new),
            }
        }
        if !op.is_used(ir) {
            self.doomed.push(op);
        }
        if existing.location(ir) == toy_ir::Location::UNKNOWN {
            ir.set_location(existing, op.location(ir));
        }
        self.replaced += 1;
    }
}

fn behaviour(ir: &Ir, op: Op) -> Behaviour {
    if op.is_effect_free(ir) {
        return Behaviour::EffectFree;
    }
    if op.may_write(ir) {
        return Behaviour::MayWrite;
    }
    let only_reads = |effects: Effects| effects.iter().all(|it| it.kind == EffectKind::Read);
    if op.regions(ir).is_empty() && op.own_effects(ir).is_some_and(only_reads) {
        Behaviour::OnlyReads
    } else {
        Behaviour::Other
    }
}
