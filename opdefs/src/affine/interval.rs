//! The least and the greatest number that an integer value can be, as far as its definition tells.
//!
//! Affine expressions are simplified as if indices had no bounds, but they run in 64 bits. Rewrites
//! and lowerings ask here whether that can matter.

use rustc_hash::FxHashMap;
use toy_ir::affine::{AffineExpr, AffineKind, AffineOperator};
use toy_ir::{Ir, Op, Value};

use super::{AffineApplyOp, AffineForOp, AffineMaxOp, AffineMinOp, AffineValueMap, slots};
use crate::{arith, memref, scf};

/// How many ops, and parts of their expressions, one [`Intervals`] follows.
const BUDGET: u32 = 256;

/// No loop lives to see this many iterations: at one a nanosecond, they take over two years.
const ENDLESS: i128 = 1 << 56;

/// The numbers from `least` to `greatest`, both included. The ends of `i128` stand for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Interval {
    pub least: i128,
    pub greatest: i128,
}

/// The values that a loop's bounds and step can have.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LoopIntervals {
    pub lower: Interval,
    pub upper: Interval,
    pub step: Interval,
    /// The greatest number that the counter can hold.
    pub limit: i128,
}

/// Finds intervals, and notes the overflows that it cannot rule out on the way.
#[doc(hidden)]
pub struct Intervals<'a> {
    ir: &'a Ir,
    known: FxHashMap<Value, Interval>,
    budget: u32,
    /// Whether some part of an affine expression may not fit in an index.
    pub may_overflow: bool,
    /// Whether such a part is divided. Sums and products come out right all the same if the whole
    /// fits, but quotients and remainders do not.
    pub may_divide_overflow: bool,
}

toy_ir::debug_by_name!(Intervals<'_>);

impl Interval {
    const INDEX: Self = Self::signed(64);

    pub(crate) fn exactly(number: i128) -> Self {
        Self::between(number, number)
    }

    pub(crate) fn as_constant(self) -> Option<i128> {
        (self.least == self.greatest).then_some(self.least)
    }

    const fn between(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    const fn signed(width: u32) -> Self {
        let greatest = i128::MAX >> 128u32.saturating_sub(if width == 0 { 1 } else { width });
        Self::between(-greatest - 1, greatest)
    }

    fn is_within(self, other: Self) -> bool {
        other.least <= self.least && self.greatest <= other.greatest
    }

    /// What is left of it in a type that holds `all`.
    fn wrapped(self, all: Self) -> Self {
        if self.is_within(all) { self } else { all }
    }

    /// The same bits, read as an unsigned number. The type holds `all`.
    fn unsigned(self, all: Self) -> Self {
        let count = all.greatest.saturating_add(1).saturating_mul(2);
        match self {
            Self { least: 0.., .. } => self,
            Self { greatest: ..0, .. } if count < i128::MAX => {
                Self::between(self.least + count, self.greatest + count)
            }
            _ => Self::between(0, count - 1),
        }
    }

    /// The results of a function that only rises or only falls in each argument.
    fn combine(self, other: Self, function: fn(i128, i128) -> i128) -> Self {
        let [a, b] = [other.least, other.greatest].map(|right| function(self.least, right));
        let [c, d] = [other.least, other.greatest].map(|right| function(self.greatest, right));
        Self::between(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

impl LoopIntervals {
    /// Those of an `affine.for`.
    pub fn of_affine(ir: &Ir, op: AffineForOp) -> Self {
        Intervals::new(ir).of_affine_loop(op)
    }

    /// Those of an `scf.for`, as numbers of the signedness with which it compares them.
    pub fn of_scf(ir: &Ir, op: scf::ForOp) -> Self {
        Intervals::new(ir).of_scf_loop(op)
    }

    /// Whether the counter may overflow when it goes past the upper bound, `steps` steps at a time.
    pub fn may_overflow(self, steps: i128) -> bool {
        let stride = self.step.greatest.saturating_mul(steps);
        if stride <= 1 || self.upper.greatest <= self.lower.least {
            return false;
        }
        let mut last = self.upper.greatest - 1;
        if let Some((start, _)) = self.lower.as_constant().zip(self.step.as_constant()) {
            last -= last.saturating_sub(start) % stride;
        }
        let furthest_safe = self.limit - stride;
        last > furthest_safe
            && furthest_safe.saturating_sub(self.lower.greatest) / self.step.greatest < ENDLESS
    }

    /// Whether a run may get further from its start than the counter's type can say.
    pub fn may_outrun_type(self) -> bool {
        self.upper.greatest.saturating_sub(self.lower.least) > self.limit
            && self.limit / self.step.greatest.max(1) < ENDLESS
    }

    fn counter(self) -> Interval {
        let last = self.upper.greatest.saturating_sub(1);
        Interval::between(self.lower.least, last.max(self.lower.least))
    }
}

impl<'a> Intervals<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        Self {
            ir,
            known: FxHashMap::default(),
            budget: BUDGET,
            may_overflow: false,
            may_divide_overflow: false,
        }
    }

    /// The interval of an integer or an index, read as signed.
    pub fn of(&mut self, value: Value) -> Interval {
        self.unwrapped(value).wrapped(self.of_type(value))
    }

    /// The interval of `expr`, whose variables are those of `applied`, if indices had no bounds.
    pub fn of_expr(&mut self, expr: &AffineExpr, applied: &AffineValueMap) -> Interval {
        let (operator, left, right) = match expr.kind() {
            AffineKind::Binary(operator, left, right) => (operator, left, right),
            AffineKind::Constant(number) => return Interval::exactly(number.into()),
            _ => {
                let operand = expr.as_variable().map(|it| applied.operand(it));
                return operand.map_or(Interval::INDEX, |operand| self.unwrapped(operand));
            }
        };
        let (left, right) = (self.of_expr(left, applied), self.of_expr(right, applied));
        let result = match operator {
            AffineOperator::Add => left.combine(right, i128::saturating_add),
            AffineOperator::Mul => left.combine(right, i128::saturating_mul),
            _ => self.divide(operator, left, right.wrapped(Interval::INDEX)),
        };
        self.may_overflow |= !result.is_within(Interval::INDEX);
        result
    }

    fn divide(&mut self, operator: AffineOperator, left: Interval, right: Interval) -> Interval {
        // Wrapping round changes no remainder by a power of two.
        let keeps_low_bits = operator == AffineOperator::Mod
            && right.as_constant().is_some_and(|it| it.count_ones() == 1);
        self.may_divide_overflow |= !keeps_low_bits && !left.is_within(Interval::INDEX);
        // Any other divisor leaves the result undefined.
        let divisor = Interval::between(right.least.max(1), right.greatest.max(1));
        let dividend = left.wrapped(Interval::INDEX);
        match operator {
            AffineOperator::Mod => Interval::between(0, divisor.greatest - 1),
            AffineOperator::FloorDiv => dividend.combine(divisor, i128::div_euclid),
            _ => dividend.combine(divisor, |left, right| -(-left).div_euclid(right)),
        }
    }

    fn of_type(&self, value: Value) -> Interval {
        Interval::signed(value.ty(self.ir).int_width(self.ir).unwrap_or(64))
    }

    /// As [`Self::of`], but an `affine.apply` is taken not to wrap round, as it is when composed.
    fn unwrapped(&mut self, value: Value) -> Interval {
        if let Some(number) = arith::constant_i64(self.ir, value) {
            return Interval::exactly(number.into());
        }
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        let all = self.of_type(value);
        if !all.is_within(Interval::INDEX) || self.spend(1).is_none() {
            return all;
        }
        let found = match value.defining_op(self.ir) {
            Some(op) if op.is::<AffineApplyOp>(self.ir) => {
                let applied = self.map_of(op);
                applied.map(|applied| self.of_expr(&applied.map.results()[0], &applied))
            }
            Some(op) => self.of_result(op).map(|found| found.wrapped(all)),
            None => self.of_counter(value).map(|found| found.wrapped(all)),
        };
        *self.known.entry(value).or_insert(found.unwrap_or(all))
    }

    fn of_result(&mut self, op: Op) -> Option<Interval> {
        let ir = self.ir;
        let is_least = op.is::<AffineMinOp>(ir);
        if is_least || op.is::<AffineMaxOp>(ir) {
            let applied = self.map_of(op)?;
            return Some(self.extreme(&applied, if is_least { i128::min } else { i128::max }));
        }
        if op.is::<memref::DimOp>(ir) {
            return Some(Interval::between(0, Interval::INDEX.greatest));
        }
        let mut operand = |index: usize| self.of(op.operand(ir, index));
        let divisor = |right: Interval| (right.least > 0).then_some(right);
        Some(match op.name(ir).strip_prefix("arith.")? {
            "addi" => operand(0).combine(operand(1), i128::saturating_add),
            "subi" => operand(0).combine(operand(1), i128::saturating_sub),
            "muli" => operand(0).combine(operand(1), i128::saturating_mul),
            "minsi" => operand(0).combine(operand(1), i128::min),
            "maxsi" => operand(0).combine(operand(1), i128::max),
            "divsi" => operand(0).combine(divisor(operand(1))?, i128::saturating_div),
            "remsi" => {
                let most = divisor(operand(1))?.greatest - 1;
                Interval::between(-most, most)
            }
            "select" => {
                let (yes, no) = (operand(1), operand(2));
                Interval::between(yes.least.min(no.least), yes.greatest.max(no.greatest))
            }
            "extsi" | "index_cast" => operand(0),
            _ => return None,
        })
    }

    fn of_counter(&mut self, value: Value) -> Option<Interval> {
        let ir = self.ir;
        if let Some(op) = AffineForOp::of_induction_variable(ir, value) {
            self.spend(size_of(op.lower_bound_map(ir).results()))?;
            self.spend(size_of(op.upper_bound_map(ir).results()))?;
            return Some(self.of_affine_loop(op).counter());
        }
        let op = value.block(ir)?.parent(ir)?.cast::<scf::ForOp>(ir)?;
        (op.induction_variable(ir) == value).then(|| self.of_scf_loop(op).counter())
    }

    fn of_affine_loop(&mut self, op: AffineForOp) -> LoopIntervals {
        LoopIntervals {
            lower: self.extreme(&op.lower_bound(self.ir), i128::max),
            upper: self.extreme(&op.upper_bound(self.ir), i128::min),
            step: Interval::exactly(op.step(self.ir).into()),
            limit: Interval::INDEX.greatest,
        }
    }

    fn of_scf_loop(&mut self, op: scf::ForOp) -> LoopIntervals {
        let ir = self.ir;
        let all = self.of_type(op.step(ir));
        let read = |interval: Interval| {
            if op.unsigned_cmp(ir) {
                interval.unsigned(all)
            } else {
                interval
            }
        };
        LoopIntervals {
            lower: read(self.of(op.lower_bound(ir))),
            upper: read(self.of(op.upper_bound(ir))),
            step: read(self.of(op.step(ir))),
            limit: read(all).greatest,
        }
    }

    fn extreme(&mut self, applied: &AffineValueMap, choose: fn(i128, i128) -> i128) -> Interval {
        let results = applied.map.results().iter();
        results
            .map(|result| self.of_expr(result, applied).wrapped(Interval::INDEX))
            .reduce(|left, right| left.combine(right, choose))
            .unwrap_or(Interval::INDEX)
    }

    /// The map of an op that has one, if the budget covers it.
    fn map_of(&mut self, op: Op) -> Option<AffineValueMap> {
        let (map, operands) = (slots::map_of(self.ir, op), op.operands(self.ir));
        self.spend(size_of(map.results()))?;
        (operands.len() <= BUDGET as usize).then(|| AffineValueMap::new(map.clone(), operands))
    }

    fn spend(&mut self, cost: u32) -> Option<()> {
        self.budget = self.budget.checked_sub(cost)?;
        Some(())
    }
}

fn size_of(results: &[AffineExpr]) -> u32 {
    let sizes = results.iter().map(AffineExpr::size);
    sizes.fold(0, u32::saturating_add)
}
