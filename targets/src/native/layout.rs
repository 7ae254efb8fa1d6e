//! How values lie in memory and in registers, as in C on a 64-bit host.
//!
//! Cranelift has no aggregates, so a value is a row of scalars, its *leaves*. An integer sits
//! zero-extended in the next machine width, and a 16-bit float is its bits. Each lane of a vector is
//! a leaf too, though several may share a register.

use std::iter::repeat_n;
use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, types};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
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

/// The type of a vector, or of a part of one. In memory, no bit lies between its lanes.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub(super) scalar: Scalar,
    pub(super) count: usize,
}

/// The size, alignment and parts of a type.
pub(super) struct Layout {
    pub(super) size: u64,
    pub(super) alignment: u64,
    pub(super) leaf_count: u64,
    pub(super) has_vector: bool,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Scalar(Scalar),
    Vector(Lanes),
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
    pub(super) const BOOL: Self = Self::Integer(1);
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

    /// As many of it as fill a 128-bit register, if one can hold them.
    pub(super) fn full_register(self) -> Option<Lanes> {
        let fits = matches!(self.width(), 8 | 16 | 32 | 64) && !self.is_half();
        fits.then(|| Lanes {
            scalar: self,
            count: 128 / self.width() as usize,
        })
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

impl Lanes {
    pub(super) fn one(scalar: Scalar) -> Self {
        Self { scalar, count: 1 }
    }

    /// The parts that take a register each: as many of 128 bits as there can be, then single lanes.
    pub(super) fn groups(self) -> impl Iterator<Item = Self> {
        let single = Self::one(self.scalar);
        let full = self.scalar.full_register().unwrap_or(single);
        repeat_n(full, self.count / full.count).chain(repeat_n(single, self.count % full.count))
    }

    /// The type of the register that holds one of the [groups](Self::groups).
    pub(super) fn register(self) -> clif::Type {
        (self.scalar.register().by(self.count as u32)).expect("a group fits a register")
    }

    /// The bytes that hold them in memory, if lanes do not start on bytes of their own.
    pub(super) fn shared_bytes(self) -> Option<Self> {
        let width = self.scalar.width() as usize;
        (self.count > 1 && !width.is_multiple_of(8)).then(|| Self {
            scalar: Scalar::Integer(8),
            count: (self.count * width).div_ceil(8),
        })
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

    /// Visits each scalar and vector with its place in memory, if the whole is at `offset`.
    pub(super) fn for_each_row(&self, offset: u64, visit: &mut impl FnMut(u64, Lanes)) {
        match self.shape {
            Shape::Scalar(scalar) => visit(offset, Lanes::one(scalar)),
            Shape::Vector(lanes) => visit(offset, lanes),
            _ if self.leaf_count == 0 => {}
            _ => (0..)
                .map_while(|index| self.part(index))
                .for_each(|part| part.layout.for_each_row(offset + part.offset, visit)),
        }
    }

    /// Visits each leaf with the place of its first bit in memory.
    pub(super) fn for_each_leaf(&self, mut visit: impl FnMut(usize, Scalar)) {
        self.for_each_row(0, &mut |offset, Lanes { scalar, count }| {
            let width = scalar.width() as usize;
            (0..count).for_each(|lane| visit(8 * offset as usize + lane * width, scalar));
        });
    }

    /// The leaves, in the [groups](Lanes::groups) that take a register each.
    pub(super) fn groups(&self) -> SmallVec<[Lanes; 8]> {
        let mut groups = SmallVec::new();
        self.for_each_row(0, &mut |_, lanes| groups.extend(lanes.groups()));
        groups
    }

    pub(super) fn of_scalar(scalar: Scalar) -> Self {
        let size = scalar.register().bytes().into();
        Self {
            size,
            alignment: size,
            leaf_count: 1,
            has_vector: false,
            shape: Shape::Scalar(scalar),
        }
    }

    /// LLVM rounds the size of a vector up to a power of two, and aligns it to that.
    fn of_vector(scalar: Scalar, count: u64) -> Option<Self> {
        let size = count
            .checked_mul(scalar.width().into())?
            .div_ceil(8)
            .next_power_of_two();
        Some(Self {
            size,
            alignment: size,
            leaf_count: count,
            has_vector: true,
            shape: Shape::Vector(Lanes {
                scalar,
                count: count as usize,
            }),
        })
    }

    fn of_struct(fields: Vec<Rc<Self>>, is_packed: bool) -> Option<Self> {
        let (mut size, mut alignment, mut leaf_count) = (0_u64, 1, 0_u64);
        let mut parts = Vec::with_capacity(fields.len());
        for layout in fields {
            let field_alignment = if is_packed { 1 } else { layout.alignment };
            let offset = size.checked_next_multiple_of(field_alignment)?;
            let first_leaf = leaf_count;
            size = offset.checked_add(layout.size)?;
            alignment = alignment.max(field_alignment);
            leaf_count = leaf_count.saturating_add(layout.leaf_count);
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
            has_vector: parts.iter().any(|part| part.layout.has_vector),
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
                leaf_count: element.leaf_count.saturating_mul(length),
                has_vector: element.has_vector,
                shape: Shape::Array(element, length),
            })
        } else if let Some(record) = StructType::cast(ir, ty).filter(|ty| !ty.is_opaque(ir)) {
            let fields = record.fields(ir).into_iter().map(|ty| self.of(ir, ty));
            Layout::of_struct(fields.collect::<Result<_, _>>()?, record.is_packed(ir))
        } else if VoidType::cast(ir, ty).is_some() {
            Layout::of_struct(Vec::new(), false)
        } else if let Some(&[count]) = ty.shape(ir).filter(|_| ty.is_vector(ir)) {
            let lane = scalar(ir, ty.element_or_self(ir)).filter(|_| !ty.is_scalable(ir));
            lane.and_then(|lane| Layout::of_vector(lane, count as u64))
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
