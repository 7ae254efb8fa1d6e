//! The passes on structured ops.

mod destinations;
mod elementwise;
mod fusion;
mod loops;
mod softmax;

use toy_ir::{Builder, Ir, Op, Result, Values};
use toy_opdefs::linalg::{GenericOp, LinalgOp};

use crate::{GreedyOptions, Pass, PassRun, Patterns, Registry, apply_greedily};
pub(crate) use elementwise::{convert_elementwise, is_elementwise};
use loops::LoopKind;

toy_ir::include_td!("src/linalg/Passes.td", crates = [toy_opdefs]);

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertElementwiseToLinalg>()
        .register::<ConvertLinalgToAffineLoops>()
        .register::<ConvertLinalgToLoops>()
        .register::<ConvertLinalgToParallelLoops>()
        .register::<LinalgFuseElementwiseOps>()
        .register::<LinalgGeneralizeNamedOps>()
        .register::<LinalgReuseInputs>()
        .register::<LowerLinalg>();
}

/// Folds, erases what is dead, and applies the canonicalizations whose names start with one of `prefixes`.
fn tidy(ir: &mut Ir, op: Op, run: &mut PassRun, prefixes: &[&str]) -> Result {
    let patterns = run.prepared(|| {
        let mut patterns = Patterns::canonicalizations(ir);
        patterns.retain(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)));
        patterns
    });
    apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
}

fn convert_to_loops(ir: &mut Ir, op: Op, run: &mut PassRun, kind: LoopKind) -> Result {
    loops::lower(ir, op, kind)?;
    tidy(
        ir,
        op,
        run,
        &["affine.apply.", "memref.dim.", "tensor.dim."],
    )
}

impl Pass for ConvertLinalgToLoops {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert_to_loops(ir, op, run, LoopKind::Sequential)
    }
}

impl Pass for ConvertLinalgToAffineLoops {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert_to_loops(ir, op, run, LoopKind::Affine)
    }
}

impl Pass for ConvertLinalgToParallelLoops {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        convert_to_loops(ir, op, run, LoopKind::Parallel)
    }
}

impl Pass for LowerLinalg {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        if ir.may_have_ops_of("linalg") {
            loops::lower(ir, op, LoopKind::Sequential)
        } else {
            Ok(())
        }
    }
}

impl Pass for LinalgGeneralizeNamedOps {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let named = root
            .walk(ir)
            .filter(|op| !op.is::<GenericOp>(ir))
            .filter_map(|op| op.cast::<LinalgOp>(ir));
        for op in Vec::from_iter(named) {
            let (nest, [inputs, inits]) = (
                op.loop_nest(ir)?,
                [op.inputs(ir), op.inits(ir)].map(Values::from),
            );
            let builder = &mut Builder::before(ir, *op);
            let generic = GenericOp::create_for(builder, &inputs, &inits, &nest);
            let (body, region) = (op.body(builder), generic.region(builder));
            builder.move_block(body, region, None);
            builder.replace_with_op(*op, *generic);
        }
        tidy(ir, root, run, &[])
    }
}

impl Pass for LinalgFuseElementwiseOps {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let patterns = run.prepared(|| {
            let (mut patterns, recompute) = (Patterns::new(), self.recompute);
            patterns
                .add(fusion::absorb_splat)
                .add(move |builder, op| fusion::absorb_producer(builder, op, recompute));
            patterns
        });
        apply_greedily(ir, op, patterns, GreedyOptions::default(), run.tracer()).map(drop)
    }
}

impl Pass for LinalgReuseInputs {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassRun) -> Result {
        for op in Vec::from_iter(root.walk(ir).filter_map(|op| op.cast(ir))) {
            destinations::reuse_input(ir, op);
        }
        Ok(())
    }
}

impl Pass for ConvertElementwiseToLinalg {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        convert_elementwise(ir, op);
        Ok(())
    }
}
