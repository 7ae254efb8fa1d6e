//! What all lowerings to the `llvm` dialect share, and the lowerings of `func` and `cf`.
//!
//! Types, descriptors and calls follow MLIR's ABI on a 64-bit machine.
//!
//! To lower a dialect of your own straight to `llvm`, give its patterns to [`Registry::add_lowering`].
//! They then run in `lower-to-llvm` and `convert-to-llvm`, where each operand that was a memref is a
//! [`MemRefDescriptor`] or an [`UnrankedMemRefDescriptor`].

mod c_interface;
mod calls;
pub(super) mod cf;
mod descriptor;
mod frame;
pub(super) mod func;
mod holders;
mod options;
mod runtime;
mod spill;
mod types;

use toy_ir::{Attr, Diagnostic, Ir, Op, Result};

pub use descriptor::{MemRefDescriptor, UnrankedMemRefDescriptor};
pub(crate) use descriptor::{index, resize};
pub(crate) use frame::reserve_descriptor;
pub(crate) use options::Options;
pub(crate) use runtime::module_around;
pub use runtime::{RuntimeFunction, State};
pub use types::{convert_type, element_pointer_type};

use crate::{Conversion, Converter, Pass, PassRun, Registry};

toy_ir::include_td!("src/lowering/llvm/Passes.td");

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertCfToLlvm>()
        .register::<ConvertFuncToLlvm>()
        .register::<ConvertToLlvm>()
        .register::<RequestCWrappers>();
}

/// Makes `llvm` the target of `conversion`, and converts types to it.
pub fn target(mut conversion: Conversion<State>) -> Conversion<State> {
    Options::default().aim(&mut conversion);
    conversion.then(|ir, op| spill::finish(ir, op, Options::default().index));
    conversion
}

/// The body of a pass without options that applies the patterns that `populate` adds.
pub(crate) fn run(
    ir: &mut Ir,
    op: Op,
    run: &mut PassRun,
    populate: impl FnOnce(&mut Conversion<State>),
) -> Result {
    Options::default().run(ir, op, run, populate)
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

/// A pattern's view of a conversion to `llvm`.
pub type LlvmConverter<'a> = Converter<'a, State>;
