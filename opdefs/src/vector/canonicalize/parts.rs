//! Simplifies the ops that take a part of a vector, and those that replace one.

use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, OpFoldResult, Rewritten, Shape, Value, Values};

use super::moves::{fold_moves_or_keep, poison};
use crate::shaped::rewrite::{
    REACH, SMALL, all_static, flat_position, follow, made_by, maker, replace,
};
use crate::shaped::{Extents, shape_of};
use crate::vector::parts::POISON;
use crate::vector::types::dims;
use crate::vector::{
    BroadcastOp, Dimension, ExtractOp, ExtractStridedSliceOp, FromElementsOp, InsertOp,
    InsertStridedSliceOp, ShapeCastOp, ShuffleOp, TransposeOp, vector_type,
};

/// Makes it the position of a `vector.extract` or a `vector.insert`.
fn set_position(ir: &mut Ir, op: Op, position: &[OpFoldResult]) -> Option<Folded> {
    let (numbers, operands) = OpFoldResult::split(position);
    ir.set_attribute(op, "static_position", Some(Attr::i64_array(ir, &numbers)));
    ir.set_operand_group(op, op.kind(ir).decl().operands.len() - 1, &operands);
    Some(Folded::InPlace)
}

/// Makes constant indices static, and gives poison for one that is out of bounds.
fn fold_position(ir: &mut Ir, op: Op, whole: Value, old: &Extents) -> Option<Folded> {
    let mut new = old.clone();
    for (index, dim) in new.iter_mut().zip(dims(ir, whole)) {
        match index.constant(ir) {
            Some(number) if (0..dim.size).contains(&number) => *index = number.into(),
            Some(number) if number < 0 || !dim.is_scalable => return Some(poison(ir)),
            _ => {}
        }
    }
    (new != *old).then(|| set_position(ir, op, &new))?
}

fn shifted(index: OpFoldResult, offset: i64) -> Option<OpFoldResult> {
    match index {
        OpFoldResult::Static(number) => Some((number + offset).into()),
        OpFoldResult::Dynamic(_) => (offset == 0).then_some(index),
    }
}

/// A value, and indices for its leading dimensions.
type Place = (Value, Extents);

/// Where the op that makes a vector takes the part at these indices from, if it takes it as a whole.
fn earlier_place(ir: &Ir, (vector, at): &Place) -> Option<Place> {
    let op = maker(ir, *vector).filter(|_| vector.ty(ir).is_vector(ir))?;
    let (&source, shape) = (op.operands(ir).first()?, dims(ir, *vector));
    let (from, part) = (dims(ir, source), &shape[at.len()..]);
    if let Some(extract) = op.cast::<ExtractOp>(ir) {
        let outer = extract.position(ir);
        let fits = outer.len() + shape.len() == from.len() && !outer.contains(&POISON.into());
        fits.then(|| {
            (
                source,
                outer.into_iter().chain(at.iter().copied()).collect(),
            )
        })
    } else if let Some(insert) = op.cast::<InsertOp>(ir) {
        let written = insert.position(ir);
        let differ =
            |pair| matches!(pair, (&OpFoldResult::Static(a), &OpFoldResult::Static(b)) if a != b);
        if written.iter().zip(at).any(differ) {
            return Some((insert.dest(ir), at.clone()));
        }
        Some((source, at.strip_prefix(&written[..])?.into()))
    } else if let Some(insert) = op.cast::<InsertStridedSliceOp>(ir) {
        let (start, skipped) = (insert.start(ir), shape.len() - from.len());
        let inner: Shape = all_static(at)?
            .iter()
            .zip(start)
            .map(|(at, start)| at - start)
            .collect();
        let sizes = std::iter::repeat_n(1, skipped).chain(from.iter().map(|it| it.size));
        if inner
            .iter()
            .zip(sizes)
            .any(|(at, size)| !(0..size).contains(at))
        {
            return Some((insert.dest(ir), at.clone()));
        }
        let inner = inner.get(skipped..).filter(|_| from.ends_with(part))?;
        Some((source, inner.iter().map(|&it| it.into()).collect()))
    } else if op.is::<FromElementsOp>(ir) {
        let position = flat_position(
            shape_of(ir, *vector),
            &all_static(at).filter(|_| part.is_empty())?,
        )?;
        Some((op.operand(ir, position as usize), Extents::new()))
    } else if let Some(shuffle) = op.cast::<ShuffleOp>(ir) {
        let (mut at, count) = (at.clone(), from.first()?.size);
        let OpFoldResult::Static(index) = *at.first()? else {
            return None;
        };
        let index = Some(shuffle.mask(ir)[index as usize]).filter(|&it| it != POISON)?;
        at[0] = if index < count { index } else { index - count }.into();
        Some((op.operand(ir, usize::from(index >= count)), at))
    } else {
        let leading = from.strip_suffix(part)?;
        Some((
            source,
            leading_indices(ir, op, at, &shape[..at.len()], leading)?,
        ))
    }
}

/// For an op of one operand, turns indices into the dimensions `to` of its result into those into `from`. The other
/// dimensions of both have the same sizes.
fn leading_indices(
    ir: &Ir,
    op: Op,
    at: &Extents,
    to: &[Dimension],
    from: &[Dimension],
) -> Option<Extents> {
    const UNIT: Dimension = Dimension::fixed(1);
    if let Some(slice) = op.cast::<ExtractStridedSliceOp>(ir) {
        let start = slice.start(ir).into_iter().chain(std::iter::repeat(0));
        at.iter()
            .zip(start)
            .map(|(&at, start)| shifted(at, start))
            .collect()
    } else if let Some(transpose) = op.cast::<TransposeOp>(ir) {
        let (order, mut inner) = (transpose.permutation(ir), at.clone());
        (0..)
            .zip(order)
            .skip(at.len())
            .all(|(dim, &source)| dim == source)
            .then_some(())?;
        order
            .iter()
            .zip(at)
            .for_each(|(&dim, &index)| inner[dim as usize] = index);
        Some(inner)
    } else if op.is::<BroadcastOp>(ir) {
        let kept = at[at.len() - from.len()..].iter().zip(from);
        Some(
            kept.map(|(&index, &dim)| if dim == UNIT { 0.into() } else { index })
                .collect(),
        )
    } else if !op.is::<ShapeCastOp>(ir) {
        None
    } else if from
        .iter()
        .filter(|&&it| it != UNIT)
        .eq(to.iter().filter(|&&it| it != UNIT))
    {
        let mut kept = at.iter().zip(to).filter(|it| *it.1 != UNIT).map(|it| *it.0);
        from.iter()
            .map(|&dim| {
                if dim == UNIT {
                    Some(0.into())
                } else {
                    kept.next()
                }
            })
            .collect()
    } else {
        let sizes: Option<Shape> = to
            .iter()
            .map(|it| (!it.is_scalable).then_some(it.size))
            .collect();
        let (mut rest, mut inner) = (flat_position(&sizes?, &all_static(at)?)?, Extents::new());
        for dim in from.iter().rev() {
            inner.insert(0, (rest % dim.size).into());
            rest /= dim.size;
        }
        Some(inner)
    }
}

impl ExtractOp {
    /// Whether it gives one element as a vector of size 1.
    pub(super) fn is_boxed(self, ir: &Ir) -> bool {
        self.static_position(ir).len() + dims(ir, self.result(ir)).len()
            > dims(ir, self.source(ir)).len()
    }

    /// A part of a broadcast, within which the whole source is repeated, is a smaller broadcast.
    pub(in crate::vector) fn shrink_broadcast(self, builder: &mut Builder) -> Option<Rewritten> {
        let source = made_by::<BroadcastOp>(builder, self.source(builder))?.source(builder);
        let ty = self.result(builder).ty(builder);
        (dims(builder, source).len() <= ty.rank(builder)? && !self.is_boxed(builder))
            .then_some(())?;
        let vector = BroadcastOp::build(builder, ty, source);
        replace(builder, *self, vector)
    }
}

impl Fold for ExtractOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let place = (self.source(ir), self.position(ir));
        if let Some(folded) =
            fold_position(ir, *self, place.0, &place.1).or_else(|| fold_moves_or_keep(ir, *self))
        {
            return Some(folded);
        }
        let (source, position) =
            follow(&place, |it| earlier_place(ir, it)).filter(|_| !self.is_boxed(ir))?;
        if source.ty(ir) == self.result(ir).ty(ir) {
            return Some(source.into());
        }
        self.set_source(ir, source);
        set_position(ir, *self, &position)
    }
}

impl Fold for InsertOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (dest, position) = (self.dest(ir), self.position(ir));
        if let Some(folded) =
            fold_position(ir, *self, dest, &position).or_else(|| fold_moves_or_keep(ir, *self))
        {
            return Some(folded);
        }
        let read = made_by::<ExtractOp>(ir, self.value_to_store(ir));
        if read.is_some_and(|it| it.source(ir) == dest && it.position(ir) == position) {
            return Some(dest.into());
        }
        let earlier = made_by::<Self>(ir, dest)
            .filter(|it| it.position(ir).starts_with(&position))?
            .dest(ir);
        self.set_dest(ir, earlier);
        Some(Folded::InPlace)
    }
}

impl InsertOp {
    /// The last of a chain of insertions that give each element is one `vector.from_elements`.
    pub(in crate::vector) fn collect_elements(self, builder: &mut Builder) -> Option<Rewritten> {
        let (result, ty) = (self.result(builder), self.result(builder).ty(builder));
        let goes_on =
            result.has_one_use(builder) && result.users(builder).all(|it| it.is::<Self>(builder));
        let count = ty
            .element_count(builder)
            .filter(|&it| it <= SMALL as i64 && !goes_on && !ty.is_scalable(builder))?;
        let earlier = |it: &Self| {
            made_by::<Self>(builder, it.dest(builder))
                .filter(|_| it.dest(builder).has_one_use(builder))
        };
        let (mut elements, mut missing) = (vec![None; count as usize], count);
        for insert in std::iter::successors(Some(self), earlier).take(count as usize + REACH) {
            let scalar = Some(insert.value_to_store(builder))
                .filter(|it| !it.ty(builder).is_vector(builder))?;
            let element = &mut elements
                [flat_position(ty.shape(builder)?, insert.static_position(builder))? as usize];
            missing -= i64::from(element.is_none());
            element.get_or_insert(scalar);
            if missing == 0 {
                break;
            }
        }
        let elements: Values = elements.into_iter().collect::<Option<_>>()?;
        let vector = FromElementsOp::build(builder, ty, &elements);
        replace(builder, *self, vector)
    }
}

impl ExtractStridedSliceOp {
    /// The first index in every dimension.
    pub(super) fn full_start(self, ir: &Ir) -> Shape {
        let mut start = self.start(ir);
        start.resize(shape_of(ir, self.source(ir)).len(), 0);
        start
    }

    /// The values of `offsets`, `sizes` and `strides`.
    fn lists(ir: &Ir, start: &[i64], sizes: &[i64]) -> [Attr; 3] {
        [start, sizes, &vec![1; start.len()]].map(|list| {
            let numbers: Vec<Attr> = list
                .iter()
                .map(|&it| Attr::integer(ir, toy_ir::Type::I64, it))
                .collect();
            Attr::array(ir, &numbers)
        })
    }

    /// Takes the slice first, and repeats that.
    pub(in crate::vector) fn shrink_broadcast(self, builder: &mut Builder) -> Option<Rewritten> {
        let mut source = made_by::<BroadcastOp>(builder, self.source(builder))?.source(builder);
        let (ty, from) = (self.result(builder).ty(builder), dims(builder, source));
        let (mut start, mut shape) = (
            self.full_start(builder),
            dims(builder, self.result(builder)),
        );
        start.drain(..start.len() - from.len());
        shape.drain(..shape.len() - from.len());
        for dim in (0..from.len()).filter(|&dim| from[dim] == Dimension::fixed(1)) {
            (start[dim], shape[dim]) = (0, from[dim]);
        }
        if shape != from {
            let part = vector_type(builder, &shape, ty.element_or_self(builder));
            let [offsets, sizes, strides] = Self::lists(builder, &start, part.shape(builder)?);
            source = Self::build(builder, part, source, offsets, sizes, strides);
        }
        let vector = BroadcastOp::build(builder, ty, source);
        replace(builder, *self, vector)
    }
}

/// Where the op that makes a vector takes the part with this start and these sizes from, if it takes it as a whole.
fn earlier_slice(
    ir: &Ir,
    (vector, start): &(Value, Shape),
    sizes: &[i64],
) -> Option<(Value, Shape)> {
    if let Some(outer) = made_by::<ExtractStridedSliceOp>(ir, *vector) {
        return Some((
            outer.source(ir),
            outer
                .full_start(ir)
                .iter()
                .zip(start)
                .map(|(a, b)| a + b)
                .collect(),
        ));
    }
    let insert = made_by::<InsertStridedSliceOp>(ir, *vector)?;
    let part = insert.value_to_store(ir);
    let inner: Shape = start
        .iter()
        .zip(insert.start(ir))
        .map(|(at, start)| at - start)
        .collect();
    let skipped = sizes.len() - shape_of(ir, part).len();
    let bounds = std::iter::repeat_n(&1, skipped).chain(shape_of(ir, part));
    let mut ranges = inner
        .iter()
        .zip(sizes)
        .zip(bounds)
        .map(|((&at, size), &bound)| (at, at + size, bound));
    if ranges
        .clone()
        .any(|(first, end, bound)| end <= 0 || first >= bound)
    {
        return Some((insert.dest(ir), start.clone()));
    }
    (skipped == 0 && ranges.all(|(first, end, bound)| first >= 0 && end <= bound))
        .then(|| (part, inner.clone()))
}

impl Fold for ExtractStridedSliceOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        if let Some(folded) = fold_moves_or_keep(ir, *self) {
            return Some(folded);
        }
        let sizes = shape_of(ir, self.result(ir));
        let (source, start) = follow(&(self.source(ir), self.full_start(ir)), |it| {
            earlier_slice(ir, it, sizes)
        })?;
        let [offsets, sizes, strides] = Self::lists(ir, &start, sizes);
        self.set_source(ir, source);
        self.set_offsets(ir, offsets);
        self.set_sizes(ir, sizes);
        self.set_strides(ir, strides);
        Some(Folded::InPlace)
    }
}

impl Fold for InsertStridedSliceOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (dest, read) = (
            self.dest(ir),
            made_by::<ExtractStridedSliceOp>(ir, self.value_to_store(ir)),
        );
        if read.is_some_and(|it| it.source(ir) == dest && it.full_start(ir) == self.start(ir)) {
            return Some(dest.into());
        }
        fold_moves_or_keep(ir, *self)
    }
}
