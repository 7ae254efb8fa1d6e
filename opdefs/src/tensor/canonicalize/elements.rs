//! Simplifies the ops that make tensors, and those that read and write elements.

use toy_ir::{
    Attr, Builder, Fold, Folded, Ir, Mapping, Op, OpFoldResult, Rewritten, Shape, Type, Value,
    Values,
};

use super::set_shape;
use crate::arith::{self, constant_i64};
use crate::shaped::rewrite::{
    REACH, flat_position, follow, made_by, maker, replace, splat_element,
};
use crate::shaped::{absorb_constants, is_size, shape_of};
use crate::tensor::elements::yielded;
use crate::tensor::{ExtractOp, FromElementsOp, GenerateOp, InsertOp, SplatOp};

/// Moves constant sizes into the type of an op whose last group of operands has one for each `?` in it.
pub(in crate::tensor) fn absorb_sizes(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (result, group) = (
        op.result_at(builder, 0),
        op.kind(builder).decl().operands.len() - 1,
    );
    let mut sizes = OpFoldResult::list(shape_of(builder, result), op.operand_group(builder, group));
    absorb_constants(builder, &mut sizes, is_size).then_some(())?;
    let (shape, operands) = OpFoldResult::split(&sizes);
    builder.set_operand_group(op, group, &operands);
    set_shape(builder, result, &shape);
    Some(Rewritten)
}

impl Fold for SplatOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        Attr::splat(ir, self.aggregate(ir).ty(ir), constants[0]?).map(Folded::Constant)
    }
}

impl Fold for FromElementsOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let elements: Vec<Attr> = constants.iter().copied().collect::<Option<_>>()?;
        Attr::dense_attrs(ir, self.result(ir).ty(ir), elements).map(Folded::Constant)
    }
}

fn surely_differ(ir: &Ir, left: &[Value], right: &[Value]) -> bool {
    std::iter::zip(left, right).any(|(&a, &b)| {
        constant_i64(ir, a)
            .zip(constant_i64(ir, b))
            .is_some_and(|(a, b)| a != b)
    })
}

impl Fold for ExtractOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (mut tensor, indices) = (self.tensor(ir), self.indices(ir));
        let past_others = follow(&tensor, |&tensor| {
            let insert = made_by::<InsertOp>(ir, tensor)?;
            surely_differ(ir, insert.indices(ir), indices).then(|| insert.dest(ir))
        });
        tensor = past_others.unwrap_or(tensor);
        let position = || {
            let index: Option<Shape> = indices.iter().map(|&it| constant_i64(ir, it)).collect();
            usize::try_from(flat_position(shape_of(ir, tensor), &index?)?).ok()
        };
        let op = maker(ir, tensor)?;
        Some(if let Some(insert) = op.cast::<InsertOp>(ir) {
            (insert.indices(ir) == indices)
                .then_some(insert.scalar(ir))?
                .into()
        } else if let Some(splat) = op.cast::<SplatOp>(ir) {
            splat.input(ir).into()
        } else if op.is::<FromElementsOp>(ir) {
            op.operand(ir, position()?).into()
        } else {
            let elements = tensor.constant(ir)?.as_dense(ir)?;
            elements
                .splat_value(ir)
                .or_else(|| elements.get(ir, position()?))?
                .into()
        })
    }
}

impl ExtractOp {
    /// Computes the one element that is wanted of a generated tensor, if that takes few ops and has no effect.
    pub(in crate::tensor) fn compute_element(self, builder: &mut Builder) -> Option<Rewritten> {
        let tensor = Some(self.tensor(builder)).filter(|it| it.has_one_use(builder))?;
        let generate = made_by::<GenerateOp>(builder, tensor)?;
        let (region, mut mapping) = (generate.body(builder), Mapping::new());
        let is_cheap =
            region.walk(builder).nth(REACH).is_none() && generate.is_effect_free(builder);
        let body = region
            .entry(builder)
            .filter(|_| is_cheap && !generate.contains(builder, *self))?;
        for (&counter, &index) in body.arguments(builder).iter().zip(self.indices(builder)) {
            mapping.map(counter, index);
        }
        let ops: Vec<Op> = body
            .ops(builder)
            .filter(|op| op.next(builder).is_some())
            .collect();
        ops.into_iter()
            .for_each(|op| _ = builder.insert_clone(op, &mut mapping));
        replace(builder, *self, mapping.value(yielded(builder, region)?))
    }

    /// Converts one index, and not a tensor of them.
    pub(in crate::tensor) fn cast_element(self, builder: &mut Builder) -> Option<Rewritten> {
        let source =
            made_by::<arith::IndexCastOp>(builder, self.tensor(builder))?.operand(builder, 0);
        let (ty, indices): (Type, _) = (
            self.result(builder).ty(builder),
            Values::from(self.indices(builder)),
        );
        (source.ty(builder).rank(builder) == Some(indices.len())).then_some(())?;
        let element = Self::build(builder, source, &indices);
        let element = arith::IndexCastOp::build(builder, ty, element);
        replace(builder, *self, element)
    }
}

impl Fold for InsertOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (dest, indices) = (self.dest(ir), self.indices(ir));
        let read = made_by::<ExtractOp>(ir, self.scalar(ir));
        if read.is_some_and(|it| it.tensor(ir) == dest && it.indices(ir) == indices)
            || constants[0].is_some() && constants[0] == splat_element(ir, dest)
        {
            return Some(dest.into());
        }
        let overwritten = made_by::<Self>(ir, dest)
            .filter(|it| it.indices(ir) == indices && dest.has_one_use(ir))?;
        let earlier = overwritten.dest(ir);
        self.set_dest(ir, earlier);
        Some(Folded::InPlace)
    }
}
