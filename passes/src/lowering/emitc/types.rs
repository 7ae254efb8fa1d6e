//! What types become on the way to C.

use toy_ir::{Context, DYNAMIC, Ir, Op, Shape, Type, Value};
use toy_opdefs::emitc::{self, ArrayType, LValueType, PointerType, SizeTType};
use toy_opdefs::{func, memref};

/// What `index` and memrefs become. It also names the last stage of `lower-to-emitc`, whose patterns build
/// `emitc` ops, for [`Registry::add_lowering`](crate::Registry::add_lowering).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(super) indices: Indices,
    pub(super) buffers: Buffers,
}

/// What `index` becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Indices {
    Unchanged,
    SizeT,
    /// As wide as the other back ends have it, whatever the C compiler's target.
    Int64,
}

/// What memrefs become.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Buffers {
    Unchanged,
    Arrays,
    /// A pointer to the start of the allocation. The type's offset and strides lead to an element.
    Pointers,
}

impl Style {
    pub(super) const UNCHANGED: Self = Self {
        indices: Indices::Unchanged,
        buffers: Buffers::Unchanged,
    };
    pub(super) const SCALARS: Self = Self {
        indices: Indices::SizeT,
        buffers: Buffers::Unchanged,
    };
    pub(super) const PROGRAM: Self = Self {
        indices: Indices::Int64,
        buffers: Buffers::Pointers,
    };

    /// The type of a value. Tensors have none, because C's operators do not work on them.
    pub(super) fn convert(self, context: &Context, ty: Type) -> Option<Type> {
        if self == Self::UNCHANGED || LValueType::cast(context, ty).is_some() {
            Some(ty)
        } else if ty == Type::INDEX {
            Some(self.index(context))
        } else if ty.is_memref(context) {
            self.buffer(context, ty)
        } else {
            (emitc::is_supported(context, ty) && !ty.is_tensor(context)).then_some(ty)
        }
    }

    pub(super) fn index(self, context: &Context) -> Type {
        match self.indices {
            Indices::Unchanged => Type::INDEX,
            Indices::SizeT => *SizeTType::new(context),
            Indices::Int64 => Type::I64,
        }
    }

    /// What a buffer for the memref type holds. `index` is `size_t` in C too, and unlike that can be
    /// the element of an initializer.
    pub(super) fn element(self, context: &Context, memref: Type) -> Option<Type> {
        match memref.element_type(context)? {
            Type::INDEX if self.indices == Indices::Int64 => Some(Type::I64),
            element => emitc::is_fundamental(context, element).then_some(element),
        }
    }

    fn buffer(self, context: &Context, ty: Type) -> Option<Type> {
        if self.buffers == Buffers::Unchanged {
            return Some(ty);
        }
        static_layout(context, ty)?;
        let element = self.element(context, ty)?;
        Some(match self.buffers {
            Buffers::Arrays => {
                let shape = ty.shape(context).filter(|_| ty.has_static_shape(context))?;
                *ArrayType::new(context, shape, element)
            }
            _ => *PointerType::new(context, element),
        })
    }

    /// What a variable starts as that is assigned before it is read. A C compiler cannot always see
    /// that it is, and warns.
    pub(super) fn unset(self, context: &Context, ty: Type) -> &'static str {
        if self == Self::PROGRAM && emitc::is_fundamental(context, ty) {
            "0"
        } else {
            ""
        }
    }
}

impl Buffers {
    /// Arrays if they do for all memrefs within `root`. C cannot assign, return or allocate one.
    pub(super) fn for_ops_in(ir: &Ir, root: Op) -> Self {
        let is_array = |ty: Type| {
            ty.has_identity_layout(ir) && ty.rank(ir) > Some(0) && ty.element_count(ir) > Some(0)
        };
        let fits = |value: Value| {
            let ty = value.ty(ir);
            !ty.is_memref(ir)
                || is_array(ty)
                    && value.defining_op(ir).is_none_or(|op| {
                        op.is::<memref::AllocaOp>(ir) || op.is::<memref::GetGlobalOp>(ir)
                    })
                    && value.users(ir).all(|user| {
                        user.is::<memref::LoadOp>(ir)
                            || user.is::<memref::StoreOp>(ir)
                            || user.is::<func::CallOp>(ir)
                            || user.is::<toy_ir::builtin::UnrealizedConversionCastOp>(ir)
                    })
        };
        let all_fit = root.walk(ir).all(|op| {
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            let arguments = blocks.flat_map(|block| block.arguments(ir)).copied();
            // A declaration has types, but no values.
            let declared = op
                .cast::<func::FuncOp>(ir)
                .map_or(&[][..], |it| it.signature(ir).0);
            op.results(ir).chain(arguments).all(fits)
                && declared.iter().all(|&ty| !ty.is_memref(ir) || is_array(ty))
        });
        if all_fit {
            Self::Arrays
        } else {
            Self::Pointers
        }
    }
}

/// The strides and the offset of a memref type, if they are all numbers.
pub(super) fn static_layout(context: &Context, ty: Type) -> Option<(Shape, i64)> {
    let (strides, offset) = ty.strides_and_offset(context)?;
    let is_empty = ty.element_count(context) == Some(0);
    (is_empty || offset != DYNAMIC && !strides.contains(&DYNAMIC)).then_some((strides, offset))
}
