//! `arith.constant`: its rules, its names, and short ways to build and read one.

use toy_ir::OpFoldResult;
use toy_ir::interfaces::OpAsmOpInterfaceImpl;
use toy_ir::text::ValueNames;
use toy_ir::{Attr, AttrKind, Builder, Context, Ir, Op, Result, Type, Value, Verify};

use super::ConstantOp;
use crate::ub;

/// Builds the constant `value`, which is a number or an elements attribute.
pub fn constant(builder: &mut Builder, value: Attr) -> Value {
    ConstantOp::build(builder, value)
}

/// Builds a constant of type `index`.
pub fn index(builder: &mut Builder, value: i64) -> Value {
    constant(builder, Attr::index(builder, value))
}

/// Builds a constant of an integer or index type, or of a vector or static tensor of one.
pub fn integer(builder: &mut Builder, ty: Type, value: i64) -> Value {
    let scalar = Attr::integer(builder, ty.element_or_self(builder), value);
    constant(builder, uniform(builder, ty, scalar).unwrap_or(scalar))
}

/// The signed value of a constant integer or index, if it fits.
pub fn constant_i64(ir: &Ir, value: Value) -> Option<i64> {
    value.constant(ir)?.as_int(ir)?.to_i64()
}

/// The operand, or a constant of type `index` that is built for the number.
pub fn index_value(builder: &mut Builder, index: OpFoldResult) -> Value {
    match index {
        OpFoldResult::Static(number) => self::index(builder, number),
        OpFoldResult::Dynamic(value) => value,
    }
}

/// Builds an `arith.constant` or a `ub.poison` with this value and type, if there is a valid one.
pub fn materialize(builder: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
    if ub::is_poison(builder, value) {
        return Some(*ub::PoisonOp::create(builder, ty));
    }
    let fits = value.ty(builder) == Some(ty) && objection(builder, value, ty).is_none();
    fits.then(|| *ConstantOp::create(builder, value))
}

/// The constant of type `ty` whose every element is `scalar`. A dynamic shape has none.
pub(crate) fn uniform(context: &Context, ty: Type, scalar: Attr) -> Option<Attr> {
    if ty.is_shaped(context) {
        Attr::splat(context, ty, scalar)
    } else {
        Some(scalar)
    }
}

/// Why `value` cannot be a constant of its type `ty`.
fn objection(context: &Context, value: Attr, ty: Type) -> Option<&'static str> {
    let is_splat = match value.kind(context) {
        _ if ty.is_integer(context) && !ty.is_signless_integer(context) => {
            return Some("integer return type must be signless");
        }
        AttrKind::Integer { .. } | AttrKind::Float { .. } => return None,
        AttrKind::Dense(dense) => dense.is_splat(),
        AttrKind::DenseStrings { .. }
        | AttrKind::DenseResource { .. }
        | AttrKind::Sparse { .. } => false,
        _ => return Some("value must be an integer, float, or elements attribute"),
    };
    // The misspelling is MLIR's, and tests match it.
    (ty.is_scalable(context) && !is_splat).then_some(
        "intializing scalable vectors with elements attribute is not supported unless it's a vector splat",
    )
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        objection(ir, self.value(ir), self.result(ir).ty(ir))
            .map_or(Ok(()), |reason| Err(self.error(ir, reason)))
    }
}

impl OpAsmOpInterfaceImpl for ConstantOp {
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        let result = self.result(ir);
        match (self.value(ir).as_int(ir), result.ty(ir)) {
            (None, _) => names.set(result, "cst"),
            (Some(value), Type::I1) => names.set(result, !value.is_zero()),
            (Some(value), Type::INDEX) => names.set(result, format_args!("c{value}")),
            (Some(value), _) => names.set(result, format_args!("c{value}_i{}", value.width())),
        }
    }
}
