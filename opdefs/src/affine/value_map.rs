//! A map together with its operands, and how the two are simplified together.

use rustc_hash::FxHashMap;
use toy_ir::OpFoldResult;
use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator, Variable};
use toy_ir::{Ir, Value, Values};

use super::roles::Role;
use super::{AffineApplyOp, AffineDelinearizeIndexOp};
use crate::arith;

/// The most ops that one composition takes in. What is left waits for the next.
const MAX_COMPOSED: usize = 64;
/// Composition stops before an expression grows past this size.
const MAX_COMPOSED_SIZE: u32 = 192;

/// A map with more inputs takes in no other, since each that it took in would copy them all.
const MAX_COMPOSED_INPUTS: usize = 256;

/// An affine map applied to values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AffineValueMap {
    /// The map.
    pub map: AffineMap,
    /// Its dimensions, then its symbols.
    pub operands: Values,
}

impl AffineValueMap {
    /// `map` applied to `operands`, of which there is one for each input.
    pub fn new(map: AffineMap, operands: &[Value]) -> Self {
        Self {
            map,
            operands: operands.into(),
        }
    }

    /// One constant result.
    pub fn constant(value: i64) -> Self {
        Self::new(AffineMap::constant(value), &[])
    }

    /// The results of this map and then those of `other`, over the operands of both.
    #[doc(hidden)]
    pub fn joined(&self, other: &Self) -> Self {
        let (mut joined, more) = self.extended(other);
        joined.map = joined
            .map
            .with_results(self.map.results().iter().cloned().chain(more));
        joined
    }

    /// The value that a variable of the map stands for.
    pub fn operand(&self, variable: Variable) -> Value {
        self.operands[variable.index(self.map.dim_count())]
    }

    /// Takes in the `affine.apply` ops that define the operands, [canonicalizes](Self::canonicalize),
    /// and collects like terms. A very long chain of ops is taken in only in part.
    pub fn compose(&mut self, ir: &Ir) {
        let rounds = if self.is_wide() { 0 } else { MAX_COMPOSED };
        for _ in 0..rounds {
            let Some(composed) = self
                .variables()
                .find_map(|variable| self.without(ir, variable))
            else {
                break;
            };
            *self = composed;
        }
        self.canonicalize(ir);
        self.map = self.map.simplify();
    }

    /// Makes symbols of the operands that can be, and dimensions of those that must be. Then puts
    /// constants into the map, and drops repeated and unused operands.
    pub fn canonicalize(&mut self, ir: &Ir) {
        if self.operands.is_empty() {
            return;
        }
        let roles: smallvec::SmallVec<[_; 8]> = self
            .operands
            .iter()
            .map(|&operand| Role::of(ir, operand))
            .collect();
        let is_own_dimension = |(index, operand)| {
            roles[index] == Some(Role::Dimension) && !self.operands[..index].contains(operand)
        };
        if self.map.symbol_count() == 0
            && !roles.spilled()
            && self.operands.iter().enumerate().all(is_own_dimension)
            && !self.map.used_inputs().contains(&false)
        {
            return;
        }
        // As a dimension, a symbol may make a product or a quotient that no map can hold.
        let demoted = self.regrouped(ir, &roles, true);
        *self = if is_affine(&demoted.map) {
            demoted
        } else {
            self.regrouped(ir, &roles, false)
        };
    }

    /// Whether it has too many inputs to take in other maps.
    pub(super) fn is_wide(&self) -> bool {
        self.operands.len() > MAX_COMPOSED_INPUTS
    }

    /// Changes the map so that each symbol's operand is a valid symbol, as `affine.apply` requires.
    /// Returns whether that could be done.
    pub(super) fn make_applicable(&mut self, ir: &Ir) -> bool {
        let is_applicable = |applied: &Self| {
            let symbols = &applied.operands[applied.map.dim_count() as usize..];
            symbols
                .iter()
                .all(|&symbol| Role::of(ir, symbol) != Some(Role::Dimension))
        };
        is_applicable(self) || {
            self.canonicalize(ir);
            is_applicable(self)
        }
    }

    fn regrouped(&self, ir: &Ir, roles: &[Option<Role>], demotes: bool) -> Self {
        let (dim_count, used) = (self.map.dim_count() as usize, self.map.used_inputs());
        let is_symbol = |input: usize| match roles[input] {
            Some(Role::Symbol) => true,
            Some(Role::Dimension) if demotes => false,
            _ => input >= dim_count,
        };
        let (mut dims, mut symbols) = (Distinct::default(), Distinct::default());
        let mut exprs = vec![AffineExpr::constant(0); used.len()];
        // Operands that change their role come after those that keep it.
        for input in (0..used.len()).filter(|&input| used[input] && !is_symbol(input)) {
            exprs[input] = AffineExpr::dim(dims.position(self.operands[input]));
        }
        for input in (dim_count..used.len())
            .chain(0..dim_count)
            .filter(|&input| used[input] && is_symbol(input))
        {
            let operand = self.operands[input];
            exprs[input] = arith::constant_i64(ir, operand).map_or_else(
                || AffineExpr::symbol(symbols.position(operand)),
                AffineExpr::constant,
            );
        }
        let map = self.map.replace(
            &exprs[..dim_count],
            &exprs[dim_count..],
            dims.values.len() as u32,
            symbols.values.len() as u32,
        );
        Self {
            map,
            operands: dims.values.into_iter().chain(symbols.values).collect(),
        }
    }

    fn variables(&self) -> impl Iterator<Item = Variable> + use<> {
        (0..self.map.dim_count())
            .map(Variable::Dim)
            .chain((0..self.map.symbol_count()).map(Variable::Symbol))
    }

    /// This map with the inputs of `other` after its own, and the results of `other` over those.
    pub(super) fn extended(&self, other: &Self) -> (Self, Vec<AffineExpr>) {
        let (dim_count, symbol_count) = (self.map.dim_count(), self.map.symbol_count());
        let shift = &mut |variable| match variable {
            Variable::Dim(position) => AffineExpr::dim(dim_count + position),
            Variable::Symbol(position) => AffineExpr::symbol(symbol_count + position),
        };
        let results = other
            .map
            .results()
            .iter()
            .map(|result| result.substitute(shift))
            .collect();
        let (dims, symbols) = self.operands.split_at(dim_count as usize);
        let (more_dims, more_symbols) = other.operands.split_at(other.map.dim_count() as usize);
        let map = AffineMap::new(
            dim_count + other.map.dim_count(),
            symbol_count + other.map.symbol_count(),
            self.map.results().iter().cloned(),
        );
        (
            Self::new(map, &[dims, more_dims, symbols, more_symbols].concat()),
            results,
        )
    }

    /// The map in terms of what the operand for `variable` is computed from, if that is affine.
    fn without(&self, ir: &Ir, variable: Variable) -> Option<Self> {
        let op = self.operand(variable).defining_op(ir)?;
        if let Some(digits) = op.cast::<AffineDelinearizeIndexOp>(ir) {
            return self.without_digits(ir, digits, variable);
        }
        let apply = op.cast::<AffineApplyOp>(ir)?;
        if !self
            .map
            .results()
            .iter()
            .any(|result| result.uses(variable))
        {
            return None;
        }
        let mut inner = Self::new(apply.map(ir).clone(), apply.map_operands(ir));
        inner.canonicalize(ir);
        let (mut composed, results) = self.extended(&inner);
        // The size is judged beforehand, because substitution walks all that it makes.
        let added = u64::from(results[0].size() - 1);
        let fits = self.map.results().iter().all(|result| {
            let mut size = u64::from(result.size());
            result
                .for_each_variable(&mut |other| size += if other == variable { added } else { 0 });
            size <= u64::from(MAX_COMPOSED_SIZE.max(result.size()))
        });
        if !fits {
            return None;
        }
        let replace = &mut |other| {
            if other == variable {
                results[0].clone()
            } else {
                AffineExpr::from(other)
            }
        };
        composed.map = composed.map.with_results(
            self.map
                .results()
                .iter()
                .map(|result| result.substitute(replace)),
        );
        is_affine(&composed.map).then_some(composed)
    }

    /// The map with the index that `op` splits in place of each sum that puts it together again.
    fn without_digits(
        &self,
        ir: &Ir,
        op: AffineDelinearizeIndexOp,
        last: Variable,
    ) -> Option<Self> {
        if op.multi_index(ir).next_back() != Some(self.operand(last))
            || !op.dynamic_basis(ir).is_empty()
        {
            return None;
        }
        let (mut terms, mut stride, mut are_dims) = (Vec::new(), Some(1i64), true);
        for (digit, size) in op.multi_index(ir).zip(op.basis(ir)).rev() {
            let variable = self
                .variables()
                .filter(|&variable| self.operand(variable) == digit)
                .last()?;
            are_dims &= matches!(variable, Variable::Dim(_));
            terms.push(AffineExpr::from(variable) * stride?);
            stride = if let Some(OpFoldResult::Static(size)) = size {
                stride?.checked_mul(size)
            } else {
                None
            };
        }
        let identity = if are_dims {
            AffineMap::identity(1)
        } else {
            AffineMap::symbol_identity()
        };
        let (mut composed, whole) = self.extended(&Self::new(identity, &[op.linear_index(ir)]));
        composed.map = composed.map.with_results(
            self.map
                .results()
                .iter()
                .map(|result| replace_sum(result, &terms, &whole[0])),
        );
        (composed.map.results() != self.map.results()).then_some(composed)
    }
}

/// `expr` with `whole` in place of `terms`, in each sum that has them all.
fn replace_sum(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        return expr.clone();
    };
    let within = |part: &AffineExpr| replace_sum(part, terms, whole);
    if operator != AffineOperator::Add {
        return AffineExpr::binary(operator, within(left), within(right));
    }
    let (mut parts, mut first) = (vec![right], left);
    while let Some((left, right)) = first.as_binary(AffineOperator::Add) {
        parts.push(right);
        first = left;
    }
    parts.push(first);
    let mut start = AffineExpr::constant(0);
    if terms.iter().all(|term| parts.contains(&term)) {
        start = whole.clone();
        for term in terms {
            if let Some(position) = parts.iter().position(|&part| part == term) {
                parts.remove(position);
            }
        }
    }
    parts
        .into_iter()
        .rev()
        .fold(start, |sum, part| sum + within(part))
}

/// Whether no dimension is multiplied by another or divides anything, as MLIR's text requires.
fn is_affine(map: &AffineMap) -> bool {
    fn check(expr: &AffineExpr) -> bool {
        let AffineKind::Binary(operator, left, right) = expr.kind() else {
            return true;
        };
        let is_allowed = operator == AffineOperator::Add
            || right.is_symbolic_or_constant()
            || operator == AffineOperator::Mul && left.is_symbolic_or_constant();
        expr.is_symbolic_or_constant() || is_allowed && check(left) && check(right)
    }
    map.results().iter().all(check)
}

/// Values in the order of their first appearance.
#[derive(Default)]
struct Distinct {
    values: Values,
    positions: FxHashMap<Value, u32>,
}

impl Distinct {
    fn position(&mut self, value: Value) -> u32 {
        *self.positions.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }
}
