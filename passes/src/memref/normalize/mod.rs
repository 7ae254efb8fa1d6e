//! `normalize-memrefs`.
//!
//! A signature changes by its types alone, so a function and its calls always agree. Functions that
//! calls link are changed all together or not at all.

mod layout;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::OpFoldResult::{self, Static};
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface, FunctionOpInterface};
use toy_ir::{Builder, DYNAMIC, Ir, Op, OpFlag, Result, Type, Types, Use, Value, Values};
use toy_opdefs::affine::{self, AffineApplyOp, AffineValueMap};
use toy_opdefs::arith;
use toy_opdefs::memref::{
    AllocOp, AllocaOp, Axis, DimOp, IndexedAccessOpInterface, ReinterpretCastOp,
};
use toy_opdefs::shaped::{Slice, shape_of};

use super::NormalizeMemRefs;
use crate::{Pass, PassRun};
use layout::Normal;

/// The values of a function that get new types.
type Plan = Vec<(Value, Normal)>;

impl Pass for NormalizeMemRefs {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let functions = root.walk(ir).filter(|op| op.is::<FunctionOpInterface>(ir));
        let plans = Vec::from_iter(functions.map(|function| (function, plan(ir, function))));
        let unplanned = plans.iter().filter(|(_, plan)| plan.is_none());
        let fixed = fixed_functions(ir, root, unplanned.map(|&(function, _)| function).collect());
        for (function, plan) in plans
            .into_iter()
            .filter(|(function, _)| !fixed.contains(function))
        {
            for (value, normal) in plan.into_iter().flatten() {
                normalize(ir, value, &normal);
            }
            if let Some(callable) = function.cast::<CallableOpInterface>(ir) {
                let (inputs, results) = callable.signature(ir);
                let [new_inputs, new_results] =
                    [&inputs, &results].map(|types| normal_types(ir, types));
                if new_inputs != inputs || new_results != results {
                    callable.set_signature(
                        &mut Builder::before(ir, function),
                        &new_inputs,
                        &new_results,
                    );
                }
            }
        }
        Ok(())
    }
}

fn normal_types(ir: &Ir, types: &[Type]) -> Types {
    let normal = |&ty: &Type| Normal::of(ir, ty).map_or(ty, |normal| normal.ty);
    types.iter().map(normal).collect()
}

fn is_normalizable(ir: &Ir, op: Op) -> bool {
    op.kind(ir).has_trait("MemRefsNormalizable")
}

/// The functions in `pending`, those that anything but a normalizable call refers to, and all that calls
/// link them to.
fn fixed_functions(ir: &Ir, root: Op, mut pending: Vec<Op>) -> FxHashSet<Op> {
    let mut links = FxHashMap::<Op, Vec<Op>>::default();
    for op in root.walk(ir) {
        op.for_each_symbol_ref(ir, |reference| {
            let symbol = op.resolve_symbol(ir, reference);
            let Some(callee) = symbol.and_then(|it| it.cast::<CallableOpInterface>(ir)) else {
                return;
            };
            let is_call = op
                .cast::<CallOpInterface>(ir)
                .is_some_and(|call| call.callee_symbol(ir) == Some(reference));
            let caller = owner(ir, op).filter(|_| is_call && is_normalizable(ir, op));
            if let Some(caller) = caller {
                links.entry(caller).or_default().push(*callee);
                links.entry(*callee).or_default().push(caller);
            } else {
                let (inputs, results) = callee.signature(ir);
                let changes = inputs
                    .iter()
                    .chain(&results)
                    .any(|&ty| Normal::of(ir, ty).is_some());
                pending.extend(changes.then_some(*callee));
            }
        });
    }
    let mut fixed = FxHashSet::default();
    while let Some(function) = pending.pop() {
        fixed.insert(function);
        pending.extend(links.remove(&function).into_iter().flatten());
    }
    fixed
}

/// The innermost function around `op`.
fn owner(ir: &Ir, op: Op) -> Option<Op> {
    op.parent(ir)?
        .ancestors(ir)
        .find(|it| it.is::<FunctionOpInterface>(ir))
}

/// `None` if the function cannot be changed.
fn plan(ir: &Ir, function: Op) -> Option<Plan> {
    let normal = |value: Value| Some((value, Normal::of(ir, value.ty(ir))?));
    let callable = function.cast::<CallableOpInterface>(ir)?;
    let Some(entry) = callable.callable_region(ir).and_then(|body| body.entry(ir)) else {
        // Code elsewhere may be waiting for the descriptor of a strided memref.
        let (inputs, results) = callable.signature(ir);
        let is_fixed =
            |&ty: &Type| Normal::of(ir, ty).is_some() && ty.strides_and_offset(ir).is_some();
        return (!inputs.iter().chain(&results).any(is_fixed)).then(Plan::new);
    };
    let can_change = |(value, normal): &(Value, Normal)| {
        value
            .uses(ir)
            .all(|used| can_follow(ir, function, used, normal))
    };
    let mut plan: Plan = entry
        .arguments(ir)
        .iter()
        .copied()
        .filter_map(normal)
        .collect();
    let (mut passed, mut walk) = (Vec::new(), function.walk(ir));
    walk.next();
    while let Some(op) = walk.next() {
        if op.is::<FunctionOpInterface>(ir) {
            walk.skip_regions();
        }
        let results = op.results(ir).filter_map(normal);
        if op.is::<ReinterpretCastOp>(ir) {
            // It may as well stay, unless its result is passed on.
            plan.extend(results.filter(can_change));
        } else if is_allocation(ir, op)
            || is_normalizable(ir, op) && !op.is::<IndexedAccessOpInterface>(ir)
        {
            plan.extend(results);
        }
        let is_return = op.has(ir, OpFlag::Terminator)
            && op.successors(ir).is_empty()
            && op.parent(ir) == Some(function);
        if is_return || passes_on(ir, function, op) {
            passed.extend(
                op.operands(ir)
                    .iter()
                    .copied()
                    .filter_map(normal)
                    .map(|it| it.0),
            );
        }
    }
    let changed = FxHashSet::from_iter(plan.iter().map(|&(value, _)| value));
    (passed.iter().all(|value| changed.contains(value)) && plan.iter().all(can_change))
        .then_some(plan)
}

fn is_allocation(ir: &Ir, op: Op) -> bool {
    op.is::<AllocOp>(ir) || op.is::<AllocaOp>(ir)
}

/// Whether the op's operands go to values that get new types.
fn passes_on(ir: &Ir, function: Op, op: Op) -> bool {
    let ends = |parent: Op| {
        op.has(ir, OpFlag::Terminator) && (parent == function || is_normalizable(ir, parent))
    };
    is_normalizable(ir, op) && (op.is::<CallOpInterface>(ir) || op.parent(ir).is_some_and(ends))
}

/// Whether this use of a memref can be made to mean the same once that is `normal`.
fn can_follow(ir: &Ir, function: Op, used: Use, normal: &Normal) -> bool {
    let (op, memref) = (used.op, used.op.operand(ir, used.index));
    if let Some(dim) = op.cast::<DimOp>(ir) {
        return size(ir, dim, normal).is_some();
    }
    if !is_normalizable(ir, op) {
        return false;
    }
    if let Some(access) = op.cast::<IndexedAccessOpInterface>(ir) {
        // The elements of other memrefs keep their types.
        return access.accessed_memref(ir) == Some(memref)
            && access.can_move(ir, normal.ty, &normal.axes());
    }
    !op.has(ir, OpFlag::Terminator) || passes_on(ir, function, op)
}

/// Where the answer to a `memref.dim` is found afterwards.
enum Size {
    Known(i64),
    Dimension(usize),
}

fn size(ir: &Ir, op: DimOp, normal: &Normal) -> Option<Size> {
    let dim = op.dimension(ir)?;
    match (*shape_of(ir, op.source(ir)).get(dim)?, normal.axes()[dim]) {
        (DYNAMIC, Axis::Along(new)) => Some(Size::Dimension(new)),
        (DYNAMIC, _) => None,
        (known, _) => Some(Size::Known(known)),
    }
}

/// Gives `memref` its new type, and its uses their new indices.
fn normalize(ir: &mut Ir, memref: Value, normal: &Normal) {
    // An op's later operands come first, since new subscripts move those after them.
    let mut uses = Vec::from_iter(memref.uses(ir));
    uses.sort_by_key(|used| std::cmp::Reverse(used.index));
    for used in uses {
        follow(&mut Builder::before(ir, used.op), used, normal);
    }
    let maker = memref.defining_op(ir);
    if let Some(op) = maker.filter(|&op| is_allocation(ir, op)) {
        let sizes = OpFoldResult::list(shape_of(ir, memref), op.operand_group(ir, 0));
        let mut dynamic = Values::new();
        if !normal.dynamic_sizes.results().is_empty() {
            let builder = &mut Builder::before(ir, op);
            let sizes: Values = sizes
                .into_iter()
                .map(|size| arith::index_value(builder, size))
                .collect();
            dynamic = apply_each(
                builder,
                &AffineValueMap::new(normal.dynamic_sizes.clone(), &sizes),
            );
        }
        ir.set_operand_group(op, 0, &dynamic);
        ir.set_operand_group(op, 1, &[]);
    }
    ir.set_type(memref, normal.ty);
    if let Some(op) = maker.and_then(|op| op.cast::<ReinterpretCastOp>(ir)) {
        let (strides, _) = normal.ty.strides_and_offset(ir).unwrap_or_default();
        let layout = Slice {
            offsets: [Static(0)][..].into(),
            sizes: OpFoldResult::list(shape_of(ir, memref), &[]),
            strides: OpFoldResult::list(&strides, &[]),
        };
        layout.set(ir, *op);
    }
}

fn follow(builder: &mut Builder, used: Use, normal: &Normal) {
    if let Some(op) = used.op.cast::<DimOp>(builder) {
        match size(builder, op, normal).expect("the use was checked") {
            Size::Known(size) => {
                let size = arith::index(builder, size);
                builder.replace_op(*op, [size]);
            }
            Size::Dimension(dim) => {
                let dim = arith::index(builder, dim as i64);
                op.set_index(builder, dim);
            }
        }
    } else if affine::has_subscripts(builder, used) {
        affine::compose_subscripts(builder, used, &normal.map);
    } else if let Some(access) = used.op.cast::<IndexedAccessOpInterface>(builder) {
        let (memref, indices) = (
            used.op.operand(builder, used.index),
            access.access_indices(builder),
        );
        let mut applied = AffineValueMap::new(normal.map.simplify(), &indices);
        applied.canonicalize(builder);
        let indices = apply_each(builder, &applied);
        access.move_access(builder, memref, &indices, &normal.axes());
    }
}

fn apply_each(builder: &mut Builder, applied: &AffineValueMap) -> Values {
    let maps = applied
        .map
        .results()
        .iter()
        .map(|result| applied.map.with_results([result.clone()]));
    maps.map(|map| AffineApplyOp::build(builder, map, &applied.operands))
        .collect()
}
