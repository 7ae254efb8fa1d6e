//! Builds the ops that take arguments and results across a call, by its [`Convention`].

use toy_ir::OpFoldResult;
use toy_ir::{Builder, DYNAMIC, Op, Result, Type, Value, Values};
use toy_opdefs::llvm::{ExtractValueOp, InsertValueOp, MemcpyOp, PoisonOp};

use super::convention::{Convention, Slot, result_type};
use super::heap::stop_padding;
use super::{
    LlvmConverter, RuntimeFunction, UnrankedMemRefDescriptor, descriptor, module_around,
    reserve_descriptor,
};

pub(super) fn slots(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    convention: Convention,
    types: &[Type],
) -> Result<Vec<Slot>> {
    let slot = |&original| {
        let slot = Slot {
            original,
            converted: converter.convert_type(builder, original)?,
            convention,
        };
        if slot.is_bare(builder) {
            allow_bare(builder, converter, original)?;
        }
        Ok(slot)
    };
    types.iter().map(slot).collect()
}

/// Fails unless one pointer can stand for a memref of this type. The other side may free that pointer.
fn allow_bare(builder: &mut Builder, converter: &mut LlvmConverter, ty: Type) -> Result {
    let reason = match ty.shape(builder).zip(ty.strides_and_offset(builder)) {
        None => "it has no rank",
        Some((shape, _)) if shape.contains(&DYNAMIC) => "its shape is dynamic",
        Some((_, (strides, offset))) if strides.contains(&DYNAMIC) || offset == DYNAMIC => {
            "its layout is dynamic"
        }
        Some(_) => {
            let (module, _) = module_around(builder)?;
            if converter.state.bare_modules.insert(module) {
                stop_padding(builder, converter, module)?;
            }
            return Ok(());
        }
    };
    let message = format!(
        "'{}' cannot be passed as a bare pointer: {reason}",
        ty.display(builder)
    );
    Err(builder.error(message))
}

/// The arguments that carry `values`.
pub(super) fn pass(builder: &mut Builder, slots: &[Slot], values: &[Value]) -> Values {
    let mut arguments = Values::new();
    for (slot, &value) in slots.iter().zip(values) {
        if slot.is_split(builder) {
            arguments.extend(descriptor::unpack(builder, value))
        } else {
            arguments.push(slot.to_carrier(builder, value))
        }
    }
    arguments
}

/// The value that a function returns for `values`.
pub(super) fn pack_results(
    builder: &mut Builder,
    slots: &[Slot],
    values: &[Value],
) -> Option<Value> {
    let values: Values = std::iter::zip(slots, values)
        .map(|(slot, &value)| slot.to_carrier(builder, value))
        .collect();
    let Some(ty) = result_type(builder, slots).filter(|_| values.len() > 1) else {
        return values.first().copied();
    };
    let mut whole = PoisonOp::build(builder, ty);
    for (field, value) in (0_i64..).zip(values) {
        whole = InsertValueOp::build(builder, whole, value, &[field]);
    }
    Some(whole)
}

/// The values in what a call gave.
pub(super) fn unpack_results(
    builder: &mut Builder,
    slots: &[Slot],
    result: Option<Value>,
) -> Values {
    let carriers: Values = match result {
        Some(whole) if slots.len() > 1 => (0..slots.len() as i64)
            .map(|field| ExtractValueOp::build(builder, whole, &[field]))
            .collect(),
        _ => result.into_iter().collect(),
    };
    std::iter::zip(slots, carriers)
        .map(|(slot, carrier)| slot.rebuild(builder, carrier))
        .collect()
}

/// Where the ranked descriptors behind unranked results go. They are on the callee's stack, so it
/// copies them to the heap; the caller copies them to its own stack, and frees them.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Heap,
    /// For the results of this call.
    Stack(Op),
}

/// Gives each unranked memref among `values` a copy of its ranked descriptor.
pub(super) fn move_unranked(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    slots: &[Slot],
    values: &mut [Value],
    destination: Destination,
) -> Result {
    for (index, (slot, value)) in slots.iter().zip(values).enumerate() {
        if !slot.is_memref(builder) || slot.original.rank(builder).is_some() {
            continue;
        }
        let rank = UnrankedMemRefDescriptor(*value).rank(builder);
        let source = UnrankedMemRefDescriptor(*value).address(builder);
        let bytes = UnrankedMemRefDescriptor::bytes_for(builder, rank);
        let copy = match destination {
            Destination::Heap => {
                let call = RuntimeFunction::malloc(builder)?.call(builder, converter, &[bytes]);
                call.result_at(builder, 0)
            }
            Destination::Stack(call) => {
                let result = call.result_at(builder, index);
                reserve_descriptor(builder, converter, result, OpFoldResult::Dynamic(rank))?
            }
        };
        MemcpyOp::create(builder, copy, source, bytes, 0);
        if let Destination::Stack(_) = destination {
            RuntimeFunction::free(builder)?.call(builder, converter, &[source]);
        }
        *value = UnrankedMemRefDescriptor::new(builder, rank, copy).0;
    }
    Ok(())
}
