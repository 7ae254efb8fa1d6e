//! The calling convention: a memref is passed as its scalars or as one pointer, and several results as one structure.

use toy_ir::{Attr, Builder, Context, Ir, Op, Type, Types, Value};
use toy_opdefs::func;
use toy_opdefs::llvm::{self, FunctionType, StructType};

use super::{MemRefDescriptor, Options, descriptor};

/// Asks for bare pointers for one function.
const BARE_POINTERS: &str = "llvm.bareptr";

pub(super) const LINKAGE: &str = "llvm.linkage";

const VARARGS: &str = "func.varargs";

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

    pub(super) fn is_bare(self, context: &Context) -> bool {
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

    pub(super) fn to_carrier(self, builder: &mut Builder, value: Value) -> Value {
        if self.is_bare(builder) {
            MemRefDescriptor(value).aligned(builder)
        } else {
            value
        }
    }

    /// The reverse of [`Self::to_carrier`].
    pub(super) fn rebuild(self, builder: &mut Builder, carrier: Value) -> Value {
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

/// The type that `symbol` has, or will have, as an `llvm.func`.
pub(super) fn lowered_type(ir: &Ir, symbol: Op, options: Options) -> Option<FunctionType> {
    if let Some(function) = symbol.cast::<llvm::FuncOp>(ir) {
        return Some(function.signature(ir));
    }
    let slots = |types: &[Type]| -> Option<Vec<Slot>> {
        let slot = |&original| {
            Some(Slot {
                original,
                converted: options.convert_type(ir, original)?,
                convention: Convention::of(ir, Some(symbol), options),
            })
        };
        types.iter().map(slot).collect()
    };
    let (inputs, results) = symbol.cast::<func::FuncOp>(ir)?.signature(ir);
    Some(function_type(
        ir,
        &slots(inputs)?,
        &slots(results)?,
        is_variadic(ir, symbol),
    ))
}

pub(super) fn is_variadic(ir: &Ir, symbol: Op) -> bool {
    match symbol.cast::<llvm::FuncOp>(ir) {
        Some(function) => function.signature(ir).is_variadic(ir),
        None => symbol.attribute(ir, VARARGS).and_then(|it| it.as_bool(ir)) == Some(true),
    }
}

/// Gives `new` the discardable attributes of `old`, except those that its type and linkage express.
pub(super) fn copy_attributes(ir: &mut Ir, old: Op, new: Op) {
    for entry in old.attributes(ir).to_vec() {
        let name = entry.name.as_str(ir).map(str::to_owned);
        if let Some(name) = name.filter(|name| name != LINKAGE && name != VARARGS) {
            ir.set_attribute(new, &name, Some(entry.value));
        }
    }
}

pub(super) fn c_name(ir: &Ir, own: Attr) -> Attr {
    Attr::string(
        ir,
        [b"_mlir_ciface_", own.as_bytes(ir).unwrap_or_default()].concat(),
    )
}
