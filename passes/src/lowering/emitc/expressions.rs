//! `form-expressions`: wraps each operator in an expression, and takes in the operators that only it
//! uses.

use rustc_hash::{FxHashMap, FxHashSet};
use toy_ir::{Builder, Ir, Mapping, Op, Result, Type, Value, Values};
use toy_opdefs::emitc::{
    self, ApplyOp, CExpressionInterface, CastOp, ConditionalOp, ConstantOp, ExpressionOp, YieldOp,
};

use super::FormExpressions;
use crate::{Pass, PassRun};

/// The most operators in the text of one expression, in which a shared part is repeated.
const MAX_TERMS: usize = 256;

impl Pass for FormExpressions {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let ops: Vec<Op> = root
            .walk(ir)
            .skip(1)
            .filter(|&op| is_loose(ir, op))
            .collect();
        for op in ops.into_iter().rev() {
            if op.is_live(ir) {
                let (parts, operands) = gather(ir, op);
                wrap(ir, &parts, &operands);
            }
        }
        Ok(())
    }
}

/// Whether `op` is an operator that is in no expression yet.
fn is_loose(ir: &Ir, op: Op) -> bool {
    op.is::<CExpressionInterface>(ir)
        && op.results(ir).len() == 1
        && !op
            .parent(ir)
            .is_some_and(|parent| parent.is::<ExpressionOp>(ir))
        && !op
            .parent_region(ir)
            .is_some_and(|region| region.is_graph(ir))
}

/// The ops of the expression that `root` ends, each before those that it uses, and its operands.
fn gather(ir: &Ir, root: Op) -> (Vec<Op>, Values) {
    let (mut parts, mut operands) = (Vec::new(), Values::new());
    // How often each part is written.
    let mut counts = FxHashMap::<Op, usize>::default();
    let (mut next, mut terms) = (Some((root, 1)), 0);
    let mut seen = FxHashSet::default();
    while let Some((part, count)) = next {
        parts.push(part);
        counts.insert(part, count);
        terms += count;
        operands.extend(
            part.operands(ir)
                .iter()
                .copied()
                .filter(|&it| seen.insert(it)),
        );
        let found = operands
            .iter()
            .enumerate()
            .find_map(|(position, &operand)| {
                let op = operand.defining_op(ir).filter(|&op| is_loose(ir, op))?;
                let count = operand
                    .users(ir)
                    .map(|user| counts.get(&user))
                    .sum::<Option<usize>>()?;
                (terms + count <= MAX_TERMS && can_join(ir, op, operand))
                    .then_some((position, op, count))
            });
        next = found.map(|(position, op, count)| {
            operands.remove(position);
            (op, count)
        });
    }
    (parts, operands)
}

/// Whether the text of `op` means what the variable for its `result` would.
fn can_join(ir: &Ir, op: Op, result: Value) -> bool {
    if op
        .cast::<CExpressionInterface>(ir)
        .is_none_or(|op| op.has_side_effects(ir))
    {
        return false;
    }
    let takes_address = |user: Op| {
        user.cast::<ApplyOp>(ir)
            .is_some_and(|it| it.applicable_operator(ir) == "&")
    };
    let keeps_type = |user| user_keeps_type(ir, op, result, user);
    !result.users(ir).any(takes_address) && result.users(ir).all(keeps_type)
}

/// The text of an operator may have another type in C than its result has here, and a variable would
/// convert it: small integers are promoted, and a literal is an `int` if that holds it.
fn user_keeps_type(ir: &Ir, op: Op, result: Value, user: Op) -> bool {
    let ty = result.ty(ir);
    let Some(constant) = op.cast::<ConstantOp>(ir) else {
        let is_arithmetic = !(op.is::<CastOp>(ir)
            || op.is::<ConditionalOp>(ir)
            || op.is::<emitc::AddressOfOp>(ir)
            || op.is::<ApplyOp>(ir));
        let is_test = op.is::<emitc::CmpOp>(ir)
            || op.is::<emitc::LogicalAndOp>(ir)
            || op.is::<emitc::LogicalOrOp>(ir)
            || op.is::<emitc::LogicalNotOp>(ir);
        if is_test || !is_arithmetic {
            return !is_test || matches!(ty, Type::I1 | Type::I32);
        }
        let width = ty.bit_width(ir).unwrap_or(64);
        let narrows = user.is::<CastOp>(ir)
            && user
                .result_at(ir, 0)
                .ty(ir)
                .as_integer(ir)
                .is_some_and(|(to, _)| to > 1 && to <= width);
        let is_natural = width >= 32
            && op
                .operands(ir)
                .first()
                .is_some_and(|first| first.ty(ir) == ty);
        return is_natural || narrows && ty.is_integer(ir);
    };
    let value = constant.value(ir);
    if ty.is_float(ir) && value.as_float(ir).is_some()
        || ty.bit_width(ir).is_some_and(|it| it < 32)
        || ty == Type::I32
    {
        return true;
    }
    if user.is::<CastOp>(ir) {
        return ty.is_signless_integer(ir) || value.as_i64(ir) >= Some(0);
    }
    // Beside a variable of the same type, a literal is converted to that.
    let is_shift =
        user.is::<emitc::BitwiseLeftShiftOp>(ir) || user.is::<emitc::BitwiseRightShiftOp>(ir);
    let is_too_wide =
        ty.bit_width(ir) == Some(32) && value.as_int(ir).is_some_and(toy_ir::Int::is_negative);
    let is_typed =
        |&other: &Value| other.ty(ir) == ty && other.defined_by::<ConstantOp>(ir).is_none();
    !(is_too_wide
        || user.is::<emitc::CallOpaqueOp>(ir)
        || is_shift && user.operand(ir, 0) == result)
        && user.operands(ir).iter().any(is_typed)
}

fn wrap(ir: &mut Ir, parts: &[Op], operands: &[Value]) {
    let (root, types) = (parts[0], ir.types_of(operands));
    let builder = &mut Builder::before(ir, root);
    let result = root.result_at(builder, 0);
    let expression = ExpressionOp::create(builder, result.ty(builder), operands);
    let body = builder.add_block(expression.region(builder), &types);
    let mut mapping = Mapping::new();
    for (&operand, &argument) in operands.iter().zip(body.arguments(builder)) {
        mapping.map(operand, argument);
    }
    let inner = &mut builder.at_end(body);
    parts
        .iter()
        .rev()
        .for_each(|&part| _ = inner.insert_clone(part, &mut mapping));
    YieldOp::create(inner, Some(mapping.value(result)));
    builder.replace_with_op(root, *expression);
    parts[1..].iter().for_each(|&part| builder.erase_op(part));
}
