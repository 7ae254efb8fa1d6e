//! The generic passes, which work on any dialect through its traits and interfaces.

mod canonicalize;
mod cse;
mod inline;
mod licm;
mod reconcile_casts;
mod shape_infer;
mod strip_debuginfo;
mod symbol_dce;
mod view_op_graph;

pub use licm::hoist;
pub use reconcile_casts::reconcile_casts;
pub(crate) use symbol_dce::{for_each_referenced, is_discardable};

toy_ir::include_td!("src/transforms/Passes.td");

/// Registers every pass of this module.
pub fn register(registry: &mut crate::Registry) {
    registry
        .register::<Canonicalizer>()
        .register::<Cse>()
        .register::<Inliner>()
        .register::<LoopInvariantCodeMotion>()
        .register::<ReconcileUnrealizedCasts>()
        .register::<ShapeInferer>()
        .register::<StripDebugInfo>()
        .register::<SymbolDce>()
        .register::<ViewOpGraph>();
}
