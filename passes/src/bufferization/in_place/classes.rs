//! The classes of tensors that may share a buffer, and when their elements are still needed.

use toy_ir::Value;
use toy_opdefs::bufferization::NewBuffer;

use super::{Analysis, Class, Position, Read, Tensor};

/// How many reads that spare the written part are looked past, and how many parts of parts are followed.
const MAX_SPARED: usize = 16;

impl Analysis<'_> {
    pub(super) fn class_of(&mut self, value: Value) -> usize {
        let mut class = self.tensor(value).class;
        while self.classes[class].parent != class {
            let grandparent = self.classes[self.classes[class].parent].parent;
            (self.classes[class].parent, class) = (grandparent, grandparent);
        }
        class
    }

    pub(super) fn class(&mut self, value: Value) -> &mut Class {
        let class = self.class_of(value);
        &mut self.classes[class]
    }

    /// In a graph region a tensor may be used before it is defined. Nothing is known of it then.
    pub(super) fn tensor(&mut self, value: Value) -> Tensor {
        if !self.tensors.contains_key(&value) {
            self.define_new(value, 0, NewBuffer::ReadOnly);
        }
        self.tensors[&value]
    }

    pub(super) fn define(&mut self, value: Value, tensor: Tensor) {
        self.tensors.insert(value, tensor);
        let reads = self
            .liveness
            .reads
            .get(&value)
            .filter(|_| !tensor.is_undefined)
            .cloned();
        self.class(value).reads.extend(reads.into_iter().flatten());
    }

    pub(super) fn define_new(&mut self, value: Value, born: Position, buffer: NewBuffer) {
        let class = self.classes.len();
        self.classes.push(Class {
            parent: class,
            born,
            is_read_only: buffer == NewBuffer::ReadOnly,
            ..Class::default()
        });
        self.define(
            value,
            Tensor {
                class,
                origin: value,
                within: None,
                is_undefined: buffer == NewBuffer::Undefined,
            },
        );
    }

    pub(super) fn join(&mut self, first: Value, second: Value) {
        let mut pair = [self.class_of(first), self.class_of(second)];
        pair.sort_by_key(|&class| self.classes[class].reads.len());
        let [small, large] = pair;
        if small != large {
            let old = std::mem::replace(
                &mut self.classes[small],
                Class {
                    parent: large,
                    ..Class::default()
                },
            );
            let class = &mut self.classes[large];
            class.reads.extend(old.reads);
            class.born = class.born.min(old.born);
            class.is_read_only |= old.is_read_only;
            class.is_given_away |= old.is_given_away;
            class.is_written |= old.is_written;
            class.escapes |= old.escapes;
        }
    }

    /// Defines a result that is in the buffer of any one of `sources`.
    pub(super) fn define_any_of(&mut self, result: Value, born: Position, sources: &[Value]) {
        let origins: Vec<Value> = sources
            .iter()
            .map(|&source| self.tensor(source).origin)
            .collect();
        if let Some(&first) = sources
            .first()
            .filter(|_| origins.iter().all(|&it| it == origins[0]))
        {
            let tensor = Tensor {
                is_undefined: false,
                ..self.tensor(first)
            };
            return self.define(result, tensor);
        }
        self.define_new(result, born, NewBuffer::Written);
        sources.iter().for_each(|&source| self.join(result, source));
    }

    /// Whether the elements that a write to `value` would change may be read after `position`.
    pub(super) fn is_needed_after(&mut self, value: Value, position: Position) -> bool {
        let (class, within) = (self.class_of(value), self.tensor(value).within);
        let parts = std::iter::successors(within.map(|it| self.nesting[it]), |part| {
            part.1.map(|it| self.nesting[it])
        });
        let (mut from, mut spared) = (position + 1, 0);
        for &(last, next) in self.excluded.iter().rev().chain([&(Position::MAX, 0)]) {
            let later = self.classes[class].reads.range(
                Read {
                    position: from,
                    spared: None,
                }..,
            );
            for read in later.take_while(|read| read.position <= last) {
                spared += 1;
                if spared > MAX_SPARED
                    || !parts
                        .clone()
                        .take(MAX_SPARED)
                        .any(|part| Some(part.0) == read.spared)
                {
                    return true;
                }
            }
            from = next;
        }
        false
    }
}
