//! The ops that move vectors from and to tensors and memrefs, and their masks.

use super::builder::Builder;
use super::value::{Dims, Kind, State, Type, Value, dims, list, types};

/// Which elements of a tensor are in which lanes of a vector.
struct Transfer {
    base: Value,
    start: Vec<Value>,
    vector: Type,
    /// The tensor's dimension for each of the vector's, unless it is broadcast.
    along: Vec<Option<usize>>,
    mask: Option<Value>,
    /// The vector's dimensions in the order that the mask has them.
    masked: Dims,
    attributes: String,
}

impl Transfer {
    /// Where a lane is in the tensor, unless it is masked off or out of bounds.
    fn place(&self, state: &State, lane: Dims) -> Option<Dims> {
        let mut place = state.indices(&self.start);
        for (dim, offset) in self.along.iter().zip(&*lane) {
            dim.iter().for_each(|&dim| place[dim] += offset);
        }
        let is_inside = place
            .iter()
            .zip(&*self.base.shape)
            .all(|(index, size)| index < size);
        (is_inside && state.is_set(self.mask, &lane.select(&self.masked))).then_some(place)
    }
}

/// The op within a `vector.mask`, if there is a mask.
pub(super) fn masked(mask: Option<Value>, op: String, result: Type) -> String {
    mask.map_or(op.clone(), |mask| {
        format!("vector.mask {mask} {{ {op} }} : {} -> {result}", mask.ty)
    })
}

impl Builder {
    pub(super) fn mask(&mut self, shape: Dims) -> Value {
        let ty = Kind::Mask.of(&shape);
        let is_below = |at: Dims, bounds: Dims| {
            Some(
                at.iter()
                    .zip(&*bounds)
                    .all(|(index, bound)| index < bound)
                    .into(),
            )
        };
        match self.random.u32(..3) {
            0 => self.constant(ty),
            1 => {
                let bounds: Dims = shape
                    .iter()
                    .map(|&size| self.random.usize(1..=size))
                    .collect();
                self.op(
                    ty,
                    format!("vector.constant_mask {bounds} : {ty}"),
                    move |_, at| is_below(at, bounds),
                )
            }
            _ => {
                let bounds = self.position_in(shape.iter().map(|size| size + 2).collect());
                self.op(
                    ty,
                    format!("vector.create_mask {} : {ty}", list(&bounds)),
                    move |state, at| is_below(at, state.indices(&bounds)),
                )
            }
        }
    }

    pub(super) fn maybe_mask(&mut self, shape: Dims) -> Option<Value> {
        (!shape.is_empty() && self.one_in(3)).then(|| self.mask(shape))
    }

    fn transfer(&mut self, base: Value, may_broadcast: bool) -> Transfer {
        let rank = base.shape.len();
        let count = self.random.usize(rank.min(1)..=rank);
        let picked = if self.random.bool() {
            self.distinct(count, rank)
        } else {
            (rank - count..rank).collect()
        };
        let mut along = Vec::from_iter(picked.iter().copied().map(Some));
        if may_broadcast && (1..3).contains(&count) && self.one_in(4) {
            along.insert(self.random.usize(..=count), None);
        }
        let (shape, mut room): (Dims, _) =
            (along.iter().map(|_| self.size()).collect(), base.shape);
        let is_in_bounds = |(dim, &size): (&Option<usize>, &usize)| match *dim {
            Some(dim) if size > room[dim] || self.random.bool() => false,
            Some(dim) => {
                room[dim] -= size - 1;
                true
            }
            None => true,
        };
        let in_bounds = list(along.iter().zip(&*shape).map(is_in_bounds));
        let results = list(
            along
                .iter()
                .map(|dim| dim.map_or("0".into(), |dim| format!("d{dim}"))),
        );
        let mut masked: Dims = (0..along.len())
            .filter(|&dim| along[dim].is_some())
            .collect();
        masked.sort_by_key(|&dim| along[dim]);
        Transfer {
            base,
            start: self.position_in(room),
            vector: Kind::Vector.of(&shape),
            along,
            mask: self.maybe_mask(shape.select(&masked)),
            masked,
            attributes: format!(
                "{{in_bounds = [{in_bounds}], permutation_map = affine_map<({}) -> ({results})>}}",
                list((0..rank).map(|dim| format!("d{dim}")))
            ),
        }
    }

    /// The mask is an operand of the op, or of a `vector.mask` around it.
    fn transfer_text(
        &mut self,
        transfer: &Transfer,
        start: String,
        types: String,
        result: Type,
    ) -> String {
        let attributes = &transfer.attributes;
        match transfer.mask {
            Some(mask) if self.random.bool() => format!("{start}, {mask} {attributes} : {types}"),
            mask => masked(mask, format!("{start} {attributes} : {types}"), result),
        }
    }

    pub(super) fn transfer_read(&mut self, base: Value) -> Value {
        let (transfer, padding) = (self.transfer(base, true), self.scalar());
        let (start, ty) = (
            format!(
                "vector.transfer_read {base}[{}], {padding}",
                list(&transfer.start)
            ),
            transfer.vector,
        );
        let text = self.transfer_text(&transfer, start, format!("{}, {ty}", base.ty), ty);
        self.op(ty, text, move |state, lane| {
            transfer
                .place(state, lane)
                .map_or(state.at(padding, &[]), |at| state.at(base, &at))
        })
    }

    pub(super) fn transfer_write(&mut self, dest: Value) -> Value {
        let transfer = self.transfer(dest, false);
        let vector = self.vector(transfer.vector.shape);
        let start = format!(
            "vector.transfer_write {vector}, {dest}[{}]",
            list(&transfer.start)
        );
        let text = self.transfer_text(&transfer, start, types(&[vector, dest]), dest.ty);
        self.update(dest, text, move |state| {
            let change = |lane: Dims| Some((transfer.place(state, lane)?, state.at(vector, &lane)));
            vector.shape.positions().filter_map(change).collect()
        })
    }

    /// Gathers from `base`, or else scatters to it, at offsets that may reach into other rows.
    pub(super) fn indirect_access(&mut self, base: Value, writes: bool) -> Value {
        let (count, id) = (self.size().min(base.shape.count()), self.id());
        let shape = if self.one_in(4) {
            dims(&[count, 1])
        } else {
            dims(&[count])
        };
        let (vector, mask, offsets) = (
            self.vector(shape),
            self.mask(shape),
            self.distinct(count, base.shape.count()),
        );
        let ty = vector.ty;
        self.line(format!("%row{id} = arith.constant dense<{offsets}> : vector<{count}xi32>\n%offsets{id} = vector.shape_cast %row{id} : vector<{count}xi32> to {ty}"));
        let operands = format!(
            "{base}[{}][%offsets{id}], {mask}, {vector} : {}, {ty}, {}, {ty}",
            list(base.shape.iter().map(|_| "%c0")),
            base.ty,
            mask.ty
        );
        let place = move |state: &State, lane: Dims| {
            state
                .is_set(Some(mask), &lane)
                .then(|| base.shape.position(offsets[lane[0]]))
        };
        if writes {
            return self.update(
                base,
                format!("vector.scatter {operands} -> {}", base.ty),
                move |state| {
                    shape
                        .positions()
                        .filter_map(|lane| Some((place(state, lane)?, state.at(vector, &lane))))
                        .collect()
                },
            );
        }
        let outer = self.maybe_mask(shape);
        let text = format!("vector.gather {operands} into {ty}");
        let text = outer.map_or(text.clone(), |it| {
            format!(
                "vector.mask {it}, {vector} {{ {text} }} : {} -> {ty}",
                it.ty
            )
        });
        self.op(ty, text, move |state, lane| {
            place(state, lane)
                .filter(|_| state.is_set(outer, &lane))
                .map_or(state.at(vector, &lane), |at| state.at(base, &at))
        })
    }

    /// Puts a longer row on the stack, and then reads `row` from that under a mask, or writes it there.
    pub(super) fn memory_access(&mut self, row: Value) -> Value {
        let (length, id, ty) = (row.shape[0], self.id(), row.ty);
        let (stored, mask, start) = (
            self.vector(dims(&[length + 2])),
            self.mask(row.shape),
            self.index_below(3),
        );
        let (memref, offsets) = (
            format!("memref<{}xi32>", length + 2),
            self.distinct(length, length),
        );
        self.line(format!(
            "%memory{id} = memref.alloca() : {memref}\nvector.store {stored}, %memory{id}[%c0] : {memref}, {}\n%offsets{id} = arith.constant dense<{offsets}> : {ty}",
            stored.ty
        ));
        let (kind, writes) = (self.random.usize(..3), self.random.bool());
        let name = [
            ["maskedload", "maskedstore"],
            ["expandload", "compressstore"],
            ["gather", "scatter"],
        ][kind][usize::from(writes)];
        let (indices, indices_type) = if kind == 2 {
            (format!("[%offsets{id}]"), format!("{ty}, "))
        } else {
            Default::default()
        };
        let text = format!(
            "vector.{name} %memory{id}[{start}]{indices}, {mask}, {row} : {memref}, {indices_type}{}, {ty}",
            mask.ty
        );
        let place = move |state: &State, lane: usize| {
            let is_set = |lane: &usize| state.is_set(Some(mask), &[*lane]);
            is_set(&lane).then(|| {
                dims(&[state.index(start)
                    + [lane, (0..lane).filter(is_set).count(), offsets[lane]][kind]])
            })
        };
        if !writes {
            return self.op(ty, format!("{text} into {ty}"), move |state, at| {
                place(state, at[0]).map_or(state.at(row, &at), |at| state.at(stored, &at))
            });
        }
        self.line(text);
        self.update(
            stored,
            format!("vector.load %memory{id}[%c0] : {memref}, {}", stored.ty),
            move |state| {
                (0..length)
                    .filter_map(|lane| Some((place(state, lane)?, state.at(row, &[lane]))))
                    .collect()
            },
        )
    }
}
