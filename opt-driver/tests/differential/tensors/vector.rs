//! The ops that compute with vectors, and that move their lanes about.

use super::builder::Builder;
use super::linalg::{iterators, map, product};
use super::transfer::masked;
use super::value::{Dims, Element, Kind, State, Type, Value, dims, list, types};

/// A combining kind: its name, and what it does.
#[derive(Clone, Copy)]
struct Combiner(&'static str, fn(i32, i32) -> i32);

const COMBINERS: [Combiner; 9] = [
    Combiner("add", i32::wrapping_add),
    Combiner("mul", i32::wrapping_mul),
    Combiner("minsi", i32::min),
    Combiner("maxsi", i32::max),
    Combiner("minui", |a, b| (a as u32).min(b as u32) as i32),
    Combiner("maxui", |a, b| (a as u32).max(b as u32) as i32),
    Combiner("and", |a, b| a & b),
    Combiner("or", |a, b| a | b),
    Combiner("xor", |a, b| a ^ b),
];

impl Combiner {
    fn fold(self, start: Element, mut terms: impl Iterator<Item = Element>) -> Element {
        terms.try_fold(start?, |total, term| Some(self.1(total, term?)))
    }
}

/// A scalar takes the place of a vector of no dimensions.
fn vector_or_scalar(shape: &[usize]) -> Type {
    if shape.is_empty() {
        Kind::Scalar
    } else {
        Kind::Vector
    }
    .of(shape)
}

impl Builder {
    pub(super) fn any_vector(&mut self) -> Value {
        let known = self
            .find(|value| value.kind == Kind::Vector)
            .filter(|_| self.random.bool());
        known.unwrap_or_else(|| {
            let base = self.any_tensor();
            if self.one_in(6) && !base.shape.is_empty() && !self.is_portable() {
                self.indirect_access(base, false)
            } else {
                self.transfer_read(base)
            }
        })
    }

    /// A vector of this shape. Some come from memory, so that no fold can take the place of a lowering.
    pub(super) fn vector(&mut self, shape: Dims) -> Value {
        let ty = Kind::Vector.of(&shape);
        match self.find(|value| value.ty == ty) {
            Some(known) if !self.one_in(3) => known,
            _ if self.random.bool() => self.constant(ty),
            _ => {
                let (base, padding) = (self.tensor(shape), self.scalar());
                let text = format!(
                    "vector.transfer_read {base}[{}], {padding} : {}, {ty}",
                    list(shape.iter().map(|_| "%c0")),
                    base.ty
                );
                self.reshaped(base, ty, text)
            }
        }
    }

    fn operand(&mut self, shape: Dims) -> Value {
        if shape.is_empty() {
            self.scalar()
        } else {
            self.vector(shape)
        }
    }

    /// A result of some op on `source`.
    pub(super) fn vector_op(&mut self, source: Value) -> Value {
        let (shape, rank, from) = (source.shape, source.shape.len(), source.ty);
        let combiner = COMBINERS[self.random.usize(..COMBINERS.len())];
        match self.random.u32(..21) {
            0 => source,
            1 => {
                let stretched: Dims = shape
                    .iter()
                    .map(|&size| if size == 1 { self.size() } else { size })
                    .collect();
                let ty = Kind::Vector.of(&dims(&[2]).join(&stretched));
                self.op(
                    ty,
                    format!("vector.broadcast {source} : {from} to {ty}"),
                    move |state, at| {
                        state.at(
                            source,
                            &(0..rank)
                                .map(|dim| at[dim + 1] % shape[dim])
                                .collect::<Dims>(),
                        )
                    },
                )
            }
            2 => {
                let other = self.vector(shape);
                self.arithmetic(source, other)
            }
            _ if rank == 0 => source,
            3 => {
                let order = self.distinct(rank, rank);
                let ty = Kind::Vector.of(&shape.select(&order));
                self.op(
                    ty,
                    format!("vector.transpose {source}, {order} : {from} to {ty}"),
                    move |state, at| {
                        state.at(
                            source,
                            &shape.positions().find(|it| it.select(&order) == at)?,
                        )
                    },
                )
            }
            4 => {
                let order = self.distinct(rank, rank);
                let ty = Kind::Vector.of(&if self.random.bool() {
                    shape.select(&order)
                } else {
                    dims(&[shape.count()])
                });
                self.reshaped(
                    source,
                    ty,
                    format!("vector.shape_cast {source} : {from} to {ty}"),
                )
            }
            5 | 6 => self.extract_or_insert(source),
            7 | 8 => self.strided_slice(source),
            9 => {
                let length = self.size();
                let other = self.vector(shape.with(0, length));
                let picks: Dims = (0..self.size())
                    .map(|_| self.random.usize(..shape[0] + length))
                    .collect();
                let text = format!(
                    "vector.shuffle {source}, {other} {picks} : {}",
                    types(&[source, other])
                );
                self.op(
                    Kind::Vector.of(&shape.with(0, picks.len())),
                    text,
                    move |state, at| match picks[at[0]].checked_sub(shape[0]) {
                        Some(index) => state.at(other, &at.with(0, index)),
                        None => state.at(source, &at.with(0, picks[at[0]])),
                    },
                )
            }
            10 => {
                let (other, last) = (self.vector(shape), rank - 1);
                let ty = Kind::Vector.of(&shape.with(last, 2 * shape[last]));
                self.op(
                    ty,
                    format!("vector.interleave {source}, {other} : {from} -> {ty}"),
                    move |state, at| {
                        state.at([source, other][at[last] % 2], &at.with(last, at[last] / 2))
                    },
                )
            }
            11 => {
                let (mask, other) = (self.mask(shape), self.vector(shape));
                let text = format!(
                    "arith.select {mask}, {source}, {other} : {}, {from}",
                    mask.ty
                );
                self.op(from, text, move |state, at| {
                    state.at(
                        if state.is_set(Some(mask), &at) {
                            source
                        } else {
                            other
                        },
                        &at,
                    )
                })
            }
            18 if !self.is_portable() => self.take_apart(source),
            12 | 13 => self.reduction(source, combiner),
            14 => self.scan(source, combiner),
            15 | 16 if rank == 1 && shape[0] <= 6 => self.memory_access(source),
            17 if rank == 1 => self.outer_product(source, combiner),
            _ => self.contraction(
                source,
                if self.is_portable() {
                    COMBINERS[0]
                } else {
                    combiner
                },
            ),
        }
    }

    /// The elements in reverse, or the odd lanes.
    fn take_apart(&mut self, source: Value) -> Value {
        let (shape, from, id) = (source.shape, source.ty, self.id());
        let (count, last) = (shape.count(), shape.len() - 1);
        if shape[last].is_multiple_of(2) && self.random.bool() {
            let ty = Kind::Vector.of(&shape.with(last, shape[last] / 2));
            self.line(format!(
                "%even{id}, %odd{id} = vector.deinterleave {source} : {from} -> {ty}"
            ));
            return self.op(
                ty,
                format!("vector.shape_cast %odd{id} : {ty} to {ty}"),
                move |state, at| state.at(source, &at.with(last, 2 * at[last] + 1)),
            );
        }
        self.line(format!(
            "%all{id}:{count} = vector.to_elements {source} : {from}"
        ));
        let elements = list((0..count).rev().map(|number| format!("%all{id}#{number}")));
        self.op(
            from,
            format!("vector.from_elements {elements} : {from}"),
            move |state, at| state.all(source)[count - 1 - shape.number(&at)],
        )
    }

    fn extract_or_insert(&mut self, whole: Value) -> Value {
        let (shape, count) = (whole.shape, self.random.usize(1..=whole.shape.len()));
        let fixed = shape.position(self.random.usize(..shape.count()));
        let operand = |dim: usize| {
            (self.random.bool() && (!self.is_portable() || dim + 1 == shape.len()))
                .then(|| self.index_below(shape[dim]))
        };
        let operands = Vec::from_iter((0..count).map(operand));
        let position = list(
            (0..count).map(|dim| operands[dim].map_or(fixed[dim].to_string(), |it| it.to_string())),
        );
        let place = move |state: &State, at: Dims| {
            (0..count)
                .map(|dim| operands[dim].map_or(fixed[dim], |it| state.index(it)))
                .collect::<Dims>()
                .join(&at)
        };
        let ty = vector_or_scalar(&shape[count..]);
        if self.random.bool() {
            return self.op(
                ty,
                format!(
                    "vector.extract {whole}[{position}] : {ty} from {}",
                    whole.ty
                ),
                move |state, at| state.at(whole, &place(state, at)),
            );
        }
        let part = self.operand(ty.shape);
        self.update(
            whole,
            format!(
                "vector.insert {part}, {whole}[{position}] : {ty} into {}",
                whole.ty
            ),
            move |state| {
                ty.shape
                    .positions()
                    .map(|at| (place(state, at), state.at(part, &at)))
                    .collect()
            },
        )
    }

    fn strided_slice(&mut self, whole: Value) -> Value {
        let sizes: Dims = whole
            .shape
            .iter()
            .map(|&size| self.random.usize(1..=size))
            .collect();
        let offsets: Dims = whole
            .shape
            .iter()
            .zip(&*sizes)
            .map(|(all, size)| self.random.usize(..=all - size))
            .collect();
        let strides: Dims = sizes.iter().map(|_| 1).collect();
        let place = move |at: Dims| {
            at.iter()
                .zip(&*offsets)
                .map(|(index, offset)| index + offset)
                .collect::<Dims>()
        };
        let (ty, all) = (Kind::Vector.of(&sizes), whole.ty);
        if self.random.bool() {
            let text = format!(
                "vector.extract_strided_slice {whole} {{offsets = {offsets}, sizes = {sizes}, strides = {strides}}} : {all} to {ty}"
            );
            return self.op(ty, text, move |state, at| state.at(whole, &place(at)));
        }
        let part = self.vector(sizes);
        let text = format!(
            "vector.insert_strided_slice {part}, {whole} {{offsets = {offsets}, strides = {strides}}} : {ty} into {all}"
        );
        self.update(whole, text, move |state| {
            sizes
                .positions()
                .map(|at| (place(at), state.at(part, &at)))
                .collect()
        })
    }

    /// Combines each term of the loops that is not masked off into the element of `start` that the `kept` loops pick.
    fn accumulate(
        &mut self,
        text: String,
        start: Value,
        combiner: Combiner,
        [bounds, kept]: [Dims; 2],
        term: impl Fn(&State, Dims) -> Element + 'static,
    ) -> Value {
        let mask = self.maybe_mask(bounds);
        self.op(start.ty, masked(mask, text, start.ty), move |state, at| {
            let steps = bounds
                .positions()
                .filter(|it| it.select(&kept) == at && state.is_set(mask, it));
            combiner.fold(state.at(start, &at), steps.map(|it| term(state, it)))
        })
    }

    fn reduction(&mut self, source: Value, combiner: Combiner) -> Value {
        let (rank, from, kind) = (source.shape.len(), source.ty, combiner.0);
        let count = self.random.usize(1..=rank);
        let mut reduced = self.distinct(count, rank);
        reduced.sort();
        let kept = reduced.others(rank);
        let start = self.operand(source.shape.select(&kept));
        let text = if rank == 1 && self.random.bool() {
            format!("vector.reduction <{kind}>, {source}, {start} : {from} into i32")
        } else {
            format!(
                "vector.multi_reduction <{kind}>, {source}, {start} {reduced} : {from} to {}",
                start.ty
            )
        };
        self.accumulate(
            text,
            start,
            combiner,
            [source.shape, kept],
            move |state, at| state.at(source, &at),
        )
    }

    fn outer_product(&mut self, left: Value, combiner: Combiner) -> Value {
        let length = self.size();
        let bounds = left.shape.join(&[length]);
        let (right, start) = (self.vector(dims(&[length])), self.vector(bounds));
        let text = format!(
            "vector.outerproduct {left}, {right}, {start} {{kind = #vector.kind<{}>}} : {}",
            combiner.0,
            types(&[left, right])
        );
        self.accumulate(
            text,
            start,
            combiner,
            [bounds, dims(&[0, 1])],
            move |state, at| product(state.at(left, &at[..1]), state.at(right, &at[1..])),
        )
    }

    /// The dimensions of `left` are reduced, shared with the right operand, or its own. The right one may add one.
    fn contraction(&mut self, left: Value, combiner: Combiner) -> Value {
        let (rank, extra) = (left.shape.len(), self.size());
        let bounds = if rank < 3 && self.random.bool() {
            left.shape.join(&[extra])
        } else {
            left.shape
        };
        let shared = self.random.usize(1..=rank);
        let (shared, count) = (self.distinct(shared, rank), self.random.usize(1..=shared));
        let mut read: Dims = shared.iter().copied().chain(rank..bounds.len()).collect();
        let mut kept = dims(&shared[..count]).others(bounds.len());
        self.random.shuffle(&mut read);
        self.random.shuffle(&mut kept);
        let (right, start) = (
            self.vector(bounds.select(&read)),
            self.operand(bounds.select(&kept)),
        );
        let maps = list([(0..rank).collect(), read, kept].map(|it: Dims| map(bounds.len(), &it)));
        let text = format!(
            "vector.contract {{indexing_maps = [{maps}], iterator_types = [{}], kind = #vector.kind<{}>}} {left}, {right}, {start} : {} into {}",
            iterators(bounds.len(), &kept),
            combiner.0,
            types(&[left, right]),
            start.ty
        );
        self.accumulate(text, start, combiner, [bounds, kept], move |state, at| {
            product(
                state.at(left, &at[..rank]),
                state.at(right, &at.select(&read)),
            )
        })
    }

    fn scan(&mut self, source: Value, combiner: Combiner) -> Value {
        if self.is_portable() {
            return source;
        }
        let (rank, is_inclusive) = (source.shape.len(), self.random.bool());
        let along = self.random.usize(..rank);
        let kept = dims(&[along]).others(rank);
        let (start, id) = (self.vector(source.shape.select(&kept)), self.id());
        self.line(format!(
            "%scan{id}:2 = vector.scan <{}>, {source}, {start} {{inclusive = {is_inclusive}, reduction_dim = {along} : i64}} : {}",
            combiner.0, types(&[source, start])
        ));
        self.op(
            source.ty,
            format!("vector.shape_cast %scan{id}#0 : {0} to {0}", source.ty),
            move |state, at| {
                let first = state.at(
                    if is_inclusive { source } else { start },
                    &if is_inclusive {
                        at.with(along, 0)
                    } else {
                        at.select(&kept)
                    },
                );
                combiner.fold(
                    first,
                    (0..at[along]).map(|index| {
                        state.at(source, &at.with(along, index + usize::from(is_inclusive)))
                    }),
                )
            },
        )
    }
}
