//! What the parts of a builtin type must be. Text and bytecode are held to the same rules.

use crate::{Attr, AttrKind, Context, DYNAMIC, Int, Type, TypeKind};

type Verdict = Result<(), String>;

fn require(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl TypeKind {
    /// Applies all the rules for this kind of type.
    pub(crate) fn check(&self, context: &Context) -> Verdict {
        let check_sizes = |shape: &[i64]| {
            let is_size = |&size: &i64| size >= 0 || size == DYNAMIC;
            require(shape.iter().all(is_size), "invalid dimension")
        };
        match self {
            Self::Integer { width, .. } => check_width(*width),
            Self::Complex(element) => check_complex(context, *element),
            Self::Vector {
                shape,
                scalable,
                element,
            } => {
                let fault = "expected one scalable flag for each dimension";
                require(scalable.len() == shape.len(), fault)?;
                check_vector(context, shape, *element)
            }
            Self::Tensor { shape, element, .. } => {
                check_sizes(shape).and(check_tensor_element(context, *element))
            }
            Self::UnrankedTensor(element) => check_tensor_element(context, *element),
            Self::MemRef {
                shape,
                element,
                layout,
                space,
            } => {
                check_sizes(shape)?;
                check_memref_element(context, *element)?;
                check_layout(context, *layout, shape.len())?;
                check_space(context, *space)
            }
            Self::UnrankedMemRef { element, space } => {
                check_memref_element(context, *element).and(check_space(context, *space))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn check_width(width: u32) -> Verdict {
    if width > Int::MAX_WIDTH {
        let limit = Int::MAX_WIDTH;
        return Err(format!("integer bitwidth is limited to {limit} bits"));
    }
    Ok(())
}

pub(crate) fn check_complex(context: &Context, element: Type) -> Verdict {
    let is_number = matches!(
        element.kind(context),
        TypeKind::Integer { .. } | TypeKind::Float(_)
    );
    require(is_number, "invalid element type for complex")
}

pub(crate) fn check_vector(context: &Context, shape: &[i64], element: Type) -> Verdict {
    require(
        is_element(context, element, "VectorElementTypeInterface"),
        "failed to verify 'elementType': VectorElementTypeInterface instance",
    )?;
    if shape.iter().any(|&size| size <= 0) {
        let sizes: Vec<_> = shape.iter().map(i64::to_string).collect();
        let message = "vector types must have positive constant sizes but got";
        return Err(format!("{message} {}", sizes.join(", ")));
    }
    Ok(())
}

pub(crate) fn check_tensor_element(context: &Context, element: Type) -> Verdict {
    let is_refused = matches!(
        element.kind(context),
        TypeKind::None
            | TypeKind::Tuple(_)
            | TypeKind::Function { .. }
            | TypeKind::Tensor { .. }
            | TypeKind::UnrankedTensor(_)
            | TypeKind::MemRef { .. }
            | TypeKind::UnrankedMemRef { .. }
    );
    require(!is_refused, "invalid tensor element type")
}

pub(crate) fn check_memref_element(context: &Context, element: Type) -> Verdict {
    let is_aggregate = matches!(
        element.kind(context),
        TypeKind::Complex(_)
            | TypeKind::Vector { .. }
            | TypeKind::MemRef { .. }
            | TypeKind::UnrankedMemRef { .. }
    );
    require(
        is_aggregate || is_element(context, element, "MemRefElementTypeInterface"),
        "invalid memref element type",
    )
}

pub(crate) fn is_layout(context: &Context, attr: Attr) -> bool {
    match attr.kind(context) {
        AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
        AttrKind::Dialect(parametric) => parametric.has_trait("MemRefLayoutAttrInterface"),
        _ => false,
    }
}

pub(crate) fn check_layout(context: &Context, layout: Option<Attr>, rank: usize) -> Verdict {
    let Some(layout) = layout else { return Ok(()) };
    match layout.kind(context) {
        AttrKind::AffineMap(map) if map.dim_count() as usize != rank => {
            let message = "memref layout mismatch between rank and affine map";
            Err(format!("{message}: {rank} != {}", map.dim_count()))
        }
        AttrKind::Strided { strides, .. } => require(
            strides.len() == rank,
            "expected the number of strides to match the rank",
        ),
        _ => require(is_layout(context, layout), "expected a memref layout"),
    }
}

pub(crate) fn check_space(context: &Context, space: Option<Attr>) -> Verdict {
    let is_space = |space: Attr| {
        matches!(
            space.kind(context),
            AttrKind::Integer { .. }
                | AttrKind::String { .. }
                | AttrKind::Dictionary(_)
                | AttrKind::Dialect(_)
        )
    };
    require(
        space.is_none_or(is_space),
        "unsupported memory space Attribute",
    )
}

/// Whether `ty` is a number, or a dialect type with this interface.
fn is_element(context: &Context, ty: Type, interface: &str) -> bool {
    match ty.kind(context) {
        TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) => true,
        TypeKind::Dialect(parametric) => parametric.has_trait(interface),
        TypeKind::Opaque { dialect, .. } => context.has_dialect(dialect),
        _ => false,
    }
}
