//! Changing which values an op passes on and gives.

use toy_ir::{Builder, Ir, Op, OpState, Types, Values};

/// Edits the last group of the operands of `op`.
pub(super) fn edit_last_operands(ir: &mut Ir, op: Op, edit: impl FnOnce(&mut Values)) {
    let group = op.kind(ir).decl().operands.len() - 1;
    let mut values = Values::from(op.operand_group(ir, group));
    edit(&mut values);
    ir.set_operand_group(op, group, &values);
}

/// Makes an op like `op` with other results, and gives it the blocks. The caller replaces `op`.
pub(super) fn with_results(ir: &mut Ir, op: Op, types: Types) -> Op {
    let mut state = OpState::like(ir, op);
    state.result_types = types;
    for old in op.regions(ir).to_vec() {
        let region = ir.create_region();
        ir.move_blocks(old, region, None);
        state.regions.push(region);
    }
    Builder::before(ir, op).create(state)
}
