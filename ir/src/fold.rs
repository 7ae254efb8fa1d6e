//! Folding one op, and turning constants back into ops.

use smallvec::SmallVec;

use crate::constraint::{Subject, evaluate};
use crate::decl::Constraint;
use crate::interfaces::CastOpInterface;
use crate::signatures::{FoldFn, MaterializeFn};
use crate::{Attr, Builder, Dialect, Folded, Ir, Op, OpFlag, OpKind, OpState, Type, Value, Values};

impl Op {
    /// Runs the op's folder, and then the folds that its traits imply.
    pub fn fold(self, ir: &mut Ir) -> Option<Folded> {
        let folder = self
            .kind(ir)
            .decl()
            .folder
            .and_then(|hook| hook.get::<FoldFn>());
        let own = folder.and_then(|fold| {
            let mut constants = SmallVec::<[_; 4]>::new();
            for operand in self.operands(ir) {
                constants.push(operand.constant(ir));
            }
            fold(ir, self, &constants)
        });
        match own {
            None | Some(Folded::InPlace) => self.fold_by_traits(ir).or(own),
            replacement => replacement,
        }
    }

    fn fold_by_traits(self, ir: &mut Ir) -> Option<Folded> {
        if self.has(ir, OpFlag::Commutative) && self.move_constants_right(ir) {
            return Some(Folded::InPlace);
        }
        let inner = |value: Value| {
            value
                .defining_op(ir)
                .filter(|inner| self.is_same_function(ir, *inner))
        };
        match *self.operands(ir) {
            [operand] if self.has(ir, OpFlag::Idempotent) => inner(operand).map(|_| operand.into()),
            [left, right] if self.has(ir, OpFlag::Idempotent) => {
                (left == right).then_some(left.into())
            }
            [operand] if self.has(ir, OpFlag::Involution) => {
                inner(operand).map(|inner| inner.operand(ir, 0).into())
            }
            [] => None,
            ref operands => (self.is::<CastOpInterface>(ir)
                && self.operand_types(ir) == self.result_types(ir))
            .then(|| Folded::Each(operands.iter().map(|&operand| operand.into()).collect())),
        }
    }

    fn is_same_function(self, ir: &Ir, other: Op) -> bool {
        self.kind(ir) == other.kind(ir) && self.properties(ir) == other.properties(ir)
    }

    fn move_constants_right(self, ir: &mut Ir) -> bool {
        let is_constant = |value: &Value| value.constant(ir).is_some();
        if self.operands(ir).is_sorted_by_key(is_constant) {
            return false;
        }
        let mut operands = Values::from(self.operands(ir));
        operands.sort_by_key(is_constant);
        ir.set_operands(self, &operands);
        true
    }
}

/// What came of [`Builder::fold`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FoldOutcome {
    /// The op is as it was.
    Unchanged,
    /// The op was changed, and stays.
    Changed,
    /// The op was erased, and these values took the place of its results.
    Replaced(Values),
}

impl Builder<'_> {
    /// Folds `op`, and replaces it if it folds away. New constants go right before it.
    pub fn fold(&mut self, op: Op) -> FoldOutcome {
        if op.has(self, OpFlag::ConstantLike) {
            return FoldOutcome::Unchanged;
        }
        let values = match op.fold(self) {
            None => None,
            Some(Folded::InPlace) => return FoldOutcome::Changed,
            Some(Folded::Each(results)) => Builder::before(self, op).values_of(op, &results),
            Some(result) => Builder::before(self, op).values_of(op, &[result]),
        };
        let Some(values) = values else {
            return FoldOutcome::Unchanged;
        };
        self.replace_op(op, values.iter().copied());
        FoldOutcome::Replaced(values)
    }

    /// Folds the op that was just built for `value`, and returns what then stands for it.
    pub fn folded(&mut self, value: Value) -> Value {
        let index = value.index(self);
        match value.defining_op(self).map(|op| self.fold(op)) {
            Some(FoldOutcome::Replaced(values)) => values[index],
            _ => value,
        }
    }

    /// Builds the constant `value` of type `ty` in the way that `dialect` declares.
    pub fn materialize(&mut self, dialect: Dialect, value: Attr, ty: Type) -> Option<Op> {
        if let Some(materialize) = dialect
            .decl()
            .materializer
            .and_then(|hook| hook.get::<MaterializeFn>())
        {
            return materialize(self, value, ty);
        }
        let fitting = |kind: OpKind| {
            let (index, decl) = (kind.constant_property()?, kind.decl());
            let (property, result) = (&decl.properties[index], &decl.results[0]);
            let is_met = |constraint: &Constraint, subject| {
                evaluate(self, &constraint.predicate, subject) == Some(true)
            };
            let fits = is_met(&property.constraint, Subject::Attr(value))
                && is_met(&result.constraint, Subject::Type(ty));
            (fits && decl.regions.is_empty()).then_some((kind, index))
        };
        let (kind, index) = dialect.ops().find_map(fitting)?;
        let mut state = OpState::new(kind, self.location());
        state.properties[index] = Some(value);
        state.result_types.push(ty);
        Some(self.create(state))
    }

    /// A value for each result of `op`. A fold that would change a type, or that leads back to
    /// the op itself, as it can in a graph region, is turned down.
    fn values_of(&mut self, op: Op, results: &[Folded]) -> Option<Values> {
        let (mut values, mut constants) = (Values::new(), SmallVec::<[Op; 2]>::new());
        for (folded, result) in results.iter().zip(op.results(self)) {
            let ty = result.ty(self);
            let value = match *folded {
                Folded::Value(value) => Some(value),
                Folded::Constant(attr) => {
                    let dialect = self.dialect(op.kind(self).dialect());
                    let constant = dialect.and_then(|dialect| self.materialize(dialect, attr, ty));
                    constant.map(|constant| {
                        constants.push(constant);
                        constant.result_at(self, 0)
                    })
                }
                Folded::Each(_) | Folded::InPlace => None,
            };
            if let Some(value) = value
                && value.ty(self) == ty
                && value.defining_op(self) != Some(op)
            {
                values.push(value);
            }
        }
        if values.len() == results.len()
            && values.len() == op.results(self).len()
            && !values.is_empty()
        {
            return Some(values);
        }
        constants
            .into_iter()
            .for_each(|constant| self.erase_op(constant));
        None
    }
}
