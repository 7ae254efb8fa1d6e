//! `func` to `llvm`.

use toy_ir::{Attr, Block, Builder, InsertPoint, Ir, Op, Result, Types, Value, Values};
use toy_opdefs::func;
use toy_opdefs::llvm::{self, LinkageAttr};

use super::calls::{self, Destination};
use super::convention::{
    self, Convention, LINKAGE, Slot, copy_attributes, is_variadic, lowered_type,
};
use super::{LlvmConverter, State, c_interface};
use crate::{Conversion, Legality};

/// A function and its calls must agree, so none of them may stay behind.
pub(crate) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .mark_dialect(func::dialect(), Legality::Illegal)
        .add(lower_function)
        .add(lower_return)
        .add(lower_call)
        .add(lower_indirect_call)
        .add(lower_constant);
}

fn lower_function(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: func::FuncOp,
) -> Result {
    let convention = Convention::of(builder, Some(*op), converter.state.options);
    let (inputs, results) = op.signature(builder);
    let [inputs, results] = [inputs, results].map(Types::from_slice);
    let inputs = calls::slots(builder, converter, convention, &inputs)?;
    let results = calls::slots(builder, converter, convention, &results)?;
    let linkage = op.attribute(builder, LINKAGE).map(|attr| {
        let message = "its 'llvm.linkage' is not a linkage attribute";
        LinkageAttr::cast(builder, attr).ok_or_else(|| builder.error(message))
    });
    let linkage = linkage.transpose()?;
    let ty = convention::function_type(builder, &inputs, &results, is_variadic(builder, *op));
    let c_name = match convention {
        Convention::Descriptors => c_interface::requested_name(builder, op, ty)?,
        // C can call such a function, or provide it, as it is.
        Convention::BarePointers => None,
    };
    // No branch leads to these blocks, so lowering the branches would miss them.
    for block in Vec::from_iter(op.body(builder).blocks(builder).skip(1)) {
        if block.branches(builder).next().is_none() {
            converter.convert_block(builder, block)?;
        }
    }

    let (name, no_inline) = (op.sym_name_attr(builder), op.no_inline(builder));
    let new = llvm::FuncOp::create(builder, name, ty.into());
    new.with_no_inline(builder, no_inline);
    copy_attributes(builder, *op, *new);
    let kept = [
        ("linkage", linkage.map(Attr::from)),
        ("sym_visibility", op.sym_visibility_attr(builder)),
        ("arg_attrs", carrier_attributes(builder, *op, &inputs)),
        (
            "res_attrs",
            op.res_attrs(builder).filter(|_| results.len() == 1),
        ),
    ];
    for (name, value) in kept.into_iter().filter(|(_, value)| value.is_some()) {
        builder.set_attribute(*new, name, value);
    }
    let (old_body, body) = (op.body(builder), new.body(builder));
    builder.move_blocks(old_body, body, None);
    if let Some(entry) = body.entry(builder) {
        receive_arguments(&mut builder.at_start(entry), converter, entry, &inputs);
    }
    if let Some(name) = c_name {
        c_interface::add(builder, new, name, &inputs, op.arg_attrs(builder));
    }
    builder.erase_op(*op);
    Ok(())
}

/// The attributes of the new arguments. What was said of a memref does not hold of its scalars.
fn carrier_attributes(ir: &Ir, op: Op, inputs: &[Slot]) -> Option<Attr> {
    let mut all = Vec::new();
    for (slot, &own) in inputs
        .iter()
        .zip(op.attribute(ir, "arg_attrs")?.as_array(ir)?)
    {
        let each = if slot.is_split(ir) {
            Attr::EMPTY_DICTIONARY
        } else {
            own
        };
        all.extend(slot.carriers(ir).iter().map(|_| each));
    }
    all.iter()
        .any(|&each| each != Attr::EMPTY_DICTIONARY)
        .then(|| Attr::array(ir, &all))
}

/// Replaces the arguments of `entry` with their carriers.
fn receive_arguments(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    entry: Block,
    inputs: &[Slot],
) {
    for (index, slot) in inputs.iter().enumerate() {
        // As in MLIR, the last argument is put together first.
        builder.move_to(InsertPoint::start(builder, entry));
        let old = entry.argument(builder, index);
        let location = old.location(builder);
        let carriers = slot.carriers(builder).into_iter();
        let carriers: Values = carriers
            .map(|ty| builder.add_argument(entry, ty, location))
            .collect();
        if let Some(&first) = carriers.first() {
            builder.pass_name(old, first);
        }
        if old.is_used(builder) {
            let whole = slot.receive(builder, &mut &carriers[..]);
            let seen = converter.cast(builder, whole, slot.original);
            builder.replace_all_uses(old, seen);
        }
    }
    builder.erase_arguments(entry, |index| index < inputs.len());
}

fn lower_return(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: func::ReturnOp,
) -> Result {
    let convention = Convention::of(builder, op.parent(builder), converter.state.options);
    let slots = calls::slots(builder, converter, convention, &op.operand_types(builder))?;
    let mut values = Values::from(converter.operands());
    calls::move_unranked(builder, converter, &slots, &mut values, Destination::Heap)?;
    let packed = calls::pack_results(builder, &slots, &values);
    llvm::ReturnOp::create(builder, packed);
    builder.erase_op(*op);
    Ok(())
}

fn lower_call(builder: &mut Builder, converter: &mut LlvmConverter, op: func::CallOp) -> Result {
    let (callee, no_inline) = (op.callee_attr(builder), op.no_inline(builder));
    let (symbol, options) = (op.resolve_symbol(builder, callee), converter.state.options);
    let variadic = symbol.filter(|&it| is_variadic(builder, it));
    let variadic = variadic.and_then(|symbol| lowered_type(builder, symbol, options));
    let convention = Convention::of(builder, symbol, options);
    let call = replace_call(builder, converter, *op, convention, None)?;
    call.with_callee(builder, callee)
        .with_no_inline(builder, no_inline);
    if let Some(ty) = variadic {
        call.with_var_callee_type(builder, ty.into());
    }
    Ok(())
}

fn lower_indirect_call(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: func::CallIndirectOp,
) -> Result {
    let address = converter.adaptor(builder, op).callee();
    let convention = Convention::of(builder, None, converter.state.options);
    replace_call(builder, converter, *op, convention, Some(address)).map(drop)
}

/// `address`, if there is one, stands for the first operand.
fn replace_call(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: Op,
    convention: Convention,
    address: Option<Value>,
) -> Result<llvm::CallOp> {
    let skipped = address.iter().len();
    let types: Types = op.operand_types(builder);
    let inputs = calls::slots(builder, converter, convention, &types[skipped..])?;
    let results = calls::slots(builder, converter, convention, &op.result_types(builder))?;
    let mut operands = Values::from_iter(address);
    operands.extend(calls::pass(
        builder,
        &inputs,
        &converter.operands()[skipped..],
    ));
    let call = llvm::CallOp::create(
        builder,
        convention::result_type(builder, &results),
        &operands,
        &[],
    );
    copy_attributes(builder, op, *call);
    let of_arguments = carrier_attributes(builder, op, &inputs);
    let of_result = op
        .attribute(builder, "res_attrs")
        .filter(|_| results.len() == 1);
    builder.set_attribute(*call, "arg_attrs", of_arguments);
    builder.set_attribute(*call, "res_attrs", of_result);
    let mut values = calls::unpack_results(builder, &results, call.result(builder));
    calls::move_unranked(
        builder,
        converter,
        &results,
        &mut values,
        Destination::Stack(op),
    )?;
    converter.replace(builder, op, values);
    Ok(call)
}

fn lower_constant(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: func::ConstantOp,
) -> Result {
    let function = op.resolve_symbol(builder, op.value_attr(builder));
    let [own, indirect] =
        [function, None].map(|it| Convention::of(builder, it, converter.state.options));
    let (inputs, results) = op
        .result_at(builder, 0)
        .ty(builder)
        .as_function(builder)
        .unwrap_or_default();
    if own != indirect && inputs.iter().chain(results).any(|ty| ty.is_memref(builder)) {
        let message = "the function takes bare pointers, but a call through its address would pass descriptors";
        return Err(builder.error(message));
    }
    let address = llvm::AddressOfOp::build(builder, llvm::pointer(builder), op.value_attr(builder));
    converter.replace(builder, *op, [address]);
    Ok(())
}
