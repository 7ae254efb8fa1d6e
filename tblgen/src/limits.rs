//! The bounds that keep any input from exhausting the stack, the memory or the user's patience.
//!
//! The crate's documentation lists them for users.

/// Brackets in brackets, statements in statements, values in values, classes in instantiation.
pub(crate) const NESTING: usize = 1000;
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// Executed `include` statements.
pub(crate) const INCLUDES: usize = 100_000;
/// Text read, with a file counted each time that it is included.
pub(crate) const SOURCE_BYTES: usize = 256 << 20;
pub(crate) const BITS_WIDTH: usize = 1 << 16;
/// Elements of a range or a splat.
pub(crate) const RANGE_LENGTH: usize = 1 << 20;
/// Nodes and text bytes in one value.
pub(crate) const VALUE_SIZE: usize = 1 << 24;
/// Terms visited or made, fields copied and loop iterations, over the whole evaluation.
pub(crate) const STEPS: usize = 20_000_000;
/// Substitutions in progress, over all fields and instances that wait for one another.
pub(crate) const SUBSTITUTION_DEPTH: usize = 20_000;
/// Enough for `SUBSTITUTION_DEPTH` in an unoptimized build. Only the pages in use are ever backed.
pub(crate) const STACK_BYTES: usize = 256 << 20;
