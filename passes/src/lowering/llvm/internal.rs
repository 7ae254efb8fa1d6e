//! The internal functions that lowered code calls. Each is added to a module when first needed.

use toy_ir::{Attr, Builder, InsertPoint, Op, Result, Type, Value, Values};
use toy_opdefs::llvm::{self, FunctionType, Linkage};

/// More bytes than any machine has. Sizes stop growing here, so that they cannot wrap around.
pub(crate) const TOO_MANY: i64 = 1 << 60;

/// Calls the internal function `name`. If the module of `user` lacks it, `define` builds its body
/// from its arguments and itself, and gives what it returns.
pub(crate) fn call_internal(
    builder: &mut Builder,
    user: Op,
    name: &str,
    (arguments, result): (&[Value], Option<Type>),
    define: impl FnOnce(&mut Builder, &[Value], llvm::FuncOp) -> Result<Option<Value>>,
) -> Result<Option<Value>> {
    let inputs = builder.types_of(arguments);
    let ty = FunctionType::new(
        builder,
        result.unwrap_or(llvm::void(builder)),
        &inputs,
        false,
    );
    let module = user
        .nearest_symbol_table(builder)
        .ok_or_else(|| builder.error("it is not inside a module"))?;
    let symbol = Attr::string(builder, name);
    if let Some(existing) = module.symbol(builder, symbol) {
        if existing
            .cast::<llvm::FuncOp>(builder)
            .is_none_or(|function| function.signature(builder) != ty)
        {
            return Err(builder.error(format_args!("it needs the name '@{name}', which is taken")));
        }
    } else {
        let body = module.region_at(builder, 0).entry(builder);
        let mut inner = builder.at_start(body.expect("a symbol table has a block"));
        let function = llvm::FuncOp::create(&mut inner, symbol, ty.into())
            .with_linkage(&mut inner, Linkage::Internal);
        let entry = inner.add_block(function.body(&inner), &inputs);
        inner.move_to(InsertPoint::End(entry));
        let parameters = Values::from(entry.arguments(&inner));
        let returned = define(&mut inner, &parameters, function)?;
        llvm::ReturnOp::create(&mut inner, returned);
    }
    Ok(llvm::call(builder, symbol, ty, arguments).result(builder))
}

/// The product of two sizes, or [`TOO_MANY`] if it is larger or either is negative.
pub(crate) fn multiply_sizes(
    builder: &mut Builder,
    user: Op,
    factors: [Value; 2],
) -> Result<Value> {
    let product = call_internal(
        builder,
        user,
        "memref.multiply",
        (&factors, Some(Type::I64)),
        |builder, factors, _| {
            let outcome = llvm::UMulWithOverflowOp::build(builder, factors[0], factors[1]);
            let [product, overflows] =
                [0, 1].map(|field| llvm::ExtractValueOp::build(builder, outcome, &[field][..]));
            let limit = llvm::index(builder, TOO_MANY);
            let bounded = llvm::UMinOp::build(builder, product, limit);
            Ok(Some(llvm::SelectOp::build(
                builder, overflows, limit, bounded,
            )))
        },
    )?;
    Ok(product.expect("the function has a result"))
}
