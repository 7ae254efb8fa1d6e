//! The way from any dialect to the back ends that take `llvm`.

use toy_ir::{Ir, Op, Result};
use toy_passes::lowering::LowerToLlvm;
use toy_passes::{PassManager, Pipeline, Registry};

/// Runs `lower-to-llvm` on a verified `module`, unless all of it is in the `llvm` dialect.
///
/// # Errors
///
/// An op or a type that has no way down.
pub fn lower_to_llvm(registry: &Registry, ir: &mut Ir, module: Op) -> Result {
    let llvm = toy_opdefs::llvm::dialect().name();
    if module
        .walk(ir)
        .all(|op| op == module || op.kind(ir).dialect() == llvm)
    {
        return Ok(());
    }
    let mut pipeline = Pipeline::new(module.name(ir));
    pipeline.add(LowerToLlvm::default());
    let lowered = PassManager::new(registry).run(&pipeline, ir, module);
    lowered.map_err(|error| error.within(ir))
}
