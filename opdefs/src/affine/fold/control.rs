//! Loops and conditions.

use toy_ir::affine::AffineMap;
use toy_ir::{
    Attr, Builder, Canonicalize, Definition, Fold, Folded, InsertPoint, Ir, Rewritten, Value,
    Values,
};

use super::{Extreme, compose, ranges};
use crate::affine::{
    AffineApplyOp, AffineForOp, AffineIfOp, AffineParallelOp, AffineValueMap, slots,
};
use crate::arith;

impl Fold for AffineForOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let bounds = [self.lower_bound_map(ir), self.upper_bound_map(ir)];
        let is_constant = |map: &&AffineMap| map.input_count() == 0 && map.as_constant().is_some();
        let changed = !bounds.iter().all(is_constant)
            && slots::update(ir, *self, |ir, side, bound| {
                simplify_bound(ir, bound, [Extreme::Greatest, Extreme::Least][side])
            });
        match known_results(ir, self) {
            Some(values) => Some(Folded::Each(values.into_iter().map(Folded::from).collect())),
            None => changed.then_some(Folded::InPlace),
        }
    }
}

fn simplify_bound(ir: &Ir, bound: &mut AffineValueMap, extreme: Extreme) {
    if bound.operands.is_empty() && bound.map.as_constant().is_some() {
        return;
    }
    let constants: Vec<_> = bound
        .operands
        .iter()
        .map(|&operand| arith::constant_i64(ir, operand))
        .collect();
    if let Some(value) = extreme.of(&bound.map.fold_constants(&constants)) {
        *bound = AffineValueMap::constant(value);
        return;
    }
    // MLIR prunes an upper bound before it is composed, and a lower bound after.
    if matches!(extreme, Extreme::Least) {
        ranges::prune(ir, bound, extreme);
    }
    compose(ir, bound);
    bound.canonicalize(ir);
    if matches!(extreme, Extreme::Greatest) {
        ranges::prune(ir, bound, extreme);
    }
    let mut results = bound.map.results().to_vec();
    results.dedup();
    bound.map = bound.map.with_results(results);
}

/// The results of a loop that never runs, or that only yields.
fn known_results(ir: &Ir, op: AffineForOp) -> Option<Values> {
    let inits = op.inits(ir);
    if inits.is_empty() {
        return None;
    }
    let (body, trips) = (op.body(ir), op.constant_trip_count(ir));
    if trips == Some(0) {
        return Some(inits.into());
    }
    let yielded = body
        .first_op(ir)
        .filter(|first| first.next(ir).is_none())?
        .operands(ir);
    let result = |(position, &value): (usize, &Value)| {
        if value.definition(ir) != Definition::Argument(body) {
            return trips.map(|_| value);
        }
        let carried = value.index(ir).checked_sub(1)?;
        (carried == position || trips == Some(1)).then(|| inits[carried])
    };
    yielded.iter().enumerate().map(result).collect()
}

impl Fold for AffineParallelOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        slots::update(ir, *self, |ir, _, bounds| compose(ir, bounds)).then_some(Folded::InPlace)
    }
}

impl Fold for AffineIfOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let changed = slots::update(ir, *self, |ir, _, condition| {
            if condition
                .operands
                .iter()
                .any(|operand| operand.defined_by::<AffineApplyOp>(ir).is_some())
            {
                compose(ir, condition);
            }
            condition.canonicalize(ir);
        });
        changed.then_some(Folded::InPlace)
    }
}

impl Canonicalize for AffineIfOp {
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let otherwise = self.else_region(builder).entry(builder);
        if let Some(block) =
            otherwise.filter(|block| block.first_op(builder) == block.last_op(builder))
            && self.results(builder).is_empty()
        {
            builder.erase_block(block);
            return Some(Rewritten);
        }
        // MLIR decides only the canonical sets of all points and of none.
        let [constraint] = self.condition(builder).constraints() else {
            return None;
        };
        let taken = match constraint
            .expr
            .as_constant()
            .filter(|_| constraint.is_equality)?
        {
            0 => self.then_region(builder).entry(builder),
            1 => otherwise,
            _ => return None,
        };
        let mut results = Values::new();
        if let Some(block) = taken {
            let terminator = block.terminator(builder)?;
            results.extend_from_slice(terminator.operands(builder));
            builder.erase_op(terminator);
            builder.inline_block(block, InsertPoint::Before(*self), &[]);
        }
        builder.replace_op(*self, results);
        Some(Rewritten)
    }
}
