//! The passes over affine loops.

pub(crate) mod band;
mod fusion;
mod licm;
mod normalize;
mod parallelize;
pub(crate) mod scalrep;
mod tile;
pub(crate) mod unroll;

toy_ir::include_td!("src/affine/Passes.td");

pub(crate) fn register(registry: &mut crate::Registry) {
    registry
        .register::<AffineLoopFusion>()
        .register::<AffineLoopInvariantCodeMotion>()
        .register::<AffineLoopNormalize>()
        .register::<AffineLoopTiling>()
        .register::<AffineLoopUnroll>()
        .register::<AffineParallelize>()
        .register::<AffineScalarReplacement>();
}
