//! `sccp`: the lattice of constants, with the ops' folders and declared identities as its transfer function.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use toy_ir::signatures::FoldFn;
use toy_ir::{
    Attr, Builder, Context, Folded, Ir, Op, OpFlag, OpKind, OpState, Pattern, Result, Value,
};

use super::Sccp;
use super::constants::{Constant, replace_constants};
use crate::dataflow::graph::FlowGraph;
use crate::dataflow::propagation::Propagation;
use crate::dataflow::{Lattice, SparseAnalysis, SparseFacts};
use crate::{Pass, PassRun};

/// `None` is a value that may vary.
type Fact = Option<Constant>;

impl Lattice for Fact {
    fn join(&self, other: &Self) -> Self {
        self.filter(|own| other.is_some_and(|other| own.value == other.value))
    }
}

struct Constants;

impl SparseAnalysis for Constants {
    type Fact = Fact;

    fn unknown(&self, _: &Ir, _: Value) -> Fact {
        None
    }

    /// What is known without a folder, which needs to be able to change the IR.
    fn transfer(&self, ir: &Ir, op: Op, result: Value, _: &SparseFacts<Fact>) -> Fact {
        let dialect = op.kind(ir).dialect();
        result.constant(ir).map(|value| Constant { value, dialect })
    }

    fn constant(&self, _: &Ir, _: Value, fact: &Fact) -> Option<Attr> {
        fact.map(|constant| constant.value)
    }
}

impl Pass for Sccp {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let identities = run.prepared(|| Identities::new(ir));
        let graph = FlowGraph::new(ir, root);
        let mut solver = Propagation::new(ir, &graph, &Constants);
        while let Some(op) = solver.next(ir) {
            let varies = |result| solver.facts.get(result) == Some(&None);
            if op.results(ir).all(varies) {
                continue;
            }
            let folded = simulate(ir, op, &solver.facts).or_else(|| identities.evaluate(ir, op));
            let folded = folded.unwrap_or_default();
            for (index, result) in op.results(ir).enumerate() {
                let dialect = op.kind(ir).dialect();
                let fact = match folded.get(index) {
                    Some(&Folded::Constant(value)) => Some(Constant { value, dialect }),
                    Some(&Folded::Value(value))
                        if value != result && value.ty(ir) == result.ty(ir) =>
                    {
                        solver.watch(value, op);
                        solver.facts.get(value).copied().flatten()
                    }
                    _ => Constants.transfer(ir, op, result, &solver.facts),
                };
                solver.join(result, &fact, false);
            }
        }
        replace_constants(ir, root, &|_, value| *solver.facts.get(value)?);
        Ok(())
    }
}

/// What each result of `op` would fold to if its operands were the constants in `facts`. The op stays as it is.
fn simulate(ir: &mut Ir, op: Op, facts: &SparseFacts<Fact>) -> Option<Vec<Folded>> {
    if op.has(ir, OpFlag::ConstantLike) || !op.regions(ir).is_empty() {
        return None;
    }
    let before = OpState::like(ir, op);
    let dictionary = op.attribute_dictionary(ir);
    let known = |&operand: &Value| Some((*facts.get(operand)?)?.value);
    let constants: SmallVec<[_; 4]> = before.operands.iter().map(known).collect();
    let folder = op
        .kind(ir)
        .decl()
        .folder
        .and_then(|hook| hook.get::<FoldFn>());
    // The folds that traits and lowerings imply look at the operands themselves.
    let own = folder.and_then(|fold| fold(ir, op, &constants));
    match own.or_else(|| op.fold(ir))? {
        Folded::InPlace => {
            ir.set_operands(op, &before.operands);
            ir.set_attribute_dictionary(op, dictionary);
            for (index, &property) in before.properties.iter().enumerate() {
                ir.set_property(op, index, property);
            }
            for (result, &ty) in op.results(ir).zip(&before.result_types) {
                ir.set_type(result, ty);
            }
            None
        }
        Folded::Each(each) => Some(each),
        only => Some(vec![only]),
    }
}

/// The declared canonicalizations that give constants or existing values, as a folder does.
struct Identities(FxHashMap<OpKind, Vec<Pattern>>);

impl Identities {
    fn new(context: &Context) -> Self {
        let is_constant = |name| {
            context
                .op_kind(name)
                .is_some_and(|kind| kind.has(OpFlag::ConstantLike))
        };
        let mut by_root = FxHashMap::<OpKind, Vec<Pattern>>::default();
        for pattern in context.patterns("canonicalize") {
            if pattern.built_ops().all(is_constant)
                && let Some(kind) = context.op_kind(pattern.root())
            {
                by_root.entry(kind).or_default().push(pattern);
            }
        }
        Self(by_root)
    }

    /// What the first that matches would put in the place of each result of `op`.
    fn evaluate(&self, ir: &mut Ir, op: Op) -> Option<Vec<Folded>> {
        let found = self
            .0
            .get(&op.kind(ir))?
            .iter()
            .find_map(|pattern| pattern.try_match(ir, op))?;
        let scratch = ir.create_block();
        let values = found
            .build(&mut Builder::before(ir, op).at_end(scratch))
            .ok();
        let describe = |value: Value| {
            let is_new = value.block(ir) == Some(scratch);
            if is_new {
                value.constant(ir).map(Folded::Constant)
            } else {
                Some(value.into())
            }
        };
        let values = values.filter(|values| ir.types_of(values) == op.result_types(ir));
        let folded = values.and_then(|values| values.into_iter().map(describe).collect());
        ir.erase_block(scratch);
        folded
    }
}
