//! Decides where a program's buffers live, before they are lowered.
//!
//! A C array ends with its block and takes stack space, so a large `alloca` moves to the heap and one
//! that outlives its block moves to the function's. An `alloc` that nothing could free is freed.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::{CallOpInterface, LoopLikeOpInterface, ViewLikeOpInterface};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, Result, Value};
use toy_opdefs::{func, memref};

use super::memref::Storage;
use super::{Style, refusal};

/// The most bytes of arrays on the stack in one function.
const STACK_BYTES: i64 = 16 << 10;

/// Through how many views and calls a buffer is followed.
const MAX_DEPTH: usize = 32;

/// What may happen to a buffer, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// It is only read and written.
    Confined,
    /// It may be freed, but no other value stands for it afterwards.
    Lent,
    Escapes,
}

pub(super) fn place(ir: &mut Ir, module: Op) -> Result {
    let mut fates = FxHashMap::default();
    let functions: Vec<func::FuncOp> = module.walk(ir).filter_map(|op| op.cast(ir)).collect();
    for function in functions {
        let Some(entry) = function.body(ir).only_block(ir) else {
            continue;
        };
        let mut stack_left = STACK_BYTES;
        for op in function.walk(ir).collect::<Vec<_>>() {
            if let Some(alloc) = op.cast::<memref::AllocOp>(ir) {
                if fate(ir, alloc.memref(ir), &mut fates, 0) == Fate::Confined {
                    free_at_end(ir, alloc);
                }
            } else if let Some(alloca) = op.cast::<memref::AllocaOp>(ir) {
                let ty = alloca.memref(ir).ty(ir);
                let padding = alloca.alignment(ir).map_or(0, |alignment| alignment - 1);
                let bytes = Storage::of(ir, Style::PROGRAM, op, ty)?
                    .bytes()
                    .saturating_add(padding);
                if fate(ir, alloca.memref(ir), &mut fates, 0) == Fate::Escapes {
                    hoist(ir, op, entry)?;
                }
                if bytes <= stack_left {
                    stack_left -= bytes;
                } else {
                    let builder = &mut Builder::before(ir, op);
                    let alloc = memref::AllocOp::create(builder, ty, &[], &[]);
                    let alignment = op.attribute(builder, "alignment");
                    builder.set_attribute(*alloc, "alignment", alignment);
                    builder.replace_with_op(op, *alloc);
                    free_at_end(ir, alloc);
                }
            }
        }
    }
    Ok(())
}

fn hoist(ir: &mut Ir, alloca: Op, entry: Block) -> Result {
    if alloca.enclosing::<LoopLikeOpInterface>(ir).is_some() {
        let reason =
            "this buffer may outlive its iteration, which a C array cannot; use memref.alloc";
        return Err(refusal(ir, alloca, reason));
    }
    if let Some(outermost) = entry.ancestor_of(ir, alloca).filter(|&op| op != alloca) {
        ir.move_op(alloca, InsertPoint::Before(outermost));
    }
    Ok(())
}

fn free_at_end(ir: &mut Ir, alloc: memref::AllocOp) {
    if let Some(block) = alloc.block(ir) {
        let (end, buffer) = (InsertPoint::before_terminator(ir, block), alloc.memref(ir));
        memref::DeallocOp::create(&mut Builder::before(ir, *alloc).at(end), buffer);
    }
}

fn fate(ir: &Ir, buffer: Value, known: &mut FxHashMap<Value, Fate>, depth: usize) -> Fate {
    if let Some(&fate) = known.get(&buffer) {
        return fate;
    }
    if depth == MAX_DEPTH {
        return Fate::Escapes;
    }
    // What a recursive call finds.
    known.insert(buffer, Fate::Lent);
    let fates = buffer.uses(ir).map(|used| {
        let user = used.op;
        if user.is::<memref::LoadOp>(ir)
            || user.is::<memref::StoreOp>(ir)
            || user.is::<memref::CopyOp>(ir)
        {
            Fate::Confined
        } else if user.is::<memref::DeallocOp>(ir) {
            Fate::Lent
        } else if user.is::<ViewLikeOpInterface>(ir) {
            fate(ir, user.result_at(ir, 0), known, depth + 1)
        } else if let Some(call) = user.cast::<CallOpInterface>(ir)
            && !user.results(ir).any(|result| result.ty(ir).is_memref(ir))
        {
            let entry = call
                .resolve(ir)
                .and_then(|callee| callee.callable_region(ir)?.entry(ir));
            let argument = entry.and_then(|entry| entry.arguments(ir).get(used.index));
            argument.map_or(Fate::Lent, |&it| {
                fate(ir, it, known, depth + 1).min(Fate::Lent)
            })
        } else {
            Fate::Escapes
        }
    });
    let worst = fates.max().unwrap_or(Fate::Confined);
    known.insert(buffer, worst);
    worst
}
