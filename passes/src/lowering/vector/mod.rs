//! The way down of the `vector` dialect.
//!
//! First `masks`, `transfers`, `products`, `rows` and `print` rewrite ops in terms of simpler ones of the same dialect.
//! Then `to_llvm` lowers those, or `scalars` takes them apart for a target that has no vectors.

mod build;
mod masks;
mod print;
mod products;
mod rows;
mod scalars;
mod to_llvm;
mod transfers;

use toy_ir::{Builder, DeclaredOp, Ir, Op, OpView, Result, Values};
use toy_opdefs::vector::{GatherOp, MaskOp, MultiDimReductionOp, Transfer};

use crate::{Conversion, Legality, Pass, PassRun, Registry};

pub(super) use scalars::take_apart;

toy_ir::include_td!("src/lowering/vector/Passes.td", crates = [toy_opdefs]);

pub(super) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertVectorToLlvm>()
        .register::<ConvertVectorToScf>()
        .register::<LowerVector>()
        .register::<LowerVectorMask>()
        .register::<LowerVectorMultiReduction>();
}

/// Adds a rewrite of the ops `T` to which it `applies`. It gives what stands for their results. An op within a
/// `vector.mask` is left to the rewrite of that.
fn add<S, T: DeclaredOp + 'static>(
    conversion: &mut Conversion<S>,
    applies: fn(&Ir, T) -> bool,
    lower: fn(&mut Builder, T) -> Result<Values>,
) {
    conversion.mark_with(move |ir, op: T| {
        let is_masked = op
            .op()
            .parent(ir)
            .is_some_and(|parent| parent.is::<MaskOp>(ir));
        if applies(ir, op) && !is_masked {
            Legality::Illegal
        } else {
            Legality::Legal
        }
    });
    conversion.add(move |builder, _, op: T| {
        let values = lower(builder, op)?;
        builder.replace_op(op.op(), values);
        Ok(())
    });
}

fn always<T>(_: &Ir, _: T) -> bool {
    true
}

fn masks_a<T: OpView>(ir: &Ir, op: MaskOp) -> bool {
    op.masked_op(ir).is_some_and(|masked| masked.is::<T>(ir))
}

fn simplification() -> Conversion {
    let mut conversion = Conversion::partial();
    add(&mut conversion, always, masks::unmask);
    masks::populate(&mut conversion);
    print::populate(&mut conversion);
    products::populate(&mut conversion);
    rows::populate(&mut conversion);
    transfers::populate(&mut conversion);
    conversion
}

/// Adds the patterns to `llvm`.
pub(super) fn populate(conversion: &mut Conversion<super::llvm::State>) {
    to_llvm::populate(conversion);
}

impl Pass for LowerVector {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        if ir.may_have_ops_of("vector") {
            run.prepared(simplification).apply(ir, op)
        } else {
            Ok(())
        }
    }
}

impl Pass for ConvertVectorToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        simplification().apply(ir, op)?;
        super::llvm::run(ir, op, run, populate)
    }
}

impl Pass for ConvertVectorToScf {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion: Conversion = Conversion::partial();
            add(&mut conversion, masks_a::<Transfer>, masks::unmask);
            print::populate(&mut conversion);
            transfers::populate(&mut conversion);
            conversion
        });
        conversion.apply(ir, op)
    }
}

impl Pass for LowerVectorMask {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion: Conversion = Conversion::partial();
            let is_access =
                |ir: &Ir, op| masks_a::<Transfer>(ir, op) || masks_a::<GatherOp>(ir, op);
            add(&mut conversion, is_access, masks::unmask);
            conversion
        });
        conversion.apply(ir, op)
    }
}

impl Pass for LowerVectorMultiReduction {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion: Conversion = Conversion::partial();
            add(
                &mut conversion,
                masks_a::<MultiDimReductionOp>,
                masks::unmask,
            );
            add(&mut conversion, always, |builder, op| {
                products::multi_reduction(builder, op, None)
            });
            conversion
        });
        conversion.apply(ir, op)
    }
}
