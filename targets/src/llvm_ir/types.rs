//! Types, as they are written and as they appear in the names of intrinsics.

use std::rc::Rc;

use toy_ir::{FloatKind, Result, Type, TypeKind};
use toy_opdefs::llvm::{ArrayType, FunctionType, PointerType, StructType, VoidType, is_compatible};

use super::Exporter;
use super::spelling::Name;

/// The widest integer that LLVM has.
const MAX_WIDTH: u32 = 1 << 23;

/// The longest text of a type. Aliases let a small file name a type of any size.
const MAX_LENGTH: usize = 1 << 24;

impl Exporter<'_> {
    pub(super) fn ty(&mut self, ty: Type) -> Result<Rc<str>> {
        if let Some(text) = self.types.get(&ty) {
            return Ok(text.clone());
        }
        let text: Rc<str> = self.spell(ty)?.into();
        self.types.insert(ty, text.clone());
        Ok(text)
    }

    /// What an overloaded intrinsic's name says of a scalar or a vector.
    pub(super) fn suffix(&self, ty: Type) -> String {
        let ir = self.ir;
        if let (Some(&[lanes]), Some(element)) = (ty.shape(ir), ty.element_type(ir)) {
            let prefix = if ty.is_scalable(ir) { "nxv" } else { "v" };
            return format!("{prefix}{lanes}{}", self.suffix(element));
        }
        match PointerType::cast(ir, ty) {
            Some(pointer) => format!("p{}", pointer.address_space(ir)),
            None => ty.display(ir).to_string(),
        }
    }

    fn spell(&mut self, ty: Type) -> Result<String> {
        let ir = self.ir;
        let text = match ty.kind(ir) {
            _ if !is_compatible(ir, ty) => None,
            TypeKind::Integer {
                width: width @ 1..=MAX_WIDTH,
                ..
            } => Some(format!("i{width}")),
            TypeKind::Float(kind) => float_name(*kind).map(str::to_owned),
            TypeKind::Vector { shape, element, .. } => {
                let scale = if ty.is_scalable(ir) { "vscale x " } else { "" };
                Some(format!("<{scale}{} x {}>", shape[0], self.ty(*element)?))
            }
            _ => self.spell_own(ty)?,
        };
        text.ok_or_else(|| self.error(format_args!("LLVM has no type '{}'", ty.display(ir))))
    }

    fn spell_own(&mut self, ty: Type) -> Result<Option<String>> {
        let ir = self.ir;
        Ok(if let Some(pointer) = PointerType::cast(ir, ty) {
            Some(match pointer.address_space(ir) {
                0 => "ptr".into(),
                space => format!("ptr addrspace({space})"),
            })
        } else if let Some(array) = ArrayType::cast(ir, ty) {
            Some(format!(
                "[{} x {}]",
                array.length(ir),
                self.ty(array.element(ir))?
            ))
        } else if let Some(structure) = StructType::cast(ir, ty) {
            Some(self.spell_structure(structure)?)
        } else if let Some(function) = FunctionType::cast(ir, ty) {
            let mut inputs = self.type_list(&function.inputs(ir))?;
            if function.is_variadic(ir) {
                inputs += if inputs.is_empty() { "..." } else { ", ..." };
            }
            Some(format!("{} ({inputs})", self.ty(function.result(ir))?))
        } else {
            VoidType::cast(ir, ty).map(|_| "void".into())
        })
    }

    fn spell_structure(&mut self, structure: StructType) -> Result<String> {
        let ir = self.ir;
        let fields = self.type_list(&structure.fields(ir))?;
        let body = match (structure.is_opaque(ir), structure.is_packed(ir)) {
            (true, _) => "opaque".into(),
            (_, true) => format!("<{{ {fields} }}>"),
            _ => format!("{{ {fields} }}"),
        };
        let Some(name) = structure.identifier(ir).map(|name| Name(name.as_bytes())) else {
            return Ok(body);
        };
        if !name.is_valid() {
            return Err(self.error("the name of a structure is empty or holds a zero byte"));
        }
        let name = format!("%{name}");
        match self.structures.insert(name.clone(), body) {
            None => Ok(name),
            Some(_) => Err(self.error(format_args!("two different structures are named {name}"))),
        }
    }

    pub(super) fn type_list(&mut self, types: &[Type]) -> Result<String> {
        let mut list = String::new();
        for &ty in types {
            list += if list.is_empty() { "" } else { ", " };
            list += &self.ty(ty)?;
            if list.len() > MAX_LENGTH {
                return Err(self.error(format_args!("a type takes more than {MAX_LENGTH} bytes")));
            }
        }
        Ok(list)
    }
}

fn float_name(kind: FloatKind) -> Option<&'static str> {
    Some(match kind {
        FloatKind::F16 => "half",
        FloatKind::BF16 => "bfloat",
        FloatKind::F32 => "float",
        FloatKind::F64 => "double",
        FloatKind::F80 => "x86_fp80",
        FloatKind::F128 => "fp128",
        _ => return None,
    })
}
