//! The offset, sizes and strides of each kind of view, computed in any dialect.

use std::ops::Range;

use smallvec::SmallVec;
use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Builder, Context, DYNAMIC, Type, Value};
use toy_opdefs::shaped::Extents;

/// Where a memref's elements are, counted in elements from its aligned pointer.
#[derive(Clone)]
pub(super) struct Strided {
    pub(super) offset: OpFoldResult,
    pub(super) sizes: Extents,
    pub(super) strides: Extents,
}

/// One dialect's ops on indices.
pub(super) struct Arithmetic {
    pub(super) ty: Type,
    pub(super) constant: fn(&mut Builder, Type, i64) -> Value,
    pub(super) sum: fn(&mut Builder, Value, Value) -> Value,
    pub(super) product: fn(&mut Builder, Value, Value) -> Value,
    /// Of `[a, b, c, d]`, `c` if `a` equals `b`, and else `d`.
    pub(super) if_equal: fn(&mut Builder, [Value; 4]) -> Value,
}

/// The offset, the sizes and the strides in the type of a strided memref.
pub(super) fn type_numbers(context: &Context, ty: Type) -> Option<SmallVec<[i64; 9]>> {
    let (strides, offset) = ty.strides_and_offset(context)?;
    let sizes = ty.shape(context)?.iter().copied();
    Some(
        std::iter::once(offset)
            .chain(sizes)
            .chain(strides)
            .collect(),
    )
}

impl Strided {
    /// Takes what [`type_numbers`] does not tell from `unknown`, which gets its position.
    pub(super) fn complete(
        numbers: &[i64],
        mut unknown: impl FnMut(usize) -> OpFoldResult,
    ) -> Self {
        let mut extents = numbers
            .iter()
            .enumerate()
            .map(|(position, &number)| match number {
                DYNAMIC => unknown(position),
                _ => Static(number),
            });
        Self {
            offset: extents.next().expect("a layout has an offset"),
            sizes: extents.by_ref().take(numbers.len() / 2).collect(),
            strides: extents.collect(),
        }
    }

    /// The offset, the sizes and then the strides.
    pub(super) fn extents(&self) -> impl Iterator<Item = OpFoldResult> {
        std::iter::once(&self.offset)
            .chain(&self.sizes)
            .chain(&self.strides)
            .copied()
    }

    /// With these of its dimensions, in this order.
    pub(super) fn select(&self, dims: &[usize]) -> Self {
        Self {
            offset: self.offset,
            sizes: dims.iter().map(|&dim| self.sizes[dim]).collect(),
            strides: dims.iter().map(|&dim| self.strides[dim]).collect(),
        }
    }
}

impl Arithmetic {
    pub(super) fn value(&self, builder: &mut Builder, extent: OpFoldResult) -> Value {
        match extent {
            Static(number) => (self.constant)(builder, self.ty, number),
            Dynamic(value) => value,
        }
    }

    pub(super) fn add(
        &self,
        builder: &mut Builder,
        left: OpFoldResult,
        right: OpFoldResult,
    ) -> OpFoldResult {
        match (left, right) {
            (Static(left), Static(right)) => Static(left.wrapping_add(right)),
            (Static(0), other) | (other, Static(0)) => other,
            _ => {
                let [left, right] = [left, right].map(|extent| self.value(builder, extent));
                Dynamic((self.sum)(builder, left, right))
            }
        }
    }

    pub(super) fn multiply(
        &self,
        builder: &mut Builder,
        left: OpFoldResult,
        right: OpFoldResult,
    ) -> OpFoldResult {
        match (left, right) {
            (Static(left), Static(right)) => Static(left.wrapping_mul(right)),
            (Static(0), _) | (_, Static(0)) => Static(0),
            (Static(1), other) | (other, Static(1)) => other,
            _ => {
                let [left, right] = [left, right].map(|extent| self.value(builder, extent));
                Dynamic((self.product)(builder, left, right))
            }
        }
    }

    pub(super) fn multiply_all(
        &self,
        builder: &mut Builder,
        factors: &[OpFoldResult],
    ) -> OpFoldResult {
        factors.iter().fold(Static(1), |product, &factor| {
            self.multiply(builder, product, factor)
        })
    }

    /// `then` if `tested` is `number`, and else `otherwise`.
    pub(super) fn choose(
        &self,
        builder: &mut Builder,
        (tested, number): (OpFoldResult, i64),
        then: OpFoldResult,
        otherwise: OpFoldResult,
    ) -> OpFoldResult {
        match tested {
            Static(known) if known == number => then,
            Dynamic(_) if then != otherwise => {
                let values = [tested, Static(number), then, otherwise]
                    .map(|extent| self.value(builder, extent));
                Dynamic((self.if_equal)(builder, values))
            }
            _ => otherwise,
        }
    }

    /// The strides of consecutive dimensions of which the last has the stride `innermost`.
    fn nested_strides(
        &self,
        builder: &mut Builder,
        sizes: &[OpFoldResult],
        innermost: OpFoldResult,
    ) -> Extents {
        let mut strides = Extents::from_elem(innermost, sizes.len());
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = self.multiply(builder, strides[dim], sizes[dim]);
        }
        strides
    }

    pub(super) fn row_major(&self, builder: &mut Builder, sizes: Extents) -> Strided {
        let strides = self.nested_strides(builder, &sizes, Static(1));
        Strided {
            offset: Static(0),
            sizes,
            strides,
        }
    }

    /// The position of the element at `indices`.
    pub(super) fn position(
        &self,
        builder: &mut Builder,
        offset: OpFoldResult,
        indices: &[OpFoldResult],
        strides: &[OpFoldResult],
    ) -> OpFoldResult {
        indices
            .iter()
            .zip(strides)
            .fold(offset, |position, (&index, &stride)| {
                let distance = self.multiply(builder, index, stride);
                self.add(builder, position, distance)
            })
    }

    pub(super) fn slice(
        &self,
        builder: &mut Builder,
        source: &Strided,
        [offsets, sizes, steps]: [Extents; 3],
        kept: &[usize],
    ) -> Strided {
        Strided {
            offset: self.position(builder, source.offset, &offsets, &source.strides),
            sizes: kept.iter().map(|&dim| sizes[dim]).collect(),
            strides: kept
                .iter()
                .map(|&dim| self.multiply(builder, source.strides[dim], steps[dim]))
                .collect(),
        }
    }

    pub(super) fn expand(
        &self,
        builder: &mut Builder,
        source: &Strided,
        sizes: Extents,
        groups: &[Range<usize>],
    ) -> Strided {
        let mut strides = Extents::new();
        for (group, &stride) in groups.iter().zip(&source.strides) {
            strides.extend(self.nested_strides(builder, &sizes[group.clone()], stride));
        }
        // A source of rank 0 has no groups.
        strides.resize(sizes.len(), Static(1));
        Strided {
            offset: source.offset,
            sizes,
            strides,
        }
    }

    /// A group has the stride of its last dimension whose size is not 1: the others' mean nothing.
    pub(super) fn collapse(
        &self,
        builder: &mut Builder,
        source: &Strided,
        groups: &[Range<usize>],
    ) -> Strided {
        let mut result = source.select(&[]);
        for group in groups {
            result
                .sizes
                .push(self.multiply_all(builder, &source.sizes[group.clone()]));
            result.strides.push(group.clone().skip(1).fold(
                source.strides[group.start],
                |outer, dim| {
                    self.choose(builder, (source.sizes[dim], 1), outer, source.strides[dim])
                },
            ));
        }
        result
    }
}
