//! Functions and calls. Several results become pointers after the other arguments.

use toy_ir::{Attr, Builder, Ir, Result, Type, Types, Values, Visibility};
use toy_opdefs::emitc::{self, PointerType};
use toy_opdefs::func;

use super::{CConverter, Style, held_types, refusal, variable};
use crate::{Conversion, Legality};

pub(super) fn populate(conversion: &mut Conversion<Style>, _: Style) {
    conversion
        .mark_dialect(func::dialect(), Legality::Illegal)
        .add(function)
        .add(call)
        .add(return_values);
}

fn function(builder: &mut Builder, converter: &mut CConverter, op: func::FuncOp) -> Result {
    if let Some(attribute) = foreign_convention(builder, op) {
        let reason =
            format_args!("C cannot say '{attribute}' of a function that links with others");
        return Err(refusal(builder, *op, reason));
    }
    let (inputs, results) = op.signature(builder);
    let (results, mut inputs) = (
        Types::from(results),
        converter.convert_types(builder, inputs)?,
    );
    let mut results = held_types(builder, converter, *op, &results)?;
    if let Some(ty) = inputs
        .iter()
        .find(|&&ty| emitc::LValueType::cast(builder, ty).is_some())
    {
        return Err(refusal(
            builder,
            *op,
            format_args!("C cannot pass a '{}'", ty.display(builder)),
        ));
    }
    let declared = inputs.len();
    if results.len() > 1 {
        inputs.extend(results.drain(..).map(|ty| *PointerType::new(builder, ty)));
    }
    let ty = Type::function(builder, &inputs, &results);
    let new = emitc::FuncOp::create(builder, op.sym_name_attr(builder), ty);
    // On an `emitc.func`, that attribute would become code.
    let attributes = (op.attributes(builder).iter().copied())
        .filter(|entry| entry.name.as_str(builder) != Some("specifiers"));
    let attributes = Attr::dictionary(builder, attributes);
    builder.set_attribute_dictionary(*new, attributes);
    if inputs.len() == declared {
        for name in ["arg_attrs", "res_attrs"] {
            let value = op.attribute(builder, name);
            builder.set_attribute(*new, name, value);
        }
    }
    let (body, visibility) = (op.body(builder), op.visibility(builder));
    let specifier = match body.entry(builder) {
        None => Some("extern"),
        Some(entry) => {
            converter.convert_block(builder, entry)?;
            let (location, region) = (builder.location(), new.body(builder));
            inputs[declared..]
                .iter()
                .for_each(|&ty| _ = builder.add_argument(entry, ty, location));
            builder.move_blocks(body, region, None);
            (visibility == Visibility::Private).then_some("static")
        }
    };
    let specifiers = specifier.map(|it| Attr::array(builder, &[Attr::string(builder, it)]));
    builder.erase_op(*op);
    builder.set_attribute(*new, "specifiers", specifiers);
    builder.set_visibility(*new, visibility);
    Ok(())
}

/// An attribute with which `function` is linked or called otherwise than a function of C.
fn foreign_convention(ir: &Ir, function: func::FuncOp) -> Option<&'static str> {
    if !function.body(ir).is_empty(ir) && function.visibility(ir) == Visibility::Private {
        return None;
    }
    let differs = |name: &str, usual: &[&str]| {
        let text = function
            .attribute(ir, name)
            .map(|it| it.display(ir).to_string());
        text.is_some_and(|text| !usual.iter().any(|word| text.ends_with(word)))
    };
    // C passes an `int8_t` or an `int16_t` extended with its sign.
    let extends_with_zeros = |name: &str, types: &[Type]| {
        let lists = function.attribute(ir, name).and_then(|it| it.as_array(ir));
        (lists.unwrap_or_default().iter().zip(types)).any(|(list, &ty)| {
            let mut entries = list.as_dictionary(ir).unwrap_or_default().iter();
            matches!(ty, Type::I8 | Type::I16)
                && entries.any(|entry| entry.name.as_str(ir) == Some("llvm.zeroext"))
        })
    };
    let (inputs, results) = function.signature(ir);
    if differs("CConv", &["<ccc>"]) {
        Some("CConv")
    } else if differs("func.varargs", &["false"]) {
        Some("func.varargs")
    } else if differs("llvm.linkage", &["<external>", "<internal>", "<private>"]) {
        Some("llvm.linkage")
    } else {
        (extends_with_zeros("arg_attrs", inputs) || extends_with_zeros("res_attrs", results))
            .then_some("llvm.zeroext")
    }
}

fn call(builder: &mut Builder, converter: &mut CConverter, op: func::CallOp) -> Result {
    let results = held_types(builder, converter, *op, &op.result_types(builder))?;
    let (callee, mut arguments) = (op.callee_attr(builder), Values::from(converter.operands()));
    let types = builder.types_of(&arguments);
    if let Some(ty) = types
        .into_iter()
        .find(|&ty| !emitc::is_supported(builder, ty))
    {
        return Err(refusal(
            builder,
            *op,
            format_args!("C cannot pass a '{}'", ty.display(builder)),
        ));
    }
    if results.len() <= 1 {
        let new = emitc::CallOp::create(builder, &results, callee, &arguments);
        converter.replace_with_op(builder, *op, *new);
        return Ok(());
    }
    let style = *converter.state;
    let places: Values = results
        .iter()
        .map(|&ty| variable(builder, ty, style.unset(builder, ty)))
        .collect();
    arguments.extend(
        places
            .iter()
            .map(|&place| emitc::AddressOfOp::build(builder, place)),
    );
    emitc::CallOp::create(builder, &[], callee, &arguments);
    let values: Values = places
        .iter()
        .map(|&place| emitc::LoadOp::build(builder, place))
        .collect();
    converter.replace(builder, *op, values);
    Ok(())
}

fn return_values(builder: &mut Builder, converter: &mut CConverter, op: func::ReturnOp) -> Result {
    let function = op.enclosing::<emitc::FuncOp>(builder);
    let Some(entry) = function.and_then(|function| function.body(builder).entry(builder)) else {
        return Err(refusal(builder, *op, "its function was not converted"));
    };
    let values = converter.operands();
    if values.len() > 1 {
        let first = entry.arguments(builder).len() - values.len();
        for (index, &value) in values.iter().enumerate() {
            let place =
                emitc::DereferenceOp::build(builder, entry.argument(builder, first + index));
            emitc::AssignOp::create(builder, place, value);
        }
    }
    emitc::ReturnOp::create(
        builder,
        values.first().copied().filter(|_| values.len() == 1),
    );
    builder.erase_op(*op);
    Ok(())
}
