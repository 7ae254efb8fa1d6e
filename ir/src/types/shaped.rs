//! Vectors, tensors and memrefs: constructors, shapes and element types.

use crate::{Attr, Context, DYNAMIC, Shape, Type, TypeKind};

impl Type {
    /// A vector type with no scalable dimension.
    pub fn vector(context: &Context, shape: &[i64], element: Type) -> Self {
        let scalable = smallvec::smallvec![false; shape.len()];
        Self::new(
            context,
            TypeKind::Vector {
                shape: shape.into(),
                scalable,
                element,
            },
        )
    }

    /// A ranked tensor type with no encoding.
    pub fn tensor(context: &Context, shape: &[i64], element: Type) -> Self {
        Self::new(
            context,
            TypeKind::Tensor {
                shape: shape.into(),
                element,
                encoding: None,
            },
        )
    }

    /// An unranked tensor type.
    pub fn unranked_tensor(context: &Context, element: Type) -> Self {
        Self::new(context, TypeKind::UnrankedTensor(element))
    }

    /// A ranked memref type with the identity layout, in the default memory space.
    pub fn memref(context: &Context, shape: &[i64], element: Type) -> Self {
        Self::memref_with(context, shape, element, None, None)
    }

    /// A ranked memref type with a layout and a memory space.
    pub fn memref_with(
        context: &Context,
        shape: &[i64],
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    ) -> Self {
        Self::new(
            context,
            TypeKind::MemRef {
                shape: shape.into(),
                element,
                layout,
                space,
            },
        )
    }

    /// An unranked memref type.
    pub fn unranked_memref(context: &Context, element: Type, space: Option<Attr>) -> Self {
        Self::new(context, TypeKind::UnrankedMemRef { element, space })
    }

    /// Whether this is a vector type.
    pub fn is_vector(self, context: &Context) -> bool {
        matches!(self.kind(context), TypeKind::Vector { .. })
    }

    /// Whether this is a vector type with a scalable dimension.
    pub fn is_scalable(self, context: &Context) -> bool {
        matches!(self.kind(context), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
    }

    /// Whether this is a tensor type, ranked or not.
    pub fn is_tensor(self, context: &Context) -> bool {
        matches!(
            self.kind(context),
            TypeKind::Tensor { .. } | TypeKind::UnrankedTensor(_)
        )
    }

    /// Whether this is a memref type, ranked or not.
    pub fn is_memref(self, context: &Context) -> bool {
        matches!(
            self.kind(context),
            TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. }
        )
    }

    /// Whether this is a vector, tensor or memref type.
    pub fn is_shaped(self, context: &Context) -> bool {
        self.element_type(context).is_some()
    }

    /// The sizes of a ranked type.
    pub fn shape(self, context: &Context) -> Option<&[i64]> {
        match self.kind(context) {
            TypeKind::Vector { shape, .. }
            | TypeKind::Tensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked type.
    pub fn rank(self, context: &Context) -> Option<usize> {
        self.shape(context).map(<[i64]>::len)
    }

    /// The element type of a shaped type.
    pub fn element_type(self, context: &Context) -> Option<Type> {
        match *self.kind(context) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor(element)
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The element type of a shaped type, and any other type itself.
    pub fn element_or_self(self, context: &Context) -> Type {
        self.element_type(context).unwrap_or(self)
    }

    /// The encoding of a tensor type that has one.
    pub fn encoding(self, context: &Context) -> Option<Attr> {
        match *self.kind(context) {
            TypeKind::Tensor { encoding, .. } => encoding,
            _ => None,
        }
    }

    /// Whether the type is ranked and every size is known.
    pub fn has_static_shape(self, context: &Context) -> bool {
        self.shape(context)
            .is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of elements, if the shape is static and the number fits.
    pub fn element_count(self, context: &Context) -> Option<i64> {
        let shape = self
            .shape(context)
            .filter(|shape| !shape.contains(&DYNAMIC))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape
            .iter()
            .try_fold(1i64, |count, &size| count.checked_mul(size))
    }

    /// A shaped type with another element type. For any other type, `new` itself.
    pub fn with_element_type(self, context: &Context, new: Type) -> Type {
        let Some(old) = self.element_type(context) else {
            return new;
        };
        if old == new {
            return self;
        }
        let mut kind = self.kind(context).clone();
        if let TypeKind::Vector { element, .. }
        | TypeKind::Tensor { element, .. }
        | TypeKind::UnrankedTensor(element)
        | TypeKind::MemRef { element, .. }
        | TypeKind::UnrankedMemRef { element, .. } = &mut kind
        {
            *element = new;
        }
        Self::new(context, kind)
    }

    /// A shaped type with other sizes. Any other type stays as it is.
    ///
    /// A layout or scalable dimensions are kept only if the rank is.
    pub fn with_shape(self, context: &Context, sizes: &[i64]) -> Type {
        let same_rank = self.rank(context) == Some(sizes.len());
        let shape = Shape::from(sizes);
        let kind = match *self.kind(context) {
            TypeKind::Vector {
                ref scalable,
                element,
                ..
            } if same_rank => TypeKind::Vector {
                shape,
                scalable: scalable.clone(),
                element,
            },
            TypeKind::Vector { element, .. } => return Self::vector(context, sizes, element),
            TypeKind::Tensor { element, .. } | TypeKind::UnrankedTensor(element) => {
                TypeKind::Tensor {
                    shape,
                    element,
                    encoding: self.encoding(context),
                }
            }
            TypeKind::MemRef { element, space, .. }
            | TypeKind::UnrankedMemRef { element, space } => {
                let layout = self.layout(context).filter(|_| same_rank);
                TypeKind::MemRef {
                    shape,
                    element,
                    layout,
                    space,
                }
            }
            _ => return self,
        };
        Self::new(context, kind)
    }

    /// Whether the types could all have one shape at run time, or none of them is shaped.
    pub fn compatible_shapes(context: &Context, types: &[Type]) -> bool {
        let all_agree = |test: fn(Type, &Context) -> bool| {
            types
                .windows(2)
                .all(|pair| test(pair[0], context) == test(pair[1], context))
        };
        if !all_agree(Self::is_shaped) || !all_agree(Self::is_scalable) {
            return false;
        }
        let mut shapes = types.iter().filter_map(|ty| ty.shape(context));
        let mut known = Shape::from(shapes.next().unwrap_or_default());
        shapes.all(|shape| {
            shape.len() == known.len()
                && known.iter_mut().zip(shape).all(|(known, &size)| {
                    if *known == DYNAMIC {
                        *known = size;
                    }
                    size == DYNAMIC || size == *known
                })
        })
    }
}
