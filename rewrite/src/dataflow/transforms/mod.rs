//! The passes on values and variables, which work on any dialect through its interfaces.

mod carried;
mod constants;
mod dead_values;
mod int_ranges;
mod mem2reg;
mod sccp;
mod sink;
mod sroa;

pub use int_ranges::{IntRangeAnalysis, RangeFact};

toy_ir::include_td!("src/dataflow/transforms/Passes.td");

/// Registers every pass of this module.
pub fn register(registry: &mut crate::Registry) {
    registry
        .register::<ControlFlowSink>()
        .register::<IntRangeOptimizations>()
        .register::<Mem2Reg>()
        .register::<RemoveDeadValues>()
        .register::<Sccp>()
        .register::<Sroa>();
}
