//! Simplifications of branches. They are tried in MLIR's order, which decides where two compete.

use rustc_hash::FxHashSet;
use toy_ir::interfaces::BranchOpInterfaceImpl;
use toy_ir::{Attr, Block, Builder, Canonicalize, Int, Ir, Op, Rewritten, Value, Values};

use super::shortcut::{join, only_branch, skip_forwarders};
use super::{BranchOp, CondBranchOp, SwitchOp, Target};
use crate::{arith, ub};

impl BranchOp {
    pub(super) fn join_successor(self, builder: &mut Builder) -> Option<Rewritten> {
        let (block, dest) = (self.block(builder)?, self.dest(builder));
        only_branch(builder, dest).filter(|_| dest != block)?;
        join(builder, block, self);
        Some(Rewritten)
    }

    pub(super) fn skip_forwarder(self, builder: &mut Builder) -> Option<Rewritten> {
        (self.block(builder)? != self.dest(builder)).then(|| skip_forwarders_of(builder, *self))?
    }
}

impl BranchOpInterfaceImpl for CondBranchOp {
    fn successor_for_operands(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        Some(usize::from(!(*constants.first()?)?.as_bool(ir)?))
    }
}

impl BranchOpInterfaceImpl for SwitchOp {
    fn successor_for_operands(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        let flag = (*constants.first()?)?.as_int(ir)?;
        let values = self
            .case_values(ir)
            .and_then(|values| values.as_dense(ir)?.ints());
        let case = values.and_then(|mut values| values.position(|value| value == *flag));
        Some(case.map_or(0, |case| case + 1))
    }
}

impl CondBranchOp {
    pub(super) fn take_constant_side(self, builder: &mut Builder) -> Option<Rewritten> {
        let constant = self.condition(builder).constant(builder)?;
        self.take(builder, constant.as_bool(builder))
    }

    pub(super) fn repeat_decision(self, builder: &mut Builder) -> Option<Rewritten> {
        self.take(builder, self.earlier_decision(builder))
    }

    pub(super) fn take_defined_side(self, builder: &mut Builder) -> Option<Rewritten> {
        self.take(builder, self.only_defined_side(builder))
    }

    /// Becomes a plain branch, if the condition is known.
    fn take(self, builder: &mut Builder, condition: Option<bool>) -> Option<Rewritten> {
        let target = target_at(builder, *self, usize::from(!condition?));
        jump_instead(builder, *self, &target)
    }

    pub(super) fn merge_equal_targets(self, builder: &mut Builder) -> Option<Rewritten> {
        let [(dest, mut yes), (other, no)] = [0, 1].map(|index| target_at(builder, *self, index));
        if dest != other || (yes != no && dest.branches(builder).any(|(branch, _)| branch != *self))
        {
            return None;
        }
        let condition = self.condition(builder);
        for (yes, no) in yes.iter_mut().zip(no).filter(|(yes, no)| **yes != *no) {
            *yes = arith::SelectOp::build(builder, condition, *yes, no);
        }
        jump_instead(builder, *self, &(dest, yes))
    }

    /// The condition, if the only way here is a branch on it.
    fn earlier_decision(self, ir: &Ir) -> Option<bool> {
        let (earlier, index) = only_branch(ir, self.block(ir)?)?;
        (earlier.cast::<Self>(ir)?.condition(ir) == self.condition(ir)).then_some(index == 0)
    }

    /// In a block that only one side leads to, the condition is a constant.
    pub(super) fn propagate_condition(self, builder: &mut Builder) -> Option<Rewritten> {
        let condition = self.condition(builder);
        let sides = [
            (self.true_dest(builder), true),
            (self.false_dest(builder), false),
        ];
        let rewritten = sides.map(|(block, truth)| {
            only_branch(builder, block).filter(|_| self.block(builder) != Some(block))?;
            let is_inside = |user: Op| user.block(builder) == Some(block);
            let users = users_among(builder, condition, block.ops(builder), is_inside);
            assume(builder, condition, truth, &users)
        });
        rewritten[0].or(rewritten[1])
    }

    /// The condition, if the other side is one that no program may reach.
    fn only_defined_side(self, ir: &Ir) -> Option<bool> {
        let is_undefined = |block: &Block| {
            block
                .first_op(ir)
                .is_some_and(|op| op.is::<ub::UnreachableOp>(ir))
        };
        Some(self.successors(ir).iter().position(is_undefined)? == 1)
    }
}

impl Canonicalize for SwitchOp {
    fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
        let (mut default, mut cases) = (self.default_target(builder), self.cases(builder));
        let flag = self.flag(builder);
        if cases.is_empty() {
            return jump_instead(builder, *self, &default);
        }
        // Of cases with one value only the first counts, and the others must not take its place.
        let (count, mut seen) = (cases.len(), FxHashSet::default());
        cases.retain(|(value, target)| seen.insert(value.clone()) && *target != default);
        let earlier = self.earlier_switch(builder);
        let known = flag
            .constant(builder)
            .and_then(|value| value.as_int(builder).cloned());
        let known = known.or_else(|| {
            earlier.and_then(|(switch, index)| switch.case_value(builder, index.checked_sub(1)?))
        });
        if let Some(known) = known {
            let taken = cases.iter().find(|(value, _)| *value == known);
            return jump_instead(builder, *self, taken.map_or(&default, |(_, target)| target));
        }
        if let Some((switch, 0)) = earlier
            && let Some(values) = switch
                .case_values(builder)
                .and_then(|values| values.as_dense(builder)?.ints())
        {
            let excluded: FxHashSet<Int> = values.collect();
            cases.retain(|(value, _)| !excluded.contains(value));
        }
        let targets = cases
            .iter_mut()
            .map(|(_, target)| target)
            .chain([&mut default]);
        let skipped = targets
            .map(|target| skip_forwarders(builder, target))
            .filter(|&skipped| skipped)
            .count();
        if skipped == 0 && cases.len() == count {
            return None;
        }
        Self::create_with_cases(builder, flag, &default, &cases);
        builder.erase_op(*self);
        Some(Rewritten)
    }
}

impl SwitchOp {
    /// A switch on the same flag that is the only way here, and which of its successors this is.
    fn earlier_switch(self, ir: &Ir) -> Option<(Self, usize)> {
        let (earlier, index) = only_branch(ir, self.block(ir)?)?;
        let earlier = earlier.cast::<Self>(ir)?;
        (earlier.flag(ir) == self.flag(ir)).then_some((earlier, index))
    }

    fn case_value(self, ir: &Ir, index: usize) -> Option<Int> {
        self.case_values(ir)?
            .as_dense(ir)?
            .get(ir, index)?
            .as_int(ir)
            .cloned()
    }
}

/// The users of `value` among `ops`, which are those that `is_inside` accepts. It goes through the
/// shorter of the two lists.
pub(crate) fn users_among(
    ir: &Ir,
    value: Value,
    ops: impl Iterator<Item = Op>,
    is_inside: impl Fn(Op) -> bool,
) -> Vec<Op> {
    let (mut users, mut found) = (value.users(ir), Vec::new());
    for op in ops {
        if users.next().is_none() {
            return value.users(ir).filter(|&user| is_inside(user)).collect();
        }
        found.extend(op.operands(ir).contains(&value).then_some(op));
    }
    found
}

/// Gives `users`, if there are any, the constant `truth` in place of `condition`.
pub(crate) fn assume(
    builder: &mut Builder,
    condition: Value,
    truth: bool,
    users: &[Op],
) -> Option<Rewritten> {
    users.first()?;
    let truth = Attr::boolean(builder, truth);
    let constant = arith::constant(builder, truth);
    users
        .iter()
        .for_each(|&user| replace_operand(builder, user, condition, constant));
    Some(Rewritten)
}

/// Makes `user` use `new` wherever it used `old`.
fn replace_operand(ir: &mut Ir, user: Op, old: Value, new: Value) {
    for index in 0..user.operands(ir).len() {
        if user.operand(ir, index) == old {
            ir.set_operand(user, index, new);
        }
    }
}

fn target_at(ir: &Ir, branch: Op, index: usize) -> Target {
    let operands = branch.successor_operands(ir, index).unwrap_or_default();
    (branch.successors(ir)[index], Values::from(operands))
}

fn jump_instead(
    builder: &mut Builder,
    branch: Op,
    (block, operands): &Target,
) -> Option<Rewritten> {
    BranchOp::create(builder, operands, *block);
    builder.erase_op(branch);
    Some(Rewritten)
}

pub(super) fn skip_forwarders_of(ir: &mut Ir, branch: Op) -> Option<Rewritten> {
    let mut rewritten = None;
    for index in 0..branch.successors(ir).len() {
        let mut target = target_at(ir, branch, index);
        if skip_forwarders(ir, &mut target) {
            ir.set_successor(branch, index, target.0);
            ir.set_successor_operands(branch, index, &target.1);
            rewritten = Some(Rewritten);
        }
    }
    rewritten
}
