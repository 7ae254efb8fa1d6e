//! The way down of the `vector` dialect.
//!
//! First `masks`, `transfers`, `products`, `rows` and `print` rewrite ops in terms of simpler ones of the same dialect.
//! Then `to_llvm` lowers those, or `scalars` takes them apart for a target that has no vectors.

mod build;
mod masks;
mod print;
mod products;
mod rewrites;
mod rows;
mod scalars;
mod to_llvm;
mod transfers;

use toy_ir::{Ir, Op, OpView, Result};
use toy_opdefs::vector::{GatherOp, MaskOp, MultiDimReductionOp, Transfer};

use crate::{Conversion, Pass, PassRun, Registry};

use rewrites::{add, always};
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
