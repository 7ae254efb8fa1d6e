//! Makes one `scf.if` of two.

use rustc_hash::FxHashMap;
use toy_ir::{Block, Builder, Ir, Op, Rewritten, Value, Values};

use super::{does_nothing, inline_before, only_op};
use crate::scf::{IfOp, end_of, yielded};
use crate::{arith, ub};

/// `c`, if `condition` is `c xor true`.
pub(super) fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    let xor = condition.defined_by::<arith::XOrIOp>(ir)?;
    xor.rhs(ir).constant(ir)?.as_bool(ir)?.then(|| xor.lhs(ir))
}

/// Appends the regions of `next` to those of an `scf.if` right before it, if that has the same
/// condition or the opposite one. Such ops on either side join in, so that a long row is built once.
pub(in crate::scf) fn merge_with_previous(builder: &mut Builder, next: IfOp) -> Option<Rewritten> {
    let partner = |&later: &IfOp| {
        let earlier = later.previous(builder)?.cast::<IfOp>(builder)?;
        sides(builder, later, earlier.condition(builder)).map(|_| earlier)
    };
    let first = std::iter::successors(partner(&next), partner).last()?;
    let condition = first.condition(builder);
    let ops = std::iter::successors(Some(*first), |op| op.next(builder));
    let row: Vec<_> = ops
        .map_while(|op| Some((op, sides(builder, op.cast(builder)?, condition)?)))
        .collect();
    let (mut types, mut offsets) = (Vec::new(), FxHashMap::default());
    for &(op, _) in &row {
        offsets.insert(op, types.len());
        types.extend(op.result_types(builder));
    }
    for side in 0..2 {
        let region = first.region_at(builder, side);
        let mut blocks = row.iter().filter_map(|(_, blocks)| blocks[side]);
        if let Some(block) = blocks.next() {
            builder.move_block(block, region, None);
            append(builder, block, blocks, &offsets);
        }
    }
    let results = builder.create_like(*first, &types).results(builder);
    for (op, _) in row {
        let start = offsets[&op];
        let own = results.slice(start..start + op.results(builder).len());
        builder.replace_op(op, own);
    }
    Some(Rewritten)
}

/// The blocks of `op` that run when `condition` is true and when it is false, if it decides that.
fn sides(ir: &Ir, op: IfOp, condition: Value) -> Option<[Option<Block>; 2]> {
    let (own, yes, no) = (op.condition(ir), Some(op.then_block(ir)), op.else_block(ir));
    if own == condition {
        return Some([yes, no]);
    }
    (negated(ir, own) == Some(condition) || negated(ir, condition) == Some(own))
        .then_some([no, yes])
}

/// Moves the ops of the `later` blocks to the end of `block`, which then yields for all of them.
/// `offsets` says where each op's results stand among those.
fn append(
    ir: &mut Ir,
    block: Block,
    later: impl Iterator<Item = Block>,
    offsets: &FxHashMap<Op, usize>,
) {
    let end = end_of(ir, block);
    let mut values = Values::from(end.operands(ir));
    for block in later {
        for user in block.walk(ir).collect::<Vec<_>>() {
            for (index, used) in Values::from(user.operands(ir)).into_iter().enumerate() {
                if let Some(offset) = used.defining_op(ir).and_then(|op| offsets.get(&op)) {
                    ir.set_operand(user, index, values[offset + used.index(ir)]);
                }
            }
        }
        values.extend(inline_before(ir, end, block, &[]));
    }
    ir.set_operands(end, &values);
}

/// Whether one of the last few ops that compute `value` can make poison of ordinary operands.
fn is_from_poison_source(ir: &Ir, value: Value) -> bool {
    const REACH: usize = 32;
    let mut ops = Vec::from_iter(value.defining_op(ir));
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        let makers = op.operands(ir).iter().filter_map(|it| it.defining_op(ir));
        ops.extend(makers.take(REACH - ops.len()));
        next += 1;
    }
    ops.into_iter().any(|op| can_make_poison(ir, op))
}

fn can_make_poison(ir: &Ir, op: Op) -> bool {
    let has_flags = |flags: Option<arith::IntegerOverflowFlags>| {
        flags.is_some_and(|flags| flags != arith::IntegerOverflowFlags::default())
    };
    op.is::<ub::PoisonOp>(ir)
        || op.is::<arith::ShLIOp>(ir)
        || op.is::<arith::ShRSIOp>(ir)
        || op.is::<arith::ShRUIOp>(ir)
        || op.is::<arith::FPToSIOp>(ir)
        || op.is::<arith::FPToUIOp>(ir)
        || has_flags(op.cast::<arith::AddIOp>(ir).map(|op| op.overflow_flags(ir)))
        || has_flags(op.cast::<arith::SubIOp>(ir).map(|op| op.overflow_flags(ir)))
        || has_flags(op.cast::<arith::MulIOp>(ir).map(|op| op.overflow_flags(ir)))
}

/// `if a { if b { ... } }` is `if a and b { ... }`, when no `else` does anything. But `a` may be
/// there to guard against a `b` that is poison, and `and` would pass that on.
pub(in crate::scf) fn merge_nested(builder: &mut Builder, outer: IfOp) -> Option<Rewritten> {
    let outer_body = outer.then_block(builder);
    let inner = only_op(builder, outer_body)?.cast::<IfOp>(builder)?;
    let elses = [outer.else_block(builder), inner.else_block(builder)];
    if !elses
        .iter()
        .flatten()
        .all(|&block| does_nothing(builder, block))
        || is_from_poison_source(builder, inner.condition(builder))
    {
        return None;
    }
    let [outer_no, inner_no] =
        elses.map(|block| block.map_or_else(Values::new, |block| yielded(builder, block).into()));
    let inner_body = inner.then_block(builder);
    let mut yes = Values::from(yielded(builder, outer_body));
    // A result that does not come from the inner op depends on the outer condition alone.
    let mut selected = Vec::new();
    for (index, value) in yes.iter_mut().enumerate() {
        if value.defining_op(builder) != Some(*inner) {
            selected.push(index);
        } else if inner_no[value.index(builder)] == outer_no[index] {
            *value = yielded(builder, inner_body)[value.index(builder)];
        } else {
            return None;
        }
    }
    let (first, second) = (outer.condition(builder), inner.condition(builder));
    let both = arith::AndIOp::build(builder, first, second);
    for index in selected {
        let value = arith::SelectOp::build(builder, first, yes[index], outer_no[index]);
        let result = outer.result_at(builder, index);
        builder.replace_all_uses(result, value);
    }
    let end = end_of(builder, outer_body);
    inline_before(builder, *inner, inner_body, &[]);
    builder.set_operands(end, &yes);
    builder.erase_op(*inner);
    builder.set_operand(*outer, 0, both);
    Some(Rewritten)
}
