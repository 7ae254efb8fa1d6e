//! Structured ops, whose operands may be transposed, broadcast, or the same tensor as their destination.

use super::builder::Builder;
use super::value::{Dims, Element, Kind, State, Value, dims, list, typed, types};

/// An indexing map that picks some of the loops.
pub(super) fn map(loops: usize, picked: &[usize]) -> String {
    let name = |each: usize| format!("d{each}");
    format!(
        "affine_map<({}) -> ({})>",
        list((0..loops).map(name)),
        list(picked.iter().copied().map(name))
    )
}

pub(super) fn iterators(loops: usize, parallel: &[usize]) -> String {
    list((0..loops).map(|each| {
        if parallel.contains(&each) {
            "\"parallel\""
        } else {
            "\"reduction\""
        }
    }))
}

pub(super) fn sum(terms: impl IntoIterator<Item = Element>) -> Element {
    terms
        .into_iter()
        .try_fold(0, |sum: i32, term| Some(sum.wrapping_add(term?)))
}

pub(super) fn product(left: Element, right: Element) -> Element {
    Some(left?.wrapping_mul(right?))
}

fn operands(inputs: &[Value], dest: Value) -> String {
    format!("ins({}) outs({})", typed(inputs), typed(&[dest]))
}

impl Builder {
    pub(super) fn fill(&mut self, dest: Value) -> Value {
        let scalar = self.scalar();
        self.op(
            dest.ty,
            format!("linalg.fill {} -> {}", operands(&[scalar], dest), dest.ty),
            move |state, _| state.at(scalar, &[]),
        )
    }

    pub(super) fn generic(&mut self, dest: Value) -> Value {
        self.generic_over(dest, true)
    }

    /// Sums inputs, a counter, an element that the body extracts, and the destination. If `may_read` is not set, it
    /// needs no tensor at all. A second result gets the first one's old element, or the sum.
    pub(super) fn generic_over(&mut self, dest: Value, may_read: bool) -> Value {
        let (rank, id) = (dest.shape.len(), self.id());
        let loops = rank + usize::from(may_read && self.one_in(4));
        let written = if self.random.bool() {
            self.distinct(rank, loops)
        } else {
            (0..rank).collect()
        };
        let mut bounds: Dims = (0..loops).map(|_| self.size()).collect();
        written
            .iter()
            .zip(&*dest.shape)
            .for_each(|(&each, &size)| bounds[each] = size);
        let mut inputs = Vec::new();
        for index in 0..if may_read {
            self.random.usize(usize::from(loops > rank)..3)
        } else {
            0
        } {
            let count = if index == 0 && loops > rank || self.random.bool() {
                loops
            } else {
                self.random.usize(..=loops)
            };
            let read = if count == rank && self.random.bool() {
                written
            } else {
                self.distinct(count, loops)
            };
            let mut input = self.tensor(bounds.select(&read));
            if input.shape == dest.shape && self.one_in(3) {
                input = dest;
            } else if self.fuel > 0 && self.one_in(4) {
                // A producer that only this op uses can be fused.
                self.fuel -= 1;
                input = self.generic(input);
                self.scope.retain(|&it| it != input);
            }
            inputs.push((input, read));
        }
        let accumulates = loops > rank || may_read && self.random.bool();
        let counter =
            (loops > 0 && (!may_read || self.random.bool())).then(|| self.random.usize(..loops));
        let captured = (may_read && self.one_in(5)).then(|| {
            let tensor = if self.random.bool() {
                dest
            } else {
                self.any_tensor()
            };
            (tensor, self.position_in(tensor.shape))
        });
        let second = (may_read && loops == rank && self.one_in(5)).then(|| self.tensor(dest.shape));
        let (start, outputs) = (
            self.scalar(),
            Vec::from_iter([dest].into_iter().chain(second)),
        );

        let (mut body, mut terms) = (
            String::new(),
            Vec::from_iter((0..inputs.len()).map(|it| format!("%in{id}_{it}"))),
        );
        let arguments = terms
            .iter()
            .cloned()
            .chain((0..outputs.len()).map(|it| format!("%out{id}_{it}")));
        let arguments = list(arguments.map(|name| name + ": i32"));
        terms.extend(accumulates.then(|| format!("%out{id}_0")));
        if let Some(each) = counter {
            body += &format!(
                "%i{id} = linalg.index {each} : index\n%n{id} = arith.index_cast %i{id} : index to i32\n"
            );
            terms.push(format!("%n{id}"));
        }
        if let Some((tensor, at)) = &captured {
            body += &format!(
                "%e{id} = tensor.extract {tensor}[{}] : {}\n",
                list(at),
                tensor.ty
            );
            terms.push(format!("%e{id}"));
        }
        let mut total = start.to_string();
        for (index, term) in terms.iter().enumerate() {
            body += &format!("%sum{id}_{index} = arith.addi {total}, {term} : i32\n");
            total = format!("%sum{id}_{index}");
        }
        let yielded = if second.is_some() {
            format!("{total}, %out{id}_0 : i32, i32")
        } else {
            format!("{total} : i32")
        };
        let maps = list(
            inputs
                .iter()
                .map(|it| it.1)
                .chain(outputs.iter().map(|_| written))
                .map(|it| map(loops, &it)),
        );
        let ins = if inputs.is_empty() {
            String::new()
        } else {
            format!(
                "ins({})",
                typed(&Vec::from_iter(inputs.iter().map(|it| it.0)))
            )
        };
        let results = self.fresh_like(&outputs);
        let text = format!(
            "{} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{}]}} {ins} outs({}) {{\n^bb0({arguments}):\n{body}linalg.yield {yielded}\n}} -> ({})",
            list(&results),
            iterators(loops, &written),
            typed(&outputs),
            types(&outputs)
        );
        self.scope.extend(&results);
        let result = results[0];
        self.emit(text, move |state| {
            let mut elements = state.all(dest).to_vec();
            for at in bounds.positions() {
                let element = &mut elements[dest.shape.number(&at.select(&written))];
                let terms = inputs
                    .iter()
                    .map(|(input, read)| state.at(*input, &at.select(read)))
                    .chain([state.at(start, &[])])
                    .chain(accumulates.then_some(*element))
                    .chain(counter.map(|each| Some(at[each] as i32)))
                    .chain(
                        captured
                            .iter()
                            .map(|(tensor, at)| state.at(*tensor, &state.indices(at))),
                    );
                *element = sum(terms);
            }
            state.set(result, elements);
            state.assign(&results[1..], &[dest]);
        });
        result
    }

    pub(super) fn named_op(&mut self, dest: Value) -> Value {
        let (shape, ty, size) = (dest.shape, dest.ty, self.size());
        let accumulated = move |state: &State, at: Dims, term: &dyn Fn(usize) -> Element| {
            sum((0..size).map(term).chain([state.at(dest, &at)]))
        };
        match (self.random.u32(..6), &shape[..]) {
            (0 | 1, &[rows, columns]) => {
                let (left, right) = (
                    self.tensor(dims(&[rows, size])),
                    self.tensor(dims(&[size, columns])),
                );
                self.op(
                    ty,
                    format!("linalg.matmul {} -> {ty}", operands(&[left, right], dest)),
                    move |state, at| {
                        accumulated(state, at, &|k| {
                            product(state.at(left, &[at[0], k]), state.at(right, &[k, at[1]]))
                        })
                    },
                )
            }
            (0 | 1, &[length]) => {
                let (image, filter) = (
                    self.tensor(dims(&[length + size - 1])),
                    self.tensor(dims(&[size])),
                );
                self.op(
                    ty,
                    format!(
                        "linalg.conv_1d {} -> {ty}",
                        operands(&[image, filter], dest)
                    ),
                    move |state, at| {
                        accumulated(state, at, &|k| {
                            product(state.at(image, &[at[0] + k]), state.at(filter, &[k]))
                        })
                    },
                )
            }
            (2, _) => {
                let source = self.tensor(shape);
                self.reshaped(
                    source,
                    ty,
                    format!("linalg.copy {} -> {ty}", operands(&[source], dest)),
                )
            }
            (3, _) => {
                let (left, right) = (self.tensor(shape), self.tensor(shape));
                self.op(
                    ty,
                    format!("linalg.add {} -> {ty}", operands(&[left, right], dest)),
                    move |state, at| sum([state.at(left, &at), state.at(right, &at)]),
                )
            }
            _ => {
                let known = self.cast(dest, ty.known());
                let result = self.change_dimensions(known);
                self.cast(result, ty)
            }
        }
    }

    /// The ops that want the types of their operands to agree on each size.
    fn change_dimensions(&mut self, dest: Value) -> Value {
        let (shape, rank, size) = (dest.shape, dest.shape.len(), self.size());
        match self.random.u32(..4) {
            0 if rank > 0 => {
                let added = self.distinct(1, rank);
                let kept = added.others(rank);
                let source = self.tensor_like(Kind::Tensor.of(&shape.select(&kept)));
                self.op(
                    dest.ty,
                    format!(
                        "linalg.broadcast {} dimensions = {added}",
                        operands(&[source], dest)
                    ),
                    move |state, at| state.at(source, &at.select(&kept)),
                )
            }
            1 if rank < 3 => {
                let source = self.tensor_like(Kind::Tensor.of(&shape.join(&[size])));
                let text = format!(
                    "linalg.reduce {{ arith.addi }} {} dimensions = [{rank}]",
                    operands(&[source], dest)
                );
                self.op(dest.ty, text, move |state, at| {
                    sum((0..size)
                        .map(|k| state.at(source, &at.join(&[k])))
                        .chain([state.at(dest, &at)]))
                })
            }
            _ if rank > 0 => {
                let inverse = self.distinct(rank, rank);
                let mut order: Dims = (0..rank).collect();
                order.sort_by_key(|&dim| inverse[dim]);
                let source = self.tensor_like(Kind::Tensor.of(&shape.select(&inverse)));
                self.op(
                    dest.ty,
                    format!(
                        "linalg.transpose {} permutation = {order}",
                        operands(&[source], dest)
                    ),
                    move |state, at| state.at(source, &at.select(&inverse)),
                )
            }
            _ => self.fill(dest),
        }
    }
}
