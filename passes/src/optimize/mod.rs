//! `optimize` and `optimize-loops`: good defaults for a front end, in one word each.

use toy_ir::{Diagnostic, Ir, Op, Result};

use crate::{Pass, PassRun, Pipeline};

toy_ir::include_td!("src/optimize/Passes.td");

/// Variables are promoted before inlining, since a callee with stack buffers is not inlined into a loop, and again
/// after it, for those whose addresses were arguments. With a limit on what is copied, growth needs none.
const PIPELINE: &str = "sroa,mem2reg,inline{max-copy-size=64 max-growth=18446744073709551615},sroa,mem2reg,\
    sccp,canonicalize,cse,int-range-optimizations,remove-dead-values,canonicalize,\
    loop-invariant-code-motion,cse,symbol-dce";

const ON_TENSORS: &str = "linalg-fuse-elementwise-ops{recompute=false},linalg-reuse-inputs";

impl Pass for Optimize {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        let pipeline = run.prepared(|| parse(ir, run, PIPELINE));
        run_parsed(pipeline, ir, module, run)
    }
}

impl Pass for OptimizeLoops {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        let [on_tensors, on_loops] = run.prepared(|| {
            // Nothing is hoisted until the end, since that would leave no perfect nests.
            let on_loops = format!(
                "func.func(scf-if-to-select,raise-scf-to-affine,affine-scalrep,affine-loop-interchange,\
                affine-cache-tile,affine-data-copy-generate{{vector-bits={0}}},affine-super-vectorize{{vector-bits={0}}},\
                affine-loop-unroll-jam{{vector-bits={0}}},affine-promote-accumulators,buffer-loop-hoisting,\
                loop-invariant-code-motion,cse)",
                self.vector_bits
            );
            [ON_TENSORS, &on_loops].map(|text| parse(ir, run, text))
        });
        crate::linalg::convert_elementwise(ir, module);
        if ir.may_have_ops_of("linalg") {
            run_parsed(on_tensors, ir, module, run)?;
        }
        run.run_lowerings(ir, module)?;
        run_parsed(on_loops, ir, module, run)
    }

    fn check_options(&self) -> Result<(), String> {
        crate::loops::check_vector_bits(self.vector_bits)
    }
}

fn parse(ir: &Ir, run: &PassRun, text: &str) -> Result<Pipeline, String> {
    Pipeline::parse_list("builtin.module", text, run.registry(), ir)
        .map_err(|error| error.to_string())
}

fn run_parsed(
    pipeline: &Result<Pipeline, String>,
    ir: &mut Ir,
    module: Op,
    run: &mut PassRun,
) -> Result {
    let pipeline = pipeline.as_ref();
    let pipeline = pipeline.map_err(|error| Diagnostic::error(module.location(ir), error))?;
    run.run_pipeline(pipeline, ir, module)
}
