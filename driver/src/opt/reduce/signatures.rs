//! The edits that take an operand, a result or an argument away, along with all that must match it.

use toy_ir::decl::Arity;
use toy_ir::{Attr, InsertPoint, Ir, Op, OpFlag, OpState, Type, Value};

use super::queries::{SymbolUsers, blocks_of, may_be_terminator};

const FUNCTION_TYPE: &str = "function_type";

/// The types of the arguments and the results of a function that has the builtin function type.
pub(super) fn signature(ir: &Ir, op: Op) -> Option<(Vec<Type>, Vec<Type>)> {
    let ty = op.attribute(ir, FUNCTION_TYPE)?.as_type(ir)?;
    let (inputs, results) = ty.as_function(ir)?;
    Some((inputs.into(), results.into()))
}

pub(super) fn is_function(ir: &Ir, op: Op) -> bool {
    op.attribute(ir, FUNCTION_TYPE).is_some()
}

fn set_signature(ir: &mut Ir, function: Op, inputs: &[Type], results: &[Type]) {
    let ty = Attr::of_type(ir, Type::function(ir, inputs, results));
    ir.set_attribute(function, FUNCTION_TYPE, Some(ty));
}

/// Changes the array `name`, which has the attributes of each argument or result, if `op` has it.
fn edit_list(ir: &mut Ir, op: Op, name: &str, edit: impl FnOnce(&mut Vec<Attr>)) {
    if let Some(list) = op.attribute(ir, name).and_then(|it| it.as_array(ir)) {
        let mut list = list.to_vec();
        edit(&mut list);
        ir.set_attribute(op, name, Some(Attr::array(ir, &list)));
    }
}

fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}

pub(super) fn add_argument(ir: &mut Ir, function: Op, ty: Type) -> Option<Value> {
    let (mut inputs, results) = signature(ir, function)?;
    let entry = blocks_of(ir, function).next()?;
    inputs.push(ty);
    set_signature(ir, function, &inputs, &results);
    edit_list(ir, function, "arg_attrs", |it| {
        it.push(Attr::EMPTY_DICTIONARY)
    });
    Some(ir.add_argument(entry, ty, function.location(ir)))
}

/// The arguments of all the blocks of `op`.
pub(super) fn arguments(ir: &Ir, op: Op) -> Vec<Value> {
    let all = blocks_of(ir, op).flat_map(|block| block.arguments(ir));
    all.copied().collect()
}

/// Drops one of the [`arguments`], and what branches and calls pass for it. If it is used, another of
/// its block takes its place.
pub(super) fn drop_argument(ir: &mut Ir, op: Op, number: usize, users: &SymbolUsers) {
    let argument = arguments(ir, op)[number];
    let (Some(block), index) = (argument.block(ir), argument.index(ir)) else {
        return;
    };
    if argument.is_used(ir) {
        let is_twin = |it: &&Value| **it != argument && it.ty(ir) == argument.ty(ir);
        let Some(&twin) = block.arguments(ir).iter().find(is_twin) else {
            return;
        };
        ir.replace_all_uses(argument, twin);
    }
    ir.erase_arguments(block, |it| it == index);
    for (branch, successor) in block.branches(ir).collect::<Vec<_>>() {
        if let Some(operands) = branch.successor_operands(ir, successor) {
            let mut operands = operands.to_vec();
            remove(&mut operands, index);
            ir.set_successor_operands(branch, successor, &operands);
        }
    }
    if let Some((mut inputs, results)) = signature(ir, op).filter(|_| block.is_entry(ir)) {
        for &call in users.get(&op).into_iter().flatten() {
            if *call.operand_types(ir) == *inputs {
                drop_operand(ir, call, index);
            }
        }
        remove(&mut inputs, index);
        set_signature(ir, op, &inputs, &results);
        edit_list(ir, op, "arg_attrs", |it| remove(it, index));
    }
}

/// The optional or variadic group that holds the operand at `index`, and its position there.
pub(super) fn variable_group(ir: &Ir, op: Op, mut index: usize) -> Option<(usize, usize)> {
    for (group, decl) in op.kind(ir).decl().operands.iter().enumerate() {
        match index.checked_sub(op.operand_group(ir, group).len()) {
            Some(rest) => index = rest,
            None if matches!(decl.arity, Arity::Optional | Arity::Variadic) => {
                return Some((group, index));
            }
            None => break,
        }
    }
    None
}

pub(super) fn drop_operand(ir: &mut Ir, op: Op, index: usize) {
    if op.has(ir, OpFlag::Unregistered) {
        let mut operands = op.operands(ir).to_vec();
        remove(&mut operands, index);
        ir.set_operands(op, &operands);
    } else if let Some((group, position)) = variable_group(ir, op, index) {
        let mut operands = op.operand_group(ir, group).to_vec();
        operands.remove(position);
        ir.set_operand_group(op, group, &operands);
    }
}

/// Drops the operand at `index` of each terminator in `op` that yields the types `results`.
fn drop_yielded(ir: &mut Ir, op: Op, results: &[Type], index: usize) {
    let last_ops = blocks_of(ir, op).filter_map(|block| block.last_op(ir));
    for last in last_ops.collect::<Vec<_>>() {
        if may_be_terminator(ir, last)
            && last.successors(ir).is_empty()
            && *last.operand_types(ir) == *results
        {
            drop_operand(ir, last, index);
        }
    }
}

/// Drops a result of a function, unless a call uses it.
pub(super) fn drop_function_result(ir: &mut Ir, function: Op, index: usize, users: &SymbolUsers) {
    let Some((inputs, mut results)) = signature(ir, function) else {
        return;
    };
    let calls = users.get(&function).into_iter().flatten().copied();
    let calls: Vec<Op> = calls.filter(|call| call.is_live(ir)).collect();
    let is_unused = |call: &Op| {
        call.results(ir)
            .nth(index)
            .is_some_and(|it| !it.is_used(ir))
    };
    if !calls.iter().all(is_unused) {
        return;
    }
    drop_yielded(ir, function, &results, index);
    results.remove(index);
    set_signature(ir, function, &inputs, &results);
    edit_list(ir, function, "res_attrs", |it| remove(it, index));
    for call in calls {
        if call.is_live(ir) {
            rebuild_without_result(ir, call, index);
        }
    }
}

/// Drops an unused result, and what the op's regions yield for it. If the op is a loop that carries
/// its last operands through its last arguments to its results, those go too.
pub(super) fn drop_result(ir: &mut Ir, op: Op, index: usize) {
    let results = op.result_types(ir);
    drop_yielded(ir, op, &results, index);
    let from_end = results.len() - index;
    let entry = blocks_of(ir, op).next();
    if let Some(entry) = entry
        && entry.argument_types(ir).ends_with(&results)
        && op.operand_types(ir).ends_with(&results)
    {
        let operand = op.operands(ir).len() - from_end;
        let argument = entry.arguments(ir).len() - from_end;
        ir.replace_all_uses(entry.argument(ir, argument), op.operand(ir, operand));
        ir.erase_arguments(entry, |it| it == argument);
        drop_operand(ir, op, operand);
    }
    rebuild_without_result(ir, op, index);
}

fn rebuild_without_result(ir: &mut Ir, op: Op, index: usize) {
    let mut state = OpState::like(ir, op);
    state.result_types.remove(index);
    for old in op.regions(ir).to_vec() {
        let new = ir.create_region();
        ir.move_blocks(old, new, None);
        state.regions.push(new);
    }
    let rebuilt = ir.create_op(&state);
    ir.move_op(rebuilt, InsertPoint::Before(op));
    let kept = op.results(ir).enumerate().filter(|(it, _)| *it != index);
    for ((_, old), new) in kept.zip(rebuilt.results(ir)) {
        ir.replace_all_uses(old, new);
    }
    ir.erase_op(op);
}
