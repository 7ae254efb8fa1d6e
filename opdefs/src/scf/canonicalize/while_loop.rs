//! `scf.while`.

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Builder, InsertPoint, Ir, Op, Rewritten, Value, Values};

use super::does_nothing;
use crate::arith::{self, CmpIOp};
use crate::cf;
use crate::scf::{ConditionOp, IfOp, WhileOp, end_of, yielded};

impl WhileOp {
    fn condition_op(self, ir: &Ir) -> Option<ConditionOp> {
        end_of(ir, self.before_block(ir)).cast(ir)
    }

    /// Each value that `test` passes on, with the argument of the second region that receives it.
    fn passed(self, ir: &Ir, test: ConditionOp) -> Vec<(Value, Value)> {
        test.args(ir)
            .iter()
            .copied()
            .zip(self.after_block(ir).arguments(ir).iter().copied())
            .collect()
    }

    /// The condition, passed on to the second region, is true there.
    pub(in crate::scf) fn propagate_condition(self, builder: &mut Builder) -> Option<Rewritten> {
        let test = self.condition_op(builder)?;
        let condition = test.condition(builder);
        let is_condition =
            |&(passed, argument): &(Value, Value)| passed == condition && argument.is_used(builder);
        let (_, argument) = self.passed(builder, test).into_iter().find(is_condition)?;
        let users: Vec<Op> = argument.users(builder).collect();
        cf::assume(builder, argument, true, &users)
    }

    /// The second region need not repeat the comparison that led to it, nor its opposite.
    pub(in crate::scf) fn propagate_comparison(self, builder: &mut Builder) -> Option<Rewritten> {
        let test = self.condition_op(builder)?;
        let ir = &**builder;
        let comparison = test.condition(ir).defined_by::<CmpIOp>(ir)?;
        let holds = comparison.predicate(ir);
        let (repeated, truth) =
            self.passed(ir, test)
                .into_iter()
                .find_map(|(passed, argument)| {
                    let original = |value: &Value| if *value == argument { passed } else { *value };
                    argument
                        .users(ir)
                        .filter_map(|user| user.cast::<CmpIOp>(ir))
                        .find_map(|other| {
                            let is_same = other
                                .operands(ir)
                                .iter()
                                .map(original)
                                .eq(comparison.operands(ir).iter().copied());
                            let truth = other.predicate(ir) == holds;
                            (is_same && (truth || other.predicate(ir) == holds.inverted()))
                                .then_some((*other, truth))
                        })
                })?;
        let truth = Attr::boolean(builder, truth);
        let constant = arith::constant(builder, truth);
        builder.replace_op(repeated, [constant]);
        Some(Rewritten)
    }

    /// If the first region passes on just its arguments, it may as well keep their order.
    pub(in crate::scf) fn align_arguments(self, builder: &mut Builder) -> Option<Rewritten> {
        let test = self.condition_op(builder)?;
        let (before, after) = (self.before_block(builder), self.after_block(builder));
        let (arguments, passed) = (
            Values::from(before.arguments(builder)),
            Values::from(test.args(builder)),
        );
        if arguments == passed || arguments.len() != passed.len() {
            return None;
        }
        let mut unseen: FxHashMap<Value, usize> = arguments.iter().copied().zip(0..).collect();
        let places: Vec<usize> = passed
            .iter()
            .map(|value| unseen.remove(value))
            .collect::<Option<_>>()?;
        test.set_args(builder, &arguments);
        let types = builder.types_of(&arguments);
        for &ty in &types {
            let location = self.location(builder);
            builder.add_argument(after, ty, location);
        }
        for (index, place) in places.iter().enumerate() {
            let (old, new) = (
                after.argument(builder, index),
                after.argument(builder, places.len() + place),
            );
            builder.replace_all_uses(old, new);
        }
        builder.erase_arguments(after, |index| index < places.len());
        let new = builder.create_like(*self, &types);
        let results: Values = places
            .iter()
            .map(|&place| new.result_at(builder, place))
            .collect();
        builder.replace_op(*self, results);
        Some(Rewritten)
    }

    /// What runs last in the first region, and only if the loop goes on, belongs in the second.
    pub(in crate::scf) fn sink_conditional(self, builder: &mut Builder) -> Option<Rewritten> {
        let test = self.condition_op(builder)?;
        let conditional = test.previous(builder)?.cast::<IfOp>(builder)?;
        let (yes, no) = (
            conditional.then_block(builder),
            conditional.else_block(builder),
        );
        if conditional.condition(builder) != test.condition(builder)
            || no.is_some_and(|no| !does_nothing(builder, no))
        {
            return None;
        }
        let (before, after) = (self.before_block(builder), self.after_block(builder));
        let mut passed = Values::from(test.args(builder));
        for value in &mut passed {
            if let Some(no) = no.filter(|_| value.defining_op(builder) == Some(*conditional)) {
                *value = yielded(builder, no)[value.index(builder)];
            }
        }
        // What the moved ops need from the first region is passed on too.
        let mut extra: FxHashMap<Value, Value> = FxHashMap::default();
        let pairs = self.passed(builder, test);
        for user in yes.walk(builder).collect::<Vec<_>>() {
            for (index, used) in Values::from(user.operands(builder)).into_iter().enumerate() {
                if used.block(builder) == Some(before) {
                    let (ty, location) = (used.ty(builder), self.location(builder));
                    let argument = *extra.entry(used).or_insert_with(|| {
                        passed.push(used);
                        builder.add_argument(after, ty, location)
                    });
                    builder.set_operand(user, index, argument);
                }
            }
        }
        for (value, argument) in pairs {
            if value.defining_op(builder) == Some(*conditional) {
                let computed = yielded(builder, yes)[value.index(builder)];
                builder.replace_all_uses(argument, computed);
            }
        }
        test.set_args(builder, &passed);
        let (end, start) = (end_of(builder, yes), InsertPoint::start(builder, after));
        builder.erase_op(end);
        builder.inline_block(yes, start, &[]);
        builder.erase_op(*conditional);
        let (types, count) = (builder.types_of(&passed), self.results(builder).len());
        let results = builder.create_like(*self, &types).results(builder);
        builder.replace_op(*self, results.slice(0..count));
        Some(Rewritten)
    }
}
