//! The passes that make loops over memrefs run fast. `optimize-loops` runs them in order.
//!
//! They move only parallel loops, so the operations on each element keep their order.

mod accumulators;
mod buffers;
mod edit;
mod interchange;
mod jam;
mod nest;
mod pack;
mod raise;
mod select;
mod tile;
mod vectorize;

toy_ir::include_td!("src/loops/Passes.td");

pub(crate) fn register(registry: &mut crate::Registry) {
    registry
        .register::<AffineCacheTile>()
        .register::<AffineDataCopyGenerate>()
        .register::<AffineLoopInterchange>()
        .register::<AffineLoopUnrollAndJam>()
        .register::<AffinePromoteAccumulators>()
        .register::<AffineVectorize>()
        .register::<BufferLoopHoisting>()
        .register::<RaiseScfToAffine>()
        .register::<ScfIfToSelect>();
}

/// The most registers that one vector fills, and so the width of a packed panel.
const REGISTERS_PER_VECTOR: u32 = 4;
/// How often each element must be read for its copy to pay.
const MIN_REUSE: u64 = 8;
/// In bytes.
const CACHE_LINE: i64 = 64;

pub(crate) fn check_vector_bits(bits: u32) -> Result<(), String> {
    if bits.is_power_of_two() && (64..=2048).contains(&bits) {
        Ok(())
    } else {
        Err("vector-bits must be a power of two from 64 to 2048".to_owned())
    }
}
