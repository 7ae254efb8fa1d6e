//! `inline`: from callees to callers, simplifies each function and inlines its calls.
//!
//! Inlining every link of a long chain of calls into the next would handle the innermost body once
//! for each link. So a function that will itself move into its only caller does not take in large
//! callees; that caller takes in the whole chain at once, from the outside in.

mod graph;
mod splice;
mod stack;

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface};
use toy_ir::{Diagnostic, Ir, Op, OpFlag, Result, Severity};

use super::Inliner;
use crate::analysis::{Repetition, referenced};
use crate::{Pass, PassRun, Pipeline};
use graph::UseCounts;
use stack::StackBudget;

/// The number of ops from which a callee is large.
const LARGE: usize = 256;

impl Pass for Inliner {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        if !root.has(ir, OpFlag::SymbolTable) {
            return Err(root.error(
                ir,
                " was scheduled to run under the inliner, but does not define a symbol table",
            ));
        }
        let pipeline = run
            .prepared(|| Pipeline::parse_list("any", &self.default_pipeline, run.registry(), ir));
        let pipeline = pipeline.as_ref().map_err(|error| {
            Diagnostic::error(
                root.location(ir),
                format_args!("in the inliner's default-pipeline: {error}"),
            )
        })?;
        let (graph, order) = UseCounts::new(ir, root);
        let mut work = Work {
            options: self,
            pipeline,
            graph,
            sizes: FxHashMap::default(),
            stack: StackBudget::default(),
            growth: 0,
            inlined: 0,
        };
        work.graph.erase_unused(ir);
        for function in order {
            if function.is_live(ir) {
                work.process(ir, function, run)?;
            }
        }
        // What is left holds the calls outside any function, and those left to a caller that could
        // not take them in after all.
        for function in work.graph.postponed(ir) {
            if function.is_live(ir) {
                work.inline_calls(ir, function, false)?;
            }
        }
        work.inline_calls(ir, root, false)?;
        work.graph.erase_unused(ir);
        if self.explain {
            work.explain(ir, root, run);
        }
        run.count("num-inlined", work.inlined);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Site {
    call: CallOpInterface,
    /// Whether the call may run again, in a loop or by recursion, before the stack is restored.
    may_repeat: bool,
}

impl Site {
    /// The sites of calls in one body, which may itself be repeated.
    fn all(
        ir: &Ir,
        calls: impl IntoIterator<Item = CallOpInterface>,
        is_repeated: bool,
    ) -> Vec<Self> {
        let mut repetition = Repetition::default();
        let site = |call: CallOpInterface| Self {
            call,
            may_repeat: is_repeated || repetition.may_repeat(ir, *call),
        };
        calls.into_iter().map(site).collect()
    }
}

struct Work<'a> {
    options: &'a Inliner,
    pipeline: &'a Pipeline,
    graph: UseCounts,
    /// How many ops each function that has had its turn holds, with the callees that it postponed.
    sizes: FxHashMap<Op, usize>,
    stack: StackBudget,
    growth: u64,
    inlined: usize,
}

impl Work<'_> {
    fn process(&mut self, ir: &mut Ir, function: Op, run: &mut PassRun) -> Result {
        let mut postponed = 0;
        for _ in 0..self.options.max_iterations.max(1) {
            if !self.pipeline.is_empty() && self.pipeline.accepts(function.kind(ir)) {
                let before = referenced(ir, function);
                run.run_pipeline(self.pipeline, ir, function)?;
                self.graph.recount(ir, function, &before);
            }
            let inlined = self.inlined;
            postponed = self.inline_calls(ir, function, self.graph.will_move(ir, function))?;
            if self.inlined == inlined {
                break;
            }
        }
        if postponed > 0 {
            self.graph.postpone(function);
        }
        self.sizes
            .insert(function, function.walk(ir).count() + postponed);
        Ok(())
    }

    /// Inlines the calls within `owner`, and the calls that this brings in. Returns the total size
    /// of the callees that were postponed.
    fn inline_calls(&mut self, ir: &mut Ir, owner: Op, may_postpone: bool) -> Result<usize> {
        let calls = graph::calls_within(ir, owner);
        let mut pending = Site::all(ir, calls, self.graph.is_recursive(owner));
        pending.reverse();
        let mut postponed = 0;
        while let Some(Site { call, may_repeat }) = pending.pop() {
            let Some(callee) = self.inlinable_callee(ir, call) else {
                continue;
            };
            let size = self.sizes.get(&callee).copied().unwrap_or_default();
            if may_postpone && size >= LARGE && self.graph.will_move(ir, *callee) {
                postponed += size;
                continue;
            }
            if self.is_too_large(ir, *callee)
                || !self.stack.has_room(ir, owner, callee, may_repeat)
                || splice::obstacle(ir, call, callee).is_some()
            {
                continue;
            }
            self.stack.take(owner, *callee);
            let moves = self.graph.will_move(ir, *callee);
            if !moves {
                self.grow(ir, call, size)?;
                self.graph.count_references(ir, *callee);
            }
            self.graph.drop_references(ir, *call);
            pending.extend(
                splice::inline_call(ir, Site { call, may_repeat }, callee, moves)
                    .into_iter()
                    .rev(),
            );
            if moves {
                ir.erase_op(*callee);
            }
            self.inlined += 1;
        }
        Ok(postponed)
    }

    /// Says of each call that is left why it is.
    fn explain(&self, ir: &Ir, root: Op, run: &mut PassRun) {
        for call in root
            .walk(ir)
            .filter_map(|op| op.cast::<CallOpInterface>(ir))
        {
            let reason = match call.resolve(ir) {
                None => "its callee is not known".into(),
                Some(callee) if self.graph.is_recursive(*callee) => {
                    "its callee is recursive".into()
                }
                Some(callee) if self.is_too_large(ir, *callee) => {
                    "its callee is larger than 'max-copy-size'".into()
                }
                Some(callee) => splice::obstacle(ir, call, callee).unwrap_or_else(|| {
                    let takes_stack = self.stack.is_charged(*callee);
                    if takes_stack {
                        "its callee's stack buffers would pile up"
                    } else {
                        "it became a direct call too late"
                    }
                    .into()
                }),
            };
            let message = format_args!("this call is not inlined: {reason}");
            run.report(Diagnostic::new(
                Severity::Remark,
                call.location(ir),
                message,
            ));
        }
    }

    fn inlinable_callee(&self, ir: &Ir, call: CallOpInterface) -> Option<CallableOpInterface> {
        // A callee that has not had its turn was not in the graph when the order was chosen: a
        // call through a value has become a direct one. It may be recursive for all we know.
        call.resolve(ir)
            .filter(|callee| self.sizes.contains_key(callee) && !self.graph.is_recursive(**callee))
    }

    fn is_too_large(&self, ir: &Ir, callee: Op) -> bool {
        let limit = usize::try_from(self.options.max_copy_size).unwrap_or(usize::MAX);
        self.sizes.get(&callee).is_some_and(|&size| size > limit)
            && !self.graph.will_move(ir, callee)
    }

    fn grow(&mut self, ir: &Ir, call: CallOpInterface, size: usize) -> Result {
        self.growth += size as u64;
        let limit = self.options.max_growth;
        if self.growth <= limit {
            return Ok(());
        }
        Err(call.error(ir, format_args!("cannot be inlined: inlining would add more than {limit} ops (the option 'max-growth')")))
    }
}
