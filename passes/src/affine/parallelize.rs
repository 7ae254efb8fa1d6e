//! `affine-parallelize`.

use toy_ir::{Builder, Ir, Op, OpFlag, Result, Value, Values};
use toy_opdefs::affine::{AffineAccessOpInterface, AffineForOp, AffineParallelOp};
use toy_opdefs::arith::{self, AtomicRMWKind};

use super::AffineParallelize;
use super::band::{MAX_ACCESSES, dependence};
use crate::analysis::{AliasAnalysis, Buffer, Footprint, MemoryAccess, Side};
use crate::{Pass, PassRun};

/// A value that a loop carries only to combine it with one more in each iteration.
struct Reduction {
    kind: AtomicRMWKind,
    combiner: Op,
    /// The position of the carried value among the combiner's two operands.
    carried: usize,
}

impl Pass for AffineParallelize {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let aliases = run.analysis::<AliasAnalysis>(ir, root);
        // All are judged first, since the analysis knows the bounds only of `affine.for`.
        let mut chosen = Vec::new();
        for counted in root.walk(ir).filter_map(|op| op.cast::<AffineForOp>(ir)) {
            if counted.step(ir) > 0
                && (self.parallel_reductions || counted.inits(ir).is_empty())
                && let Some(reductions) = reductions(ir, counted)
                && is_independent(ir, aliases, counted)
            {
                chosen.push((counted, reductions));
            }
        }
        for (counted, reductions) in chosen {
            let scope = counted
                .ancestors(ir)
                .take_while(|op| !op.has(ir, OpFlag::AffineScope));
            let depth = scope.filter(|op| op.is::<AffineParallelOp>(ir)).count();
            if depth < self.max_nested as usize {
                parallelize(&mut Builder::before(ir, *counted), counted, &reductions);
            }
        }
        Ok(())
    }
}

/// Whether the iterations may run in any order, as far as memory goes.
fn is_independent(ir: &Ir, aliases: &mut AliasAnalysis, counted: AffineForOp) -> bool {
    let footprint = Footprint::of(ir, aliases, *counted);
    let is_affine = |access: &MemoryAccess| access.op.is::<AffineAccessOpInterface>(ir);
    // Each iteration makes such a buffer for itself.
    let is_local = |buffer| matches!(buffer, Buffer::Private(made) | Buffer::Escaped(made) if counted.defines_inside(ir, made));
    let variable = counted.induction_variable(ir);
    let never_meet = |(first, second): (&MemoryAccess, &MemoryAccess)| {
        is_local(first.buffer) && is_local(second.buffer)
            || dependence(ir, [first, second], [*counted; 2]).is_some_and(|dependence| {
                !dependence
                    .where_greater(Side::First, variable, variable)
                    .is_feasible()
            })
    };
    !footprint.may_not_return
        && footprint.accesses.len() <= MAX_ACCESSES
        && footprint.accesses.iter().all(is_affine)
        && footprint.conflicts(&footprint).all(never_meet)
}

/// `None` unless every value that the loop carries is a reduction.
fn reductions(ir: &Ir, counted: AffineForOp) -> Option<Vec<Reduction>> {
    let end = counted.body(ir).last_op(ir)?;
    let only_use = |value: Value| {
        let mut uses = value.uses(ir);
        uses.next().filter(|_| uses.next().is_none())
    };
    let reduction = |(&carried, &yielded): (&Value, &Value)| {
        let used = only_use(carried).filter(|used| yielded.defining_op(ir) == Some(used.op))?;
        only_use(yielded)?;
        Some(Reduction {
            kind: reduction_kind(ir, used.op)?,
            combiner: used.op,
            carried: used.index,
        })
    };
    std::iter::zip(counted.iter_args(ir), end.operands(ir))
        .map(reduction)
        .collect()
}

/// Those that `affine.parallel` has for signless integers and floats.
fn reduction_kind(ir: &Ir, op: Op) -> Option<AtomicRMWKind> {
    let kinds = [
        (op.is::<arith::AddFOp>(ir), AtomicRMWKind::Addf),
        (op.is::<arith::MulFOp>(ir), AtomicRMWKind::Mulf),
        (op.is::<arith::MaximumFOp>(ir), AtomicRMWKind::Maximumf),
        (op.is::<arith::MinimumFOp>(ir), AtomicRMWKind::Minimumf),
        (op.is::<arith::AddIOp>(ir), AtomicRMWKind::Addi),
        (op.is::<arith::MulIOp>(ir), AtomicRMWKind::Muli),
        (op.is::<arith::AndIOp>(ir), AtomicRMWKind::Andi),
        (op.is::<arith::OrIOp>(ir), AtomicRMWKind::Ori),
    ];
    let (_, kind) = kinds.into_iter().find(|&(is_it, _)| is_it)?;
    let ty = op.result_at(ir, 0).ty(ir);
    (ty.is_float(ir) || ty.is_signless_integer(ir)).then_some(kind)
}

/// The new loop starts each reduction from its identity, so the combiners move after it, and take in
/// the initial values there.
fn parallelize(builder: &mut Builder, counted: AffineForOp, reductions: &[Reduction]) {
    let (lower, upper) = (counted.lower_bound(builder), counted.upper_bound(builder));
    let kinds = Vec::from_iter(
        reductions
            .iter()
            .map(|it| it.kind)
            .zip(counted.result_types(builder)),
    );
    let parallel =
        AffineParallelOp::create_counted(builder, &lower, &upper, counted.step(builder), &kinds);
    let (body, inits) = (counted.body(builder), Values::from(counted.inits(builder)));
    let mut results = Values::new();
    for (
        index,
        &Reduction {
            combiner, carried, ..
        },
    ) in reductions.iter().enumerate()
    {
        let (result, term) = (
            combiner.result_at(builder, 0),
            combiner.operand(builder, 1 - carried),
        );
        builder.replace_all_uses(result, term);
        let operands = [inits[index], parallel.result_at(builder, index)];
        builder.set_operands(combiner, &operands);
        // In another order, a sum may overflow on the way.
        if let Some(sum) = combiner.cast::<arith::AddIOp>(builder) {
            sum.set_overflow_flags(builder, arith::IntegerOverflowFlags::NONE);
        } else if let Some(product) = combiner.cast::<arith::MulIOp>(builder) {
            product.set_overflow_flags(builder, arith::IntegerOverflowFlags::NONE);
        }
        builder.insert(combiner);
        results.push(result);
    }
    builder.erase_arguments(body, |index| index > 0);
    let (from, to) = (counted.region(builder), parallel.region(builder));
    builder.move_blocks(from, to, None);
    builder.replace_op(*counted, results);
}
