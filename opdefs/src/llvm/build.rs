//! Short ways to make the commonest types and ops.

use smallvec::SmallVec;
use toy_ir::OpFoldResult;
use toy_ir::{Attr, Builder, Context, Type, Value};

use super::memory::DYNAMIC_INDEX;
use super::{CallOp, ConstantOp, FunctionType, GEPOp, PointerType, VoidType};

/// `!llvm.ptr`.
pub fn pointer(context: &Context) -> Type {
    PointerType::new(context, 0).into()
}

/// `!llvm.void`.
pub fn void(context: &Context) -> Type {
    VoidType::new(context).into()
}

/// A constant of the integer type `ty`.
pub fn integer(builder: &mut Builder, ty: Type, value: i64) -> Value {
    ConstantOp::build(builder, ty, Attr::integer(builder, ty, value))
}

/// An `i64` constant whose attribute is an `index`, as MLIR writes sizes and offsets.
pub fn index(builder: &mut Builder, value: i64) -> Value {
    ConstantOp::build(builder, Type::I64, Attr::index(builder, value))
}

/// The address that `indices` lead to, where `base` points at values of the type `element`.
pub fn element_pointer(
    builder: &mut Builder,
    base: Value,
    element: Type,
    indices: &[OpFoldResult],
) -> GEPOp {
    let mut dynamic = SmallVec::<[Value; 4]>::new();
    let raw: SmallVec<[i32; 4]> = indices
        .iter()
        .map(|&entry| {
            dynamic.push(match entry {
                // A constant index has fewer bits than its attribute.
                OpFoldResult::Static(small) if (-1 << 28..1 << 28).contains(&small) => {
                    return small as i32;
                }
                OpFoldResult::Static(large) => index(builder, large),
                OpFoldResult::Dynamic(value) => value,
            });
            DYNAMIC_INDEX
        })
        .collect();
    GEPOp::create(builder, base.ty(builder), base, &dynamic, &raw[..], element)
}

/// Calls the function of type `ty` that `callee`, a string or a symbol reference, names.
pub fn call(builder: &mut Builder, callee: Attr, ty: FunctionType, arguments: &[Value]) -> CallOp {
    let call = CallOp::create(builder, ty.returned(builder), arguments, &[]);
    if ty.is_variadic(builder) {
        call.with_var_callee_type(builder, ty.into());
    }
    call.with_callee(builder, callee)
}
