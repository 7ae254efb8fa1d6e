//! Buffers: their types, their allocation, and the ops that read and write them.

use super::affine::Index;
use super::scalar::{Scalar, Type};
use super::{Profile, Writer, list};

/// A size, stride or offset that the type leaves open is `None`.
pub(super) type Static = Option<i64>;

#[derive(Clone, PartialEq)]
pub(super) struct MemRef {
    pub(super) element: Type,
    pub(super) sizes: Vec<Static>,
    /// The strides and the offset, unless the layout is the identity.
    pub(super) layout: Option<(Vec<Static>, Static)>,
}

impl std::fmt::Display for MemRef {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let show = |value: &Static| value.map_or("?".into(), |value| value.to_string());
        let sizes: String = self.sizes.iter().map(|size| show(size) + "x").collect();
        write!(formatter, "memref<{sizes}{}", self.element)?;
        if let Some((strides, offset)) = &self.layout {
            let strides = list(strides.iter().map(show));
            write!(
                formatter,
                ", strided<[{strides}], offset: {}>",
                show(offset)
            )?;
        }
        write!(formatter, ">")
    }
}

#[derive(Clone)]
pub(super) struct Buffer {
    pub(super) name: String,
    pub(super) ty: MemRef,
    /// The sizes at run time.
    pub(super) shape: Vec<i64>,
    /// A bit for each allocation that it may be part of.
    pub(super) storage: u64,
    /// Left out of the final checksum, as views and temporaries are.
    pub(super) unchecked: bool,
}

/// The storage of globals and of a function's arguments.
pub(super) const SHARED: u64 = 1;

impl Writer {
    pub(super) fn any_buffer(&mut self) -> Buffer {
        let buffers = self.scope.buffers.clone();
        if self.random.bool() {
            self.pick(&buffers)
        } else {
            self.pick_recent(&buffers)
        }
    }

    /// A buffer that can stand in for `model`, which may be `model` itself.
    pub(super) fn buffer_like(&mut self, model: &Buffer) -> Buffer {
        let mut buffers = self.scope.buffers.clone();
        buffers.retain(|buffer| buffer.ty == model.ty && buffer.shape == model.shape);
        self.pick(&buffers)
    }

    /// A new buffer, which the caller must fill.
    pub(super) fn allocate(&mut self, element: Type, shape: Vec<i64>) -> Buffer {
        let dynamic = self.profile != Profile::Static && self.one_in(4);
        let (mut sizes, mut operands) = (Vec::new(), Vec::new());
        for &size in &shape {
            let open = dynamic && !self.one_in(3);
            sizes.push((!open).then_some(size));
            if open {
                operands.push(self.size_value(size));
            }
        }
        let is_padded = self.profile == Profile::Full && !dynamic && self.one_in(8);
        let ty = MemRef {
            element,
            sizes,
            layout: is_padded.then(|| self.padded_layout(&shape)),
        };
        // The stack only shrinks when a function returns.
        let on_stack = self.depth == 1 && self.one_in(4);
        let op = if on_stack { "alloca" } else { "alloc" };
        let name = define!(self, "memref.{op}({}) : {ty}", list(operands));
        self.allocations += 1;
        let storage = 2 << (self.allocations % 63);
        let buffer = Buffer {
            name,
            ty,
            shape,
            storage,
            unchecked: false,
        };
        if !on_stack {
            self.scope.owned.push(buffer.clone());
        }
        buffer
    }

    /// Strides in any order and with gaps, and an offset.
    fn padded_layout(&mut self, shape: &[i64]) -> (Vec<Static>, Static) {
        let mut order = Vec::from_iter(0..shape.len());
        self.random.shuffle(&mut order);
        let (mut strides, mut stride) = (vec![None; shape.len()], self.random.i64(1..=2));
        for dimension in order {
            strides[dimension] = Some(stride);
            stride *= shape[dimension] + self.random.i64(0..=1);
        }
        (strides, Some(self.random.i64(0..3)))
    }

    /// An index with this value: a symbol if there is one, else a constant.
    pub(super) fn size_value(&mut self, value: i64) -> String {
        match self
            .scope
            .symbols
            .iter()
            .find(|symbol| (symbol.least, symbol.most) == (value, value))
        {
            Some(symbol) => symbol.name.clone(),
            None => self.index(value),
        }
    }

    pub(super) fn free_owned(&mut self) {
        for Buffer { name, ty, .. } in std::mem::take(&mut self.scope.owned) {
            emit!(self, "memref.dealloc {name} : {ty}");
        }
    }

    pub(super) fn filled_buffer(&mut self) {
        let element = if self.one_in(6) {
            self.pick(&Type::STORED)
        } else {
            self.element
        };
        let rank = self.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3]);
        let shape: Vec<_> = (0..rank)
            .map(|_| self.extent + self.pick(&[0, 0, 0, 0, 1, 2]))
            .collect();
        let buffer = if rank < 3 && self.one_in(4) {
            self.global(element, shape)
        } else {
            let buffer = self.allocate(element, shape);
            self.each_element(&buffer.shape, &[], &mut |writer, indices| {
                let mut value = writer.operand(element);
                for index in indices {
                    let term = writer.index_to_scalar(index, element);
                    value = writer.mix(&value, &term.name, element);
                }
                emit!(
                    writer,
                    "affine.store {value}, {}[{}] : {}",
                    buffer.name,
                    list(indices),
                    buffer.ty
                );
            });
            buffer
        };
        self.scope.buffers.push(buffer);
    }

    fn global(&mut self, element: Type, shape: Vec<i64>) -> Buffer {
        let ty = MemRef {
            element,
            sizes: shape.iter().copied().map(Some).collect(),
            layout: None,
        };
        let symbol = self.symbol_name("global");
        let data = self.elements(element, &shape);
        self.symbols += &format!("memref.global \"private\" {symbol} : {ty} = dense<{data}>\n");
        let get = |writer: &mut Self, unchecked| Buffer {
            name: define!(writer, "memref.get_global {symbol} : {ty}"),
            ty: ty.clone(),
            shape: shape.clone(),
            storage: SHARED,
            unchecked,
        };
        if self.one_in(3) {
            let again = get(self, true);
            self.scope.buffers.push(again);
        }
        get(self, false)
    }

    fn elements(&mut self, element: Type, shape: &[i64]) -> String {
        match (shape, element) {
            ([], Type::Integer(_)) => self.random.i8(..).to_string(),
            ([], Type::Float(_)) => format!("{}.25", self.random.i8(..)),
            ([size, rest @ ..], _) => format!(
                "[{}]",
                list((0..*size).map(|_| self.elements(element, rest)))
            ),
        }
    }

    /// Writes a perfect nest over a shape.
    fn each_element(
        &mut self,
        shape: &[i64],
        indices: &[String],
        write: &mut dyn FnMut(&mut Self, &[String]),
    ) {
        let [size, rest @ ..] = shape else {
            return write(self, indices);
        };
        let index = self.fresh();
        emit!(self, "affine.for {index} = 0 to {size} {{");
        let indices = [indices, &[index]].concat();
        self.region("affine", &[], |writer| {
            writer.each_element(rest, &indices, write)
        });
        emit!(self, "}}");
    }

    /// Mixes every element of a buffer into `sum`.
    pub(super) fn checksum(&mut self, buffer: &Buffer, sum: &str, indices: &[String]) -> String {
        let Some(size) = buffer.shape.get(indices.len()) else {
            let name = define!(
                self,
                "affine.load {}[{}] : {}",
                buffer.name,
                list(indices),
                buffer.ty
            );
            let bits = self.bits(&Scalar {
                name,
                ty: buffer.ty.element,
            });
            return self.mix(sum, &bits, Type::Integer(64));
        };
        let (index, partial) = (self.fresh(), self.fresh());
        let total = define!(
            self,
            "affine.for {index} = 0 to {size} iter_args({partial} = {sum}) -> i64 {{"
        );
        self.depth += 1;
        let next = self.checksum(buffer, &partial, &[indices, &[index]].concat());
        emit!(self, "affine.yield {next} : i64");
        self.depth -= 1;
        emit!(self, "}}");
        total
    }

    /// The dialect of an access to some element, and the text that follows its name.
    fn access(&mut self, buffer: &Buffer) -> (&'static str, String) {
        let rarity = if self.is_regular { 60 } else { 14 };
        let plain = self.one_in(if self.scope.indices.is_empty() {
            rarity
        } else {
            2
        });
        let rank = buffer.shape.len();
        let turn = usize::from(self.one_in(5));
        let subscripts = list(buffer.shape.iter().enumerate().map(|(position, &size)| {
            if plain {
                self.plain_subscript(size)
            } else {
                self.subscript(size, (rank - 1 - position + turn) % rank)
            }
        }));
        let dialect = if plain { "memref" } else { "affine" };
        (
            dialect,
            format!("{}[{subscripts}] : {}", buffer.name, buffer.ty),
        )
    }

    fn plain_subscript(&mut self, size: i64) -> String {
        let scope = &self.scope;
        let all = [&scope.symbols[..], &scope.dimensions, &scope.indices].concat();
        let Index { name, least, most } = self.pick_recent(&all);
        if least >= 0 && most < size {
            return name;
        }
        let size = self.index(size);
        define!(self, "arith.remui {name}, {size} : index")
    }

    pub(super) fn load(&mut self) {
        let buffer = self.any_buffer();
        let (dialect, access) = self.access(&buffer);
        let name = define!(self, "{dialect}.load {access}");
        self.scope.scalars.push(Scalar {
            name,
            ty: buffer.ty.element,
        });
    }

    /// Stores to an element, mostly something that was just read.
    pub(super) fn update(&mut self) {
        if !self.one_in(5) {
            self.load();
        }
        let buffer = self.any_buffer();
        let element = buffer.ty.element;
        let (dialect, access) = self.access(&buffer);
        let mut value = self.operand(element);
        if !self.one_in(3) {
            let other = if self.random.bool() {
                define!(self, "{dialect}.load {access}")
            } else {
                self.operand(element)
            };
            value = self.mix(&other, &value, element);
        }
        emit!(self, "{dialect}.store {value}, {access}");
    }

    pub(super) fn copy(&mut self) {
        let source = self.any_buffer();
        let apart = self.scope.buffers.iter().find(|other| {
            other.storage & source.storage == 0
                && other.shape == source.shape
                && other.ty.element == source.ty.element
        });
        let target = apart.cloned().unwrap_or_else(|| {
            let target = self.allocate(source.ty.element, source.shape.clone());
            self.scope.buffers.push(target.clone());
            target
        });
        emit!(
            self,
            "memref.copy {}, {} : {} to {}",
            source.name,
            target.name,
            source.ty,
            target.ty
        );
    }

    /// Copies a buffer to a new one with its dimensions reversed, and uses that.
    pub(super) fn transposing_copy(&mut self) {
        let source = self.any_buffer();
        let target = self.allocate(
            source.ty.element,
            source.shape.iter().rev().copied().collect(),
        );
        self.each_element(&source.shape, &[], &mut |writer, indices| {
            let value = define!(
                writer,
                "affine.load {}[{}] : {}",
                source.name,
                list(indices),
                source.ty
            );
            emit!(
                writer,
                "affine.store {value}, {}[{}] : {}",
                target.name,
                list(indices.iter().rev()),
                target.ty
            );
        });
        // Freeing the source early must keep later nests from reading through the copy.
        let only_name = self
            .scope
            .buffers
            .iter()
            .filter(|other| other.storage & source.storage != 0)
            .count()
            == 1;
        let owned = self
            .scope
            .owned
            .iter()
            .position(|buffer| buffer.name == source.name);
        if let Some(position) = owned.filter(|_| only_name && self.random.bool()) {
            self.scope.owned.remove(position);
            self.scope
                .buffers
                .retain(|buffer| buffer.name != source.name);
            emit!(self, "memref.dealloc {} : {}", source.name, source.ty);
        }
        self.scope.buffers.push(Buffer {
            unchecked: self.random.bool(),
            ..target
        });
        self.nests();
    }
}
