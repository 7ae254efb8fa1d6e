//! `optimize`: good defaults for a front end, in one word.

use toy_ir::{Diagnostic, Ir, Op, Result};

use crate::{Pass, PassRun, Pipeline};

toy_ir::include_td!("src/optimize/Passes.td");

/// Variables are promoted before inlining, since a callee with stack buffers is not inlined into a loop, and again
/// after it, for those whose addresses were arguments. With a limit on what is copied, growth needs none.
const PIPELINE: &str = "sroa,mem2reg,inline{max-copy-size=64 max-growth=18446744073709551615},sroa,mem2reg,\
    sccp,canonicalize,cse,int-range-optimizations,remove-dead-values,canonicalize,\
    loop-invariant-code-motion,cse,symbol-dce";

impl Pass for Optimize {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        let pipeline =
            run.prepared(|| Pipeline::parse_list("builtin.module", PIPELINE, run.registry(), ir));
        let pipeline = pipeline.as_ref();
        let pipeline = pipeline.map_err(|error| Diagnostic::error(module.location(ir), error))?;
        run.run_pipeline(pipeline, ir, module)
    }
}
