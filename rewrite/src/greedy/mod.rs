//! Rewriting to a fixed point: folders, patterns and the simplification of regions.

mod branches;
mod constants;
mod driver;
mod liveness;
mod merge_blocks;
mod patterns;
mod regions;
mod worklist;

pub use driver::{GreedyOptions, RegionSimplification, apply_greedily};
pub use patterns::Patterns;
