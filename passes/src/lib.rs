//! The pass manager, the rewrite and conversion drivers, and the project's passes.
//!
//! Generic passes, in [`transforms`], see traits and interfaces and never an op's name.

pub mod affine;
mod analysis;
mod conversion;
mod id_set;
pub mod lowering;
mod manager;
mod rewrite;
pub mod transforms;

pub use conversion::{Conversion, Converter, Legality};
pub use manager::{
    Member, Observer, Outcome, Pass, PassManager, PassRun, Pipeline, PipelineError, Place,
    Registry, Report, Step,
};
pub use rewrite::{GreedyOptions, Patterns, RegionSimplification, apply_greedily};

/// Registers every pass of this crate.
pub fn register_all(registry: &mut Registry) {
    lowering::register(registry);
    transforms::register(registry);
    affine::register(registry);
}

toy_ir::debug_by_name!(Conversion<S> where S, Converter<'_, S> where S, Patterns);
toy_ir::debug_by_name!(PassManager<'_>, PassRun<'_>, Pipeline, Registry);
toy_ir::debug_by_name!(Member<'_>, Step<'_>);
