//! Types and attributes as C.

use toy_ir::{Attr, Float, FloatKind, Int, Result, Signedness, Type};
use toy_opdefs::emitc::{
    self, ArrayType, LValueType, OpaqueAttr, OpaqueType, PointerType, PtrDiffTType,
    SignedSizeTType, SizeTType,
};

use super::Emitter;

/// The most elements that one value is repeated for in an initializer.
const MAX_SPLAT: usize = 1 << 24;

impl Emitter<'_> {
    pub(super) fn ty(&mut self, ty: Type) -> Result {
        let ir = self.ir;
        let refuse = |this: &Self, what: &str| {
            Err(this.error(format_args!("cannot emit {what} '{}'", ty.display(ir))))
        };
        let is_array = |ty: Type| ArrayType::cast(ir, ty).is_some();
        if let Some((width, signedness)) = ty.as_integer(ir) {
            match (width, signedness) {
                (1, _) => self.out.push("bool"),
                (8 | 16 | 32 | 64, Signedness::Unsigned) => write!(self.out, "uint{width}_t"),
                (8 | 16 | 32 | 64, _) => write!(self.out, "int{width}_t"),
                _ => return refuse(self, "integer type"),
            }
        } else if let Some(kind) = ty.as_float(ir) {
            match float_spelling(kind) {
                Some((name, _)) => self.out.push(name),
                None => return refuse(self, "float type"),
            }
        } else if ty == Type::INDEX || SizeTType::cast(ir, ty).is_some() {
            self.out.push("size_t");
        } else if SignedSizeTType::cast(ir, ty).is_some() {
            self.out.push("ssize_t");
        } else if PtrDiffTType::cast(ir, ty).is_some() {
            self.out.push("ptrdiff_t");
        } else if let Some(opaque) = OpaqueType::cast(ir, ty) {
            self.out.push(opaque.value(ir));
        } else if let Some(lvalue) = LValueType::cast(ir, ty) {
            self.ty(lvalue.value_type(ir))?;
        } else if let Some(pointer) = PointerType::cast(ir, ty) {
            if is_array(pointer.pointee(ir)) {
                return refuse(self, "pointer to array type");
            }
            self.ty(pointer.pointee(ir))?;
            self.out.push("*");
        } else if is_array(ty) {
            self.declarator(ty, |_| ())?;
        } else if let Some(members) = ty.as_tuple(ir) {
            self.tuple(members)?;
        } else if ty.is_tensor(ir) {
            let Some(shape) = ty.shape(ir) else {
                return Err(self.error("cannot emit unranked tensor type"));
            };
            if !ty.has_static_shape(ir) {
                return Err(self.error("cannot emit tensor type with non static shape"));
            }
            if is_array(ty.element_or_self(ir)) {
                return refuse(self, "tensor of array type");
            }
            self.out.push("Tensor<");
            self.ty(ty.element_or_self(ir))?;
            shape.iter().for_each(|size| write!(self.out, ", {size}"));
            self.out.push(">");
        } else {
            return refuse(self, "type");
        }
        Ok(())
    }

    /// The type of a function's results.
    pub(super) fn result_type(&mut self, types: &[Type]) -> Result {
        match types {
            [] => self.out.push("void"),
            [ty] => self.ty(*ty)?,
            _ => self.tuple(types)?,
        }
        Ok(())
    }

    /// The type around what `name` writes, as in `float a[2]`.
    pub(super) fn declarator(&mut self, ty: Type, name: impl FnOnce(&mut Self)) -> Result {
        let ir = self.ir;
        let array = ArrayType::cast(ir, ty);
        self.ty(array.map_or(ty, |array| array.element_type(ir)))?;
        name(self);
        for size in array.iter().flat_map(|array| array.shape(ir)) {
            write!(self.out, "[{size}]");
        }
        Ok(())
    }

    fn tuple(&mut self, members: &[Type]) -> Result {
        if members
            .iter()
            .any(|&ty| ArrayType::cast(self.ir, ty).is_some())
        {
            return Err(self.error("cannot emit tuple of array type"));
        }
        self.out.push("std::tuple<");
        self.comma_list(members.iter().copied(), Self::ty)?;
        self.out.push(">");
        Ok(())
    }

    pub(super) fn attribute(&mut self, attr: Attr) -> Result {
        let ir = self.ir;
        let element = attr.ty(ir).map(|ty| ty.element_or_self(ir));
        let is_unsigned = element.is_some_and(|ty| ty.is_unsigned_integer(ir));
        if let Some(opaque) = OpaqueAttr::cast(ir, attr) {
            self.out.push(opaque.value(ir));
        } else if let Some(value) = attr.as_int(ir) {
            self.integer(value, is_unsigned);
        } else if let Some(value) = attr.as_float(ir) {
            self.float(value)?;
        } else if let Some(ty) = attr.as_type(ir) {
            self.ty(ty)?;
        } else if let Some(names) = attr.as_symbol_ref(ir) {
            let [name] = names else {
                return Err(self.error("attribute has more than 1 nested reference"));
            };
            self.reference(*name)?;
        } else if let Some(dense) = attr.as_dense(ir)
            && element.is_some_and(|ty| ty == Type::INDEX || ty.is_integer(ir) || ty.is_float(ir))
        {
            if dense.is_splat() && dense.len() > MAX_SPLAT {
                let message = format!("cannot repeat a value for more than {MAX_SPLAT} elements");
                return Err(self.error(message));
            }
            self.out.push("{");
            self.comma_list(dense.floats().into_iter().flatten(), Self::float)?;
            self.comma_list(dense.ints().into_iter().flatten(), |this, value| {
                this.integer(&value, is_unsigned);
                Ok(())
            })?;
            self.out.push("}");
        } else {
            return Err(self.error(format_args!("cannot emit attribute: {}", attr.display(ir))));
        }
        Ok(())
    }

    fn integer(&mut self, value: &Int, is_unsigned: bool) {
        if value.width() == 1 {
            write!(self.out, "{}", !value.is_zero());
        } else if is_unsigned {
            let value = value.resize_unsigned(value.width() + 1);
            // No signed type holds it, and C does not pick an unsigned one by itself.
            let suffix = if value.to_i64().is_none() { "u" } else { "" };
            write!(self.out, "{value}{suffix}");
        } else if value.to_i64() == Some(i64::MIN) {
            // C has no negative literals, and the magnitude does not fit.
            write!(self.out, "({} - 1)", -i64::MAX);
        } else {
            write!(self.out, "{value}");
        }
    }

    fn float(&mut self, value: Float) -> Result {
        let Some((_, suffix)) = float_spelling(value.kind()) else {
            return Err(self.error("expected floating point attribute to be f16, bf16, f32 or f64"));
        };
        if emitc::has_payload(value) {
            return Err(self.error("C has no literal for a NaN with a payload"));
        }
        let mut digits = Vec::new();
        if value.write_scientific(&mut digits) {
            write!(self.out, "{}{suffix}", String::from_utf8_lossy(&digits));
        } else {
            self.out.push(if value.is_negative() { "-" } else { "" });
            self.out
                .push(if value.is_nan() { "NAN" } else { "INFINITY" });
        }
        Ok(())
    }
}

/// The name of a float type, and the suffix of its literals.
fn float_spelling(kind: FloatKind) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        FloatKind::F16 => ("_Float16", "f16"),
        FloatKind::BF16 => ("__bf16", "bf16"),
        FloatKind::F32 => ("float", "f"),
        FloatKind::F64 => ("double", ""),
        _ => return None,
    })
}
