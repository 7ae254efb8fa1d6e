//! `convert-scf-to-cf`: each op's regions become blocks of the region around it.
//!
//! The patterns work in either order of conversion, so a region may already have several blocks. It
//! then ends in the last one.

mod blocks;
mod choice;
mod loops;
mod structured;

use toy_ir::{Builder, DeclaredOp, Diagnostic, Ir, Op, OpFlag, Result};
use toy_opdefs::memref::AllocaScopeOp;
use toy_opdefs::scf;

use super::memref::lower_scope;
use crate::{Conversion, Legality, Pass, PassRun};

toy_ir::include_td!("src/lowering/scf_to_cf/Passes.td");

impl Pass for ConvertScfToCf {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::<()>::partial();
            populate_with(conversion.backwards(), loops::lower_for_trusting_steps);
            conversion
        });
        conversion.apply(ir, op)
    }
}

/// Makes the `scf` ops illegal, and adds the patterns that turn them into `cf` and `arith` ops.
pub(crate) fn populate<S>(conversion: &mut Conversion<S>) {
    populate_with(conversion, loops::lower_for);
}

fn populate_with<S>(
    conversion: &mut Conversion<S>,
    lower_for: fn(&mut Builder, scf::ForOp) -> Result,
) {
    add(conversion, choice::lower_execute_region);
    add(conversion, choice::lower_if);
    add(conversion, choice::lower_index_switch);
    add(conversion, lower_for);
    add(conversion, loops::lower_forall);
    add(conversion, loops::lower_parallel);
    add(conversion, loops::lower_while);
}

/// Adds only the patterns that turn parallel loops into nests of `scf.for`, and keep counters from
/// overflowing.
pub(crate) fn populate_sequential<S>(conversion: &mut Conversion<S>) {
    conversion
        .add(|builder, _, op| loops::guard_counter(builder, op))
        .add(|builder, _, op| loops::lower_forall(builder, op))
        .add(|builder, _, op| loops::lower_parallel(builder, op));
}

fn add<S, T: DeclaredOp + std::ops::Deref<Target = Op> + 'static>(
    conversion: &mut Conversion<S>,
    lower: fn(&mut Builder, T) -> Result,
) {
    conversion
        .mark::<T>(Legality::Illegal)
        .add(move |builder, _, op: T| {
            while let Some(scope) = op
                .parent(builder)
                .and_then(|it| it.cast::<AllocaScopeOp>(builder))
            {
                lower_scope(&mut Builder::before(builder, *scope), scope)?;
            }
            check_room(builder, *op)?;
            lower(builder, op)
        });
}

/// Fails if the blocks of `op` would end up in a region that can have only one.
fn check_room(ir: &Ir, op: Op) -> Result {
    let dialect = scf::dialect().name();
    let is_narrow = |parent: &Op| {
        (parent.has(ir, OpFlag::SingleBlock) || parent.has(ir, OpFlag::HasOnlyGraphRegion))
            && parent.kind(ir).dialect() != dialect
    };
    let Some(parent) = op.parent(ir).filter(is_narrow) else {
        return Ok(());
    };
    let message = format_args!(
        "the '{}' around it can hold only one block",
        parent.name(ir)
    );
    Err(Diagnostic::error(op.location(ir), message))
}
