//! What each type becomes in the `llvm` dialect.

use smallvec::smallvec;
use toy_ir::{Context, DYNAMIC, Shape, Type, TypeKind};
use toy_opdefs::llvm::{self, ArrayType, PointerType, StructType};

use super::{MemRefDescriptor, Options, UnrankedMemRefDescriptor};

/// The type that stands for `ty`, if there is one.
pub fn convert_type(context: &Context, ty: Type) -> Option<Type> {
    Options::default().convert_type(context, ty)
}

impl Options {
    pub(super) fn convert_type(self, context: &Context, ty: Type) -> Option<Type> {
        if llvm::is_compatible(context, ty) {
            let has_values = llvm::FunctionType::cast(context, ty).is_none()
                && llvm::VoidType::cast(context, ty).is_none();
            return has_values.then_some(ty);
        }
        Some(match ty.kind(context) {
            TypeKind::Index => self.index,
            // A float that LLVM lacks is carried as its bits.
            TypeKind::Integer { .. } | TypeKind::Float(_) => {
                Type::integer(context, ty.bit_width(context)?)
            }
            TypeKind::Complex(part) => {
                StructType::literal(context, &[self.convert_type(context, *part)?; 2]).into()
            }
            TypeKind::Function { .. } => llvm::pointer(context),
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => convert_vector(
                context,
                shape,
                scalable,
                self.convert_type(context, *element)?,
            )?,
            TypeKind::MemRef { shape, element, .. } => {
                self.convert_type(context, *element)?;
                let layout = ty.strides_and_offset(context)?;
                if self.has_narrow_index() && !self.can_address(context, shape, layout) {
                    return None;
                }
                MemRefDescriptor::ty(
                    context,
                    element_pointer_type(context, ty)?,
                    self.index,
                    shape.len(),
                )
            }
            TypeKind::UnrankedMemRef { element, .. } => {
                self.convert_type(context, *element)?;
                element_pointer_type(context, ty)?;
                UnrankedMemRefDescriptor::ty(context, self.index)
            }
            _ => return None,
        })
    }

    /// Whether an index can hold each number that a memref's type tells, and the position of each element
    /// that it surely has.
    fn can_address(
        self,
        context: &Context,
        shape: &[i64],
        (strides, offset): (Shape, i64),
    ) -> bool {
        let known = |number: i64| {
            if number == DYNAMIC {
                0
            } else {
                i128::from(number)
            }
        };
        let mut numbers = shape.iter().chain(&strides).chain([&offset]);
        let spans = std::iter::zip(shape, &strides)
            .map(|(&size, &stride)| (known(size) - 1).max(0) * known(stride));
        numbers.all(|&number| self.fits(context, known(number)))
            && self.fits(context, spans.fold(known(offset), i128::saturating_add))
    }
}

/// Why [`convert_type`] has nothing for `ty`.
pub(super) fn obstacle(context: &Context, ty: Type) -> Option<&'static str> {
    if ty.is_tensor(context) {
        Some("a tensor must become a memref first")
    } else if !ty.is_memref(context) {
        None
    } else if element_pointer_type(context, ty).is_none() {
        Some("its memory space is not a number")
    } else if ty.rank(context).is_some() && ty.strides_and_offset(context).is_none() {
        Some("its layout is not strided")
    } else if convert_type(context, ty).is_some() {
        Some("its sizes, strides or offset need a greater 'index-bitwidth'")
    } else {
        Some("LLVM has no type for its elements")
    }
}

/// The type of a pointer into the memref's memory space, which must be a number.
pub fn element_pointer_type(context: &Context, memref: Type) -> Option<Type> {
    let space = match memref.memory_space(context) {
        Some(space) => space.as_i64(context)?.try_into().ok()?,
        None => 0,
    };
    Some(PointerType::new(context, space).into())
}

/// The last dimension stays a vector, and those before it become arrays.
fn convert_vector(
    context: &Context,
    shape: &[i64],
    scalable: &[bool],
    element: Type,
) -> Option<Type> {
    let (&lanes, outer) = shape.split_last().unwrap_or((&1, &[]));
    if scalable
        .iter()
        .take(outer.len())
        .any(|&is_scalable| is_scalable)
    {
        return None;
    }
    let scalable = smallvec![scalable.last() == Some(&true)];
    let row = Type::new(
        context,
        TypeKind::Vector {
            shape: smallvec![lanes],
            scalable,
            element,
        },
    );
    let nest = |inner, &length: &i64| ArrayType::new(context, inner, length as u64).into();
    Some(outer.iter().rev().fold(row, nest))
}
