//! [`AffineExpr`]: its representation, queries and substitution.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

/// An expression over dimensions and symbols. Cloning one is cheap.
///
/// Build one with `+`, `-`, `*`, [`floor_div`](Self::floor_div), [`ceil_div`](Self::ceil_div) and
/// [`modulo`](Self::modulo). Operations recurse over the expression, so code that grows one from
/// input must stop once it [`is_too_large`](Self::is_too_large).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(Arc<Node>),
}

/// The hash comes first, so that comparing unequal nodes stops at once.
#[derive(PartialEq, Eq)]
struct Node {
    hash: u64,
    operator: AffineOperator,
    left: AffineExpr,
    right: AffineExpr,
    depth: u32,
    size: u32,
    divisor: u64,
    symbolic: bool,
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// The outermost form of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineKind<'a> {
    /// `d0`.
    Dim(u32),
    /// `s0`.
    Symbol(u32),
    /// `5`.
    Constant(i64),
    /// An operator and its left and right operands.
    Binary(AffineOperator, &'a AffineExpr, &'a AffineExpr),
}

/// A binary operator. `a - b` is held as `a + b * -1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

/// A dimension or a symbol, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Variable {
    /// `d0`.
    Dim(u32),
    /// `s0`.
    Symbol(u32),
}

impl AffineOperator {
    /// The result for two numbers: none on overflow, division by zero, or a modulus below one.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let rounded = |up: bool| {
            let quotient = left.checked_div(right)?;
            let adjust = left % right != 0 && ((left < 0) == (right < 0)) == up;
            Some(quotient + i64::from(adjust) * if up { 1 } else { -1 })
        };
        match self {
            Self::Add => left.checked_add(right),
            Self::Mul => left.checked_mul(right),
            Self::Mod => (right >= 1).then(|| left.rem_euclid(right)),
            Self::FloorDiv => rounded(false),
            Self::CeilDiv => rounded(true),
        }
    }
}

impl AffineExpr {
    /// The greatest [`depth`](Self::depth) that is supported.
    pub(crate) const MAX_DEPTH: u32 = 1024;

    /// The greatest [`size`](Self::size) that is supported.
    pub(crate) const MAX_SIZE: u32 = 1 << 16;

    /// The dimension at this position.
    pub const fn dim(position: u32) -> Self {
        Self(Repr::Dim(position))
    }

    /// The symbol at this position.
    pub const fn symbol(position: u32) -> Self {
        Self(Repr::Symbol(position))
    }

    /// A constant.
    pub const fn constant(value: i64) -> Self {
        Self(Repr::Constant(value))
    }

    /// The outermost form.
    #[inline]
    pub fn kind(&self) -> AffineKind<'_> {
        match &self.0 {
            Repr::Dim(position) => AffineKind::Dim(*position),
            Repr::Symbol(position) => AffineKind::Symbol(*position),
            Repr::Constant(value) => AffineKind::Constant(*value),
            Repr::Binary(node) => AffineKind::Binary(node.operator, &node.left, &node.right),
        }
    }

    /// The value of a constant.
    pub fn as_constant(&self) -> Option<i64> {
        match self.0 {
            Repr::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The position of a lone dimension.
    pub fn as_dim(&self) -> Option<u32> {
        match self.0 {
            Repr::Dim(position) => Some(position),
            _ => None,
        }
    }

    /// A lone dimension or symbol.
    pub fn as_variable(&self) -> Option<Variable> {
        match self.0 {
            Repr::Dim(position) => Some(Variable::Dim(position)),
            Repr::Symbol(position) => Some(Variable::Symbol(position)),
            _ => None,
        }
    }

    /// The operands, if `operator` is the outermost one.
    pub fn as_binary(&self, operator: AffineOperator) -> Option<(&Self, &Self)> {
        let node = self.node().filter(|node| node.operator == operator)?;
        Some((&node.left, &node.right))
    }

    /// The number of levels: 1 for a variable or a constant.
    pub(crate) fn depth(&self) -> u32 {
        self.node().map_or(1, |node| node.depth)
    }

    /// The number of operators, variables and constants when written out.
    #[doc(hidden)]
    pub fn size(&self) -> u32 {
        self.node().map_or(1, |node| node.size)
    }

    /// Whether it is more than 1,024 levels deep, or has more than 65,536 parts.
    pub fn is_too_large(&self) -> bool {
        self.depth() > Self::MAX_DEPTH || self.size() > Self::MAX_SIZE
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic_or_constant(&self) -> bool {
        self.node()
            .map_or(self.as_dim().is_none(), |node| node.symbolic)
    }

    /// Whether every product has a constant factor, and every divisor and modulus is a constant.
    pub fn is_pure_affine(&self) -> bool {
        self.node().is_none_or(|node| {
            let linear = match node.operator {
                AffineOperator::Add => true,
                AffineOperator::Mul if node.left.as_constant().is_some() => true,
                _ => node.right.as_constant().is_some(),
            };
            linear && node.left.is_pure_affine() && node.right.is_pure_affine()
        })
    }

    /// The largest number known to divide every value of the expression; 0 for the constant 0.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.divisor,
            _ => 1,
        }
    }

    /// Calls `visit` on each occurrence of a variable, from left to right.
    pub fn for_each_variable(&self, visit: &mut impl FnMut(Variable)) {
        if let Some(node) = self.node() {
            node.left.for_each_variable(visit);
            node.right.for_each_variable(visit);
        } else if let Some(variable) = self.as_variable() {
            visit(variable);
        }
    }

    /// Whether `variable` occurs.
    pub fn uses(&self, variable: Variable) -> bool {
        let mut found = false;
        self.for_each_variable(&mut |other| found |= other == variable);
        found
    }

    /// The expression with each variable replaced by what `replacement` gives for it.
    pub fn substitute(&self, replacement: &mut impl FnMut(Variable) -> Self) -> Self {
        let Some(node) = self.node() else {
            return self.as_variable().map_or_else(|| self.clone(), replacement);
        };
        let left = node.left.substitute(replacement);
        let right = node.right.substitute(replacement);
        if left == node.left && right == node.right {
            return self.clone();
        }
        Self::binary(node.operator, left, right)
    }

    /// The expression with variables replaced by position. Those past a list's end stay.
    pub fn replace(&self, dims: &[Self], symbols: &[Self]) -> Self {
        self.substitute(&mut |variable| {
            variable
                .select(dims, symbols)
                .cloned()
                .unwrap_or_else(|| variable.into())
        })
    }

    /// The value at a point: none if a variable has no value or an operator has no result.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        self.evaluate_with(&|variable| variable.select(dims, symbols).copied())
    }

    pub(super) fn evaluate_with(&self, value: &impl Fn(Variable) -> Option<i64>) -> Option<i64> {
        match self.node() {
            Some(node) => node.operator.apply(
                node.left.evaluate_with(value)?,
                node.right.evaluate_with(value)?,
            ),
            None => self.as_constant().or_else(|| value(self.as_variable()?)),
        }
    }

    /// The operator applied with no simplification.
    pub(super) fn unsimplified(operator: AffineOperator, left: Self, right: Self) -> Self {
        let (of_left, of_right) = (left.largest_known_divisor(), right.largest_known_divisor());
        let divisor = match operator {
            AffineOperator::Add | AffineOperator::Mod => gcd(of_left, of_right),
            AffineOperator::Mul => of_left
                .checked_mul(of_right)
                .unwrap_or(of_left.max(of_right)),
            _ if right.as_constant().is_some_and(|value| value != 0) && of_left % of_right == 0 => {
                of_left / of_right
            }
            _ => 1,
        };
        Self(Repr::Binary(Arc::new(Node {
            hash: FxBuildHasher.hash_one((operator, &left, &right)),
            operator,
            depth: left.depth().max(right.depth()) + 1,
            size: left.size().saturating_add(right.size()).saturating_add(1),
            divisor,
            symbolic: left.is_symbolic_or_constant() && right.is_symbolic_or_constant(),
            left,
            right,
        })))
    }

    fn node(&self) -> Option<&Node> {
        match &self.0 {
            Repr::Binary(node) => Some(node),
            _ => None,
        }
    }
}

impl Variable {
    /// The variable's place in a list of `dim_count` dimensions followed by the symbols.
    pub fn index(self, dim_count: u32) -> usize {
        match self {
            Self::Dim(position) => position as usize,
            Self::Symbol(position) => dim_count as usize + position as usize,
        }
    }

    fn select<'a, T>(self, dims: &'a [T], symbols: &'a [T]) -> Option<&'a T> {
        match self {
            Self::Dim(position) => dims.get(position as usize),
            Self::Symbol(position) => symbols.get(position as usize),
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &AffineExpr) -> Self {
        expr.clone()
    }
}

impl From<Variable> for AffineExpr {
    fn from(variable: Variable) -> Self {
        match variable {
            Variable::Dim(position) => Self::dim(position),
            Variable::Symbol(position) => Self::symbol(position),
        }
    }
}

pub(super) fn gcd(mut left: u64, mut right: u64) -> u64 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}
