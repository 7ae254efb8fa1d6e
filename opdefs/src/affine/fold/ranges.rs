//! Simplifies maps by the bounds and steps of the loops whose induction variables they use.

use toy_ir::Ir;
use toy_ir::affine::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use toy_ir::affine::{AffineExpr, AffineKind, Flattener, Unknown, Variable};

use super::Extreme;
use crate::affine::{AffineForOp, AffineValueMap};

/// Removes the divisions and remainders whose outcome the loops decide.
pub(super) fn simplify(ir: &Ir, applied: &mut AffineValueMap) {
    if !applied.map.results().iter().any(divides) {
        return;
    }
    let ranges = Ranges { ir, applied };
    applied.map = applied.map.with_results(
        applied
            .map
            .results()
            .iter()
            .map(|result| ranges.simplify(result)),
    );
}

/// Drops the results that can never be the extreme one.
pub(super) fn prune(ir: &Ir, applied: &mut AffineValueMap, extreme: Extreme) {
    if applied.operands.is_empty() {
        return;
    }
    let (ranges, results) = (Ranges { ir, applied }, applied.map.results());
    let bounds: Vec<[Option<i64>; 2]> = results.iter().map(|result| ranges.of(result)).collect();
    // How far each result surely goes towards the extreme, and how far it may.
    let reach = |index: usize| match (extreme, bounds[index].map(|bound| bound.map(i128::from))) {
        (Extreme::Greatest, [least, greatest]) => (least, greatest),
        (Extreme::Least, [least, greatest]) => {
            (greatest.map(|bound| -bound), least.map(|bound| -bound))
        }
    };
    let rank = |index: usize| {
        (
            reach(index).0,
            reach(index).0 != reach(index).1,
            std::cmp::Reverse(index),
        )
    };
    let Some(best) = (0..results.len()).max_by_key(|&index| rank(index)) else {
        return;
    };
    let is_beaten =
        |index: usize| index != best && reach(index).1.is_some() && reach(index).1 <= reach(best).0;
    let kept = (0..results.len())
        .filter(|&index| !is_beaten(index))
        .map(|index| match bounds[index] {
            [Some(least), Some(greatest)] if least == greatest => AffineExpr::constant(least),
            _ => results[index].clone(),
        });
    applied.map = applied.map.with_results(kept);
}

struct Ranges<'a> {
    ir: &'a Ir,
    applied: &'a AffineValueMap,
}

impl Ranges<'_> {
    fn simplify(&self, expr: &AffineExpr) -> AffineExpr {
        let AffineKind::Binary(operator, left, right) = expr.kind() else {
            return expr.clone();
        };
        let expr = match (self.simplify(left), self.simplify(right)) {
            (new_left, new_right) if (&new_left, &new_right) == (left, right) => expr.clone(),
            (left, right) => AffineExpr::binary(operator, left, right),
        };
        self.without_division(&expr).unwrap_or(expr)
    }

    fn without_division(&self, expr: &AffineExpr) -> Option<AffineExpr> {
        let AffineKind::Binary(operator @ (FloorDiv | CeilDiv | Mod), dividend, divisor) =
            expr.kind()
        else {
            return None;
        };
        let divisor = divisor.as_constant().filter(|&divisor| divisor > 0)?;
        if let [Some(least), Some(greatest)] = self.of(dividend) {
            if operator == Mod && least >= 0 && least.max(greatest) < divisor {
                return Some(dividend.clone());
            }
            if operator != Mod
                && operator.apply(least, divisor) == operator.apply(greatest, divisor)
            {
                return operator.apply(least, divisor).map(AffineExpr::constant);
            }
        }
        // A multiple of some factor, plus what is too small to reach the next multiple.
        let split = dividend.as_binary(Add).and_then(|(left, right)| {
            let mut orders = [(left, right), (right, left)].into_iter();
            orders.find(|(multiple, rest)| self.is_below(rest, self.factor(multiple)))
        });
        match (operator, split) {
            (FloorDiv, Some((multiple, _))) if divisor % self.factor(multiple) == 0 => {
                Some(multiple.floor_div(divisor))
            }
            (Mod, Some((multiple, rest))) if self.factor(multiple) % divisor == 0 => {
                Some(rest.modulo(divisor))
            }
            (Mod, None) if self.factor(dividend) % divisor == 0 => Some(AffineExpr::constant(0)),
            _ => None,
        }
    }

    fn loop_of(&self, variable: Variable) -> Option<AffineForOp> {
        AffineForOp::of_induction_variable(self.ir, self.applied.operand(variable))
            .filter(|op| op.step(self.ir) > 0)
    }

    /// A positive number that divides every value of `expr`.
    fn factor(&self, expr: &AffineExpr) -> i64 {
        let factor = match expr
            .as_variable()
            .and_then(|variable| self.loop_of(variable))
        {
            Some(op) => {
                let starts = op
                    .lower_bound_map(self.ir)
                    .results()
                    .iter()
                    .map(AffineExpr::largest_known_divisor);
                starts.fold(op.step(self.ir).unsigned_abs(), num_integer::gcd)
            }
            None => expr.largest_known_divisor(),
        };
        i64::try_from(factor).unwrap_or(1).max(1)
    }

    /// Whether `expr` is a constant or an induction variable from 0 up to, but not including, `limit`.
    fn is_below(&self, expr: &AffineExpr, limit: i64) -> bool {
        let is_simple = !matches!(expr.kind(), AffineKind::Binary(..));
        is_simple
            && matches!(self.of(expr), [Some(least), Some(greatest)] if least >= 0 && greatest < limit)
    }

    /// The least and the greatest value of `expr`, where known.
    fn of(&self, expr: &AffineExpr) -> [Option<i64>; 2] {
        let AffineKind::Binary(operator @ (FloorDiv | CeilDiv | Mod), dividend, divisor) =
            expr.kind()
        else {
            return self.of_sum(expr).unwrap_or_default();
        };
        let Some(divisor) = divisor.as_constant().filter(|&divisor| divisor > 0) else {
            return [None; 2];
        };
        let bounds = self.of(dividend);
        let [first, last] = bounds.map(|bound| FloorDiv.apply(bound?, divisor));
        if operator == Mod && (first.is_none() || first != last) {
            return [Some(0), Some(divisor - 1)];
        }
        bounds.map(|bound| operator.apply(bound?, divisor))
    }

    fn of_sum(&self, expr: &AffineExpr) -> Option<[Option<i64>; 2]> {
        match expr.kind() {
            AffineKind::Constant(value) => return Some([Some(value); 2]),
            AffineKind::Binary(..) => {}
            _ => return Some(self.of_loop(self.loop_of(expr.as_variable()?)?)),
        }
        let form = Flattener::default().flatten(Some(expr).filter(|expr| !divides(expr))?)?;
        let mut sums = [Some(form.constant()); 2];
        for (unknown, coefficient) in form.terms() {
            let Unknown::Variable(variable) = unknown else {
                return None;
            };
            let mut bounds = self.of_loop(self.loop_of(variable)?);
            if coefficient < 0 {
                bounds.reverse();
            }
            sums =
                [0, 1].map(|side| sums[side]?.checked_add(bounds[side]?.checked_mul(coefficient)?));
        }
        Some(sums)
    }

    fn of_loop(&self, op: AffineForOp) -> [Option<i64>; 2] {
        let first = op.lower_bound_map(self.ir).as_constant();
        let last = op.upper_bound_map(self.ir).as_constant().and_then(|end| {
            let last = end.checked_sub(1)?;
            first.map_or(Some(last), |first| {
                last.checked_sub(last.checked_sub(first)? % op.step(self.ir))
            })
        });
        [first, last]
    }
}

/// Whether `expr` has a quotient or a remainder.
pub(super) fn divides(expr: &AffineExpr) -> bool {
    match expr.kind() {
        AffineKind::Binary(Add | Mul, left, right) => divides(left) || divides(right),
        kind => matches!(kind, AffineKind::Binary(..)),
    }
}
