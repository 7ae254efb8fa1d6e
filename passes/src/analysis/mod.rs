//! What passes know about a program: which buffers may be the same, which accesses may meet, and
//! when ops run. The analyses that know no dialect are here too.

mod alias;
mod dependence;
mod execution;
mod footprint;
mod system;

pub use alias::{AliasAnalysis, Buffer};
pub use dependence::{AffineAccess, Dependence, Side};
pub(crate) use execution::{may_not_return, may_run_later, runs_regions_at_once};
pub use footprint::{Footprint, MemoryAccess};
pub use toy_rewrite::analysis::*;
