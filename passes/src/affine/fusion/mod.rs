//! `affine-loop-fusion`: goes through each block, and merges each nest into a later one if it can.

mod copies;
mod merge;
mod schedule;

use toy_ir::{Block, Ir, Op, Result};

use super::AffineLoopFusion;
use super::band::Band;
use crate::analysis::{Aliases, Footprint};
use crate::{Pass, PassRun};
use schedule::Followers;

/// How many ops after a nest are searched for a partner, and how many nests among them are tried.
/// These bounds, and `max-ops`, keep the pass linear.
const WINDOW: usize = 400;
const ATTEMPTS: usize = 8;

impl Pass for AffineLoopFusion {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let mut fuser = Fuser {
            aliases: Aliases::default(),
            max_ops: self.max_ops as usize,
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
    aliases: Aliases,
    max_ops: usize,
    fused: usize,
}

/// A nest, and the memory that it touches.
struct Nest {
    band: Band,
    footprint: Footprint,
    size: usize,
}

impl Fuser {
    fn block(&mut self, ir: &mut Ir, block: Block) {
        let mut next = block.first_op(ir);
        while let Some(op) = next {
            // The merged nest has moved down, so the ops that it has passed get their turn first.
            let previous = op.previous(ir);
            next = match self
                .nest(ir, op)
                .and_then(|nest| self.fuse_forward(ir, &nest))
            {
                Some(()) => previous.map_or(block.first_op(ir), |previous| previous.next(ir)),
                None => op.next(ir),
            };
        }
    }

    fn nest(&mut self, ir: &Ir, op: Op) -> Option<Nest> {
        let band = Band::of(ir, op)?;
        let size = op.walk(ir).take(self.max_ops).count();
        (size < self.max_ops).then(|| Nest {
            band,
            footprint: Footprint::of(ir, &mut self.aliases, op),
            size,
        })
    }

    /// Merges `first` with the nearest later nest that shares a buffer with it and allows it.
    fn fuse_forward(&mut self, ir: &mut Ir, first: &Nest) -> Option<()> {
        let (mut followers, mut attempts) = (Followers::default(), 0);
        let mut later =
            std::iter::successors(first.band.root().next(ir), |op| op.next(ir)).take(WINDOW);
        let (plan, second) = loop {
            let op = later.next().filter(|op| {
                attempts < ATTEMPTS && op.walk(ir).nth(WINDOW + self.max_ops).is_none()
            })?;
            let footprint = Footprint::of(ir, &mut self.aliases, op);
            let is_held_back = followers.hold_back(ir, op, &footprint);
            let room = self.max_ops - first.size;
            let is_candidate =
                |second: &Nest| !is_held_back && second.size <= room && first.shares_with(second);
            if let Some(second) = self.nest(ir, op).filter(is_candidate) {
                attempts += 1;
                if let Some(plan) = merge::plan(ir, first, &second) {
                    break (plan, op);
                }
            }
            if is_held_back || footprint.conflicts(&first.footprint).next().is_some() {
                followers.add(op, footprint);
            }
        };
        followers.move_after(ir, second);
        plan.apply(ir);
        self.fused += 1;
        Some(())
    }
}

impl Nest {
    fn shares_with(&self, other: &Self) -> bool {
        let ours = &self.footprint.touches;
        other
            .footprint
            .touches
            .iter()
            .any(|theirs| ours.iter().any(|touch| touch.buffer == theirs.buffer))
    }
}
