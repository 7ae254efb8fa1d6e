//! The simplifications that all the ops that only move elements have.

use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, Rewritten, Value, Values};

use crate::arith::uniform;
use crate::shaped::rewrite::{SMALL, made_by, replace, splat_element};
use crate::ub::{PoisonAttr, is_poison};
use crate::vector::types::dims;
use crate::vector::{
    BroadcastOp, ExtractOp, FromElementsOp, InsertOp, InsertStridedSliceOp, Lane, ShuffleOp,
    ToElementsOp, lanes,
};

/// The operands that are not indices.
fn sources(ir: &Ir, op: Op) -> &[Value] {
    let extract = op.cast::<ExtractOp>(ir).map(|it| it.dynamic_position(ir));
    let indices = extract.or(op.cast::<InsertOp>(ir).map(|it| it.dynamic_position(ir)));
    &op.operands(ir)[..op.operands(ir).len() - indices.map_or(0, <[_]>::len)]
}

fn element_count(ir: &Ir, value: Value) -> usize {
    let count = if value.ty(ir).is_vector(ir) {
        value.ty(ir).element_count(ir)
    } else {
        Some(1)
    };
    count.map_or(usize::MAX, |count| count as usize)
}

/// The op's [`lanes`], if they are few or its text has an entry for each.
fn few_lanes(ir: &Ir, op: Op) -> Option<Vec<Option<Lane>>> {
    let listed = op
        .cast::<ShuffleOp>(ir)
        .map_or(op.operands(ir).len(), |it| it.mask(ir).len());
    (element_count(ir, op.result_at(ir, 0)) <= SMALL.max(listed)).then(|| lanes(ir, op))?
}

/// The operand whose elements are just the op's, in order.
fn copied_operand(ir: &Ir, op: Op, lanes: &[Option<Lane>]) -> Option<Value> {
    let operand = lanes.first().copied()??.operand;
    let is_copy = (0..)
        .zip(lanes)
        .all(|(index, &lane)| lane == Some(Lane { operand, index }));
    Some(op.operand(ir, operand)).filter(|&it| is_copy && element_count(ir, it) == lanes.len())
}

fn is_poisoned(ir: &Ir, value: Value) -> bool {
    value.constant(ir).is_some_and(|it| is_poison(ir, it))
}

pub(super) fn poison(ir: &Ir) -> Folded {
    Folded::Constant(*PoisonAttr::new(ir))
}

/// Folds the op on poison, on splats of any size, and on small constants.
pub(in crate::vector) fn fold_moves(ir: &Ir, op: Op) -> Option<Folded> {
    let (sources, results) = (sources(ir, op), op.results(ir));
    sources
        .iter()
        .try_for_each(|it| it.constant(ir).map(drop))?;
    let Some(&first) = sources.iter().find(|&&it| !is_poisoned(ir, it)) else {
        return Some(Folded::Each(results.map(|_| poison(ir)).collect()));
    };
    let splat = splat_element(ir, first).filter(|&it| {
        sources
            .iter()
            .all(|&other| splat_element(ir, other) == Some(it))
    });
    if let Some(element) = splat {
        let each = results.map(|it| uniform(ir, it.ty(ir), element).map(Folded::Constant));
        return each.collect::<Option<_>>().map(Folded::Each);
    }
    // A broadcast is smaller than the constant that it would give.
    let lanes = (!op.is::<BroadcastOp>(ir)).then(|| few_lanes(ir, op))??;
    let element_at = |value: Value, index| match value.constant(ir)?.as_dense(ir) {
        Some(elements) => elements.get(ir, index),
        None => splat_element(ir, value).filter(|&it| !is_poison(ir, it)),
    };
    let element = |lane: &Option<Lane>| match lane.map(|it| (op.operand(ir, it.operand), it.index))
    {
        Some((source, index)) if !is_poisoned(ir, source) => element_at(source, index),
        // What a shuffle leaves open may be any element.
        _ => element_at(first, 0).filter(|_| op.is::<ShuffleOp>(ir)),
    };
    let constant = |(result, lanes): (Value, &[Option<Lane>])| {
        let (ty, elements) = (
            result.ty(ir),
            lanes.iter().map(element).collect::<Option<Vec<_>>>()?,
        );
        let constant = if ty.is_vector(ir) {
            Attr::dense_attrs(ir, ty, elements)?
        } else {
            elements[0]
        };
        Some(Folded::Constant(constant))
    };
    let parts = lanes.chunks(element_count(ir, op.result_at(ir, 0)));
    results
        .zip(parts)
        .map(constant)
        .collect::<Option<_>>()
        .map(Folded::Each)
}

/// The same, for an op that leaves its first operand as it is if it keeps its type.
pub(super) fn fold_moves_or_keep(ir: &Ir, op: Op) -> Option<Folded> {
    let source = op.operand(ir, 0);
    if source.ty(ir) == op.result_at(ir, 0).ty(ir) {
        return Some(source.into());
    }
    fold_moves(ir, op)
}

/// The scalar that is each element of `value`. A scalar is its own.
pub(super) fn repeated_scalar(ir: &Ir, value: Value) -> Option<Value> {
    let source = made_by::<BroadcastOp>(ir, value).map_or(value, |it| it.source(ir));
    (!source.ty(ir).is_vector(ir)).then_some(source)
}

/// Replaces the op with a `vector.broadcast` or a `vector.from_elements` of what its operands are made from.
pub(in crate::vector) fn simplify_moves(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (sources, result) = (sources(builder, op), op.result_at(builder, 0));
    let ty = Some(result.ty(builder)).filter(|ty| ty.is_vector(builder))?;
    let scalar = repeated_scalar(builder, sources[0]);
    let scalar = scalar.filter(|_| {
        sources
            .iter()
            .all(|&it| repeated_scalar(builder, it) == scalar)
    });
    let adds_units = || {
        let may_copy = op.is::<ShuffleOp>(builder)
            || op.is::<InsertOp>(builder)
            || op.is::<InsertStridedSliceOp>(builder);
        let source = copied_operand(builder, op, &may_copy.then(|| few_lanes(builder, op))??)?;
        dims(builder, result)
            .ends_with(&dims(builder, source))
            .then_some(source)
    };
    if let Some(source) = scalar.or_else(adds_units) {
        let vector = BroadcastOp::build(builder, ty, source);
        return replace(builder, op, vector);
    }
    let &[source] = sources else {
        return None;
    };
    let scalars = made_by::<FromElementsOp>(builder, source)?.elements(builder);
    let elements = few_lanes(builder, op)?
        .into_iter()
        .map(|lane| Some(scalars[lane?.index]));
    let elements: Values = elements.collect::<Option<_>>()?;
    let vector = FromElementsOp::build(builder, ty, &elements);
    replace(builder, op, vector)
}

impl Fold for FromElementsOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let elements = self.elements(ir);
        let parts = made_by::<ToElementsOp>(ir, elements[0]).filter(|it| {
            it.source(ir).ty(ir) == self.dest(ir).ty(ir)
                && it.elements(ir).eq(elements.iter().copied())
        });
        parts
            .map(|it| it.source(ir).into())
            .or_else(|| fold_moves(ir, *self))
    }
}

impl Fold for ToElementsOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.source(ir);
        if let Some(whole) = made_by::<FromElementsOp>(ir, source) {
            return Some(Folded::Each(
                whole.elements(ir).iter().map(|&it| it.into()).collect(),
            ));
        }
        let scalar = repeated_scalar(ir, source)
            .map(|it| Folded::Each(vec![it.into(); self.results(ir).len()]));
        scalar.or_else(|| fold_moves(ir, *self))
    }
}
