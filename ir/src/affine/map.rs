//! [`AffineMap`].

use std::sync::Arc;

use super::{AffineExpr, Variable};

/// A list of affine expressions over dimensions and symbols. Cloning one is cheap.
///
/// Its inputs are its dimensions followed by its symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    dim_count: u32,
    symbol_count: u32,
    results: Arc<[AffineExpr]>,
}

impl AffineMap {
    /// A map. The results must use no variable beyond the counts.
    pub fn new(
        dim_count: u32,
        symbol_count: u32,
        results: impl IntoIterator<Item = AffineExpr>,
    ) -> Self {
        let results = results.into_iter().collect();
        Self {
            dim_count,
            symbol_count,
            results,
        }
    }

    /// `(d0, d1) -> (d0, d1)`.
    pub fn identity(dim_count: u32) -> Self {
        Self::new(dim_count, 0, (0..dim_count).map(AffineExpr::dim))
    }

    /// `()[s0] -> (s0)`.
    #[doc(hidden)]
    pub fn symbol_identity() -> Self {
        Self::new(0, 1, [AffineExpr::symbol(0)])
    }

    /// `() -> (value)`.
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, [value.into()])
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

    /// The results.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// The map with the same inputs and other results.
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.dim_count, self.symbol_count, results)
    }

    /// The value of the only result, if it is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        match self.results() {
            [result] => result.as_constant(),
            _ => None,
        }
    }

    /// Whether the results are the dimensions, in order.
    pub fn is_identity(&self) -> bool {
        self.results
            .iter()
            .map(AffineExpr::as_dim)
            .eq((0..self.dim_count).map(Some))
    }

    /// Whether there are no symbols and the results are distinct dimensions.
    pub fn is_projected_permutation(&self) -> bool {
        let mut seen = vec![false; self.dim_count as usize];
        let mut is_new = |dim: u32| !std::mem::replace(&mut seen[dim as usize], true);
        self.symbol_count == 0
            && self
                .results
                .iter()
                .all(|result| result.as_dim().is_some_and(&mut is_new))
    }

    /// Whether there are no symbols and the results are the dimensions, in any order.
    pub fn is_permutation(&self) -> bool {
        self.results.len() == self.dim_count as usize && self.is_projected_permutation()
    }

    /// Whether some result [is too large](AffineExpr::is_too_large).
    pub fn is_too_large(&self) -> bool {
        self.results.iter().any(AffineExpr::is_too_large)
    }

    /// The map over new inputs, with variables [replaced](AffineExpr::replace) by position.
    pub fn replace(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        dim_count: u32,
        symbol_count: u32,
    ) -> Self {
        let results = self
            .results
            .iter()
            .map(|result| result.replace(dims, symbols));
        Self::new(dim_count, symbol_count, results)
    }

    /// This map applied to the results of `inner`, whose symbols come after this map's.
    ///
    /// None unless `inner` has a result for each dimension and the outcome is within the limits.
    pub fn compose(&self, inner: &Self) -> Option<Self> {
        if inner.results.len() != self.dim_count as usize {
            return None;
        }
        let symbol_count = self.symbol_count + inner.symbol_count;
        let shifted: Vec<_> = (self.symbol_count..symbol_count)
            .map(AffineExpr::symbol)
            .collect();
        let inner = inner.replace(&[], &shifted, inner.dim_count, symbol_count);
        Some(self.replace(inner.results(), &[], inner.dim_count, symbol_count))
            .filter(|composed| !composed.is_too_large())
    }

    /// The map with each result [simplified](AffineExpr::simplify).
    pub fn simplify(&self) -> Self {
        self.with_results(self.results.iter().map(AffineExpr::simplify))
    }

    /// The results for these inputs, if each [has a value](AffineExpr::evaluate).
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dims, symbols) = inputs.split_at_checked(self.dim_count as usize)?;
        self.results
            .iter()
            .map(|result| result.evaluate(dims, symbols))
            .collect()
    }

    /// The map with a constant for each result that the known inputs decide.
    pub fn fold_constants(&self, inputs: &[Option<i64>]) -> Self {
        let value = |variable: Variable| *inputs.get(variable.index(self.dim_count))?;
        self.with_results(self.results.iter().map(|result| {
            result
                .evaluate_with(&value)
                .map_or_else(|| result.clone(), AffineExpr::constant)
        }))
    }

    /// For each input, whether some result uses it.
    pub fn used_inputs(&self) -> Vec<bool> {
        let mut used = vec![false; self.input_count()];
        for result in self.results() {
            result.for_each_variable(&mut |variable| used[variable.index(self.dim_count)] = true);
        }
        used
    }
}
