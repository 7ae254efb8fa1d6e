//! `lower-affine`: maps become `arith` ops, loops and conditions `scf` ops, and accesses `memref` ops.
//!
//! The patterns work in either order of conversion, so a region may already have several blocks. It
//! then ends in the last one.

mod control;
mod digits;
mod expand;
mod memory;

use std::ops::Deref;

use toy_ir::{Builder, DeclaredOp, Folded, Ir, Op, Result, Rewritten, Value, Values};
use toy_opdefs::affine::{self, AffineForOp, AffineYieldOp};
use toy_opdefs::arith::{AddIOp, IntegerOverflowFlags, MulIOp};

use crate::{Conversion, GreedyOptions, Legality, Pass, PassRun, Patterns, apply_greedily};

toy_ir::include_td!("src/lowering/affine/Passes.td");

impl Pass for LowerAffine {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::<()>::partial();
            populate_with(&mut conversion, Overflow::Poison);
            conversion
        });
        fold_once(ir, op);
        conversion.apply(ir, op)
    }
}

impl Pass for AffineExpandIndexOps {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let patterns = run.prepared(|| {
            let mut patterns = Patterns::new();
            patterns
                .add(|builder, op| expand_index_op(builder, op, digits::lower_delinearize))
                .add(|builder, op| expand_index_op(builder, op, digits::lower_linearize));
            patterns
        });
        apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
    }
}

fn expand_index_op<T: Copy + Deref<Target = Op>>(
    builder: &mut Builder,
    op: T,
    lower: fn(&mut Builder, T) -> Result<Values>,
) -> Option<Rewritten> {
    let is_dimension = |result: Value| {
        affine::is_valid_dim(builder, result)
            && !affine::is_valid_symbol(builder, result)
            && result
                .users(builder)
                .any(|user| takes_dimensions(builder, user))
    };
    if op.results(builder).any(is_dimension) {
        return None;
    }
    replace(builder, op, Overflow::Poison, lower)
        .ok()
        .map(|()| Rewritten)
}

/// Whether the op needs its operands to be dimensions, or passes them on as such.
fn takes_dimensions(ir: &Ir, op: Op) -> bool {
    op.kind(ir).dialect() == affine::dialect().name() && !op.is::<AffineYieldOp>(ir)
}

/// What becomes of a term that overflows. Simplifying `(a - b) * c` can make one, though the sum fits.
#[derive(Clone, Copy, PartialEq)]
enum Overflow {
    /// As in MLIR, whose `lower-affine` writes `nsw`.
    Poison,
    Wraps,
}

/// Makes the `affine` ops illegal, and adds the patterns that lower them.
pub(crate) fn populate<S>(conversion: &mut Conversion<S>) {
    populate_with(conversion, Overflow::Wraps);
}

fn populate_with<S>(conversion: &mut Conversion<S>, overflow: Overflow) {
    // A yield goes with the op around it.
    conversion
        .mark_dialect(affine::dialect(), Legality::Illegal)
        .mark::<AffineYieldOp>(Legality::Legal);
    add(conversion, overflow, control::lower_for);
    add(conversion, overflow, control::lower_if);
    add(conversion, overflow, control::lower_parallel);
    add(conversion, overflow, digits::lower_delinearize);
    add(conversion, overflow, digits::lower_linearize);
    add(conversion, overflow, expand::lower_apply);
    add(conversion, overflow, expand::lower_max);
    add(conversion, overflow, expand::lower_min);
    add(conversion, overflow, memory::lower_dma_start);
    add(conversion, overflow, memory::lower_dma_wait);
    add(conversion, overflow, memory::lower_load);
    add(conversion, overflow, memory::lower_prefetch);
    add(conversion, overflow, memory::lower_store);
    add(conversion, overflow, memory::lower_vector_load);
    add(conversion, overflow, memory::lower_vector_store);
}

/// Adds a pattern that builds what stands for the op's results.
fn add<S, T: DeclaredOp + Deref<Target = Op> + 'static>(
    conversion: &mut Conversion<S>,
    overflow: Overflow,
    lower: fn(&mut Builder, T) -> Result<Values>,
) {
    conversion.add(move |builder, _, op: T| replace(builder, op, overflow, lower));
}

fn replace<T: Copy + Deref<Target = Op>>(
    builder: &mut Builder,
    op: T,
    overflow: Overflow,
    lower: fn(&mut Builder, T) -> Result<Values>,
) -> Result {
    expand::check_divisors(builder, *op)?;
    let earlier = op.previous(builder);
    let results = lower(builder, op)?;
    let mut built = op.previous(builder).filter(|_| overflow == Overflow::Wraps);
    while let Some(new) = built.filter(|_| built != earlier) {
        if let Some(product) = new.cast::<MulIOp>(builder) {
            product.with_overflow_flags(builder, IntegerOverflowFlags::NONE);
        } else if let Some(sum) = new.cast::<AddIOp>(builder) {
            sum.with_overflow_flags(builder, IntegerOverflowFlags::NONE);
        }
        built = new.previous(builder);
    }
    builder.replace_op(*op, results);
    Ok(())
}

/// Folds each affine op, as MLIR does before it converts one. As there, no fold sees another's
/// results, or the bounds of the loops around it, which are lowered by then.
fn fold_once(ir: &mut Ir, root: Op) {
    let dialect = affine::dialect().name();
    let ops: Vec<Op> = root
        .walk(ir)
        .skip(1)
        .filter(|op| op.kind(ir).dialect() == dialect && !op.is::<AffineYieldOp>(ir))
        .collect();
    let mut replaceable = Vec::new();
    for op in ops {
        let folded = std::iter::repeat_with(|| op.fold(ir))
            .take(FOLDS_IN_PLACE)
            .find(|folded| *folded != Some(Folded::InPlace));
        if folded.flatten().is_some() {
            replaceable.push(op);
        } else if let Some(op) = op.cast::<AffineForOp>(ir) {
            // The conversion reports a loop that is refused here.
            _ = replace(
                &mut Builder::before(ir, *op),
                op,
                Overflow::Poison,
                control::lower_for,
            );
        }
    }
    for op in replaceable {
        if op.is_live(ir) {
            Builder::new(ir).fold(op);
        }
    }
}

/// How often one op is folded in place before it is lowered as it is.
const FOLDS_IN_PLACE: usize = 8;
