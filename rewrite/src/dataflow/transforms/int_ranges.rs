//! The analysis of integer ranges, and `int-range-optimizations`.

use smallvec::SmallVec;
use toy_ir::dataflow::{InferIntRangeInterface, IntRange};
use toy_ir::interfaces::LoopLikeOpInterface;
use toy_ir::{Attr, Ir, Op, OpFlag, OpFoldResult, Result, Value};

use super::IntRangeOptimizations;
use super::constants::{Constant, replace_constants};
use crate::dataflow::{Lattice, SparseAnalysis, SparseFacts, solve_sparse};
use crate::{Pass, PassRun};

/// Bounds each integer of up to 64 bits, through [`InferIntRangeInterface`] and the bounds of loops.
#[derive(Clone, Copy, Debug)]
pub struct IntRangeAnalysis;

/// What [`IntRangeAnalysis`] knows of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RangeFact {
    /// Its range, if it is such an integer.
    pub range: Option<IntRange>,
    /// A dialect that computed it, and so can build a constant in its place.
    dialect: Option<&'static str>,
}

impl Lattice for RangeFact {
    fn join(&self, other: &Self) -> Self {
        let range = self.range.zip(other.range).map(|(a, b)| a.union(b));
        Self { range, ..*self }
    }

    fn widen(&self, next: Self) -> Self {
        let range = self.range.zip(next.range).map(|(a, b)| a.widened(b));
        Self { range, ..next }
    }
}

impl SparseAnalysis for IntRangeAnalysis {
    type Fact = RangeFact;

    fn unknown(&self, ir: &Ir, value: Value) -> RangeFact {
        RangeFact {
            range: IntRange::of_type(ir, value.ty(ir)),
            dialect: None,
        }
    }

    fn transfer(
        &self,
        ir: &Ir,
        op: Op,
        result: Value,
        facts: &SparseFacts<RangeFact>,
    ) -> RangeFact {
        let infer = |full: IntRange| {
            let inferred = match result.constant(ir) {
                Some(constant) if constant.ty(ir) != Some(result.ty(ir)) => None,
                Some(constant) => constant
                    .as_int(ir)
                    .and_then(|it| it.to_i64())
                    .map(|it| exactly(full, it)),
                None => op.cast::<InferIntRangeInterface>(ir).and_then(|it| {
                    it.result_range(ir, &operand_ranges(ir, op, facts), result.index(ir))
                }),
            };
            inferred.unwrap_or(full)
        };
        RangeFact {
            range: IntRange::of_type(ir, result.ty(ir)).map(infer),
            dialect: Some(op.kind(ir).dialect()),
        }
    }

    fn induction_variable(
        &self,
        ir: &Ir,
        op: Op,
        variable: Value,
        facts: &SparseFacts<RangeFact>,
    ) -> RangeFact {
        let unknown = self.unknown(ir, variable);
        counted_range(ir, op, variable, facts).unwrap_or(unknown)
    }

    fn constant(&self, ir: &Ir, value: Value, fact: &RangeFact) -> Option<Attr> {
        Some(Attr::integer(ir, value.ty(ir), fact.range?.constant()?))
    }
}

fn exactly(full: IntRange, value: i64) -> IntRange {
    IntRange::wrapping(full.width(), [value.into(); 2])
}

fn operand_ranges(
    ir: &Ir,
    op: Op,
    facts: &SparseFacts<RangeFact>,
) -> SmallVec<[Option<IntRange>; 4]> {
    op.operands(ir)
        .iter()
        .map(|&it| facts.get(it)?.range)
        .collect()
}

/// The range of an induction variable, if its step is positive and cannot make it wrap around.
fn counted_range(
    ir: &Ir,
    op: Op,
    variable: Value,
    facts: &SparseFacts<RangeFact>,
) -> Option<RangeFact> {
    let (looped, full) = (
        op.cast::<LoopLikeOpInterface>(ir)?,
        IntRange::of_type(ir, variable.ty(ir))?,
    );
    let position = looped
        .induction_variables(ir)
        .iter()
        .position(|&it| it == variable)?;
    let bounds = *looped.bounds(ir)?.get(position)?;
    let fact = |bound| match bound {
        OpFoldResult::Static(value) => Some(RangeFact {
            range: Some(exactly(full, value)),
            dialect: None,
        }),
        OpFoldResult::Dynamic(value) => facts.get(value).copied(),
    };
    let signed = |bound| Some(fact(bound)?.range?.signed());
    let (lower, upper, step) = (
        signed(bounds.lower)?,
        signed(bounds.upper)?,
        signed(bounds.step)?,
    );
    (step[0] > 0).then_some(())?;
    let mut last = (upper[1] - 1).max(lower[0]);
    if lower[0] == lower[1] && step[0] == step[1] {
        last -= (last - lower[0]) % step[0];
    }
    let range = Some(IntRange::wrapping(full.width(), [lower[0], last]));
    let dialect = fact(bounds.lower)?.dialect;
    (last + step[1] <= full.signed()[1]).then_some(RangeFact { range, dialect })
}

impl Pass for IntRangeOptimizations {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        let facts = solve_sparse(ir, root, &IntRangeAnalysis);
        let bypass = |op: Op| {
            let inferring = op
                .cast::<InferIntRangeInterface>(ir)
                .filter(|_| facts.is_reachable(ir, op))?;
            let operand = inferring.equal_operand(ir, &operand_ranges(ir, op, &facts))?;
            Some((op, operand))
        };
        let bypassed = Vec::from_iter(root.walk(ir).skip(1).filter_map(bypass));
        replace_constants(ir, root, &|ir, value| {
            let is_literal = value
                .defining_op(ir)
                .is_some_and(|op| op.has(ir, OpFlag::ConstantLike));
            let fact = facts
                .get(value)
                .filter(|_| value.is_used(ir) && !is_literal)?;
            let value = IntRangeAnalysis.constant(ir, value, fact)?;
            Some(Constant {
                value,
                dialect: fact.dialect?,
            })
        });
        for (op, operand) in bypassed {
            if op.is_live(ir)
                && op.is_removable(ir)
                && op.operand(ir, operand).defining_op(ir) != Some(op)
            {
                ir.replace_op(op, [op.operand(ir, operand)]);
            }
        }
        for op in Vec::from_iter(root.walk(ir).skip(1)).into_iter().rev() {
            if op.regions(ir).is_empty() && op.is_trivially_dead(ir) {
                ir.erase_op(op);
            }
        }
        Ok(())
    }
}
