//! Which types a cast may relate.

use toy_ir::interfaces::CastOpInterfaceImpl;
use toy_ir::{Ir, Op, Type};

/// Defines models of `CastOpInterface` by what they ask of the two element types.
macro_rules! rules {
    ($($name:ident: $rule:expr;)*) => {$(
        crate::rules::shared_model!(pub(crate) $name);

        impl CastOpInterfaceImpl for $name {
            fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
                follows(ir, inputs[0], outputs[0], $rule)
            }
        }
    )*};
}

rules! {
    Any: |_, _, _| true;
    Wider: |ir, from, to| to.bit_width(ir) > from.bit_width(ir);
    Narrower: |ir, from, to| to.bit_width(ir) < from.bit_width(ir);
    SameWidth: |ir, from, to| to.bit_width(ir) == from.bit_width(ir);
    OneIndex: |_, from, to| (from == Type::INDEX) != (to == Type::INDEX);
}

fn follows(ir: &Ir, source: Type, target: Type, rule: fn(&Ir, Type, Type) -> bool) -> bool {
    rule(ir, source.element_or_self(ir), target.element_or_self(ir))
}

/// Whether a cast of a tensor gives one with the same static and dynamic sizes.
pub(super) fn keeps_dimensions(ir: &Ir, op: Op) -> bool {
    let dimensions = |ty: Type| {
        ty.shape(ir)
            .filter(|_| ty.is_tensor(ir))
            .unwrap_or_default()
    };
    dimensions(op.operand(ir, 0).ty(ir)) == dimensions(op.result_at(ir, 0).ty(ir))
}
