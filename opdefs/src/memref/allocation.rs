//! Verifies the ops that make buffers.

use toy_ir::{Attr, AttrKind, Context, Ir, Op, OpFlag, Result, Type, Value, Verify};

use super::{AllocOp, AllocaOp, GlobalOp, ReallocOp, shape_of};
use crate::rules::plain_error;
use crate::shaped::count_dynamic;

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_allocation(ir, *self, self.dynamic_sizes(ir), self.symbol_operands(ir))
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_scope = |op: Op| op.has(ir, OpFlag::AutomaticAllocationScope);
        if !self.ancestors(ir).any(is_scope) {
            return Err(self.error(
                ir,
                "requires an ancestor op with AutomaticAllocationScope trait",
            ));
        }
        verify_allocation(ir, *self, self.dynamic_sizes(ir), self.symbol_operands(ir))
    }
}

fn verify_allocation(ir: &Ir, op: Op, sizes: &[Value], symbols: &[Value]) -> Result {
    verify_size_operands(ir, op, sizes)?;
    let expected = match op
        .result_at(ir, 0)
        .ty(ir)
        .layout(ir)
        .map(|layout| layout.kind(ir))
    {
        Some(AttrKind::Strided { offset, strides }) => {
            count_dynamic(&[*offset]) + count_dynamic(strides)
        }
        Some(AttrKind::AffineMap(map)) => map.symbol_count() as usize,
        _ => 0,
    };
    let given = symbols.len();
    if given != expected {
        let message = format!(
            "symbol operand count does not equal memref symbol count: expected {expected}, got {given}"
        );
        return Err(op.error(ir, message));
    }
    Ok(())
}

/// Checks that there is one size for each `?` in the shape of the op's result.
pub(super) fn verify_size_operands(ir: &Ir, op: Op, sizes: &[Value]) -> Result {
    let (given, expected) = (
        sizes.len(),
        count_dynamic(shape_of(ir, op.result_at(ir, 0))),
    );
    if given != expected {
        return Err(op.error(
            ir,
            format!("incorrect number of dynamic sizes, has {given}, expected {expected}"),
        ));
    }
    Ok(())
}

impl Verify for ReallocOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let (from, to) = (source.display(ir), result.display(ir));
        let both =
            || format!("specified for source memref type '{from}' and result memref type '{to}'");
        let message = if !source.has_identity_layout(ir) {
            format!("unsupported layout for source memref type '{from}'")
        } else if !result.has_identity_layout(ir) {
            format!("unsupported layout for result memref type '{to}'")
        } else if source.memory_space(ir) != result.memory_space(ir) {
            format!("different memory spaces {}", both())
        } else if source.element_type(ir) != result.element_type(ir) {
            format!("different element types {}", both())
        } else {
            match (result.has_static_shape(ir), self.dynamic_result_size(ir)) {
                (false, None) => format!("missing dimension operand for result type '{to}'"),
                (true, Some(_)) => format!("unnecessary dimension operand for result type '{to}'"),
                _ => return Ok(()),
            }
        };
        Err(plain_error(ir, *self, message))
    }
}

/// The type of an attribute that holds the elements of a shaped type.
pub(super) fn elements_type(context: &Context, attr: Attr) -> Option<Type> {
    use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
    let holds_elements = matches!(
        attr.kind(context),
        Dense { .. } | DenseResource { .. } | DenseStrings { .. } | Sparse { .. }
    );
    attr.ty(context).filter(|_| holds_elements)
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.type_(ir);
        let fail = |message: String| Err(self.error(ir, message));
        if !ty.has_static_shape(ir) {
            return fail(format!(
                "type should be static shaped memref, but got '{}'",
                ty.display(ir)
            ));
        }
        let Some(value) = self.initial_value(ir).filter(|&value| value != Attr::UNIT) else {
            return Ok(());
        };
        let Some(given) = elements_type(ir, value) else {
            let value = value.display(ir);
            return fail(format!(
                "initial value should be a unit or elements attribute, but got {value}"
            ));
        };
        if given.element_type(ir) != ty.element_type(ir) {
            let [expected, given] = [ty, given].map(|ty| ty.element_or_self(ir).display(ir));
            return fail(format!(
                "initial value element expected to be of type '{expected}', but was of type '{given}'"
            ));
        }
        if given.shape(ir) != ty.shape(ir) {
            let [expected, given] = [ty, given].map(|ty| {
                let sizes = ty.shape(ir).unwrap_or_default().iter().map(i64::to_string);
                sizes.collect::<Vec<_>>().join(", ")
            });
            return fail(format!(
                "initial value shape expected to be {expected} but was {given}"
            ));
        }
        Ok(())
    }
}
