//! `toy-outline`: shortens a long function, since the back ends need memory for each of its ops.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toy_ir::{Attr, Block, Builder, InsertPoint, Ir, Op, OpFlag, OpKind, Result, Type, Value};
use toy_opdefs::affine::{AffineForOp, AffineLoadOp, AffineStoreOp, AffineYieldOp};
use toy_opdefs::{arith, func, math, memref, toy};

use super::ToyOutline;
use super::affine::SMALL;
use crate::{Pass, PassRun};

/// The most calls that are gathered in one function.
const MAX_CALLS: usize = 16;

impl Pass for ToyOutline {
    fn run(&self, ir: &mut Ir, module: Op, _: &mut PassRun) -> Result {
        if !module.has(ir, OpFlag::SymbolTable) {
            return Err(module.error(ir, "is not a module, so it cannot take new functions"));
        }
        let mut outliner = Outliner {
            module,
            functions: FxHashMap::default(),
            counter: 0,
        };
        let bodies = module
            .region_at(ir, 0)
            .ops(ir)
            .filter_map(|op| op.cast::<func::FuncOp>(ir)?.body(ir).only_block(ir))
            .filter(|body| body.ops(ir).nth(self.max_ops as usize).is_some());
        for body in bodies.collect::<Vec<_>>() {
            reuse_buffers(ir, body);
            outliner.shorten(ir, body);
        }
        Ok(())
    }
}

/// Lets a freed buffer serve for the next one of its type. A large one is kept only while nothing
/// else may be allocated, so the program needs no more memory than before.
fn reuse_buffers(ir: &mut Ir, body: Block) {
    let mut freed: [FxHashMap<Type, Vec<(Op, Value)>>; 2] = Default::default();
    let is_plain = |ir: &Ir, alloc: &memref::AllocOp| {
        alloc.operands(ir).is_empty() && alloc.alignment(ir).is_none()
    };
    let size_class = |ir: &Ir, ty: Type| usize::from(ty.element_count(ir) > Some(SMALL as i64));
    for op in body.ops(ir).collect::<Vec<_>>() {
        if op.is::<memref::DeallocOp>(ir) {
            let (buffer, ty) = (op.operand(ir, 0), op.operand(ir, 0).ty(ir));
            if buffer
                .defined_by(ir)
                .is_some_and(|alloc| is_plain(ir, &alloc))
            {
                freed[size_class(ir, ty)]
                    .entry(ty)
                    .or_default()
                    .push((op, buffer));
            }
        } else if let Some(alloc) = op.cast(ir).filter(|alloc| is_plain(ir, alloc))
            && let ty = alloc.memref(ir).ty(ir)
            && let Some((free, buffer)) = freed[size_class(ir, ty)].get_mut(&ty).and_then(Vec::pop)
        {
            ir.erase_op(free);
            ir.replace_op(op, [buffer]);
        } else if !only_computes(ir, op) {
            freed[1].clear();
        }
    }
}

/// Whether `op` is of the kinds that `lower-to-affine` fills and prints buffers with. These mean the
/// same in any function.
fn only_computes(ir: &Ir, op: Op) -> bool {
    op.walk(ir).all(|inner| {
        [arith::dialect().name(), math::dialect().name()].contains(&inner.kind(ir).dialect())
            || inner.is::<AffineForOp>(ir)
            || inner.is::<AffineYieldOp>(ir)
            || inner.is::<AffineLoadOp>(ir)
            || inner.is::<AffineStoreOp>(ir)
            || inner.is::<toy::PrintOp>(ir)
    })
}

struct Outliner {
    module: Op,
    /// The name of the function that has each body.
    functions: FxHashMap<Vec<Token>, Attr>,
    counter: usize,
}

/// A part of a description of ops that is equal for ops that differ only in their inputs.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    /// An op's kind and its number of operands.
    Op(OpKind, usize),
    Attr(Option<Attr>),
    Type(Type),
    /// A value, by the order of its first mention.
    Value(usize),
}

impl Outliner {
    fn shorten(&mut self, ir: &mut Ir, body: Block) {
        let is_movable = |ir: &Ir, op: Op| op.results(ir).is_empty() && only_computes(ir, op);
        let stored = |ir: &Ir, op: Op| Some(op.cast::<AffineStoreOp>(ir)?.memref(ir));
        let ops: Vec<Op> = body.ops(ir).collect();
        // A step is a nest, a print, or the stores that fill one buffer.
        let steps: Vec<&[Op]> = ops
            .chunk_by(|&a, &b| stored(ir, a).is_some() && stored(ir, a) == stored(ir, b))
            .filter(|step| is_movable(ir, step[0]))
            .filter(|step| step.len() > 1 || stored(ir, step[0]).is_none())
            .collect();
        let calls: Vec<Op> = steps.iter().map(|step| self.outline(ir, step)).collect();
        let runs: Vec<&[Op]> = calls.chunk_by(|a, &b| a.next(ir) == Some(b)).collect();
        for run in runs {
            self.gather(ir, run);
        }
    }

    /// Makes a tree of functions of a run of calls, so that none of them has many.
    fn gather(&mut self, ir: &mut Ir, calls: &[Op]) {
        if calls.len() > MAX_CALLS {
            let groups = calls.chunks(MAX_CALLS);
            let fewer: Vec<Op> = groups.map(|group| self.outline(ir, group)).collect();
            self.gather(ir, &fewer);
        }
    }

    /// Replaces consecutive ops that have no results with a call, which it returns.
    fn outline(&mut self, ir: &mut Ir, ops: &[Op]) -> Op {
        let (description, inputs) = describe(ir, ops);
        let name = *self.functions.entry(description).or_insert_with(|| {
            let name = self
                .module
                .unused_symbol_name(ir, "__outlined", &mut self.counter);
            define(ir, name, ops, &inputs);
            name
        });
        let builder = &mut Builder::before(ir, ops[0]);
        let callee = Attr::symbol_ref(builder, name);
        let call = func::CallOp::create(builder, &[], callee, &inputs);
        ops.iter().for_each(|&op| ir.erase_op(op));
        *call
    }
}

/// The description of `ops`, and the values from outside that they use.
fn describe(ir: &Ir, ops: &[Op]) -> (Vec<Token>, Vec<Value>) {
    let (mut tokens, mut inputs) = (Vec::new(), Vec::new());
    let mut values = IndexSet::<Value, FxBuildHasher>::default();
    for op in ops.iter().flat_map(|op| op.walk(ir)) {
        tokens.push(Token::Op(op.kind(ir), op.operands(ir).len()));
        tokens.extend(op.properties(ir).iter().copied().map(Token::Attr));
        tokens.push(Token::Attr(Some(op.attribute_dictionary(ir))));
        for &operand in op.operands(ir) {
            let (position, is_new) = values.insert_full(operand);
            tokens.push(Token::Value(position));
            if is_new {
                tokens.push(Token::Type(operand.ty(ir)));
                inputs.push(operand);
            }
        }
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir)).copied();
        for defined in op.results(ir).chain(arguments) {
            values.insert(defined);
            tokens.push(Token::Type(defined.ty(ir)));
        }
    }
    (tokens, inputs)
}

/// Makes a function of copies of `ops`, before the function that they are in.
fn define(ir: &mut Ir, name: Attr, ops: &[Op], inputs: &[Value]) {
    let caller = ops[0].parent(ir).expect("the ops are in a function");
    let types: Vec<Type> = inputs.iter().map(|input| input.ty(ir)).collect();
    let builder = &mut Builder::before(ir, caller);
    let function = func::FuncOp::create(builder, name, Type::function(builder, &types, &[]));
    builder.set_visibility(*function, toy_ir::Visibility::Private);
    let region = function.body(builder);
    let body = builder.add_block(region, &types);
    let exit = func::ReturnOp::create(&mut builder.at_end(body), &[]);
    let mut mapping = toy_ir::Mapping::default();
    for (&input, &argument) in inputs.iter().zip(body.arguments(ir)) {
        mapping.map(input, argument);
    }
    for &op in ops {
        let copy = ir.clone_op(op, &mut mapping);
        ir.move_op(copy, InsertPoint::Before(*exit));
    }
}
