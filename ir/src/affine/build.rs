//! The operators on [`AffineExpr`], and the rules that simplify their results.
//!
//! The rules and their order decide how an expression prints, so both match MLIR's.

use std::ops;

use super::AffineExpr;
use super::AffineOperator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};

impl AffineExpr {
    /// `operator` applied to the operands, simplified.
    pub fn binary(operator: AffineOperator, left: Self, right: Self) -> Self {
        simplify(operator, &left, &right).unwrap_or_else(|| {
            let variables = left.as_variable().zip(right.as_variable());
            if matches!(operator, Add | Mul) && variables.is_some_and(|(left, right)| left > right)
            {
                Self::unsimplified(operator, right, left)
            } else {
                Self::unsimplified(operator, left, right)
            }
        })
    }

    /// The quotient, rounded down.
    pub fn floor_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(FloorDiv, self.clone(), divisor.into())
    }

    /// The quotient, rounded up.
    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(CeilDiv, self.clone(), divisor.into())
    }

    /// The remainder of [`floor_div`](Self::floor_div).
    pub fn modulo(&self, modulus: impl Into<Self>) -> Self {
        Self::binary(Mod, self.clone(), modulus.into())
    }

    /// The operands of `operator`, if the right one is a constant.
    pub(super) fn with_constant(&self, operator: AffineOperator) -> Option<(&Self, i64)> {
        let (left, right) = self.as_binary(operator)?;
        Some((left, right.as_constant()?))
    }

    fn is_known_multiple_of(&self, factor: i64) -> bool {
        self.largest_known_divisor()
            .is_multiple_of(factor.unsigned_abs())
    }
}

macro_rules! operators {
    ($($operand:ty),*) => {$(
        impl<T: Into<AffineExpr>> ops::Add<T> for $operand {
            type Output = AffineExpr;

            fn add(self, other: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), other.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Mul<T> for $operand {
            type Output = AffineExpr;

            fn mul(self, other: T) -> AffineExpr {
                AffineExpr::binary(Mul, self.into(), other.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Sub<T> for $operand {
            type Output = AffineExpr;

            fn sub(self, other: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), -other.into())
            }
        }

        impl ops::Neg for $operand {
            type Output = AffineExpr;

            fn neg(self) -> AffineExpr {
                self * -1
            }
        }
    )*};
}

operators!(AffineExpr, &AffineExpr);

fn simplify(operator: AffineOperator, left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant()) {
        return operator.apply(left, right).map(AffineExpr::constant);
    }
    match operator {
        Add => simplify_sum(left, right),
        Mul => simplify_product(left, right),
        Mod => simplify_modulo(left, right.as_constant().filter(|&value| value >= 1)?),
        FloorDiv | CeilDiv => simplify_quotient(
            operator,
            left,
            right.as_constant().filter(|&value| value != 0)?,
        ),
    }
}

/// Whether the operands should swap: constants go last, and symbols after dimensions.
fn is_out_of_order(left: &AffineExpr, right: &AffineExpr) -> bool {
    left.as_constant().is_some()
        || left.is_symbolic_or_constant() && !right.is_symbolic_or_constant()
}

fn simplify_sum(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    if is_out_of_order(left, right) {
        return Some(right + left);
    }
    let offset = left.with_constant(Add);
    match (offset, right.as_constant()) {
        (_, Some(0)) => return Some(left.clone()),
        (Some((base, first)), Some(second)) => return Some(base + first.checked_add(second)?),
        _ => {}
    }
    let (left_term, left_factor) = left.with_constant(Mul).unwrap_or((left, 1));
    let (right_term, right_factor) = right.with_constant(Mul).unwrap_or((right, 1));
    if left_term == right_term {
        return Some(left_term * left_factor.checked_add(right_factor)?);
    }
    if let Some((base, offset)) = offset {
        return Some(base + right + offset);
    }
    recognize_modulo(left, right)
}

/// Rewrites `e - (e floordiv q) * q` as `e mod q`.
fn recognize_modulo(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    let (scaled, factor) = right.as_binary(Mul)?;
    if factor.as_constant() == Some(-1)
        && let Some((quotient, multiplier)) = scaled.as_binary(Mul)
    {
        let (dividend, divisor) = quotient.as_binary(FloorDiv)?;
        return (dividend == left && divisor == multiplier).then(|| left.modulo(divisor));
    }
    let (dividend, divisor) = scaled.as_binary(FloorDiv)?;
    if let Some(divisor @ 1..) = divisor.as_constant()
        && dividend == left
        && factor.as_constant() == Some(-divisor)
    {
        return Some(left.modulo(divisor));
    }
    let (first, last) = left.as_binary(Add)?;
    Some(first + simplify(Add, last, right)?)
}

fn simplify_product(left: &AffineExpr, right: &AffineExpr) -> Option<AffineExpr> {
    if !left.is_symbolic_or_constant() && !right.is_symbolic_or_constant() {
        return None;
    }
    if is_out_of_order(left, right) {
        return Some(right * left);
    }
    match (left.with_constant(Mul), right.as_constant()) {
        (_, Some(1)) => Some(left.clone()),
        (_, Some(0)) => Some(right.clone()),
        (Some((base, first)), Some(second)) => Some(base * first.checked_mul(second)?),
        (Some((base, factor)), None) => Some(base * right * factor),
        (None, _) => None,
    }
}

fn simplify_quotient(
    operator: AffineOperator,
    dividend: &AffineExpr,
    divisor: i64,
) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(dividend.clone());
    }
    if let Some((base, factor)) = dividend.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| base * (factor / divisor));
    }
    let (left, right) = dividend.as_binary(Add).filter(|_| operator == FloorDiv)?;
    (left.is_known_multiple_of(divisor) || right.is_known_multiple_of(divisor))
        .then(|| left.floor_div(divisor) + right.floor_div(divisor))
}

fn simplify_modulo(dividend: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if dividend.is_known_multiple_of(modulus) {
        return Some(0.into());
    }
    if let Some((left, right)) = dividend.as_binary(Add) {
        if left.is_known_multiple_of(modulus) {
            return Some(right.modulo(modulus));
        }
        return right
            .is_known_multiple_of(modulus)
            .then(|| left.modulo(modulus));
    }
    let (base, inner) = dividend.with_constant(Mod)?;
    (inner >= 1 && inner % modulus == 0).then(|| base.modulo(modulus))
}
