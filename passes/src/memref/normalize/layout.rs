//! The memref with the identity layout that can stand for one with another.

use toy_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOperator, Variable};
use toy_ir::{Context, DYNAMIC, Shape, Type};
use toy_opdefs::memref::Axis;

/// A memref type with the identity layout, which has a dimension for each result of a layout map.
#[derive(Clone)]
pub(super) struct Normal {
    pub(super) ty: Type,
    /// From the old indices to the new.
    pub(super) map: AffineMap,
    /// From the old sizes to those of the new that are dynamic.
    pub(super) dynamic_sizes: AffineMap,
}

impl Normal {
    /// `None` if `ty` is no memref with another layout, or if the new sizes cannot be told.
    pub(super) fn of(context: &Context, ty: Type) -> Option<Self> {
        if !ty.is_memref(context) || ty.has_identity_layout(context) {
            return None;
        }
        let (old, map) = (ty.shape(context)?, layout_map(context, ty)?);
        let is_strided = ty.strides_and_offset(context).is_some();
        if old.contains(&0) || old.contains(&DYNAMIC) && is_strided {
            return None;
        }
        let (mut shape, mut dynamic) = (Shape::new(), Vec::new());
        for result in map.results() {
            let mut dims = (0..).zip(old);
            if dims.any(|(dim, &size)| size == DYNAMIC && result.uses(Variable::Dim(dim))) {
                shape.push(DYNAMIC);
                dynamic.push(dynamic_size(result)?);
            } else {
                let (_, greatest) = range(result, old).filter(|&(least, _)| least >= 0)?;
                shape.push(greatest.checked_add(1)?);
            }
        }
        let mut known = shape.iter().filter(|&&size| size != DYNAMIC);
        known.try_fold(1i64, |count, &size| count.checked_mul(size))?;
        let (element, space) = (ty.element_or_self(context), ty.memory_space(context));
        Some(Self {
            ty: Type::memref_with(context, &shape, element, None, space),
            dynamic_sizes: map.with_results(dynamic),
            map,
        })
    }

    /// How each old dimension runs through the new ones.
    pub(super) fn axes(&self) -> Vec<Axis> {
        let axis = |dim| {
            let results = self.map.results().iter().enumerate();
            match Vec::from_iter(results.filter(|(_, it)| it.uses(Variable::Dim(dim))))[..] {
                [(position, only)] if only.as_dim().is_some() => Axis::Along(position),
                _ => Axis::Scattered,
            }
        };
        (0..self.map.dim_count()).map(axis).collect()
    }
}

/// The layout as a map without symbols, if it needs none.
fn layout_map(context: &Context, ty: Type) -> Option<AffineMap> {
    let rank = ty.rank(context)? as u32;
    if let Some(map) = ty.layout(context)?.as_affine_map(context) {
        let has_symbols = map.used_inputs()[rank as usize..].contains(&true);
        return (!has_symbols).then(|| AffineMap::new(rank, 0, map.results().iter().cloned()));
    }
    let (strides, offset) = ty.strides_and_offset(context)?;
    if offset == DYNAMIC || strides.contains(&DYNAMIC) {
        return None;
    }
    let terms = (0..)
        .zip(strides)
        .map(|(dim, stride)| AffineExpr::dim(dim) * stride);
    let position = terms.fold(AffineExpr::constant(offset), |sum, term| sum + term);
    Some(AffineMap::new(rank, 0, [position]))
}

/// How many values `expr` has, as an expression of the old sizes, if it is a dimension or a part of a tiled one.
fn dynamic_size(expr: &AffineExpr) -> Option<AffineExpr> {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        return Some(expr.clone());
    };
    let divisor = right.as_constant().filter(|&divisor| divisor > 0)?;
    match operator {
        AffineOperator::FloorDiv => Some(dynamic_size(left)?.ceil_div(divisor)),
        AffineOperator::Mod => Some(right.clone()),
        _ => None,
    }
}

/// Bounds on `expr` within this shape. A remainder counts as having all its values, so tiles are whole.
fn range(expr: &AffineExpr, shape: &[i64]) -> Option<(i64, i64)> {
    let AffineKind::Binary(operator, left, right) = expr.kind() else {
        let constant = expr.as_constant().map(|number| (number, number));
        return constant.or_else(|| Some((0, shape[expr.as_dim()? as usize] - 1)));
    };
    let ((least, greatest), right) = (range(left, shape)?, range(right, shape)?);
    let constant = (right.0 == right.1).then_some(right.0);
    match operator {
        AffineOperator::Add => least
            .checked_add(right.0)
            .zip(greatest.checked_add(right.1)),
        AffineOperator::Mul => {
            let (first, last) = (
                least.checked_mul(constant?)?,
                greatest.checked_mul(constant?)?,
            );
            Some((first.min(last), first.max(last)))
        }
        _ if constant? <= 0 => None,
        AffineOperator::Mod => Some((0, constant? - 1)),
        _ => operator
            .apply(least, constant?)
            .zip(operator.apply(greatest, constant?)),
    }
}
