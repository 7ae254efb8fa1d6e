//! Who may still hold an unranked memref when the op that made it runs again.
//!
//! A use of a value sees the latest run of its definition, and so does a use of what is computed from
//! it. An older run can live on only in a block argument, in the result of an op with regions, or
//! in memory. Any of the ops on the way may have been lowered already.

use std::ops::Range;

use rustc_hash::FxHashSet;
use toy_ir::interfaces::{CallOpInterface, RegionBranchOpInterface};
use toy_ir::{Ir, Op, OpFlag, Region, Type, Use, Value, Values};
use toy_opdefs::{func, llvm, memref};

use super::convention::{Convention, Slot, c_name};
use super::{UnrankedMemRefDescriptor, convert_type};
use crate::analysis::may_run_later;

/// The most uses that are followed from one op.
const MAX_USES: usize = 4096;

/// The block arguments and results within `home` that `memref` may be passed to. `None` if it may
/// also be kept elsewhere.
pub(super) fn of(ir: &Ir, memref: Value, home: Region) -> Option<Vec<Value>> {
    let (mut holders, mut seen, mut budget) = (Vec::new(), FxHashSet::default(), MAX_USES);
    // What a callee only passes around is gone when it returns.
    let mut pending = vec![(memref, false)];
    while let Some((value, is_in_callee)) = pending.pop() {
        for used in value.uses(ir) {
            budget = budget.checked_sub(1)?;
            if may_run_later(ir, used.op, value.region(ir)) {
                return None;
            }
            let (flow, values) = follow(ir, used)?;
            for next in values {
                let state = (next, is_in_callee || flow == Flow::Called);
                if !may_hold_address(ir, next.ty(ir)) || !seen.insert(state) {
                    continue;
                }
                pending.push(state);
                if flow == Flow::Passed && !is_in_callee {
                    (is_unranked(ir, next.ty(ir)) && home.contains(ir, next.region(ir)?))
                        .then(|| holders.push(next))?;
                }
            }
        }
    }
    Some(holders)
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Computed,
    Passed,
    Called,
}

/// Where an operand goes, if that is known.
fn follow(ir: &Ir, used: Use) -> Option<(Flow, Values)> {
    let op = used.op;
    let is_stored = op.is::<llvm::StoreOp>(ir) || op.is::<memref::StoreOp>(ir);
    // `func.return` hands on a copy.
    if is_stored && used.index > 0
        || op.is::<llvm::LoadOp>(ir)
        || op.is::<llvm::MemcpyOp>(ir)
        || op.is::<func::ReturnOp>(ir)
    {
        return Some((Flow::Computed, Values::new()));
    }
    if op.is::<llvm::CallOp>(ir) || op.is::<CallOpInterface>(ir) {
        return Some((Flow::Called, parameters(ir, used)?));
    }
    if !op.successors(ir).is_empty() {
        let mut ranges = op
            .successors(ir)
            .iter()
            .zip(op.successor_operand_ranges(ir));
        let argument = ranges.find_map(|(block, range)| {
            let start = range.filter(|range| range.contains(&used.index))?.start;
            block.arguments(ir).get(used.index - start)
        });
        return Some((Flow::Passed, Values::from_elem(*argument?, 1)));
    }
    if op.has(ir, OpFlag::Terminator) {
        return Some((Flow::Passed, receivers(ir, op.parent(ir)?, used)?));
    }
    if !op.regions(ir).is_empty() {
        return Some((Flow::Passed, receivers(ir, op, used)?));
    }
    let only_looks =
        op.is_effect_free(ir) || op.kind(ir).dialect() == memref::dialect().name() && !is_stored;
    only_looks.then(|| (Flow::Computed, op.results(ir).collect()))
}

/// The callee's arguments for an operand of a direct call. An external function has none: as in MLIR,
/// it may not keep a descriptor.
fn parameters(ir: &Ir, used: Use) -> Option<Values> {
    let is_plain = used.op.is::<llvm::CallOp>(ir) || used.op.is::<func::CallOp>(ir);
    let name = used.op.attribute(ir, "callee").filter(|_| is_plain)?;
    let callee = used.op.resolve_symbol(ir, name)?;
    let entry = callee.regions(ir).first()?.entry(ir);
    let Some(entry) = entry.filter(|_| !calls_into_c(ir, callee)) else {
        return Some(Values::new());
    };
    // Only one of the two may have its memrefs split into scalars yet.
    let passed = scalar_ranges(ir, used.op.operands(ir)).nth(used.index)?;
    let arguments = entry.arguments(ir);
    let pairs = arguments.iter().zip(scalar_ranges(ir, arguments));
    let overlapping = pairs.filter(|(_, own)| own.start < passed.end && passed.start < own.end);
    Some(overlapping.map(|(&argument, _)| argument).collect())
}

/// The positions that each of `values` has among the arguments of a lowered call.
fn scalar_ranges(ir: &Ir, values: &[Value]) -> impl Iterator<Item = Range<usize>> {
    values.iter().scan(0, |end, value| {
        let (original, start) = (value.ty(ir), *end);
        let converted = convert_type(ir, original).unwrap_or(original);
        *end += Slot {
            original,
            converted,
            convention: Convention::Descriptors,
        }
        .carriers(ir)
        .len();
        Some(start..*end)
    })
}

/// What receives an operand that is passed into, between or out of the regions of `holder`.
fn receivers(ir: &Ir, holder: Op, used: Use) -> Option<Values> {
    let flow = holder.cast::<RegionBranchOpInterface>(ir)?;
    let edges = flow.edges(ir).filter(|edge| edge.source == used.op);
    let receivers = edges.map(|edge| {
        let skipped = used.op.operands(ir).len() - edge.operands.len();
        let inputs = flow.successor_inputs(ir, edge.target);
        inputs.get(used.index.checked_sub(skipped)?).copied()
    });
    receivers
        .collect::<Option<Values>>()
        .filter(|values| !values.is_empty())
}

fn is_unranked(ir: &Ir, ty: Type) -> bool {
    let is_descriptor =
        |index: Type| index.is_integer(ir) && ty == UnrankedMemRefDescriptor::ty(ir, index);
    ty.is_memref(ir) && ty.rank(ir).is_none()
        || llvm::part_type(ir, ty, 0).is_some_and(is_descriptor)
}

fn may_hold_address(ir: &Ir, ty: Type) -> bool {
    is_unranked(ir, ty)
        || llvm::PointerType::cast(ir, ty).is_some()
        || llvm::part_type(ir, ty, 0).is_some()
}

/// Whether the body of `function` is only a call of a C form that is defined elsewhere.
fn calls_into_c(ir: &Ir, function: Op) -> bool {
    let c_form = || {
        let own = function.cast::<llvm::FuncOp>(ir)?.sym_name_attr(ir);
        let name = c_name(ir, own);
        function
            .parent(ir)?
            .symbol(ir, name)?
            .cast::<llvm::FuncOp>(ir)
    };
    c_form().is_some_and(|c_form| c_form.is_external(ir))
}
