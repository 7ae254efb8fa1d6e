//! The layouts and memory spaces of memrefs.

use crate::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator};
use crate::{Attr, AttrKind, Context, DYNAMIC, Int, Shape, Type, TypeKind};

impl Type {
    /// The memory space of a memref type, unless it is the default.
    pub fn memory_space(self, context: &Context) -> Option<Attr> {
        match *self.kind(context) {
            TypeKind::MemRef { space, .. } | TypeKind::UnrankedMemRef { space, .. } => space,
            _ => None,
        }
    }

    /// The layout of a memref type, unless it is the identity.
    pub fn layout(self, context: &Context) -> Option<Attr> {
        match *self.kind(context) {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    /// Whether this is a ranked memref type with the identity layout. As in MLIR,
    /// `strided<[1]>` counts, and no strided layout of another rank does.
    pub fn has_identity_layout(self, context: &Context) -> bool {
        let TypeKind::MemRef { layout, .. } = self.kind(context) else {
            return false;
        };
        layout.is_none_or(|layout| {
            matches!(layout.kind(context), AttrKind::Strided { offset: 0, strides } if strides[..] == [1])
        })
    }

    /// The strides and offset of a ranked memref type whose layout has them. Any may be [`DYNAMIC`].
    pub fn strides_and_offset(self, context: &Context) -> Option<(Shape, i64)> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(context) else {
            return None;
        };
        match layout.map(|layout| layout.kind(context)) {
            None => Some((row_major_strides(shape), 0)),
            Some(AttrKind::Strided { offset, strides }) => Some((strides.clone(), *offset)),
            Some(AttrKind::AffineMap(map)) => strides_of_map(map),
            Some(_) => None,
        }
    }
}

impl TypeKind {
    /// Removes a layout or memory space that only spells out the default.
    pub(super) fn drop_defaults(&mut self, context: &Context) {
        if let Self::MemRef { layout, shape, .. } = self {
            let is_default =
                |map: &AffineMap| map.is_identity() && map.results().len() == shape.len();
            layout.take_if(|layout| layout.as_affine_map(context).is_some_and(is_default));
        }
        if let Self::MemRef { space, .. } | Self::UnrankedMemRef { space, .. } = self {
            space.take_if(|space| space.as_int(context).is_some_and(Int::is_zero));
        }
    }
}

fn row_major_strides(shape: &[i64]) -> Shape {
    let mut strides = Shape::from(shape);
    let mut running = Some(1i64);
    for stride in strides.iter_mut().rev() {
        let size = std::mem::replace(stride, running.unwrap_or(DYNAMIC));
        // As in MLIR, the strides outside an empty dimension count as unknown.
        running = running
            .filter(|_| size > 0)
            .and_then(|running| running.checked_mul(size));
    }
    strides
}

fn strides_of_map(map: &AffineMap) -> Option<(Shape, i64)> {
    let [address] = map.results() else {
        return None;
    };
    let mut strides = vec![AffineExpr::constant(0); map.dim_count() as usize];
    let mut offset = AffineExpr::constant(0);
    let mut pending = vec![(address, AffineExpr::constant(1))];
    while let Some((term, factor)) = pending.pop() {
        match term.kind() {
            AffineKind::Dim(dim) => strides[dim as usize] = &strides[dim as usize] + factor,
            AffineKind::Symbol(_) | AffineKind::Constant(_) => offset = offset + term * factor,
            AffineKind::Binary(AffineOperator::Add, left, right) => {
                pending.extend([(right, factor.clone()), (left, factor)]);
            }
            AffineKind::Binary(AffineOperator::Mul, left, right)
                if right.is_symbolic_or_constant() =>
            {
                pending.push((left, factor * right));
            }
            AffineKind::Binary(..) => return None,
        }
    }
    let value = |expr: &AffineExpr| expr.as_constant().unwrap_or(DYNAMIC);
    Some((strides.iter().map(value).collect(), value(&offset)))
}
