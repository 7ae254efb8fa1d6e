//! The passes that turn one kind of `scf` loop into another.

use toy_ir::{Builder, DeclaredOp, Ir, Op, Result};

use super::{
    ScfForToWhile, ScfForallToFor, ScfForallToParallel, ScfParallelForToNestedFors, loops,
};
use crate::{Conversion, Legality, Pass, PassRun};

impl Pass for ScfForallToFor {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert(ir, op, run, loops::lower_forall)
    }
}

impl Pass for ScfForallToParallel {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert(ir, op, run, loops::forall_to_parallel)
    }
}

impl Pass for ScfParallelForToNestedFors {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert(ir, op, run, loops::lower_parallel)
    }
}

impl Pass for ScfForToWhile {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert(ir, op, run, loops::for_to_while)
    }
}

/// Rewrites every op `T` within `op`.
fn convert<T: DeclaredOp + 'static>(
    ir: &mut Ir,
    op: Op,
    run: &mut PassRun,
    rewrite: fn(&mut Builder, T) -> Result,
) -> Result {
    let conversion = run.prepared(|| {
        let mut conversion = Conversion::<()>::partial();
        conversion
            .mark::<T>(Legality::Illegal)
            .add(move |builder, _, op| rewrite(builder, op));
        conversion
    });
    conversion.apply(ir, op)
}
