//! The bounds that keep any input from exhausting the stack, the memory or the user's patience.
//!
//! `docs/tablegen.md` lists them for users.

/// Brackets in brackets, statements in statements, values in values, classes in instantiation.
pub(crate) const NESTING: usize = 1000;
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// Executed `include` statements.
pub(crate) const INCLUDES: usize = 100_000;
/// Text read, with a file counted each time that it is included.
pub(crate) const SOURCE_BYTES: usize = 256 << 20;
pub(crate) const BITS_WIDTH: usize = 1 << 16;
/// Fields of one record, which are searched one by one.
pub(crate) const FIELDS: usize = 10_000;
/// Elements of a range or a splat.
pub(crate) const RANGE_LENGTH: usize = 1 << 20;
/// Nodes and text bytes in one value.
pub(crate) const VALUE_SIZE: usize = 1 << 24;
/// Terms visited or made, fields copied and loop iterations, over the whole evaluation.
pub(crate) const STEPS: usize = 20_000_000;
/// What a record costs in memory, in terms.
pub(crate) const STEPS_PER_RECORD: usize = 8;
/// Substitutions in progress, over all fields and instances that wait for one another.
pub(crate) const SUBSTITUTION_DEPTH: usize = 20_000;
/// Enough for `SUBSTITUTION_DEPTH` in an unoptimized build. Only the pages in use are ever backed.
const STACK_BYTES: usize = 256 << 20;

/// Runs recursive work on a stack of our own, so that the limits hold wherever the caller runs.
pub(crate) fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)?;
        Ok(thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
