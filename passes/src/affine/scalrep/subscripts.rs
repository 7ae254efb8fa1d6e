//! Subscripts as sums of multiples of values, so that comparing two takes no walk through the IR.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator};
use toy_ir::{Ir, Value};
use toy_opdefs::affine::AffineApplyOp;
use toy_opdefs::arith;

use crate::analysis::AffineAccess;

/// A longer sum is not worked out.
const MAX_TERMS: usize = 16;

/// The sum that each `affine.apply` gives, if it is one. Any other value is a term of its own.
#[derive(Default)]
pub(super) struct Sums(FxHashMap<Value, Sum>);

/// The subscripts of an access. One that is no sum, as with a `mod`, is `None`.
pub(super) struct Subscripts(SmallVec<[Option<Sum>; 2]>);

#[derive(Clone, Default)]
struct Sum {
    constant: i64,
    /// Distinct values, each with a factor that is not zero.
    terms: SmallVec<[(Value, i64); 2]>,
}

impl Sums {
    /// The ops that define its operands should have been learned before.
    pub(super) fn learn(&mut self, ir: &Ir, apply: AffineApplyOp) {
        let map = apply.map(ir);
        if let Some(sum) = self.sum(ir, &map.results()[0], map, apply.map_operands(ir)) {
            self.0.insert(apply.result_at(ir, 0), sum);
        }
    }

    pub(super) fn subscripts(&self, ir: &Ir, access: AffineAccess) -> Subscripts {
        let (map, operands) = (access.map(ir), access.map_operands(ir));
        let sum = |result| self.sum(ir, result, map, operands);
        Subscripts(map.results().iter().map(sum).collect())
    }

    fn sum(&self, ir: &Ir, expr: &AffineExpr, map: &AffineMap, operands: &[Value]) -> Option<Sum> {
        if let Some(variable) = expr.as_variable() {
            let value = operands[variable.index(map.dim_count())];
            let known = arith::constant_i64(ir, value).map(Sum::constant);
            return known.or_else(|| self.0.get(&value).cloned()).or(Some(Sum {
                constant: 0,
                terms: smallvec![(value, 1)],
            }));
        }
        let AffineKind::Binary(operator, left, right) = expr.kind() else {
            return expr.as_constant().map(Sum::constant);
        };
        let [left, right] = [left, right].map(|side| self.sum(ir, side, map, operands));
        match (operator, left?, right?) {
            (AffineOperator::Add, left, right) => left.plus(1, &right),
            (AffineOperator::Mul, sum, factor) | (AffineOperator::Mul, factor, sum)
                if factor.terms.is_empty() =>
            {
                Sum::default().plus(factor.constant, &sum)
            }
            _ => None,
        }
    }
}

impl Subscripts {
    /// Whether the two name the same element of a memref, where they differ by constants.
    pub(super) fn compare(&self, other: &Self) -> Option<bool> {
        let mut answer = Some(true);
        for pair in self.0.iter().zip(&other.0) {
            match pair {
                (Some(ours), Some(theirs)) if ours.has_terms_of(theirs) => {
                    if ours.constant != theirs.constant {
                        return Some(false);
                    }
                }
                _ => answer = None,
            }
        }
        answer
    }
}

impl Sum {
    fn constant(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    /// `self + factor * other`, unless that overflows or is too long.
    fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        self.constant = self
            .constant
            .checked_add(other.constant.checked_mul(factor)?)?;
        for &(value, times) in &other.terms {
            let times = times.checked_mul(factor)?;
            match self.terms.iter_mut().find(|term| term.0 == value) {
                Some(term) => term.1 = term.1.checked_add(times)?,
                None => self.terms.push((value, times)),
            }
        }
        self.terms.retain(|term| term.1 != 0);
        (self.terms.len() <= MAX_TERMS).then_some(self)
    }

    fn has_terms_of(&self, other: &Self) -> bool {
        self.terms.len() == other.terms.len()
            && self.terms.iter().all(|term| other.terms.contains(term))
    }
}
