//! What passes can know about a program of any dialect.

mod cache;
mod call_graph;
mod components;
mod repetition;

pub use cache::Analysis;
pub(crate) use cache::Cache;
pub use call_graph::CallGraph;
pub(crate) use call_graph::referenced;
pub(crate) use components::components;
pub use repetition::Repetition;
pub use toy_ir::{Dominance, DominatorTree};
