//! The rules of variables: their first values, their elements, and what is assigned to them.

use toy_ir::interfaces::SymbolUserOpInterfaceImpl;
use toy_ir::{Attr, Ir, Op, Result, Type, Verify};

use super::types::{held_type, initializer_type, is_array, is_integer_like};
use super::{
    ArrayType, AssignOp, GetGlobalOp, GlobalOp, LValueType, OpaqueAttr, PointerType, SubscriptOp,
    is_size_type, is_supported,
};

/// Checks that `value` can be the first value of the one result of `op`.
pub(super) fn verify_initializer(ir: &Ir, op: Op, value: Attr) -> Result {
    if value.as_bytes(ir).is_some() {
        return Err(op.error(
            ir,
            "string attributes are not supported, use #emitc.opaque instead",
        ));
    }
    let wanted = held_type(ir, op.result_at(ir, 0).ty(ir));
    match value.ty(ir) {
        Some(Type::INDEX) if is_size_type(ir, wanted) => Ok(()),
        Some(given) if given != wanted => Err(op.error(ir, format_args!(
            "requires attribute to either be an #emitc.opaque attribute or it's type ('{}') to match the op's result type ('{}')",
            given.display(ir), wanted.display(ir)
        ))),
        _ => Ok(()),
    }
}

impl Verify for AssignOp {
    fn verify(self, ir: &Ir) -> Result {
        let (given, wanted) = (self.value(ir).ty(ir), held_type(ir, self.var(ir).ty(ir)));
        if given == wanted {
            return Ok(());
        }
        let (given, wanted) = (given.display(ir), wanted.display(ir));
        Err(self.error(
            ir,
            format_args!("requires value's type ('{given}') to match variable's type ('{wanted}')"),
        ))
    }
}

impl Verify for SubscriptOp {
    fn verify(self, ir: &Ir) -> Result {
        let (base, indices) = (self.value(ir).ty(ir), ir.types_of(self.indices(ir)));
        let count = indices.len();
        let fail = |kind: &str, rule: String| {
            Err(self.error(ir, format_args!("on {kind} operand requires {rule}")))
        };
        let (kind, part, element) = if let Some(array) = ArrayType::cast(ir, base) {
            let rank = array.shape(ir).len();
            if count != rank {
                return fail(
                    "array",
                    format!(
                        "number of indices ({count}) to match the rank of the array type ({rank})"
                    ),
                );
            }
            ("array", "element", array.element_type(ir))
        } else if let Some(pointer) = PointerType::cast(ir, base) {
            if count != 1 {
                return fail("pointer", format!("one index operand, but got {count}"));
            }
            ("pointer", "pointee", pointer.pointee(ir))
        } else {
            return Ok(());
        };
        if let Some(position) = indices.iter().position(|&ty| !is_integer_like(ir, ty)) {
            let which = if is_array(ir, base) {
                format!(" {position}")
            } else {
                String::new()
            };
            let given = indices[position].display(ir);
            return fail(
                kind,
                format!("index operand{which} to be integer-like, but got '{given}'"),
            );
        }
        let result = held_type(ir, self.result(ir).ty(ir));
        if element != result {
            let (element, result) = (element.display(ir), result.display(ir));
            return fail(
                kind,
                format!("{part} type ('{element}') and result type ('{result}') to match"),
            );
        }
        Ok(())
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let fail = |message: String| Err(self.error(ir, message));
        let ty = self.type_(ir);
        if !is_supported(ir, ty) {
            return fail("expected valid emitc type".into());
        }
        if let Some(value) = self.initial_value(ir) {
            if !is_initializer(ir, value) {
                return fail(format!("{NO_INITIALIZER}, but got {}", value.display(ir)));
            }
            if value.as_dense(ir).is_some() && !is_array(ir, ty) {
                return fail(format!("expected array type, but got '{}'", ty.display(ir)));
            }
            if let Some(given) = value
                .ty(ir)
                .filter(|&given| given != initializer_type(ir, ty))
            {
                let (ty, given) = (ty.display(ir), given.display(ir));
                return fail(format!(
                    "initial value expected to be of type '{ty}', but was of type '{given}'"
                ));
            }
        }
        if self.static_specifier(ir) && self.extern_specifier(ir) {
            return fail("cannot have both static and extern specifiers".into());
        }
        Ok(())
    }
}

pub(super) const NO_INITIALIZER: &str =
    "initial value should be a integer, float, elements or opaque attribute";

/// Whether a global or a field can start with this kind of value.
pub(super) fn is_initializer(ir: &toy_ir::Context, value: Attr) -> bool {
    OpaqueAttr::cast(ir, value).is_some()
        || value.as_int(ir).is_some()
        || value.as_float(ir).is_some()
        || value.ty(ir).is_some_and(|ty| ty.is_shaped(ir))
}

impl SymbolUserOpInterfaceImpl for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let fail = |message: String| Err(self.error(ir, message));
        let name = self.name(ir);
        let global = self.resolve_symbol(ir, self.name_attr(ir));
        let Some(global) = global.and_then(|op| op.cast::<GlobalOp>(ir)) else {
            return fail(format!("'{name}' does not reference a valid emitc.global"));
        };
        let (wanted, result) = (global.type_(ir), self.result(ir).ty(ir));
        let (rule, given) = match LValueType::cast(ir, result) {
            _ if is_array(ir, wanted) => ("on array type expects result type", result),
            Some(lvalue) => (
                "on non-array type expects result inner type",
                lvalue.value_type(ir),
            ),
            None => {
                return fail(format!(
                    "on non-array type expects result type to be an lvalue type for the global @{name}"
                ));
            }
        };
        if given == wanted {
            return Ok(());
        }
        let (given, wanted) = (given.display(ir), wanted.display(ir));
        fail(format!(
            "{rule} '{given}' to match type '{wanted}' of the global @{name}"
        ))
    }
}
