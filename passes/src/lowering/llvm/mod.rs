//! What all lowerings to the `llvm` dialect share, and the lowerings of `func` and `cf`.
//!
//! Types, descriptors and calls follow MLIR's ABI on a 64-bit machine.

mod c_interface;
mod calls;
mod cf;
mod descriptor;
mod frame;
mod func;
mod holders;
mod runtime;
mod types;

use toy_ir::{Ir, Op, Result};

pub(crate) use descriptor::{Descriptor, UnrankedDescriptor};
pub(crate) use frame::reserve_descriptor;
pub(crate) use runtime::{RuntimeFunction, State};
pub(crate) use types::{convert_type, element_pointer_type};

use crate::{Conversion, Converter, Legality, Pass, PassRun, Registry};

toy_ir::include_td!("src/lowering/llvm/Passes.td");

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertCfToLlvm>()
        .register::<ConvertFuncToLlvm>()
        .register::<ConvertToLlvm>();
}

/// Adds the patterns of every dialect that lowers straight to `llvm`.
pub(crate) fn populate(conversion: &mut Conversion<State>) {
    super::arith_to_llvm::populate(conversion);
    super::math_to_llvm::populate(conversion);
    super::ub_to_llvm::populate(conversion);
    cf::populate(conversion);
    func::populate(conversion);
    super::memref::populate(conversion);
}

/// Makes `llvm` the target of `conversion`, and converts types to it.
pub(crate) fn target(mut conversion: Conversion<State>) -> Conversion<State> {
    conversion
        .mark_dialect(toy_opdefs::llvm::dialect(), Legality::Legal)
        .convert_types(convert_type)
        .explain_types(types::obstacle);
    conversion
}

/// The body of a pass that applies the patterns that `populate` adds.
pub(crate) fn run(
    ir: &mut Ir,
    op: Op,
    run: &mut PassRun,
    populate: impl FnOnce(&mut Conversion<State>),
) -> Result {
    let conversion = run.prepared(|| {
        let mut conversion = target(Conversion::partial());
        populate(&mut conversion);
        conversion
    });
    conversion.apply(ir, op)
}

impl Pass for ConvertCfToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        run(ir, op, pass, cf::populate)
    }
}

impl Pass for ConvertFuncToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        run(ir, op, pass, func::populate)
    }
}

impl Pass for ConvertToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, pass: &mut PassRun) -> Result {
        run(ir, op, pass, populate)
    }
}

/// A pattern's view of a conversion to `llvm`.
pub(crate) type LlvmConverter<'a> = Converter<'a, State>;
