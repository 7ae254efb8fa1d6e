//! Builders for the commonest loops and accesses.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Builder, InsertPoint, OpFoldResult, Type, Value, Values};

use super::{
    AffineApplyOp, AffineForOp, AffineLoadOp, AffineMinOp, AffineParallelOp, AffineStoreOp,
    AffineValueMap, AffineYieldOp, fold,
};
use crate::arith::AtomicRMWKind;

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

impl AffineParallelOp {
    /// Builds a loop of one dimension with an empty region, and with a result for each reduction.
    #[doc(hidden)]
    pub fn create_counted(
        builder: &mut Builder,
        lower: &AffineValueMap,
        upper: &AffineValueMap,
        step: i64,
        reductions: &[(AtomicRMWKind, Type)],
    ) -> Self {
        let numbers = |numbers: &[i64]| {
            let each = numbers
                .iter()
                .map(|&number| Attr::integer(builder, Type::I64, number));
            Attr::array(builder, &Vec::from_iter(each))
        };
        let kinds = Vec::from_iter(reductions.iter().map(|(kind, _)| kind.value() as i64));
        let (kinds, steps) = (numbers(&kinds), numbers(&[step]));
        let [lower_group, upper_group] = [lower, upper].map(|bound| {
            let size = Attr::integer(builder, Type::I32, bound.map.results().len() as i64);
            Attr::splat(builder, Type::tensor(builder, &[1], Type::I32), size)
                .expect("the types agree")
        });
        let types = Vec::from_iter(reductions.iter().map(|&(_, ty)| ty));
        let operands = [&lower.operands[..], &upper.operands].concat();
        Self::create(
            builder,
            &types,
            kinds,
            &lower.map,
            lower_group,
            &upper.map,
            upper_group,
            steps,
            &operands,
        )
    }
}

/// The one result of `applied`, composed with the maps of its operands. An op is built unless that
/// leaves a constant or an operand.
pub fn apply(builder: &mut Builder, mut applied: AffineValueMap) -> OpFoldResult {
    fold::compose(builder, &mut applied);
    applied.canonicalize(builder);
    let result = &applied.map.results()[0];
    if let Some(number) = result.as_constant() {
        return number.into();
    }
    if let Some(variable) = result.as_variable() {
        return applied.operand(variable).into();
    }
    // Only a minimum of one value can multiply two dimensions.
    OpFoldResult::Dynamic(if applied.make_applicable(builder) {
        AffineApplyOp::build(builder, applied.map, &applied.operands)
    } else {
        AffineMinOp::build(builder, applied.map, &applied.operands)
    })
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
