//! Simplifies `linalg.pack` and `linalg.unpack`.

use toy_ir::{Attr, Builder, DYNAMIC, Folded, Ir, Op, OpFoldResult, Rewritten, Shape};

use super::fills::{filler, replace_with_fill};
use crate::linalg::relayout::{Tiling, verify_types};
use crate::linalg::{PackOp, UnPackOp};
use crate::shaped::rewrite::{maker, splat_element};
use crate::shaped::{absorb_constants, shape_of};
use crate::tensor::canonicalize::{
    best_known, fold_splat, follow_destinations, refine, set_operand,
};

/// The positions among the operands of the plain tensor and of the packed one.
fn sides(ir: &Ir, op: Op) -> [usize; 2] {
    if op.is::<PackOp>(ir) { [0, 1] } else { [1, 0] }
}

/// The op's tiling, with numbers for the sizes that are constants.
fn tiling(ir: &Ir, op: Op) -> Option<Tiling> {
    let mut tiling =
        Tiling::of(ir, op, shape_of(ir, op.operand(ir, sides(ir, op)[0])).len()).ok()?;
    absorb_constants(ir, &mut tiling.sizes, |size| size > 0);
    Some(tiling)
}

/// Folds the op on a splat, and where it undoes the op before it.
pub(in crate::linalg) fn fold_relayout(ir: &Ir, op: Op) -> Option<Folded> {
    let (source, ty, pack) = (
        op.operand(ir, 0),
        op.result_at(ir, 0).ty(ir),
        op.cast::<PackOp>(ir),
    );
    let padding = pack.and_then(|it| it.padding_value(ir));
    if padding.is_none_or(|it| it.constant(ir) == splat_element(ir, source))
        && let Some(splat) = fold_splat(ir, op)
    {
        return Some(splat);
    }
    let inner = maker(ir, source).filter(|inner| match pack {
        Some(_) => inner.is::<UnPackOp>(ir) && padding.is_none(),
        // A destination of unknown size may cut off more than the padding.
        None => inner.is::<PackOp>(ir) && ty.has_static_shape(ir),
    })?;
    let earlier = inner.operand(ir, 0);
    (earlier.ty(ir) == ty && tiling(ir, op)? == tiling(ir, inner)?).then_some(earlier.into())
}

/// Absorbs constants and casts. The two tensors tell each other the sizes of the dimensions that are not cut.
pub(in crate::linalg) fn sharpen_relayout(builder: &mut Builder, op: Op) -> Option<Rewritten> {
    let (mut tiling, sides) = (tiling(builder, op)?, sides(builder, op));
    let tensors = sides.map(|it| best_known(builder, op.operand(builder, it)));
    let mut shapes = tensors.map(|it| Shape::from(shape_of(builder, it)));
    let [plain, packed] = &mut shapes;
    for (outer, &dim) in tiling
        .outer
        .iter()
        .enumerate()
        .filter(|it| !tiling.inner.contains(it.1))
    {
        refine(&mut plain[dim], packed[outer])?;
        packed[outer] = plain[dim];
    }
    for (size, &stated) in tiling
        .sizes
        .iter_mut()
        .zip(&packed[plain.len()..])
        .filter(|it| *it.1 != DYNAMIC)
    {
        *size = size.constant(builder).unwrap_or(stated).into();
    }
    // As in MLIR, a size stays an operand for as long as the type has a `?` for it.
    let written = Tiling::of(builder, op, plain.len()).ok()?.sizes;
    for cut in (0..written.len()).filter(|cut| packed[plain.len() + cut] == DYNAMIC) {
        tiling.sizes[cut] = written[cut];
    }
    let types = [0, 1].map(|side| tensors[side].ty(builder).with_shape(builder, &shapes[side]));
    let may_pad = op
        .cast::<PackOp>(builder)
        .is_none_or(|it| it.padding_value(builder).is_some());
    verify_types(builder, op, &tiling, types, may_pad).ok()?;
    let mut changed = tiling.sizes != written;
    for side in sides {
        changed |= set_operand(builder, op, sides[side], tensors[side], &shapes[side]);
    }
    let (numbers, operands) = OpFoldResult::split(&changed.then_some(tiling)?.sizes);
    let numbers = Attr::i64_array(builder, &numbers);
    builder.set_attribute(op, "static_inner_tiles", Some(numbers));
    let group = op.kind(builder).decl().operands.len() - 1;
    builder.set_operand_group(op, group, &operands);
    follow_destinations(builder, op);
    Some(Rewritten)
}

impl PackOp {
    /// Full tiles need no padding.
    pub(in crate::linalg) fn drop_padding(self, builder: &mut Builder) -> Option<Rewritten> {
        self.padding_value(builder)?;
        let (tiling, shape) = (
            tiling(builder, *self)?,
            shape_of(builder, self.source(builder)),
        );
        let is_full = |(&dim, size): (&usize, &OpFoldResult)| {
            shape[dim] != DYNAMIC
                && size
                    .constant(builder)
                    .is_some_and(|size| shape[dim] % size == 0)
        };
        tiling
            .inner
            .iter()
            .zip(&tiling.sizes)
            .all(is_full)
            .then(|| self.set_padding_value(builder, None))?;
        Some(Rewritten)
    }

    pub(in crate::linalg) fn fill_tiles(self, builder: &mut Builder) -> Option<Rewritten> {
        let scalar = filler(builder, self.source(builder))?;
        self.padding_value(builder)
            .is_none_or(|it| it == scalar)
            .then(|| replace_with_fill(builder, *self, scalar))?
    }
}
