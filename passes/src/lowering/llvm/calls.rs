//! How values cross a call: a memref as its scalars or as one pointer, and several results as one structure.

use toy_ir::OpFoldResult;
use toy_ir::{Builder, Context, DYNAMIC, Diagnostic, Ir, Op, Result, Type, Types, Value, Values};
use toy_opdefs::llvm::{
    self, ExtractValueOp, FunctionType, InsertValueOp, MemcpyOp, PoisonOp, StructType,
};

use super::{
    LlvmConverter, MemRefDescriptor, Options, RuntimeFunction, UnrankedMemRefDescriptor,
    descriptor, module_around, reserve_descriptor,
};
use crate::lowering::memref::stop_padding;

/// Asks for bare pointers for one function.
const BARE_POINTERS: &str = "llvm.bareptr";

/// How a function takes and returns memrefs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    Descriptors,
    /// As their aligned pointers. The types must tell all the rest.
    BarePointers,
}

impl Convention {
    /// That of `function`, or of a call through a pointer if there is none.
    pub(super) fn of(ir: &Ir, function: Option<Op>, options: Options) -> Self {
        if options.bare_pointers
            || function.is_some_and(|it| it.attribute(ir, BARE_POINTERS).is_some())
        {
            Self::BarePointers
        } else {
            Self::Descriptors
        }
    }
}

/// A type as the program wrote it, and what it is converted to.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) original: Type,
    pub(super) converted: Type,
    pub(super) convention: Convention,
}

impl Slot {
    pub(super) fn is_memref(self, context: &Context) -> bool {
        self.original.is_memref(context)
    }

    /// Whether it is passed as the scalars of its descriptor.
    pub(super) fn is_split(self, context: &Context) -> bool {
        self.convention == Convention::Descriptors && self.is_memref(context)
    }

    fn is_bare(self, context: &Context) -> bool {
        self.convention == Convention::BarePointers && self.is_memref(context)
    }

    /// The type of the one value that carries it, unless it is split.
    fn carrier(self, context: &Context) -> Type {
        if self.is_bare(context) {
            descriptor::scalar_types(context, self.converted)[0]
        } else {
            self.converted
        }
    }

    fn to_carrier(self, builder: &mut Builder, value: Value) -> Value {
        if self.is_bare(builder) {
            MemRefDescriptor(value).aligned(builder)
        } else {
            value
        }
    }

    /// The reverse of [`Self::to_carrier`].
    fn rebuild(self, builder: &mut Builder, carrier: Value) -> Value {
        if !self.is_bare(builder) {
            return carrier;
        }
        let (strides, offset) = self
            .original
            .strides_and_offset(builder)
            .unwrap_or_default();
        let sizes = toy_ir::Shape::from(self.original.shape(builder).unwrap_or_default());
        descriptor::with_static_layout(builder, self.converted, carrier, offset, &sizes, &strides)
    }

    /// The types of the arguments that carry it.
    pub(super) fn carriers(self, context: &Context) -> Types {
        if self.is_split(context) {
            descriptor::scalar_types(context, self.converted)
        } else {
            Types::from_slice(&[self.carrier(context)])
        }
    }

    /// Takes its carriers from the front of `arguments`, and puts it together.
    pub(super) fn receive(self, builder: &mut Builder, arguments: &mut &[Value]) -> Value {
        let (own, rest) = arguments.split_at(self.carriers(builder).len());
        *arguments = rest;
        if self.is_split(builder) {
            descriptor::pack(builder, self.converted, own)
        } else {
            self.rebuild(builder, own[0])
        }
    }
}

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
    Err(Diagnostic::error(builder.location(), message))
}

/// The one type that carries these results, if there are any.
pub(super) fn result_type(context: &Context, results: &[Slot]) -> Option<Type> {
    let types: Types = results.iter().map(|slot| slot.carrier(context)).collect();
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
