//! Slices, which may overlap, lose dimensions, and go back to another place than they came from.

use super::builder::Builder;
use super::value::{Dims, State, Type, Value, list};

#[derive(Clone, Copy)]
pub(super) enum Offset {
    Static(usize),
    Dynamic(Value),
}

#[derive(Clone)]
pub(super) struct Slice {
    pub(super) offsets: Vec<Offset>,
    sizes: Dims,
    size_operands: String,
    strides: Dims,
    /// The dimensions that the part has too.
    kept: Dims,
    pub(super) ty: Type,
}

impl Slice {
    pub(super) fn text(&self) -> String {
        let offsets = list(self.offsets.iter().map(|offset| match offset {
            Offset::Static(number) => number.to_string(),
            Offset::Dynamic(value) => value.to_string(),
        }));
        format!("[{offsets}] [{}] {}", self.size_operands, self.strides)
    }

    /// Where an element of the part is in the whole.
    pub(super) fn place(&self, state: &State, at: Dims) -> Dims {
        let offset = |offset: &Offset| match *offset {
            Offset::Static(number) => number,
            Offset::Dynamic(value) => state.index(value),
        };
        let mut place: Dims = self.offsets.iter().map(offset).collect();
        for (&dim, index) in self.kept.iter().zip(&*at) {
            place[dim] += index * self.strides[dim];
        }
        place
    }
}

impl Builder {
    /// A slice of these sizes, anywhere in a shape.
    pub(super) fn slice(&mut self, whole: Dims, sizes: Dims, may_reduce: bool) -> Slice {
        // MLIR crashes on some views that lose a dimension.
        let may_reduce = may_reduce && !self.is_portable();
        let kept: Dims = (0..sizes.len())
            .filter(|&dim| !may_reduce || sizes[dim] > 1 || self.one_in(3))
            .collect();
        let ty = self.tensor_type(sizes.select(&kept));
        let size = |dim: usize| match kept.iter().position(|&it| it == dim) {
            Some(place) if ty.hides(place) => self.index(sizes[dim]).to_string(),
            _ => sizes[dim].to_string(),
        };
        let size_operands = list((0..sizes.len()).map(size));
        self.moved(
            whole,
            Slice {
                offsets: Vec::new(),
                sizes,
                size_operands,
                strides: sizes,
                kept,
                ty,
            },
        )
    }

    /// The slice with new offsets and strides.
    pub(super) fn moved(&mut self, whole: Dims, mut slice: Slice) -> Slice {
        slice.offsets.clear();
        for (dim, &size) in slice.sizes.iter().enumerate() {
            slice.strides[dim] = if (size - 1) * 2 < whole[dim] && self.one_in(3) {
                2
            } else {
                1
            };
            let room = whole[dim] - (size - 1) * slice.strides[dim];
            slice.offsets.push(if self.one_in(3) {
                Offset::Dynamic(self.index_below(room))
            } else {
                Offset::Static(self.random.usize(..room))
            });
        }
        slice
    }

    fn any_slice(&mut self, whole: Dims) -> Slice {
        let sizes = whole
            .iter()
            .map(|&size| self.random.usize(1..=size + 1).min(size))
            .collect();
        self.slice(whole, sizes, true)
    }

    pub(super) fn extract_slice(&mut self, whole: Value, slice: Slice) -> Value {
        let text = format!(
            "tensor.extract_slice {whole}{} : {} to {}",
            slice.text(),
            whole.ty,
            slice.ty
        );
        self.op(slice.ty, text, move |state, at| {
            state.at(whole, &slice.place(state, at))
        })
    }

    fn insert_slice(&mut self, part: Value, whole: Value, slice: Slice) -> Value {
        let text = format!(
            "tensor.insert_slice {part} into {whole}{} : {} into {}",
            slice.text(),
            part.ty,
            whole.ty
        );
        self.update(whole, text, move |state| {
            part.shape
                .positions()
                .map(|at| (slice.place(state, at), state.at(part, &at)))
                .collect()
        })
    }

    pub(super) fn part_of(&mut self, whole: Value, shape: Dims) -> Value {
        let slice = self.slice(whole.shape, shape, false);
        self.extract_slice(whole, slice)
    }

    pub(super) fn any_part_of(&mut self, whole: Value) -> Value {
        let slice = self.any_slice(whole.shape);
        self.extract_slice(whole, slice)
    }

    pub(super) fn write_slice(&mut self, mut dest: Value) -> Value {
        if dest.shape.is_empty() {
            return self.insert(dest);
        }
        let mut slice = self.any_slice(dest.shape);
        let mut part = match self.random.u32(..6) {
            0 => self.tensor_like(slice.ty),
            1 => self.empty(slice.ty),
            _ => self.extract_slice(dest, slice.clone()),
        };
        if self.one_in(4) {
            self.statements(2);
        }
        if !self.one_in(6) {
            part = self.write(part);
        }
        match self.choose(10) {
            0 | 1 => slice = self.moved(dest.shape, slice),
            2 => dest = self.tensor_like(dest.ty),
            3 => dest = self.write(dest),
            4 => self.statements(2),
            5 => {
                // The same place is written twice, from the same tensor.
                let other = self.tensor_like(slice.ty);
                self.insert_slice(other, dest, slice.clone());
            }
            _ => {}
        }
        self.insert_slice(part, dest, slice)
    }
}
