//! Simplifies the ops that make masks, and `vector.mask`.

use toy_ir::{
    Attr, Builder, Fold, Folded, Ir, Op, OpFoldResult, Rewritten, Shape, Type, Value, Values,
};

use crate::arith::uniform;
use crate::arith::{self, constant_i64};
use crate::shaped::Extents;
use crate::shaped::rewrite::{all_static, made_by, replace, splat_element};
use crate::vector::types::dims;
use crate::vector::{
    ConstantMaskOp, CreateMaskOp, Dimension, ExtractOp, ExtractStridedSliceOp, MaskOp, ShapeCastOp,
    TransposeOp, VectorScaleOp, dimensions,
};

/// Whether a mask is surely set in all of its lanes, or surely in none.
pub(super) fn uniform_mask(ir: &Ir, mask: Value) -> Option<bool> {
    splat_element(ir, mask)?.as_bool(ir)
}

impl Fold for ConstantMaskOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (ty, bounds) = (self.result(ir).ty(ir), self.mask_dim_sizes(ir));
        let is_set = !bounds.contains(&0);
        let is_uniform = !is_set
            || ty
                .shape(ir)?
                .iter()
                .zip(bounds)
                .all(|(size, bound)| size == bound);
        is_uniform
            .then(|| Attr::splat(ir, ty, Attr::boolean(ir, is_set)))?
            .map(Folded::Constant)
    }
}

/// What `vector.constant_mask` would take for this operand of `vector.create_mask`, if it can say the same.
fn constant_bound(ir: &Ir, bound: Value, dim: Dimension) -> Option<i64> {
    if let Some(bound) = constant_i64(ir, bound) {
        return (bound <= 0 || !dim.is_scalable).then_some(bound.clamp(0, dim.size));
    }
    let product = made_by::<arith::MulIOp>(ir, bound)?;
    made_by::<VectorScaleOp>(ir, product.lhs(ir))?;
    constant_i64(ir, product.rhs(ir)).filter(|&factor| factor == dim.size)
}

/// Builds a mask. Its bounds are all numbers, as for `vector.constant_mask`, or all operands.
fn build_mask(builder: &mut Builder, ty: Type, bounds: &[OpFoldResult]) -> Value {
    match all_static(bounds) {
        Some(numbers) if numbers.contains(&0) => {
            ConstantMaskOp::build(builder, ty, &vec![0; numbers.len()][..])
        }
        Some(numbers) => ConstantMaskOp::build(builder, ty, &numbers[..]),
        None => CreateMaskOp::build(builder, ty, &OpFoldResult::split(bounds).1),
    }
}

impl CreateMaskOp {
    pub(in crate::vector) fn absorb_constants(self, builder: &mut Builder) -> Option<Rewritten> {
        let ty = self.result(builder).ty(builder);
        let shape = dimensions(builder, ty)
            .into_iter()
            .chain([Dimension::fixed(1)]);
        let known: Vec<_> = self
            .bounds(builder)
            .iter()
            .zip(shape)
            .map(|(&it, dim)| constant_bound(builder, it, dim))
            .collect();
        (known.contains(&Some(0)) || !known.contains(&None)).then_some(())?;
        let bounds: Extents = known.into_iter().map(|it| it.unwrap_or(0).into()).collect();
        let mask = build_mask(builder, ty, &bounds);
        replace(builder, *self, mask)
    }
}

/// Makes the mask that an op takes from another one directly.
pub(in crate::vector) fn move_mask(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (source, ty) = (op.operand(builder, 0), op.result_at(builder, 0).ty(builder));
    let mut bounds: Extents = match made_by::<ConstantMaskOp>(builder, source) {
        Some(mask) => mask
            .mask_dim_sizes(builder)
            .iter()
            .map(|&it| it.into())
            .collect(),
        None => made_by::<CreateMaskOp>(builder, source)?
            .bounds(builder)
            .iter()
            .map(|&it| it.into())
            .collect(),
    };
    let (from, to) = (dims(builder, source), dimensions(builder, ty));
    // Whether the mask may be set at an index that is within the dimension.
    let reaches = |dim: usize, index: OpFoldResult| match (bounds[dim].constant(builder)?, index) {
        (bound, OpFoldResult::Static(index)) => Some(index < bound),
        (bound, _) => (bound >= from[dim].size && !from[dim].is_scalable).then_some(true),
    };
    let mut is_empty = false;
    if from.is_empty() {
        return None;
    } else if let Some(transpose) = op.cast::<TransposeOp>(builder) {
        bounds = transpose
            .permutation(builder)
            .iter()
            .map(|&dim| bounds[dim as usize])
            .collect();
    } else if let Some(slice) = op.cast::<ExtractStridedSliceOp>(builder) {
        let start: Shape = slice.full_start(builder);
        for dim in 0..from.len() {
            match &mut bounds[dim] {
                OpFoldResult::Static(bound) => {
                    *bound = (*bound - start[dim]).clamp(0, to[dim].size)
                }
                // To subtract from an operand could wrap round.
                OpFoldResult::Dynamic(_) => (start[dim] == 0).then_some(())?,
            }
        }
    } else if let Some(extract) = op
        .cast::<ExtractOp>(builder)
        .filter(|it| !it.is_boxed(builder))
    {
        let reached: Vec<_> = (0..)
            .zip(extract.position(builder))
            .map(|(dim, index)| reaches(dim, index))
            .collect();
        is_empty = reached.contains(&Some(false));
        (is_empty || !reached.contains(&None)).then_some(())?;
        bounds.drain(..reached.len());
    } else {
        let dropped = from
            .strip_prefix(&to[..])
            .filter(|_| op.is::<ShapeCastOp>(builder))?;
        let is_set = |dim| from[dim] == Dimension::fixed(1) && reaches(dim, 0.into()) == Some(true);
        (to.len()..to.len() + dropped.len())
            .all(is_set)
            .then_some(())?;
        bounds.truncate(to.len());
    }
    let mask = if is_empty || bounds.is_empty() {
        let constant = uniform(builder, ty, Attr::boolean(builder, !is_empty))?;
        arith::constant(builder, constant)
    } else {
        build_mask(builder, ty, &bounds)
    };
    replace(builder, op, mask)
}

impl MaskOp {
    /// Erases a mask that holds no op, or that is set everywhere.
    pub(in crate::vector) fn unmask(self, builder: &mut Builder) -> Option<Rewritten> {
        let (mask, mut results) = (
            self.mask(builder),
            Values::from(self.end(builder).operands(builder)),
        );
        results
            .iter()
            .all(|it| it.defining_op(builder) != Some(*self))
            .then_some(())?;
        match (self.masked_op(builder), self.passthru(builder)) {
            (Some(masked), _) => {
                _ = (uniform_mask(builder, mask) == Some(true)).then(|| builder.insert(masked))?
            }
            (None, Some(passthru)) => {
                let &[value] = &results[..] else {
                    return None;
                };
                let ty = Some(value.ty(builder))
                    .filter(|&ty| ty == passthru.ty(builder) && ty.is_vector(builder))?;
                (dimensions(builder, ty) == dims(builder, mask)).then_some(())?;
                results[0] = arith::SelectOp::build(builder, mask, value, passthru);
            }
            (None, None) => {}
        }
        builder.replace_op(*self, results);
        Some(Rewritten)
    }
}
