//! Sparse elements: `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`.

use crate::{Attr, AttrKind, Context, Type};

impl Attr {
    /// Elements of `ty` that are zero except for `values` at `indices`, if those two fit it.
    pub(crate) fn sparse(
        context: &Context,
        ty: Type,
        indices: Self,
        values: Self,
    ) -> Result<Self, String> {
        let shape_of = |ty: Type| ty.shape(context).filter(|_| ty.has_static_shape(context));
        let value_type = match values.kind(context) {
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => values.ty(context),
            _ => None,
        };
        let value_type =
            value_type.filter(|it| it.element_type(context) == ty.element_type(context));
        let positions = indices.as_dense(context);
        let positions = positions.filter(|it| it.ty().element_type(context) == Some(Type::I64));
        let (Some(shape), Some(positions), Some(index_shape), Some(value_shape)) = (
            shape_of(ty),
            positions,
            positions.and_then(|it| shape_of(it.ty())),
            value_type.and_then(shape_of),
        ) else {
            return Err(
                "expected dense indices of i64, and dense values of the element type".into(),
            );
        };
        if value_shape.len() != 1 {
            return Err("expected 1-d tensor for sparse element values".into());
        }
        let fits_rank = match index_shape[..] {
            [_] => shape.len() == 1,
            [_, columns] => columns == shape.len() as i64,
            _ => false,
        };
        if !fits_rank || index_shape[0] != value_shape[0] {
            return Err(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({index_shape:?}); \
                 inferred shape of values literal ({value_shape:?})"
            ));
        }
        // Every index of a splat is the same as the first.
        let count = if positions.is_splat() {
            shape.len()
        } else {
            positions.len()
        };
        let numbers = positions.ints().into_iter().flatten().take(count);
        let numbers: Vec<i64> = numbers.filter_map(|int| int.to_i64()).collect();
        for (number, index) in numbers.chunks(shape.len().max(1)).enumerate() {
            let is_outside = |(position, &size): (&i64, &i64)| !(0..size).contains(position);
            if index.iter().zip(shape).any(is_outside) {
                let ty = ty.display(context);
                return Err(format!(
                    "sparse index #{number} is not contained within the value shape, with \
                     index={index:?}, and type='{ty}'"
                ));
            }
        }
        let kind = AttrKind::Sparse {
            ty,
            indices,
            values,
        };
        Ok(Self::new(context, kind))
    }
}
