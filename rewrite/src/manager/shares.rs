//! Working on a large module in shares, on several threads.
//!
//! A share is a run of the module's ops, copied into a module of its own in a private arena. There the
//! other symbols can be looked up, but have no bodies. Afterwards each arena is appended to the main one
//! in bulk. Shares may each have added a symbol of one name, such as a declaration of `malloc`; one of
//! those is kept. The shares follow from the module's size alone, so the result never depends on threads.

use std::sync::mpsc::{self, Receiver, Sender};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Attr, Block, InsertPoint, Ir, Mapping, Op, OpFlag, OpState};

use super::PassRun;
use super::outside::Fingerprint;

/// A share has at least this many ops.
const SHARE_SIZE: usize = 4096;
/// Each share declares all the symbols of the others, so there are few.
const MAX_SHARES: usize = 16;

/// A private arena, its module, and the module that holds the declarations of the other symbols.
struct Share {
    ir: Ir,
    module: Op,
    others: Op,
}

impl PassRun<'_> {
    /// Runs `work` on shares of `module`, each as a module of its own, and says whether that was done.
    /// `work` may add symbols, and must not need the bodies or the uses of those in other shares.
    ///
    /// Nothing has changed if the answer is no: the module is small or does not divide, `work` answered
    /// no for some share, or the results do not fit together. The caller then does the work in place.
    #[must_use]
    pub fn in_shares(
        &self,
        ir: &mut Ir,
        module: Op,
        work: impl Fn(&mut Ir, Op) -> bool + Sync,
    ) -> bool {
        let is_traced = self.manager.traces_patterns || self.keep_trace.is_some();
        // In a private arena this is one of the pool's threads, which must not wait for the others.
        let is_free = self.may_reclaim() && self.surroundings.is_none() && !is_traced;
        let Some(body) = body_of(ir, module).filter(|_| is_free) else {
            return false;
        };
        let originals: Vec<Op> = body.ops(ir).collect();
        let Some(runs) = divide(ir, &originals) else {
            return false;
        };
        let (context, copy) = (ir.context().clone(), |own: &&[Op]| {
            Share::new(ir, module, &originals, own)
        });
        let shares: Vec<Share> = if context.is_threaded() {
            context.in_parallel(|| runs.par_iter().map(copy).collect())
        } else {
            runs.iter().map(copy).collect()
        };
        // Each share is appended as soon as it and those before it are done.
        let (senders, receivers): (Vec<_>, Vec<_>) = shares.iter().map(|_| mpsc::channel()).unzip();
        let jobs = shares.into_iter().zip(senders);
        let run = |(share, sender): (Share, Sender<_>)| _ = sender.send(share.work(&work));
        let mut take = |receiver: &Receiver<Option<Share>>| {
            let mut share = receiver.recv().ok()??;
            Some(ir.append(&mut share.ir).op(share.module))
        };
        let results: Vec<Op> = if context.is_threaded() {
            let take_all = || receivers.iter().map_while(take).collect();
            context.beside(|| jobs.par_bridge().for_each(run), take_all)
        } else {
            jobs.map(run)
                .zip(&receivers)
                .map_while(|((), it)| take(it))
                .collect()
        };
        let fits = results.len() == runs.len() && remove_repeats(ir, &results);
        if fits {
            replace(ir, body, &originals, &results);
        }
        results.into_iter().for_each(|emptied| ir.erase_op(emptied));
        fits
    }
}

fn body_of(ir: &Ir, module: Op) -> Option<Block> {
    let is_table = module.has(ir, OpFlag::SymbolTable) && module.operands(ir).is_empty();
    let body = module
        .regions(ir)
        .first()
        .filter(|_| is_table)?
        .only_block(ir)?;
    body.arguments(ir).is_empty().then_some(body)
}

fn members(ir: &Ir, module: Op) -> impl Iterator<Item = Op> {
    module.region_at(ir, 0).ops(ir)
}

/// Runs of about the same size, if there are several and only symbols join the ops.
fn divide<'a>(ir: &Ir, ops: &'a [Op]) -> Option<Vec<&'a [Op]>> {
    let stands_alone = |op: &Op| {
        op.results(ir).is_empty() && op.operands(ir).is_empty() && !op.has(ir, OpFlag::SymbolTable)
    };
    let sizes = ops
        .iter()
        .map(|op| stands_alone(op).then(|| op.walk(ir).count()));
    let sizes: Vec<usize> = sizes.collect::<Option<_>>()?;
    let enough = SHARE_SIZE.max(sizes.iter().sum::<usize>().div_ceil(MAX_SHARES));
    let (mut runs, mut start, mut size) = (Vec::new(), 0, 0);
    for (end, more) in (1..).zip(sizes) {
        size += more;
        if size >= enough || end == ops.len() {
            runs.push(&ops[start..end]);
            (start, size) = (end, 0);
        }
    }
    (runs.len() > 1).then_some(runs)
}

impl Share {
    fn new(main: &Ir, module: Op, all: &[Op], own: &[Op]) -> Self {
        let mut ir = Ir::new(main);
        let [(module, body), (others, declarations)] = [(); 2].map(|()| {
            let module = declaration(&mut ir, main, module);
            (module, ir.append_block(module.region_at(&ir, 0)))
        });
        let mut mapping = Mapping::new();
        for &op in own {
            mapping.clear();
            let copy = ir.import_op(main, op, &mut mapping);
            ir.move_op(copy, InsertPoint::End(body));
        }
        let is_other = |op: &&Op| !own.as_ptr_range().contains(&std::ptr::from_ref(*op));
        for &op in all.iter().filter(is_other) {
            let copy = declaration(&mut ir, main, op);
            ir.move_op(copy, InsertPoint::End(declarations));
        }
        ir.lend_symbols(declarations, body);
        Self { ir, module, others }
    }

    /// None if `work` gives up, or changes what would not be taken back.
    fn work(mut self, work: &impl Fn(&mut Ir, Op) -> bool) -> Option<Self> {
        let outside = |share: &Self| {
            let (ir, module) = (&share.ir, share.module);
            let attributes = (
                module.properties(ir).to_vec(),
                module.attribute_dictionary(ir),
            );
            (attributes, Fingerprint::around(ir, share.others, &[]))
        };
        let before = outside(&self);
        let is_done = work(&mut self.ir, self.module) && outside(&self) == before;
        self.ir.erase_op(self.others);
        is_done.then_some(self)
    }
}

/// A copy of `op`, which is in `main`, with empty regions.
fn declaration(ir: &mut Ir, main: &Ir, op: Op) -> Op {
    let mut state = OpState::like(main, op);
    state
        .regions
        .extend(op.regions(main).iter().map(|_| ir.create_region()));
    ir.create_op(&state)
}

/// Erases each symbol that an earlier one of `modules` has too. False if two of one name differ.
fn remove_repeats(ir: &mut Ir, modules: &[Op]) -> bool {
    let mut first: FxHashMap<Attr, Op> = FxHashMap::default();
    let all: Vec<Op> = modules
        .iter()
        .flat_map(|&module| members(ir, module))
        .collect();
    all.into_iter().all(|op| {
        let earlier = op
            .symbol_name(ir)
            .map_or(op, |name| *first.entry(name).or_insert(op));
        let is_repeat = earlier != op && earlier.is_equivalent(ir, op);
        if is_repeat {
            ir.erase_op(op);
        }
        is_repeat || earlier == op
    })
}

/// Puts the ops of `modules` in the place of `originals`. New symbols at the start of one go to the
/// start of `body`.
fn replace(ir: &mut Ir, body: Block, originals: &[Op], modules: &[Op]) {
    let known: FxHashSet<Attr> = originals
        .iter()
        .filter_map(|op| op.symbol_name(ir))
        .collect();
    originals.iter().for_each(|&op| ir.erase_op(op));
    for &module in modules {
        let ops: Vec<Op> = members(ir, module).collect();
        let is_new = |op: &&Op| {
            op.symbol_name(ir)
                .is_some_and(|name| !known.contains(&name))
        };
        let (leading, rest) = ops.split_at(ops.iter().take_while(is_new).count());
        for &op in leading.iter().rev() {
            ir.move_op(op, InsertPoint::start(ir, body));
        }
        rest.iter()
            .for_each(|&op| ir.move_op(op, InsertPoint::End(body)));
    }
}
