//! How values lie in memory and in registers, as in C on a 64-bit host.
//!
//! Cranelift has no aggregates, so a value is a row of scalars, its *leaves*. An integer sits
//! zero-extended in the next machine width, and a 16-bit float is its bits.

use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, types};
use rustc_hash::FxHashMap;
use toy_ir::{FloatKind, Ir, Type};
use toy_opdefs::llvm::{ArrayType, PointerType, StructType, VoidType};

/// A type that fits in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    /// An integer of at most 128 bits, or a pointer.
    Integer(u32),
    /// `f16`, `bf16`, `f32` or `f64`.
    Float(FloatKind),
}

/// The size, alignment and parts of a type.
pub(super) struct Layout {
    pub(super) size: u64,
    pub(super) alignment: u64,
    pub(super) leaf_count: u64,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Scalar(Scalar),
    Array(Rc<Layout>, u64),
    Struct(Vec<Part>),
}

/// A field or an element.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) offset: u64,
    pub(super) first_leaf: u64,
    pub(super) layout: Rc<Layout>,
}

/// The layouts worked out so far.
#[derive(Default)]
pub(super) struct Layouts(FxHashMap<Type, Rc<Layout>>);

impl Scalar {
    pub(super) const POINTER: Self = Self::Integer(64);

    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::Float(kind) => kind.width(),
        }
    }

    /// The type of the register that holds it.
    pub(super) fn register(self) -> clif::Type {
        match (self, self.width()) {
            (Self::Float(_), 32) => types::F32,
            (Self::Float(_), 64) => types::F64,
            (_, ..=8) => types::I8,
            (_, ..=16) => types::I16,
            (_, ..=32) => types::I32,
            (_, ..=64) => types::I64,
            _ => types::I128,
        }
    }

    /// The number of bytes that a load or a store touches.
    pub(super) fn stored_size(self) -> u32 {
        self.width().div_ceil(8)
    }

    /// The bits that it may have set.
    pub(super) fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }

    pub(super) fn is_half(self) -> bool {
        matches!(self, Self::Float(kind) if kind.width() == 16)
    }
}

impl Layout {
    /// The field or element at `index`.
    pub(super) fn part(&self, index: u64) -> Option<Part> {
        match &self.shape {
            Shape::Array(element, length) if index < *length => Some(Part {
                offset: index * element.size,
                first_leaf: index * element.leaf_count,
                layout: element.clone(),
            }),
            Shape::Struct(fields) => fields.get(usize::try_from(index).ok()?).cloned(),
            _ => None,
        }
    }

    /// Visits each leaf with its place in memory, if the whole is at `offset`.
    pub(super) fn for_each_leaf(&self, offset: u64, visit: &mut impl FnMut(u64, Scalar)) {
        match self.shape {
            Shape::Scalar(scalar) => visit(offset, scalar),
            _ if self.leaf_count == 0 => {}
            _ => (0..)
                .map_while(|index| self.part(index))
                .for_each(|part| part.layout.for_each_leaf(offset + part.offset, visit)),
        }
    }

    fn of_scalar(scalar: Scalar) -> Self {
        let size = scalar.register().bytes().into();
        Self {
            size,
            alignment: size,
            leaf_count: 1,
            shape: Shape::Scalar(scalar),
        }
    }

    fn of_struct(fields: Vec<Rc<Self>>, is_packed: bool) -> Option<Self> {
        let (mut size, mut alignment, mut leaf_count) = (0_u64, 1, 0);
        let mut parts = Vec::with_capacity(fields.len());
        for layout in fields {
            let field_alignment = if is_packed { 1 } else { layout.alignment };
            let offset = size.checked_next_multiple_of(field_alignment)?;
            let first_leaf = leaf_count;
            size = offset.checked_add(layout.size)?;
            alignment = alignment.max(field_alignment);
            leaf_count += layout.leaf_count;
            parts.push(Part {
                offset,
                first_leaf,
                layout,
            });
        }
        Some(Self {
            size: size.checked_next_multiple_of(alignment)?,
            alignment,
            leaf_count,
            shape: Shape::Struct(parts),
        })
    }
}

impl Layouts {
    /// The layout of `ty`, or else the type within it that has none. Void is an empty structure.
    pub(super) fn of(&mut self, ir: &Ir, ty: Type) -> Result<Rc<Layout>, Type> {
        if let Some(layout) = self.0.get(&ty) {
            return Ok(layout.clone());
        }
        let layout = if let Some(array) = ArrayType::cast(ir, ty) {
            let (element, length) = (self.of(ir, array.element(ir))?, array.length(ir));
            element.size.checked_mul(length).map(|size| Layout {
                size,
                alignment: element.alignment,
                leaf_count: element.leaf_count * length,
                shape: Shape::Array(element, length),
            })
        } else if let Some(record) = StructType::cast(ir, ty).filter(|ty| !ty.is_opaque(ir)) {
            let fields = record.fields(ir).into_iter().map(|ty| self.of(ir, ty));
            Layout::of_struct(fields.collect::<Result<_, _>>()?, record.is_packed(ir))
        } else if VoidType::cast(ir, ty).is_some() {
            Layout::of_struct(Vec::new(), false)
        } else {
            scalar(ir, ty).map(Layout::of_scalar)
        };
        let layout = Rc::new(layout.ok_or(ty)?);
        self.0.insert(ty, layout.clone());
        Ok(layout)
    }
}

fn scalar(ir: &Ir, ty: Type) -> Option<Scalar> {
    match (ty.as_integer(ir), ty.as_float(ir)) {
        (Some((width @ 1..=128, _)), _) => Some(Scalar::Integer(width)),
        (_, Some(kind @ (FloatKind::F16 | FloatKind::BF16 | FloatKind::F32 | FloatKind::F64))) => {
            Some(Scalar::Float(kind))
        }
        // On x86-64, these spaces are relative to a segment or have pointers of another size.
        _ => PointerType::cast(ir, ty)
            .filter(|pointer| !matches!(pointer.address_space(ir), 256..=258 | 270..=272))
            .map(|_| Scalar::POINTER),
    }
}
