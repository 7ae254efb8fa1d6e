//! The parts of loops and conditions, and how control flows through them.

use toy_ir::affine::AffineMap;
use toy_ir::interfaces::{LoopBounds, LoopLikeOpInterfaceImpl};
use toy_ir::{Attr, Block, Definition, Ir, OpFoldResult, Region, Value};

use super::{AffineForOp, AffineParallelOp, AffineValueMap, slots};
use crate::arith::AtomicRMWKind;

/// The range of one induction variable of an `affine.parallel`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ParallelDimension {
    /// It starts at the greatest of these results.
    pub lower_bound: AffineValueMap,
    /// It stays below the least of these results.
    pub upper_bound: AffineValueMap,
    /// What it counts by.
    pub step: i64,
}

fn only_block(ir: &Ir, region: Region) -> Block {
    region
        .entry(ir)
        .expect("a loop is declared to have one block")
}

impl AffineForOp {
    /// Replaces both bounds.
    pub fn set_bounds(self, ir: &mut Ir, lower: &AffineValueMap, upper: &AffineValueMap) {
        self.set_lower_bound_operands(ir, &lower.operands);
        self.set_lower_bound_map(ir, &lower.map);
        self.set_upper_bound_operands(ir, &upper.operands);
        self.set_upper_bound_map(ir, &upper.map);
    }

    /// The loop whose induction variable `value` is.
    #[inline]
    pub fn of_induction_variable(ir: &Ir, value: Value) -> Option<Self> {
        match value.definition(ir) {
            Definition::Argument(block) if block.argument(ir, 0) == value => {
                block.parent(ir)?.cast(ir)
            }
            _ => None,
        }
    }

    /// The block that is repeated.
    pub fn body(self, ir: &Ir) -> Block {
        only_block(ir, self.region(ir))
    }

    /// The value that counts.
    pub fn induction_variable(self, ir: &Ir) -> Value {
        self.body(ir).argument(ir, 0)
    }

    /// The values that an iteration gets from the one before.
    pub fn iter_args(self, ir: &Ir) -> &[Value] {
        &self.body(ir).arguments(ir)[1..]
    }

    /// The loop starts at the greatest of these results.
    pub fn lower_bound(self, ir: &Ir) -> AffineValueMap {
        AffineValueMap::new(
            self.lower_bound_map(ir).clone(),
            self.lower_bound_operands(ir),
        )
    }

    /// The loop stays below the least of these results.
    pub fn upper_bound(self, ir: &Ir) -> AffineValueMap {
        AffineValueMap::new(
            self.upper_bound_map(ir).clone(),
            self.upper_bound_operands(ir),
        )
    }

    /// The number of iterations, if both bounds are constants and the loop ends.
    pub fn constant_trip_count(self, ir: &Ir) -> Option<u64> {
        let (lower, upper) = (
            self.lower_bound_map(ir).as_constant()?,
            self.upper_bound_map(ir).as_constant()?,
        );
        let step = u64::try_from(self.step(ir)).ok().filter(|&step| step > 0)?;
        Some(upper.max(lower).abs_diff(lower).div_ceil(step))
    }
}

impl LoopLikeOpInterfaceImpl for AffineForOp {
    fn bounds(self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        let plain = |bound: AffineValueMap| match bound.map.results() {
            [only] if let Some(variable) = only.as_variable() => {
                Some(bound.operands[variable.index(bound.map.dim_count())].into())
            }
            _ => bound.map.as_constant().map(OpFoldResult::Static),
        };
        let (lower, upper) = (plain(self.lower_bound(ir))?, plain(self.upper_bound(ir))?);
        Some(vec![[lower, upper, self.step(ir).into()].into()])
    }
}

impl AffineParallelOp {
    /// The block that is repeated. Its arguments are the induction variables.
    pub fn body(self, ir: &Ir) -> Block {
        only_block(ir, self.region(ir))
    }

    /// The range of each induction variable.
    #[doc(hidden)]
    pub fn dimensions(self, ir: &Ir) -> Vec<ParallelDimension> {
        let maps = slots::of(ir, *self);
        let [lower, upper] = [
            (0, self.lower_bounds_groups(ir)),
            (1, self.upper_bounds_groups(ir)),
        ]
        .map(|(side, groups)| {
            let (map, operands): (&AffineMap, _) =
                (&maps[side].map, maps[side].operands(ir, *self));
            let mut results = map.results().iter().cloned();
            group_sizes(ir, groups).map(move |size| {
                AffineValueMap::new(
                    map.with_results(results.by_ref().take(size as usize)),
                    operands,
                )
            })
        });
        let ranges = lower.zip(upper).zip(integers(ir, self.steps(ir)));
        ranges
            .map(|((lower_bound, upper_bound), step)| ParallelDimension {
                lower_bound,
                upper_bound,
                step,
            })
            .collect()
    }

    /// How each result is combined.
    #[doc(hidden)]
    pub fn reduction_kinds(self, ir: &Ir) -> Vec<AtomicRMWKind> {
        let kinds = integers(ir, self.reductions(ir));
        kinds
            .filter_map(|kind| AtomicRMWKind::from_value(kind.try_into().ok()?))
            .collect()
    }
}

fn integers(ir: &Ir, array: Attr) -> impl Iterator<Item = i64> {
    array
        .as_array(ir)
        .unwrap_or_default()
        .iter()
        .filter_map(|element| element.as_i64(ir))
}

/// How many of a map's results each bound of an `affine.parallel` has.
pub(super) fn group_sizes(ir: &Ir, groups: Attr) -> impl ExactSizeIterator<Item = i64> {
    let groups = groups
        .as_dense(ir)
        .expect("the groups are declared to be dense integers");
    groups
        .attrs(ir)
        .map(|size| size.as_i64(ir).unwrap_or_default())
}
