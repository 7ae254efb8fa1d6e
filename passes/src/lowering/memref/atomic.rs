//! Lowers atomic updates to `llvm.atomicrmw`, or to a loop around `llvm.cmpxchg`.

use toy_ir::{Builder, InsertPoint, Op, Result, Type, Value};
use toy_opdefs::arith::AtomicRMWKind as Kind;
use toy_opdefs::llvm::{self, AtomicBinOp, AtomicOrdering};
use toy_opdefs::memref::{AtomicRMWOp, GenericAtomicRMWOp};

use super::access::address;
use crate::Conversion;
use crate::lowering::llvm::{LlvmConverter, State};

pub(super) fn populate(conversion: &mut Conversion<State>) {
    conversion.add(fixed_update).add(generic_update);
}

/// The `llvm` type of the element that `op` updates, and the integer type of its width.
fn element_types(builder: &Builder, converter: &mut LlvmConverter, op: Op) -> Result<[Type; 2]> {
    let original = op.result_at(builder, 0).ty(builder);
    let ty = converter.convert_type(builder, original)?;
    match ty.bit_width(builder) {
        Some(bits @ (8 | 16 | 32 | 64 | 128)) if ty == original => {
            Ok([ty, Type::integer(builder, bits)])
        }
        _ => Err(builder.error(format_args!(
            "LLVM cannot update a '{}' atomically",
            original.display(builder)
        ))),
    }
}

fn fixed_update(builder: &mut Builder, converter: &mut LlvmConverter, op: AtomicRMWOp) -> Result {
    let types = element_types(builder, converter, *op)?;
    let adaptor = converter.adaptor(builder, op);
    let address = address(builder, converter, op.memref(builder), adaptor.indices())?;
    let value = adaptor.value();
    let instruction = match op.kind(builder) {
        Kind::Mulf => {
            return retry(builder, *op, address, types, |builder, old| {
                llvm::FMulOp::build(builder, old, value)
            });
        }
        Kind::Muli => {
            return retry(builder, *op, address, types, |builder, old| {
                llvm::MulOp::build(builder, old, value)
            });
        }
        Kind::Addf => AtomicBinOp::Fadd,
        Kind::Addi => AtomicBinOp::Add,
        Kind::Andi => AtomicBinOp::And,
        Kind::Assign => AtomicBinOp::Xchg,
        Kind::Maximumf => AtomicBinOp::Fmaximum,
        Kind::Maxnumf => AtomicBinOp::Fmax,
        Kind::Maxs => AtomicBinOp::Max,
        Kind::Maxu => AtomicBinOp::Umax,
        Kind::Minimumf => AtomicBinOp::Fminimum,
        Kind::Minnumf => AtomicBinOp::Fmin,
        Kind::Mins => AtomicBinOp::Min,
        Kind::Minu => AtomicBinOp::Umin,
        Kind::Ori => AtomicBinOp::Or,
        Kind::Xori => AtomicBinOp::Xor,
    };
    let old =
        llvm::AtomicRMWOp::build(builder, instruction, address, value, AtomicOrdering::AcqRel);
    converter.replace(builder, *op, [old]);
    Ok(())
}

fn generic_update(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: GenericAtomicRMWOp,
) -> Result {
    let types = element_types(builder, converter, *op)?;
    let body = op.atomic_body(builder).only_block(builder);
    let Some((body, end)) = body.and_then(|body| Some((body, body.last_op(builder)?))) else {
        return Err(builder.error("its body has several blocks"));
    };
    let adaptor = converter.adaptor(builder, op);
    let address = address(builder, converter, op.memref(builder), adaptor.indices())?;
    retry(builder, *op, address, types, |builder, old| {
        let point = builder.point().expect("the builder is in the loop");
        builder.inline_block(body, point, &[old]);
        let new = end.operand(builder, 0);
        builder.erase_op(end);
        new
    })
}

/// Replaces `op` with a loop that computes the update again until no other thread got in between.
fn retry(
    builder: &mut Builder,
    op: Op,
    address: Value,
    [ty, bits]: [Type; 2],
    update: impl FnOnce(&mut Builder, Value) -> Value,
) -> Result {
    let has_branches = |parent: Op| !parent.has(builder, toy_ir::OpFlag::SingleBlock);
    let Some(region) = op
        .parent_region(builder)
        .filter(|_| op.parent(builder).is_some_and(has_branches))
    else {
        return Err(
            builder.error("it needs a loop of branches, so the op around it must be lowered first")
        );
    };
    let as_type = |builder: &mut Builder, value: Value, ty: Type| {
        if value.ty(builder) == ty {
            value
        } else {
            llvm::BitcastOp::build(builder, ty, value)
        }
    };
    let first = llvm::LoadOp::build(builder, bits, address);
    let (before, after) = builder.split_block_at(op);
    let attempt = builder.add_block(region, &[bits]);
    builder.move_block(attempt, region, Some(after));
    llvm::BrOp::create(&mut builder.at_end(before), &[first], attempt);

    builder.move_to(InsertPoint::End(attempt));
    let expected = attempt.argument(builder, 0);
    let old = as_type(builder, expected, ty);
    let new = update(builder, old);
    let new = as_type(builder, new, bits);
    let outcome = llvm::AtomicCmpXchgOp::build(
        builder,
        address,
        expected,
        new,
        AtomicOrdering::AcqRel,
        AtomicOrdering::Monotonic,
    );
    let [found, is_stored] =
        [0, 1].map(|field| llvm::ExtractValueOp::build(builder, outcome, &[field][..]));
    llvm::CondBrOp::create(builder, is_stored, &[], &[found], after, attempt);
    builder.replace_op(op, [old]);
    Ok(())
}
