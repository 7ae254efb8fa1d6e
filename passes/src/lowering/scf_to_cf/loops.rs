//! The loops. A parallel one becomes a nest of `scf.for`, which is lowered in turn.

use toy_ir::{
    AttrKind, Builder, DYNAMIC, Diagnostic, InsertPoint, Ir, Op, Region, Result, Value, Values,
};
use toy_opdefs::affine::LoopIntervals;
use toy_opdefs::arith::{self, CmpIPredicate};
use toy_opdefs::{cf, scf};

use super::blocks::{branch_instead, splice};

/// Whether the counter may wrap round when it steps past the upper bound.
fn may_overflow(ir: &Ir, op: scf::ForOp) -> bool {
    arith::constant_i64(ir, op.step(ir)) != Some(1) && LoopIntervals::of_scf(ir, op).may_overflow(1)
}

/// The counter after one step, or the upper bound if that is nearer.
fn saturating_step(builder: &mut Builder, counter: Value, step: Value, upper: Value) -> Value {
    let rest = arith::SubIOp::build(builder, upper, counter);
    let step = arith::MinUIOp::build(builder, step, rest);
    arith::AddIOp::build(builder, counter, step)
}

fn is_below(builder: &mut Builder, op: scf::ForOp, counter: Value) -> Value {
    let less = if op.unsigned_cmp(builder) {
        CmpIPredicate::Ult
    } else {
        CmpIPredicate::Slt
    };
    arith::CmpIOp::build(builder, less, counter, op.upper_bound(builder))
}

pub(super) fn lower_for(builder: &mut Builder, op: scf::ForOp) -> Result {
    let saturates = may_overflow(builder, op);
    lower_counted(builder, op, saturates)
}

/// As in MLIR, a step of 64 bits that is not a constant is added as it is.
fn must_saturate(ir: &Ir, op: scf::ForOp) -> bool {
    let step = op.step(ir);
    let is_narrow = (step.ty(ir).int_width(ir)).is_some_and(|width| width < 64);
    (is_narrow || step.constant(ir).is_some()) && may_overflow(ir, op)
}

pub(super) fn lower_for_trusting_steps(builder: &mut Builder, op: scf::ForOp) -> Result {
    let saturates = must_saturate(builder, op);
    lower_counted(builder, op, saturates)
}

/// Makes an `scf.while` of a loop whose counter may overflow, which a C `for` would not survive.
pub(super) fn guard_counter(builder: &mut Builder, op: scf::ForOp) -> Result {
    if may_overflow(builder, op) {
        make_while(builder, op, true);
    }
    Ok(())
}

pub(super) fn for_to_while(builder: &mut Builder, op: scf::ForOp) -> Result {
    let (saturates, attributes) = (must_saturate(builder, op), op.attribute_dictionary(builder));
    let new = make_while(builder, op, saturates);
    builder.set_attribute_dictionary(*new, attributes);
    Ok(())
}

fn make_while(builder: &mut Builder, op: scf::ForOp, saturates: bool) -> scf::WhileOp {
    let mut inits = Values::from(op.init_args(builder));
    inits.insert(0, op.lower_bound(builder));
    let types = builder.types_of(&inits);
    let new = scf::WhileOp::create(builder, &types, &inits);
    let test = builder.add_block(new.before(builder), &types);
    let arguments = Values::from(test.arguments(builder));
    let goes_on = is_below(&mut builder.at_end(test), op, arguments[0]);
    scf::ConditionOp::create(&mut builder.at_end(test), goes_on, &arguments);

    let (body, counter) = (op.body(builder), op.induction_variable(builder));
    let (upper, step) = (op.upper_bound(builder), op.step(builder));
    let end = body.last_op(builder).expect("a body has a terminator");
    let mut next = Values::from(end.operands(builder));
    let stepped = if saturates {
        saturating_step(
            &mut builder.at(InsertPoint::Before(end)),
            counter,
            step,
            upper,
        )
    } else {
        arith::AddIOp::build(&mut builder.at_start(body), counter, step)
    };
    next.insert(0, stepped);
    builder.set_operands(end, &next);
    let after = new.after(builder);
    builder.move_block(body, after, None);
    let results: Values = (*new).results(builder).skip(1).collect();
    builder.replace_op(*op, results);
    new
}

fn lower_counted(builder: &mut Builder, op: scf::ForOp, saturates: bool) -> Result {
    let (head, exit) = builder.split_block_at(*op);
    let region = op.region(builder);
    let (first, end) = splice(builder, region, exit);
    let start = first.first_op(builder).unwrap_or(end);
    let (test, body) = builder.split_block_at(start);
    let (counter, carried) = (
        test.argument(builder, 0),
        Values::from(&test.arguments(builder)[1..]),
    );
    let (upper, step) = (op.upper_bound(builder), op.step(builder));

    let mut next = Values::from(end.operands(builder));
    let mut latch = builder.at(InsertPoint::Before(end));
    let stepped = if saturates {
        saturating_step(&mut latch, counter, step, upper)
    } else {
        arith::AddIOp::build(&mut latch, counter, step)
    };
    next.insert(0, stepped);
    let back_edge = cf::BranchOp::create(&mut latch, &next, test);
    builder.erase_op(end);
    keep_llvm_attributes(builder, *op, *back_edge);

    let mut initial = Values::from(op.init_args(builder));
    initial.insert(0, op.lower_bound(builder));
    cf::BranchOp::create(&mut builder.at_end(head), &initial, test);

    let goes_on = is_below(&mut builder.at_end(test), op, counter);
    cf::CondBranchOp::create(&mut builder.at_end(test), goes_on, &[], &[], body, exit);
    builder.replace_op(*op, carried);
    Ok(())
}

pub(super) fn lower_while(builder: &mut Builder, op: scf::WhileOp) -> Result {
    let (head, exit) = builder.split_block_at(*op);
    let region = op.before(builder);
    let (before, condition) = splice(builder, region, exit);
    let inits = Values::from(op.inits(builder));
    cf::BranchOp::create(&mut builder.at_end(head), &inits, before);

    // A second region that only hands its arguments back needs no block.
    let only_forwards = op.after(builder).only_block(builder).is_some_and(|after| {
        let first = after
            .first_op(builder)
            .filter(|first| first.next(builder).is_none());
        first.is_some_and(|end| end.operands(builder) == after.arguments(builder))
    });
    let after = (!only_forwards).then(|| {
        let region = op.after(builder);
        let (after, end) = splice(builder, region, exit);
        (after, *branch_instead(builder, end, before))
    });
    let (goes_on, passed) = (
        condition.operand(builder, 0),
        Values::from(&condition.operands(builder)[1..]),
    );
    let target = after.map_or(before, |(after, _)| after);
    let test = cf::CondBranchOp::create(
        &mut Builder::before(builder, condition),
        goes_on,
        &passed,
        &[],
        target,
        exit,
    );
    builder.erase_op(condition);
    keep_llvm_attributes(
        builder,
        *op,
        after.map_or(*test, |(_, back_edge)| back_edge),
    );
    builder.replace_op(*op, passed);
    Ok(())
}

pub(super) fn lower_parallel(builder: &mut Builder, op: scf::ParallelOp) -> Result {
    let (dimensions, inits) = (op.dimensions(builder), Values::from(op.init_vals(builder)));
    let nest = Nest::build(builder, &dimensions, &inits);
    let region = op.region(builder);
    let reduce = inline_region(builder, region, nest.end, &nest.counters);
    for (index, &carried) in nest.carried.iter().enumerate() {
        let (region, operand) = (
            reduce.region_at(builder, index),
            reduce.operand(builder, index),
        );
        let end = inline_region(builder, region, nest.end, &[carried, operand]);
        let combined = end.operand(builder, 0);
        builder.set_operand(nest.end, index, combined);
        builder.erase_op(end);
    }
    builder.erase_op(reduce);
    builder.replace_op(*op, nest.results);
    Ok(())
}

/// The bounds and the step of each dimension, as values. Fails unless the op is bufferized.
fn forall_dimensions(builder: &mut Builder, op: scf::ForallOp) -> Result<Vec<[Value; 3]>> {
    if !op.outputs(builder).is_empty() {
        let message = "its shared outputs are tensors, which must become buffers first";
        return Err(Diagnostic::error(op.location(builder), message));
    }
    let controls = op
        .controls(builder)
        .map(|(literals, operands)| (literals.to_vec(), operands.to_vec()));
    let [lower, upper, step] = controls.map(|(literals, operands)| {
        let mut operands = operands.into_iter();
        let value = |literal| {
            (literal == DYNAMIC)
                .then(|| operands.next())
                .flatten()
                .unwrap_or_else(|| arith::index(builder, literal))
        };
        literals.into_iter().map(value).collect::<Values>()
    });
    Ok((0..step.len())
        .map(|index| [lower[index], upper[index], step[index]])
        .collect())
}

pub(super) fn forall_to_parallel(builder: &mut Builder, op: scf::ForallOp) -> Result {
    if op.rank(builder) == 0 {
        return lower_forall(builder, op);
    }
    let dimensions = forall_dimensions(builder, op)?;
    let new = scf::ParallelOp::create_with_body(builder, &dimensions, &[]);
    let (body, region) = (new.body(builder), op.region(builder));
    let counters = Values::from(body.arguments(builder));
    let reduce = scf::ReduceOp::create(&mut builder.at_end(body), &[], 0);
    let end = inline_region(builder, region, *reduce, &counters);
    builder.erase_op(end);
    let mapping = op.attribute(builder, "mapping");
    builder.set_attribute(*new, "mapping", mapping);
    builder.erase_op(*op);
    Ok(())
}

pub(super) fn lower_forall(builder: &mut Builder, op: scf::ForallOp) -> Result {
    let dimensions = forall_dimensions(builder, op)?;
    let (place, counters) = if dimensions.is_empty() {
        (*op, Values::new())
    } else {
        let nest = Nest::build(builder, &dimensions, &[]);
        (nest.end, nest.counters)
    };
    let region = op.region(builder);
    let end = inline_region(builder, region, place, &counters);
    builder.erase_op(end);
    builder.erase_op(*op);
    Ok(())
}

/// Loops within loops that carry the same values, and do nothing yet.
struct Nest {
    counters: Values,
    /// What the innermost loop carries, and its yield.
    carried: Values,
    end: Op,
    results: Values,
}

impl Nest {
    /// There is at least one dimension.
    fn build(builder: &mut Builder, dimensions: &[[Value; 3]], inits: &[Value]) -> Self {
        let (mut counters, mut carried) = (Values::new(), Values::from(inits));
        let (mut end, mut results) = (None, Values::new());
        for &range in dimensions {
            let point = end.map(InsertPoint::Before).or(builder.point());
            let mut builder = builder.at(point.expect("the builder stands before the op"));
            let inner = scf::ForOp::create_with_body(&mut builder, range, &carried);
            let inner_results: Values = inner.results(&builder).collect();
            match end {
                Some(end) => builder.set_operands(end, &inner_results),
                None => results = inner_results,
            }
            counters.push(inner.induction_variable(&builder));
            carried = inner.iter_args(&builder).into();
            let body = inner.body(&builder);
            end = Some(*scf::YieldOp::create(&mut builder.at_end(body), &carried));
        }
        Self {
            counters,
            carried,
            end: end.expect("there is a dimension"),
            results,
        }
    }
}

/// Moves the ops of `region` before `place`, with `arguments` for its own. Returns its terminator,
/// which the caller erases.
fn inline_region(ir: &mut Ir, region: Region, place: Op, arguments: &[Value]) -> Op {
    if let Some(block) = region.only_block(ir) {
        let end = block
            .last_op(ir)
            .expect("a verified block has a terminator");
        ir.inline_block(block, InsertPoint::Before(place), arguments);
        return end;
    }
    let (head, rest) = ir.split_block_at(place);
    let (first, end) = splice(ir, region, rest);
    ir.inline_block(first, InsertPoint::End(head), arguments);
    let last = InsertPoint::Before(end).block(ir);
    ir.inline_block(rest, InsertPoint::End(last), &[]);
    end
}

/// LLVM looks for a loop's annotations on the branch that leads back to its start.
fn keep_llvm_attributes(ir: &mut Ir, looped: Op, back_edge: Op) {
    for entry in looped.attributes(ir).to_vec() {
        let is_llvm = match entry.value.kind(ir) {
            AttrKind::Opaque { dialect, .. } => &**dialect == "llvm",
            AttrKind::Dialect(attr) => attr.name().starts_with("llvm."),
            _ => false,
        };
        if is_llvm && let Some(name) = entry.name.as_str(ir).map(str::to_owned) {
            ir.set_attribute(back_edge, &name, Some(entry.value));
        }
    }
}
