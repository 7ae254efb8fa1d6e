//! `affine-loop-fusion`: goes through each block, and merges each nest into a later one if it can.

mod copies;
mod merge;
mod schedule;
mod summary;

use std::rc::Rc;

use toy_ir::{Block, Ir, Op, Result};

use super::AffineLoopFusion;
use super::band::Band;
use crate::analysis::AliasAnalysis;
use crate::{Pass, PassRun};
use schedule::Followers;
use summary::{Summaries, Summary};

/// How many ops after a nest are searched for a partner, and how many nests among them are tried.
/// These bounds, and `max-ops`, keep the pass linear.
const WINDOW: usize = 400;
const ATTEMPTS: usize = 8;

impl Pass for AffineLoopFusion {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let mut fuser = Fuser {
            aliases: AliasAnalysis::default(),
            max_ops: self.max_ops as usize,
            whole_nests: self.whole_nests,
            fused: 0,
        };
        let blocks_of = |ir: &Ir, op: Op| -> Vec<Block> {
            op.regions(ir)
                .iter()
                .flat_map(|region| region.blocks(ir))
                .collect()
        };
        let mut pending = blocks_of(ir, root);
        while let Some(block) = pending.pop() {
            if !block.region(ir).is_some_and(|region| region.is_graph(ir)) {
                copies::read_through(ir, &mut fuser.aliases, block);
                fuser.block(ir, block);
            }
            pending.extend(block.ops(ir).flat_map(|op| blocks_of(ir, op)));
        }
        run.count("num-fused", fuser.fused);
        Ok(())
    }
}

struct Fuser {
    aliases: AliasAnalysis,
    max_ops: usize,
    whole_nests: bool,
    fused: usize,
}

/// A nest, and what it uses.
struct Nest {
    band: Band,
    summary: Rc<Summary>,
}

impl Fuser {
    fn block(&mut self, ir: &mut Ir, block: Block) {
        let mut summaries = Summaries::new(WINDOW + self.max_ops);
        let mut next = block.first_op(ir);
        while let Some(op) = next {
            // The merged nest has moved down, so the ops that it has passed get their turn first.
            let previous = op.previous(ir);
            next = match self.fuse_forward(ir, &mut summaries, op) {
                Some(()) => previous.map_or(block.first_op(ir), |previous| previous.next(ir)),
                None => op.next(ir),
            };
            summaries.forget(op);
        }
    }

    /// Merges the nest at `root` with the nearest later one that shares a buffer with it and allows it.
    fn fuse_forward(&mut self, ir: &mut Ir, summaries: &mut Summaries, root: Op) -> Option<()> {
        let first = Nest {
            band: Band::of(ir, root)?,
            summary: summaries.of(ir, &mut self.aliases, root)?,
        };
        // Its partner's first iterations would overtake its last, which they may rely on.
        if first.summary.footprint.may_not_return {
            return None;
        }
        let room = self.max_ops.checked_sub(first.summary.size)?;
        let (mut followers, mut attempts) = (Followers::default(), 0);
        let mut later = std::iter::successors(root.next(ir), |op| op.next(ir)).take(WINDOW);
        let (plan, second) = loop {
            let op = later.next().filter(|_| attempts < ATTEMPTS)?;
            let summary = summaries.of(ir, &mut self.aliases, op)?;
            let is_held_back = followers.hold_back(&summary);
            if !is_held_back
                && summary.size <= room
                && summary.buffers.intersects(&first.summary.buffers)
                && let Some(band) = Band::of(ir, op)
            {
                attempts += 1;
                let summary = Rc::clone(&summary);
                if let Some(plan) =
                    merge::plan(ir, &first, &Nest { band, summary }, self.whole_nests)
                {
                    break (plan, op);
                }
            }
            if is_held_back || summary.buffers.conflicts(&first.summary.buffers) {
                followers.add(op, &summary);
            }
        };
        followers.move_after(ir, second);
        plan.apply(ir);
        summaries.forget(second);
        self.fused += 1;
        Some(())
    }
}
