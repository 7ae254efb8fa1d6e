//! ODS: the meaning of MLIR's TableGen vocabulary, from records to checked descriptors.

#[allow(dead_code, unused_imports)]
mod format;
mod fragment;
mod model;

pub use fragment::*;
pub use model::*;
