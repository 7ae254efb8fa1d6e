//! Complex numbers for a target that has no structures. A value becomes its two parts, and a memref
//! gets a last dimension of two.

use smallvec::smallvec;
use toy_ir::{
    Attr, Builder, Context, DYNAMIC, DeclaredOp, Op, OpState, Result, Shape, Type, Types, Values,
};
use toy_opdefs::{arith, complex, memref};

use crate::lowering::refusal::refusal;
use crate::{Conversion, Converter};

pub(in crate::lowering) fn populate<S: 'static>(conversion: &mut Conversion<S>) {
    let types = conversion.convert_structure().types();
    types.add(|_, context, ty| match ty.as_complex(context) {
        Some(part) => Some(Types::from_elem(part, 2)),
        None => Some(smallvec![split_memref(context, ty)?]),
    });
    conversion
        .add(|builder, converter, op: complex::ReOp| part(builder, converter, *op, 0))
        .add(|builder, converter, op: complex::ImOp| part(builder, converter, *op, 1))
        .add(|builder, converter, op: complex::CreateOp| {
            let parts = Values::from(converter.operands());
            converter.replace_with_parts(builder, *op, &[&parts]);
            Ok(())
        })
        .add(|builder, converter, op: complex::ConstantOp| {
            let parts = op
                .value(builder)
                .as_array(builder)
                .unwrap_or_default()
                .to_vec();
            let parts = Values::from_iter(parts.into_iter().map(|it| arith::constant(builder, it)));
            converter.replace_with_parts(builder, *op, &[&parts]);
            Ok(())
        })
        .add(|builder, _, op| global(builder, op));
    add::<S, memref::LoadOp>(conversion, load);
    add::<S, memref::StoreOp>(conversion, store);
    add::<S, memref::AllocOp>(conversion, retype);
    add::<S, memref::AllocaOp>(conversion, retype);
    add::<S, memref::AssumeAlignmentOp>(conversion, retype);
    add::<S, memref::CastOp>(conversion, retype);
    add::<S, memref::CopyOp>(conversion, retype);
    add::<S, memref::DeallocOp>(conversion, retype);
    add::<S, memref::GetGlobalOp>(conversion, retype);
    add::<S, memref::CollapseShapeOp>(conversion, view);
    add::<S, memref::ExpandShapeOp>(conversion, view);
    add::<S, memref::ReinterpretCastOp>(conversion, view);
    add::<S, memref::SubViewOp>(conversion, view);
    add::<S, memref::TransposeOp>(conversion, view);
}

/// Adds a pattern for the ops `T` that have a memref of complex numbers.
fn add<S: 'static, T: DeclaredOp>(
    conversion: &mut Conversion<S>,
    lower: fn(&mut Builder, &mut Converter<S>, Op) -> Result,
) {
    conversion.add(move |builder, converter, op: T| {
        let op = op.op();
        let mut types = op
            .operand_types(builder)
            .into_iter()
            .chain(op.result_types(builder));
        if types.any(|ty| split_memref(builder, ty).is_some()) {
            lower(builder, converter, op)?;
        }
        Ok(())
    });
}

fn split_memref(context: &Context, ty: Type) -> Option<Type> {
    let part = ty.element_type(context)?.as_complex(context)?;
    let (strides, offset) = ty.strides_and_offset(context)?;
    let double = |number: i64| number.checked_mul(2).unwrap_or(DYNAMIC);
    let strides: Shape = strides.into_iter().map(double).chain([1]).collect();
    let layout = (!ty.has_identity_layout(context))
        .then(|| Attr::strided(context, &strides, double(offset)));
    let shape = [ty.shape(context)?, &[2]].concat();
    Some(Type::memref_with(
        context,
        &shape,
        part,
        layout,
        ty.memory_space(context),
    ))
}

fn part<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op, index: usize) -> Result {
    let part = converter.operands()[index];
    converter.replace(builder, op, [part]);
    Ok(())
}

fn load<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op) -> Result {
    let (buffer, indices) = (converter.operands()[0], &converter.operands()[1..]);
    let parts = [0, 1].map(|part| {
        let indices = [indices, &[arith::index(builder, part)]].concat();
        memref::LoadOp::build(builder, buffer, &indices)
    });
    converter.replace_with_parts(builder, op, &[&parts]);
    Ok(())
}

fn store<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op) -> Result {
    let (parts, place) = converter.operands().split_at(2);
    for (part, &value) in (0..).zip(parts) {
        let indices = [&place[1..], &[arith::index(builder, part)]].concat();
        memref::StoreOp::create(builder, value, place[0], &indices);
    }
    builder.erase_op(op);
    Ok(())
}

fn retype<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op) -> Result {
    let mut state = OpState::like(builder, op);
    state.operands = converter.operands().into();
    state.result_types = converter.convert_types(builder, &op.result_types(builder))?;
    let new = builder.create(state);
    converter.replace_with_op(builder, op, new);
    Ok(())
}

/// The type of a static view says all that there is to it.
fn view<S>(builder: &mut Builder, converter: &mut Converter<S>, op: Op) -> Result {
    let ty = converter.convert_type(builder, op.result_at(builder, 0).ty(builder))?;
    let layout = ty.strides_and_offset(builder).filter(|(strides, offset)| {
        ty.has_static_shape(builder) && *offset >= 0 && !strides.contains(&DYNAMIC)
    });
    let (strides, offset) = layout.ok_or_else(|| refusal(builder, op, "it is not static"))?;
    let (source, sizes) = (
        converter.operands()[0],
        Shape::from(ty.shape(builder).unwrap_or_default()),
    );
    let view = memref::ReinterpretCastOp::build(
        builder,
        ty,
        source,
        &[],
        &[],
        &[],
        &[offset][..],
        &sizes[..],
        &strides[..],
    );
    converter.replace(builder, op, [view]);
    Ok(())
}

fn global(builder: &mut Builder, op: memref::GlobalOp) -> Result {
    let Some(ty) = split_memref(builder, op.type_(builder)) else {
        return Ok(());
    };
    if let Some(value) = op.initial_value(builder).filter(|&it| it != Attr::UNIT) {
        let value = split_elements(builder, value, ty)
            .ok_or_else(|| refusal(builder, *op, "its initial value is not dense"))?;
        builder.set_attribute(*op, "initial_value", Some(value));
    }
    let ty = Attr::of_type(builder, ty);
    builder.set_attribute(*op, "type", Some(ty));
    Ok(())
}

/// The most elements for which a splat of two different parts is written out.
const MAX_SPLAT: usize = 1 << 24;

fn split_elements(context: &Context, value: Attr, memref: Type) -> Option<Attr> {
    let ty = Type::tensor(
        context,
        memref.shape(context)?,
        memref.element_type(context)?,
    );
    let dense = value.as_dense(context)?;
    let (real, imaginary) = dense.bytes().split_at(dense.bytes().len() / 2);
    let bytes = if !dense.is_splat() {
        dense.bytes().to_vec()
    } else if real == imaginary {
        real.to_vec()
    } else {
        (dense.len() <= MAX_SPLAT).then(|| dense.bytes().repeat(dense.len()))?
    };
    Attr::dense(context, ty, bytes)
}
