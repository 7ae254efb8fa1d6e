//! Other names for the elements of a buffer: views, casts and choices.

use super::buffer::{Buffer, MemRef, Static};
use super::{Profile, Writer, list};

fn product(left: Static, right: Static) -> Static {
    Some(left? * right?)
}

impl MemRef {
    fn strides_and_offset(&self) -> (Vec<Static>, Static) {
        self.layout.clone().unwrap_or_else(|| {
            let stride = |position: usize| self.sizes[position + 1..].iter().copied().product();
            ((0..self.sizes.len()).map(stride).collect(), Some(0))
        })
    }
}

impl Writer {
    pub(super) fn view(&mut self) {
        let source = self.any_buffer();
        if self.profile == Profile::Static || source.shape.is_empty() {
            return self.compute();
        }
        let mut view = Buffer {
            unchecked: true,
            ..source.clone()
        };
        let contiguous = source.ty.layout.is_none();
        view.name = match self.random.u32(..9) {
            0 | 1 => self.cast(&source, &mut view),
            2 if contiguous => self.reinterpret(&source, &mut view),
            3 | 4 if contiguous => self.reshape(&source, &mut view),
            5 => {
                let (other, condition) = (self.buffer_like(&source), self.condition());
                view.storage |= other.storage;
                define!(
                    self,
                    "arith.select {condition}, {}, {} : {}",
                    source.name,
                    other.name,
                    source.ty
                )
            }
            6 => self.transpose(&source, &mut view),
            _ => self.subview(&source, &mut view),
        };
        self.scope.buffers.push(view);
    }

    fn cast(&mut self, source: &Buffer, view: &mut Buffer) -> String {
        view.ty.sizes = source
            .shape
            .iter()
            .map(|&size| self.random.bool().then_some(size))
            .collect();
        if self.one_in(3) {
            view.ty.layout = Some((vec![None; source.shape.len()], None));
        }
        let (mut name, mut from) = (source.name.clone(), source.ty.to_string());
        if self.one_in(3) {
            let unranked = format!("memref<*x{}>", source.ty.element);
            name = define!(self, "memref.cast {name} : {from} to {unranked}");
            from = unranked;
        }
        define!(self, "memref.cast {name} : {from} to {}", view.ty)
    }

    fn reinterpret(&mut self, source: &Buffer, view: &mut Buffer) -> String {
        let count: i64 = source.shape.iter().product();
        let offset = self.random.i64(0..count.min(3));
        let stride = self.random.i64(1..=2);
        let size = (count - offset - 1) / stride + 1;
        view.shape = vec![size];
        view.ty.sizes = vec![Some(size)];
        view.ty.layout = Some((vec![Some(stride)], Some(offset)));
        define!(
            self,
            "memref.reinterpret_cast {} to offset: [{offset}], sizes: [{size}], strides: [{stride}] : {} to {}",
            source.name,
            source.ty,
            view.ty
        )
    }

    fn reshape(&mut self, source: &Buffer, view: &mut Buffer) -> String {
        let Buffer {
            name, ty, shape, ..
        } = source;
        let [size] = shape[..] else {
            view.shape = vec![shape.iter().product()];
            view.ty.sizes = vec![ty.sizes.iter().copied().product()];
            return define!(
                self,
                "memref.collapse_shape {name} [[{}]] : {ty} into {}",
                list(0..shape.len()),
                view.ty
            );
        };
        let columns = self.pick(
            &(1..=size)
                .filter(|part| size % part == 0)
                .collect::<Vec<_>>(),
        );
        let rows = size / columns;
        view.shape = vec![rows, columns];
        view.ty.sizes = vec![ty.sizes[0].and(Some(rows)), Some(columns)];
        let rows = if ty.sizes[0].is_some() {
            rows.to_string()
        } else {
            self.size_value(rows)
        };
        define!(
            self,
            "memref.expand_shape {name} [[0, 1]] output_shape [{rows}, {columns}] : {ty} into {}",
            view.ty
        )
    }

    fn transpose(&mut self, source: &Buffer, view: &mut Buffer) -> String {
        let (mut strides, offset) = source.ty.strides_and_offset();
        strides.reverse();
        view.shape.reverse();
        view.ty.sizes.reverse();
        view.ty.layout = Some((strides, offset));
        let dimensions = (0..source.shape.len()).map(|position| format!("d{position}"));
        let (from, to) = (list(dimensions.clone()), list(dimensions.rev()));
        define!(
            self,
            "memref.transpose {} ({from}) -> ({to}) : {} to {}",
            source.name,
            source.ty,
            view.ty
        )
    }

    fn subview(&mut self, source: &Buffer, view: &mut Buffer) -> String {
        let (mut strides, mut offset) = source.ty.strides_and_offset();
        let (mut starts, mut sizes, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for (position, &whole) in source.shape.iter().enumerate() {
            let start = self.random.i64(0..whole.min(3));
            let step = self.pick(&[1, 1, 1, 2]);
            let size = (whole - start - 1) / step + 1;
            view.shape[position] = size;
            view.ty.sizes[position] = self.static_or_dynamic(size, &mut sizes);
            let skipped = match self.static_or_dynamic(start, &mut starts) {
                Some(0) => Some(0),
                start => product(start, strides[position]),
            };
            offset = offset
                .zip(skipped)
                .map(|(offset, skipped)| offset + skipped);
            strides[position] =
                product(strides[position], self.static_or_dynamic(step, &mut steps));
        }
        view.ty.layout = Some((strides, offset));
        define!(
            self,
            "memref.subview {}[{}] [{}] [{}] : {} to {}",
            source.name,
            list(starts),
            list(sizes),
            list(steps),
            source.ty,
            view.ty
        )
    }

    /// Adds a value to a list as a literal or as an operand, and tells what a type knows of it.
    fn static_or_dynamic(&mut self, value: i64, entries: &mut Vec<String>) -> Static {
        let known = !self.one_in(5);
        entries.push(if known {
            value.to_string()
        } else {
            self.size_value(value)
        });
        known.then_some(value)
    }
}
