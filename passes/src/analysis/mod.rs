//! What the loop passes know about memory: which buffers may be the same, and which accesses may meet.

mod alias;
mod dependence;
mod footprint;
mod system;

pub(crate) use alias::{Aliases, Buffer};
pub(crate) use dependence::{Access, Meeting, Side};
pub(crate) use footprint::{Footprint, Touch};
