//! How values cross a call: a memref as its scalars, and several results as one structure.

use toy_ir::OpFoldResult;
use toy_ir::{Builder, Context, Op, Result, Type, Types, Value, Values};
use toy_opdefs::llvm::{
    self, ExtractValueOp, FunctionType, InsertValueOp, MemcpyOp, PoisonOp, StructType,
};

use super::{
    LlvmConverter, RuntimeFunction, UnrankedMemRefDescriptor, descriptor, reserve_descriptor,
};

/// A type as the program wrote it, and what it is converted to.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) original: Type,
    pub(super) converted: Type,
}

impl Slot {
    pub(super) fn is_memref(self, context: &Context) -> bool {
        self.original.is_memref(context)
    }

    /// The types of the arguments that carry it.
    pub(super) fn carriers(self, context: &Context) -> Types {
        if self.is_memref(context) {
            descriptor::scalar_types(context, self.converted)
        } else {
            Types::from_slice(&[self.converted])
        }
    }

    /// Takes its carriers from the front of `arguments`, and puts it together.
    pub(super) fn receive(self, builder: &mut Builder, arguments: &mut &[Value]) -> Value {
        let (own, rest) = arguments.split_at(self.carriers(builder).len());
        *arguments = rest;
        if self.is_memref(builder) {
            descriptor::pack(builder, self.converted, own)
        } else {
            own[0]
        }
    }
}

pub(super) fn slots(
    builder: &Builder,
    converter: &mut LlvmConverter,
    types: &[Type],
) -> Result<Vec<Slot>> {
    let slot = |&original| {
        Ok(Slot {
            original,
            converted: converter.convert_type(builder, original)?,
        })
    };
    types.iter().map(slot).collect()
}

/// The one type that carries these results, if there are any.
pub(super) fn result_type(context: &Context, results: &[Slot]) -> Option<Type> {
    let types: Types = results.iter().map(|slot| slot.converted).collect();
    match types[..] {
        [] | [_] => types.first().copied(),
        _ => Some(StructType::literal(context, &types).into()),
    }
}

pub(super) fn function_type(
    context: &Context,
    inputs: &[Slot],
    results: &[Slot],
    is_variadic: bool,
) -> FunctionType {
    let inputs: Types = inputs
        .iter()
        .flat_map(|slot| slot.carriers(context))
        .collect();
    let result = result_type(context, results).unwrap_or_else(|| llvm::void(context));
    FunctionType::new(context, result, &inputs, is_variadic)
}

/// The arguments that carry `values`.
pub(super) fn pass(builder: &mut Builder, slots: &[Slot], values: &[Value]) -> Values {
    let mut arguments = Values::new();
    for (slot, &value) in slots.iter().zip(values) {
        if slot.is_memref(builder) {
            arguments.extend(descriptor::unpack(builder, value))
        } else {
            arguments.push(value)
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
    let Some(ty) = result_type(builder, slots).filter(|_| values.len() > 1) else {
        return values.first().copied();
    };
    let mut whole = PoisonOp::build(builder, ty);
    for (field, &value) in (0_i64..).zip(values) {
        whole = InsertValueOp::build(builder, whole, value, &[field]);
    }
    Some(whole)
}

/// The `count` values in what a call gave.
pub(super) fn unpack_results(builder: &mut Builder, count: usize, result: Option<Value>) -> Values {
    match result {
        Some(whole) if count > 1 => (0..count as i64)
            .map(|field| ExtractValueOp::build(builder, whole, &[field]))
            .collect(),
        _ => result.into_iter().collect(),
    }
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
