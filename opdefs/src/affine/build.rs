//! Builders for the commonest loops and accesses.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Builder, InsertPoint, Type, Value, Values};

use super::{AffineForOp, AffineLoadOp, AffineStoreOp, AffineValueMap, AffineYieldOp};

impl AffineForOp {
    /// Builds a loop that carries no values, and whose body has only its terminator.
    pub fn create_with_body(
        builder: &mut Builder,
        lower: &AffineValueMap,
        upper: &AffineValueMap,
        step: i64,
    ) -> Self {
        let op = Self::create(
            builder,
            &[],
            &lower.operands,
            &upper.operands,
            &[],
            &lower.map,
            &upper.map,
            step,
        );
        let body = builder.add_block(op.region(builder), &[Type::INDEX]);
        AffineYieldOp::create(&mut builder.at_end(body), &[]);
        op
    }
}

/// Builds a loop from 0 to each upper bound, outermost first, and lets `body` fill the innermost.
/// It gets the induction variables. With no bounds, it builds in place.
pub fn build_loop_nest<T>(
    builder: &mut Builder,
    upper_bounds: &[i64],
    body: impl FnOnce(&mut Builder, &[Value]) -> T,
) -> T {
    let (outside, zero) = (builder.point(), AffineValueMap::constant(0));
    let mut variables = Values::new();
    for &bound in upper_bounds {
        let op = AffineForOp::create_with_body(builder, &zero, &AffineValueMap::constant(bound), 1);
        variables.push(op.induction_variable(builder));
        builder.move_to(InsertPoint::start(builder, op.body(builder)));
    }
    let result = body(builder, &variables);
    if let Some(point) = outside {
        builder.move_to(point);
    }
    result
}

/// Builds a load whose subscripts are these dimensions.
pub fn load(builder: &mut Builder, memref: Value, indices: &[Value]) -> Value {
    AffineLoadOp::build(
        builder,
        memref,
        indices,
        AffineMap::identity(indices.len() as u32),
    )
}

/// Builds a store whose subscripts are these dimensions.
pub fn store(
    builder: &mut Builder,
    value: Value,
    memref: Value,
    indices: &[Value],
) -> AffineStoreOp {
    AffineStoreOp::create(
        builder,
        value,
        memref,
        indices,
        AffineMap::identity(indices.len() as u32),
    )
}

/// Builds a store at constant subscripts.
#[doc(hidden)]
pub fn store_at(
    builder: &mut Builder,
    value: Value,
    memref: Value,
    subscripts: &[i64],
) -> AffineStoreOp {
    let map = AffineMap::new(0, 0, subscripts.iter().copied().map(AffineExpr::constant));
    AffineStoreOp::create(builder, value, memref, &[], map)
}
