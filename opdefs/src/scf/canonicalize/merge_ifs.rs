//! Makes one `scf.if` of two.

use toy_ir::{Block, Builder, Ir, Op, Rewritten, Value, Values};

use super::{does_nothing, inline_before, only_op, with_results};
use crate::scf::{IfOp, end_of, yielded};
use crate::{arith, cf};

/// `c`, if `condition` is `c xor true`.
pub(super) fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    let xor = condition.defined_by::<arith::XOrIOp>(ir)?;
    xor.rhs(ir).constant(ir)?.as_bool(ir)?.then(|| xor.lhs(ir))
}

/// Appends the regions of `next` to those of an `scf.if` right before it, if that has the same
/// condition or the opposite one.
pub(super) fn merge_with_previous(builder: &mut Builder, next: IfOp) -> Option<Rewritten> {
    let previous = next.previous(builder)?.cast::<IfOp>(builder)?;
    let (first, second) = (previous.condition(builder), next.condition(builder));
    let mut later = [Some(next.then_block(builder)), next.else_block(builder)];
    if negated(builder, first) == Some(second) || negated(builder, second) == Some(first) {
        later.reverse();
    } else if first != second {
        return None;
    }
    let earlier = [
        Some(previous.then_block(builder)),
        previous.else_block(builder),
    ];
    for (earlier, later) in earlier.into_iter().zip(later) {
        if let Some((earlier, later)) = earlier.zip(later) {
            append(builder, *previous, earlier, later);
        } else if let Some(later) = later {
            let region = previous.else_region(builder);
            builder.move_block(later, region, None);
        }
    }
    let mut types = previous.result_types(builder);
    let count = types.len();
    types.extend(next.result_types(builder));
    let results = with_results(builder, *previous, &types).results(builder);
    builder.replace_op(*previous, results.slice(0..count));
    builder.replace_op(*next, results.slice(count..types.len()));
    Some(Rewritten)
}

/// Moves the ops of `later` to the end of `earlier`, a block of `op`, which then yields for both.
fn append(ir: &mut Ir, op: Op, earlier: Block, later: Block) {
    let end = end_of(ir, earlier);
    let mut values = Values::from(end.operands(ir));
    for user in later.walk(ir).collect::<Vec<_>>() {
        for used in Values::from(user.operands(ir)) {
            if used.defining_op(ir) == Some(op) {
                let value = values[used.index(ir)];
                cf::replace_operand(ir, user, used, value);
            }
        }
    }
    values.extend(inline_before(ir, end, later, &[]));
    ir.set_operands(end, &values);
}

/// `if a { if b { ... } }` is `if a and b { ... }`, when no `else` does anything.
pub(super) fn merge_nested(builder: &mut Builder, outer: IfOp) -> Option<Rewritten> {
    let outer_body = outer.then_block(builder);
    let inner = only_op(builder, outer_body)?.cast::<IfOp>(builder)?;
    let elses = [outer.else_block(builder), inner.else_block(builder)];
    if !elses
        .iter()
        .flatten()
        .all(|&block| does_nothing(builder, block))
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
