//! Writes each op twice: as text, and as a closure that computes its results.

use std::rc::Rc;

use fastrand::Rng;

use super::Profile;
use super::control::Function;
use super::value::{Dims, Element, Kind, State, Type, Value};

type Step = Box<dyn Fn(&mut State)>;

/// What some ops do, and the values that they pass on.
#[derive(Default)]
pub(super) struct Block {
    pub(super) text: String,
    steps: Vec<Step>,
    pub(super) yielded: Vec<Value>,
}

impl Block {
    pub(super) fn run(&self, state: &mut State) {
        self.steps.iter().for_each(|step| step(state));
    }
}

pub(super) struct Builder {
    pub(super) random: Rng,
    pub(super) seed: u64,
    profile: Profile,
    /// Whether the current region may have several blocks.
    pub(super) may_branch: bool,
    /// The values that may be used here, oldest first.
    pub(super) scope: Vec<Value>,
    /// How many more ops may be chosen freely. After that, only the simplest are.
    pub(super) fuel: u32,
    pub(super) functions: Vec<Rc<Function>>,
    pub(super) definitions: String,
    /// Most dimensions have this size, so that many tensors fit each other.
    usual_size: usize,
    next_id: usize,
    current: Block,
}

impl Builder {
    pub(super) fn new(seed: u64, profile: Profile) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            seed,
            profile,
            may_branch: true,
            scope: Vec::new(),
            fuel: random.u32(4..24),
            functions: Vec::new(),
            definitions: String::new(),
            usual_size: random.usize(2..=4),
            next_id: 0,
            current: Block::default(),
            random,
        }
    }

    pub(super) fn is_portable(&self) -> bool {
        self.profile == Profile::Portable
    }

    pub(super) fn is_static(&self) -> bool {
        self.profile == Profile::Static
    }

    /// Whether the program may have ops that neither MLIR nor C can take.
    pub(super) fn is_full(&self) -> bool {
        self.profile == Profile::Full
    }

    pub(super) fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    /// A number below `count`. Each program has a few favourites, so that rare ops meet each other.
    pub(super) fn choose(&mut self, count: u32) -> u32 {
        let taste = self.seed << 16 | u64::from(count << 2 | self.random.u32(..3));
        if self.one_in(3) {
            self.random.u32(..count)
        } else {
            Rng::with_seed(taste).u32(..count)
        }
    }

    pub(super) fn size(&mut self) -> usize {
        if self.one_in(3) {
            self.random.usize(1..=4)
        } else {
            self.usual_size
        }
    }

    pub(super) fn shape(&mut self) -> Dims {
        let rank = [0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3][self.random.usize(..11)];
        (0..rank).map(|_| self.size()).collect()
    }

    /// `count` different numbers below `limit`, in any order.
    pub(super) fn distinct(&mut self, count: usize, limit: usize) -> Dims {
        let mut numbers = Vec::from_iter(0..limit);
        self.random.shuffle(&mut numbers);
        numbers.into_iter().take(count).collect()
    }

    pub(super) fn id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id
    }

    /// A value that is not in scope yet.
    pub(super) fn fresh(&mut self, ty: Type) -> Value {
        Value { id: self.id(), ty }
    }

    pub(super) fn fresh_like(&mut self, values: &[Value]) -> Vec<Value> {
        values.iter().map(|value| self.fresh(value.ty)).collect()
    }

    /// A value in scope, and most often a recent one.
    pub(super) fn find(&mut self, fits: impl Fn(Value) -> bool) -> Option<Value> {
        let is_small = |value: &Value| value.shape.len() <= 3 && value.shape.count() <= 64;
        let fitting = Vec::from_iter(
            self.scope
                .iter()
                .copied()
                .filter(is_small)
                .filter(|&it| fits(it)),
        );
        let oldest = if self.random.bool() {
            fitting.len().saturating_sub(2)
        } else {
            0
        };
        self.random.choice(&fitting[oldest..]).copied()
    }

    /// Adds text that the closures need not know of.
    pub(super) fn line(&mut self, text: String) {
        self.current.text += &(text + "\n");
    }

    pub(super) fn emit(&mut self, text: String, step: impl Fn(&mut State) + 'static) {
        self.line(text);
        self.current.steps.push(Box::new(step));
    }

    /// Adds an op with one result, given the element at each position.
    pub(super) fn op(
        &mut self,
        ty: Type,
        text: String,
        element: impl Fn(&State, Dims) -> Element + 'static,
    ) -> Value {
        let result = self.fresh(ty);
        self.emit(format!("{result} = {text}"), move |state| {
            let elements = Vec::from_iter(ty.shape.positions().map(|at| element(state, at)));
            state.set(result, elements);
        });
        self.scope.push(result);
        result
    }

    /// Adds an op whose result is `dest`, but for the positions and elements that `changes` gives.
    pub(super) fn update(
        &mut self,
        dest: Value,
        text: String,
        changes: impl Fn(&State) -> Vec<(Dims, Element)> + 'static,
    ) -> Value {
        let result = self.fresh(dest.ty);
        self.emit(format!("{result} = {text}"), move |state| {
            let mut elements = state.all(dest).to_vec();
            for (at, element) in changes(state) {
                elements[dest.shape.number(&at)] = element;
            }
            state.set(result, elements);
        });
        self.scope.push(result);
        result
    }

    /// Adds an op that keeps the elements in their order.
    pub(super) fn reshaped(&mut self, source: Value, ty: Type, text: String) -> Value {
        self.op(ty, text, move |state, at| {
            state.all(source)[ty.shape.number(&at)]
        })
    }

    /// Builds a block. What it defines goes out of scope after it.
    pub(super) fn block(
        &mut self,
        arguments: &[Value],
        may_branch: bool,
        body: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Block {
        let (outer, visible, before) = (
            std::mem::take(&mut self.current),
            self.scope.len(),
            self.may_branch,
        );
        self.scope.extend(arguments);
        self.may_branch = may_branch;
        self.current.yielded = body(self);
        self.scope.truncate(visible);
        self.may_branch = before;
        std::mem::replace(&mut self.current, outer)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Value {
        let (is_splat, first) = (self.one_in(5), self.random.i32(1..100));
        let mut number = || match ty.kind {
            Kind::Mask => self.random.i32(0..2),
            _ if is_splat => first,
            _ => self.random.i32(-9..100),
        };
        let numbers = Vec::from_iter(ty.shape.positions().map(|_| number()));
        let mut rows = Vec::from_iter(numbers.iter().map(i32::to_string));
        for &size in ty.shape.iter().rev() {
            rows = rows
                .chunks(size)
                .map(|row| format!("[{}]", row.join(", ")))
                .collect();
        }
        let literal = if ty.kind == Kind::Scalar {
            rows.remove(0)
        } else {
            format!("dense<{}>", rows[0])
        };
        self.op(
            ty,
            format!("arith.constant {literal} : {ty}"),
            move |_, at| Some(numbers[ty.shape.number(&at)]),
        )
    }

    pub(super) fn scalar(&mut self) -> Value {
        let known = self
            .find(|value| value.kind == Kind::Scalar)
            .filter(|_| self.one_in(3));
        known.unwrap_or_else(|| self.constant(Kind::Scalar.of(&[])))
    }

    /// An index with this value, which the passes may or may not see.
    pub(super) fn index(&mut self, number: usize) -> Value {
        let (ty, element) = (Kind::Index.of(&[]), move |_: &State, _| Some(number as i32));
        let mut index = self.op(ty, format!("arith.constant {number} : index"), element);
        self.scope.pop();
        if self.random.bool() {
            index = self.op(
                ty,
                format!("func.call @opaque({index}) : (index) -> index"),
                element,
            );
            self.scope.pop();
        }
        index
    }

    /// An index below `limit`. In a loop it often depends on the counter.
    pub(super) fn index_below(&mut self, limit: usize) -> Value {
        let counter = self
            .find(|value| value.kind == Kind::Index)
            .filter(|_| !self.one_in(4));
        let Some(counter) = counter else {
            let number = self.random.usize(..limit);
            return self.index(number);
        };
        let divisor = self.index(limit);
        self.op(
            counter.ty,
            format!("arith.remui {counter}, {divisor} : index"),
            move |state, _| Some((state.index(counter) % limit) as i32),
        )
    }

    pub(super) fn position_in(&mut self, shape: Dims) -> Vec<Value> {
        shape.iter().map(|&size| self.index_below(size)).collect()
    }

    pub(super) fn condition(&mut self) -> Value {
        let (left, right) = (self.index_below(2), self.index_below(2));
        self.op(
            Kind::Condition.of(&[]),
            format!("arith.cmpi eq, {left}, {right} : index"),
            move |state, _| Some((state.index(left) == state.index(right)).into()),
        )
    }

    pub(super) fn print(&mut self, value: Value) {
        let (ty, id) = (value.ty, self.id());
        let text = if value.kind == Kind::Tensor {
            format!(
                "%any{id} = tensor.cast {value} : {ty} to tensor<*xi32>\nfunc.call @printMemrefI32(%any{id}) : (tensor<*xi32>) -> ()"
            )
        } else {
            format!("vector.print {value} : {ty}")
        };
        self.emit(text, move |state| {
            let elements = state.all(value);
            state.printed.extend(&*elements);
        });
    }

    /// Adds a few ops of any kind.
    pub(super) fn statements(&mut self, most: u32) {
        for _ in 0..self.random.u32(..=most).min(self.fuel) {
            self.statement();
        }
    }

    pub(super) fn statement(&mut self) {
        let tensor = self.any_tensor();
        self.fuel = self.fuel.saturating_sub(1);
        match self.choose(12) {
            0 => self.print(tensor),
            1..=3 => _ = self.derive(tensor),
            4 => _ = self.extract(tensor),
            5 | 6 => {
                let vector = self.any_vector();
                let result = self.vector_op(vector);
                self.print(result);
            }
            _ => {
                self.fuel += 1;
                self.write(tensor);
            }
        }
    }

    /// A new value of the type of `dest`, which could well be in the same buffer.
    pub(super) fn write(&mut self, dest: Value) -> Value {
        let choices = if self.fuel == 0 { 3 } else { 24 };
        self.fuel = self.fuel.saturating_sub(1);
        match self.choose(choices) {
            0 | 1 => self.insert(dest),
            2 => self.fill(dest),
            3..=5 => self.generic(dest),
            6 | 7 => self.named_op(dest),
            8 | 9 => self.transfer_write(dest),
            10..=13 => self.write_slice(dest),
            14 => self.write_reshaped(dest),
            15 => self.rare_write(dest),
            _ => self.control_flow(dest),
        }
    }
}
