//! Running a nested pipeline on many isolated ops at once, in safe Rust.
//!
//! Each op is copied into a private arena, under an empty copy of its parent. The pipeline runs
//! there, and what it changed is copied back. The work goes in rounds of a fixed size, which bounds the
//! memory held in private arenas, and one round is copied back while the next is worked on. It takes
//! this route on one thread too, so results never depend on threading.

use std::sync::OnceLock;

use rayon::prelude::*;
use toy_ir::{Builder, Context, InsertPoint, Ir, Mapping, Op, OpState};

use super::run::{Failed, Site};
use super::{PassManager, Pipeline, Report};

/// How many ops share a private arena.
const BATCH: usize = 4;
/// How many batches are worked on between two turns of copying back.
const ROUND: usize = 24;
/// With fewer ops than this in all, starting threads costs more than it saves.
const PARALLEL_SIZE: usize = 2000;

struct Worker {
    ir: Ir,
    mapping: Mapping,
    /// The originals and their copies; after the work, only those that were changed.
    ops: Vec<(Op, Op)>,
    reports: Vec<Report>,
    failed: bool,
}

/// The place of a copied op's original.
pub(super) trait Surroundings {
    /// Waits until the earlier rounds have been copied back. None if that has panicked.
    fn original(&self) -> Option<(&Ir, Op)>;
}

/// The main arena, once it may be read again.
type Main<'a> = OnceLock<Option<&'a Ir>>;

impl Surroundings for (&Main<'_>, Op) {
    fn original(&self) -> Option<(&Ir, Op)> {
        Some(((*self.0.wait())?, self.1))
    }
}

/// Wakes the passes that wait in `surroundings` if copying back panics. They would deadlock otherwise.
struct Release<'a, 'm>(&'a Main<'m>);

impl Drop for Release<'_, '_> {
    fn drop(&mut self) {
        _ = self.0.set(None);
    }
}

impl PassManager<'_> {
    pub(super) fn run_isolated(
        &self,
        pipeline: &Pipeline,
        targets: &[Op],
        site: &mut Site,
    ) -> Result<(), Failed> {
        let is_large = targets
            .iter()
            .flat_map(|op| op.walk(site.ir))
            .nth(PARALLEL_SIZE)
            .is_some();
        let in_parallel = targets.len() > 1 && is_large && site.ir.is_threaded();
        let batch = if targets.len() < BATCH * ROUND {
            1
        } else {
            BATCH
        };
        let context = site.ir.context().clone();
        let (mut busy, mut done): (Vec<Worker>, Vec<Worker>) = Default::default();
        let mut failed = false;
        for round in targets.chunks(batch * ROUND).chain([&[][..]]) {
            busy.resize_with(round.len().div_ceil(batch), || Worker::new(&context));
            let fill = |(worker, ops): (&mut Worker, &[Op])| worker.fill(site.ir, ops);
            if in_parallel {
                let shares = busy.par_iter_mut().zip(round.par_chunks(batch));
                context.in_parallel(|| shares.for_each(fill));
            } else {
                busy.iter_mut().zip(round.chunks(batch)).for_each(fill);
            }
            let (main, ir, reports) = (&Main::new(), &mut *site.ir, &mut *site.reports);
            let deliver = || {
                let (ir, _release) = (ir, Release(main));
                for worker in &mut done {
                    worker.deliver(ir, reports);
                    failed |= worker.failed;
                }
                _ = main.set(Some(ir));
            };
            let work = |worker: &mut Worker| worker.work(self, pipeline, main);
            if in_parallel {
                context.beside(
                    || busy.par_iter_mut().with_max_len(1).for_each(work),
                    deliver,
                );
            } else {
                deliver();
                busy.iter_mut().for_each(work);
            }
            std::mem::swap(&mut busy, &mut done);
        }
        if failed { Err(Failed) } else { Ok(()) }
    }
}

impl Worker {
    fn new(context: &Context) -> Self {
        Self {
            ir: Ir::new(context),
            mapping: Mapping::new(),
            ops: Vec::new(),
            reports: Vec::new(),
            failed: false,
        }
    }

    fn fill(&mut self, main: &Ir, originals: &[Op]) {
        self.ir.clear();
        for &original in originals {
            let copy = self.copy_in(main, original);
            self.ops.push((original, copy));
        }
    }

    fn work(&mut self, manager: &PassManager, pipeline: &Pipeline, main: &Main) {
        self.ops.retain(|&(original, copy)| {
            let revision = self.ir.revision();
            let mut site = Site {
                ir: &mut self.ir,
                op: copy,
                is_nested: true,
                surroundings: Some(&(main, original)),
                reports: &mut |report| self.reports.push(report),
                analyses: Default::default(),
            };
            self.failed |= manager.run_items(pipeline, &mut site).is_err();
            self.ir.revision() != revision && copy.is_live(&self.ir)
        });
    }

    /// The op's operands become arguments of the block that holds its copy, and its successors
    /// become empty blocks.
    fn copy_in(&mut self, main: &Ir, original: Op) -> Op {
        let parent = original
            .parent(main)
            .expect("a nested pipeline's op has a parent");
        let mut shell = OpState::like(main, parent);
        (shell.operands, shell.successors) = Default::default();
        let region = self.ir.create_region();
        shell.regions.push(region);
        self.ir.create_op(&shell);
        let mut builder = Builder::new(&mut self.ir);
        let block = builder.add_block(region, &original.operand_types(main));

        let mut state = OpState::like(main, original);
        state.operands = block.arguments(&builder).into();
        for successor in &mut state.successors {
            *successor = builder.add_block(region, &successor.argument_types(main));
        }
        self.mapping.clear();
        for &source in original.regions(main) {
            let copy = builder.create_region();
            builder.import_blocks(main, source, copy, &mut self.mapping);
            state.regions.push(copy);
        }
        builder.move_to(InsertPoint::End(block));
        builder.create(state)
    }

    /// The original keeps its handle and its place, and takes on the copy's contents.
    fn deliver(&mut self, main: &mut Ir, reports: &mut dyn FnMut(Report)) {
        self.reports.drain(..).for_each(reports);
        let private = &self.ir;
        for (original, copy) in self.ops.drain(..) {
            for (index, &property) in copy.properties(private).iter().enumerate() {
                main.set_property(original, index, property);
            }
            main.set_attribute_dictionary(original, copy.attribute_dictionary(private));
            main.set_location(original, copy.location(private));
            self.mapping.clear();
            for (index, &source) in copy.regions(private).iter().enumerate() {
                let region = original.region_at(main, index);
                main.clear_region(region);
                main.reclaim();
                main.import_blocks(private, source, region, &mut self.mapping);
            }
        }
    }
}
