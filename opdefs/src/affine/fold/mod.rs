//! Folders and canonicalizations. They make the same choices as MLIR's, in the same order.

mod control;
mod digits;
mod extremum;
mod ranges;

use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator, Variable};
use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, Rewritten, Value};

pub(super) use extremum::{Extreme, fold_extremum, simplify_extremum};

use super::roles::Role;
use super::{
    AffineAccessOpInterface, AffineApplyOp, AffineLoadOp, AffineMinOp, AffineValueMap, Intervals,
    slots,
};
use crate::{memref, ub};

/// Composes the op's map with those of its operands, and simplifies it by what loops say of them.
pub(super) fn simplify_map(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    if let Some(access) = op.cast::<AffineAccessOpInterface>(builder)
        && is_plain(builder, access.map(builder), access.map_operands(builder))
    {
        return None;
    }
    let changed = slots::update(builder, op, |ir, _, applied| {
        if is_plain(ir, &applied.map, &applied.operands) {
            return;
        }
        compose(ir, applied);
        applied.canonicalize(ir);
        ranges::simplify(ir, applied);
    });
    changed.then(|| rewritten(builder, op))
}

/// Composes `applied`, unless that makes it divide a number that overflows. Collecting terms can:
/// it turns `(a mod 3 + b mod 3) mod 3` into `(a + b) mod 3`.
pub(super) fn compose(ir: &Ir, applied: &mut AffineValueMap) {
    let old = applied.clone();
    applied.compose(ir);
    if *applied != old
        && applied.map.results().iter().any(ranges::divides)
        && may_divide_overflow(ir, applied)
        && !may_divide_overflow(ir, &old)
    {
        *applied = old;
    }
}

fn may_divide_overflow(ir: &Ir, applied: &AffineValueMap) -> bool {
    let mut intervals = Intervals::new(ir);
    for result in applied.map.results() {
        intervals.of_expr(result, applied);
    }
    intervals.may_divide_overflow
}

/// Whether the map only scales and shifts distinct induction variables, each of which it uses. Most
/// subscripts are like that, and nothing can simplify them.
fn is_plain(ir: &Ir, map: &AffineMap, operands: &[Value]) -> bool {
    if map.symbol_count() > 0 || operands.len() > 8 {
        return false;
    }
    let used = map.results().iter().try_fold(0u32, |used, result| {
        if result.as_constant().is_some() {
            return Some(used);
        }
        let scaled = without_constant(result, AffineOperator::Add);
        Some(used | 1 << without_constant(scaled, AffineOperator::Mul).as_dim()?)
    });
    let is_own_variable = |(index, &operand): (usize, &Value)| {
        operand.defining_op(ir).is_none()
            && !operands[..index].contains(&operand)
            && Role::of(ir, operand) == Some(Role::Dimension)
    };
    used == Some((1 << operands.len()) - 1) && operands.iter().enumerate().all(is_own_variable)
}

/// The left operand if `expr` applies `operator` to that and a constant, and else `expr`.
fn without_constant(expr: &AffineExpr, operator: AffineOperator) -> &AffineExpr {
    let operands = expr.as_binary(operator);
    let operands = operands.filter(|(_, right)| right.as_constant().is_some());
    operands.map_or(expr, |(left, _)| left)
}

/// Ends a rewrite in place. MLIR builds a new op instead, which has no discardable attributes.
fn rewritten(ir: &mut Ir, op: Op) -> Rewritten {
    if !op.attributes(ir).is_empty() {
        let empty = Attr::dictionary(ir, []);
        ir.set_attribute_dictionary(op, empty);
    }
    Rewritten
}

fn integers(ir: &Ir, constants: &[Option<Attr>]) -> Vec<Option<i64>> {
    constants
        .iter()
        .map(|constant| constant.and_then(|constant| constant.as_i64(ir)))
        .collect()
}

impl Fold for AffineApplyOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let map = self.map(ir);
        if let Some(variable) = map.results()[0].as_variable() {
            return Some(self.operand(ir, variable.index(map.dim_count())).into());
        }
        if has_dimension_as_symbol(ir, self) {
            return Some(legalize(ir, self));
        }
        let inputs = integers(ir, constants);
        let known = |variable: Variable| inputs[variable.index(map.dim_count())];
        match evaluate(&map.results()[0], &known) {
            Ok(value) => Some(Attr::index(ir, value?).into()),
            Err(DivisionByZero) => Some(Folded::Constant(*ub::PoisonAttr::new(ir))),
        }
    }
}

/// Mends each `affine.apply` within `root` that has got a mere dimension in a symbol's place.
///
/// The op takes any other index there, so it becomes invalid when such an index is replaced with a loop's
/// counter. Its folder mends it, so only a pass that does not fold needs to call this afterwards.
pub fn legalize_symbols(ir: &mut Ir, root: Op) {
    for op in Vec::from_iter(root.walk(ir).filter_map(|op| op.cast::<AffineApplyOp>(ir))) {
        if has_dimension_as_symbol(ir, op) {
            Builder::new(ir).fold(*op);
        }
    }
}

fn has_dimension_as_symbol(ir: &Ir, op: AffineApplyOp) -> bool {
    let symbols = &op.map_operands(ir)[op.map(ir).dim_count() as usize..];
    (symbols.iter()).any(|&symbol| Role::of(ir, symbol) == Some(Role::Dimension))
}

/// Makes dimensions of such symbols. If the map would then multiply or divide by a dimension, a minimum
/// of one value takes the op's place. That is the one op which a folder makes, and only for invalid IR.
fn legalize(ir: &mut Ir, op: AffineApplyOp) -> Folded {
    slots::update(ir, *op, |ir, _, applied| applied.canonicalize(ir));
    if !has_dimension_as_symbol(ir, op) {
        return Folded::InPlace;
    }
    let AffineValueMap { map, operands } =
        AffineValueMap::new(op.map(ir).clone(), op.map_operands(ir));
    AffineMinOp::build(&mut Builder::before(ir, *op), map, &operands).into()
}

struct DivisionByZero;

/// The value of `expr`, if the known variables decide it and it fits.
fn evaluate(
    expr: &AffineExpr,
    known: &impl Fn(Variable) -> Option<i64>,
) -> Result<Option<i64>, DivisionByZero> {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        return Ok(expr.as_constant().or_else(|| known(expr.as_variable()?)));
    };
    match evaluate(left, known)?.zip(evaluate(right, known)?) {
        Some((_, 0)) if !matches!(operator, AffineOperator::Add | AffineOperator::Mul) => {
            Err(DivisionByZero)
        }
        operands => Ok(operands.and_then(|(left, right)| operator.apply(left, right))),
    }
}

impl Fold for AffineLoadOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        memref::bypass_casts(ir, *self, 0).or_else(|| constant_element(ir, self).map(Folded::from))
    }
}

/// The element that `load` reads, if it is of a constant global.
fn constant_element(ir: &Ir, load: AffineLoadOp) -> Option<Attr> {
    let reference = load.memref(ir).defined_by::<memref::GetGlobalOp>(ir)?;
    let global = reference
        .resolve_symbol(ir, reference.name_attr(ir))?
        .cast::<memref::GlobalOp>(ir)?;
    let elements = global
        .initial_value(ir)
        .filter(|_| global.constant(ir))?
        .as_dense(ir)?;
    elements.splat_value(ir).or_else(|| {
        let mut subscripts = load.map(ir).results().iter().zip(elements.ty().shape(ir)?);
        let offset = subscripts.try_fold(0, |offset, (subscript, &size)| {
            Some(
                offset * size
                    + subscript
                        .as_constant()
                        .filter(|index| (0..size).contains(index))?,
            )
        })?;
        elements.get(ir, offset as usize)
    })
}
