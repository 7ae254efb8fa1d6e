//! What the patterns from `vector` to `llvm` share.

use toy_ir::{Builder, DeclaredOp, Op, OpKind, OpState, Result, Type, Value, Values};
use toy_opdefs::vector::MaskOp;

use crate::Conversion;
use crate::lowering::llvm::{LlvmConverter, State};
use crate::lowering::vector::build::check_lanes;

/// Adds a pattern that gives what stands for the op's results.
pub(super) fn add<T: DeclaredOp + 'static>(
    conversion: &mut Conversion<State>,
    lower: fn(&mut Builder, &mut LlvmConverter, T) -> Result<Values>,
) {
    conversion.add(move |builder, converter, op: T| {
        check(builder, op.op())?;
        let values = lower(builder, converter, op)?;
        converter.replace(builder, op.op(), values);
        Ok(())
    });
}

/// Fails if no pattern may lower the op.
pub(super) fn check(builder: &Builder, op: Op) -> Result {
    if op
        .parent(builder)
        .is_some_and(|it| it.is::<MaskOp>(builder))
    {
        return Err(builder.error("it is masked; run 'lower-vector' first"));
    }
    check_lanes(builder, op)
}

pub(super) fn create(builder: &mut Builder, kind: OpKind, ty: Type, operands: &[Value]) -> Value {
    let mut state = OpState::new(kind, builder.location());
    state.operands = operands.into();
    state.result_types.push(ty);
    builder.create(state).result_at(builder, 0)
}
