//! `_mlir_ciface_NAME`: the form of a function that C can call, or provide.
//!
//! It takes a pointer to each memref's descriptor. If the function returns a structure, it stores
//! that through an extra first argument instead.

use toy_ir::{Attr, Builder, Diagnostic, Ir, Result, Type, Types, Value, Values};
use toy_opdefs::func;
use toy_opdefs::llvm::{
    self, AllocaOp, FuncOp, FunctionType, Linkage, LoadOp, ReturnOp, StoreOp, StructType,
};

use super::calls::{self};
use super::convention::{Slot, c_name, copy_attributes};

/// Asks for a function's second form.
pub(super) const ATTRIBUTE: &str = "llvm.emit_c_interface";

/// The name of the function's C form, if it asks for one.
pub(super) fn requested_name(ir: &Ir, op: func::FuncOp, ty: FunctionType) -> Result<Option<Attr>> {
    if op.attribute(ir, ATTRIBUTE).is_none() {
        return Ok(None);
    }
    let error = |message| Diagnostic::error(op.location(ir), message);
    if ty.is_variadic(ir) {
        return Err(error("a variadic function cannot have a C interface"));
    }
    let name = c_name(ir, op.sym_name_attr(ir));
    match op.parent(ir).and_then(|module| module.symbol(ir, name)) {
        Some(other) => Err(error("the name of its C interface is taken")
            .with_note(other.location(ir), "by this symbol")),
        None => Ok(Some(name)),
    }
}

/// Adds the C form. Whichever of the two has no body gets one that calls the other.
pub(super) fn add(
    builder: &mut Builder,
    function: FuncOp,
    name: Attr,
    inputs: &[Slot],
    input_attributes: Option<Attr>,
) {
    let (pointer, result) = (
        llvm::pointer(builder),
        function.signature(builder).result(builder),
    );
    let stored = StructType::cast(builder, result).map(Type::from);
    let by_pointer = |slot: &Slot| {
        if slot.is_memref(builder) {
            pointer
        } else {
            slot.converted
        }
    };
    let types: Types = stored
        .map(|_| pointer)
        .into_iter()
        .chain(inputs.iter().map(by_pointer))
        .collect();
    let returned = if stored.is_some() {
        llvm::void(builder)
    } else {
        result
    };
    let ty = FunctionType::new(builder, returned, &types, false);

    let c_form = FuncOp::create(builder, name, ty.into());
    copy_attributes(builder, *function, *c_form);
    let input_attributes = input_attributes.and_then(|list| {
        let first = stored.map(|_| Attr::EMPTY_DICTIONARY);
        Some(Attr::array(
            builder,
            &[first.as_slice(), list.as_array(builder)?].concat(),
        ))
    });
    let kept = [
        ("sym_visibility", function.sym_visibility_attr(builder)),
        ("arg_attrs", input_attributes),
        (
            "res_attrs",
            function.res_attrs(builder).filter(|_| stored.is_none()),
        ),
    ];
    for (name, value) in kept {
        builder.set_attribute(*c_form, name, value);
    }

    let is_external = function.is_external(builder);
    let (caller, callee) = if is_external {
        (function, c_form)
    } else {
        (c_form, function)
    };
    let (body, types) = (
        caller.body(builder),
        caller.signature(builder).inputs(builder),
    );
    let entry = builder.add_block(body, &types);
    let arguments = Values::from(entry.arguments(builder));
    let builder = &mut builder.at_end(entry);
    let result = if is_external {
        function.with_linkage(builder, Linkage::Private);
        call_into_c(builder, callee, inputs, stored, &arguments)
    } else {
        call_from_c(builder, callee, inputs, stored, &arguments)
    };
    ReturnOp::create(builder, result);
}

fn call_into_c(
    builder: &mut Builder,
    callee: FuncOp,
    inputs: &[Slot],
    stored: Option<Type>,
    mut arguments: &[Value],
) -> Option<Value> {
    let place = stored.map(|ty| stack_slot(builder, ty));
    let mut operands = Values::from_iter(place);
    for slot in inputs {
        let mut value = slot.receive(builder, &mut arguments);
        if slot.is_memref(builder) {
            let address = stack_slot(builder, slot.converted);
            StoreOp::create(builder, value, address);
            value = address;
        }
        operands.push(value);
    }
    let result = call(builder, callee, &operands);
    stored
        .zip(place)
        .map(|(ty, place)| LoadOp::build(builder, ty, place))
        .or(result)
}

fn call_from_c(
    builder: &mut Builder,
    callee: FuncOp,
    inputs: &[Slot],
    stored: Option<Type>,
    arguments: &[Value],
) -> Option<Value> {
    let (place, arguments) = arguments.split_at(stored.iter().len());
    let load = |(slot, &argument): (&Slot, &Value)| {
        if slot.is_memref(builder) {
            LoadOp::build(builder, slot.converted, argument)
        } else {
            argument
        }
    };
    let values: Values = inputs.iter().zip(arguments).map(load).collect();
    let operands = calls::pass(builder, inputs, &values);
    let result = call(builder, callee, &operands)?;
    let Some(&place) = place.first() else {
        return Some(result);
    };
    StoreOp::create(builder, result, place);
    None
}

fn call(builder: &mut Builder, callee: FuncOp, operands: &[Value]) -> Option<Value> {
    let (name, ty) = (callee.sym_name_attr(builder), callee.signature(builder));
    llvm::call(builder, name, ty, operands).result(builder)
}

fn stack_slot(builder: &mut Builder, ty: Type) -> Value {
    let one = llvm::index(builder, 1);
    AllocaOp::build(builder, llvm::pointer(builder), one, ty)
}
