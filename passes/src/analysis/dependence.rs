//! Whether two affine accesses can touch the same element, and in which iterations.
//!
//! The question becomes a system of integer constraints: the two lists of subscripts are equal, and
//! each side lies within its loops' bounds and steps and its `affine.if` conditions. Whatever cannot
//! be put that way is left unconstrained, which can only add dependences.

use rustc_hash::FxHashMap;
use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator};
use toy_ir::{Ir, Op, Value};
use toy_opdefs::affine::{AffineAccessOpInterface, AffineApplyOp, AffineForOp, AffineIfOp};
use toy_opdefs::arith;

use super::system::{Linear, System};

/// How many expression nodes one question takes in. The rest are unknowns.
const BUDGET: usize = 400;
/// Within this many divisions, the result of an `affine.apply` is an unknown. Each division adds an
/// unknown and two constraints, so a chain of them would make every question a large one.
const MAX_NESTED_DIVISIONS: usize = 2;

/// A read or a write of one element of a row-major memref, in which different subscripts are
/// different elements.
#[derive(Debug, Clone, Copy)]
pub struct AffineAccess(AffineAccessOpInterface);

impl AffineAccess {
    /// The access that `op` is, if it is one.
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let access = op.cast::<AffineAccessOpInterface>(ir)?;
        let ty = access.memref(ir).ty(ir);
        (ty.has_identity_layout(ir) && ty.element_type(ir) == Some(access.value(ir).ty(ir)))
            .then_some(Self(access))
    }
}

impl std::ops::Deref for AffineAccess {
    type Target = AffineAccessOpInterface;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// One of the two accesses of a [`Dependence`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first that was given.
    First,
    /// The other.
    Second,
}

/// The pairs of iterations in which two accesses touch the same element.
#[derive(Clone)]
pub struct Dependence<'a> {
    ir: &'a Ir,
    /// For each side, the op within which values vary. Values from outside are the same for both.
    scopes: [Option<Op>; 2],
    system: System,
    values: FxHashMap<(Option<Side>, Value), Linear>,
    budget: usize,
    /// How many divisions enclose the expression that is being taken in.
    divisions: usize,
}

impl<'a> Dependence<'a> {
    /// The buffers of the accesses may alias. Through different memrefs, they may meet anywhere.
    pub fn new(ir: &'a Ir, accesses: [AffineAccess; 2], scopes: [Option<Op>; 2]) -> Self {
        let mut dependence = Self::empty(ir, scopes);
        let memref = accesses[0].memref(ir);
        let is_fixed = scopes
            .iter()
            .flatten()
            .all(|scope| !scope.defines_inside(ir, memref));
        if memref == accesses[1].memref(ir) && is_fixed {
            let (first, second) = (
                dependence.subscripts(Side::First, accesses[0]),
                dependence.subscripts(Side::Second, accesses[1]),
            );
            first
                .iter()
                .zip(&second)
                .for_each(|(first, second)| dependence.system.equate(first, second));
        }
        dependence.conditions(Side::First, **accesses[0]);
        dependence.conditions(Side::Second, **accesses[1]);
        dependence
    }

    /// Keeps the pairs of iterations in which the first side's `first` equals the second side's `second`.
    pub fn where_equal(&mut self, first: Value, second: Value) {
        let (first, second) = (
            self.value(Side::First, first),
            self.value(Side::Second, second),
        );
        self.system.equate(&first, &second);
    }

    /// The pairs of iterations in which the value of the side `greater` exceeds the other's.
    pub fn where_greater(&self, greater: Side, first: Value, second: Value) -> Self {
        let mut dependence = self.clone();
        let (first, second) = (
            dependence.value(Side::First, first),
            dependence.value(Side::Second, second),
        );
        match greater {
            Side::First => dependence.system.order(&second, 1, &first),
            Side::Second => dependence.system.order(&first, 1, &second),
        }
        dependence
    }

    /// Whether the first side's iteration may come after the second's, if the loops of each pair of
    /// induction variables, outermost first, were one loop.
    pub(crate) fn may_run_backwards(
        mut self,
        pairs: impl IntoIterator<Item = (Value, Value)>,
    ) -> bool {
        pairs.into_iter().any(|(first, second)| {
            let backwards = self.where_greater(Side::First, first, second).is_feasible();
            self.where_equal(first, second);
            backwards
        })
    }

    /// Whether there may be such a pair of iterations. `false` is certain.
    pub fn is_feasible(self) -> bool {
        self.system.may_have_solution()
    }

    fn empty(ir: &'a Ir, scopes: [Option<Op>; 2]) -> Self {
        Self {
            ir,
            scopes,
            system: System::default(),
            values: FxHashMap::default(),
            budget: BUDGET,
            divisions: 0,
        }
    }

    fn subscripts(&mut self, side: Side, access: AffineAccess) -> Vec<Linear> {
        self.map(side, access.map(self.ir), access.map_operands(self.ir))
    }

    /// Adds the conditions of the `affine.if` ops in whose first region `op` lies.
    fn conditions(&mut self, side: Side, op: Op) {
        let ir = self.ir;
        for region in op
            .ancestors(ir)
            .filter_map(|ancestor| ancestor.parent_region(ir))
        {
            let Some(choice) = region
                .parent(ir)
                .and_then(|parent| parent.cast::<AffineIfOp>(ir))
            else {
                continue;
            };
            if choice.then_region(ir) == region {
                let (set, zero) = (choice.condition(ir), Linear::constant(0));
                for (value, constraint) in self
                    .map(side, &set.to_map(), choice.map_operands(ir))
                    .iter()
                    .zip(set.constraints())
                {
                    if constraint.is_equality {
                        self.system.equate(value, &zero)
                    } else {
                        self.system.order(&zero, 0, value)
                    }
                }
            }
        }
    }

    fn value(&mut self, side: Side, value: Value) -> Linear {
        let ir = self.ir;
        if let Some(constant) =
            arith::constant_i64(ir, value).filter(|&constant| constant != i64::MIN)
        {
            return Linear::constant(constant);
        }
        let varies =
            self.scopes[side as usize].is_some_and(|scope| scope.defines_inside(ir, value));
        let key = (varies.then_some(side), value);
        if let Some(known) = self.values.get(&key) {
            return known.clone();
        }
        let linear = match value
            .defined_by::<AffineApplyOp>(ir)
            .filter(|_| self.divisions < MAX_NESTED_DIVISIONS && self.spend())
        {
            Some(apply) => self
                .map(side, apply.map(ir), apply.map_operands(ir))
                .swap_remove(0),
            None => self.system.unknown(),
        };
        self.values.insert(key, linear.clone());
        if let Some(counted) =
            AffineForOp::of_induction_variable(ir, value).filter(|_| self.spend())
        {
            self.bound(side, counted, &linear);
        }
        linear
    }

    fn bound(&mut self, side: Side, counted: AffineForOp, variable: &Linear) {
        let ir = self.ir;
        let lower = self.map(
            side,
            counted.lower_bound_map(ir),
            counted.lower_bound_operands(ir),
        );
        let upper = self.map(
            side,
            counted.upper_bound_map(ir),
            counted.upper_bound_operands(ir),
        );
        lower
            .iter()
            .for_each(|lower| self.system.order(lower, 0, variable));
        upper
            .iter()
            .for_each(|upper| self.system.order(variable, 1, upper));
        if let ([start], step @ 2..) = (&lower[..], counted.step(ir))
            && let Some(reached) = start.clone().plus(step, &self.system.unknown())
        {
            self.system.equate(variable, &reached);
        }
    }

    fn map(&mut self, side: Side, map: &AffineMap, operands: &[Value]) -> Vec<Linear> {
        let result = |expr| {
            self.expr(side, expr, map.dim_count(), operands)
                .unwrap_or_else(|| self.system.unknown())
        };
        map.results().iter().map(result).collect()
    }

    /// `None` if the expression is not linear, or is too large.
    fn expr(
        &mut self,
        side: Side,
        expr: &AffineExpr,
        dim_count: u32,
        operands: &[Value],
    ) -> Option<Linear> {
        if let Some(variable) = expr.as_variable() {
            return Some(self.value(side, operands[variable.index(dim_count)]));
        }
        let AffineKind::Binary(operator, left, right) = expr.kind() else {
            return Linear::default().plus(1, &Linear::constant(expr.as_constant()?));
        };
        self.spend().then_some(())?;
        let divides = !matches!(operator, AffineOperator::Add | AffineOperator::Mul);
        self.divisions += usize::from(divides);
        let left = self.expr(side, left, dim_count, operands);
        self.divisions -= usize::from(divides);
        let (left, right) = (left?, self.expr(side, right, dim_count, operands)?);
        match (operator, right.as_constant()) {
            (AffineOperator::Add, _) => left.plus(1, &right),
            (AffineOperator::Mul, Some(factor)) => Linear::default().plus(factor, &left),
            (AffineOperator::Mul, None) => Linear::default().plus(left.as_constant()?, &right),
            (AffineOperator::FloorDiv, Some(divisor @ 1..)) => self.quotient(&left, divisor),
            (AffineOperator::CeilDiv, Some(divisor @ 1..)) => {
                self.quotient(&left.plus(1, &Linear::constant(divisor - 1))?, divisor)
            }
            (AffineOperator::Mod, Some(divisor @ 1..)) => {
                left.clone().plus(-divisor, &self.quotient(&left, divisor)?)
            }
            _ => None,
        }
    }

    fn quotient(&mut self, dividend: &Linear, divisor: i64) -> Option<Linear> {
        let quotient = self.system.unknown();
        let multiple = Linear::default().plus(divisor, &quotient)?;
        self.system.order(&multiple, 0, dividend);
        self.system.order(dividend, 1 - divisor, &multiple);
        Some(quotient)
    }

    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }
}

toy_ir::debug_by_name!(Dependence<'_>);
