//! Memrefs of static shape, as arrays or as pointers.

use std::ops::Deref;

use toy_ir::{Attr, Builder, DeclaredOp, Ir, Op, Result, Type, Value, Values, Visibility};
use toy_opdefs::emitc::{self, ArrayType, CallOpaqueOp, LValueType, OpaqueType, PointerType};
use toy_opdefs::memref;

use super::types::static_layout;
use super::{Buffers, CConverter, Style, cast, integers, opaque, refusal};
use crate::lowering::llvm::heap::OUT_OF_MEMORY;
use crate::{Conversion, Legality};

/// What `calloc` aligns to on every target.
const NATURAL_ALIGNMENT: i64 = 8;

pub(super) fn populate(conversion: &mut Conversion<Style>, _: Style) {
    conversion
        .mark_dialect(memref::dialect(), Legality::Illegal)
        .add(alloc)
        .add(alloca)
        .add(dealloc)
        .add(load)
        .add(store)
        .add(copy)
        .add(global)
        .add(get_global)
        .add(
            |builder, converter, op: memref::ExtractAlignedPointerAsIndexOp| {
                let address = cast(
                    builder,
                    converter.adaptor(builder, op).source(),
                    *OpaqueType::new(builder, "uintptr_t"),
                );
                let address = cast(builder, address, converter.state.index(builder));
                converter.replace(builder, *op, [address]);
                Ok(())
            },
        )
        .add(|builder, _, op: memref::PrefetchOp| {
            builder.erase_op(*op);
            Ok(())
        })
        .add(view::<memref::AssumeAlignmentOp>)
        .add(view::<memref::CastOp>)
        .add(view::<memref::CollapseShapeOp>)
        .add(view::<memref::ExpandShapeOp>)
        .add(view::<memref::ReinterpretCastOp>)
        .add(view::<memref::ReshapeOp>)
        .add(view::<memref::SubViewOp>)
        .add(view::<memref::TransposeOp>);
}

/// What holds the elements of a new memref.
pub(super) struct Storage {
    element: Type,
    /// At least 1, because C has no empty arrays.
    count: i64,
    element_bytes: i64,
}

impl Storage {
    pub(super) fn of(ir: &Ir, style: Style, op: Op, ty: Type) -> Result<Self> {
        let count = ty.element_count(ir).filter(|_| ty.has_identity_layout(ir));
        let storage = style
            .element(ir, ty)
            .zip(count)
            .and_then(|(element, count)| {
                let element_bytes = element.bit_width(ir).unwrap_or(64).div_ceil(8).into();
                count.checked_mul(element_bytes)?;
                Some(Self {
                    element,
                    count: count.max(1),
                    element_bytes,
                })
            });
        storage.ok_or_else(|| refusal(ir, op, format_args!(
            "'{}' is not a C array: it needs a static shape that fits in memory, the identity layout and elements that C has",
            ty.display(ir)
        )))
    }

    pub(super) fn bytes(&self) -> i64 {
        self.count * self.element_bytes
    }

    /// Gives `array` the alignment that was asked for. C refuses one that is less than it would have.
    fn align(&self, ir: &mut Ir, array: Op, alignment: Option<i64>) {
        let bytes = alignment.filter(|&bytes| bytes >= self.element_bytes);
        let bytes = bytes.map(|bytes| Attr::integer(ir, Type::I64, bytes));
        ir.set_attribute(array, emitc::ALIGNMENT, bytes);
    }

    /// The array for the memref type `ty`, which is flat if it is reached through a pointer.
    fn array(&self, ir: &Ir, style: Style, ty: Type) -> ArrayType {
        match ty.shape(ir) {
            Some(shape)
                if style.buffers == Buffers::Arrays && !shape.is_empty() && !shape.contains(&0) =>
            {
                ArrayType::new(ir, shape, self.element)
            }
            _ => ArrayType::new(ir, &[self.count], self.element),
        }
    }
}

fn alloc(builder: &mut Builder, converter: &mut CConverter, op: memref::AllocOp) -> Result {
    let ty = op.memref(builder).ty(builder);
    let (storage, pointer) = (
        Storage::of(builder, *converter.state, *op, ty)?,
        converter.convert_type(builder, ty)?,
    );
    let (function, arguments) = match op.alignment(builder).filter(|&it| it > NATURAL_ALIGNMENT) {
        // The size must be a multiple of the alignment.
        Some(to) => (
            "aligned_alloc",
            [to, (storage.bytes() - 1).saturating_add(to) / to * to],
        ),
        None => ("calloc", [storage.count, storage.element_bytes]),
    };
    let arguments = Attr::array(
        builder,
        &arguments.map(|it| Attr::integer(builder, Type::I64, it)),
    );
    let untyped = *PointerType::new(builder, *OpaqueType::new(builder, "void"));
    let call =
        CallOpaqueOp::create(builder, &[untyped], function, &[]).with_args(builder, arguments);
    let memory = call.result_at(builder, 0);
    // Only a whole program is sure to include <stdio.h>.
    let check = if *converter.state == Style::PROGRAM {
        &format!("if (!{{}}) perror(\"{OUT_OF_MEMORY}\"), exit(1);")
    } else {
        "if (!{}) abort();"
    };
    emitc::VerbatimOp::create(builder, check, &[memory]);
    let memory = cast(builder, memory, pointer);
    converter.replace(builder, *op, [memory]);
    Ok(())
}

fn dealloc(builder: &mut Builder, converter: &mut CConverter, op: memref::DeallocOp) -> Result {
    CallOpaqueOp::create(builder, &[], "free", converter.operands());
    builder.erase_op(*op);
    Ok(())
}

fn alloca(builder: &mut Builder, converter: &mut CConverter, op: memref::AllocaOp) -> Result {
    let (style, ty) = (*converter.state, op.memref(builder).ty(builder));
    let storage = Storage::of(builder, style, *op, ty)?;
    let (array, alignment) = (storage.array(builder, style, ty), op.alignment(builder));
    let converted = converter.convert_type(builder, ty)?;
    let start = opaque(builder, if style == Style::PROGRAM { "{0}" } else { "" });
    let variable = emitc::VariableOp::create(builder, *array, start);
    storage.align(builder, *variable, alignment);
    let array = variable.result(builder);
    let buffer = cast(builder, array, converted);
    converter.replace(builder, *op, [buffer]);
    Ok(())
}

fn global(builder: &mut Builder, converter: &mut CConverter, op: memref::GlobalOp) -> Result {
    let (style, ty) = (*converter.state, op.type_(builder));
    let storage = Storage::of(builder, style, *op, ty)?;
    let array = storage.array(builder, style, ty);
    let is_constant = op.constant(builder);
    let start = match op.initial_value(builder) {
        None => None,
        Some(Attr::UNIT) => is_constant.then(|| opaque(builder, "{0}")),
        Some(value) => Some(initializer(builder, *op, value, array)?),
    };
    let is_extern = op.initial_value(builder).is_none();
    let is_static = !is_extern && op.visibility(builder) == Visibility::Private;
    let name = op.sym_name_attr(builder);
    let new = emitc::GlobalOp::create(builder, name, *array)
        .with_extern_specifier(builder, is_extern)
        .with_static_specifier(builder, is_static)
        .with_const_specifier(builder, is_constant);
    // On a declaration it is only a promise, and C would demand that the definition repeats it.
    let alignment = op.alignment(builder).filter(|_| !is_extern);
    storage.align(builder, *new, alignment);
    let is_exported = is_constant && !is_extern && !is_static;
    builder.set_attribute(*new, emitc::EXPORTED, is_exported.then_some(Attr::UNIT));
    builder.erase_op(*op);
    builder.set_attribute(*new, "initial_value", start);
    Ok(())
}

fn initializer(ir: &Ir, op: Op, value: Attr, array: ArrayType) -> Result<Attr> {
    let value = value.resource_as_dense(ir).unwrap_or(value);
    let Some(dense) = value.as_dense(ir) else {
        return Err(refusal(ir, op, "its initial value has no dense data"));
    };
    if dense
        .stored_floats()
        .is_some_and(|mut floats| floats.any(emitc::has_payload))
    {
        return Err(refusal(ir, op, "C has no literal for a NaN with a payload"));
    }
    let shape = array.shape(ir);
    if shape.len() == 1 && (dense.is_empty() || dense.bytes().iter().all(|&byte| byte == 0)) {
        return Ok(opaque(ir, "{0}"));
    }
    let ty = Type::tensor(ir, &shape, array.element_type(ir));
    Attr::dense(ir, ty, dense.bytes().to_vec())
        .ok_or_else(|| refusal(ir, op, "its initial value does not fit it"))
}

fn get_global(
    builder: &mut Builder,
    converter: &mut CConverter,
    op: memref::GetGlobalOp,
) -> Result {
    let (style, ty) = (*converter.state, op.result(builder).ty(builder));
    let array = Storage::of(builder, style, *op, ty)?.array(builder, style, ty);
    let converted = converter.convert_type(builder, ty)?;
    let array = emitc::GetGlobalOp::build(builder, *array, op.name_attr(builder));
    let buffer = cast(builder, array, converted);
    converter.replace(builder, *op, [buffer]);
    Ok(())
}

fn load(builder: &mut Builder, converter: &mut CConverter, op: memref::LoadOp) -> Result {
    let ty = converter.convert_type(builder, op.result(builder).ty(builder))?;
    let adaptor = converter.adaptor(builder, op);
    let (place, _) = element(
        builder,
        *converter.state,
        op.memref(builder).ty(builder),
        adaptor.memref(),
        adaptor.indices(),
    );
    let value = emitc::LoadOp::build(builder, place);
    let value = cast(builder, value, ty);
    converter.replace(builder, *op, [value]);
    Ok(())
}

fn store(builder: &mut Builder, converter: &mut CConverter, op: memref::StoreOp) -> Result {
    let adaptor = converter.adaptor(builder, op);
    let (place, ty) = element(
        builder,
        *converter.state,
        op.memref(builder).ty(builder),
        adaptor.memref(),
        adaptor.indices(),
    );
    let value = cast(builder, adaptor.value(), ty);
    emitc::AssignOp::create(builder, place, value);
    builder.erase_op(*op);
    Ok(())
}

/// Copies element by element, which suits any two layouts.
fn copy(builder: &mut Builder, converter: &mut CConverter, op: memref::CopyOp) -> Result {
    let (style, types) = (*converter.state, op.operand_types(builder));
    let Some(sized) = types.iter().find(|ty| ty.has_static_shape(builder)) else {
        return Err(refusal(
            builder,
            *op,
            "a pointer does not tell how much to copy",
        ));
    };
    let (index, start) = (style.index(builder), builder.point());
    let [zero, one] = [0, 1].map(|number| integers::constant(builder, index, number));
    let mut counters = Values::new();
    for size in toy_ir::Shape::from(sized.shape(builder).unwrap_or_default()) {
        let size = integers::constant(builder, index, size);
        let counted = emitc::ForOp::create(builder, zero, size, one);
        let body = builder.add_block(counted.region(builder), &[index]);
        counters.push(body.argument(builder, 0));
        let end = emitc::YieldOp::create(&mut builder.at_end(body), None);
        builder.move_to(toy_ir::InsertPoint::Before(*end));
    }
    let adaptor = converter.adaptor(builder, op);
    let (from, _) = element(builder, style, types[0], adaptor.source(), &counters);
    let (to, _) = element(builder, style, types[1], adaptor.target(), &counters);
    let value = emitc::LoadOp::build(builder, from);
    emitc::AssignOp::create(builder, to, value);
    start.into_iter().for_each(|start| builder.move_to(start));
    builder.erase_op(*op);
    Ok(())
}

/// The lvalue that a converted buffer and its indices lead to, and what it holds.
fn element(
    builder: &mut Builder,
    style: Style,
    ty: Type,
    buffer: Value,
    indices: &[Value],
) -> (Value, Type) {
    let (element, (strides, offset)) = style
        .element(builder, ty)
        .zip(static_layout(builder, ty))
        .expect("the buffer's type was converted");
    let place = *LValueType::new(builder, element);
    if style.buffers == Buffers::Arrays {
        return (
            emitc::SubscriptOp::build(builder, place, buffer, indices),
            element,
        );
    }
    let index = style.index(builder);
    let mut position = (offset != 0).then(|| integers::constant(builder, index, offset));
    for (mut term, stride) in indices.iter().copied().zip(strides) {
        if stride != 1 {
            let stride = integers::constant(builder, index, stride);
            term = emitc::MulOp::build(builder, index, term, stride);
        }
        position =
            Some(position.map_or(term, |sum| emitc::AddOp::build(builder, index, sum, term)));
    }
    let position = position.unwrap_or_else(|| integers::constant(builder, index, 0));
    (
        emitc::SubscriptOp::build(builder, place, buffer, &[position]),
        element,
    )
}

/// A view whose type says where its elements are has the pointer of its source.
fn view<T: DeclaredOp + Deref<Target = Op>>(
    builder: &mut Builder,
    converter: &mut CConverter,
    op: T,
) -> Result {
    let source = converter.operands()[0];
    if converter.convert_type(builder, op.result_at(builder, 0).ty(builder))? != source.ty(builder)
    {
        return Err(refusal(builder, *op, "it changes the type of the elements"));
    }
    converter.replace(builder, *op, [source]);
    Ok(())
}
