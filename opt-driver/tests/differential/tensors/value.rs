//! The values of a program, and their elements when it runs.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// `None` is an element of a `tensor.empty`, or one that depends on such.
pub(super) type Element = Option<i32>;

/// A shape or a position. It is `Copy`, so that closures take it along without ado.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Dims([usize; 6], usize);

impl Deref for Dims {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0[..self.1]
    }
}

impl DerefMut for Dims {
    fn deref_mut(&mut self) -> &mut [usize] {
        &mut self.0[..self.1]
    }
}

impl FromIterator<usize> for Dims {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut dims = Self::default();
        for number in numbers {
            dims.0[dims.1] = number;
            dims.1 += 1;
        }
        dims
    }
}

impl Display for Dims {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", &self[..])
    }
}

pub(super) fn dims(numbers: &[usize]) -> Dims {
    numbers.iter().copied().collect()
}

impl Dims {
    pub(super) fn count(self) -> usize {
        self.iter().product()
    }

    /// The position of an element of this shape, given its number in row-major order.
    pub(super) fn position(mut self, mut number: usize) -> Self {
        for size in self.iter_mut().rev() {
            (*size, number) = (number % *size, number / *size);
        }
        self
    }

    pub(super) fn number(self, position: &[usize]) -> usize {
        assert_eq!(self.len(), position.len());
        std::iter::zip(&*self, position).fold(0, |number, (size, index)| {
            assert!(index < size);
            number * size + index
        })
    }

    pub(super) fn positions(self) -> impl Iterator<Item = Self> {
        (0..self.count()).map(move |number| self.position(number))
    }

    pub(super) fn select(self, places: &[usize]) -> Self {
        places.iter().map(|&place| self[place]).collect()
    }

    pub(super) fn with(mut self, place: usize, number: usize) -> Self {
        self[place] = number;
        self
    }

    pub(super) fn join(self, more: &[usize]) -> Self {
        self.iter().chain(more).copied().collect()
    }

    /// The places of a shape of this rank that are not among these.
    pub(super) fn others(self, rank: usize) -> Self {
        (0..rank).filter(|place| !self.contains(place)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Scalar,
    Index,
    Condition,
    Tensor,
    Vector,
    Mask,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Type {
    pub(super) kind: Kind,
    /// The shape when the program runs.
    pub(super) shape: Dims,
    /// A bit for each size that the type gives as `?`.
    pub(super) hidden: u8,
}

impl Kind {
    pub(super) fn of(self, shape: &[usize]) -> Type {
        Type {
            kind: self,
            shape: dims(shape),
            hidden: 0,
        }
    }
}

impl Type {
    pub(super) fn hides(self, dim: usize) -> bool {
        self.hidden >> dim & 1 == 1
    }

    pub(super) fn known(self) -> Self {
        self.kind.of(&self.shape)
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = |(dim, size)| {
            if self.hides(dim) {
                "?x".into()
            } else {
                format!("{size}x")
            }
        };
        let sizes: String = self.shape.iter().enumerate().map(size).collect();
        match self.kind {
            Kind::Scalar => write!(f, "i32"),
            Kind::Index => write!(f, "index"),
            Kind::Condition => write!(f, "i1"),
            Kind::Tensor => write!(f, "tensor<{sizes}i32>"),
            Kind::Vector => write!(f, "vector<{sizes}i32>"),
            Kind::Mask => write!(f, "vector<{sizes}i1>"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Value {
    pub(super) id: usize,
    pub(super) ty: Type,
}

impl Deref for Value {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.ty
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "%v{}", self.id)
    }
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

pub(super) fn types(values: &[Value]) -> String {
    list(values.iter().map(|value| value.ty))
}

/// `%a, %b : A, B`
pub(super) fn typed(values: &[Value]) -> String {
    format!("{} : {}", list(values), types(values))
}

/// A running function. No element of a value ever changes.
#[derive(Default)]
pub(super) struct State {
    values: HashMap<usize, Rc<[Element]>>,
    pub(super) printed: Vec<Element>,
}

impl State {
    pub(super) fn all(&self, value: Value) -> Rc<[Element]> {
        self.values[&value.id].clone()
    }

    pub(super) fn at(&self, value: Value, position: &[usize]) -> Element {
        self.values[&value.id][value.shape.number(position)]
    }

    /// An index or a condition, which is never undefined.
    pub(super) fn index(&self, value: Value) -> usize {
        self.at(value, &[]).unwrap() as usize
    }

    pub(super) fn indices(&self, values: &[Value]) -> Dims {
        values.iter().map(|&value| self.index(value)).collect()
    }

    pub(super) fn is_set(&self, mask: Option<Value>, position: &[usize]) -> bool {
        mask.is_none_or(|mask| self.at(mask, position) == Some(1))
    }

    pub(super) fn set(&mut self, value: Value, elements: impl IntoIterator<Item = Element>) {
        self.values.insert(value.id, elements.into_iter().collect());
    }

    /// Gives all the `targets` their values at once.
    pub(super) fn assign(&mut self, targets: &[Value], sources: &[Value]) {
        let elements = Vec::from_iter(sources.iter().map(|&source| self.all(source)));
        self.values
            .extend(targets.iter().map(|target| target.id).zip(elements));
    }
}
