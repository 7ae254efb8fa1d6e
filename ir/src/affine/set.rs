//! [`IntegerSet`].

use std::sync::Arc;

use super::{AffineExpr, AffineMap};

/// The points at which some affine constraints hold. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    dim_count: u32,
    symbol_count: u32,
    constraints: Arc<[AffineConstraint]>,
}

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

impl IntegerSet {
    /// A set. As in MLIR, having no constraint is written as the constraint `0 == 0`.
    pub fn new(
        dim_count: u32,
        symbol_count: u32,
        constraints: impl IntoIterator<Item = AffineConstraint>,
    ) -> Self {
        let mut constraints: Arc<[_]> = constraints.into_iter().collect();
        if constraints.is_empty() {
            constraints = [AffineConstraint {
                expr: 0.into(),
                is_equality: true,
            }]
            .into();
        }
        Self {
            dim_count,
            symbol_count,
            constraints,
        }
    }

    /// The number of dimensions.
    pub fn dim_count(&self) -> u32 {
        self.dim_count
    }

    /// The number of symbols.
    pub fn symbol_count(&self) -> u32 {
        self.symbol_count
    }

    /// The number of dimensions and symbols.
    pub fn input_count(&self) -> usize {
        self.dim_count as usize + self.symbol_count as usize
    }

    /// The constraints.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }

    /// The constraints' expressions as a map, so that what transforms maps can transform sets.
    pub fn to_map(&self) -> AffineMap {
        let results = self
            .constraints
            .iter()
            .map(|constraint| constraint.expr.clone());
        AffineMap::new(self.dim_count, self.symbol_count, results)
    }

    /// The set with the inputs of `map`, and its results in place of the constraints' expressions.
    pub fn with_map(&self, map: &AffineMap) -> Self {
        let constraints = self
            .constraints
            .iter()
            .zip(map.results())
            .map(|(old, expr)| AffineConstraint {
                expr: expr.clone(),
                is_equality: old.is_equality,
            });
        Self::new(map.dim_count(), map.symbol_count(), constraints)
    }
}
