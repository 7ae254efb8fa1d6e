//! The calls through which the solver may pass facts, and the ops by which a region ends.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface, HasLinkage};
use toy_ir::{Block, Ir, Op, OpFlag, Region};

use crate::transforms::{for_each_referenced, is_discardable};

pub(super) struct Function {
    pub(super) entry: Block,
    pub(super) returns: Vec<Op>,
    pub(super) callers: Vec<Op>,
    /// Whether it may be called in some other way too.
    pub(super) is_open: bool,
}

/// The functions whose bodies and returns are known, and the calls that are known to run them.
pub(super) struct Calls {
    pub(super) functions: FxHashMap<Op, Function>,
    /// The callee of each call, and the position of the call's first argument.
    pub(super) callees: FxHashMap<Op, (Op, usize)>,
}

impl Calls {
    pub(super) fn new(ir: &Ir, root: Op, ops: &[Op], follows: &dyn Fn(Op) -> bool) -> Self {
        let function = |&op: &Op| {
            let body = op.cast::<CallableOpInterface>(ir)?.callable_region(ir)?;
            let returns = Vec::from_iter(exits(ir, body));
            let is_known = returns.iter().all(|end| end.has(ir, OpFlag::ReturnLike));
            let function = Function {
                entry: body.entry(ir)?,
                returns,
                callers: Vec::new(),
                is_open: !is_discardable(ir, root, op) || op.is::<HasLinkage>(ir),
            };
            (is_known && op.regions(ir).len() == 1 && follows(op)).then_some((op, function))
        };
        let mut calls = Self {
            functions: ops.iter().filter_map(function).collect(),
            callees: FxHashMap::default(),
        };
        root.for_each_symbol_ref(ir, |reference| {
            root.resolve_symbol(ir, reference)
                .into_iter()
                .for_each(|symbol| calls.open(symbol));
        });
        for &op in ops {
            let mut callee = calls.add_call(ir, op, follows);
            for_each_referenced(ir, op, |symbol| {
                if callee.take_if(|callee| *callee == symbol).is_none() {
                    calls.open(symbol);
                }
            });
        }
        calls
    }

    fn open(&mut self, symbol: Op) {
        self.functions
            .entry(symbol)
            .and_modify(|it| it.is_open = true);
    }

    /// The callee of `op`, if it is a call whose arguments and results have the types that the callee has.
    fn add_call(&mut self, ir: &Ir, op: Op, follows: &dyn Fn(Op) -> bool) -> Option<Op> {
        let call = op.cast::<CallOpInterface>(ir)?;
        let callee = *call.resolve(ir)?;
        let function = self.functions.get_mut(&callee)?;
        let (arguments, results) = (call.call_arguments(ir), op.result_types(ir));
        let first = op.operands(ir).len().checked_sub(arguments.len())?;
        let fits = op.operands(ir)[first..] == arguments[..]
            && ir.types_of(&arguments) == function.entry.argument_types(ir)
            && function
                .returns
                .iter()
                .all(|end| end.operand_types(ir) == results);
        let is_simple = op.regions(ir).is_empty() && !op.has(ir, OpFlag::Terminator);
        (fits && is_simple && follows(op)).then(|| {
            function.callers.push(op);
            self.callees.insert(op, (callee, first));
            callee
        })
    }
}

/// The ops by which control leaves `region`.
pub(super) fn exits(ir: &Ir, region: Region) -> impl Iterator<Item = Op> {
    let ends = region.blocks(ir).filter_map(|block| block.last_op(ir));
    ends.filter(|end| end.successors(ir).is_empty())
}
