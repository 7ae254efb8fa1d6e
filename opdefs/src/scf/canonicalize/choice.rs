//! The ops that run one of their regions, once.

use toy_ir::interfaces::FunctionOpInterface;
use toy_ir::{Attr, Builder, Fold, Folded, Ir, Op, Rewritten, Value, Values};

use super::merge_ifs::negated;
use super::{does_nothing, replace_with_block, without};
use crate::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp, block_of, end_of, yielded};
use crate::{arith, cf};

impl Fold for IfOp {
    /// `if not c then a else b` is `if c then b else a`.
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (yes, no) = (self.then_region(ir), self.else_region(ir));
        let condition = negated(ir, self.condition(ir)).filter(|_| !no.is_empty(ir))?;
        ir.set_operand(*self, 0, condition);
        // While it is being lowered, a region may have several blocks.
        let blocks: Vec<_> = yes.blocks(ir).collect();
        ir.move_blocks(no, yes, None);
        blocks
            .into_iter()
            .for_each(|block| ir.move_block(block, no, None));
        Some(Folded::InPlace)
    }
}

impl IfOp {
    /// Within either region, the condition is a constant.
    pub(in crate::scf) fn propagate_condition(self, builder: &mut Builder) -> Option<Rewritten> {
        let condition = self.condition(builder);
        if condition.constant(builder).is_some() {
            return None;
        }
        let sides = [
            (self.then_region(builder), true),
            (self.else_region(builder), false),
        ];
        let rewritten = sides.map(|(region, truth)| {
            let is_inside = |user: Op| {
                user.parent_region(builder)
                    .is_some_and(|inner| region.contains(builder, inner))
            };
            let users = cf::users_among(builder, condition, region.walk(builder), is_inside);
            cf::assume(builder, condition, truth, &users)
        });
        rewritten[0].or(rewritten[1])
    }

    /// A result for which neither region computes anything is a select.
    pub(in crate::scf) fn select_outer_values(self, builder: &mut Builder) -> Option<Rewritten> {
        let blocks = [self.then_block(builder), self.else_block(builder)?];
        let [yes, no] = blocks.map(|block| Values::from(yielded(builder, block)));
        let is_outer = |value: &Value| {
            value
                .block(builder)
                .is_none_or(|block| !blocks.contains(&block))
        };
        let selected: Vec<bool> = yes
            .iter()
            .zip(&no)
            .map(|(yes, no)| is_outer(yes) && is_outer(no))
            .collect();
        if !selected.contains(&true) {
            return None;
        }
        let condition = self.condition(builder);
        let mut kept = Values::new();
        for (index, result) in self.results(builder).enumerate() {
            if !selected[index] {
                kept.push(result);
                continue;
            }
            let value = if yes[index] == no[index] {
                yes[index]
            } else {
                arith::SelectOp::build(builder, condition, yes[index], no[index])
            };
            builder.replace_all_uses(result, value);
        }
        for (block, values) in blocks.into_iter().zip([yes, no]) {
            let end = end_of(builder, block);
            builder.set_operands(end, &without::<_, Values>(&values, &selected));
        }
        let types = builder.types_of(&kept);
        let new = builder.create_like(*self, &types);
        kept.into_iter()
            .zip(new.results(builder))
            .for_each(|(old, new)| builder.replace_all_uses(old, new));
        builder.erase_op(*self);
        Some(Rewritten)
    }

    pub(in crate::scf) fn erase_empty_else(self, builder: &mut Builder) -> Option<Rewritten> {
        let block = self.else_block(builder)?;
        if !self.results(builder).is_empty() || !does_nothing(builder, block) {
            return None;
        }
        builder.erase_block(block);
        let new = builder.create_like(*self, &[]);
        builder.replace_with_op(*self, new);
        Some(Rewritten)
    }

    pub(in crate::scf) fn take_constant_side(self, ir: &mut Ir) -> Option<Rewritten> {
        let taken = if self.condition(ir).constant(ir)?.as_bool(ir)? {
            Some(self.then_block(ir))
        } else {
            self.else_block(ir)
        };
        match taken {
            Some(block) => replace_with_block(ir, *self, block, &[]),
            None => {
                ir.erase_op(*self);
                Some(Rewritten)
            }
        }
    }
}

impl IndexSwitchOp {
    pub(in crate::scf) fn take_constant_case(self, builder: &mut Builder) -> Option<Rewritten> {
        let index = arith::constant_i64(builder, self.arg(builder))?;
        let block = block_of(builder, self.region_for(builder, index));
        replace_with_block(builder, *self, block, &[])
    }
}

impl ExecuteRegionOp {
    pub(in crate::scf) fn inline(self, builder: &mut Builder) -> Option<Rewritten> {
        if !self.no_inline(builder) {
            let block = self.region(builder).only_block(builder);
            if let Some(block) =
                block.filter(|&block| end_of(builder, block).is::<YieldOp>(builder))
            {
                return replace_with_block(builder, *self, block, &[]);
            }
            let has_room = |parent: Op| {
                parent.is::<FunctionOpInterface>(builder) || parent.is::<Self>(builder)
            };
            if self.parent(builder).is_some_and(has_room) {
                // One at a time, each would split the block only for it to be joined again.
                let rest = std::iter::successors(Some(*self), |op| op.next(builder));
                let alike = rest
                    .filter_map(|op| op.cast::<Self>(builder))
                    .filter(|op| !op.no_inline(builder));
                for op in alike.collect::<Vec<_>>() {
                    op.replace_with_branches(builder);
                }
                return Some(Rewritten);
            }
        }
        None
    }
}
