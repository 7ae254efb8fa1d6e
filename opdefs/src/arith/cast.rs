//! Which types a cast may relate.

use toy_ir::{Ir, Op, Result, Type};

/// What a cast asks of its element types, beyond the constraints on its operand and result.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Any,
    Wider,
    Narrower,
    SameWidth,
    /// Exactly one of the two is `index`.
    OneIndex,
}

pub(super) fn verify(ir: &Ir, op: Op, rule: Rule) -> Result {
    let (source, target) = (op.operand(ir, 0).ty(ir), op.result_at(ir, 0).ty(ir));
    let (from, to) = (source.element_or_self(ir), target.element_or_self(ir));
    let follows_rule = match rule {
        Rule::Any => true,
        Rule::Wider => to.bit_width(ir) > from.bit_width(ir),
        Rule::Narrower => to.bit_width(ir) < from.bit_width(ir),
        Rule::SameWidth => to.bit_width(ir) == from.bit_width(ir),
        Rule::OneIndex => (from == Type::INDEX) != (to == Type::INDEX),
    };
    if follows_rule && source.encoding(ir) == target.encoding(ir) {
        return Ok(());
    }
    let inputs: Vec<_> = op
        .operand_types(ir)
        .iter()
        .map(|ty| format!("'{}'", ty.display(ir)))
        .collect();
    let noun = if inputs.len() == 1 { "type" } else { "types" };
    let (inputs, target) = (inputs.join(", "), target.display(ir));
    Err(op.error(
        ir,
        format_args!("operand {noun} {inputs} and result type '{target}' are cast incompatible"),
    ))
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
