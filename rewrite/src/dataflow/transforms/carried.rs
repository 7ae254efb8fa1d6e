//! Changing which values an op passes on.

use toy_ir::{Ir, Op, Values};

/// Edits the last group of the operands of `op`.
pub(super) fn edit_last_operands(ir: &mut Ir, op: Op, edit: impl FnOnce(&mut Values)) {
    let group = op.kind(ir).decl().operands.len() - 1;
    let mut values = Values::from(op.operand_group(ir, group));
    edit(&mut values);
    ir.set_operand_group(op, group, &values);
}
