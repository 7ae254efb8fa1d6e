//! The ops that make tensors, and that move their elements about.

use super::builder::Builder;
use super::value::{Dims, Kind, Type, Value, dims, list, types};

impl Builder {
    /// A tensor type of this shape, which may hide some sizes.
    pub(super) fn tensor_type(&mut self, shape: Dims) -> Type {
        let hidden = if self.one_in(3) && !self.is_static() {
            self.random.u8(..1 << shape.len())
        } else {
            0
        };
        Type {
            hidden,
            ..Kind::Tensor.of(&shape)
        }
    }

    pub(super) fn any_tensor(&mut self) -> Value {
        let known = self
            .find(|value| value.kind == Kind::Tensor)
            .filter(|_| !self.one_in(8));
        known.unwrap_or_else(|| {
            let shape = self.shape();
            self.new_tensor(shape)
        })
    }

    /// A tensor of this shape: an old one, a part of one, or a new one.
    pub(super) fn tensor(&mut self, shape: Dims) -> Value {
        let known = self.find(|value| value.kind == Kind::Tensor && value.shape == shape);
        let has_room = |value: Value| {
            value.kind == Kind::Tensor
                && value.shape.len() == shape.len()
                && std::iter::zip(&*value.shape, &*shape).all(|(has, needs)| has >= needs)
        };
        match (known, self.find(has_room), self.random.u32(..8)) {
            (Some(known), _, 2..) => known,
            (_, Some(whole), 1..) if !shape.is_empty() => self.part_of(whole, shape),
            _ => self.new_tensor(shape),
        }
    }

    pub(super) fn tensor_like(&mut self, ty: Type) -> Value {
        let tensor = self.tensor(ty.shape);
        self.cast(tensor, ty)
    }

    pub(super) fn cast(&mut self, source: Value, ty: Type) -> Value {
        if source.ty == ty {
            return source;
        }
        self.reshaped(
            source,
            ty,
            format!("tensor.cast {source} : {} to {ty}", source.ty),
        )
    }

    fn hidden_sizes(&mut self, ty: Type) -> String {
        let hidden = (0..ty.shape.len()).filter(|&dim| ty.hides(dim));
        list(hidden.map(|dim| self.index(ty.shape[dim])))
    }

    pub(super) fn empty(&mut self, ty: Type) -> Value {
        let sizes = self.hidden_sizes(ty);
        self.op(ty, format!("tensor.empty({sizes}) : {ty}"), |_, _| None)
    }

    fn new_tensor(&mut self, shape: Dims) -> Value {
        let ty = self.tensor_type(shape);
        match self.random.u32(..8) {
            0 | 1 => self.constant(ty.known()),
            2 => {
                let (scalar, sizes) = (self.scalar(), self.hidden_sizes(ty));
                let sizes = if sizes.is_empty() {
                    sizes
                } else {
                    format!("[{sizes}]")
                };
                self.op(
                    ty,
                    format!("tensor.splat {scalar}{sizes} : {ty}"),
                    move |state, _| state.at(scalar, &[]),
                )
            }
            3 if shape.count() <= 6 => {
                let scalars = Vec::from_iter(shape.positions().map(|_| self.scalar()));
                let text = format!("tensor.from_elements {} : {}", list(&scalars), ty.known());
                self.op(ty.known(), text, move |state, at| {
                    state.at(scalars[shape.number(&at)], &[])
                })
            }
            3 | 4 if !shape.is_empty() => {
                let (sizes, source) = (self.hidden_sizes(ty), self.constant(ty.known()));
                let counters =
                    Vec::from_iter(shape.iter().map(|_| self.fresh(Kind::Index.of(&[]))));
                let (arguments, id) = (
                    list(counters.iter().map(|it| format!("{it}: index"))),
                    self.id(),
                );
                let text = format!(
                    "tensor.generate {sizes} {{\n^bb0({arguments}):\n%e{id} = tensor.extract {source}[{}] : {}\ntensor.yield %e{id} : i32\n}} : {ty}",
                    list(counters),
                    source.ty
                );
                self.reshaped(source, ty, text)
            }
            _ => {
                let empty = self.empty(ty);
                if self.random.bool() {
                    self.fill(empty)
                } else {
                    self.generic_over(empty, false)
                }
            }
        }
    }

    pub(super) fn extract(&mut self, source: Value) -> Value {
        let at = self.position_in(source.shape);
        let text = format!("tensor.extract {source}[{}] : {}", list(&at), source.ty);
        self.op(Kind::Scalar.of(&[]), text, move |state, _| {
            state.at(source, &state.indices(&at))
        })
    }

    pub(super) fn insert(&mut self, dest: Value) -> Value {
        let (scalar, at) = (self.scalar(), self.position_in(dest.shape));
        let text = format!(
            "tensor.insert {scalar} into {dest}[{}] : {}",
            list(&at),
            dest.ty
        );
        self.update(dest, text, move |state| {
            vec![(state.indices(&at), state.at(scalar, &[]))]
        })
    }

    /// A tensor that is made from `source`, of any shape.
    pub(super) fn derive(&mut self, source: Value) -> Value {
        let (rank, shape) = (source.shape.len(), source.shape);
        match self.choose(14) {
            0 => {
                let ty = self.tensor_type(shape);
                self.cast(source, ty)
            }
            1 | 2 => self.empty(source.ty),
            3 => {
                let other = self.tensor_like(source.ty);
                self.arithmetic(source, other)
            }
            _ if rank == 0 => self.write(source),
            4 => self.collapse(source),
            5 => self.expand(source, self.is_portable()),
            6 => {
                let reversed = shape.iter().rev().copied().collect();
                self.reshape(source, reversed)
            }
            7 => self.pad(source),
            8 => self.concat(source),
            9 if !self.is_portable() => self.gather(source),
            10 if !self.is_portable() && rank < 3 => self.pack(source),
            11 if self.is_full() => self.grow(source),
            _ => self.any_part_of(source),
        }
    }

    pub(super) fn arithmetic(&mut self, left: Value, right: Value) -> Value {
        let text = format!("arith.subi {left}, {right} : {}", left.ty);
        self.op(left.ty, text, move |state, at| {
            Some(state.at(left, &at)?.wrapping_sub(state.at(right, &at)?))
        })
    }

    fn collapse(&mut self, source: Value) -> Value {
        let (rank, count) = (source.shape.len(), source.shape.count());
        let ty = Type {
            hidden: (source.hidden != 0).into(),
            ..Kind::Tensor.of(&[count])
        };
        let text = format!(
            "tensor.collapse_shape {source} [[{}]] : {} into {ty}",
            list(0..rank),
            source.ty
        );
        self.reshaped(source, ty, text)
    }

    /// Splits the last dimension in two.
    fn expand(&mut self, source: Value, is_trivial: bool) -> Value {
        let last = source.shape.len() - 1;
        let factor = if source.shape[last].is_multiple_of(2) && !is_trivial {
            2
        } else {
            1
        };
        let shape = source
            .shape
            .with(last, source.shape[last] / factor)
            .join(&[factor]);
        let groups = list(
            (0..last)
                .map(|dim| dims(&[dim]))
                .chain([dims(&[last, last + 1])]),
        );
        self.expand_to(source, Type { shape, ..source.ty }, groups)
    }

    fn expand_to(&mut self, source: Value, ty: Type, groups: String) -> Value {
        let size = |(dim, &size): (usize, &usize)| {
            if ty.hides(dim) {
                self.index(size).to_string()
            } else {
                size.to_string()
            }
        };
        let sizes = list(ty.shape.iter().enumerate().map(size));
        let text = format!(
            "tensor.expand_shape {source} [{groups}] output_shape [{sizes}] : {} into {ty}",
            source.ty
        );
        self.reshaped(source, ty, text)
    }

    fn reshape(&mut self, source: Value, shape: Dims) -> Value {
        let (ty, id) = (self.tensor_type(shape), self.id());
        let ty = if self.is_portable() { ty.known() } else { ty };
        let sizes = format!("tensor<{}xindex>", shape.len());
        self.line(format!(
            "%shape{id} = arith.constant dense<{shape}> : {sizes}"
        ));
        let text = format!(
            "tensor.reshape {source}(%shape{id}) : ({}, {sizes}) -> {ty}",
            source.ty
        );
        self.reshaped(source, ty, text)
    }

    /// Writes to `dest` under another type, and gives it its own again.
    pub(super) fn write_reshaped(&mut self, dest: Value) -> Value {
        let rank = dest.shape.len();
        if rank == 0 || self.one_in(3) {
            let ty = self.tensor_type(dest.shape);
            let view = self.cast(dest, ty);
            let written = self.write(view);
            return self.cast(written, dest.ty);
        }
        let flat = self.collapse(dest);
        let written = self.write(flat);
        let result = if self.one_in(3) {
            self.reshape(written, dest.shape)
        } else {
            self.expand_to(written, dest.ty, format!("[{}]", list(0..rank)))
        };
        self.cast(result, dest.ty)
    }

    fn pad(&mut self, source: Value) -> Value {
        let rank = source.shape.len();
        let [low, high]: [Dims; 2] =
            [0; 2].map(|_| (0..rank).map(|_| self.random.usize(..2)).collect());
        let shape = (0..rank)
            .map(|dim| low[dim] + source.shape[dim] + high[dim])
            .collect();
        let ty = Type {
            shape,
            hidden: source.hidden | self.tensor_type(shape).hidden,
            ..source.ty
        };
        let amount = |(dim, &amount): (usize, &usize)| {
            if ty.hides(dim) {
                self.index(amount).to_string()
            } else {
                amount.to_string()
            }
        };
        let (lows, scalar, id) = (
            list(low.iter().enumerate().map(amount)),
            self.scalar(),
            self.id(),
        );
        let arguments = list((0..rank).map(|dim| format!("%i{id}_{dim}: index")));
        let text = format!(
            "tensor.pad {source} low[{lows}] high{high} {{\n^bb0({arguments}):\ntensor.yield {scalar} : i32\n}} : {} to {ty}",
            source.ty
        );
        self.op(ty, text, move |state, at| {
            let inner = |dim: usize| {
                at[dim]
                    .checked_sub(low[dim])
                    .filter(|&it| it < source.shape[dim])
            };
            (0..rank)
                .map(inner)
                .collect::<Option<Dims>>()
                .map_or(state.at(scalar, &[]), |at| state.at(source, &at))
        })
    }

    fn concat(&mut self, first: Value) -> Value {
        let (dim, size) = (self.random.usize(..first.shape.len()), self.size());
        let (second, border) = (self.tensor(first.shape.with(dim, size)), first.shape[dim]);
        let ty = Type {
            shape: first.shape.with(dim, border + size),
            hidden: first.hidden | second.hidden,
            ..first.ty
        };
        let text = format!(
            "tensor.concat dim({dim}) {first}, {second} : ({}) -> {ty}",
            types(&[first, second])
        );
        self.op(ty, text, move |state, at| {
            match at[dim].checked_sub(border) {
                Some(index) => state.at(second, &at.with(dim, index)),
                None => state.at(first, &at),
            }
        })
    }

    /// Stores to the tensor's buffer, before and after another tensor is made of that.
    fn write_through_memref(&mut self, dest: Value) -> Value {
        let (first, second, at, id) = (
            self.scalar(),
            self.scalar(),
            self.position_in(dest.shape),
            self.id(),
        );
        let (ty, memref) = (dest.ty, dest.ty.to_string().replace("tensor", "memref"));
        let indices = list(&at);
        let store = |scalar| format!("memref.store {scalar}, %buffer{id}[{indices}] : {memref}");
        self.line(format!(
            "%buffer{id} = bufferization.to_buffer {dest} : {ty} to {memref}\n{}",
            store(first)
        ));
        let text = format!(
            "bufferization.to_tensor %buffer{id} : {memref} to {ty}\n{}",
            store(second)
        );
        self.update(dest, text, move |state| {
            vec![(state.indices(&at), state.at(first, &[]))]
        })
    }

    /// Appends `source` to a tensor that has no elements at first, once in each iteration of a loop.
    fn grow(&mut self, source: Value) -> Value {
        let (trips, length, id) = (self.random.usize(1..=3), source.shape[0], self.id());
        let ty = Type {
            shape: source.shape.with(0, trips * length),
            hidden: source.hidden | 1,
            ..source.ty
        };
        let (limit, sizes) = (
            self.index(trips),
            self.hidden_sizes(Type {
                shape: ty.shape.with(0, 0),
                ..ty
            }),
        );
        self.line(format!("%none{id} = tensor.empty({sizes}) : {ty}"));
        let text = format!(
            "scf.for %i{id} = %c0 to {limit} step %c1 iter_args(%old{id} = %none{id}) -> ({ty}) {{\n\
            %new{id} = tensor.concat dim(0) %old{id}, {source} : ({ty}, {}) -> {ty}\nscf.yield %new{id} : {ty}\n}}",
            source.ty
        );
        self.op(ty, text, move |state, at| {
            state.at(source, &at.with(0, at[0] % length))
        })
    }

    pub(super) fn rare_write(&mut self, dest: Value) -> Value {
        let is_unusual = self.is_portable() || !(1..=2).contains(&dest.shape.len());
        match self.random.u32(..5) {
            3 if !is_unusual => self.indirect_access(dest, true),
            2 if !self.is_portable() => self.write_through_memref(dest),
            0 if !is_unusual => self.unpack(dest),
            1 if !is_unusual => {
                let known = self.cast(dest, dest.known());
                let result = self.scatter(known);
                self.cast(result, dest.ty)
            }
            _ => self.reshaped(
                dest,
                dest.ty,
                format!("bufferization.alloc_tensor() copy({dest}) : {}", dest.ty),
            ),
        }
    }
}
