//! Input files, and the rendering of diagnostics against them.

/// The name and the bytes of an input file.
pub struct Source {}

/// The files that diagnostics may quote.
pub struct Sources {}
