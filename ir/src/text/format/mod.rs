//! The engine that reads and writes ops from their compiled `assemblyFormat`.
//!
//! This is the hot path of reading and writing IR: an ordinary op costs no heap allocation.

mod directive;
pub mod directives;
mod index_list;
mod parse;
mod parts;
mod print;
mod property;
pub(crate) mod read_back;
mod shared;

pub use directive::{Directive, ParsedArguments, PrintedArguments};
pub(super) use parse::parse_op;
pub(super) use print::{can_print, print_op};
pub(super) use shared::is_self_contained;
