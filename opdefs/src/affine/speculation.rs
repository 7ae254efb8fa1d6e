//! When an affine op is safe to run early: a division traps if its divisor turns out to be zero.

use toy_ir::affine::{AffineExpr, AffineKind, AffineOperator};
use toy_ir::interfaces::ConditionallySpeculatableImpl;
use toy_ir::{Ir, Op, OpView, Value};

use super::roles::MapUser;
use super::{AffineDelinearizeIndexOp, AffineForOp, BasisSize, slots};
use crate::arith;

impl ConditionallySpeculatableImpl for MapUser {
    fn is_speculatable(self, ir: &Ir) -> bool {
        !may_divide_by_zero(ir, self.op())
    }
}

impl ConditionallySpeculatableImpl for AffineDelinearizeIndexOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        !may_divide_by_zero(ir, *self)
    }
}

impl ConditionallySpeculatableImpl for AffineForOp {
    /// As in MLIR, no other step is trusted to reach the bound before it overflows.
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.step(ir) == 1 && !may_divide_by_zero(ir, *self)
    }
}

/// Whether the op's maps, sets or basis have a divisor that is not a positive constant.
pub(super) fn may_divide_by_zero(ir: &Ir, op: Op) -> bool {
    if let Some(digits) = op.cast::<AffineDelinearizeIndexOp>(ir) {
        let stride = |product: i64, size: BasisSize| {
            let size = size?.constant(ir)?;
            product.checked_mul(size).filter(|&stride| stride > 0)
        };
        let mut sizes = digits.basis(ir).into_iter().skip(1);
        return sizes.try_fold(1, stride).is_none();
    }
    slots::of(ir, op).iter().any(|slot| {
        let symbols = &slot.operands(ir, op)[slot.map.dim_count() as usize..];
        let mut results = slot.map.results().iter();
        results.any(|result| has_unknown_divisor(ir, result, symbols))
    })
}

fn has_unknown_divisor(ir: &Ir, expr: &AffineExpr, symbols: &[Value]) -> bool {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        return false;
    };
    let is_risky = match (operator, right.kind()) {
        (AffineOperator::Add | AffineOperator::Mul, _) => has_unknown_divisor(ir, right, symbols),
        (_, AffineKind::Symbol(at)) => arith::constant_i64(ir, symbols[at as usize]) < Some(1),
        _ => right.as_constant() < Some(1),
    };
    is_risky || has_unknown_divisor(ir, left, symbols)
}

/// The operator of the first division or remainder in `expr` whose divisor is a constant below one.
#[doc(hidden)]
pub fn division_by_non_positive(expr: &AffineExpr) -> Option<AffineOperator> {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        return None;
    };
    let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
    if divides && matches!(right.as_constant(), Some(..=0)) {
        return Some(operator);
    }
    division_by_non_positive(left).or_else(|| division_by_non_positive(right))
}
