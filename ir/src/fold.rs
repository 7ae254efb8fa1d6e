//! Folding one op, and turning constants back into ops.

use smallvec::SmallVec;

use crate::constraint::{Subject, evaluate};
use crate::decl::{Constraint, Presence, PropertyDecl};
use crate::evaluate::{fold_by_lowering, lowering_products};
use crate::interfaces::CastOpInterface;
use crate::signatures::{FoldFn, MaterializeFn};
use crate::{Attr, Builder, Dialect, Folded, Ir, Op, OpFlag, OpKind, OpState, Type, Value, Values};

impl Op {
    /// Runs the op's folder, and then the folds that its traits imply.
    pub fn fold(self, ir: &mut Ir) -> Option<Folded> {
        match self.fold_itself(ir) {
            None if self.has(ir, OpFlag::FoldsByLowering) => fold_by_lowering(ir, self),
            folded => folded,
        }
    }

    /// The same, but not by its lowering.
    #[inline(always)]
    pub(crate) fn fold_itself(self, ir: &mut Ir) -> Option<Folded> {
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
            ref operands => (self.results(ir).next().map(|it| it.ty(ir))
                == Some(operands[0].ty(ir))
                && self.is::<CastOpInterface>(ir)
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
        let all = self.operands(ir).iter().copied();
        let (constants, mut operands): (Values, Values) = all.partition(is_constant);
        operands.extend(constants);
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
        let extensions = self.dialects().filter(|it| it.name() == dialect.name());
        let kinds = extensions
            .flat_map(Dialect::ops)
            .filter(|kind| kind.has(OpFlag::ConstantLike));
        let fitting = kinds.filter_map(|kind| self.constant_state(kind, value, ty));
        let state = fitting.min_by_key(|state| !state.kind.has(OpFlag::DialectConstant))?;
        Some(self.create(state))
    }

    /// The constant op of this kind with the value `value`, if it can be that.
    fn constant_state(&self, kind: OpKind, value: Attr, ty: Type) -> Option<OpState> {
        let (decl, mut state) = (kind.decl(), OpState::new(kind, self.location()));
        let is_met = |constraint: &Constraint, subject| {
            evaluate(self, &constraint.predicate, subject) == Some(true)
        };
        if kind.has(OpFlag::DialectConstant) && decl.properties.len() != 1 {
            for entry in value.as_dictionary(self)? {
                state.properties[decl.property_index(entry.name.as_str(self)?)?] =
                    Some(entry.value);
            }
        } else {
            state.properties[kind.constant_property()?] = Some(value);
        }
        let fits = |(property, value): (&PropertyDecl, &Option<Attr>)| match *value {
            Some(value) => is_met(&property.constraint, Subject::Attr(value)),
            None => !matches!(property.presence, Presence::Required),
        };
        let is_valid = decl.regions.is_empty()
            && is_met(&decl.results[0].constraint, Subject::Type(ty))
            && decl.properties.iter().zip(&state.properties).all(fits);
        state.result_types.push(ty);
        is_valid.then_some(state)
    }

    /// The constant that `op` folds to: one of its dialect or, by a lowering, of one that this leads to.
    fn materialize_for(&mut self, op: Op, value: Attr, ty: Type) -> Option<Op> {
        let name = op.kind(self).dialect();
        let own = self
            .dialect(name)
            .and_then(|dialect| self.materialize(dialect, value, ty));
        if own.is_some() || !op.has(self, OpFlag::FoldsByLowering) {
            return own;
        }
        let of_type = ty
            .as_parametric(self)
            .and_then(|it| self.dialect(it.name().split('.').next()?));
        let others: Vec<Dialect> = of_type
            .into_iter()
            .chain(lowering_products(self, name))
            .collect();
        others
            .into_iter()
            .find_map(|dialect| self.materialize(dialect, value, ty))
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
                    let constant = self.materialize_for(op, attr, ty);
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
