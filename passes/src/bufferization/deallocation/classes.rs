//! Finds which memrefs of a function may share a buffer, and which buffers it must free.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::interfaces::{
    CallOpInterface, CallableOpInterface, RegionBranchOpInterface, SelectLikeOpInterface,
    ViewLikeOpInterface,
};
use toy_ir::{EffectKind, Ir, Op, OpFlag, Value};
use toy_opdefs::memref::{AllocOp, DimOp, RankOp, ReallocOp};

use crate::bufferization::flow::{forwarded, is_known_branch};

/// The memrefs that a program had before it was bufferized, and so manages itself.
pub(in crate::bufferization) struct Exempt {
    allocations: FxHashSet<Op>,
    /// The results of functions that were tensors.
    given: FxHashSet<(Op, usize)>,
}

impl Exempt {
    pub(in crate::bufferization) fn of(ir: &Ir, module: Op) -> Self {
        let mut given = FxHashSet::default();
        for function in module
            .walk(ir)
            .filter_map(|op| op.cast::<CallableOpInterface>(ir))
        {
            let results = function.signature(ir).1.into_iter().enumerate();
            given.extend(
                results
                    .filter(|it| it.1.is_tensor(ir))
                    .map(|it| (*function, it.0)),
            );
        }
        Self {
            allocations: module.walk(ir).filter(|&op| allocates(ir, op)).collect(),
            given,
        }
    }

    /// Whether the caller of `function` owns this result.
    pub(super) fn gives(&self, function: Op, result: usize) -> bool {
        self.given.contains(&(function, result))
    }
}

fn allocates(ir: &Ir, op: Op) -> bool {
    op.is::<AllocOp>(ir) || op.is::<ReallocOp>(ir)
}

#[derive(Clone, Copy)]
struct Class {
    /// The class that it has become a part of, or itself.
    parent: usize,
    has_new_buffer: bool,
    /// Whether a member goes where it cannot be followed, or is freed by the program.
    escapes: bool,
}

/// The memrefs of a function, in classes of those that may share a buffer.
#[derive(Default)]
pub(super) struct Classes {
    members: FxHashMap<Value, usize>,
    classes: Vec<Class>,
    /// The results that are buffers which the function owns from the start.
    new: FxHashSet<Value>,
}

impl Classes {
    /// `kept` says, for each argument of the functions seen so far, whether it escapes there.
    pub(super) fn of(
        ir: &Ir,
        function: Op,
        exempt: Option<&Exempt>,
        kept: &FxHashMap<Op, Vec<bool>>,
    ) -> Self {
        let (mut classes, mut walk) = (Self::default(), function.walk(ir));
        walk.next();
        while let Some(op) = walk.next() {
            if op.is::<CallableOpInterface>(ir) {
                walk.skip_regions();
                continue;
            }
            let gives = |function, result| exempt.is_none_or(|it| it.gives(function, result));
            let is_manual = op
                .attribute(ir, "bufferization.manual_deallocation")
                .is_some();
            let is_memref = |value: &Value| value.ty(ir).is_memref(ir);
            let operands = op
                .operands(ir)
                .iter()
                .copied()
                .enumerate()
                .filter(|it| is_memref(&it.1));
            let results = op.results(ir).filter(is_memref);
            if let Some(flow) = op.cast::<RegionBranchOpInterface>(ir) {
                for edge in flow.edges(ir) {
                    classes.join_each(ir, edge.operands, &flow.successor_inputs(ir, edge.target));
                }
                let used = op.operands(ir).len() - flow.entry_successor_operands(ir).len();
                operands
                    .filter(|it| it.0 < used)
                    .for_each(|it| classes.let_escape(it.1));
            } else if is_known_branch(ir, op) {
                for (index, successor) in op.successors(ir).iter().enumerate() {
                    classes.join_each(
                        ir,
                        op.successor_operands(ir, index).unwrap_or_default(),
                        successor.arguments(ir),
                    );
                }
            } else if op.has(ir, OpFlag::ReturnLike) && op.parent(ir) == Some(function) {
                operands
                    .filter(|it| !gives(function, it.0))
                    .for_each(|it| classes.let_escape(it.1));
            } else if let Some(callee) = op
                .cast::<CallOpInterface>(ir)
                .and_then(|call| call.resolve(ir))
            {
                // A function that has no body, or that calls this one, is taken to borrow its arguments.
                let is_kept = |position| {
                    kept.get(&*callee)
                        .is_some_and(|all| all.get(position) != Some(&false))
                };
                operands
                    .clone()
                    .filter(|it| is_kept(it.0))
                    .for_each(|it| classes.let_escape(it.1));
                for result in results {
                    if gives(*callee, result.index(ir)) && !is_manual {
                        classes.add_new(result);
                    } else {
                        operands.clone().for_each(|it| classes.join(it.1, result));
                    }
                }
            } else if op.is::<SelectLikeOpInterface>(ir) {
                results
                    .for_each(|result| operands.clone().for_each(|it| classes.join(it.1, result)));
            } else if forwarded(ir, op).is_none() && !op.is::<DimOp>(ir) && !op.is::<RankOp>(ir) {
                if allocates(ir, op)
                    && !is_manual
                    && !exempt.is_some_and(|it| it.allocations.contains(&op))
                {
                    classes.add_new(op.result_at(ir, 0));
                }
                let view = op.cast::<ViewLikeOpInterface>(ir);
                let sources: Vec<_> = results
                    .filter_map(|result| Some((view?.view_source(ir, result)?, result)))
                    .collect();
                sources
                    .iter()
                    .for_each(|&(source, result)| classes.join(source, result));
                for (_, operand) in
                    operands.filter(|it| sources.iter().all(|source| source.0 != it.1))
                {
                    let effects = op.own_effects(ir).unwrap_or_default();
                    let mut kinds = effects
                        .iter()
                        .filter(|it| it.value == Some(operand))
                        .map(|it| it.kind)
                        .peekable();
                    if kinds.peek().is_none() || kinds.any(|kind| kind == EffectKind::Free) {
                        classes.let_escape(operand);
                    }
                }
            }
            if !op.successors(ir).is_empty() && !is_known_branch(ir, op) {
                let blocks = op
                    .parent_region(ir)
                    .into_iter()
                    .flat_map(|region| region.blocks(ir));
                let values = blocks.flat_map(|it| {
                    it.arguments(ir)
                        .iter()
                        .copied()
                        .chain(it.ops(ir).flat_map(|op| op.results(ir)))
                });
                values
                    .filter(is_memref)
                    .for_each(|value| classes.let_escape(value));
            }
            // A region that is not understood may run later.
            if op.has(ir, OpFlag::Unregistered)
                || !op.regions(ir).is_empty() && !op.has(ir, OpFlag::RecursiveMemoryEffects)
            {
                let captured = op
                    .walk(ir)
                    .flat_map(|inner| inner.operands(ir))
                    .filter(|it| is_memref(it) && !op.defines_inside(ir, **it));
                captured.for_each(|&value| classes.let_escape(value));
            }
        }
        classes
    }

    fn add(&mut self, value: Value) -> usize {
        let next = self.classes.len();
        if *self.members.entry(value).or_insert(next) == next {
            self.classes.push(Class {
                parent: next,
                has_new_buffer: false,
                escapes: false,
            });
        }
        self.class(value).unwrap_or(next)
    }

    fn add_new(&mut self, value: Value) {
        let class = self.add(value);
        self.classes[class].has_new_buffer = true;
        self.new.insert(value);
    }

    fn let_escape(&mut self, value: Value) {
        let class = self.add(value);
        self.classes[class].escapes = true;
    }

    pub(super) fn join(&mut self, first: Value, second: Value) {
        let (first, second) = (self.add(first), self.add(second));
        let other = self.classes[second];
        self.classes[second].parent = first;
        self.classes[first].has_new_buffer |= other.has_new_buffer;
        self.classes[first].escapes |= other.escapes;
    }

    fn join_each(&mut self, ir: &Ir, sources: &[Value], targets: &[Value]) {
        let pairs = std::iter::zip(sources, targets).filter(|pair| pair.0.ty(ir).is_memref(ir));
        pairs.for_each(|(&source, &target)| self.join(source, target));
    }

    /// Puts a value in the place of one that is about to be erased.
    pub(super) fn rename(&mut self, old: Value, new: Value) {
        let class = self.members.remove(&old);
        self.members.extend(class.map(|class| (new, class)));
    }

    /// The class of a value, if it is a memref that was met.
    pub(super) fn class(&mut self, value: Value) -> Option<usize> {
        let mut class = *self.members.get(&value)?;
        while self.classes[class].parent != class {
            let grandparent = self.classes[self.classes[class].parent].parent;
            (self.classes[class].parent, class) = (grandparent, grandparent);
        }
        Some(class)
    }

    pub(super) fn escapes(&mut self, value: Value) -> bool {
        self.class(value)
            .is_some_and(|class| self.classes[class].escapes)
    }

    /// Whether the value may have a buffer that the function must free.
    pub(super) fn is_tracked(&mut self, value: Value) -> bool {
        self.class(value)
            .is_some_and(|class| self.classes[class].has_new_buffer && !self.classes[class].escapes)
    }

    pub(super) fn is_new(&self, value: Value) -> bool {
        self.new.contains(&value)
    }
}
