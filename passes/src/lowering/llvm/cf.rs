//! `cf` to `llvm`.

use toy_ir::{Builder, DeclaredOp, Diagnostic, InsertPoint, Op, OpFlag, OpKind, OpState, Result};
use toy_opdefs::{cf, llvm};

use super::{LlvmConverter, RuntimeFunction, State};
use crate::{Conversion, Legality};

/// A block's arguments change for all its branches at once, so no branch may stay behind.
pub(crate) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .mark_dialect(cf::dialect(), Legality::Illegal)
        .add(lower_asserts);
    let branches = [
        (cf::BranchOp::op_kind(), llvm::BrOp::op_kind()),
        (cf::CondBranchOp::op_kind(), llvm::CondBrOp::op_kind()),
        (cf::SwitchOp::op_kind(), llvm::SwitchOp::op_kind()),
    ];
    for (from, to) in branches {
        conversion.add_for_kind(from, move |builder, converter, op| {
            lower_branch(builder, converter, op, to)
        });
    }
}

/// The ops of the two dialects have the same operands, successors and properties.
fn lower_branch(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: Op,
    kind: OpKind,
) -> Result {
    let mut state = OpState::new(kind, op.location(builder));
    state.operands = converter.operands().into();
    state.successors = op.successors(builder).into();
    for entry in op.attributes(builder) {
        match entry.name.as_str(builder) {
            Some(name) => state.set_attribute(builder, name, entry.value),
            None => state.attributes.push(*entry),
        }
    }
    for (property, value) in op
        .kind(builder)
        .decl()
        .properties
        .iter()
        .zip(op.properties(builder))
    {
        if let Some(value) = *value {
            state.set_attribute(builder, property.name, value);
        }
    }
    // The cases of a switch on a signed or an unsigned integer become signless with it.
    if let Some(values) = state.attribute(builder, "case_values")
        && let Some(dense) = values.as_dense(builder)
    {
        let ty = dense
            .ty()
            .with_element_type(builder, state.operands[0].ty(builder));
        if let Some(values) = toy_ir::Attr::dense(builder, ty, dense.bytes().into()) {
            state.set_attribute(builder, "case_values", values);
        }
    }
    for &block in &state.successors {
        converter.convert_block(builder, block)?;
    }
    builder.create(state);
    builder.erase_op(op);
    Ok(())
}

/// Lowers every assertion of the block, from the last, so that splitting it moves each op once.
fn lower_asserts(builder: &mut Builder, converter: &mut LlvmConverter, op: cf::AssertOp) -> Result {
    let allows_blocks = op
        .parent(builder)
        .is_some_and(|it| !it.has(builder, OpFlag::SingleBlock));
    let place = op.block(builder).zip(op.parent_region(builder));
    let Some((block, region)) = place.filter(|_| allows_blocks) else {
        let message =
            "it needs a region that may have several blocks: lower the op around it first";
        return Err(Diagnostic::error(op.location(builder), message));
    };
    let pointer = llvm::pointer(builder);
    let puts = RuntimeFunction::fixed(builder, "puts", &[pointer], None)?;
    let flush = RuntimeFunction::fixed(builder, "fflush", &[pointer], None)?;
    let abort = RuntimeFunction::fixed(builder, "abort", &[], None)?;

    let mut asserts = Vec::new();
    for assert in Vec::from_iter(
        block
            .ops(builder)
            .filter_map(|op| op.cast::<cf::AssertOp>(builder)),
    ) {
        let (failure, location) = (builder.append_block(region), assert.location(builder));
        let text = assert
            .msg_attr(builder)
            .as_bytes(builder)
            .unwrap_or_default()
            .to_vec();
        let builder = &mut builder.at_end(failure);
        builder.locate(location);
        let message = converter.state.string(builder, "assert_msg", &text)?;
        puts.call(builder, converter, &[message]);
        // `abort` would drop what is still buffered, the message included.
        let all_streams = llvm::ZeroOp::build(builder, pointer);
        flush.call(builder, converter, &[all_streams]);
        abort.call(builder, converter, &[]);
        llvm::UnreachableOp::create(builder);
        asserts.push((assert, failure));
    }
    for (assert, failure) in asserts.into_iter().rev() {
        let (condition, after) = (assert.arg(builder), InsertPoint::after(builder, *assert));
        let rest = builder.split_block(after);
        llvm::CondBrOp::create(
            &mut Builder::before(builder, *assert),
            condition,
            &[],
            &[],
            rest,
            failure,
        );
        builder.erase_op(*assert);
    }
    Ok(())
}
