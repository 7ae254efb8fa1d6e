//! What passes can know about a program of any dialect.

mod components;
mod repetition;

pub(crate) use components::components;
pub use repetition::Repetition;
