//! Turns the ops of `arith`, `math` and their like on tensors into `linalg.generic`.

use toy_ir::affine::AffineMap;
use toy_ir::{Builder, Ir, Op, OpState, Value, Values};
use toy_opdefs::linalg::{GenericOp, LoopNest};
use toy_opdefs::tensor;

/// Whether the op works on each element of ranked tensors, and would work on scalars too.
pub(crate) fn is_elementwise(ir: &Ir, op: Op) -> bool {
    let is_tensor = |value: Value| value.ty(ir).is_tensor(ir) && value.ty(ir).rank(ir).is_some();
    let operands = || op.operands(ir).iter().copied();
    operands().any(is_tensor)
        && operands().all(|operand| is_tensor(operand) || !operand.ty(ir).is_shaped(ir))
        && op.results(ir).all(is_tensor)
        && op.regions(ir).is_empty()
        && ["Scalarizable", "Tensorizable"]
            .iter()
            .all(|name| op.kind(ir).has_trait(name))
}

pub(crate) fn convert_elementwise(ir: &mut Ir, root: Op) {
    for op in Vec::from_iter(root.walk(ir).filter(|&op| is_elementwise(ir, op))) {
        let builder = &mut Builder::before(ir, op);
        let (inputs, types) = (Values::from(op.operands(builder)), op.result_types(builder));
        let Some(&first) = inputs
            .iter()
            .find(|input| input.ty(builder).is_tensor(builder))
        else {
            continue;
        };
        let init = |&ty| {
            inputs
                .iter()
                .copied()
                .find(|input| input.ty(builder) == ty)
                .unwrap_or_else(|| {
                    let sizes = tensor::sizes(builder, first);
                    let empty = tensor::empty(builder, &sizes, ty.element_or_self(builder));
                    tensor::cast_to(builder, ty, empty)
                })
        };
        let inits: Values = types.iter().map(init).collect();
        let identity =
            AffineMap::identity(first.ty(builder).rank(builder).unwrap_or_default() as u32);
        let map = |operand: &Value| {
            if operand.ty(builder).is_tensor(builder) {
                identity.clone()
            } else {
                identity.with_results([])
            }
        };
        let nest = LoopNest::parallel(inputs.iter().chain(&inits).map(map).collect());
        let generic =
            GenericOp::create_with(builder, &inputs, &inits, &nest, |builder, elements| {
                let mut state = OpState::like(builder, op);
                state.operands = elements[..inputs.len()].into();
                state.result_types = builder.types_of(&elements[inputs.len()..]);
                builder.create(state).results(builder).collect::<Values>()
            });
        builder.replace_with_op(op, *generic);
    }
}
