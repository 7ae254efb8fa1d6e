//! Affine expressions as linear forms, and the simplification that goes through them.
//!
//! Whatever is not linear, such as a quotient, becomes a *local* variable. `e mod c` is
//! `e - c * (e floordiv c)`, so it shares the quotient's local.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::AffineOperator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::gcd;
use super::{AffineExpr, AffineKind, Variable};

const REMEMBERED: usize = 4096;

thread_local! {
    /// Some expressions, and what they simplify to. A program has few, and uses each many times.
    static SIMPLIFIED: RefCell<Vec<Option<(AffineExpr, AffineExpr)>>> = RefCell::new(vec![None; REMEMBERED]);
}

/// An unknown in a [`LinearForm`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Unknown {
    /// A dimension or symbol.
    Variable(Variable),
    /// The local at this position in [`Flattener::locals`].
    Local(usize),
}

/// A sum of multiples of unknowns, plus a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct LinearForm {
    /// No coefficient is zero.
    terms: BTreeMap<Unknown, i64>,
    constant: i64,
}

/// What a local stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Local {
    /// A quotient, rounded down.
    Quotient {
        /// The dividend, which uses only earlier locals.
        dividend: LinearForm,
        /// The divisor, which is at least 2.
        divisor: i64,
    },
    /// A product, quotient or remainder whose right operand is not a constant.
    SemiAffine,
}

/// Turns expressions into [`LinearForm`]s that share their locals.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Flattener {
    locals: IndexMap<AffineExpr, Local, FxBuildHasher>,
}

impl LinearForm {
    /// Each unknown that occurs, with its coefficient: dimensions, then symbols, then locals.
    pub fn terms(&self) -> impl Iterator<Item = (Unknown, i64)> {
        self.terms
            .iter()
            .map(|(&unknown, &coefficient)| (unknown, coefficient))
    }

    /// The constant term.
    pub fn constant(&self) -> i64 {
        self.constant
    }

    fn of(unknown: Unknown) -> Self {
        Self {
            terms: [(unknown, 1)].into(),
            constant: 0,
        }
    }

    fn of_constant(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    fn plus_multiple(mut self, other: &Self, factor: i64) -> Option<Self> {
        for (unknown, coefficient) in other.terms() {
            let old = self.terms.remove(&unknown).unwrap_or(0);
            let sum = old.checked_add(coefficient.checked_mul(factor)?)?;
            if sum != 0 {
                self.terms.insert(unknown, sum);
            }
        }
        self.constant = self
            .constant
            .checked_add(other.constant.checked_mul(factor)?)?;
        Some(self)
    }

    /// The fraction `self / divisor` in lowest terms. The divisor is positive.
    fn reduce(mut self, divisor: i64) -> (Self, i64) {
        let numbers = self.terms.values().chain([&self.constant]);
        let common = numbers.fold(divisor as u64, |common, number| {
            gcd(common, number.unsigned_abs())
        }) as i64;
        self.terms
            .values_mut()
            .for_each(|coefficient| *coefficient /= common);
        self.constant /= common;
        (self, divisor / common)
    }
}

impl Flattener {
    /// The linear form of `expr`: none on overflow, or for a constant divisor below one.
    pub fn flatten(&mut self, expr: &AffineExpr) -> Option<LinearForm> {
        match expr.kind() {
            AffineKind::Constant(value) => Some(LinearForm::of_constant(value)),
            AffineKind::Dim(_) | AffineKind::Symbol(_) => {
                Some(LinearForm::of(Unknown::Variable(expr.as_variable()?)))
            }
            AffineKind::Binary(operator, left, right) => {
                let (left, right_form) = (self.flatten(left)?, self.flatten(right)?);
                self.combine(operator, left, right_form, right.as_constant())
            }
        }
    }

    /// The locals so far, each with the expression that it stands for.
    pub fn locals(&self) -> impl ExactSizeIterator<Item = (&AffineExpr, &Local)> {
        self.locals.iter()
    }

    /// The expression for a form that this flattener made.
    pub fn to_expr(&self, form: &LinearForm) -> AffineExpr {
        self.sum(form.terms()) + form.constant
    }

    fn combine(
        &mut self,
        operator: AffineOperator,
        left: LinearForm,
        right: LinearForm,
        constant: Option<i64>,
    ) -> Option<LinearForm> {
        match (operator, constant) {
            (Add, _) => left.plus_multiple(&right, 1),
            (_, None) => {
                let expr = AffineExpr::binary(operator, self.to_expr(&left), self.to_expr(&right));
                self.local(expr, Local::SemiAffine)
            }
            (Mul, Some(factor)) => LinearForm::default().plus_multiple(&left, factor),
            (_, Some(..1)) => None,
            (Mod, Some(modulus)) => {
                let quotient = self.quotient(FloorDiv, left.clone(), modulus)?;
                left.plus_multiple(&quotient, -modulus)
            }
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(operator, left, divisor),
        }
    }

    fn quotient(
        &mut self,
        operator: AffineOperator,
        dividend: LinearForm,
        divisor: i64,
    ) -> Option<LinearForm> {
        let (mut dividend, divisor) = dividend.reduce(divisor);
        if divisor == 1 {
            return Some(dividend);
        }
        let expr = AffineExpr::binary(operator, self.to_expr(&dividend), divisor.into());
        if operator == CeilDiv {
            dividend.constant = dividend.constant.checked_add(divisor - 1)?;
        }
        self.local(expr, Local::Quotient { dividend, divisor })
    }

    fn local(&mut self, expr: AffineExpr, local: Local) -> Option<LinearForm> {
        if expr.is_too_large() {
            return None;
        }
        let entry = self.locals.entry(expr);
        let form = LinearForm::of(Unknown::Local(entry.index()));
        entry.or_insert(local);
        Some(form)
    }

    fn sum(&self, terms: impl IntoIterator<Item = (Unknown, i64)>) -> AffineExpr {
        let mut sum = AffineExpr::constant(0);
        for (unknown, coefficient) in terms {
            sum = sum + self.expr_of(unknown) * coefficient;
        }
        sum
    }

    fn expr_of(&self, unknown: Unknown) -> AffineExpr {
        match unknown {
            Unknown::Variable(variable) => variable.into(),
            Unknown::Local(position) => self.locals.keys()[position].clone(),
        }
    }

    /// As [`to_expr`](Self::to_expr), in the order that MLIR gives the terms of a semi-affine sum:
    /// by the position of their first variable, with compound terms last.
    fn to_semi_affine_expr(&self, form: &LinearForm) -> AffineExpr {
        let mut terms: Vec<_> = form.terms().collect();
        terms.sort_by_cached_key(|&(unknown, _)| {
            let expr = self.expr_of(unknown);
            match (unknown, expr.kind()) {
                (Unknown::Variable(Variable::Dim(position)), _) => (position, 0, 0),
                (Unknown::Variable(Variable::Symbol(position)), _) => (position, 3, 0),
                (Unknown::Local(local), AffineKind::Binary(_, left, right))
                    if expr.depth() == 2 =>
                {
                    match (left.kind(), right.kind()) {
                        (AffineKind::Dim(dim), AffineKind::Constant(_)) => {
                            (dim, 1, usize::MAX - local)
                        }
                        (AffineKind::Dim(dim), AffineKind::Symbol(symbol)) => {
                            (dim, 2, symbol as usize)
                        }
                        (AffineKind::Symbol(symbol), _) => (symbol, 4, local),
                        _ => (u32::MAX, 0, 0),
                    }
                }
                _ => (u32::MAX, 0, 0),
            }
        });
        self.sum(terms) + form.constant
    }
}

impl AffineExpr {
    /// The expression with like terms collected and common factors cancelled.
    ///
    /// It stays as it is if that would overflow or pass the limits on size.
    pub fn simplify(&self) -> Self {
        if self.depth() == 1 {
            return self.clone();
        }
        let slot = FxBuildHasher.hash_one(self) as usize % REMEMBERED;
        SIMPLIFIED.with_borrow_mut(|known| match &mut known[slot] {
            Some((expr, simplified)) if expr == self => simplified.clone(),
            other => other.insert((self.clone(), self.collect_terms())).1.clone(),
        })
    }

    fn collect_terms(&self) -> Self {
        let expr = self.cancel_symbols();
        let mut flattener = Flattener::default();
        let fits = |form: &LinearForm| form.terms.len() < Self::MAX_DEPTH as usize;
        let Some(form) = flattener.flatten(&expr).filter(fits) else {
            return expr;
        };
        let mut simplified = flattener.to_expr(&form);
        if !expr.is_pure_affine() && simplified != expr {
            simplified = flattener.to_semi_affine_expr(&form);
        }
        if simplified.is_too_large() {
            expr
        } else {
            simplified
        }
    }

    /// Cancels each division and remainder by a symbol that divides every term of the dividend.
    fn cancel_symbols(&self) -> Self {
        let AffineKind::Binary(operator, old_left, old_right) = self.kind() else {
            return self.clone();
        };
        let (left, right) = (old_left.cancel_symbols(), old_right.cancel_symbols());
        let divides =
            !matches!(operator, Add | Mul) && matches!(right.kind(), AffineKind::Symbol(_));
        let cancelled = match operator {
            Mod if left.is_rounded_down_to(&right) => Some(0.into()),
            Mod if divides => left.exact_quotient(&right).map(|_| 0.into()),
            _ if divides => left.rounded_quotient(operator, &right),
            _ => None,
        };
        match cancelled {
            Some(cancelled) => cancelled,
            None if (&left, &right) == (old_left, old_right) => self.clone(),
            None => Self::binary(operator, left, right),
        }
    }

    /// Whether this is `x - x mod modulus`.
    fn is_rounded_down_to(&self, modulus: &Self) -> bool {
        let matches = || {
            let (whole, negated) = self.as_binary(Add)?;
            let (remainder, factor) = negated.as_binary(Mul)?;
            Some(factor.as_constant()? == -1 && remainder.as_binary(Mod)? == (whole, modulus))
        };
        matches() == Some(true)
    }

    /// The quotient by `symbol`, if that divides all terms but one that `operator` already rounds.
    /// Two divisions that round the same way can be done in either order.
    fn rounded_quotient(&self, operator: AffineOperator, symbol: &Self) -> Option<Self> {
        match self.kind() {
            AffineKind::Binary(Add, left, right) => match right.exact_quotient(symbol) {
                Some(exact) => Some(left.rounded_quotient(operator, symbol)? + exact),
                None => {
                    Some(left.exact_quotient(symbol)? + right.rounded_quotient(operator, symbol)?)
                }
            },
            AffineKind::Binary(inner, left, right)
                if inner == operator && right.as_constant().is_none_or(|divisor| divisor > 0) =>
            {
                Some(Self::binary(
                    operator,
                    left.rounded_quotient(operator, symbol)?,
                    right.clone(),
                ))
            }
            _ => self.exact_quotient(symbol),
        }
    }

    fn exact_quotient(&self, symbol: &Self) -> Option<Self> {
        match self.kind() {
            _ if self == symbol => Some(1.into()),
            AffineKind::Constant(0) => Some(0.into()),
            AffineKind::Binary(operator @ (Add | Mod), left, right) => Some(Self::binary(
                operator,
                left.exact_quotient(symbol)?,
                right.exact_quotient(symbol)?,
            )),
            AffineKind::Binary(Mul, left, right) => match left.exact_quotient(symbol) {
                Some(quotient) => Some(quotient * right),
                None => Some(left * right.exact_quotient(symbol)?),
            },
            _ => None,
        }
    }
}
