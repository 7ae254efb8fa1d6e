//! What all lowerings to the `llvm` dialect share, and the lowerings of `func` and `cf`.
//!
//! Types, descriptors and calls follow MLIR's ABI on a 64-bit machine.
//!
//! To lower a dialect of your own straight to `llvm`, give its patterns to [`Registry::add_lowering`].
//! They then run in `lower-to-llvm` and `convert-to-llvm`, where each operand that was a memref is a
//! [`MemRefDescriptor`] or an [`UnrankedMemRefDescriptor`].

// The modules stand in layers, and use no other lowering. `options`, `descriptor`, `types` and `convention` say what
// things become. `state`, `runtime`, `emit`, `internal` and `heap` help patterns build code. `holders`, `spill` and `frame`
// find room for unranked descriptors. `calls`, `c_interface`, `func` and `cf` lower ops, and `conversion` runs them.

mod c_interface;
mod calls;
pub(super) mod cf;
mod convention;
mod conversion;
mod descriptor;
pub(super) mod emit;
mod frame;
pub(super) mod func;
pub(super) mod heap;
mod holders;
pub(super) mod internal;
mod options;
mod runtime;
mod spill;
mod state;
mod types;

use toy_ir::{Attr, Diagnostic, Ir, Op, Result};

pub(crate) use conversion::run;
pub use conversion::target;
pub use descriptor::{MemRefDescriptor, UnrankedMemRefDescriptor};
pub(crate) use descriptor::{Pointers, index, resize};
pub(crate) use frame::reserve_descriptor;
pub(crate) use options::Options;
pub use runtime::RuntimeFunction;
pub(crate) use state::module_around;
pub use state::{LlvmConverter, State};
pub use types::{convert_type, element_pointer_type};

use crate::{Conversion, Pass, PassRun, Registry};

toy_ir::include_td!("src/lowering/llvm/Passes.td");

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertCfToLlvm>()
        .register::<ConvertFuncToLlvm>()
        .register::<ConvertToLlvm>()
        .register::<RequestCWrappers>();
}

impl Pass for ConvertCfToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        Options::with_index_bitwidth(self.index_bitwidth).run(ir, op, pass, cf::populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

impl Pass for ConvertFuncToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        let options = Options {
            bare_pointers: self.use_bare_ptr_memref_call_conv,
            ..Options::with_index_bitwidth(self.index_bitwidth)
        };
        options.run(ir, op, pass, func::populate)
    }

    fn check_options(&self) -> Result<(), String> {
        Options::check_index_bitwidth(self.index_bitwidth)
    }
}

impl Pass for ConvertToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        let sweeps = pass.prepared(|| pass.registry().sweeps(target(Conversion::partial())));
        let sweeps = sweeps
            .as_ref()
            .map_err(|cycle| Diagnostic::error(op.location(ir), cycle))?;
        sweeps.last().map_or(Ok(()), |last| last.apply(ir, op))
    }
}

impl Pass for RequestCWrappers {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        ir.set_attribute(op, c_interface::ATTRIBUTE, Some(Attr::UNIT));
        Ok(())
    }
}
