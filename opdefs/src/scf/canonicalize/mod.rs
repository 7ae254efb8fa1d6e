//! Simplifications of the `scf` ops. They are tried in MLIR's order, which decides where two compete.

mod choice;
mod counted;
mod flow;
mod merge_ifs;
mod while_loop;

use toy_ir::{Block, InsertPoint, Ir, Op, Rewritten, Value, Values};

use super::end_of;
pub(super) use flow::simplify_inputs;
pub(super) use merge_ifs::{merge_nested, merge_with_previous};

/// Replaces `op` with the ops of `block`, which get `arguments`, and its results with what they yield.
fn replace_with_block(ir: &mut Ir, op: Op, block: Block, arguments: &[Value]) -> Option<Rewritten> {
    let results = inline_before(ir, op, block, arguments);
    ir.replace_op(op, results);
    Some(Rewritten)
}

/// Moves the ops of `block` before `place`, and returns the operands of its terminator, which goes.
fn inline_before(ir: &mut Ir, place: Op, block: Block, arguments: &[Value]) -> Values {
    let end = end_of(ir, block);
    ir.inline_block(block, InsertPoint::Before(place), arguments);
    let results = Values::from(end.operands(ir));
    ir.erase_op(end);
    results
}

/// Whether `block` has nothing but its terminator.
fn does_nothing(ir: &Ir, block: Block) -> bool {
    block.first_op(ir) == block.last_op(ir)
}

/// The op of `block`, if it has just one before its terminator.
fn only_op(ir: &Ir, block: Block) -> Option<Op> {
    block
        .first_op(ir)
        .filter(|first| first.next(ir).is_some() && first.next(ir) == block.last_op(ir))
}

/// The items whose positions `doomed` does not mark.
fn without<T: Copy, List: FromIterator<T>>(items: &[T], doomed: &[bool]) -> List {
    items
        .iter()
        .zip(doomed)
        .filter(|(_, doomed)| !**doomed)
        .map(|(item, _)| *item)
        .collect()
}
