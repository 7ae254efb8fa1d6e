//! Which types C can hold, and the rules of the dialect's own.

use toy_ir::interfaces::CastOpInterfaceImpl;
use toy_ir::{Context, Float, Ir, Type, VerifyParameters};

use super::{
    ArrayType, CastOp, LValueType, OpaqueType, PointerType, PtrDiffTType, SignedSizeTType,
    SizeTType,
};

/// Whether a value of this type can be written in C or C++. An lvalue is not a value.
#[doc(hidden)]
pub fn is_supported(context: &Context, ty: Type) -> bool {
    let is_member = |ty: Type| !is_array(context, ty) && is_supported(context, ty);
    if let Some(pointer) = PointerType::cast(context, ty) {
        is_supported(context, pointer.pointee(context))
    } else if let Some(array) = ArrayType::cast(context, ty) {
        is_member(array.element_type(context))
    } else if ty.is_tensor(context) {
        ty.has_static_shape(context) && is_member(ty.element_or_self(context))
    } else if let Some(members) = ty.as_tuple(context) {
        members.iter().copied().all(is_member)
    } else {
        is_scalar(context, ty)
    }
}

/// Whether this is a number or a pointer, whose operators cannot be overloaded.
#[doc(hidden)]
pub fn is_fundamental(context: &Context, ty: Type) -> bool {
    is_scalar(context, ty) && OpaqueType::cast(context, ty).is_none()
}

/// Whether this is `!emitc.size_t`, `!emitc.ssize_t` or `!emitc.ptrdiff_t`.
#[doc(hidden)]
pub fn is_size_type(context: &Context, ty: Type) -> bool {
    SizeTType::cast(context, ty).is_some()
        || SignedSizeTType::cast(context, ty).is_some()
        || PtrDiffTType::cast(context, ty).is_some()
}

pub(super) fn is_integer_like(context: &Context, ty: Type) -> bool {
    matches!(ty.as_integer(context), Some((1 | 8 | 16 | 32 | 64, _)))
        || ty == Type::INDEX
        || is_size_type(context, ty)
        || OpaqueType::cast(context, ty).is_some()
}

/// What an array may hold, and a cast may convert.
pub(super) fn is_scalar(context: &Context, ty: Type) -> bool {
    matches!(ty, Type::F16 | Type::BF16 | Type::F32 | Type::F64)
        || is_integer_like(context, ty)
        || PointerType::cast(context, ty).is_some()
}

pub(super) fn is_array(context: &Context, ty: Type) -> bool {
    ArrayType::cast(context, ty).is_some()
}

/// What an lvalue holds; any other type stays.
pub(super) fn held_type(context: &Context, ty: Type) -> Type {
    LValueType::cast(context, ty).map_or(ty, |lvalue| lvalue.value_type(context))
}

/// The type of the attribute that gives a variable of type `ty` its first value.
pub(super) fn initializer_type(context: &Context, ty: Type) -> Type {
    match ArrayType::cast(context, ty) {
        Some(array) => Type::tensor(context, &array.shape(context), array.element_type(context)),
        None => ty,
    }
}

fn require(holds: bool, message: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message.into()) }
}

impl VerifyParameters for ArrayType {
    fn verify(self, context: &Context) -> Result<(), String> {
        let shape = self.shape(context);
        require(!shape.is_empty(), "shape must not be empty")?;
        require(
            shape.iter().all(|&size| size >= 0),
            "dimensions must have non-negative size",
        )?;
        require(
            is_scalar(context, self.element_type(context)),
            "invalid array element type",
        )
    }
}

impl VerifyParameters for LValueType {
    fn verify(self, context: &Context) -> Result<(), String> {
        let held = self.value_type(context);
        if !is_supported(context, held) {
            let held = held.display(context);
            return Err(format!(
                "!emitc.lvalue must wrap supported emitc type, but got '{held}'"
            ));
        }
        require(
            !is_array(context, held),
            "!emitc.lvalue cannot wrap !emitc.array type",
        )
    }
}

impl VerifyParameters for OpaqueType {
    fn verify(self, context: &Context) -> Result<(), String> {
        let text = self.value(context);
        require(
            !text.is_empty(),
            "expected non empty string in !emitc.opaque type",
        )?;
        require(
            !text.ends_with('*'),
            "pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead",
        )
    }
}

impl VerifyParameters for PointerType {
    fn verify(self, context: &Context) -> Result<(), String> {
        let is_lvalue = LValueType::cast(context, self.pointee(context)).is_some();
        require(!is_lvalue, "pointers to lvalues are not allowed")
    }
}

impl CastOpInterfaceImpl for CastOp {
    fn are_cast_compatible(self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else {
            return false;
        };
        match (ArrayType::cast(ir, from), PointerType::cast(ir, to)) {
            (Some(array), Some(pointer)) => {
                array.element_type(ir) == pointer.pointee(ir)
                    && matches!(array.shape(ir)[..], [size] if size > 0)
            }
            _ => is_scalar(ir, from) && is_scalar(ir, to),
        }
    }
}

/// Whether C has no literal for `value`: it is a NaN other than that of `NAN`.
#[doc(hidden)]
pub fn has_payload(value: Float) -> bool {
    value.is_nan()
        && value.abs().to_bits() != Float::from_f64(value.kind(), f64::NAN).abs().to_bits()
}
