//! `affine.min` and `affine.max`.

use rustc_hash::FxHashSet;
use toy_ir::affine::{AffineExpr, AffineMap, Flattener, Unknown};
use toy_ir::{Attr, Builder, Folded, Ir, Op, Rewritten, Values};

use super::{integers, rewritten, simplify_map};
use crate::affine::{AffineApplyOp, AffineValueMap, slots};

/// An op takes in no other that has more results than this, or a chain would grow with its square.
const MAX_MERGED: usize = 64;

/// Which of a map's results counts.
#[derive(Clone, Copy)]
pub(in crate::affine) enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    /// The result that counts, if all are constants.
    pub(super) fn of(self, map: &AffineMap) -> Option<i64> {
        let constants: Vec<i64> = map
            .results()
            .iter()
            .map(AffineExpr::as_constant)
            .collect::<Option<_>>()?;
        match self {
            Self::Least => constants.into_iter().min(),
            Self::Greatest => constants.into_iter().max(),
        }
    }
}

pub(in crate::affine) fn fold_extremum(
    ir: &mut Ir,
    op: Op,
    constants: &[Option<Attr>],
    extreme: Extreme,
) -> Option<Folded> {
    let folded = slots::map_of(ir, op).fold_constants(&integers(ir, constants));
    match extreme.of(&folded) {
        Some(value) => Some(Attr::index(ir, value).into()),
        None => slots::update(ir, op, |_, _, applied| applied.map = folded.clone())
            .then_some(Folded::InPlace),
    }
}

pub(in crate::affine) fn simplify_extremum(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    if slots::map_of(builder, op).results().len() == 1 {
        let (map, operands) = (
            slots::map_of(builder, op).clone(),
            Values::from(op.operands(builder)),
        );
        let mut applied = AffineValueMap { map, operands };
        if applied.make_applicable(builder) {
            let value = AffineApplyOp::build(builder, applied.map, &applied.operands);
            builder.replace_op(op, [value]);
            return Some(Rewritten);
        }
    }
    let step = |builder: &mut Builder, change: &dyn Fn(&Ir, &mut AffineValueMap)| {
        slots::update(builder, op, |ir, _, applied| change(ir, applied))
            .then(|| rewritten(builder, op))
    };
    step(builder, &|_, applied| deduplicate(applied))
        .or_else(|| step(builder, &|ir, applied| merge(ir, op, applied)))
        .or_else(|| simplify_map(builder, op))
        .or_else(|| {
            step(builder, &|_, applied| {
                applied.map = sorted(&applied.map).unwrap_or_else(|| applied.map.clone())
            })
        })
}

fn deduplicate(applied: &mut AffineValueMap) {
    let mut seen = FxHashSet::default();
    applied.map = applied.map.with_results(
        applied
            .map
            .results()
            .iter()
            .filter(|&result| seen.insert(result))
            .cloned(),
    );
}

/// Replaces each result that is just the value of another op of this kind with that op's results.
fn merge(ir: &Ir, op: Op, applied: &mut AffineValueMap) {
    if applied.is_wide() {
        return;
    }
    let (mut results, mut producers) = (Vec::new(), Vec::new());
    for result in applied.map.results() {
        let producer = result
            .as_variable()
            .and_then(|variable| applied.operand(variable).defining_op(ir));
        let can_merge = |&other: &Op| {
            other != op
                && other.kind(ir) == op.kind(ir)
                && slots::map_of(ir, other).results().len() <= MAX_MERGED
        };
        match producer.filter(can_merge) {
            Some(producer) => producers.push(producer),
            None => results.push(result.clone()),
        }
    }
    for producer in producers {
        let (extended, more) = applied.extended(&AffineValueMap::new(
            slots::map_of(ir, producer).clone(),
            producer.operands(ir),
        ));
        *applied = extended;
        results.extend(more);
    }
    applied.map = applied.map.with_results(results);
}

/// The map with its results in the order of their coefficients, if they are linear and out of order.
fn sorted(map: &AffineMap) -> Option<AffineMap> {
    let mut flattener = Flattener::default();
    let mut rows = Vec::new();
    for result in map.results() {
        let form = flattener
            .flatten(result)
            .filter(|_| flattener.locals().len() == 0)?;
        let mut terms = Vec::new();
        for (unknown, coefficient) in form.terms() {
            let Unknown::Variable(variable) = unknown else {
                return None;
            };
            terms.push((variable.index(map.dim_count()) as i64, coefficient));
        }
        rows.push(((order_of(terms), form.constant()), form));
    }
    if rows.is_sorted_by_key(|row| &row.0) {
        return None;
    }
    rows.sort_by(|left, right| left.0.cmp(&right.0));
    Some(map.with_results(rows.iter().map(|(_, form)| flattener.to_expr(form))))
}

/// A key that compares as the whole row of coefficients would, from the positions and values of
/// those that are not zero.
fn order_of(mut terms: Vec<(i64, i64)>) -> Vec<(i64, i64, i64)> {
    terms.sort_unstable();
    let keys = terms.into_iter().map(|(position, coefficient)| {
        let sign = coefficient.signum();
        (sign, -sign * position, coefficient)
    });
    keys.chain([(0, 0, 0)]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn sparse_rows_compare_as_whole_ones() {
        let rows = (0..125).map(|n: i64| [n / 25 - 2, n / 5 % 5 - 2, n % 5 - 2]);
        let key =
            |row: [i64; 3]| super::order_of((0..).zip(row).filter(|term| term.1 != 0).collect());
        assert!(rows.map(key).is_sorted_by(|left, right| left < right));
    }
}
