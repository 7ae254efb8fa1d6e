//! The loops with bounds and steps.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{
    Attr, Builder, DYNAMIC, InsertPoint, Int, Ir, Op, OpKind, OpState, Rewritten, Value, Values,
};

use super::{does_nothing, inline_before, only_op, replace_with_block, without};
use crate::arith::{self, IntegerOverflowFlags};
use crate::scf::syntax::FORALL_LITERALS;
use crate::scf::{ForOp, ForallOp, ParallelOp, block_of, end_of, yielded};

/// How often a loop's body runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trips {
    Zero,
    One,
    Several,
}

/// A bound or a step, at its own width, if it is a constant.
fn constant(ir: &Ir, bound: OpFoldResult) -> Option<Int> {
    match bound {
        Static(number) => Some(Int::from_i64(64, number)),
        Dynamic(value) => value.constant(ir)?.as_int(ir).cloned(),
    }
}

fn trips(ir: &Ir, [lower, upper, step]: [OpFoldResult; 3], is_signed: bool) -> Option<Trips> {
    if lower == upper {
        return Some(Trips::Zero);
    }
    let (start, end) = match constant(ir, lower).zip(constant(ir, upper)) {
        Some(bounds) => bounds,
        None => {
            offset(ir, lower, upper, is_signed).map(|offset| (Int::zero(offset.width()), offset))?
        }
    };
    let order = if is_signed {
        start.cmp_signed(&end)
    } else {
        start.cmp_unsigned(&end)
    };
    if order.is_ge() {
        return Some(Trips::Zero);
    }
    let step =
        constant(ir, step).filter(|step| !(step.is_zero() || (is_signed && step.is_negative())))?;
    Some(if (&end - &start).cmp_unsigned(&step).is_le() {
        Trips::One
    } else {
        Trips::Several
    })
}

/// The constant that is added to `lower` to give `upper`, if that cannot wrap round.
fn offset(ir: &Ir, lower: OpFoldResult, upper: OpFoldResult, is_signed: bool) -> Option<Int> {
    let Dynamic(upper) = upper else {
        return None;
    };
    let sum = upper.defined_by::<arith::AddIOp>(ir)?;
    let needed = if is_signed {
        IntegerOverflowFlags::NSW
    } else {
        IntegerOverflowFlags::NUW
    };
    let applies = Dynamic(sum.lhs(ir)) == lower && sum.overflow_flags(ir).contains(needed);
    constant(ir, sum.rhs(ir).into()).filter(|_| applies)
}

fn replace_with_values(ir: &mut Ir, op: Op, values: Values) -> Option<Rewritten> {
    ir.replace_op(op, values);
    Some(Rewritten)
}

impl ForOp {
    pub(in crate::scf) fn erase_trivial(self, ir: &mut Ir) -> Option<Rewritten> {
        let controls = [self.lower_bound(ir), self.upper_bound(ir), self.step(ir)];
        let (body, mut inits) = (self.body(ir), Values::from(self.init_args(ir)));
        match trips(ir, controls.map(Dynamic), !self.unsigned_cmp(ir))? {
            Trips::Zero => replace_with_values(ir, *self, inits),
            Trips::One => {
                inits.insert(0, controls[0]);
                replace_with_block(ir, *self, body, &inits)
            }
            Trips::Several => {
                let last = Values::from(yielded(ir, body));
                let is_idle = does_nothing(ir, body)
                    && last.iter().all(|value| value.block(ir) != Some(body));
                is_idle.then(|| replace_with_values(ir, *self, last))?
            }
        }
    }
}

impl ParallelOp {
    pub(in crate::scf) fn erase_trivial_dimensions(self, ir: &mut Ir) -> Option<Rewritten> {
        let (dimensions, body, inits) = (
            self.dimensions(ir),
            self.body(ir),
            Values::from(self.init_vals(ir)),
        );
        let counts: Vec<_> = dimensions
            .iter()
            .map(|range| trips(ir, range.map(Dynamic), true))
            .collect();
        if counts.contains(&Some(Trips::Zero)) {
            return replace_with_values(ir, *self, inits);
        }
        let single: Vec<bool> = counts
            .iter()
            .map(|&count| count == Some(Trips::One))
            .collect();
        single.contains(&true).then_some(())?;
        for (index, range) in dimensions
            .iter()
            .enumerate()
            .filter(|(index, _)| single[*index])
        {
            ir.replace_all_uses(body.argument(ir, index), range[0]);
        }
        ir.erase_arguments(body, |index| single[index]);
        if single.contains(&false) {
            self.set_dimensions(ir, &without::<_, Vec<_>>(&dimensions, &single));
            return Some(Rewritten);
        }
        let reduce = end_of(ir, body);
        let combine = |(index, init)| {
            let (block, operand) = (
                block_of(ir, reduce.region_at(ir, index)),
                reduce.operand(ir, index),
            );
            inline_before(ir, reduce, block, &[init, operand])[0]
        };
        let results: Values = inits.into_iter().enumerate().map(combine).collect();
        inline_before(ir, *self, body, &[]);
        replace_with_values(ir, *self, results)
    }

    /// A loop that holds only a loop with bounds of its own is one loop over both grids.
    pub(in crate::scf) fn merge_nested(self, ir: &mut Ir) -> Option<Rewritten> {
        let body = self.body(ir);
        let inner = only_op(ir, body)?.cast::<Self>(ir)?;
        let has_results = |op: Self| !op.results(ir).is_empty();
        if has_results(self)
            || has_results(inner)
            || inner
                .operands(ir)
                .iter()
                .any(|value| value.block(ir) == Some(body))
        {
            return None;
        }
        let (dimensions, inner_body) = (
            [self.dimensions(ir), inner.dimensions(ir)].concat(),
            inner.body(ir),
        );
        let counters = Values::from(inner_body.arguments(ir));
        let counters: Values = counters
            .iter()
            .map(|old| ir.add_argument(body, old.ty(ir), old.location(ir)))
            .collect();
        self.set_dimensions(ir, &dimensions);
        replace_with_block(ir, *inner, inner_body, &counters)
    }

    fn set_dimensions(self, ir: &mut Ir, dimensions: &[[Value; 3]]) {
        for group in 0..3 {
            let values: Values = dimensions.iter().map(|range| range[group]).collect();
            ir.set_operand_group(*self, group, &values);
        }
    }
}

/// The op that does the work of `write`, which ends a parallel loop, outside of one. Both take the same operands.
fn serial_kind(ir: &Ir, write: Op) -> Option<OpKind> {
    #[cfg(feature = "tensor")]
    if write.is::<crate::tensor::ParallelInsertSliceOp>(ir) {
        return Some(<crate::tensor::InsertSliceOp as toy_ir::DeclaredOp>::op_kind());
    }
    None
}

impl ForallOp {
    pub(in crate::scf) fn absorb_constants(self, ir: &mut Ir) -> Option<Rewritten> {
        let dimensions = self.dimensions(ir);
        let absorb = |control: OpFoldResult| {
            let literal = control.constant(ir);
            literal
                .filter(|&literal| literal != DYNAMIC)
                .map_or(control, Static)
        };
        let absorbed: Vec<_> = dimensions.iter().map(|range| range.map(absorb)).collect();
        (absorbed != dimensions).then(|| self.set_dimensions(ir, &absorbed))?;
        Some(Rewritten)
    }

    /// An output that the terminator does not mention comes out as it went in.
    pub(in crate::scf) fn erase_unwritten_outputs(
        self,
        builder: &mut Builder,
    ) -> Option<Rewritten> {
        let (body, rank, outputs) = (
            self.body(builder),
            self.rank(builder),
            Values::from(self.outputs(builder)),
        );
        let (end, shared) = (
            end_of(builder, body),
            Values::from(&body.arguments(builder)[rank..]),
        );
        let is_unwritten = |shared: &Value| {
            shared
                .users(builder)
                .all(|user| !end.contains(builder, user))
        };
        let unwritten: Vec<bool> = shared.iter().map(is_unwritten).collect();
        unwritten.contains(&true).then_some(())?;
        for index in (0..outputs.len()).filter(|&index| unwritten[index]) {
            builder.replace_all_uses(shared[index], outputs[index]);
        }
        builder.erase_arguments(body, |index| index >= rank && unwritten[index - rank]);
        let kept: Values = without(&outputs, &unwritten);
        self.set_outputs(builder, &kept);
        let types = builder.types_of(&kept);
        let mut new = builder.create_like(*self, &types).results(builder);
        let result = |(output, unwritten): (Value, bool)| {
            (!unwritten).then(|| new.next()).flatten().unwrap_or(output)
        };
        replace_with_values(
            builder,
            *self,
            outputs.into_iter().zip(unwritten).map(result).collect(),
        )
    }

    /// Dimensions that are mapped to a device stay, though their counters may be known.
    pub(in crate::scf) fn erase_trivial_dimensions(
        self,
        builder: &mut Builder,
    ) -> Option<Rewritten> {
        let (dimensions, body) = (self.dimensions(builder), self.body(builder));
        let mapping = self
            .mapping(builder)
            .and_then(|mapping| mapping.as_array(builder));
        let is_mapped = mapping.is_some_and(|mapping| !mapping.is_empty());
        let counts: Vec<_> = dimensions
            .iter()
            .map(|&range| trips(builder, range, true))
            .collect();
        let outputs = Values::from(self.outputs(builder));
        if !is_mapped && counts.contains(&Some(Trips::Zero)) {
            return replace_with_values(builder, *self, outputs);
        }
        let single: Vec<bool> = counts
            .iter()
            .map(|&count| count == Some(Trips::One))
            .collect();
        let mut rewritten = None;
        for (index, range) in dimensions.iter().enumerate() {
            let counter = body.argument(builder, index);
            if single[index] && counter.is_used(builder) {
                let start = arith::index_value(builder, range[0]);
                builder.replace_all_uses(counter, start);
                rewritten = Some(Rewritten);
            }
        }
        let is_last = !single.contains(&false);
        let writes = end_of(builder, body).region_at(builder, 0).ops(builder);
        let writes: Option<Vec<_>> = writes
            .map(|it| Some((it, serial_kind(builder, it)?)))
            .collect();
        if is_mapped
            || (if is_last {
                writes.is_none()
            } else {
                !single.contains(&true)
            })
        {
            return rewritten;
        }
        builder.erase_arguments(body, |index| single.get(index) == Some(&true));
        if is_last {
            let mut results = outputs.clone();
            let last = &mut builder.at(InsertPoint::Before(end_of(builder, body)));
            for (write, kind) in writes.into_iter().flatten() {
                let result = &mut results[write.operand(last, 1).index(last)];
                let mut state = OpState::like(last, write);
                state.kind = kind;
                state.operands[1] = *result;
                state.result_types.push(result.ty(last));
                *result = last.create(state).result_at(last, 0);
            }
            inline_before(builder, *self, body, &outputs);
            return replace_with_values(builder, *self, results);
        }
        self.set_dimensions(builder, &without::<_, Vec<_>>(&dimensions, &single));
        Some(Rewritten)
    }

    fn set_dimensions(self, ir: &mut Ir, dimensions: &[[OpFoldResult; 3]]) {
        for (group, name) in FORALL_LITERALS.into_iter().enumerate() {
            let list: Vec<_> = dimensions.iter().map(|range| range[group]).collect();
            let (literals, operands) = OpFoldResult::split(&list);
            ir.set_attribute(*self, name, Some(Attr::i64_array(ir, &literals)));
            ir.set_operand_group(*self, group, &operands);
        }
    }
}
