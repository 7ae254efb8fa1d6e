//! What passes know about a program: which buffers may be the same, which accesses may meet, and
//! when ops run.

mod alias;
mod dependence;
mod execution;
mod footprint;
mod system;

pub(crate) use alias::{Aliases, Buffer};
pub(crate) use dependence::{Access, Meeting, Side};
pub(crate) use execution::{may_not_return, may_run_later, runs_regions_at_once};
pub(crate) use footprint::{Footprint, Touch};
