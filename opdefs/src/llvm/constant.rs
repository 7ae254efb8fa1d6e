//! Which attributes can be constants of which types.

use toy_ir::{Attr, AttrKind, Builder, Context, Int, Ir, Op, Result, Type, Verify};

use super::{ArrayType, ConstantOp, StructType, is_compatible};

pub(super) fn materialize(builder: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
    let fits = is_compatible(builder, ty) && check_constant(builder, value, ty).is_ok();
    fits.then(|| *ConstantOp::create(builder, ty, value))
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        check_constant(ir, self.value(ir), self.res(ir).ty(ir))
            .map_err(|message| self.error(ir, message))
    }
}

/// Fails with the reason unless `value` can fill the type `ty`.
#[doc(hidden)]
pub fn check_constant(context: &Context, value: Attr, ty: Type) -> Result<(), String> {
    match value.kind(context) {
        AttrKind::Integer { ty: own, .. } | AttrKind::Float { ty: own, .. } => {
            check_scalar(context, *own, ty)
        }
        AttrKind::String { bytes, .. } => {
            let length = bytes.len();
            if ty != ArrayType::new(context, Type::I8, length as u64).into() {
                return Err(format!(
                    "expected array type of {length} i8 elements for the string constant"
                ));
            }
            Ok(())
        }
        AttrKind::Array(parts) => check_parts(context, parts, ty),
        AttrKind::Dense(elements) => check_elements(context, elements.ty(), ty),
        AttrKind::DenseResource { ty: own, .. } | AttrKind::Sparse { ty: own, .. } => {
            check_elements(context, *own, ty)
        }
        _ => Err("only supports integer, float, string or elements attributes".into()),
    }
}

/// A constant integer of the type `own`, as one of `width` bits. Booleans and unsigned integers are
/// extended with zeros, and the others with their sign.
#[doc(hidden)]
pub fn resize_constant(context: &Context, value: &Int, own: Type, width: u32) -> Int {
    if own == Type::I1 || own.is_unsigned_integer(context) {
        value.resize_unsigned(width)
    } else {
        value.resize_signed(width)
    }
}

fn check_scalar(context: &Context, own: Type, ty: Type) -> Result<(), String> {
    let fault = match own.as_float(context) {
        _ if own == ty => return Ok(()),
        // A float that LLVM lacks is carried as its bits.
        Some(kind) if ty.is_integer(context) && ty.bit_width(context) == Some(kind.width()) => {
            return Ok(());
        }
        Some(_) if ty.is_float(context) => "attribute and type have different float semantics",
        Some(_) => "expected a float type, or an integer type of the same width",
        None => match own.as_complex(context) {
            None if own.int_width(context).is_some() && ty.is_integer(context) => return Ok(()),
            None => "expected integer type",
            Some(part) if ty == StructType::literal(context, &[part, part]).into() => return Ok(()),
            Some(_) => "expected a structure of two parts for a complex number",
        },
    };
    Err(fault.into())
}

fn check_elements(context: &Context, own: Type, ty: Type) -> Result<(), String> {
    let (mut count, mut element) = (1_u64, ty);
    while let Some(array) = ArrayType::cast(context, element) {
        count = count.saturating_mul(array.length(context));
        element = array.element(context);
    }
    if element.is_vector(context) {
        count = count.saturating_mul(element.shape(context).map_or(1, |shape| shape[0] as u64));
        element = element.element_or_self(context);
    }
    let given = own.shape(context).unwrap_or_default().iter();
    let given = given.fold(1_u64, |count, &size| count.saturating_mul(size as u64));
    if count != given {
        return Err(format!(
            "type and attribute have a different number of elements: {count} vs. {given}"
        ));
    }
    check_scalar(context, own.element_or_self(context), element)
}

fn check_parts(context: &Context, parts: &[Attr], ty: Type) -> Result<(), String> {
    let count = match (StructType::cast(context, ty), ArrayType::cast(context, ty)) {
        (Some(structure), _) => structure.fields(context).len() as u64,
        (_, Some(array)) => array.length(context),
        _ => return Err("expected array or struct type for array attribute".into()),
    };
    if count != parts.len() as u64 {
        return Err(format!("expected array attribute of size {count}"));
    }
    let types = (0..).map_while(|index| super::part_type(context, ty, index));
    parts
        .iter()
        .zip(types)
        .try_for_each(|(&part, ty)| check_constant(context, part, ty))
}
