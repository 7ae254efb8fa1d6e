//! Calls and returns, where a type may say more or less of a shape than the signature does.

use toy_ir::interfaces::{CallOpInterfaceImpl, CallableOpInterface, SymbolUserOpInterfaceImpl};
use toy_ir::{Builder, Ir, Op, Result, Type, Value, Verify};

use super::{CastOp, GenericCallOp, ReturnOp};

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<CallableOpInterface>(ir) else {
            return Ok(());
        };
        verify_fit(
            ir,
            *self,
            ("returned value", "function"),
            &self.operand_types(ir),
            &function.signature(ir).1,
        )
    }
}

impl SymbolUserOpInterfaceImpl for GenericCallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let function = self
            .resolve_symbol(ir, self.callee_attr(ir))
            .and_then(|symbol| symbol.cast::<CallableOpInterface>(ir));
        let function = function.ok_or_else(|| {
            self.error(
                ir,
                format_args!("'{}' does not reference a valid function", self.callee(ir)),
            )
        })?;
        let (inputs, results) = function.signature(ir);
        verify_fit(
            ir,
            *self,
            ("argument", "function"),
            &self.operand_types(ir),
            &inputs,
        )?;
        verify_fit(
            ir,
            *self,
            ("result", "function"),
            &self.result_types(ir),
            &results,
        )
    }
}

impl CallOpInterfaceImpl for GenericCallOp {
    fn can_convert(self, ir: &Ir, from: Type, to: Type) -> bool {
        fits(ir, from, to)
    }

    fn convert(self, builder: &mut Builder, value: Value, to: Type) -> Value {
        CastOp::build(builder, to, value)
    }
}

fn fits(ir: &Ir, left: Type, right: Type) -> bool {
    let is_toy_tensor = |ty: Type| ty.is_tensor(ir) && ty.element_type(ir) == Some(Type::F64);
    left == right
        || is_toy_tensor(left)
            && is_toy_tensor(right)
            && Type::compatible_shapes(ir, &[left, right])
}

/// Checks the types of the op's `noun`s against those that its `owner` declares.
pub(super) fn verify_fit(
    ir: &Ir,
    op: Op,
    (noun, owner): (&str, &str),
    actual: &[Type],
    declared: &[Type],
) -> Result {
    if actual.len() != declared.len() {
        return Err(op.error(
            ir,
            format_args!(
                "has {} {noun}(s), but the {owner} has {}",
                actual.len(),
                declared.len()
            ),
        ));
    }
    let Some((actual, declared)) = actual
        .iter()
        .zip(declared)
        .find(|&(&actual, &declared)| !fits(ir, actual, declared))
    else {
        return Ok(());
    };
    let (actual, declared) = (actual.display(ir), declared.display(ir));
    Err(op.error(
        ir,
        format_args!("has the {noun} type '{actual}' where the {owner} has '{declared}'"),
    ))
}
