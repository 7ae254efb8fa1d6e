//! Running a nested pipeline on many isolated ops at once, in safe Rust.
//!
//! Each op is copied into a private arena, under an empty copy of its parent. The pipeline runs
//! there, and what it changed is copied back. Copying out and working happen in parallel, since they
//! only read the main arena. The work goes in rounds of a fixed size, which bounds the memory held
//! in private arenas. It takes this route on one thread too, so results never depend on threading.

use rayon::prelude::*;
use toy_ir::{Builder, InsertPoint, Ir, Mapping, Op, OpState};

use super::run::{Failed, Site};
use super::{PassManager, Pipeline, Report};

/// How many ops share a private arena.
const BATCH: usize = 4;
/// How many batches are worked on between two turns of copying back.
const ROUND: usize = 32;
/// With fewer ops than this in all, starting threads costs more than it saves.
const PARALLEL_SIZE: usize = 2000;

struct Worker {
    ir: Ir,
    mapping: Mapping,
    /// The originals that were changed, and their copies.
    changed: Vec<(Op, Op)>,
    reports: Vec<Report>,
    failed: bool,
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
        let mut workers: Vec<Worker> = targets
            .chunks(batch)
            .take(ROUND)
            .map(|_| Worker::new(site.ir))
            .collect();
        let mut failed = false;
        for round in targets.chunks(batch * ROUND) {
            let ir = &*site.ir;
            let work = |(worker, ops): (&mut Worker, &[Op])| worker.work(self, pipeline, ir, ops);
            if in_parallel {
                ir.in_parallel(|| {
                    workers
                        .par_iter_mut()
                        .zip(round.par_chunks(batch))
                        .with_max_len(1)
                        .for_each(work)
                });
            } else {
                workers.iter_mut().zip(round.chunks(batch)).for_each(work);
            }
            for worker in &mut workers {
                worker.deliver(site);
                failed |= worker.failed;
            }
        }
        if failed { Err(Failed) } else { Ok(()) }
    }
}

impl Worker {
    fn new(main: &Ir) -> Self {
        Self {
            ir: Ir::new(main),
            mapping: Mapping::new(),
            changed: Vec::new(),
            reports: Vec::new(),
            failed: false,
        }
    }

    fn work(&mut self, manager: &PassManager, pipeline: &Pipeline, main: &Ir, originals: &[Op]) {
        self.ir.clear();
        for &original in originals {
            let copy = self.copy_in(main, original);
            let revision = self.ir.revision();
            let reports = &mut |report| self.reports.push(report);
            let mut site = Site {
                ir: &mut self.ir,
                op: copy,
                surroundings: Some((main, original)),
                reports,
            };
            self.failed |= manager.run_items(pipeline, &mut site).is_err();
            if self.ir.revision() != revision {
                self.changed.push((original, copy));
            }
        }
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
    fn deliver(&mut self, site: &mut Site) {
        self.reports.drain(..).for_each(&mut *site.reports);
        let (main, private) = (&mut *site.ir, &self.ir);
        for (original, copy) in self.changed.drain(..) {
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
