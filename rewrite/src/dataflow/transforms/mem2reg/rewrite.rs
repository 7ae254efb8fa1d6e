//! Makes the values that the loads need, and erases the variables.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toy_ir::dataflow::{PromotableRegionOpInterface, SlotAccess};
use toy_ir::{Block, Builder, Ir, Op, Value, Values};

use super::plan::{Plan, Variable};
use super::trace::{Held, Trace, is_loop};
use crate::dataflow::calls::exits;
use crate::dataflow::transforms::carried::edit_last_operands;

pub(super) fn apply(ir: &mut Ir, plan: &Plan, trace: &Trace) {
    let needs = Needs::new(ir, plan, trace);
    let mut values = FxHashMap::default();
    for &variable in &needs.defaults {
        let (allocation, slot) = plan.variables[variable];
        let value = allocation.default_value(&mut Builder::before(ir, *allocation), slot);
        values.insert(Held::Default(variable), value);
    }
    let mut rewriter = Rewriter {
        plan,
        trace,
        values,
    };
    for (&block, variables) in &needs.blocks {
        rewriter.add_arguments(ir, block, variables, |it| Held::Merged(block, it));
    }
    // Until the end, the old ops stand beside the new ones, since variables may hold their results.
    let grow = |(&op, variables): (&Op, &Vec<Variable>)| rewriter.add_inputs(ir, op, variables);
    let grown = Vec::from_iter(needs.ops.iter().map(grow));
    for ((&old, variables), (new, sources)) in needs.ops.iter().zip(&grown) {
        for &(source, time) in sources {
            let source = if source == old { *new } else { source };
            edit_last_operands(ir, source, |passed| {
                passed.extend(rewriter.before(time, variables))
            });
        }
    }
    let branches = needs.blocks.keys().flat_map(|block| block.branches(ir));
    for branch in IndexSet::<Op, FxBuildHasher>::from_iter(branches.map(|it| it.0)) {
        ir.edit_successor_operands(branch, |_, block, passed| {
            passed.extend(rewriter.before(branch, needs.blocks.get(&block).map_or(&[], |it| it)));
        });
    }
    for &(result, held) in &needs.loads {
        ir.replace_all_uses(result, rewriter.value(held));
    }
    trace.accesses.iter().rev().for_each(|&op| ir.erase_op(op));
    plan.variables.iter().for_each(|it| ir.erase_op(*it.0));
    for (&old, (new, _)) in needs.ops.keys().zip(grown) {
        ir.replace_op(old, new.results(ir).take(old.results(ir).len()));
    }
}

/// The loads that are used by more than stores to variables, and all that they depend on.
#[derive(Default)]
struct Needs {
    loads: Vec<(Value, Held)>,
    defaults: Vec<Variable>,
    blocks: IndexMap<Block, Vec<Variable>, FxBuildHasher>,
    ops: IndexMap<Op, Vec<Variable>, FxBuildHasher>,
}

impl Needs {
    fn new(ir: &Ir, plan: &Plan, trace: &Trace) -> Self {
        let mut needs = Self::default();
        for op in &trace.accesses {
            if let SlotAccess::Load(result) = plan.accesses[op].1
                && result
                    .users(ir)
                    .any(|user| !plan.accesses.contains_key(&user))
            {
                needs.loads.push((result, trace.loaded[&result]));
            }
        }
        let (mut pending, mut seen) = (
            Vec::from_iter(needs.loads.iter().map(|it| it.1)),
            FxHashSet::default(),
        );
        while let Some(held) = pending.pop() {
            if !seen.insert(held) {
                continue;
            }
            match held {
                Held::Value(_) => {}
                Held::Default(variable) => needs.defaults.push(variable),
                Held::Merged(block, variable) => {
                    needs.blocks.entry(block).or_default().push(variable);
                    pending.extend(
                        block
                            .branches(ir)
                            .map(|(branch, _)| trace.before(branch, variable)),
                    );
                }
                Held::Carried(region, variable) => {
                    pending.extend(region.parent(ir).map(|op| Held::Left(op, variable)))
                }
                Held::Left(op, variable) => {
                    needs.ops.entry(op).or_default().push(variable);
                    pending.extend(sources(ir, op).map(|source| trace.before(source, variable)));
                }
            }
        }
        let lists = needs.blocks.values_mut().chain(needs.ops.values_mut());
        lists.for_each(|variables| variables.sort_unstable());
        needs
    }
}

/// The ops before which a variable holds what `op` may leave in it.
fn sources(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    let regions = op.regions(ir).iter();
    let takes_first = is_loop(ir, op) || regions.clone().any(|region| region.is_empty(ir));
    takes_first
        .then_some(op)
        .into_iter()
        .chain(regions.flat_map(|&region| exits(ir, region)))
}

struct Rewriter<'a> {
    plan: &'a Plan,
    trace: &'a Trace<'a>,
    values: FxHashMap<Held, Value>,
}

impl Rewriter<'_> {
    fn value(&self, held: Held) -> Value {
        match held {
            Held::Value(value) => value,
            _ => self.values[&held],
        }
    }

    fn before(&self, op: Op, variables: &[Variable]) -> Values {
        variables
            .iter()
            .map(|&it| self.value(self.trace.before(op, it)))
            .collect()
    }

    fn add_arguments(
        &mut self,
        ir: &mut Ir,
        block: Block,
        variables: &[Variable],
        held: impl Fn(Variable) -> Held,
    ) {
        for &variable in variables {
            let (allocation, slot) = self.plan.variables[variable];
            let argument = ir.add_argument(block, slot.ty, allocation.location(ir));
            self.values.insert(held(variable), argument);
        }
    }

    /// Makes an op like `op` that has results, and arguments if it is a loop, for `variables`. Returns it, and each
    /// op that must pass them, with the op before which they hold what it passes.
    fn add_inputs(&mut self, ir: &mut Ir, op: Op, variables: &[Variable]) -> (Op, Vec<(Op, Op)>) {
        let ends = op.regions(ir).iter().flat_map(|&region| exits(ir, region));
        let mut sources = Vec::from_iter(ends.map(|end| (end, end)));
        let is_loop = is_loop(ir, op);
        sources.extend(is_loop.then_some((op, op)));
        for region in op.regions(ir).to_vec() {
            if let Some(entry) = region.entry(ir).filter(|_| is_loop) {
                self.add_arguments(ir, entry, variables, |it| Held::Carried(region, it));
            } else if !is_loop && region.is_empty(ir) {
                let carrier = op
                    .cast::<PromotableRegionOpInterface>(ir)
                    .expect("the plan has checked it");
                let block = ir.append_block(region);
                sources.push((
                    carrier.build_terminator(&mut Builder::before(ir, op).at_end(block)),
                    op,
                ));
            }
        }
        let mut types = op.result_types(ir);
        types.extend(variables.iter().map(|&it| self.plan.variables[it].1.ty));
        let new = Builder::before(ir, op).create_like(op, &types);
        let added = new.results(ir).skip(op.results(ir).len());
        self.values
            .extend(variables.iter().map(|&it| Held::Left(op, it)).zip(added));
        (new, sources)
    }
}
