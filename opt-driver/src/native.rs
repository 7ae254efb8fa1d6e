//! How the tools optimize a module for machine code, and write object files and executables.

use std::path::Path;

use toy_ir::{Ir, Op, Result};
use toy_passes::optimize::{Optimize, OptimizeLoops};
use toy_passes::{PassManager, Pipeline, Registry};

use crate::tool::{Input, Outcome, fail};

/// Runs the pass `optimize` on a verified `module`, and at `level` 3 `optimize-loops` too.
pub(crate) fn optimize(registry: &Registry, ir: &mut Ir, module: Op, level: u8) -> Result {
    let mut pipeline = Pipeline::new(module.name(ir));
    pipeline.add(Optimize::default());
    if level >= 3 {
        pipeline.add(OptimizeLoops::default());
    }
    let optimized = PassManager::new(registry).run(&pipeline, ir, module);
    optimized.map_err(|error| error.within(ir))
}

/// What to make of a module of the `llvm` dialect.
#[cfg_attr(not(feature = "jit"), allow(dead_code))]
pub(crate) struct Native {
    pub(crate) optimize: bool,
    pub(crate) target: Option<String>,
    pub(crate) is_executable: bool,
}

impl Native {
    #[cfg(feature = "jit")]
    pub(crate) fn write(self, input: &Input, ir: &Ir, module: Op, path: &Path) -> Outcome {
        use std::io::{IsTerminal, stdout};

        use toy_targets::object::{ObjectOptions, to_object, write_executable};

        let mut options = ObjectOptions::default();
        (options.optimize, options.target) = (self.optimize, self.target);
        if self.is_executable {
            input.check(ir, write_executable(ir, module, &options, path))
        } else if path == Path::new("-") && stdout().is_terminal() {
            Err(fail(
                "an object file is not text; name a file for it with -o",
            ))
        } else {
            crate::tool::Output::write_all(path, input.check(ir, to_object(ir, module, &options))?)
        }
    }

    #[cfg(not(feature = "jit"))]
    pub(crate) fn write(self, _: &Input, _: &Ir, _: Op, _: &Path) -> Outcome {
        Err(fail(
            "this tool was built without the 'jit' feature, which machine code needs; write LLVM IR, and use clang",
        ))
    }
}
