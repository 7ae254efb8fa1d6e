//! Constants, from attributes and from the ops that stand for them.

use toy_ir::{Attr, AttrKind, DenseElements, Float, Int, Op, Result, Type};
use toy_opdefs::llvm::{
    self, AddressOfOp, ArrayType, ConstantOp, PointerType, PoisonOp, StructType, UndefOp, ZeroOp,
};

use super::Exporter;
use super::spelling::{Exact, Name, Quoted};

/// The most elements that one value may stand for. LLVM IR has no short form of a repeated one.
pub(super) const MAX_REPEATS: usize = 1 << 27;

/// The stored scalars of dense elements, in order, with a splat's repeated without end.
struct Scalars<'a> {
    bytes: std::iter::Cycle<std::slice::ChunksExact<'a, u8>>,
    ty: Type,
}

impl Exporter<'_> {
    /// Whether the op is written where its result is used.
    pub(super) fn is_constant(&self, op: Op) -> bool {
        op.is::<ConstantOp>(self.ir) || op.is::<AddressOfOp>(self.ir) || self.filler(op).is_some()
    }

    /// The word for an op that fills each part of its result alike.
    pub(super) fn filler(&self, op: Op) -> Option<&'static str> {
        let ir = self.ir;
        if let Some(zero) = op.cast::<ZeroOp>(ir) {
            let is_pointer = PointerType::cast(ir, zero.res(ir).ty(ir)).is_some();
            return Some(if is_pointer {
                "null"
            } else {
                "zeroinitializer"
            });
        }
        op.is::<UndefOp>(ir)
            .then_some("undef")
            .or(op.is::<PoisonOp>(ir).then_some("poison"))
    }

    /// Writes an op for which [`Self::is_constant`] holds, without its type.
    pub(super) fn constant_op(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(constant) = op.cast::<ConstantOp>(ir) {
            self.constant(constant.value(ir), constant.res(ir).ty(ir))
        } else if let Some(address) = op.cast::<AddressOfOp>(ir) {
            self.symbol(address.global_name_attr(ir))
        } else {
            self.out.push(self.filler(op).unwrap_or_default());
            Ok(())
        }
    }

    /// Writes `@name`, from a string or a flat reference.
    pub(super) fn symbol(&mut self, name: Attr) -> Result {
        let ir = self.ir;
        let name = name.as_symbol_ref(ir).map_or(name, |path| path[0]);
        let name = Name(name.as_bytes(ir).unwrap_or_default());
        if !name.is_valid() {
            return Err(self.error("a symbol's name is empty or holds a zero byte"));
        }
        write!(self.out, "@{name}");
        Ok(())
    }

    /// Writes a value that [`llvm::check_constant`] accepts for `ty`, without the type.
    pub(super) fn constant(&mut self, value: Attr, ty: Type) -> Result {
        let ir = self.ir;
        match value.kind(ir) {
            AttrKind::Integer { value, ty: own } => self.integer(value, *own, ty),
            AttrKind::Float { value, .. } => self.float(*value, ty),
            AttrKind::String { bytes, .. } => write!(self.out, "c{}", Quoted(bytes)),
            AttrKind::Array(parts) => {
                return self.aggregate(ty, parts.len(), |exporter, index, ty| {
                    exporter.constant(parts[index], ty)
                });
            }
            AttrKind::Dense(elements) => return self.dense(elements, ty),
            AttrKind::DenseResource { resource, .. } => {
                let Some(dense) = value.resource_as_dense(ir) else {
                    let name = resource.name();
                    return Err(self.error(format_args!("the resource '{name}' lacks its data")));
                };
                return self.constant(dense, ty);
            }
            _ => return Err(self.error("its value is not a number, a string, a list or dense")),
        }
        Ok(())
    }

    /// Writes the brackets of an array, a structure or a vector, and the type of each of its
    /// `count` parts; `part` writes the rest of each.
    pub(super) fn aggregate(
        &mut self,
        ty: Type,
        count: usize,
        mut part: impl FnMut(&mut Self, usize, Type) -> Result,
    ) -> Result {
        let ir = self.ir;
        let (open, close) = match StructType::cast(ir, ty) {
            Some(structure) if structure.is_packed(ir) => ("<{ ", " }>"),
            Some(_) => ("{ ", " }"),
            None if ty.is_vector(ir) => ("<", ">"),
            None => ("[", "]"),
        };
        let element = ArrayType::cast(ir, ty)
            .map(|array| array.element(ir))
            .or(ty.element_type(ir));
        let mut previous = None;
        self.out.push(open);
        for index in 0..count {
            let ty = element
                .or_else(|| llvm::part_type(ir, ty, index as i64))
                .unwrap_or(ty);
            let (_, text) = match &previous {
                Some(same @ (known, _)) if *known == ty => same,
                _ => &*previous.insert((ty, self.ty(ty)?)),
            };
            self.out.separate(index);
            self.out.push(text);
            self.out.push(" ");
            part(self, index, ty)?;
        }
        self.out.push(close);
        Ok(())
    }

    /// How many parts an array, a structure or a vector has.
    pub(super) fn part_count(&self, ty: Type) -> Option<usize> {
        let ir = self.ir;
        let count = (ArrayType::cast(ir, ty).map(|array| array.length(ir) as usize))
            .or_else(|| StructType::cast(ir, ty).map(|structure| structure.fields(ir).len()));
        count.or(ty.shape(ir).map(|shape| shape[0] as usize))
    }

    fn dense(&mut self, elements: &DenseElements, ty: Type) -> Result {
        let ir = self.ir;
        if elements.bytes().iter().all(|&byte| byte == 0) {
            self.out.push("zeroinitializer");
            return Ok(());
        }
        if elements.is_splat() && elements.len() > MAX_REPEATS {
            return Err(self.error(format_args!("it repeats a value over {MAX_REPEATS} times")));
        }
        let element = elements.ty().element_or_self(ir);
        let scalar = element.as_complex(ir).unwrap_or(element);
        let size = DenseElements::element_size(ir, scalar).unwrap_or(1);
        let mut scalars = Scalars {
            bytes: elements.bytes().chunks_exact(size).cycle(),
            ty: scalar,
        };
        if let Some(lane) = ty.element_type(ir).filter(|_| ty.is_scalable(ir)) {
            if !elements.is_splat() {
                return Err(self.error("the lanes of a scalable vector must all be the same"));
            }
            let text = self.ty(lane)?;
            write!(self.out, "splat ({text} ");
            self.fill(&mut scalars, lane)?;
            self.out.push(")");
            return Ok(());
        }
        self.fill(&mut scalars, ty)
    }

    fn fill(&mut self, scalars: &mut Scalars, ty: Type) -> Result {
        let ir = self.ir;
        if let Some(count) = self.part_count(ty) {
            return self.aggregate(ty, count, |exporter, _, part| exporter.fill(scalars, part));
        }
        let bytes = scalars.bytes.next().unwrap_or_default();
        match scalars.ty.as_float(ir) {
            Some(kind) => self.float(Float::from_le_bytes(kind, bytes), ty),
            None => {
                let width = scalars.ty.int_width(ir).unwrap_or(64);
                self.integer(&Int::from_le_bytes(width, bytes), scalars.ty, ty);
            }
        }
        Ok(())
    }

    /// Writes `value`, which has the type `own`, as a `ty`.
    fn integer(&mut self, value: &Int, own: Type, ty: Type) {
        let width = ty.int_width(self.ir).unwrap_or(64);
        let value = llvm::resize_constant(self.ir, value, own, width);
        match width {
            1 => write!(self.out, "{}", !value.is_zero()),
            _ => write!(self.out, "{value}"),
        }
    }

    fn float(&mut self, value: Float, ty: Type) {
        if ty.is_float(self.ir) {
            write!(self.out, "{}", Exact(value))
        } else {
            write!(self.out, "{}", value.to_int_bits())
        }
    }
}
