//! The shape and layout that a type tells, and arithmetic on numbers that may be unknown.

use toy_ir::affine::{AffineExpr, AffineMap};
use toy_ir::{Attr, Context, DYNAMIC, Shape, Type};

/// What the type of a strided memref tells. Any number may be [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) offset: i64,
    pub(super) sizes: Shape,
    pub(super) strides: Shape,
}

impl Layout {
    pub(super) fn of(context: &Context, ty: Type) -> Option<Self> {
        let (strides, offset) = ty.strides_and_offset(context)?;
        let sizes = ty.shape(context)?.into();
        Some(Self {
            offset,
            sizes,
            strides,
        })
    }

    /// The type with this layout, and with the element type and memory space of `like`.
    pub(super) fn to_type(&self, context: &Context, like: Type) -> Type {
        let layout = Attr::strided(context, &self.strides, self.offset);
        memref_like(context, like, &self.sizes, Some(layout))
    }

    /// Like [`Layout::to_type`], with the layout as an affine map, or left out if it is the default.
    pub(super) fn to_canonical_type(&self, context: &Context, like: Type) -> Type {
        let contiguous = memref_like(context, like, &self.sizes, None);
        if Self::of(context, contiguous).as_ref() == Some(self) {
            return contiguous;
        }
        let mut symbols = 0;
        let mut term = |number| match number {
            DYNAMIC => {
                symbols += 1;
                AffineExpr::symbol(symbols - 1)
            }
            _ => AffineExpr::constant(number),
        };
        let mut address = term(self.offset);
        for (dim, &stride) in (0..).zip(&self.strides) {
            address = address + AffineExpr::dim(dim) * term(stride);
        }
        let map = AffineMap::new(self.sizes.len() as u32, symbols, [address]).simplify();
        memref_like(
            context,
            like,
            &self.sizes,
            Some(Attr::affine_map(context, map)),
        )
    }

    /// The offset, the sizes and then the strides.
    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> {
        std::iter::once(&self.offset)
            .chain(&self.sizes)
            .chain(&self.strides)
            .copied()
    }

    pub(super) fn is_static(&self) -> bool {
        self.numbers().all(|number| number != DYNAMIC)
    }

    /// The layout with these of its dimensions, in this order.
    pub(super) fn select(&self, dims: &[usize]) -> Self {
        Self {
            offset: self.offset,
            sizes: dims.iter().map(|&dim| self.sizes[dim]).collect(),
            strides: dims.iter().map(|&dim| self.strides[dim]).collect(),
        }
    }
}

/// A ranked memref type with the element type and memory space of `like`.
pub(super) fn memref_like(
    context: &Context,
    like: Type,
    sizes: &[i64],
    layout: Option<Attr>,
) -> Type {
    let (element, space) = (like.element_or_self(context), like.memory_space(context));
    Type::memref_with(context, sizes, element, layout, space)
}
