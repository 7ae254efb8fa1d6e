//! What the patterns from `vector` to `llvm` share.

use toy_ir::{Builder, DeclaredOp, OpKind, OpState, Result, Type, Value, Values};

use crate::Conversion;
use crate::lowering::llvm::{LlvmConverter, State};

/// Adds a pattern that gives what stands for the op's results.
pub(super) fn add<T: DeclaredOp + 'static>(
    conversion: &mut Conversion<State>,
    lower: fn(&mut Builder, &mut LlvmConverter, T) -> Result<Values>,
) {
    conversion.add(move |builder, converter, op: T| {
        let values = lower(builder, converter, op)?;
        converter.replace(builder, op.op(), values);
        Ok(())
    });
}

pub(super) fn create(builder: &mut Builder, kind: OpKind, ty: Type, operands: &[Value]) -> Value {
    let mut state = OpState::new(kind, builder.location());
    state.operands = operands.into();
    state.result_types.push(ty);
    builder.create(state).result_at(builder, 0)
}
